"""The watched body is the one that the arrows, the trail, the plots and the riding camera follow."""

from .measurements import instant, poses, traced
from .rotation import attitude_angle, multiply
from .state import State
from .system import System


@traced
def _motions(system: System, state: State) -> tuple[State, ...]:
    return tuple(
        State(multiply(state.q, motion.rotation.q), motion.rotation.undo(motion.omega).plain)
        for motion in instant(system, state).motions
    )


def watched(system: System, state: State) -> State:
    """Return the watched body's attitude and spin. Its axes are the user's own, carried round with it."""
    return system.own(_motions(system, state)[system.watched] if system.watched else state)


def angle_apart(system: System, one: State, other: State) -> float:
    """Return the greatest angle between any body's attitudes in two states."""
    if not system.free_limbs:
        return attitude_angle(one.q, other.q)
    pairs = zip(poses(system, one), poses(system, other), strict=True)
    return max(attitude_angle(multiply(one.q, first.q), multiply(other.q, second.q)) for first, second in pairs)
