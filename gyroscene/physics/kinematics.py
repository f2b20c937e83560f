"""One pass down the tree gives every body's motion, from a state."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .joints import Joint, Wheel
from .motion import Instant, Motion, Partial, center_of_mass
from .state import JointState, State
from .system import Body, Part, System
from .tracing import Scalar
from .vectors import ZERO, Mat3, Rotation, Vec3, cross


class Speed(NamedTuple):
    """A speed is the rate of one degree of freedom of a joint."""

    value: Scalar
    acceleration: Scalar  # The rate of change if the free speeds were constant, which is zero unless a drive sets it.
    ratios: dict[int, Scalar]  # The ratio of this speed to each free speed that it follows, by index.


def free_speed_count(system: System) -> int:
    return len(system.support.free_axes) + sum(len(part.joint.freedoms) for part in system.parts if part.joint.is_free)


def kinematics(system: System, t: Scalar, state: State, coupled: bool = True) -> Instant:
    """Return how every body moves. Unless it is `coupled`, the system moves as a cheap game engine believes it to."""
    attitude = Rotation.of(state.q)
    count = free_speed_count(system)
    trunk = system.support.trunk_motion(attitude, Vec3(*state.omega))
    # No joint's speed moves the trunk, so its partial velocities for those speeds are zero.
    trunk = trunk._replace(partials=trunk.partials + (Partial(),) * (count - len(trunk.partials)))
    motions = [_with_mass(trunk, system.trunk)]
    joint_forces = [0.0] * count
    for part, joint_state, speeds in zip(system.parts, state.joints, _speeds(system, t, state, coupled), strict=True):
        parent = motions[part.parent]
        motions.append(_across_joint(parent, system.bodies[part.parent], part, joint_state, speeds, coupled))
        # A joint's spring and friction act on each free speed that moves the joint, through any gear's ratio.
        for speed, spring_force in zip(speeds, part.joint.spring_forces(joint_state.position), strict=True):
            for column, ratio in speed.ratios.items():
                joint_forces[column] += (spring_force - part.joint.friction * speed.value) * ratio
    if not coupled:
        motions = _weld_driven_limbs(system, motions)
    gravity = system.support.up(attitude) * -system.gravity
    now = Instant(t, state, attitude, gravity, tuple(motions), tuple(joint_forces))
    return now.about_the_center_of_mass() if system.support.falls_freely else now


def _with_mass(motion: Motion, body: Body) -> Motion:
    return motion._replace(
        mass=body.mass, inertia=Mat3.diagonal(body.moments).turned(body.axes).turned(motion.rotation.matrix)
    )


def _speeds(system: System, t: Scalar, state: State, coupled: bool) -> list[list[Speed]]:
    """Return the speeds of each joint."""
    columns = iter(range(len(system.support.free_axes), free_speed_count(system)))
    found: list[list[Speed]] = []
    for part, joint_state in zip(system.parts, state.joints, strict=True):
        found.append(list(_joint_speeds(part.joint, joint_state, t, coupled, columns, found)))
    return found


def _joint_speeds(
    joint: Joint, state: JointState, t: Scalar, coupled: bool, columns: Iterator[int], earlier: list[list[Speed]]
) -> Iterator[Speed]:
    """Yield a speed for each of a joint's freedoms.

    A free one takes the next of the `columns` of u. `earlier` has the speeds of the joints before this one.
    """
    if joint.gear:
        (leader,) = earlier[joint.gear.leader]
        ratio = joint.gear.ratio
        ratios = {column: own * ratio for column, own in leader.ratios.items()}
        yield Speed(leader.value * ratio, leader.acceleration * ratio, ratios)
    elif joint.drive and (coupled or joint.is_a_rotor):
        yield Speed(state.speed[0], joint.drive.piece(t).acceleration, {})
    elif joint.drive:  # To a cheap engine a driven limb is only an animation, which has a pose but no momentum.
        yield Speed(0.0, 0.0, {})
    else:
        yield from (Speed(value, 0.0, {next(columns): 1.0}) for value in state.speed)


def _across_joint(
    parent: Motion, parent_body: Body, part: Part, state: JointState, speeds: Sequence[Speed], coupled: bool
) -> Motion:
    """Return a part's motion, from its parent's.

    With the joint's relative spin w and relative velocity s, the part's frame moves at its anchor with

        ω = ω_parent + w        α = α_parent + ẇ + ω_parent × w
        v = v_parent + s        a = a_parent + ṡ + 2 ω_parent × s
    """
    joint = part.joint
    anchor = parent.at(parent.rotation @ (joint.anchor + joint.shift(state.position) - parent_body.center))
    rotation = parent.rotation.then(joint.rotation(state.position))
    spin = spin_rate = slide = slide_rate = ZERO
    partials = list(anchor.partials)
    for freedom, speed in zip(joint.freedoms, speeds, strict=True):
        angular = rotation @ freedom.angular
        linear = rotation @ freedom.linear
        spin += angular * speed.value
        slide += linear * speed.value
        spin_rate += angular * speed.acceleration
        slide_rate += linear * speed.acceleration
        for column, ratio in speed.ratios.items():
            before = partials[column]
            partials[column] = Partial(before.angular + angular * ratio, before.linear + linear * ratio)
    if coupled or not joint.is_a_rotor:  # For a rotor this is its gyroscopic term, which a cheap engine drops.
        spin_rate += cross(anchor.omega, spin)
    if isinstance(joint, Wheel):
        # A wheel's speed is its momentum h, so `spin` is h here, and `spin_rate` is the torque that h needs.
        return _with_mass(anchor, part.body)._replace(wheel_momentum=spin, wheel_torque=spin_rate)
    at_the_anchor = Motion(
        partials=tuple(partials),
        rotation=rotation,
        position=anchor.position,
        omega=anchor.omega + spin,
        velocity=anchor.velocity + slide,
        alpha=anchor.alpha + spin_rate,
        acceleration=anchor.acceleration + slide_rate + cross(anchor.omega, slide) * 2.0,
    )
    return _with_mass(at_the_anchor.at(rotation @ (part.body.center - joint.anchor)), part.body)


def _weld_driven_limbs(system: System, motions: list[Motion]) -> list[Motion]:
    """Return the motions with each driven limb made one rigid body with its parent, as it is in a cheap engine.

    Part of that whole body's gyroscopic term is the centripetal acceleration of its pieces about their common centre.
    The engine drops that too, so every piece is given the centre's own acceleration.
    """
    owners = [0]  # Each body's owner is its nearest ancestor that is not driven, or else the body itself.
    for index, part in enumerate(system.parts, 1):
        owners.append(owners[part.parent] if part.joint.drive else index)
    welded = list(motions)
    for owner in set(owners):
        pieces = [index for index, other in enumerate(owners) if other == owner]
        if len(pieces) > 1:
            is_held = owner == 0 and system.support.holds_a_point
            acceleration = ZERO if is_held else center_of_mass([motions[index] for index in pieces]).acceleration
            for index in pieces:
                welded[index] = motions[index]._replace(acceleration=acceleration)
    if system.support.falls_freely:
        # In free fall only differences matter, and this makes those within the trunk exactly zero.
        return [motion._replace(acceleration=motion.acceleration - welded[0].acceleration) for motion in welded]
    return welded
