"""A log can be a source of motion. It plays what was recorded, whatever acts on the lane."""

from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

import numpy as np

from ..problem import Stopped
from ..rotation import IDENTITY, Quat, multiply, to_body
from ..state import State
from ..system import System
from ..track import Floats, Track
from .source import MOST_WORK, Segment, TakesItsOwnStrikes, for_one_rigid_body, interpolated

_SAME_TIME = 1e-6  # A log's times are often rounded.


@dataclass(frozen=True)
class Recording(TakesItsOwnStrikes):
    """A recording is a source that plays a logged motion between two times."""

    path: Path
    version: object  # The version of the file, and of the keys that say how to read it.
    track: Track = field(compare=False)
    since: float  # The log's own time at the lane's t = 0.
    until: float
    anchor: Quat = IDENTITY  # The orientation at the log's first row, if the log has no orientations.
    notes: tuple[str, ...] = field(default=(), compare=False)  # What the log's reader assumed or left out.

    exact = False
    coupled = True

    @property
    def duration(self) -> float:
        """Return the lane's time at which the recording ends."""
        return min(self.until, float(self.track.t[-1])) - self.since

    def refusal(self, system: System) -> str | None:
        return for_one_rigid_body(system)

    def _row(self, index: int) -> State:
        track = self.track
        w, x, y, z = track.q[index].tolist()
        a, b, c = track.omega[index].tolist()
        q = (w, x, y, z)
        if not track.has_q:
            q = multiply(self.anchor, q) if track.frame == "body" else multiply(q, self.anchor)
        return State(q, (a, b, c) if track.frame == "body" else to_body(q, (a, b, c)))

    def at(self, t: float) -> State:
        """Return the state at the lane's time t, in the body's own axes."""
        times = self.track.t
        time = self.since + t
        index = min(int(times.searchsorted(time - _SAME_TIME)), len(times) - 1)
        if index == 0 or times[index] <= time + _SAME_TIME:
            return self._row(index)
        return interpolated(times[index - 1 : index + 1].tolist(), (self._row(index - 1), self._row(index)), time)

    def spins(self, start: float, end: float, apart: float) -> Floats:
        """Return the logged samples that are about `apart` or more apart, as four rows: the lane's time, and body ω."""
        times = self.track.t
        last = min(self.since + end, self.until)
        wanted = self.since + apart * np.arange(ceil(start / apart), end / apart + 1)
        rows = np.unique(times.searchsorted(wanted[wanted <= last] - _SAME_TIME)).tolist()
        logged = [(times[row] - self.since, *self._row(row).omega) for row in rows if times[row] <= last]
        return np.ascontiguousarray(np.reshape(logged, (-1, 4)).T)

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        if self.since + t + dt > self.until + _SAME_TIME:
            raise Stopped("the recording ends here")
        return Segment(self, system, [t, t + dt], [state, system.principal(self.at(t + dt))], 8)

    def within(self, piece: Segment, t: float) -> State:
        return piece.system.principal(self.at(t))
