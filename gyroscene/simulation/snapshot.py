"""Holds all the lanes at one step. A snapshot never changes, so any snapshot can serve as a checkpoint."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import floor
from typing import NamedTuple

from ..physics.hints import extra_feature, flip_axis, force_torques, typical_moments
from ..physics.rotation import Vec, length
from ..physics.solvers.source import MOST_WORK
from ..physics.theory.free_body import forecast
from ..scene.setup import Setup
from .lane import Lane, StepMotion, Stepper, after_a_change, start_lane

_LOOKAHEAD_WORK = 60_000  # The evaluations of the derivative that a search for the next flip may use.


class Snapshot(NamedTuple):
    step: int
    setup: Setup
    lanes: tuple[Lane, ...]

    @property
    def rate(self) -> float:
        return self.setup.rate

    @property
    def time(self) -> float:
        return self.step / self.setup.rate

    @property
    def without_crowds(self) -> "Snapshot":
        return self._replace(lanes=tuple(lane._replace(crowd=None) for lane in self.lanes))

    def next(self, most_work: float = MOST_WORK) -> tuple["Snapshot", tuple[StepMotion, ...]]:
        """Return the snapshot one step later, and how each lane got there."""
        step, setup, lanes = self
        stepper = Stepper(step / setup.rate, 1 / setup.rate, most_work)
        stepped, motions = zip(*map(stepper.advance, lanes), strict=True)
        return Snapshot(step + 1, setup, stepped), motions

    def changed(self, setup: Setup, spare_key: int) -> "Snapshot":
        """Return this moment under new torques or models. Lanes that are added take keys from `spare_key` up."""
        lanes: list[Lane] = []
        for index, (new, predecessor) in enumerate(zip(setup.lanes, setup.predecessors(self.setup), strict=True)):
            old = self.lanes[predecessor]
            # If two lanes take over from the same old lane, only the first keeps its key.
            key = spare_key + index if any(lane.key == old.key for lane in lanes) else old.key
            lanes.append(after_a_change(old, key, new, self.time))
        return Snapshot(self.step, setup, tuple(lanes))

    def with_impulses(self, impulses: Sequence[Vec]) -> "Snapshot":
        """Return this moment after each lane is given its angular impulse, in the world frame."""
        pairs = zip(self.lanes, impulses, strict=True)
        return self._replace(
            lanes=tuple(after_a_change(lane, lane.key, lane.setup, self.time, impulse) for lane, impulse in pairs)
        )


def first_snapshot(setup: Setup, with_reference: bool = True, crowds: bool = False) -> Snapshot:
    """Return the lanes at t = 0.

    With `with_reference`, every lane carries Euler's body along for comparison. With `crowds`, crowds are stepped too.
    """
    return Snapshot(
        0, setup, tuple(start_lane(key, lane, with_reference, crowds) for key, lane in enumerate(setup.lanes))
    )


def steps_in(seconds: float, rate: float) -> int:
    """Return the number of whole steps in this time. An allowance keeps 0.29 s at 100 Hz from rounding down to 28."""
    return floor(seconds * rate + 1e-6)


def snapshots(first: Snapshot, duration: float) -> Iterator[Snapshot]:
    """Yield the first snapshot, and then the snapshot after each step of the next `duration` seconds."""
    snapshot = first
    yield snapshot
    for _ in range(steps_in(duration, first.rate)):
        snapshot, _ = snapshot.next()
        yield snapshot


def _never_flips(lane: Lane, time: float) -> bool:
    """Return whether theory alone rules out a flip. With a torque, or an engine's own error, it cannot."""
    system = lane.system
    source = lane.spec.model.source
    if flip_axis(system) is None:
        return True
    if (
        system.during(time).torques
        or system.strikes
        or any(force_torques(system))
        or extra_feature(system)
        or any(jump > time for jump in system.jumps)
    ):
        return False
    return not source.coupled or (source.exact and not forecast(typical_moments(system), lane.state.omega).growth_rate)


def next_flip(lane: Lane, now: Snapshot, after: float) -> float | None:
    """Return the time of the lane's first flip later than `after`, or None if a short search finds none."""
    if _never_flips(lane, now.time):
        return None
    # An exact model's motion does not depend on the step, so it is taken about a radian at a time.
    rate = max(length(lane.state.omega), 1.0) if lane.spec.model.source.exact else now.rate
    dt = 1 / rate
    lane = lane._replace(euler=None, crowd=None)
    work = 0
    for step in count():
        if (times := lane.record.flips.times) and times[-1] > after:
            return times[-1]
        if lane.stop or work > _LOOKAHEAD_WORK:
            break
        lane, motion = Stepper(now.time + step * dt, dt, _LOOKAHEAD_WORK).advance(lane)
        work += motion.lane.work if motion.lane else 0
    return None
