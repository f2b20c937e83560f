"""The Open Dynamics Engine, as it comes inside Panda3D."""

from typing import Any

from panda3d import core, ode

from ..physics.rig import Rig
from ..physics.rotation import Vec
from .world import BodyState, Shapes

_CORNER = 1e-4  # of the body's size. Panda3D has no convex hull for ODE, so each corner is a tiny ball.


class World:
    def __init__(self, rig: Rig, shapes: Shapes, start: BodyState, dt: float) -> None:
        self._dt = dt
        self._world = ode.OdeWorld()
        self._world.set_gravity(0, 0, -rig.gravity)
        self._body = body = ode.OdeBody(self._world)
        mass = ode.OdeMass()
        mass.set_parameters(rig.mass, 0, 0, 0, *rig.inertia, 0, 0, 0)
        body.set_mass(mass)
        body.set_position(*start.position)
        body.set_quaternion(core.Quat(*start.q))
        body.set_angular_vel(*start.omega)
        body.set_linear_vel(*start.velocity)
        self._contacts = ode.OdeJointGroup()
        self._balls = []
        if rig.ground:
            self._ground = ode.OdePlaneGeom(*rig.ground.normal, 0)
            # Without this mode, mu is a limit on the force in newtons, and no coefficient.
            self._surface = ode.OdeSurfaceParameters(ode.OdeSurfaceParameters.MF_contactApprox1, rig.ground.friction)
            corners = [(point, _CORNER * shapes.size) for hull in shapes.hulls for point in hull]
            for center, radius in (*shapes.balls, *corners):
                ball = ode.OdeSphereGeom(radius)
                ball.set_body(body)
                ball.set_offset_position(*center)
                self._balls.append(ball)
        if rig.pivot:
            self._joint = ode.OdeBallJoint(self._world)
            self._joint.attach_body(body, 0)
            self._joint.set_anchor(0, 0, 0)

    def step(self, torque: Vec) -> BodyState:
        body = self._body
        for ball in self._balls:
            touch = ode.OdeUtil.collide(ball, self._ground)
            if touch.get_num_contacts():
                contact = ode.OdeContact()
                contact.set_surface(self._surface)
                contact.set_geom(touch.get_contact_geom(0))
                ode.OdeContactJoint(self._world, self._contacts, contact).attach_body(body, 0)
        body.add_torque(*torque)
        self._world.step(self._dt)
        self._contacts.empty()
        values: tuple[Any, ...] = (
            body.get_quaternion(),
            body.get_angular_vel(),
            body.get_position(),
            body.get_linear_vel(),
        )
        return BodyState._make(map(tuple, values))
