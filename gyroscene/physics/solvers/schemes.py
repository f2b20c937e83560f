"""Two schemes that take one fixed step, as a programmer would write them by hand."""

from dataclasses import dataclass

from ..rigid import Rigid
from ..rotation import AXES, Vec, add, multiply, normalised, product, quotient, scale, to_body, turn
from ..state import State
from .source import FixedStep


@dataclass(frozen=True)
class RungeKutta(FixedStep):
    """One RK4 step on ω, then qₙ₊₁ = qₙ ⊗ exp(½ ω_mid Δt). Fourth order in ω, but second in q.

    Every stage reads the torque at the step's first t and q, so a torque that varies with either makes it first order.
    """

    coupled: bool = True

    def step(self, dynamics: Rigid, t: float, state: State, dt: float) -> State:
        q = state.q
        omega = state.omega

        def slope(at: Vec) -> Vec:
            x, y, z = dynamics.rates(t, q + at, self.coupled)[4:]
            return (x, y, z)

        k1 = slope(omega)
        k2 = slope(add(omega, k1, dt / 2))
        k3 = slope(add(omega, k2, dt / 2))
        k4 = slope(add(omega, k3, dt))
        after = add(omega, add(add(k1, k4), add(k2, k3), 2), dt / 6)
        return State(normalised(multiply(q, turn(scale(add(omega, after), dt / 2)))), after)


@dataclass(frozen=True)
class Splitting(FixedStep):
    """Half the torque's kick, exact turns about x, y, z, y, x, then the other half.

    Each turn moves q one way and the body's L the other, so the world's L cannot change.
    """

    def step(self, dynamics: Rigid, t: float, state: State, dt: float) -> State:
        q = state.q
        inertia = dynamics.inertia
        spin = add(product(inertia, state.omega), dynamics.torque(t, q, state.omega), dt / 2)
        for axis, share in ((0, 0.5), (1, 0.5), (2, 1.0), (1, 0.5), (0, 0.5)):
            rotation = turn(scale(AXES[axis], share * dt * spin[axis] / inertia[axis]))
            q = multiply(q, rotation)
            spin = to_body(rotation, spin)
        q = normalised(q)
        spin = add(spin, dynamics.torque(t + dt, q, quotient(spin, inertia)), dt / 2)
        return State(q, quotient(spin, inertia))
