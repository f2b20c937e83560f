"""Keeps a simulation with its past, so that it can be changed live, rewound and replayed."""

import copy
from collections.abc import Iterator, Mapping
from functools import partial
from math import inf, sqrt
from time import perf_counter
from typing import NamedTuple

from ..explain.measures import Measures
from ..physics.hints import gravity_torque, typical_moments
from ..physics.rotation import length
from ..physics.solvers.exact import Exact, prepare
from ..physics.solvers.models import EULER
from ..physics.solvers.source import MOST_WORK, Segment
from ..physics.strikes import apply_strikes
from ..scene.setup import LaneSetup, Setup
from .instants import bins_in_a_step, instants_of
from .lane import Lane, StepMotion
from .snapshot import Snapshot, first_snapshot, steps_in
from .task import Task
from .trace import BINS_PER_SPAN, Trace

REWIND_SECONDS = 600.0
"""A run can be rewound by this many simulated seconds."""

_CROWD_BYTES = 100_000_000  # The limit for all the checkpoints together, so a large crowd rewinds less far.

FRAME_WORK = 8000
"""This many evaluations of the derivative fit in a frame. A count, unlike a time, is the same on any computer."""

_ROUND_SPANS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)  # The spans to choose from, in seconds.
_LONGEST_SPAN = 15.0
_RADIANS_IN_A_SPAN = 70

_Step = tuple[Snapshot, tuple[StepMotion, ...]]
"""A step is the snapshot that it ends in, and how each lane got there."""


class _StepUnderWay(NamedTuple):
    """A step under way is being taken on a thread, because it may be too slow for a frame to wait for."""

    start: Snapshot
    task: Task[_Step]


