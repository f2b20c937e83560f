"""Runs a system in the copy of the Open Dynamics Engine that comes with Panda3D."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from panda3d import core, ode

from ..physics.rotation import AXES, IDENTITY, ZERO, Vec, add, multiply, scale, to_body, to_world
from ..physics.system import System
from ..shapes.mass import Floats
from .shapes import ELLIPSOID_POINTS, Shapes, Solid
from .world import BodyState, Constraint, RigidBody, Wrench, friction_of, restitution_of

_JOINTS = {"hinge": ode.OdeHingeJoint, "slide": ode.OdeSliderJoint, "ball": ode.OdeBallJoint}
# Panda3D has no convex hull for ODE, so each corner is a tiny ball, whose radius is this fraction of the body's size.
_CORNER_RADIUS = 1e-4
# Hundreds of a fine hull's corners can be in the ground at once, and each contact slows the solver.
_CONTACTS_ON_A_FINE_HULL = 4


class World:
    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None:
        self._dt = dt
        self._world = ode.OdeWorld()
        self._world.set_gravity(0, 0, -system.gravity)
        self._bodies = list(map(self._make_body, bodies))
        pairs = zip(self._bodies, bodies, strict=True)
        self._joints = [
            self._make_joint(ode_body, body.start, body.constraint) for ode_body, body in pairs if body.constraint
        ]
        self._contacts = ode.OdeJointGroup()
        self._geoms: list[ode.OdeGeom] = []
        # A fine hull has thousands of corners. Each entry holds their positions, and the tiny ball at each.
        self._fine_hulls: list[tuple[Floats, list[ode.OdeGeom]]] = []
        if system.ground:
            self._ground = ode.OdePlaneGeom(*system.ground.normal, 0)
            # Without this mode, ODE takes mu as a limit on the force in newtons, and not as a coefficient.
            mode = ode.OdeSurfaceParameters.MF_contactApprox1 | ode.OdeSurfaceParameters.MF_contactBounce
            self._surface = ode.OdeSurfaceParameters(mode, friction_of(system))
            self._surface.set_bounce(restitution_of(system))
            self._up = system.ground.normal.plain
            self._add_shapes(shapes)

    def _add_shapes(self, shapes: Shapes) -> None:
        """Attach the collision shapes to the first body. A hull becomes a tiny ball at each of its corners."""
        self._geoms = [self._attach_ball(center, radius) for center, radius in shapes.balls]
        for box in shapes.boxes:
            self._geoms.append(self._attach(ode.OdeBoxGeom(*scale(box.half_sizes, 2)), box))
        for cylinder in shapes.cylinders:
            radius, _, half_length = cylinder.half_sizes
            self._geoms.append(self._attach(ode.OdeCylinderGeom(radius, 2 * half_length), cylinder))
        for points in shapes.hulls:
            corners = [self._attach_ball(point, _CORNER_RADIUS * shapes.size) for point in points]
            if len(points) < ELLIPSOID_POINTS:
                self._geoms += corners
            else:
                # A hull with this many corners is set aside, so that each step can test only its lowest few.
                self._fine_hulls.append((np.array(points), corners))

    def _make_body(self, body: RigidBody) -> ode.OdeBody:
        ode_body = ode.OdeBody(self._world)
        mass = ode.OdeMass()
        # The zeros are the offset of the centre of mass, and then the products of inertia.
        mass.set_parameters(body.mass, 0, 0, 0, *body.moments, 0, 0, 0)
        ode_body.set_mass(mass)
        ode_body.set_position(*body.start.position)
        ode_body.set_quaternion(core.Quat(*body.start.q))
        ode_body.set_angular_vel(*body.start.omega)
        ode_body.set_linear_vel(*body.start.velocity)
        return ode_body

    def _make_joint(self, child: ode.OdeBody, start: BodyState, constraint: Constraint) -> object:
        """Make a joint. ODE takes the anchor and the axis in world coordinates, at the bodies' current poses."""
        joint: Any = _JOINTS[constraint.kind](self._world)
        if constraint.parent is None:
            joint.attach_body(child, 0)
        else:
            joint.attach_bodies(child, self._bodies[constraint.parent])
        if constraint.kind != "slide":
            joint.set_anchor(*add(start.position, to_world(start.q, constraint.in_child.position)))
        if constraint.kind != "ball":
            joint.set_axis(*to_world(multiply(start.q, constraint.in_child.q), AXES[0]))
        return joint

    def _attach(self, geom: ode.OdeGeom, solid: Solid) -> ode.OdeGeom:
        geom.set_body(self._bodies[0])
        geom.set_offset_position(*solid.center)
        geom.set_offset_quaternion(core.Quat(*solid.q))
        return geom

    def _attach_ball(self, center: Vec, radius: float) -> ode.OdeGeom:
        return self._attach(ode.OdeSphereGeom(radius), Solid(center, ZERO, IDENTITY))

    def _geoms_to_collide(self) -> list[ode.OdeGeom]:
        """Return the shapes that may touch the ground. A fine hull contributes only its lowest corners."""
        geoms = list(self._geoms)
        for points, corners in self._fine_hulls:
            w, x, y, z = self._bodies[0].get_quaternion()
            heights = points @ to_body((w, x, y, z), self._up)
            lowest = np.argpartition(heights, _CONTACTS_ON_A_FINE_HULL)[:_CONTACTS_ON_A_FINE_HULL]
            geoms += [corners[index] for index in sorted(lowest)]
        return geoms

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]:
        # ODE models each contact as a joint to the world, which lasts for one step.
        for geom in self._geoms_to_collide():
            collision = ode.OdeUtil.collide(geom, self._ground)
            for index in range(collision.get_num_contacts()):
                contact = ode.OdeContact()
                contact.set_surface(self._surface)
                contact.set_geom(collision.get_contact_geom(index))
                ode.OdeContactJoint(self._world, self._contacts, contact).attach_body(self._bodies[0], 0)
        for body, (force, torque) in zip(self._bodies, wrenches, strict=True):
            body.add_force(*force)
            body.add_torque(*torque)
        self._world.step(self._dt)
        self._contacts.empty()
        rows: list[tuple[Any, ...]] = [
            (body.get_quaternion(), body.get_angular_vel(), body.get_position(), body.get_linear_vel())
            for body in self._bodies
        ]
        return [BodyState._make(map(tuple, row)) for row in rows]
