"""An observer measures a motion as it goes by, for comparison with theory."""

from collections.abc import Callable
from typing import NamedTuple

from .angles import unwrap_angles
from .rotation import Vec
from .solvers.source import Segment
from .state import State

Signal = Callable[[float, State], float]


class AngleRange(NamedTuple):
    """An angle range holds a body's Euler angles, and how far they have gone since the baseline."""

    angles: Vec
    first_precession: float
    least: float  # The least nutation so far.
    greatest: float  # The greatest nutation so far.

    def through(self, segment: Segment) -> "AngleRange":
        """Return the range after it has followed the body through a segment."""
        angles, first, least, greatest = self
        times = segment.times
        states = list(map(segment.system.own, segment.states))
        for index in range(1, len(states)):
            angles = unwrap_angles(angles, states[index - 1], states[index], times[index] - times[index - 1])
            least = min(least, angles[0])
            greatest = max(greatest, angles[0])
        return AngleRange(angles, first, least, greatest)


class PeriodTimer(NamedTuple):
    """A period timer times the oscillation of a signal whose period theory predicts."""

    signal: Signal
    value: float
    risings: tuple[float, ...] = ()  # The last two times that the signal rose through zero.

    def through(self, segment: Segment) -> "PeriodTimer":
        """Return the timer after it has followed the signal through a segment."""
        signal, value, risings = self
        times = segment.times
        for before, time, state in zip(times, times[1:], segment.states[1:], strict=False):
            value, last = signal(time, state), value
            if last < 0 <= value:
                risings = (*risings[-1:], time - (time - before) * value / (value - last))
        return PeriodTimer(signal, value, risings)

    @property
    def period(self) -> float | None:
        return self.risings[1] - self.risings[0] if len(self.risings) == 2 else None
