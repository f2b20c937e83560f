"""These are our renditions of real engines' rotation steps. Each engine is one row over a few shared pieces."""

from collections.abc import Callable
from dataclasses import dataclass
from sys import float_info
from typing import Literal

from ..inertia import coupling_torque
from ..rotation import (
    ZERO,
    Quat,
    Vec,
    add,
    cross,
    dot,
    length,
    multiply,
    normalised,
    product,
    quotient,
    scale,
    to_body,
    to_world,
    turn,
)
from ..state import State
from ..system import System
from .source import FixedStep, torque_at_the_start

Treatment = Callable[[Vec, Vec, float], Vec]
Turn = Callable[[Vec], Quat]

LEFT_OUT = "It leaves out the engine's default damping, speed cap and joint solver."
_FLOAT32_EPSILON = 2.0**-23


def _solve(a: Vec, b: Vec, c: Vec, right: Vec) -> Vec:
    """Solve three linear equations by Cramer's rule, for the matrix with rows a, b and c."""
    bc = cross(b, c)
    return scale(add(add(scale(bc, right[0]), cross(c, a), right[1]), cross(a, b), right[2]), 1 / dot(a, bc))


def dropped(inertia: Vec, omega: Vec, h: float) -> Vec:
    """Return ω unchanged, as an engine does that has no gyroscopic term."""
    return omega


def explicit(inertia: Vec, omega: Vec, h: float) -> Vec:
    """Return ω − h I⁻¹(ω × Iω), which is one step of forward Euler."""
    return add(omega, quotient(coupling_torque(inertia, omega), inertia), h)


def rescaled(inertia: Vec, omega: Vec, h: float) -> Vec:
    """Return the explicit result, scaled so that |Iω| is unchanged."""
    after = explicit(inertia, omega, h)
    size = length(product(inertia, after)) + float_info.min  # A body at rest stays so.
    return scale(after, length(product(inertia, omega)) / size)


def _jacobian(inertia: Vec, omega: Vec, h: float) -> tuple[Vec, Vec, Vec]:
    """Return the rows of J = I + h([ω]I − [Iω])."""
    i1, i2, i3 = inertia
    x, y, z = scale(omega, h)
    return (
        (i1, (i3 - i2) * z, (i3 - i2) * y),
        ((i1 - i3) * z, i2, (i1 - i3) * x),
        ((i2 - i1) * y, (i2 - i1) * x, i3),
    )


def newton(inertia: Vec, omega: Vec, h: float, tau: Vec = ZERO) -> Vec:
    """Return ω + J⁻¹ h (τ − ω × Iω), which is one Newton step of backward Euler."""
    return add(omega, _solve(*_jacobian(inertia, omega, h), add(tau, coupling_torque(inertia, omega))), h)


def bullet_solves(inertia: Vec, omega: Vec, h: float) -> bool:
    """Return whether Bullet's `solve33` inverts J. For a crowd, the result is an array with a flag for each member.

    Bullet takes J as singular when its determinant is below single precision's epsilon, whatever the units.
    That determinant is close to I₁I₂I₃, so in SI units this happens for moments below about 0.005 kg·m².
    """
    a, b, c = _jacobian(inertia, omega, h)
    return abs(dot(a, cross(b, c))) > _FLOAT32_EPSILON


def newton_unless_small(inertia: Vec, omega: Vec, h: float) -> Vec:
    """Take the Newton step where Bullet solves for it, and otherwise leave ω as it is."""
    # A step of no length leaves ω alone. Multiplying by the flag, unlike an `if`, also works on a crowd's arrays.
    return newton(inertia, omega, h * bullet_solves(inertia, omega, h))


def linearised(inertia: Vec, omega: Vec, h: float) -> Vec:
    """Return (I − h[Iω])⁻¹ Iω, which is backward Euler with Iω held at its old value in the cross product."""
    momentum = product(inertia, omega)
    x, y, z = scale(momentum, h)
    return _solve((inertia[0], z, -y), (-z, inertia[1], x), (y, -x, inertia[2]), momentum)


def exact_turn(rotation: Vec) -> Quat:
    """Return exp(½hω), given the rotation vector hω."""
    return turn(rotation)


def linear_turn(rotation: Vec) -> Quat:
    """Return (1, ½hω), which falls a little short of the exact turn once it is normalised."""
    return (1.0, *scale(rotation, 0.5))


@dataclass(frozen=True)
class Engine(FixedStep):
    """An engine is our rendition of one real engine's rotation step."""

    name: str
    title: str
    checked_against: str
    treatment: Treatment  # How the engine applies the gyroscopic term.
    torque: Literal["before", "inside", "after"]  # When the torque is applied, relative to that term.
    turn: Turn
    passes: int = 1  # The number of sub-steps in a step.
    twin: str | None = None  # The name of the model that differs only in the coupling.

    @property
    def coupled(self) -> bool:
        return self.treatment is not dropped

    def step(self, system: System, t: float, state: State, dt: float) -> State:
        """Update ω, then turn q by the new ω. τ is read once, and I⁻¹τ is held in the world frame."""
        q = state.q
        omega = state.omega
        inertia = system.trunk.moments
        h = dt / self.passes
        world_alpha = to_world(q, quotient(torque_at_the_start(system, t, state, dt), inertia))
        for _ in range(self.passes):
            body_alpha = to_body(q, world_alpha)
            if self.torque == "before":
                omega = self.treatment(inertia, add(omega, body_alpha, h), h)
            elif self.torque == "inside":
                omega = newton(inertia, omega, h, product(inertia, body_alpha))
            else:
                omega = add(self.treatment(inertia, omega, h), body_alpha, h)
            q = normalised(multiply(q, self.turn(scale(omega, h))))
        return State(q, omega)


ENGINES = (
    Engine("jolt", "Jolt", "jolt-physics 1.1.2", dropped, "after", exact_turn, twin="jolt-gyroscopic"),
    Engine("jolt-gyroscopic", "Jolt, gyro on", "jolt-physics 1.1.2", rescaled, "after", exact_turn, twin="jolt"),
    Engine("physx-gyroscopic", "PhysX, gyro on", "PhysX 5.3.1", rescaled, "before", exact_turn),
    Engine("bullet", "Bullet", "Bullet 2.84", newton_unless_small, "after", exact_turn),
    Engine("mujoco", "MuJoCo", "MuJoCo 4.2.0", explicit, "after", exact_turn),
    Engine("mujoco-implicitfast", "MuJoCo, implicit", "MuJoCo 4.2.0", newton, "inside", exact_turn),
    Engine("rapier", "Rapier", "Rapier JS 0.21.0", rescaled, "before", linear_turn, passes=4),
    Engine("box3d", "Box3D", "Box3D 0.1.0", newton, "before", linear_turn, passes=4),
    Engine("ode", "ODE", "ODE in Panda3D 1.10", linearised, "after", linear_turn),
    Engine("cannon", "cannon", "cannon-es 0.20.0", dropped, "after", linear_turn),
)
