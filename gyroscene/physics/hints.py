"""These functions find the sizes and labels that suit a system, for its arrows, its sliders and its solver's steps."""

from itertools import pairwise
from math import hypot, sqrt

from . import features
from .angles import angles_of
from .forces import Weight
from .inertia import middle_axis
from .joints import Damper, Hinge, Slide, Wheel
from .measurements import body_momentum, composite, instant
from .rotation import AXES, AXIS_NAMES, IDENTITY, Vec, length, scale
from .state import State
from .state_vector import example_state, joint_states
from .supports import Axle, Pivot, Stand
from .system import System, per_system

_MOST_SAMPLES = 20
_THINNEST = 1e-6  # A chain of point masses has no moment about its own line, so it gets this fraction of its greatest.


def is_aligned(system: System) -> bool:
    """Return whether the trunk's own axes are its principal axes."""
    return system.own_axes == IDENTITY


def axis_names(system: System) -> str:
    """Return what the principal axes are called. Unless they are x, y and z, they are sorted and named A, B and C."""
    return AXIS_NAMES if is_aligned(system) else "ABC"


@per_system
def limbs(system: System) -> list[int]:
    """Return the indices in `System.parts` of the parts that change the system's shape."""
    return [index for index, part in enumerate(system.parts) if not part.joint.is_a_rotor]


@per_system
def free_hinges(system: System) -> list[int]:
    """Return the indices in `System.parts` of the hinges that neither a drive nor a gear turns."""
    return [index for index, part in enumerate(system.parts) if isinstance(part.joint, Hinge) and part.joint.is_free]


@per_system
def extra_feature(system: System) -> str | None:
    """Return the first feature that makes the system more than one rigid body under torques, or None."""
    return features.first_unsupported(system.features, features.ONE_RIGID_BODY)


def is_rigid(system: System) -> bool:
    """Return whether the system keeps its shape and follows Euler's equations. It may have rotors inside."""
    return not limbs(system) and features.SCRIPT not in system.features


def is_free_body(system: System) -> bool:
    """Return whether the system is rigid, and touches nothing."""
    return system.support.falls_freely and not system.ground and not limbs(system)


def is_on_a_stand(system: System) -> bool:
    return isinstance(system.support, Stand)


def is_torque_free(system: System) -> bool:
    """Return whether the system is one rigid body that nothing acts on."""
    return not (has_torques(system) or extra_feature(system))


def has_torques(system: System) -> bool:
    """Return whether anything but its support or the ground turns the system."""
    return bool(system.torques or system.strikes) or any(force_torques(system))


def hidden_support(system: System) -> str | None:
    """Return what holds the system with a torque that is not among its forces, or None if nothing does."""
    if system.ground:
        return features.GROUND
    return "its bearings" if system.support.holds_a_point and not isinstance(system.support, Pivot) else None


def upright_state(system: System, t: float = 0.0) -> State:
    """Return a state in which the trunk is at rest, the free joints are as they start, and the drives are at time t."""
    free = (part.joint.start for part in system.parts if part.joint.is_free)
    return example_state(system)._replace(q=IDENTITY, joints=joint_states(system, t, free))


@per_system
def sample_states(system: System) -> list[State]:
    """Return a few of the system's poses, spread over all the keys of its drives."""
    times = [0.0, *system.jumps[:: len(system.jumps) // _MOST_SAMPLES + 1], *system.jumps[-1:]]
    halfway = [(one + other) / 2 for one, other in pairwise(times)]
    return [upright_state(system, t) for t in (*times, *halfway)]


@per_system
def total_mass(system: System) -> float:
    return sum(body.mass for body in system.bodies)


@per_system
def typical_moments(system: System) -> Vec:
    """Return the principal moments of a rigid system, or else those about the trunk's principal axes at the start."""
    if not limbs(system):
        return system.trunk.moments.plain
    moments = [row[axis] for axis, row in enumerate(composite(system, upright_state(system)).inertia)]
    x, y, z = (max(moment, _THINNEST * max(moments)) for moment in moments)
    return (x, y, z)


@per_system
def locked_moments(system: System) -> Vec:
    """Return a rigid system's moments once its damper, if it has one, has come to turn with it."""
    dampers = (part.body.moments for part in system.parts if isinstance(part.joint, Damper))
    return sum(dampers, system.trunk.moments).plain


@per_system
def radius_of_gyration(system: System) -> float:
    """Return the root mean square of the radii of gyration about the three axes."""
    return sqrt(sum(typical_moments(system)) / (3 * total_mass(system)))


@per_system
def stored_momentum(system: System) -> float:
    """Return the most momentum that the joints or the support can give the system from rest."""
    imposed = length(system.support.imposed_spin) * max(typical_moments(system))
    if not system.parts:
        return imposed
    return max(imposed, *(length(composite(system, state).internal_momentum) for state in sample_states(system)))


@per_system
def force_torques(system: System) -> list[float]:
    """Return the greatest torque of each of the system's forces."""
    if not system.forces:
        return []
    now = instant(system, upright_state(system))
    return [force.greatest_torque(now) for force in system.forces]


@per_system
def gravity_torque(system: System) -> float:
    """Return the greatest torque that gravity can give a system that is held."""
    pairs = zip(system.forces, force_torques(system), strict=True)
    return sum((torque for force, torque in pairs if isinstance(force, Weight)), 0.0)


@per_system
def flip_axis(system: System) -> int | None:
    """Return the principal axis whose flips are counted, or None if flips mean nothing for this system."""
    spins_up = any(
        isinstance(part.joint, Wheel) and part.joint.drive and part.joint.drive.jumps for part in system.parts
    )
    return middle_axis(system.trunk.moments) if is_free_body(system) and not spins_up else None


def fastest_spin(system: System, state: State) -> float:
    """Return the rate, in rad/s, of the fastest turning or wobbling that a plot must follow."""
    fastest = max(hypot(*state.omega), hypot(*body_momentum(system, state)) / sorted(typical_moments(system))[1])
    if state.joints:
        fastest += max((abs(speed) for index in limbs(system) for speed in state.joints[index].speed), default=0.0)
    return fastest


def fastest_hinge(system: System, state: State) -> float:
    """Return the fastest spin of any free limb against its parent, in rad/s."""
    turning = (index for index in system.free_limbs if not isinstance(system.parts[index].joint, Slide))
    return max((hypot(*state.joints[index].speed) for index in turning), default=0.0)


def top_angles(system: System, state: State, near: float = 0.0) -> Vec | None:
    """Return a pivoted system's nutation, precession and spin, with ψ close to `near`, or None with no pivot."""
    return angles_of(system.own(state).q, near) if isinstance(system.support, Pivot) else None


def spin_axis(system: System, start: State) -> Vec:
    """Return the axis that a viewer follows, which is usually the principal axis nearest to the starting spin."""
    spin = start.omega
    weight = system.find(Weight)
    if weight and weight.arm_length:  # A top's axis runs through its centre of mass.
        return weight.arm_direction.plain
    if isinstance(system.support, Axle):
        spin = system.support.axis.plain
        if limbs(system):
            return spin
    nearest = max((2, 1, 0), key=lambda axis: abs(spin[axis]))  # A body with no spin gets z.
    return scale(AXES[nearest], -1 if spin[nearest] < 0 else 1)
