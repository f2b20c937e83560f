"""This module sets up a system's equations for a solver: how errors are weighed, and how fast the motion may be."""

from collections.abc import Callable
from math import hypot, sqrt
from operator import mul
from typing import Any

from .. import rolling
from ..hints import gravity_torque, radius_of_gyration, stored_momentum, typical_moments, upright_state
from ..inertia import coupling_factors
from ..joints import Damper, Slide
from ..measurements import mobilities
from ..problem import PURE, RATE, ErrorScale, StateVector, Stopped
from ..state import JointState, State
from ..state_vector import to_vector
from ..system import System, per_system

# The fastest rate allowed, in 1/s. The solver's work grows with it, to minutes for each simulated second.
_STIFFEST = 20_000.0


def _laid_out(system: System, turn: Any, spin: Any, distance: Any, speed: Any, joint_spin: Any) -> Any:
    """Return a state vector that holds the given value in place of each kind of number."""
    joints = []
    for joint in (part.joint for part in system.parts):
        position, rate = (distance, speed) if isinstance(joint, Slide) else (turn, joint_spin)
        joints.append(JointState((position,) * joint.position_size, (rate,) * len(joint.freedoms)))
    return to_vector(system, State((turn,) * 4, spin, tuple(joints), (distance,) * 3, (speed,) * 3))


@per_system
def error_scales(system: System) -> tuple[ErrorScale, ...]:
    """Return the scale of each number of a system's state vector, for the solver's error check."""
    per_metre = 1 / radius_of_gyration(system)
    distance = ErrorScale(per_metre)
    speed = ErrorScale(per_metre, is_a_rate=True)
    return _laid_out(system, PURE, (RATE,) * 3, distance, speed, RATE)


@per_system
def joint_rates(system: System) -> list[tuple[int, float, float]]:
    """Return each joint's index, with the rates in 1/s at which its friction settles it and its spring swings it.

    The list is empty if no joint has friction or a spring.
    """
    if not any(part.joint.friction or part.joint.spring for part in system.parts):
        return []
    # A mobility is an entry on the diagonal of M⁻¹. The rates are c/m and √(k/m). The trunk's own come first.
    remaining = iter(mobilities(system, upright_state(system))[len(system.support.free_axes) :])
    joint_mobilities: list[float] = []
    for joint in (part.joint for part in system.parts):
        if joint.gear:
            joint_mobilities.append(joint_mobilities[joint.gear.leader] * joint.gear.ratio**2)
        else:
            joint_mobilities.append(max(next(remaining) for _ in joint.freedoms) if joint.is_free else 0.0)
    pairs = enumerate(zip((part.joint for part in system.parts), joint_mobilities, strict=True))
    return [(index, joint.friction * mobility, sqrt(joint.spring * mobility)) for index, (joint, mobility) in pairs]


def check_stiffness(system: System) -> None:
    """Raise `Stopped` if a joint's friction or spring is too stiff to follow."""
    for index, settling, swinging in joint_rates(system):
        if max(settling, swinging) > _STIFFEST:
            part = system.parts[index]
            name = "the damper" if isinstance(part.joint, Damper) else f"the limb “{part.body.name}”"
            raise Stopped(f"{name} is too stiff to follow; lower its {'friction' if settling > swinging else 'spring'}")


@per_system
def characteristic_frequency(system: System, coupled: bool) -> Callable[[StateVector], float]:
    """Return a function that guesses the fastest motion in a state. What it misses is left to the check of the error.

    q turns at ½|ω|. A spin ω₁ stirs the other two components at √|k₂k₃| ω₁, with k the coupling factors. Gravity sets a
    pendulum's rate, √(τ/I), and a wheel a wobble of about h/I.
    """
    moments = typical_moments(system)
    turns_freely = len(system.support.free_axes) == 3
    k1, k2, k3 = coupling_factors(moments) if coupled and turns_freely else (0.0, 0.0, 0.0)
    # For each component of ω, this combines the turning of q with the stirring, as the root of their squares.
    spins = tuple(sqrt(0.25 + abs(k)) for k in (k2 * k3, k3 * k1, k1 * k2))
    least = min(moments) if turns_freely else max(moments)
    pendulum = 2 * sqrt(max(spins) * gravity_torque(system) / least)
    rocking = sqrt(system.gravity / radius_of_gyration(system)) if isinstance(system.support, rolling.Rolling) else 0.0
    springs = (swinging for _, _, swinging in joint_rates(system))
    steady = hypot(pendulum, rocking, stored_momentum(system) / max(moments), *springs)
    weights = _laid_out(system, turn=0.0, spin=spins, distance=0.0, speed=0.0, joint_spin=0.5)
    return lambda y: hypot(steady, *map(mul, weights, y))
