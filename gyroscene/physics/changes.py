"""This module says how a state begins, and how it jumps when the system is struck or changed during a run."""

from dataclasses import replace
from functools import lru_cache

from .drives import Keyframes
from .equations import mass_matrix, state_rate
from .hints import is_on_a_stand, upright_state
from .joints import Wheel
from .kinematics import kinematics
from .linear_algebra import solve
from .measurements import traced
from .motion import Load
from .rolling import Rolling, on_the_plane
from .rotation import ZERO, Vec, add, multiply, to_world, turn
from .seating import set_down
from .state import JointState, State
from .state_vector import joint_states
from .system import Part, System
from .tracing import unpack
from .vectors import Vec3, total

CATCH_UP_SECONDS = 0.5


def starting_state(system: System, own: State) -> State:
    """Return the whole state at t = 0, from the trunk's state in its own axes.

    A system that has a ground and is given no position is set down on the ground.
    """
    state = system.principal(own)._replace(joints=upright_state(system).joints)
    if not system.support.travels:
        return state
    state = state._replace(position=own.position or ZERO, velocity=own.velocity or ZERO)
    if isinstance(system.support, Rolling):
        return on_the_plane(system, state)
    return set_down(system, state) if system.ground and not own.position else state


@traced
def _after_impulses(system: System, state: State, impulses: tuple[Load, ...]) -> State:
    """Return the state after an impulse P on each body, which changes the free speeds by M⁻¹ Σ JᵀP."""
    now = kinematics(system, 0.0, state)
    impulses = unpack(impulses, like=(Load(),) * len(now.motions))
    generalised = [0.0] * len(now.joint_forces)
    for motion, impulse in zip(now.motions, impulses, strict=True):
        for row, partial in enumerate(motion.partials):
            generalised[row] += partial.generalised(impulse)
    # With impulses in place of forces, and no gravity, the "rate" of each speed is its jump.
    change = state_rate(replace(system, gravity=0.0), now, impulses, solve(mass_matrix(now), generalised))
    joints: list[JointState] = []
    for part, joint, joint_change in zip(system.parts, state.joints, change.joints, strict=True):
        speed = joint.speed
        if part.joint.is_free:
            speed = tuple(before + gain for before, gain in zip(speed, joint_change.speed, strict=True))
        elif gear := part.joint.gear:
            speed = (joints[gear.leader].speed[0] * gear.ratio,)
        joints.append(JointState(joint.position, speed))
    velocity = None
    if state.velocity and change.velocity:
        velocity = add(state.velocity, change.velocity)
    return state._replace(omega=add(state.omega, change.omega), joints=tuple(joints), velocity=velocity)


def apply_impulses(system: System, state: State, impulses: dict[int, Load]) -> State:
    """Return the state after impulses on some of the bodies, which are given in the trunk's principal axes."""
    on_each = tuple(impulses.get(index, Load()) for index in range(len(system.bodies)))
    state = _after_impulses(system, state, on_each)._replace(footing=state.footing)
    return on_the_plane(system, state) if isinstance(system.support, Rolling) else state


def apply_angular_impulse(system: System, state: State, impulse: Vec) -> State:
    """Return the state after an angular impulse on the trunk. A stand cannot turn, so its watched limb takes it."""
    body = system.watched if is_on_a_stand(system) else 0
    return apply_impulses(system, state, {body: Load(torque=Vec3(*impulse))})


@lru_cache(maxsize=4)  # Lanes that shared a system go on sharing it, and so share their solutions.
def continued_from(system: System, earlier: System, t: float) -> System:
    """Return the system as it goes on from an earlier one, with each driven limb catching up from where it is."""
    earlier_drives = {part.body.name: part.joint.drive for part in earlier.parts if not part.joint.is_a_rotor}

    def catching_up(part: Part) -> Part:
        drive = part.joint.drive
        before = earlier_drives.get(part.body.name)
        if not (isinstance(drive, Keyframes) and isinstance(before, Keyframes)):
            return part
        return replace(part, joint=replace(part.joint, drive=drive.continued_from(before, t, CATCH_UP_SECONDS)))

    parts = tuple(map(catching_up, system.parts))
    return system if parts == system.parts else replace(system, parts=parts)


def resume(system: System, earlier: System, t: float, state: State) -> State:
    """Return the state in which a changed system goes on from an earlier one."""
    if system == earlier:
        return state
    if system.parts != earlier.parts:
        state = _with_new_drives(system, earlier, t, state)
    if system.ground and earlier.ground and system.ground.slope != earlier.ground.slope:
        state = _tipped(state, system.ground.slope - earlier.ground.slope)
    return on_the_plane(system, state) if isinstance(system.support, Rolling) else state


def _with_new_drives(system: System, earlier: System, t: float, state: State) -> State:
    """Return the state with its free joints as they were. What a motor gives a wheel, it takes from the trunk."""
    free = (joint for part, joint in zip(earlier.parts, state.joints, strict=True) if part.joint.is_free)
    resumed = state._replace(joints=joint_states(system, t, free))
    impulse = wheel_momentum(earlier, state) - wheel_momentum(system, resumed)
    return apply_angular_impulse(system, resumed, impulse) if any(impulse) else resumed


def wheel_momentum(system: System, state: State) -> Vec3:
    """Return h, the sum of the wheels' momenta, in the trunk's principal axes."""
    pairs = zip((part.joint for part in system.parts), state.joints, strict=True)
    return total(joint.axis * own.speed[0] for joint, own in pairs if isinstance(joint, Wheel))


def _tipped(state: State, angle: float) -> State:
    """Return the state tipped with the ground, so that a change of slope neither buries the system nor drops it."""
    assert state.position and state.velocity
    tip = turn((0.0, angle, 0.0))
    position = to_world(tip, state.position)
    return state._replace(q=multiply(tip, state.q), position=position, velocity=to_world(tip, state.velocity))
