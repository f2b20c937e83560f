"""Translates between a system, whose joints have coordinates, and an engine's separate bodies and constraints."""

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
from .world import BodyState, Constraint, Frame, RigidBody

_WORLD = BodyState(IDENTITY, ZERO, ZERO, ZERO)


def first_moving_body(system: System) -> int:
    """Return the place of the engine's first body. To an engine, a stand is simply the world."""
    return 1 if is_on_a_stand(system) else 0


@per_system
def _principal_frames(system: System) -> list[Quat]:
    return [turn_onto(*body.axes.T) for body in central_bodies(system)]


def _anchor(system: System, place: int) -> Vec3:
    part = system.parts[place - 1]
    return part.body.center if isinstance(part.joint, Slide) else part.joint.anchor


def _frame_in(system: System, place: int, point: Vec3, q: Quat) -> Frame:
    """Return a frame that is given in the system's coordinates, in those of one of the engine's bodies."""
    own = _principal_frames(system)[place]
    return Frame(to_body(own, point - central_bodies(system)[place].center), multiply(conjugate(own), q))


def _constraint(system: System, state: State, place: int) -> Constraint | None:
    if not place:
        pivot = Frame(_frame_in(system, 0, Vec3(*ZERO), IDENTITY).position, IDENTITY)
        return Constraint("ball", None, Frame(ZERO, IDENTITY), pivot) if isinstance(system.support, Pivot) else None
    part = system.parts[place - 1]
    kind = type(part.joint).__name__.lower()
    (freedom, *_) = part.joint.freedoms
    q = turn_between(AXES[0], freedom.angular + freedom.linear)
    in_parent, in_child = (_frame_in(system, body, _anchor(system, place), q) for body in (part.parent, place))
    parent = part.parent - first_moving_body(system)
    return Constraint(kind, None if parent < 0 else parent, in_parent, in_child, state.joints[place - 1])


def rigid_bodies(system: System, state: State) -> list[RigidBody]:
    """Return the bodies as an engine takes them, each about its own centre of mass and in the world's axes."""
    bodies = []
    motions = instant(system, state).motions
    for place in range(first_moving_body(system), len(motions)):
        body = central_bodies(system)[place]
        motion = motions[place].at(body.center - system.bodies[place].center)
        start = BodyState(
            multiply(multiply(state.q, motion.rotation.q), _principal_frames(system)[place]),
            to_world(state.q, motion.omega),
            add(to_world(state.q, motion.position), state.position or ZERO),
            add(to_world(state.q, motion.velocity), state.velocity or ZERO),
        )
        bodies.append(RigidBody(body.mass, body.moments.plain, start, _constraint(system, state, place)))
    return bodies


def state_of(system: System, moving: Sequence[BodyState], before: State, dt: float) -> State:
    """Return the state that is nearest to an engine's bodies, with the gaps that it has left in their joints."""
    bodies = [*[_WORLD] * first_moving_body(system), *moving]
    # From here on, each q turns the trunk's axes, as they lie in that body with every joint at zero, into the world's.
    pairs = zip(bodies, _principal_frames(system), strict=True)
    bodies = [body._replace(q=normalised(multiply(body.q, conjugate(frame)))) for body, frame in pairs]
    q = bodies[0].q
    state = State(q, to_body(q, bodies[0].omega))
    if system.parts:
        found = [_joint(system, bodies, place, joint, dt) for place, joint in enumerate(before.joints, 1)]
        state = state._replace(
            joints=tuple(joint for joint, _ in found), gaps=tuple(to_body(q, gap) for _, gap in found)
        )
    if not before.position:
        return state
    mass = sum(body.mass for body in system.bodies)
    shares = [(body, own.mass / mass) for body, own in zip(bodies, system.bodies, strict=True)]
    position = total(Vec3(*body.position) * share for body, share in shares)
    velocity = total(Vec3(*body.velocity) * share for body, share in shares)
    return state._replace(position=position.plain, velocity=velocity.plain)


def _joint(
    system: System, bodies: Sequence[BodyState], place: int, before: JointState, dt: float
) -> tuple[JointState, Vec]:
    """Return a joint's state, and how far apart its two halves are, in the world's axes."""
    part = system.parts[place - 1]
    parent = bodies[part.parent]
    child = bodies[place]

    def anchor_in(index: int) -> Vec:
        arm = _anchor(system, place) - central_bodies(system)[index].center
        return add(bodies[index].position, to_world(bodies[index].q, arm))

    gap = add(anchor_in(place), anchor_in(part.parent), -1)
    if isinstance(part.joint, Slide):
        axis = to_world(parent.q, part.joint.axis)
        carried = add(parent.velocity, cross(parent.omega, add(child.position, parent.position, -1)))
        distance = dot(gap, axis)
        speed = dot(add(child.velocity, carried, -1), axis)
        return JointState((distance,), (speed,)), add(gap, scale(axis, -distance))
    turned = multiply(conjugate(parent.q), child.q)
    spin = to_body(child.q, add(child.omega, parent.omega, -1))
    if isinstance(part.joint, Ball):
        sign = copysign(1.0, sum(map(mul, turned, before.position)))  # q and −q are the same turn.
        return JointState(tuple(sign * part for part in turned), spin), gap
    axis = part.joint.freedoms[0].angular
    rate = dot(spin, axis)
    expected = before.position[0] + rate * dt  # It tells how many whole turns the hinge has made.
    angle = expected + remainder(2 * atan2(dot(turned[1:], axis), turned[0]) - expected, tau)
    return JointState((angle,), (rate,)), gap
