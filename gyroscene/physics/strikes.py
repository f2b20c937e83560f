"""A strike is an impulse at one point of a body. It changes the speeds in no time, between two stretches of motion."""

from collections.abc import Iterable, Iterator

from .changes import apply_impulses
from .forces import Push, Strike
from .measurements import poses
from .motion import Load
from .rotation import Vec, to_body, to_world
from .solvers.source import ROUNDING
from .state import State
from .system import System
from .vectors import Vec3, cross


def arm_and_vector(push: Push, system: System, state: State) -> tuple[Vec3, Vec3]:
    """Return where a push acts, from its body's centre, and the push itself. Both are in the trunk's principal axes."""
    turned = poses(system, state)[push.on].q

    def resolved(in_the_body: Vec, in_the_world: Vec) -> Vec3:
        return Vec3(*to_world(turned, in_the_body)) + to_body(state.q, in_the_world)

    return resolved(push.at, push.offset), resolved(push.body, push.world)


def apply_strikes(system: System, state: State, strikes: Iterable[Strike]) -> State:
    """Return the state after the impulses of these strikes."""
    for _, push in strikes:
        arm, impulse = arm_and_vector(push, system, state)
        state = apply_impulses(system, state, {push.on: Load(impulse, cross(arm, impulse))})
    return state


def strikes_in_a_step(system: System, t: float, dt: float) -> list[Strike]:
    """Return the strikes from t until just before t + dt. A strike between two steps belongs to the later step."""
    early = ROUNDING * dt
    return [strike for strike in system.strikes if t - early <= strike.time < t + dt - early]


def between_strikes(system: System, t: float, dt: float, exact: bool) -> Iterator[tuple[list[Strike], float, float]]:
    """Yield the stretches of a step, each as the strikes that begin it, its start and its length.

    An `exact` source is struck at the very time. Any other is struck as its step begins, as a game engine would be.
    """
    end = t + dt
    pending: list[Strike] = []
    for strike in strikes_in_a_step(system, t, dt):
        if exact and strike.time > t + ROUNDING * dt:
            yield pending, t, strike.time - t
            pending = []
            t = strike.time
            dt = end - t
        pending.append(strike)
    yield pending, t, dt
