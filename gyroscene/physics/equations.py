"""These are the equations of motion of every system, written once, in Kane's form.

Let u be the free speeds. Body k has the spin ωₖ = Wₖu + … and the velocity vₖ = Vₖu + …, and would have the
accelerations αₖ and aₖ if u were constant. With a force Fₖ and a torque τₖ on each body, and the joints' own forces Q:

    M = Σ mₖ VₖᵀVₖ + WₖᵀIₖWₖ
    M u̇ = Q + Σ Vₖᵀ(Fₖ − mₖaₖ) + Wₖᵀ(τₖ − Iₖαₖ − ωₖ × Iₖωₖ)

For one body that turns about its centre of mass, u = ω, W = 1 and V = 0, which leaves Euler's equations:

    I ω̇ = τ − ω × Iω
"""

from collections.abc import Sequence

from .kinematics import kinematics
from .linear_algebra import Matrix, solve
from .motion import Instant, Load
from .problem import StateVector
from .state import JointState, State
from .state_vector import from_vector, to_vector
from .system import System
from .torques import total_torque
from .tracing import Scalar, call
from .vectors import ZERO, Mat3, Vec3, Z, quaternion_rate, total


def omega_cross_i_omega(inertia: Mat3, omega: Vec3) -> Vec3:
    """Return `cross(omega, inertia @ omega)`, whose x in principal axes is Euler's (I₃ − I₂) ω₂ω₃.

    The moments are subtracted first, as Euler wrote it, or the rounding of Iω would swamp the thin axis of a rod.
    """

    def component(i: int, j: int, k: int) -> Scalar:
        of_the_moments = (inertia[k][k] - inertia[j][j]) * omega[j] * omega[k]
        of_the_products = inertia[j][k] * (omega[j] * omega[j] - omega[k] * omega[k])
        return of_the_moments + of_the_products + omega[i] * (inertia[i][k] * omega[j] - inertia[i][j] * omega[k])

    return Vec3(component(0, 1, 2), component(1, 2, 0), component(2, 0, 1))


def mass_matrix(now: Instant) -> Matrix:
    """Return the lower triangle of M."""
    matrix = [[0.0] * (row + 1) for row in range(len(now.joint_forces))]
    for motion in now.motions:
        for row, partial in enumerate(motion.partials):
            momentum = Load(partial.linear * motion.mass, motion.inertia @ partial.angular)
            for column in range(row + 1):
                matrix[row][column] += motion.partials[column].generalised(momentum)
    return matrix


def generalised_forces(now: Instant, loads: Sequence[Load], coupled: bool) -> list[Scalar]:
    """Return the right-hand side of Kane's equations. Unless `coupled` is set, ω × Iω is left out."""
    forces = list(now.joint_forces)
    for motion, load in zip(now.motions, loads, strict=True):
        inertia = motion.inertia
        gyroscopic = omega_cross_i_omega(inertia, motion.omega) if coupled else ZERO  # Cheap engines drop this term.
        force = load.force - motion.acceleration * motion.mass
        torque = load.torque - inertia @ motion.alpha - gyroscopic - motion.wheel_torque
        for row, partial in enumerate(motion.partials):
            forces[row] += partial.generalised(Load(force, torque))
    return forces


def applied_loads(system: System, now: Instant) -> list[Load]:
    """Return the sum of the forces and torques on each body, apart from the ground's."""
    loads = [Load() for _ in now.motions]
    if not isinstance(system.torques, tuple) or system.torques:  # In tracing, the torques are a placeholder.
        arguments = (system.torques, system.own_axes, now.time, now.state.q, now.state.omega)
        loads[0] = Load(torque=call(total_torque, *arguments, like=ZERO))
    for force in system.forces:
        for index, load in force.loads(now):
            loads[index] += load
    return loads


def state_rate(system: System, now: Instant, loads: Sequence[Load], speed_rates: Sequence[Scalar]) -> State:
    """Return the rate of each number of the state, given u̇."""
    state = now.state
    remaining = iter(speed_rates)  # The trunk's free axes come first in u̇, and then each free joint's speeds.
    spin_rate = total([axis * next(remaining) for axis in system.support.free_axes])
    joints = []
    for part, joint in zip(system.parts, state.joints, strict=True):
        speed_rate = tuple(next(remaining) for _ in joint.speed) if part.joint.is_free else ()
        joints.append(JointState(part.joint.position_rate(joint), speed_rate))
    mass = sum(motion.mass for motion in now.motions)
    acceleration = (now.attitude @ total(load.force for load in loads)) / mass - Z * system.gravity
    return State(quaternion_rate(state.q, state.omega), spin_rate, tuple(joints), state.velocity, acceleration)


def rates(system: System, coupled: bool, t: Scalar, y: StateVector) -> StateVector:
    """Return the rate of the state vector of a system that does not touch the ground."""
    now = kinematics(system, t, from_vector(system, t, y), coupled)
    loads = applied_loads(system, now)
    speed_rates = solve(mass_matrix(now), generalised_forces(now, loads, coupled))
    return to_vector(system, state_rate(system, now, loads, speed_rates))
