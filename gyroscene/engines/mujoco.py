"""MuJoCo."""

import mujoco

from ..physics.central import central_bodies
from ..physics.problem import Stopped
from ..physics.rotation import Vec, cross, scale, to_body, to_world
from ..physics.system import System
from .shapes import Shapes
from .world import BodyState, friction_of, pivot_of

mujoco.set_mju_user_warning(lambda _: None)  # It would leave a log in the current folder.


def _listed(*numbers: float) -> str:
    return " ".join(map(repr, numbers))


def _xml(system: System, shapes: Shapes, dt: float) -> str:
    """MuJoCo takes the greater of two frictions, so the body and the ground have the same."""
    trunk = central_bodies(system)[0]
    pivot = pivot_of(system)
    # The default time constant of 20 ms lets a toy sink and damps its rocking. Two steps is the least that is stable.
    solref = f'solref="{2 * dt!r} 1"'
    contact = f'<default><geom friction="{friction_of(system)!r}" {solref}/></default>' if system.ground else ""
    ground = f'<geom type="plane" size="0 0 1" zaxis="{_listed(*system.ground.normal)}"/>' if system.ground else ""
    geoms = [f'<geom pos="{_listed(*center)}" size="{radius!r}"/>' for center, radius in shapes.balls]
    for kind, solids in (("ellipsoid", shapes.ellipsoids), ("box", shapes.boxes), ("cylinder", shapes.cylinders)):
        for center, sizes, q in solids:
            size = _listed(*(sizes[1:] if kind == "cylinder" else sizes))
            geoms.append(f'<geom type="{kind}" pos="{_listed(*center)}" size="{size}" quat="{_listed(*q)}"/>')
    meshes = []
    for number, points in enumerate(shapes.hulls):
        meshes.append(f'<mesh name="m{number}" vertex="{" ".join(_listed(*point) for point in points)}"/>')
        geoms.append(f'<geom type="mesh" mesh="m{number}"/>')
    joint = '<joint type="ball"/>' if pivot else "<freejoint/>"
    center_of_mass = _listed(*scale(pivot or (0.0, 0.0, 0.0), -1))
    return f"""<mujoco>
        <option timestep="{dt!r}" gravity="0 0 {-system.gravity!r}"/>{contact}<asset>{"".join(meshes)}</asset>
        <worldbody>{ground}<body>
            {joint}<inertial pos="{center_of_mass}" mass="{trunk.mass!r}" diaginertia="{_listed(*trunk.moments)}"/>
            {"".join(geoms)}
        </body></worldbody>
    </mujoco>"""


class World:
    def __init__(self, system: System, shapes: Shapes, start: BodyState, dt: float) -> None:
        pivot = pivot_of(system)
        self._model = mujoco.MjModel.from_xml_string(_xml(system, shapes, dt))
        self._data = mujoco.MjData(self._model)
        self._pivot = pivot
        spin = to_body(start.q, start.omega)  # MuJoCo has it in the body's axes.
        self._data.qpos = start.q if pivot else (*start.position, *start.q)
        self._data.qvel = spin if pivot else (*start.velocity, *spin)

    def step(self, torque: Vec) -> BodyState:
        data = self._data
        data.xfrc_applied[1, 3:] = torque
        mujoco.mj_step(self._model, data)
        if (
            data.warning[mujoco.mjtWarning.mjWARN_BADQACC].number
            or data.warning[mujoco.mjtWarning.mjWARN_BADQVEL].number
        ):
            raise Stopped("MuJoCo found its numbers out of range")  # and would go on from rest
        *position, w, x, y, z = data.qpos.tolist()
        *velocity, w1, w2, w3 = data.qvel.tolist()
        q = (w, x, y, z)
        omega = to_world(q, (w1, w2, w3))
        if self._pivot:
            arm = to_world(q, scale(self._pivot, -1))
            return BodyState(q, omega, arm, cross(omega, arm))
        return BodyState._make((q, omega, tuple(position), tuple(velocity)))
