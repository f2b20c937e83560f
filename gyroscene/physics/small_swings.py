"""The periods of a mechanism's small swings come from its equations, linearised about a pose in which it can rest."""

from math import tau

import numpy as np
from numpy.typing import NDArray

from .hints import upright_state
from .joints import Ball, Hinge
from .rotation import cross, length, turn
from .solvers.exact import solver_for
from .state import JointState
from .state_vector import from_vector, joint_states
from .system import Part, System

Array = NDArray[np.float64]

_DIFFERENCE_STEP = 1e-6
_MOST_NEWTON_STEPS = 12
# A rate that is really zero comes out of the differences as about this fraction of the fastest mode.
_NEGLIGIBLE = 1e-4


def joint_accelerations(system: System, positions: Array, speeds: Array) -> Array:
    """Return the acceleration of each free coordinate. A ball joint's position is given as a rotation vector."""
    remaining = iter(zip(positions.tolist(), speeds.tolist(), strict=True))
    free = []
    for part in _free_parts(system):
        position, speed = zip(*(next(remaining) for _ in part.joint.freedoms), strict=True)
        free.append(JointState(turn(position) if isinstance(part.joint, Ball) else position, speed))
    state = upright_state(system)._replace(joints=joint_states(system, 0.0, free), omega=system.support.imposed_spin)
    rates = from_vector(system, 0.0, solver_for(system, 0.0, True).rates(0.0, state)).joints
    pairs = zip(system.parts, rates, strict=True)
    return np.array([number for part, rate in pairs if part.joint.is_free for number in rate.speed])


def _free_parts(system: System) -> list[Part]:
    return [part for part in system.parts if part.joint.is_free]


def _steady_speeds(system: System) -> Array:
    """Return zero for every coordinate but a balanced wheel's, which keeps the spin that it starts with."""
    speeds: list[float] = []
    for part in _free_parts(system):
        joint = part.joint
        is_a_wheel = isinstance(joint, Hinge) and not length(cross(part.body.center - joint.anchor, joint.axis))
        keeps_spinning = is_a_wheel and not (joint.spring or joint.friction)
        speeds += joint.start.speed if keeps_spinning else [0.0] * len(joint.freedoms)
    return np.array(speeds)


def _jacobian(system: System, positions: Array, speeds: Array) -> Array:
    """Return how the accelerations change with each position, and then with each speed."""
    both = np.concatenate([positions, speeds])

    def at(point: Array) -> Array:
        return joint_accelerations(system, *np.split(point, 2))

    return np.column_stack([at(both + step) - at(both - step) for step in _DIFFERENCE_STEP * np.eye(len(both))]) / (
        2 * _DIFFERENCE_STEP
    )


def small_swing_periods(system: System) -> tuple[float, ...]:
    """Return the periods, longest first, about the rest that is nearest to zero. There are none if that is unstable.

    The trunk must be held or be floating, so that the joints' positions are all that matters. Raises `Stopped`.
    """
    speeds = _steady_speeds(system)
    count = len(speeds)
    positions = np.zeros(count)
    # Newton's method finds the rest. Its steps are limited to half a radian, so that it keeps to the nearest one.
    for _ in range(_MOST_NEWTON_STEPS):
        accelerations = joint_accelerations(system, positions, speeds)
        jacobian = _jacobian(system, positions, speeds)
        if not np.isfinite(jacobian).all():
            return ()
        if np.abs(accelerations).max() <= 1e-9 * max(np.abs(jacobian).max(), 1.0):
            break
        correction, *_ = np.linalg.lstsq(jacobian[:, :count], accelerations, rcond=1e-7)
        positions = positions - correction.clip(-0.5, 0.5)
    else:
        return ()
    # Near the rest, d/dt (positions, speeds) is this matrix times them. A mode λ swings at Im λ, and grows at Re λ.
    speeds_as_rates = np.eye(count, 2 * count, k=count)
    modes = np.linalg.eigvals(np.vstack([speeds_as_rates, jacobian]))
    least = _NEGLIGIBLE * np.abs(modes).max()
    if modes.real.max() > least:
        return ()
    return tuple(sorted((tau / rate for rate in modes.imag.tolist() if rate > least), reverse=True))
