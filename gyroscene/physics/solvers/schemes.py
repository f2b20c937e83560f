"""These two schemes each take one fixed step, as a programmer would write them by hand."""

from dataclasses import dataclass

from ..inertia import coupling_torque
from ..measurements import applied_torque
from ..rotation import AXES, ZERO, Quat, Vec, add, multiply, normalised, product, quotient, scale, to_body, turn
from ..state import State
from ..system import System
from .source import ROUNDING, FixedStep, torque_at_the_start


@dataclass(frozen=True)
class RungeKutta(FixedStep):
    """This scheme takes one RK4 step on ω, and then turns q by the mean ω.

    The turn is qₙ₊₁ = qₙ ⊗ exp(½ ω_mid Δt). The scheme is fourth order in a free body's ω, but second in q.

    Each stage reads the torque at its own time, and at the attitude that the same turn would have reached by then.
    """

    coupled: bool = True

    def step(self, system: System, t: float, state: State, dt: float) -> State:
        omega = state.omega
        inertia = system.trunk.moments

        def turned(later: Vec, seconds: float) -> Quat:
            """Return q after so many seconds, turned by the mean of the starting ω and this later one."""
            return multiply(state.q, turn(scale(add(omega, later), seconds / 2)))

        def slope(seconds: float, previous_slope: Vec) -> Vec:
            """Return ω̇ at the stage that is reached by following the previous slope for so many seconds."""
            stage_omega = add(omega, previous_slope, seconds)
            torque = coupling_torque(inertia, stage_omega) if self.coupled else ZERO
            if system.torques or system.forces:
                stage = state._replace(q=turned(stage_omega, seconds), omega=stage_omega)
                # A pulse that begins or ends on the step's edge is read from the inside.
                inside = min(max(seconds, ROUNDING * dt), (1 - ROUNDING) * dt)
                torque = add(torque, applied_torque(system, t + seconds, stage, during=t + inside))
            return quotient(torque, inertia)

        k1 = slope(0.0, ZERO)
        k2 = slope(dt / 2, k1)
        k3 = slope(dt / 2, k2)
        k4 = slope(dt, k3)
        after = add(omega, add(add(k1, k4), add(k2, k3), 2), dt / 6)
        return State(normalised(turned(after, dt)), after)


@dataclass(frozen=True)
class Splitting(FixedStep):
    """This scheme applies half the torque's kick, then exact turns about x, y, z, y and x, then the other half.

    Each turn moves q one way and the body's L the other, so the world's L cannot change.
    """

    def step(self, system: System, t: float, state: State, dt: float) -> State:
        q = state.q
        inertia = system.trunk.moments
        # Half of the torque's kick comes before the five exact turns, and half after them.
        momentum = add(product(inertia, state.omega), torque_at_the_start(system, t, state, dt), dt / 2)
        for axis, fraction in ((0, 0.5), (1, 0.5), (2, 1.0), (1, 0.5), (0, 0.5)):
            rotation = turn(scale(AXES[axis], fraction * dt * momentum[axis] / inertia[axis]))
            q = multiply(q, rotation)
            momentum = to_body(rotation, momentum)
        q = normalised(q)
        turned = state._replace(q=q, omega=quotient(momentum, inertia))
        momentum = add(momentum, applied_torque(system, t + dt, turned, during=t + ROUNDING * dt), dt / 2)
        return State(q, quotient(momentum, inertia))
