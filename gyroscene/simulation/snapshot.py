"""All the lanes at one step. A moment never changes, so keeping one is a checkpoint."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import floor, inf
from typing import NamedTuple

from ..physics.body import State, System
from ..physics.rotation import Vec, length
from ..physics.theory.free_body import forecast
from ..scene.scene import LaneSpec, Scene, predecessors
from .flips import Flips
from .lane import Lane, advanced, begin, taking_over

_LOOKAHEAD_WORK = 60_000


class Snapshot(NamedTuple):
    step: int
    rate: float
    system: System
    lanes: tuple[Lane, ...]

    @property
    def time(self) -> float:
        return self.step / self.rate

    def next(self, most_work: float = inf) -> "Snapshot":
        step, rate, system, lanes = self
        eulers: dict[State, State | None] = {}
        stepped = list(lanes)
        # Euler's own lanes go first, and the others are judged by their result.
        for index in sorted(range(len(lanes)), key=lambda index: lanes[index].spec.model_name != "euler"):
            stepped[index] = advanced(lanes[index], system, step / rate, 1 / rate, eulers, most_work)
        return Snapshot(step + 1, rate, system, tuple(stepped))

    def changed(self, system: System, specs: Sequence[LaneSpec], spare_key: int) -> "Snapshot":
        """Under new torques or models. Keys from `spare_key` up are free for the lanes that are added."""
        lanes: list[Lane] = []
        sources = predecessors(specs, [lane.spec for lane in self.lanes])
        for index, (spec, source) in enumerate(zip(specs, sources, strict=True)):
            old = self.lanes[source]
            key = spare_key + index if any(lane.key == old.key for lane in lanes) else old.key
            same = (old.key, old.spec, self.system) == (key, spec, system)
            lanes.append(old if same else taking_over(old, key, spec, system, self.time))
        return self._replace(system=system, lanes=tuple(lanes))

    def flicked(self, impulse: Vec) -> "Snapshot":
        lanes = (taking_over(lane, lane.key, lane.spec, self.system, self.time, impulse) for lane in self.lanes)
        return self._replace(lanes=tuple(lanes))


def first_snapshot(scene: Scene, judged: bool = True) -> Snapshot:
    """With `judged`, every lane carries Euler's body along for comparison."""
    system, precession = scene.system, scene.start.angles[1]
    lanes = (
        begin(key, spec, system, scene.start_of(spec), 0.0, Flips(), precession, judged)
        for key, spec in enumerate(scene.lanes)
    )
    return Snapshot(0, scene.rate, system, tuple(lanes))


def steps_in(seconds: float, rate: float) -> int:
    """Whole steps. The allowance keeps 0.29 s at 100 Hz from rounding down to 28."""
    return floor(seconds * rate + 1e-6)


def snapshots(first: Snapshot, duration: float) -> Iterator[Snapshot]:
    snapshot = first
    yield snapshot
    for _ in range(steps_in(duration, first.rate)):
        snapshot = snapshot.next()
        yield snapshot


def _never_flips(lane: Lane, system: System) -> bool:
    """Known without looking ahead. A torque, or an engine's own error, can lead anywhere."""
    model, free = lane.spec.model, forecast(system.inertia, lane.state.omega)
    return system.torque_free and (not model.coupled or (model.exact and not free.growth_rate))


def next_flip(lane: Lane, snapshot: Snapshot, after: float) -> float | None:
    """When this lane next flips, later than a given time. It looks only so far ahead, to answer at once."""
    if _never_flips(lane, snapshot.system):
        return None
    dt = 1 / snapshot.rate
    if lane.spec.model.exact:  # Its result does not depend on the step.
        dt = 1 / max(length(lane.state.omega), 1.0)
    lane, work = lane._replace(euler=None), 0
    for step in count():
        if lane.flips.times and lane.flips.times[-1] > after:
            return lane.flips.times[-1]
        if lane.stop or work > _LOOKAHEAD_WORK:
            break
        work += lane.spec.model.work(snapshot.system, lane.state, dt) * lane.spec.substeps
        lane = advanced(lane, snapshot.system, snapshot.time + step * dt, dt, {}, _LOOKAHEAD_WORK)
    return None
