"""A solver takes a state as a flat tuple. Only this file knows which slice belongs to which joint.

The vector holds the trunk's q and ω, then each free joint's position and speed, and then the position and velocity of
the centre of mass if anything but gravity moves that.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from .problem import StateVector
from .state import JointState, State
from .system import System
from .tracing import Scalar, unpack
from .vectors import ZERO, unit_quaternion


def solves_travel(system: System) -> bool:
    """Return whether the centre of mass must be solved for. If not, it stays where it is or follows a parabola."""
    return system.support.travels and (system.ground is not None or any(force.pushes for force in system.forces))


def example_state(system: System) -> State:
    """Return a state of zeros, which shows the shape of this system's states."""
    joints = (JointState((0.0,) * part.joint.position_size, (0.0,) * len(part.joint.freedoms)) for part in system.parts)
    travel = ZERO.plain if system.support.travels else None
    return State((0.0,) * 4, ZERO.plain, tuple(joints), travel, travel)


def to_vector(system: System, state: State) -> StateVector:
    vector = [*state.q, *state.omega]
    for part, joint in zip(system.parts, state.joints, strict=True):
        if part.joint.is_free:
            vector += [*joint.position, *joint.speed]
    if solves_travel(system):
        vector += [*(state.position or ()), *(state.velocity or ())]
    return tuple(vector)


def vector_of(system: System, state: State) -> StateVector:
    """Return `to_vector` of a state that is an input of traced code."""
    return to_vector(system, unpack(state, like=example_state(system)))


def from_vector(system: System, t: Scalar, vector: StateVector) -> State:
    """Return the state that a vector holds. The driven joints are set for time t, and the geared ones follow."""
    example = example_state(system)
    numbers = iter(unpack(vector, like=to_vector(system, example)))

    def take(like: Sequence[object]) -> tuple[Scalar, ...]:
        return tuple(islice(numbers, len(like)))

    q = take(example.q)
    omega = take(example.omega)
    free = [
        JointState(take(joint.position), take(joint.speed))
        for part, joint in zip(system.parts, example.joints, strict=True)
        if part.joint.is_free
    ]
    travel = (take(ZERO), take(ZERO)) if solves_travel(system) else ()
    return State(q, omega, joint_states(system, t, free), *travel)


def joint_states(system: System, t: Scalar, free: Iterable[JointState]) -> tuple[JointState, ...]:
    """Return the states of all the joints at time t, from those of the free ones."""
    remaining = iter(free)
    states: list[JointState] = []
    for joint in (part.joint for part in system.parts):
        if joint.drive:
            piece = joint.drive.piece(t)
            states.append(JointState((piece.value,), (piece.rate,)))
        elif joint.gear:
            (position,), (speed,) = states[joint.gear.leader]
            states.append(JointState((position * joint.gear.ratio,), (speed * joint.gear.ratio,)))
        else:
            states.append(next(remaining))
    return tuple(states)


def normalised_state(system: System, t: Scalar, vector: StateVector) -> State:
    """Return the state that a solver's vector stands for, with each quaternion brought back to length 1."""
    state = from_vector(system, t, vector)
    pairs = zip(system.parts, state.joints, strict=True)
    joints = tuple(JointState(part.joint.normalised(joint.position), joint.speed) for part, joint in pairs)
    return state._replace(q=unit_quaternion(state.q), joints=joints)
