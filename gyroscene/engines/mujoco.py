"""Runs a system in MuJoCo."""

from collections.abc import Sequence

import mujoco
import numpy as np

from ..physics.problem import Stopped
from ..physics.rotation import AXES, IDENTITY, ZERO, add, conjugate, multiply, to_body, to_world
from ..physics.system import System
from .shapes import Shapes
from .world import WORLD_STATE, BodyState, Constraint, Frame, RigidBody, Wrench, friction_of

mujoco.set_mju_user_warning(lambda _: None)  # The default handler would leave a log in the current folder.
_OUT_OF_RANGE = (mujoco.mjtWarning.mjWARN_BADQACC, mujoco.mjtWarning.mjWARN_BADQVEL)


def _xml_numbers(*numbers: float) -> str:
    return " ".join(repr(float(number)) for number in numbers)


def _frame_at_zero(constraint: Constraint) -> Frame:
    """Return a body's pose in its parent's frame when their joint is at zero."""
    q = multiply(constraint.in_parent.q, conjugate(constraint.in_child.q))
    return Frame(add(constraint.in_parent.position, to_world(q, constraint.in_child.position), -1), q)


def _body_xml(bodies: Sequence[RigidBody], index: int, geoms: str) -> str:
    """Return the XML of a body and all its descendants, since MuJoCo nests bodies as a tree.

    `geoms` is the XML of the collision shapes, which all go to body 0.
    """
    mass, moments, _, constraint = bodies[index]
    position, q = _frame_at_zero(constraint) if constraint else (ZERO, IDENTITY)
    joint = f'<freejoint name="{index}"/>'
    if constraint:
        anchor = _xml_numbers(*constraint.in_child.position)
        axis = _xml_numbers(*to_world(constraint.in_child.q, AXES[0]))
        joint = f'<joint name="{index}" type="{constraint.kind}" pos="{anchor}" axis="{axis}"/>'
    own_geoms = geoms if index == 0 else ""
    return f"""<body name="{index}" pos="{_xml_numbers(*position)}" quat="{_xml_numbers(*q)}">
        {joint}<inertial pos="0 0 0" mass="{mass!r}" diaginertia="{_xml_numbers(*moments)}"/>
        {own_geoms}{_children_xml(bodies, index, geoms)}
    </body>"""


def _children_xml(bodies: Sequence[RigidBody], parent: int | None, geoms: str) -> str:
    """Return the XML of the bodies that hang from `parent`, or from the world if that is None."""
    parents = (body.constraint and body.constraint.parent for body in bodies)
    return "".join(_body_xml(bodies, index, geoms) for index, its_parent in enumerate(parents) if its_parent == parent)


def _coordinates(body: RigidBody, bodies: Sequence[RigidBody]) -> tuple[Sequence[float], Sequence[float]]:
    """Return the position and the velocity of a body's joint. MuJoCo takes a spin in the body's own axes."""
    start = body.start
    constraint = body.constraint
    if not constraint:
        return (*start.position, *start.q), (*start.velocity, *to_body(start.q, start.omega))
    if constraint.kind != "ball":
        return constraint.start
    parent = WORLD_STATE if constraint.parent is None else bodies[constraint.parent].start
    # A ball joint's position is the rotation away from the orientation that the body has when the joint is at zero.
    at_zero = multiply(parent.q, _frame_at_zero(constraint).q)
    relative_q = multiply(conjugate(at_zero), start.q)
    relative_omega = add(start.omega, parent.omega, -1)
    return relative_q, to_body(start.q, relative_omega)


def _model_xml(system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> str:
    """Return the system as MJCF. MuJoCo takes the greater of two frictions, so the body and the ground get the same."""
    # The default time constant of 20 ms lets a toy sink and damps its rocking. Two steps is the least that is stable.
    solref = f'solref="{2 * dt!r} 1"'
    contact = f'<default><geom friction="{friction_of(system)!r}" {solref}/></default>' if system.ground else ""
    ground = f'<geom type="plane" size="0 0 1" zaxis="{_xml_numbers(*system.ground.normal)}"/>' if system.ground else ""
    geoms = [f'<geom pos="{_xml_numbers(*center)}" size="{radius!r}"/>' for center, radius in shapes.balls]
    for kind, solids in (("ellipsoid", shapes.ellipsoids), ("box", shapes.boxes), ("cylinder", shapes.cylinders)):
        for center, sizes, q in solids:
            # A cylinder's sizes are (radius, radius, half-length), and MuJoCo takes the radius only once.
            size = _xml_numbers(*(sizes[1:] if kind == "cylinder" else sizes))
            geoms.append(f'<geom type="{kind}" pos="{_xml_numbers(*center)}" size="{size}" quat="{_xml_numbers(*q)}"/>')
    meshes = []
    for number, points in enumerate(shapes.hulls):
        meshes.append(f'<mesh name="m{number}" vertex="{" ".join(_xml_numbers(*point) for point in points)}"/>')
        geoms.append(f'<geom type="mesh" mesh="m{number}"/>')
    return f"""<mujoco>
        <option timestep="{dt!r}" gravity="0 0 {-system.gravity!r}"/>{contact}<asset>{"".join(meshes)}</asset>
        <worldbody>{ground}{_children_xml(bodies, None, "".join(geoms))}</worldbody>
    </mujoco>"""


class World:
    def __init__(self, system: System, shapes: Shapes, bodies: Sequence[RigidBody], dt: float) -> None:
        self.model = mujoco.MjModel.from_xml_string(_model_xml(system, shapes, bodies, dt))
        self.data = mujoco.MjData(self.model)
        self._ids = [self.model.body(str(index)).id for index in range(len(bodies))]
        for index, body in enumerate(bodies):
            joint = self.data.joint(str(index))
            joint.qpos, joint.qvel = _coordinates(body, bodies)

    def step(self, wrenches: Sequence[Wrench]) -> list[BodyState]:
        data = self.data
        for body, (force, torque) in zip(self._ids, wrenches, strict=True):
            data.xfrc_applied[body] = (*force, *torque)
        mujoco.mj_step(self.model, data)
        if any(data.warning[warning].number for warning in _OUT_OF_RANGE):
            raise Stopped("MuJoCo found its numbers out of range")  # Otherwise MuJoCo would carry on from rest.
        # A step does not update the bodies' poses and velocities, so they are computed again here.
        for update in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_comVel):
            update(self.model, data)
        return list(map(self._state, self._ids))

    def _state(self, body: int) -> BodyState:
        twist = np.empty(6)
        in_local_axes = 0
        mujoco.mj_objectVelocity(self.model, self.data, mujoco.mjtObj.mjOBJ_XBODY, body, twist, in_local_axes)
        omega, velocity = twist[:3], twist[3:]
        rows = (self.data.xquat[body], omega, self.data.xpos[body], velocity)
        return BodyState._make(tuple(row.tolist()) for row in rows)
