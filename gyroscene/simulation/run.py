"""A simulation with a past: it can be changed live, rewound and replayed."""

import copy
from collections.abc import Iterator
from math import inf, sqrt
from typing import NamedTuple

from ..physics.body import State, System
from ..physics.rotation import AXES, Vec, length, scale, unit
from ..scene.scene import Scene
from .lane import Lane
from .snapshot import Snapshot, first_snapshot, steps_in
from .trace import Trace

MEMORY = 600.0
"""How many simulated seconds can be rewound."""

FRAME_WORK = 8000
"""The evaluations of the derivative that fit a frame. A count, so that results never depend on the computer."""


class Run:
    """History is a checkpoint at least every simulated second, and the moment after each live change.

    Between those, steps are simply taken again, so a replay repeats the run bit for bit.
    """

    def __init__(self, scene: Scene, most_work: float = inf) -> None:
        self.now = self.latest = first_snapshot(scene)
        self.fraction = 0.0  # how far the picture is into the next step
        self.figure = scene.body.figure
        self.span = _natural_span(self.now)
        self.most_work = most_work
        self._spacing = max(1, round(max(min(scene.rate, 30), scene.rate / 20)))
        self._kept = {0: self.now}
        self._traces: dict[int, Trace] = {}
        self._recorded_to = 0
        for lane in self.now.lanes:
            trace = Trace(self.span, scene.rate, _spin_axis(self.now.system, lane.state))
            trace.add(0, self.now.system, lane)
            self._traces[lane.key] = trace

    @property
    def time(self) -> float:
        return (self.now.step + self.fraction) / self.now.rate

    @property
    def earliest(self) -> float:
        return next(iter(self._kept)) / self.now.rate

    def trace(self, lane: Lane) -> Trace:
        return self._traces[lane.key]

    def step(self) -> None:
        before = self.now
        self.now = now = self._kept.get(before.step + 1) or before.next(self.most_work)
        if now.step > self._recorded_to:
            self._record({lane.key: lane for lane in before.lanes})
        if now.step <= self.latest.step:
            return
        self.latest = now
        if now.step % self._spacing == 0:
            self._kept[now.step] = now
            while self.earliest < now.time - MEMORY - 1:
                del self._kept[next(iter(self._kept))]

    def _record(self, before: dict[int, Lane]) -> None:
        now, self._recorded_to = self.now, self.now.step
        for lane in now.lanes:
            self._traces[lane.key].add(now.step, now.system, lane, before.get(lane.key))

    def go_to(self, time: float) -> None:
        """Backwards or forwards, however long that takes."""
        time = max(time, self.earliest)
        target = steps_in(time, self.now.rate)
        nearest = min(target, self.latest.step)
        if nearest <= self._recorded_to + 2 * self._spacing:
            nearest = min(nearest, self._recorded_to)
        while nearest not in self._kept and nearest != self.now.step:
            nearest -= 1
        self.now = self._kept.get(nearest, self.now)
        if nearest > self._recorded_to or any(self.trace(lane).since > time for lane in self.now.lanes):
            # A fast motion outgrows its recordings within ten minutes, so they begin again from here.
            for trace in self._traces.values():
                trace.begin_again(self.now.time)
            self._record({})
        while self.now.step < target:
            self.step()
        self.fraction = round(max(time * self.now.rate - target, 0.0), 5)

    def change(self, snapshot: Snapshot) -> None:
        """Put a changed moment in the present one's place. Whatever future there was is forgotten."""
        if snapshot.step < self.latest.step:
            self._kept = {step: kept for step, kept in self._kept.items() if step <= snapshot.step}
            for trace in self._traces.values():
                trace.cut_after(snapshot.time)
            self._recorded_to = snapshot.step
        newcomers = [lane for lane in snapshot.lanes if lane.key not in self._traces]
        for lane in newcomers:
            parent = next((old for old in self.now.lanes if old.state == lane.state), self.now.lanes[-1])
            self._traces[lane.key] = self.trace(parent).copy()
        self.now = self.latest = self._kept[snapshot.step] = snapshot
        if newcomers:
            remembered = {lane.key for kept in self._kept.values() for lane in kept.lanes}
            self._traces = {key: self._traces[key] for key in remembered}

    def set_lanes(self, scene: Scene) -> None:
        """Go on under this scene's torques and models."""
        self.figure = scene.body.figure
        changed = self.now.changed(scene.system, scene.lanes, spare_key=1 + max(self._traces))
        if changed != self.now:
            self.change(changed)

    def fork(self) -> "Run":
        twin = copy.copy(self)
        twin._kept = dict(self._kept)
        twin._traces = {key: trace.copy() for key, trace in self._traces.items()}
        return twin

    def replay(self) -> "Replay":
        return Replay(dict(self._kept), self.now.step, self.most_work)


class Replay(NamedTuple):
    """Enough of a run to take every remembered step of it again, elsewhere."""

    kept: dict[int, Snapshot]
    last_step: int
    most_work: float

    def snapshots(self) -> Iterator[Snapshot]:
        snapshot = next(iter(self.kept.values()))
        yield snapshot
        while snapshot.step < self.last_step:
            snapshot = self.kept.get(snapshot.step + 1) or snapshot.next(self.most_work)
            yield snapshot


def _natural_span(snapshot: Snapshot) -> float:
    system = snapshot.system
    pace = max(length(lane.state.omega) for lane in snapshot.lanes)
    pace = max(pace, 2 * sqrt(length(system.weight_moment) / max(system.inertia)))
    return next((span for span in (0.25, 0.5, 1.0, 2.0, 4.0, 8.0) if span * pace >= 70), 15.0)


def _spin_axis(system: System, state: State) -> Vec:
    """A top's axis runs through its centre of mass. A free body's is the one nearest its spin."""
    if system.center_of_mass and any(system.center_of_mass):
        return unit(system.center_of_mass)
    nearest = max((2, 1, 0), key=lambda axis: abs(state.omega[axis]))
    return scale(AXES[nearest], -1 if state.omega[nearest] < 0 else 1)
