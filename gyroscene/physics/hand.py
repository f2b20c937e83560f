"""The speaker's hand pulls one point of a body with a damped spring.

The pull is given as an impulse before each step, so every model can feel it. The impulse is that of a backward Euler
step, which is stable however stiff the spring and however long the step.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .changes import apply_impulses
from .hints import total_mass
from .measurements import poses
from .motion import Load
from .points import BodyPoint, point_motion
from .rotation import AXES, Vec, to_body, to_world
from .state import State
from .system import System
from .vectors import Vec3, cross

_DAMPING_RATIO = 0.7
_SAG = 0.12  # The spring stretches by at most this fraction of the system's radius under the system's whole weight.


class Hand(NamedTuple):
    """A hand is a damped spring from a point of a body to a target in the world."""

    point: BodyPoint
    origin: Vec  # The point in the world where the hand took hold.
    target: Vec  # The point in the world where the hand is now.
    stiffness: float
    damping: float


def _apply_impulse_at(system: System, state: State, point: BodyPoint, impulse: Vec) -> State:
    arm = to_world(poses(system, state)[point.on].q, point.arm)
    in_the_trunk = Vec3(*to_body(state.q, impulse))
    return apply_impulses(system, state, {point.on: Load(in_the_trunk, cross(arm, in_the_trunk))})


def _mobility(system: System, state: State, point: BodyPoint) -> NDArray[np.float64]:
    """Return the matrix that turns an impulse at the point into the change in its velocity."""
    before = point_motion(system, state, point)[1]
    after = [point_motion(system, _apply_impulse_at(system, state, point, axis), point)[1] for axis in AXES]
    return np.asarray(np.subtract(after, before).T)


def spring_for(system: System, state: State, point: BodyPoint, frequency: float, radius: float) -> tuple[float, float]:
    """Return the stiffness and the damping with which this point follows a hand at `frequency`, in rad/s."""
    mass = total_mass(system)
    effective_mass = 1 / max(float(np.linalg.norm(_mobility(system, state, point), 2)), 1e-2 / mass)
    stiffness = max(effective_mass * frequency**2, mass * system.gravity / (_SAG * radius))
    return stiffness, 2 * _DAMPING_RATIO * sqrt(
        stiffness * (max(mass, effective_mass) if system.gravity else effective_mass)
    )


def apply_hand_impulse(system: System, state: State, hand: Hand, dt: float) -> State:
    """Return the state after the impulse that the hand gives in one step."""
    position, velocity = point_motion(system, state, hand.point)
    resistance = hand.damping + hand.stiffness * dt
    force = hand.stiffness * np.subtract(hand.target, position) - resistance * np.array(velocity)
    x, y, z = np.linalg.solve(np.eye(3) + dt * resistance * _mobility(system, state, hand.point), dt * force).tolist()
    return _apply_impulse_at(system, state, hand.point, (x, y, z))
