"""Defines a lane, which is one system moved by one model, and steps it. A step gives a new lane."""

from dataclasses import replace
from functools import partial
from math import isfinite
from typing import NamedTuple

from ..explain.staging import Members
from ..explain.theory import Observed
from ..physics import changes
from ..physics.crowd import Crowd, change_crowd, start_crowd, step_crowd
from ..physics.hand import Hand, apply_hand_impulse
from ..physics.hints import extra_feature, fastest_hinge, free_hinges
from ..physics.problem import OverBudget, Stopped
from ..physics.rotation import ZERO, Vec, length, to_body
from ..physics.solvers.models import EULER
from ..physics.solvers.source import MOST_WORK, Segment, Source, TakesItsOwnStrikes
from ..physics.state import SPIN_LIMIT, State
from ..physics.state_vector import joint_states
from ..physics.strikes import apply_strikes, between_strikes
from ..physics.system import System
from ..scene.setup import LaneSetup
from ..scene.tables import LaneTable
from .flips import Flips
from .own_rate import at_its_own_rate
from .record import Record, begin_record

_EULER = EULER.source
_OVER_THE_LIMIT = f"its spin passed {SPIN_LIMIT:,g} rad/s"
_NOT_FINITE = "its numbers stopped being finite"
_OVER_A_FRAME = "one step needs more sub-steps than fit a frame; raise the rate"


class StopReason(NamedTuple):
    """A stop reason says when a lane stopped, and why."""

    time: float
    reason: str


class Lane(NamedTuple):
    """A lane is one system, moved by one model, at one step. A lane never changes."""

    key: int  # The lane's identity, which stays the same when the model is swapped.
    setup: LaneSetup
    state: State
    memory: object  # Whatever the lane's source keeps from one step to the next.
    euler: State | None  # The same body under Euler's equations, or None if the lane is not compared.
    record: Record
    stop: StopReason | None = None
    crowd: Crowd | None = None  # None if the lane has no crowd, or if crowds are not being stepped.
    hand: Hand | None = None  # None unless the speaker is holding the body.

    @property
    def spec(self) -> LaneTable:
        return self.setup.spec

    @property
    def system(self) -> System:
        return self.setup.system

    @property
    def own(self) -> State:
        """Return the state in the body's own axes, as the user sees it."""
        return self.setup.system.own(self.state)

    def observed(self, now: float) -> Observed:
        """Return what has been seen of the motion since the baseline, for comparison with theory."""
        record = self.record
        since = record.baseline.time
        time = self.stop.time if self.stop else now
        return Observed(
            self.spec.model.source,
            self.system,
            time,
            self.state,
            record.baseline.state,
            time - since,
            tuple(flip for flip in record.flips.times[-2:] if flip >= since),
            record.angle_range,
            record.timer.period if record.timer else None,
        )


class StepMotion(NamedTuple):
    """A step's motion is the segments of a lane and of its Euler reference. Each is None if it did not move."""

    lane: Segment | None = None
    euler: Segment | None = None


def start_lane(key: int, setup: LaneSetup, with_reference: bool, crowds: bool = False) -> Lane:
    """Return a lane at t = 0.

    With `with_reference`, Euler's body goes along for comparison. With `crowds`, the lane's crowd is stepped too.
    """
    record = begin_record(setup.system, setup.start, 0.0, Flips(), setup.start_table.angles[1])
    crowd = _crowd_at_the_start(setup, setup.members) if crowds and setup.members else None
    euler = setup.start if with_reference else None
    return Lane(key, setup, setup.start, memory=None, euler=euler, record=record, crowd=crowd)


def _crowd_at_the_start(setup: LaneSetup, members: Members) -> Crowd:
    """Return the crowd at t = 0.

    Each member has the lane's start, with its own spin and any hinge angles of its own.
    """
    x, y, z = members.spins.T
    starts = setup.start._replace(omega=to_body(setup.system.own_axes, (x, y, z)))
    if members.angles is not None:
        joints = list(starts.joints)
        for index, angles in zip(free_hinges(setup.system), members.angles.T, strict=False):
            joints[index] = joints[index]._replace(position=(angles,))
        free = (joint for part, joint in zip(setup.system.parts, joints, strict=True) if part.joint.is_free)
        starts = starts._replace(joints=joint_states(setup.system, 0.0, free))
    return start_crowd(setup.system, starts, len(members.spins))


def after_a_change(lane: Lane, key: int, setup: LaneSetup, time: float, impulse: Vec = ZERO) -> Lane:
    """Return the lane after a live change of set-up, or after an angular impulse in the world frame.

    `key` is the identity that the returned lane has.
    """
    if setup.limbs:
        # A driven limb catches up with its new motion from where it is, so that it does not jump.
        system = changes.continued_from(setup.system, lane.system, time)
        if system != setup.system:
            setup = replace(setup, system=system)
    state = changes.resume(setup.system, lane.system, time, lane.state)
    if any(impulse) and not setup.spec.model.recording:
        state = changes.apply_angular_impulse(setup.system, state, to_body(state.q, impulse))
    same_source = all(getattr(setup.spec, name) == getattr(lane.spec, name) for name in ("model", "substeps", "rate"))
    # A stopped lane gets another try, since the part that was too stiff may have been changed.
    may_be_mended = bool(extra_feature(setup.system) or extra_feature(lane.system)) and setup.system != lane.system
    stays_stopped = lane.stop and not may_be_mended
    is_unchanged = (setup.system, state) == (lane.system, lane.state)
    if same_source and (stays_stopped or is_unchanged):
        return lane._replace(key=key, setup=setup, hand=None)
    stop = None
    if not length(state.omega) <= SPIN_LIMIT:  # Written with `not`, the test also catches NaN.
        state = state._replace(omega=lane.state.omega)
        stop = StopReason(time, _OVER_THE_LIMIT)
    record = begin_record(setup.system, state, time, lane.record.flips, lane.record.precession)
    crowd = lane.crowd and change_crowd(lane.crowd, setup.system, lane.system, time, impulse)
    memory = lane.memory if same_source else None
    # Euler's body starts again from the lane's own state, so errors are measured from the change.
    return Lane(key, setup, state, memory, euler=state, record=record, stop=stop, crowd=crowd)


