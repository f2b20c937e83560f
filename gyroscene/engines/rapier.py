"""Rapier."""

import numpy as np
import rapier3d as rapier

from ..physics.central import central_bodies
from ..physics.rotation import Vec
from ..physics.system import System
from .world import BodyState, Shapes, friction_of, pivot_of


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
            world.add_collider(rapier.Collider.halfspace(system.ground.normal.plain).friction(friction))
            solids = [rapier.Collider.ball(radius).translation(center) for center, radius in shapes.balls]
            solids += [rapier.Collider.convex_hull(np.array(points, np.float32)) for points in shapes.hulls]
            colliders = [solid.friction(friction).density(0) for solid in solids]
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
