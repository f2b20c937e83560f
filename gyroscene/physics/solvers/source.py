"""A source is what moves a lane. It is asked once for each step, and answers with a segment."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .. import features
from ..measurements import applied_torque, pushed_acceleration
from ..parabola import fall
from ..problem import Stopped
from ..rotation import ZERO, Vec, add, conjugate, multiply, normalised, rotation_vector, scale, turn
from ..state import JointState, State
from ..system import System

MOST_WORK = 2_000_000
"""One step may evaluate the derivative this many times. That takes a few seconds, and more would seem to hang."""

ROUNDING = 1e-6
"""Two times that differ by less than this fraction of a step are taken to be the same."""


class Source(Protocol):
    """A source is a way to advance a system through one step of time."""

    @property
    def exact(self) -> bool:
        """Whether the result is the same however the time is cut into steps."""

    @property
    def coupled(self) -> bool: ...

    def refusal(self, system: System) -> str | None:
        """Return why this source cannot describe the system, or None if it can."""

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> "Segment":
        """Advance a state from t to t + dt, or raise `Stopped` if that cannot be done.

        `memory` is that of this source's last segment, or None. `budget` is the most work that the step may take, in
        evaluations of the derivative.
        """

    def within(self, piece: "Segment", t: float) -> State:
        """Return the state at time t, inside one piece of a segment that this source gave."""


class Segment(NamedTuple):
    """A segment is one step, as the states that it passed through, with both ends included."""

    source: Source
    system: System
    times: list[float]
    states: list[State]
    work: int  # About what the step cost, in evaluations of the derivative.
    memory: object = None  # Whatever the source wants to be handed at its next step.

    @property
    def end(self) -> State:
        return self.states[-1]

    def piece(self, index: int) -> "Segment":
        """Return the segment from the state at this index to the next state."""
        both = slice(index, index + 2)
        return Segment(self.source, self.system, self.times[both], self.states[both], 0)

    def at(self, t: float) -> State:
        """Return the state at any time in the step."""
        index = max(bisect_right(self.times, t) - 1, 0)
        if t <= self.times[index] or t >= self.times[-1]:
            return self.states[index]
        try:
            return self._with_translation(index, self.source.within(self.piece(index), t), t)
        except (Stopped, ArithmeticError):
            return self.states[index]

    def roughly_at(self, t: float) -> State:
        """Return a state that is close enough to draw. For an exact source, `at` would cost many times as much."""
        index = bisect_right(self.times, t) - 1
        if not (self.source.exact and self.times[0] < t < self.times[-1]):
            return self.at(t)
        return interpolated(self.times[index : index + 2], self.states[index : index + 2], t)

    def _with_translation(self, index: int, turned: State, t: float) -> State:
        """Return a state with its position. Most sources only turn a body, so a thrown body is moved along here."""
        if turned.position or not self.system.support.travels:
            return turned
        start = self.times[index]
        return with_translation(self.source, self.system, start, self.states[index], turned, t - start)

    def add_translation(self) -> None:
        """Give each of the segment's states a position, if the body travels."""
        for index in range(len(self.states) - 1):
            self.states[index + 1] = self._with_translation(index, self.states[index + 1], self.times[index + 1])


def with_translation(source: object, system: System, t: float, start: State, turned: State, dt: float) -> State:
    """Return a state that a source has only turned, with its centre of mass moved on from `start` as well.

    An engine reads a force once, as its step begins. Any other source takes the mean of the step's two ends.
    """
    passes = getattr(source, "passes", 0)
    push = ZERO
    if system.forces:
        smooth = system.during(t + ROUNDING * dt)
        push = pushed_acceleration(smooth, start)
        if not passes:
            push = scale(add(push, pushed_acceleration(smooth, start._replace(q=turned.q))), 0.5)
    return fall(start, turned, system.gravity, dt, passes, push)


class TakesItsOwnStrikes:
    """This marks a source that is not struck between steps. A log has felt its strikes, and an engine applies them."""


def torque_at_the_start(system: System, t: float, state: State, dt: float) -> Vec:
    """Return the torque as a step begins. A pulse that begins then is counted, however t has been rounded."""
    return applied_torque(system, t, state, during=t + ROUNDING * dt)


def interpolated(times: Sequence[float], states: Sequence[State], t: float) -> State:
    """Return the state at time t between two states.

    The body turns by ω, and whatever rotation that leaves over is spread evenly, so even a fast spin is followed.
    """
    before, after = states
    dt = times[1] - times[0]
    fraction = (t - times[0]) / dt
    omega = add(before.omega, add(after.omega, before.omega, -1), fraction)
    whole = multiply(before.q, turn(scale(add(before.omega, after.omega), dt / 2)))
    left_over = rotation_vector(multiply(conjugate(whole), after.q))
    q = multiply(before.q, turn(scale(add(before.omega, omega), fraction * dt / 2)))
    joints = blended_joints(before, after, fraction)
    turned = State(normalised(multiply(q, turn(scale(left_over, fraction)))), omega, joints, gaps=after.gaps)
    if not (before.position and before.velocity and after.position and after.velocity):
        return turned
    # The position follows Hermite's cubic, which is exact for a parabola.
    eased = add(before.position, add(after.position, before.position, -1), fraction * fraction * (3 - 2 * fraction))
    bend = add(scale(before.velocity, 1 - fraction), after.velocity, -fraction)
    position = add(eased, bend, dt * fraction * (1 - fraction))
    velocity = add(before.velocity, add(after.velocity, before.velocity, -1), fraction)
    footing = before.footing
    if footing and after.footing:
        footing = footing._replace(energy=footing.energy + fraction * (after.footing.energy - footing.energy))
    return turned._replace(position=position, velocity=velocity, footing=footing)


def blended_joints(before: State, after: State, fraction: float) -> tuple[JointState, ...]:
    """Return the joints' states part of the way from one state to another."""

    def blend(first: tuple[float, ...], last: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(one + fraction * (other - one) for one, other in zip(first, last, strict=True))

    joints = []
    for first, last in zip(before.joints, after.joints, strict=True):
        position = blend(first.position, last.position)
        if len(position) == len(before.q):  # It is a ball joint's quaternion.
            position = normalised(position)  # type: ignore[arg-type]
        joints.append(JointState(position, blend(first.speed, last.speed)))
    return tuple(joints)


def for_one_rigid_body(system: System) -> str | None:
    """Return why a source that knows only q and ω cannot describe this system, or None if it can."""
    return features.refusal(system.features, features.ONE_RIGID_BODY)


class FixedStep(ABC):
    """A fixed-step scheme crosses each step in one go."""

    exact = False

    @property
    def coupled(self) -> bool:
        return True

    def refusal(self, system: System) -> str | None:
        return for_one_rigid_body(system)

    @abstractmethod
    def step(self, system: System, t: float, state: State, dt: float) -> State: ...

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        end = self.step(system, t, state, dt)
        return Segment(self, system, [t, t + dt], [state, end], 8)

    def within(self, piece: Segment, t: float) -> State:
        """Return the state inside a step, by taking a shorter step of the same scheme."""
        start = piece.times[0]
        return self.step(piece.system, start, piece.states[0], t - start)