def with_new_baseline(lane: Lane, time: float) -> Lane:
    """Return the lane once the speaker has let go of it. Its drift and its errors are measured from now."""
    record = begin_record(lane.system, lane.state, time, lane.record.flips, lane.record.precession)
    return lane._replace(hand=None, record=record, euler=lane.euler and lane.state)


class Stepper:
    """A stepper takes lanes across one step of the clock, and solves Euler's equations once for identical lanes."""

    def __init__(self, time: float, dt: float, budget: float = MOST_WORK) -> None:
        self._time = time
        self._dt = dt
        self._budget = budget
        self._solved: dict[tuple[int, State], Segment] = {}

    def advance(self, lane: Lane) -> tuple[Lane, StepMotion]:
        """Return the lane one step later, and how it moved. A lane that cannot go on gets its `stop` set."""
        if lane.stop:
            return lane, StepMotion()
        key, setup, state, memory, euler, record, _, crowd, hand = lane
        if hand:
            state = apply_hand_impulse(setup.system, state, hand, self._dt)
            euler = euler and apply_hand_impulse(setup.system, euler, hand, self._dt)
        source = setup.spec.model.source
        try:
            segment = self._step_the_model(setup, state, memory)
            if crowd:
                crowd = step_crowd(crowd, source, setup.system, self._time, self._dt, setup.spec.substeps, self._budget)
        except Stopped as reason:
            too_slow = isinstance(reason, OverBudget) and self._budget < MOST_WORK
            stop = StopReason(self._time, _OVER_A_FRAME if too_slow else str(reason))
            return lane._replace(stop=stop), StepMotion()
        try:
            reference = self._step_euler(setup.system, euler) if euler else None
        except Stopped:  # The lane goes on, but is no longer compared with Euler's body.
            reference = None
        euler = reference.end if reference else None
        stepped = Lane(key, setup, segment.end, segment.memory, euler, record.through(segment), None, crowd, hand)
        return stepped, StepMotion(segment, reference)

    def _step_the_model(self, setup: LaneSetup, state: State, memory: object) -> Segment:
        """Return the segment for one step of the clock, taken at the lane's own rate or in its sub-steps.

        An exact model ignores both settings, and crosses the step in one go.
        """
        source = setup.spec.model.source
        if source is _EULER:
            return self._step_euler(setup.system, state)
        if setup.spec.rate and not source.exact:
            step = partial(self._step_with_strikes, source, setup.system)
            return at_its_own_rate(step, setup.spec.rate, setup.system, self._time, state, memory, self._dt)
        substeps = 1 if source.exact else setup.spec.substeps
        return self._take_substeps(source, setup.system, state, memory, substeps)

    def _step_euler(self, system: System, state: State) -> Segment:
        case = (id(system), state)
        if (segment := self._solved.get(case)) is None:
            segment = self._solved[case] = self._step_with_strikes(_EULER, system, self._time, state, None, self._dt)
        return segment

    def _take_substeps(self, source: Source, system: System, state: State, memory: object, substeps: int) -> Segment:
        """Cross the clock's step in equal sub-steps, and return them joined into one segment."""
        h = self._dt / substeps
        whole = part = self._step_with_strikes(source, system, self._time, state, memory, h)
        for index in range(1, substeps):
            part = self._step_with_strikes(source, system, self._time + index * h, part.end, part.memory, h)
            whole.times.extend(part.times[1:])
            whole.states.extend(part.states[1:])
        if part is whole:  # There was only one sub-step.
            return whole
        return whole._replace(work=part.work * substeps, memory=part.memory)

    def _step_with_strikes(
        self, source: Source, system: System, t: float, state: State, memory: object, dt: float
    ) -> Segment:
        """Advance by `dt`, applying the system's strikes (its timed impulses) on the way, and return one segment."""
        if not system.strikes or isinstance(source, TakesItsOwnStrikes):
            return self._step_and_check(source, system, t, state, memory, dt)
        whole = Segment(source, system, [t], [state], 0, memory)
        for strikes, start, span in between_strikes(system, t, dt, source.exact):
            part = self._step_and_check(
                source, system, start, apply_strikes(system, whole.end, strikes), whole.memory, span
            )
            first = 0 if strikes else 1  # A strike gives the segment two states at the same time.
            times = whole.times + part.times[first:]
            states = whole.states + part.states[first:]
            whole = Segment(source, system, times, states, whole.work + part.work, part.memory)
        return whole

    def _step_and_check(
        self, source: Source, system: System, t: float, state: State, memory: object, dt: float
    ) -> Segment:
        """Advance by `dt`, and raise `Stopped` if the result is not finite or spins faster than the limit."""
        try:
            segment = source.advance(system, t, state, memory, dt, self._budget)
        except (ArithmeticError, ValueError):
            raise Stopped(_NOT_FINITE) from None
        if system.support.travels:
            segment.add_translation()
        end = segment.end
        spin = length(end.omega)
        if system.free_limbs:
            spin = max(fastest_hinge(system, end), spin)
        if not isfinite(spin + sum(end.q) + sum(end.position or ())):  # A sum is finite only if all its terms are.
            raise Stopped(_NOT_FINITE)
        if spin > SPIN_LIMIT:
            raise Stopped(_OVER_THE_LIMIT)
        return segment
