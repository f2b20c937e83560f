"""Bullet, as it comes inside Panda3D."""

from typing import Any

from panda3d import bullet, core

from ..physics.central import central_bodies
from ..physics.rotation import Vec
from ..physics.system import System
from .shapes import Shapes, Solid
from .world import BodyState, friction_of, pivot_of, restitution_of

_MARGIN = 0.01  # of the body's size. Bullet's own is 4 cm, and would hold a small hull off the ground.

# Bullet's own default is on, and Panda3D's is off. Panda3D reads this when it makes a world.
core.ConfigVariableBool("bullet-split-impulse").set_value(True)


def version() -> str:
    return f"{bullet.get_bullet_version() / 100:.2f}"


class World:
    def __init__(self, system: System, shapes: Shapes, start: BodyState, dt: float) -> None:
        trunk = central_bodies(system)[0]
        pivot = pivot_of(system)
        self._dt = dt
        self._world = bullet.BulletWorld()
        self._world.set_gravity(0, 0, -system.gravity)
        self._body = body = bullet.BulletRigidBodyNode()
        self._add_shapes(shapes)
        body.set_mass(trunk.mass)
        body.set_inertia(core.Vec3(*trunk.moments))
        body.set_deactivation_enabled(False)
        self._path = core.NodePath(body)
        self._path.set_pos_quat(start.position, core.Quat(*start.q))
        self._world.attach(body)
        # Bullet turns the inertia into the world's axes only when it moves a body, so it is moved by nothing first.
        self._world.do_physics(1e-9, 0)
        body.set_angular_velocity(core.Vec3(*start.omega))
        body.set_linear_velocity(core.Vec3(*start.velocity))
        if system.ground:
            ground = bullet.BulletRigidBodyNode()
            ground.add_shape(bullet.BulletPlaneShape(core.Vec3(*system.ground.normal), 0))
            ground.set_friction(1)  # The two are multiplied.
            ground.set_restitution(1)
            body.set_friction(friction_of(system))
            body.set_restitution(restitution_of(system))
            self._world.attach(ground)
        if pivot:
            self._world.attach(bullet.BulletSphericalConstraint(body, core.Point3(*pivot)))

    def _add_shapes(self, shapes: Shapes) -> None:
        for center, radius in shapes.balls:
            self._body.add_shape(bullet.BulletSphereShape(radius), core.TransformState.make_pos(center))
        for points in shapes.hulls:
            hull = bullet.BulletConvexHullShape()
            hull.add_array(core.PTA_LVecBase3f([core.LVecBase3f(*point) for point in points]))
            hull.set_margin(min(_MARGIN * shapes.size, hull.get_margin()))
            self._body.add_shape(hull)
        solids: list[tuple[Solid, bullet.BulletShape]] = [
            (box, bullet.BulletBoxShape(core.Vec3(*box.half_sizes))) for box in shapes.boxes
        ]
        solids += [
            (one, bullet.BulletCylinderShape(core.Vec3(*one.half_sizes), bullet.Z_up)) for one in shapes.cylinders
        ]
        for solid, shape in solids:
            shape.set_margin(min(_MARGIN * min(solid.half_sizes), shape.get_margin()))
            self._body.add_shape(
                shape, core.TransformState.make_pos_quat_scale(solid.center, core.Quat(*solid.q), (1, 1, 1))
            )
        if not self._body.get_num_shapes():
            self._body.add_shape(bullet.BulletSphereShape(1))  # It has nothing to touch.

    def step(self, torque: Vec) -> BodyState:
        body = self._body
        body.apply_torque(core.Vec3(*torque))
        self._world.do_physics(self._dt, 0)
        values: tuple[Any, ...] = (
            self._path.get_quat(),
            body.get_angular_velocity(),
            self._path.get_pos(),
            body.get_linear_velocity(),
        )
        return BodyState._make(map(tuple, values))
