"""What has been measured of a lane's motion so far."""

from typing import NamedTuple

from ..physics.angles import follow
from ..physics.dynamics import Dynamics
from ..physics.gauges import Gauges, gauges_of
from ..physics.rotation import Vec, angle_between
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.theory.machines import Signal, energy_floor, outlook
from .flips import Flips, alignment


class Baseline(NamedTuple):
    """What drift is measured from: the start of the run, or its last change."""

    time: float
    state: State
    gauges: Gauges
    floor: float  # the least energy that its L allows


class Tilting(NamedTuple):
    """A pivoted body's three angles, and how far they have gone since the baseline."""

    angles: Vec
    first_precession: float
    least: float
    most: float

    def through(self, segment: Segment) -> "Tilting":
        (angles, first, least, most), times = self, segment.times
        states = list(map(segment.dynamics.own, segment.states))
        for index in range(1, len(states)):
            angles = follow(angles, states[index - 1], states[index], times[index] - times[index - 1])
            least, most = min(least, angles[0]), max(most, angles[0])
        return Tilting(angles, first, least, most)


class Swinging(NamedTuple):
    """Times the swings of something whose period theory predicts."""

    signal: Signal
    value: float
    risings: tuple[float, ...] = ()  # the last two times that it rose through zero

    def through(self, segment: Segment) -> "Swinging":
        (signal, value, risings), times = self, segment.times
        for before, time, state in zip(times, times[1:], segment.states[1:], strict=False):
            value, last = signal(time, state), value
            if last < 0 <= value:
                risings = (*risings[-1:], time - (time - before) * value / (value - last))
        return Swinging(signal, value, risings)

    @property
    def period(self) -> float | None:
        return self.risings[1] - self.risings[0] if len(self.risings) == 2 else None


class Record(NamedTuple):
    baseline: Baseline
    flips: Flips
    tilting: Tilting | None
    swing: float  # the widest angle between L and the baseline's L
    swinging: Swinging | None

    @property
    def precession(self) -> float:
        return self.tilting.angles[1] if self.tilting else 0.0

    def through(self, segment: Segment) -> "Record":
        baseline, flips, tilting, swing, swinging = self
        swing = max(swing, angle_between(segment.dynamics.momentum(segment.end), baseline.gauges.momentum))
        return Record(
            baseline,
            flips.through(segment),
            tilting and tilting.through(segment),
            swing,
            swinging and swinging.through(segment),
        )


def begin_record(dynamics: Dynamics, state: State, time: float, flips: Flips, precession: float) -> Record:
    """Measured afresh from this state. The count of flips goes on, and ψ stays unwrapped."""
    angles = dynamics.angles(state, precession)
    tilting = Tilting(angles, angles[1], angles[0], angles[0]) if angles else None
    signal = machine.signal if (machine := outlook(dynamics, state)) else None
    swinging = Swinging(signal, signal(time, state)) if signal else None
    baseline = Baseline(time, state, gauges_of(dynamics, state), energy_floor(dynamics, state))
    return Record(baseline, flips.seeing(alignment(dynamics, state)), tilting, 0.0, swinging)
