"""The equations of motion solved to rounding error, however long the step."""

from functools import lru_cache
from math import hypot, sqrt

from ..body import Seven, State, System, coupling_factors, equations_of_motion
from ..rotation import ZERO, length, normalised
from .extrapolation import Pace, evaluations, integrate


def step(system: System, state: State, dt: float, coupled: bool = True) -> State:
    y = integrate(equations_of_motion(system, coupled), _pace(system, coupled), state.q + state.omega, dt)
    return State(normalised(y[:4]), y[4:])


def work(system: System, state: State, dt: float, coupled: bool = True) -> int:
    """About how many evaluations of the derivative `step` will need."""
    return evaluations(_pace(system, coupled)(state.q + state.omega) * dt)


@lru_cache(maxsize=64)
def _pace(system: System, coupled: bool) -> Pace:
    """The fastest rate in the motion, which for a thin body or a strong torque is not |ω|.

    q turns at ½|ω|. A spin ω₁ stirs the other two components at √|k₂k₃| ω₁, with k the coupling
    factors. A torque sets a rate of √(τ/I), like a pendulum's, and drag one of drag/I.
    """
    k1, k2, k3 = coupling_factors(system.inertia) if coupled else ZERO
    c1, c2, c3 = (sqrt(0.25 + abs(k)) for k in (k2 * k3, k3 * k1, k1 * k2))
    least = min(system.inertia)
    strength = length(system.body_torque) + length(system.world_torque) + length(system.weight_moment)
    forced = 2 * sqrt(max(c1, c2, c3) * strength / least) + system.drag / least

    def pace(y: Seven) -> float:
        return hypot(c1 * y[4], c2 * y[5], c3 * y[6], forced)

    return pace
