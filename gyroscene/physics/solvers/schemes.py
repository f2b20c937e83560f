"""Two schemes that take one fixed step, as a programmer would write them by hand."""

from dataclasses import dataclass

from ..dynamics import Dynamics
from ..rigid import Rigid
from ..rotation import AXES, ZERO, Quat, Vec, add, multiply, normalised, product, quotient, scale, to_body, turn
from ..state import State
from .source import ROUNDING, FixedStep


@dataclass(frozen=True)
class RungeKutta(FixedStep):
    """One RK4 step on ω, then qₙ₊₁ = qₙ ⊗ exp(½ ω_mid Δt). It is fourth order in a free body's ω, but second in q.

    Each stage reads the torque at its own time, and at the attitude that the same turn would have reached by then.
    """

    coupled: bool = True

    def acting(self, dynamics: Dynamics, t: float, dt: float) -> Dynamics:
        return dynamics

    def step(self, dynamics: Rigid, t: float, state: State, dt: float) -> State:
        omega = state.omega

        def turned(later: Vec, seconds: float) -> Quat:
            return multiply(state.q, turn(scale(add(omega, later), seconds / 2)))

        def slope(seconds: float, previous_slope: Vec) -> Vec:
            stage_omega = add(omega, previous_slope, seconds)
            stage_q = turned(stage_omega, seconds) if dynamics.terms else state.q
            # A pulse that begins or ends on the step's edge is read from the inside.
            inside = min(max(seconds, ROUNDING * dt), (1 - ROUNDING) * dt)
            x, y, z = dynamics.during(t + inside).rates(t + seconds, stage_q + stage_omega, self.coupled)[4:]
            return (x, y, z)

        k1 = slope(0.0, ZERO)
        k2 = slope(dt / 2, k1)
        k3 = slope(dt / 2, k2)
        k4 = slope(dt, k3)
        after = add(omega, add(add(k1, k4), add(k2, k3), 2), dt / 6)
        return State(normalised(turned(after, dt)), after)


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
