"""Keeps what has been measured of a lane's motion so far."""

from typing import NamedTuple

from ..kinds.combined import predict
from ..physics.hints import extra_feature, top_angles
from ..physics.invariants import Invariants, invariants_of
from ..physics.measurements import momentum
from ..physics.observers import AngleRange, PeriodTimer
from ..physics.rotation import angle_between
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System
from .flips import Flips, alignment


class Baseline(NamedTuple):
    """The baseline is what drift is measured from: the start of the run, or its last change."""

    time: float
    state: State
    invariants: Invariants


class Record(NamedTuple):
    """A record holds the running measurements of a lane, which each step brings up to date."""

    baseline: Baseline
    flips: Flips
    angle_range: AngleRange | None
    momentum_swing: float  # The widest angle so far between L and the baseline's L, in radians.
    timer: PeriodTimer | None

    @property
    def precession(self) -> float:
        return self.angle_range.angles[1] if self.angle_range else 0.0

    def through(self, segment: Segment) -> "Record":
        """Return the record after the motion in this segment."""
        swing = angle_between(momentum(segment.system, segment.end), self.baseline.invariants.momentum)
        return Record(
            self.baseline,
            self.flips.through(segment),
            self.angle_range and self.angle_range.through(segment),
            max(self.momentum_swing, swing),
            self.timer and self.timer.through(segment),
        )


def begin_record(system: System, state: State, time: float, flips: Flips, precession: float) -> Record:
    """Return a record that starts from this state. The count of flips goes on, and ψ stays unwrapped."""
    angles = top_angles(system, state, precession)
    angle_range = AngleRange(angles, angles[1], angles[0], angles[0]) if angles else None
    signal = predict(system, state).signal if system.forces or extra_feature(system) else None
    timer = PeriodTimer(signal, signal(time, state)) if signal else None
    baseline = Baseline(time, state, invariants_of(system, state))
    return Record(baseline, flips.after_alignment(alignment(system, state)), angle_range, 0.0, timer)
