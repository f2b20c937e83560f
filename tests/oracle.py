"""An independent solution: rotation matrices and the world's L, integrated by SciPy."""

import numpy as np
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

from gyroscene.physics.state import State


def solve(system, state, duration, coupled=True):
    inertia, given = np.array(system.trunk.moments), {term.key: term.value for term in system.torques}
    body, world, drag = given.get("body", np.zeros(3)), given.get("world", np.zeros(3)), given.get("drag", 0)

    def rates(_, y):
        matrix, omega = y[:9].reshape(3, 3), y[9:]
        torque = body + matrix.T @ world - drag * omega
        for weight in system.forces:
            torque += np.cross(weight.arm, matrix.T @ [0, 0, -system.trunk.mass * system.gravity])
        x, y, z = omega
        skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        torque -= coupled * skew @ (inertia * omega)
        return np.concatenate([(matrix @ skew).ravel(), torque / inertia])

    start = np.concatenate([Rotation.from_quat(state.q, scalar_first=True).as_matrix().ravel(), state.omega])
    atol = 1e-20 + 1e-16 * (np.arange(12) < 9)
    end = solve_ivp(rates, (0, duration), start, "DOP853", rtol=2.3e-14, atol=atol).y[:, -1]
    return State(tuple(Rotation.from_matrix(end[:9].reshape(3, 3)).as_quat(scalar_first=True)), tuple(end[9:]))


def errors(state, truth):
    """The angle between two orientations, and the relative error in ω."""
    a, b = (Rotation.from_quat(s.q, scalar_first=True) for s in (state, truth))
    return (a.inv() * b).magnitude(), np.linalg.norm(np.subtract(state.omega, truth.omega)) / np.linalg.norm(
        truth.omega
    )


def step(model, system, state, dt, t=0.0):
    return model.source.advance(system, t, state, None, dt).end


def run(model, system, state, duration, rate=60):
    for number in range(round(duration * rate)):
        state = step(model, system, state, 1 / rate, number / rate)
    return state