class Run:
    """A run keeps a checkpoint about every simulated second, and the snapshot after each live change.

    Between those, steps are simply taken again, so a replay repeats the run bit for bit.
    """

    def __init__(self, setup: Setup, most_work: float = MOST_WORK) -> None:
        """Begin a run at t = 0. `most_work` is the most evaluations of the derivative that one step may take."""
        self.now = self.latest = first_snapshot(setup, crowds=True)
        for lane in setup.lanes:
            for source in (EULER.source, lane.spec.model.source):
                if isinstance(source, Exact):
                    prepare(lane.system, source.coupled)
        self.fraction = 0.0  # How far the picture is into the next step, from 0 to 1.
        # The seconds that hold about a dozen turns, for plots and trails.
        self.span = min(map(_natural_span, setup.lanes))
        self.most_work = most_work
        # Checkpoints are 30 steps apart, but no more than about a second, and no less than about 1/20 s.
        self._checkpoint_steps = max(1, round(max(min(setup.rate, 30), setup.rate / 20)))
        self._checkpoints = {0: self.now}
        crowd_bytes = sum(lane.crowd.bytes for lane in self.now.lanes if lane.crowd)
        self._most_checkpoints = max(_CROWD_BYTES // crowd_bytes, 4) if crowd_bytes else inf
        self._ahead: _Step | None = None  # The step that was last computed.
        self._ahead_of: Snapshot | None = None  # The snapshot that it starts from.
        self._stepping: _StepUnderWay | None = None
        self._bins_per_step = bins_in_a_step(self.now.lanes, 1 / setup.rate, self.span / BINS_PER_SPAN)
        self._traces = {lane.key: Trace(self.span, setup, self._bins_per_step, lane) for lane in self.now.lanes}
        self._recorded_to = 0  # The last step that the traces hold.
        self._record(segments={})

    @property
    def time(self) -> float:
        return (self.now.step + self.fraction) / self.now.rate

    @property
    def earliest(self) -> float:
        """Return the earliest simulated time that the run can be rewound to."""
        return next(iter(self._checkpoints)) / self.now.rate

    def trace(self, lane: Lane) -> Trace:
        return self._traces[lane.key]

    def measure(self, measures: Mapping[str, Measures]) -> None:
        """Keep the columns that each lane's markers and curves need. `measures` is keyed by the lane's name."""
        for lane in self.now.lanes:
            self.trace(lane).history.measure(measures.get(lane.spec.name, Measures()))

    def ready(self, within: float) -> bool:
        """Return whether `ahead` and `step` would return at once, after waiting at most `within` seconds."""
        now = self.now
        if within == inf or not now.setup.may_be_slow or self._ahead_of is now:
            return True
        if not (self._stepping and self._stepping.start is now):
            # A worker is a model in another process. One may still be answering an earlier request.
            if any(worker.busy for worker in now.setup.workers):
                return False
            self._stepping = _StepUnderWay(now, Task(partial(now.next, self.most_work)))
        return self._stepping.task.done(within)

    def ahead(self) -> _Step:
        """Return the next step without moving to it. It is computed once, whether a picture or the clock asks first."""
        now = self.now
        if self._ahead is None or self._ahead_of is not now:
            if self._stepping and self._stepping.start is now:
                self._ahead = self._stepping.task.result()
            else:
                self._ahead = now.next(self.most_work)
            self._ahead_of = now
            self._stepping = None
        return self._ahead

    def step(self) -> None:
        """Move on by one step. A step that is new to the run is recorded, and now and then kept as a checkpoint."""
        stepped, motions = self.ahead()
        # A checkpoint comes first, since it may hold a live change that the replay must repeat.
        self.now = now = self._checkpoints.get(stepped.step, stepped)
        if now.step > self._recorded_to:
            self._record({lane.key: motion.lane for lane, motion in zip(stepped.lanes, motions, strict=True)})
        if now.step <= self.latest.step:
            return
        self.latest = now
        if now.step % self._checkpoint_steps == 0:
            self._checkpoints[now.step] = now
            self._forget_the_oldest()

    def _forget_the_oldest(self) -> None:
        while self.earliest < self.now.time - REWIND_SECONDS - 1 or len(self._checkpoints) > self._most_checkpoints:
            del self._checkpoints[next(iter(self._checkpoints))]

    def _record(self, segments: dict[int, Segment | None]) -> None:
        """Add the present step to the traces. `segments` has each lane's motion through it by key, where known."""
        now = self.now
        self._recorded_to = now.step
        in_order = [segments.get(lane.key) for lane in now.lanes]
        instants = instants_of(now.lanes, in_order, now.step, 1 / now.rate, self._bins_per_step)
        for lane, readings, segment in zip(now.lanes, instants, in_order, strict=True):
            self._traces[lane.key].add(now.step, lane, readings, segment)

    def go_to(self, time: float, until: float = inf) -> bool:
        """Move the run back or forward to a time, and return whether it got there before the real time `until`."""
        time = max(time, self.earliest)
        target = steps_in(time, self.now.rate)
        self._restore_before(target, time)
        self.fraction = 0.0
        while self.now.step < target:
            if not self.ready(until - perf_counter()):
                return False
            self.step()
            if perf_counter() > until and self.now.step < target:
                return False
        self.fraction = round(max(time * self.now.rate - target, 0.0), 5)
        if self.fraction and self.ready(until - perf_counter()):
            self.ahead()
        return True

    def _restore_before(self, target: int, time: float) -> None:
        """Move to the nearest kept snapshot from which stepping can reach the step `target`, which holds `time`."""
        # `nearest` is a step number. It goes down from the target until it meets a checkpoint or the present step.
        nearest = min(target, self.latest.step)
        if nearest <= self._recorded_to + 2 * self._checkpoint_steps:
            nearest = min(nearest, self._recorded_to)  # The gap in the traces is short enough to fill on the way.
        while nearest not in self._checkpoints and nearest != self.now.step:
            nearest -= 1
        self.now = self._checkpoints.get(nearest, self.now)
        if nearest > self._recorded_to or any(self.trace(lane).since > time for lane in self.now.lanes):
            # A fast motion outgrows its traces within ten minutes, so they begin again from here.
            for trace in self._traces.values():
                trace.begin_again(self.now.time)
            self._record(segments={})

    def change(self, snapshot: Snapshot) -> None:
        """Replace the present snapshot with a changed snapshot, and forget all the later steps."""
        if snapshot.step < self.latest.step:
            self._checkpoints = {step: kept for step, kept in self._checkpoints.items() if step <= snapshot.step}
            for trace in self._traces.values():
                trace.cut_after(snapshot.time)
            self._recorded_to = snapshot.step
        newcomers = [lane for lane in snapshot.lanes if lane.key not in self._traces]
        # A new lane takes a copy of the trace of the lane whose state it shares, or else of the last lane.
        for lane in newcomers:
            parent = next((old for old in self.now.lanes if old.state == lane.state), self.now.lanes[-1])
            self._traces[lane.key] = self.trace(parent).copy()
        self.now = self.latest = self._checkpoints[snapshot.step] = snapshot
        self._forget_the_oldest()
        if newcomers:
            # Drop the traces of lanes that no rewind can bring back.
            remembered = {lane.key for kept in self._checkpoints.values() for lane in kept.lanes}
            self._traces = {key: self._traces[key] for key in remembered}

    def continue_as(self, setup: Setup) -> None:
        """Continue the run under this set-up's torques and models."""
        if not setup.same_as(self.now.setup):
            self.change(self.now.changed(setup, spare_key=1 + max(self._traces)))

    def __getstate__(self) -> dict[str, object]:
        """Leave behind a step that is under way on a thread, when the run is copied or sent to another process."""
        return self.__dict__ | {"_stepping": None}

    def fork(self) -> "Run":
        """Return a copy of the run that can go on without affecting the original."""
        twin = copy.copy(self)
        twin._checkpoints = dict(self._checkpoints)
        twin._traces = {key: trace.copy() for key, trace in self._traces.items()}
        return twin

    def replay(self) -> "Replay":
        return Replay(
            {step: kept.without_crowds for step, kept in self._checkpoints.items()}, self.now.step, self.most_work
        )


class Replay(NamedTuple):
    """A replay holds enough of a run to take every remembered step again, in another process."""

    kept: dict[int, Snapshot]
    last_step: int
    most_work: float

    def snapshots(self) -> Iterator[Snapshot]:
        snapshot = next(iter(self.kept.values()))
        yield snapshot
        while snapshot.step < self.last_step:
            if kept := self.kept.get(snapshot.step + 1):  # A kept snapshot may hold a live change.
                snapshot = kept
            else:
                snapshot, _ = snapshot.next(self.most_work)
            yield snapshot


def _natural_span(lane: LaneSetup) -> float:
    """Return a round number of seconds that holds about a dozen turns, or a dozen swings under gravity."""
    system = lane.system
    frequency = length(lane.start.omega)
    frequency = max(frequency, 2 * sqrt(gravity_torque(system) / max(typical_moments(system))))
    if system.strikes:
        frequency = max(frequency, length(apply_strikes(system, lane.start, system.strikes[:1]).omega))
    if system.free_limbs or any(force.pushes for force in system.forces):
        frequency = max(frequency, 2 * sqrt(system.gravity / lane.figure.radius))
    return next((span for span in _ROUND_SPANS if span * frequency >= _RADIANS_IN_A_SPAN), _LONGEST_SPAN)
