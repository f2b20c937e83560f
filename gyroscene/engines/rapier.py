"""Runs a system in Rapier."""

from collections.abc import Sequence

import numpy as np
import rapier3d as rapier

from ..physics.rotation import AXES, UP, Quat, Vec, multiply, rotation_vector, turn_between
from ..physics.system import System
from .shapes import Shapes
from .world import BodyState, Constraint, RigidBody, Wrench, friction_of, restitution_of

_Y_TO_Z = turn_between(AXES[1], UP)  # Rapier's cylinder lies along y.
_LOCKED_AXES = {
    "hinge": rapier.JointAxesMask.LOCKED_REVOLUTE_AXES,
    "slide": rapier.JointAxesMask.LOCKED_PRISMATIC_AXES,
    "ball": rapier.JointAxesMask.LOCKED_SPHERICAL_AXES,
}


def _placed(collider: rapier.ColliderBuilder, center: Vec, q: Quat) -> rapier.ColliderBuilder:
    return collider.translation(center).rotation(rotation_vector(q))


def _body_builder(body: RigidBody) -> rapier.RigidBodyBuilder:
    start = body.start
    return (
        rapier.RigidBody.dynamic()
        .translation(start.position)
        .rotation(rapier.Rotation3(*start.q).scaled_axis)
        .linvel(start.velocity)
        .angvel(start.omega)
        .additional_mass_properties(rapier.MassProperties(mass=body.mass, principal_inertia=body.moments))
        .can_sleep(False)
    )


def _joint(constraint: Constraint) -> rapier.GenericJointBuilder:
    frames = (constraint.in_parent, constraint.in_child)
    first, second = (rapier.Isometry3(rapier.Vec3(*position), rapier.Rotation3(*q)) for position, q in frames)
    return rapier.GenericJoint.builder(_LOCKED_AXES[constraint.kind]).local_frame1(first).local_frame2(second)


def _colliders(shapes: Shapes) -> list[rapier.ColliderBuilder]:
    solids = [rapier.Collider.ball(radius).translation(center) for center, radius in shapes.balls]
    solids += [rapier.Collider.convex_hull(np.array(points, np.float32)) for points in shapes.hulls]
    solids += [_placed(rapier.Collider.cuboid(*box.half_sizes), box.center, box.q) for box in shapes.boxes]
    for center, (radius, _, half_length), q in shapes.cylinders:
        solids.append(_placed(rapier.Collider.cylinder(half_length, radius), center, multiply(q, _Y_TO_Z)))
    return solids


class World:
    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None:
        self._world = world = rapier.PhysicsWorld(gravity=(0, 0, -system.gravity))
        world.integration_parameters.dt = dt
        colliders: list[rapier.Collider | rapier.ColliderBuilder] = []
        if system.ground:
            # Rapier averages the ground's friction and the body's, so both get this value.
            friction = friction_of(system)
            restitution = restitution_of(system)
            world.add_collider(
                rapier.Collider.halfspace(system.ground.normal.plain).friction(friction).restitution(restitution)
            )
            # The colliders have no density, because each body is given its own mass properties.
            colliders = [solid.friction(friction).restitution(restitution).density(0) for solid in _colliders(shapes)]
        self._handles = [
            world.add_body(_body_builder(body), colliders if index == 0 else []) for index, body in enumerate(bodies)
        ]
        for handle, body in zip(self._handles, bodies, strict=True):
            # Without this, Rapier would not take up the given mass properties until the first step.
            world.rigid_bodies[handle].recompute_mass_properties_from_colliders(world.colliders)
            if constraint := body.constraint:
                if constraint.parent is None:
                    parent = world.add_body(rapier.RigidBody.fixed())
                else:
                    parent = self._handles[constraint.parent]
                world.impulse_joints.insert(parent, handle, _joint(constraint))

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]:
        bodies = [self._world.rigid_bodies[handle] for handle in self._handles]
        for body, (force, torque) in zip(bodies, wrenches, strict=True):
            # Rapier keeps applying a force until it is reset, so the last step's must be cleared.
            body.reset_forces()
            body.reset_torques()
            body.add_force(force)
            body.add_torque(torque)
        self._world.step()
        return list(map(_state, bodies))


def _state(body: rapier.RigidBody) -> BodyState:
    rotation = body.rotation
    vectors = (vector.to_tuple() for vector in (body.angvel, body.translation, body.linvel))
    return BodyState((rotation.w, rotation.i, rotation.j, rotation.k), *vectors)
