"""Translates between a system, whose joints have coordinates, and an engine's separate bodies and constraints.

A system's body 0 is its trunk, and body i is `system.parts[i - 1]`. A stand is a trunk that is fixed to the world.
`central_bodies` gives the same bodies about their own centres of mass, which differs only for a trunk on a pivot.
"""

from collections.abc import Sequence
from math import atan2, copysign, remainder, tau
from operator import mul

from ..physics.central import central_bodies
from ..physics.hints import is_on_a_stand
from ..physics.joints import Ball, Slide
from ..physics.measurements import instant
from ..physics.rotation import (
    AXES,
    IDENTITY,
    ZERO,
    Quat,
    Vec,
    add,
    conjugate,
    cross,
    dot,
    multiply,
    normalised,
    scale,
    to_body,
    to_world,
    turn_between,
    turn_onto,
)
from ..physics.state import JointState, State
from ..physics.supports import Pivot
from ..physics.system import System, per_system
from ..physics.vectors import Vec3, total
from .world import WORLD_STATE, BodyState, Constraint, Frame, RigidBody


def first_moving_body(system: System) -> int:
    """Return the system's index of the engine's first body. To an engine, a stand is simply the world."""
    return 1 if is_on_a_stand(system) else 0


@per_system
def _principal_frames(system: System) -> list[Quat]:
    return [turn_onto(*body.axes.T) for body in central_bodies(system)]


def _anchor(system: System, index: int) -> Vec3:
    """Return the point at which the body with this index is joined to its parent. A slide uses the body's centre."""
    part = system.parts[index - 1]
    return part.body.center if isinstance(part.joint, Slide) else part.joint.anchor


def _frame_in(system: System, index: int, point: Vec3, q: Quat) -> Frame:
    """Convert a frame from the system's coordinates to the principal axes of the body with this index."""
    principal = _principal_frames(system)[index]
    return Frame(to_body(principal, point - central_bodies(system)[index].center), multiply(conjugate(principal), q))


def _constraint(system: System, state: State, index: int) -> Constraint | None:
    """Return the joint that holds the body with this index, or None if the body is free."""
    if index == 0:
        if not isinstance(system.support, Pivot):
            return None
        # A pivot is a ball joint to the world's origin, and is also the origin of the system's coordinates.
        pivot = Frame(_frame_in(system, 0, Vec3(*ZERO), IDENTITY).position, IDENTITY)
        return Constraint("ball", None, Frame(ZERO, IDENTITY), pivot)
    part = system.parts[index - 1]
    # The joint's class is `Hinge`, `Slide` or `Ball`.
    kind = type(part.joint).__name__.lower()
    freedom = part.joint.freedoms[0]
    # A freedom is either angular or linear, so the sum is the joint's axis.
    q = turn_between(AXES[0], freedom.angular + freedom.linear)
    anchor = _anchor(system, index)
    in_parent = _frame_in(system, part.parent, anchor, q)
    in_child = _frame_in(system, index, anchor, q)
    parent = part.parent - first_moving_body(system)  # This is negative if the parent is a stand.
    return Constraint(kind, None if parent < 0 else parent, in_parent, in_child, state.joints[index - 1])


def rigid_bodies(system: System, state: State) -> list[RigidBody]:
    """Return the bodies as an engine takes them, each about its own centre of mass and in the world's axes."""
    bodies = []
    motions = instant(system, state).motions
    for index in range(first_moving_body(system), len(motions)):
        body = central_bodies(system)[index]
        # A pivoted trunk's motion is that of the pivot, so it is moved to the centre of mass.
        motion = motions[index].at(body.center - system.bodies[index].center)
        start = BodyState(
            multiply(multiply(state.q, motion.rotation.q), _principal_frames(system)[index]),
            to_world(state.q, motion.omega),
            add(to_world(state.q, motion.position), state.position or ZERO),
            add(to_world(state.q, motion.velocity), state.velocity or ZERO),
        )
        bodies.append(RigidBody(body.mass, body.moments.plain, start, _constraint(system, state, index)))
    return bodies


def state_of(system: System, moving: Sequence[BodyState], before: State, dt: float) -> State:
    """Return the state that is nearest to an engine's bodies, with the gaps that the engine has left in the joints.

    `before` is the state one step of `dt` earlier, which settles each hinge's whole turns and each ball joint's sign.
    """
    stand = [WORLD_STATE] * first_moving_body(system)  # The engine has no body for a stand.
    bodies = [*stand, *moving]
    # The principal frames are removed, so that with every joint at zero each body's q equals the trunk's.
    pairs = zip(bodies, _principal_frames(system), strict=True)
    bodies = [body._replace(q=normalised(multiply(body.q, conjugate(frame)))) for body, frame in pairs]
    q = bodies[0].q
    state = State(q, to_body(q, bodies[0].omega))
    if system.parts:
        joints_and_gaps = [
            _joint_state(system, bodies, index, joint, dt) for index, joint in enumerate(before.joints, 1)
        ]
        joints = tuple(joint for joint, _ in joints_and_gaps)
        gaps = tuple(to_body(q, gap) for _, gap in joints_and_gaps)
        state = state._replace(joints=joints, gaps=gaps)
    if not before.position:  # The state of a system that cannot travel has no position.
        return state
    # The position and the velocity are those of the whole system's centre of mass.
    mass = sum(body.mass for body in system.bodies)
    mass_fractions = [(body, system_body.mass / mass) for body, system_body in zip(bodies, system.bodies, strict=True)]
    position = total(Vec3(*body.position) * fraction for body, fraction in mass_fractions)
    velocity = total(Vec3(*body.velocity) * fraction for body, fraction in mass_fractions)
    return state._replace(position=position.plain, velocity=velocity.plain)


def _joint_state(
    system: System, bodies: Sequence[BodyState], index: int, before: JointState, dt: float
) -> tuple[JointState, Vec]:
    """Return a joint's state, and how far apart its two halves are, in the world's axes.

    The joint is the one that holds body `index`, and `before` is its state one step earlier. A slide's travel along its
    own axis does not count as a gap.
    """
    part = system.parts[index - 1]
    parent = bodies[part.parent]
    child = bodies[index]

    def anchor_in(body: int) -> Vec:
        arm = _anchor(system, index) - central_bodies(system)[body].center
        return add(bodies[body].position, to_world(bodies[body].q, arm))

    gap = add(anchor_in(index), anchor_in(part.parent), -1)
    if isinstance(part.joint, Slide):
        axis = to_world(parent.q, part.joint.axis)
        velocity_with_parent = add(parent.velocity, cross(parent.omega, add(child.position, parent.position, -1)))
        distance = dot(gap, axis)
        speed = dot(add(child.velocity, velocity_with_parent, -1), axis)
        return JointState((distance,), (speed,)), add(gap, scale(axis, -distance))
    relative_q = multiply(conjugate(parent.q), child.q)
    spin = to_body(child.q, add(child.omega, parent.omega, -1))
    if isinstance(part.joint, Ball):
        sign = copysign(1.0, sum(map(mul, relative_q, before.position)))  # q and −q are the same rotation.
        return JointState(tuple(sign * component for component in relative_q), spin), gap
    axis = part.joint.freedoms[0].angular
    rate = dot(spin, axis)
    # A quaternion cannot count whole turns, so the angle is unwrapped to lie nearest to the expected angle.
    expected = before.position[0] + rate * dt
    wrapped = 2 * atan2(dot(relative_q[1:], axis), relative_q[0])
    angle = expected + remainder(wrapped - expected, tau)
    return JointState((angle,), (rate,)), gap
