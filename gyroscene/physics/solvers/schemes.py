"""Two schemes that take one fixed step, as a programmer would write them by hand."""

from ..body import State, System, equations_of_motion, torque
from ..rotation import AXES, Vec, add, multiply, normalised, product, quotient, scale, to_body, turn


def rk4_step(system: System, state: State, dt: float, coupled: bool = True) -> State:
    """One RK4 step on ω, then qₙ₊₁ = qₙ ⊗ exp(½ ω_mid Δt). Fourth order in ω, but second in q."""
    q, omega = state
    rates = equations_of_motion(system, coupled)

    def slope(at: Vec) -> Vec:
        return rates(*q, *at)[4:]

    k1 = slope(omega)
    k2 = slope(add(omega, k1, dt / 2))
    k3 = slope(add(omega, k2, dt / 2))
    k4 = slope(add(omega, k3, dt))
    after = add(omega, add(add(k1, k4), add(k2, k3), 2), dt / 6)
    return State(normalised(multiply(q, turn(scale(add(omega, after), dt / 2)))), after)


def splitting_step(system: System, state: State, dt: float) -> State:
    """Half the torque's kick, exact turns about x, y, z, y, x, then the other half.

    Each turn moves q one way and the body's L the other, so the world's L cannot change.
    """
    q, inertia = state.q, system.inertia
    spin = add(product(inertia, state.omega), torque(system, state), dt / 2)
    for axis, share in ((0, 0.5), (1, 0.5), (2, 1.0), (1, 0.5), (0, 0.5)):
        rotation = turn(scale(AXES[axis], share * dt * spin[axis] / inertia[axis]))
        q, spin = multiply(q, rotation), to_body(rotation, spin)
    q = normalised(q)
    spin = add(spin, torque(system, State(q, quotient(spin, inertia))), dt / 2)
    return State(q, quotient(spin, inertia))
