"""A rigid body, what acts on it, and its equations of motion."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from .rotation import UP, ZERO, Quat, Vec, add, cross, dot, product, scale, to_body, to_world

SPIN_LIMIT = 10_000.0

Seven = tuple[float, float, float, float, float, float, float]
Rates = Callable[[float, float, float, float, float, float, float], Seven]


class State(NamedTuple):
    q: Quat
    omega: Vec  # in the body frame


class System(NamedTuple):
    """Principal moments and torques. With a pivot, moments are about it and gravity acts along −Z."""

    inertia: Vec
    body_torque: Vec = ZERO
    world_torque: Vec = ZERO
    drag: float = 0.0
    center_of_mass: Vec | None = None  # from the pivot; None for a free body
    weight: float = 0.0  # mg

    @property
    def pivoted(self) -> bool:
        return self.center_of_mass is not None

    @property
    def weight_moment(self) -> Vec:
        """mg r"""
        return scale(self.center_of_mass or ZERO, self.weight)

    @property
    def driven(self) -> bool:
        """Whether any torque but gravity's acts."""
        return self.body_torque != ZERO or self.world_torque != ZERO or self.drag != 0

    @property
    def torque_free(self) -> bool:
        return not self.driven and self.weight_moment == ZERO


class Stopped(Exception):
    """A model cannot take this step. The message says why, in words fit for a label."""


def torque(system: System, state: State) -> Vec:
    """τ = body torque + Rᵀ·world torque − drag·ω + r × Rᵀ(0, 0, −mg), in the body frame."""
    total = add(system.body_torque, state.omega, -system.drag)
    if system.world_torque != ZERO:
        total = add(total, to_body(state.q, system.world_torque))
    if system.center_of_mass is not None:
        total = add(total, cross(to_body(state.q, UP), system.weight_moment))
    return total


def coupling_torque(inertia: Vec, omega: Vec) -> Vec:
    """−ω × Iω, the whole gyroscopic effect."""
    return cross(product(inertia, omega), omega)


def momentum(system: System, state: State) -> Vec:
    """L = R Iω, in the world frame."""
    return to_world(state.q, product(system.inertia, state.omega))


def kinetic_energy(system: System, state: State) -> float:
    return 0.5 * dot(state.omega, product(system.inertia, state.omega))


def potential_energy(system: System, state: State) -> float:
    """Zero when the centre of mass is level with the pivot."""
    return to_world(state.q, system.weight_moment)[2] if system.pivoted else 0.0


def energy(system: System, state: State) -> float:
    return kinetic_energy(system, state) + potential_energy(system, state)


def coupling_factors(inertia: Vec) -> Vec:
    """(I₂ − I₃)/I₁, and cyclically."""
    i1, i2, i3 = inertia
    return ((i2 - i3) / i1, (i3 - i1) / i2, (i1 - i2) / i3)


@lru_cache(maxsize=64)
def equations_of_motion(system: System, coupled: bool) -> Rates:
    """The derivative of (q, ω), on seven bare floats because the solver calls it in its inner loop.

        q̇ = ½ q ⊗ (0, ω)
        I₁ω̇₁ = (I₂ − I₃)ω₂ω₃ + τ₁, and cyclically

    A cheap engine is the same with the coupling terms left out.
    """
    i1, i2, i3 = system.inertia
    k1, k2, k3 = coupling_factors(system.inertia) if coupled else ZERO
    (b1, b2, b3), drag = system.body_torque, system.drag
    (tx, ty, tz), (r1, r2, r3) = system.world_torque, system.weight_moment
    has_torque, has_world_torque = not system.torque_free, system.world_torque != ZERO

    def rates(w: float, x: float, y: float, z: float, w1: float, w2: float, w3: float) -> Seven:
        a1, a2, a3 = k1 * w2 * w3, k2 * w3 * w1, k3 * w1 * w2
        if has_torque:
            # `torque`, written out: calling it would double the cost of a top.
            up1, up2, up3 = 2.0 * (x * z - w * y), 2.0 * (y * z + w * x), 1.0 - 2.0 * (x * x + y * y)
            a1 += (b1 - drag * w1 + up2 * r3 - up3 * r2) / i1
            a2 += (b2 - drag * w2 + up3 * r1 - up1 * r3) / i2
            a3 += (b3 - drag * w3 + up1 * r2 - up2 * r1) / i3
            if has_world_torque:
                t1, t2, t3 = to_body((w, x, y, z), (tx, ty, tz))
                a1, a2, a3 = a1 + t1 / i1, a2 + t2 / i2, a3 + t3 / i3
        return (
            -0.5 * (x * w1 + y * w2 + z * w3),
            0.5 * (w * w1 + y * w3 - z * w2),
            0.5 * (w * w2 + z * w1 - x * w3),
            0.5 * (w * w3 + x * w2 - y * w1),
            a1,
            a2,
            a3,
        )

    return rates


def angular_acceleration(system: System, state: State, coupled: bool) -> Vec:
    """ω̇, from the very function that the solvers call."""
    return equations_of_motion(system, coupled)(*state.q, *state.omega)[4:]
