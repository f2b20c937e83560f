"""This module finds the position and the velocity of a point that is fixed in one of a system's bodies."""

from typing import NamedTuple

from .measurements import instant, traced
from .rotation import ZERO, Quat, Vec, add, cross, multiply, to_world
from .state import State
from .system import System


class BodyPoint(NamedTuple):
    on: int  # The body's index in `System.bodies`.
    arm: Vec  # The point from that body's centre, in the trunk's principal axes with every joint at zero.


@traced
def _in_the_world(system: System, state: State) -> tuple[tuple[Quat, Vec, Vec, Vec], ...]:
    """Return each body's attitude, position, velocity and spin."""
    return tuple(
        (
            multiply(state.q, motion.rotation.q),
            add(to_world(state.q, motion.position), state.position or ZERO),
            add(to_world(state.q, motion.velocity), state.velocity or ZERO),
            to_world(state.q, motion.omega),
        )
        for motion in instant(system, state).motions
    )


def point_motion(system: System, state: State, point: BodyPoint) -> tuple[Vec, Vec]:
    """Return the point's position and its velocity, in the world."""
    q, center, velocity, omega = _in_the_world(system, state)[point.on]
    arm = to_world(q, point.arm)
    return add(center, arm), add(velocity, cross(omega, arm))
