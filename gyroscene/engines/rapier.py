"""Rapier."""

import numpy as np
import rapier3d as rapier

from ..physics.central import central_bodies
from ..physics.rotation import AXES, UP, Quat, Vec, multiply, rotation_vector, turn_between
from ..physics.system import System
from .shapes import Shapes
from .world import BodyState, friction_of, pivot_of, restitution_of

_Y_TO_Z = turn_between(AXES[1], UP)  # Rapier's cylinder lies along y.


def _placed(collider: rapier.ColliderBuilder, center: Vec, q: Quat) -> rapier.ColliderBuilder:
    return collider.translation(center).rotation(rotation_vector(q))


class World:
    def __init__(self, system: System, shapes: Shapes, start: BodyState, dt: float) -> None:
        trunk = central_bodies(system)[0]
        pivot = pivot_of(system)
        self._world = world = rapier.PhysicsWorld(gravity=(0, 0, -system.gravity))
        world.integration_parameters.dt = dt
        builder = (
            rapier.RigidBody.dynamic()
            .translation(start.position)
            .rotation(rapier.Rotation3(*start.q).scaled_axis)
            .linvel(start.velocity)
            .angvel(start.omega)
            .additional_mass_properties(rapier.MassProperties(mass=trunk.mass, principal_inertia=trunk.moments.plain))
            .can_sleep(False)
        )
        colliders: list[rapier.Collider | rapier.ColliderBuilder] = []
        if system.ground:
            friction = friction_of(system)  # The two are averaged, so both have it.
            restitution = restitution_of(system)
            world.add_collider(
                rapier.Collider.halfspace(system.ground.normal.plain).friction(friction).restitution(restitution)
            )
            solids = [rapier.Collider.ball(radius).translation(center) for center, radius in shapes.balls]
            solids += [rapier.Collider.convex_hull(np.array(points, np.float32)) for points in shapes.hulls]
            solids += [_placed(rapier.Collider.cuboid(*box.half_sizes), box.center, box.q) for box in shapes.boxes]
            for center, (radius, _, half_length), q in shapes.cylinders:
                solids.append(_placed(rapier.Collider.cylinder(half_length, radius), center, multiply(q, _Y_TO_Z)))
            colliders = [solid.friction(friction).restitution(restitution).density(0) for solid in solids]
        self._handle = world.add_body(builder, colliders)
        world.rigid_bodies[self._handle].recompute_mass_properties_from_colliders(world.colliders)
        if pivot:
            joint = rapier.SphericalJoint.builder().local_anchor2(pivot)
            world.impulse_joints.insert(world.add_body(rapier.RigidBody.fixed()), self._handle, joint)

    def step(self, torque: Vec) -> BodyState:
        body = self._world.rigid_bodies[self._handle]
        body.reset_torques()
        body.add_torque(torque)
        self._world.step()
        turn = body.rotation
        vectors = (vector.to_tuple() for vector in (body.angvel, body.translation, body.linvel))
        return BodyState((turn.w, turn.i, turn.j, turn.k), *vectors)
