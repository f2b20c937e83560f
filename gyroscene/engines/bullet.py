"""Runs a system in the copy of Bullet that comes with Panda3D."""

from collections.abc import Sequence
from typing import Any

from panda3d import bullet, core

from ..physics.rotation import AXES, Quat, Vec, to_world
from ..physics.system import System
from .shapes import Shapes, Solid
from .world import BodyState, Constraint, RigidBody, Wrench, friction_of, restitution_of

# The collision margin, as a fraction of the body's size. Bullet's own 4 cm would hold a small hull off the ground.
_MARGIN = 0.01
_NO_SUBSTEPS = 0  # With this limit on substeps, Bullet takes a single step of exactly the time given.

# Split impulse is on by default in Bullet, but off in Panda3D, which reads this setting when it makes a world.
core.ConfigVariableBool("bullet-split-impulse").set_value(True)


def version() -> str:
    return f"{bullet.get_bullet_version() / 100:.2f}"


def _transform(position: Vec, q: Quat) -> core.TransformState:
    return core.TransformState.make_pos_quat_scale(position, core.Quat(*q), (1, 1, 1))


class World:
    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None:
        self._dt = dt
        self._world = bullet.BulletWorld()
        self._world.set_gravity(0, 0, -system.gravity)
        self._bodies = [bullet.BulletRigidBodyNode() for _ in bodies]
        # Panda3D keeps a body's pose on a NodePath, and its mass and velocities on the node itself.
        self._paths = list(map(core.NodePath, self._bodies))
        self._add_shapes(shapes)
        for node, path, body in zip(self._bodies, self._paths, bodies, strict=True):
            if not node.get_num_shapes():  # Bullet needs a shape, but this body must touch nothing.
                node.add_shape(bullet.BulletSphereShape(1))
                node.set_into_collide_mask(core.BitMask32.all_off())
            node.set_mass(body.mass)
            node.set_inertia(core.Vec3(*body.moments))
            node.set_deactivation_enabled(False)
            path.set_pos_quat(body.start.position, core.Quat(*body.start.q))
            self._world.attach(node)
        # Bullet rotates the inertia into world axes only during a step, so a tiny step is taken first, at rest.
        self._world.do_physics(1e-9, _NO_SUBSTEPS)
        for node, body in zip(self._bodies, bodies, strict=True):
            node.set_angular_velocity(core.Vec3(*body.start.omega))
            node.set_linear_velocity(core.Vec3(*body.start.velocity))
            if body.constraint:
                self._world.attach(self._make_joint(node, body.constraint))
        if system.ground:
            self._add_ground(system, system.ground.normal.plain)

    def _add_ground(self, system: System, normal: Vec) -> None:
        ground = bullet.BulletRigidBodyNode()
        ground.add_shape(bullet.BulletPlaneShape(core.Vec3(*normal), 0))
        ground.set_friction(1)  # Bullet multiplies the ground's value by the body's.
        ground.set_restitution(1)
        self._bodies[0].set_friction(friction_of(system))
        self._bodies[0].set_restitution(restitution_of(system))
        self._world.attach(ground)

    def _make_joint(self, child: bullet.BulletRigidBodyNode, constraint: Constraint) -> bullet.BulletConstraint:
        """Make a joint. Bullet fixes a joint that has no parent to the world, at the child's current pose."""
        # Each of Bullet's constructors takes its arguments for one body, or for the parent and then the child.
        ends = [(child, constraint.in_child)]
        if constraint.parent is not None:
            ends.insert(0, (self._bodies[constraint.parent], constraint.in_parent))
        nodes: list[Any] = [node for node, _ in ends]
        frames: list[Any] = [_transform(*frame) for _, frame in ends]
        points: list[Any] = [core.Point3(*frame.position) for _, frame in ends]
        axes: list[Any] = [core.Vec3(*to_world(frame.q, AXES[0])) for _, frame in ends]
        # The final flag is `use_frame_a`, which says whether the joint is measured in the first body's frame.
        joint_class, *arguments = {
            "ball": (bullet.BulletSphericalConstraint, *points),
            "slide": (bullet.BulletSliderConstraint, *frames, True),
            "hinge": (bullet.BulletHingeConstraint, *points, *axes, False),
        }[constraint.kind]
        joint: bullet.BulletConstraint = joint_class(*nodes, *arguments)
        return joint

    def _add_shapes(self, shapes: Shapes) -> None:
        """Give all the collision shapes to the first body, shrinking Bullet's margins to suit their size."""
        for center, radius in shapes.balls:
            self._bodies[0].add_shape(bullet.BulletSphereShape(radius), core.TransformState.make_pos(center))
        for points in shapes.hulls:
            hull = bullet.BulletConvexHullShape()
            hull.add_array(core.PTA_LVecBase3f([core.LVecBase3f(*point) for point in points]))
            hull.set_margin(min(_MARGIN * shapes.size, hull.get_margin()))
            self._bodies[0].add_shape(hull)
        solids: list[tuple[Solid, bullet.BulletShape]] = [
            (box, bullet.BulletBoxShape(core.Vec3(*box.half_sizes))) for box in shapes.boxes
        ]
        solids += [
            (cylinder, bullet.BulletCylinderShape(core.Vec3(*cylinder.half_sizes), bullet.Z_up))
            for cylinder in shapes.cylinders
        ]
        for solid, shape in solids:
            shape.set_margin(min(_MARGIN * min(solid.half_sizes), shape.get_margin()))
            self._bodies[0].add_shape(shape, _transform(solid.center, solid.q))

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]:
        for node, (force, torque) in zip(self._bodies, wrenches, strict=True):
            node.apply_central_force(core.Vec3(*force))
            node.apply_torque(core.Vec3(*torque))
        self._world.do_physics(self._dt, _NO_SUBSTEPS)
        rows: list[tuple[Any, ...]] = [
            (path.get_quat(), node.get_angular_velocity(), path.get_pos(), node.get_linear_velocity())
            for node, path in zip(self._bodies, self._paths, strict=True)
        ]
        return [BodyState._make(map(tuple, row)) for row in rows]
