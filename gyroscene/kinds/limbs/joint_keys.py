"""This module has the keys of a free joint, and builds the joint that they describe."""

from dataclasses import dataclass
from math import radians
from typing import Any

from ...formats import keys
from ...formats.errors import shown, unknown
from ...formats.keys import key
from ...physics.equations import mass_matrix
from ...physics.hints import upright_state
from ...physics.joints import Ball, Gear, Hinge, Joint, Slide
from ...physics.kinematics import kinematics
from ...physics.rotation import IDENTITY, ZERO, Quat, Vec
from ...physics.state import SPIN_LIMIT, JointState
from ...physics.system import System
from ..building import BuildContext, Refuse, snap_to_integers

JOINTS = ("hinge", "slide", "ball")
MOST_COORDINATES = 24
_START_KEYS = {"hinge": ("angle_deg", "spin"), "slide": ("distance", "speed"), "ball": ("orientation", "omega")}
_NO_INERTIA = 1e-12  # Below this fraction of a coordinate's own inertia, what is left is only rounding error.


@dataclass(frozen=True)
class JointStartTable:
    angle_deg: float | None = key(keys.number(-1e6, 1e6), None)
    spin: float | None = key(keys.number(-SPIN_LIMIT, SPIN_LIMIT), None)
    distance: float | None = key(keys.number(-1e6, 1e6), None)
    speed: float | None = key(keys.number(-1e6, 1e6), None)
    orientation: Quat | None = key(keys.ORIENTATION, None)
    omega: Vec | None = key(keys.vector(-SPIN_LIMIT, SPIN_LIMIT), None)


@dataclass(frozen=True)
class GearTable:
    limb: str = key(keys.TEXT)
    ratio: float = key(keys.number(-1e6, 1e6))


@dataclass(frozen=True, kw_only=True)
class JointTable:
    """A joint table has the keys of [[limb]] that say how the limb is attached."""

    joint: str | None = key(keys.one_of("joint", JOINTS), None, restarts=True)
    hinge: Vec | None = key(keys.vector(-1e9, 1e9), None, restarts=True)
    axis: Vec | None = key(keys.DIRECTION, None, restarts=True)
    start: JointStartTable | None = key(keys.table_of(JointStartTable), None, restarts=True)
    spring: float | None = key(keys.number(0), None)
    friction: float | None = key(keys.number(0), None)
    gear: GearTable | None = key(keys.table_of(GearTable), None, excludes=("start",), restarts=True)


def check_joint_keys(row: JointTable, error: Refuse) -> None:
    """Refuse a limb that lacks a key that its joint needs, or that has a key that its joint cannot use."""
    if not row.hinge and row.joint != "slide":
        raise error("hinge", "this is missing. Add the point that the limb turns about, as a list of 3 numbers.")
    if not row.axis and row.joint != "ball":
        raise error("axis", "this is missing. Add the joint's direction, such as [0, 1, 0].")
    if not row.joint:  # A limb that names no joint is driven, on a hinge.
        for name in ("start", "spring", "friction", "gear"):
            if getattr(row, name) is not None:
                raise error(name, 'only a free joint has this. Add joint = "hinge", or remove it.')
        return
    if row.joint == "ball":
        for name in ("spring", "gear"):
            if getattr(row, name):
                raise error(name, "a ball joint cannot have this. Remove it, or use hinges.")
    allowed = _START_KEYS[row.joint]
    for name in keys.written(row.start) if row.start else ():
        if name not in allowed:
            raise error(f"start.{name}", f"a {row.joint} does not start with this. Use {' or '.join(allowed)}.")


def free_joint(row: JointTable, later_names: list[str], context: BuildContext, error: Refuse) -> Joint:
    """Build a limb's free joint. `later_names` are the names of this limb and of the limbs that follow it."""
    start = row.start or JointStartTable()
    shared: dict[str, Any] = {"anchor": context.point("limb", row.hinge or ZERO), "friction": row.friction or 0.0}
    if row.joint == "ball":
        to_principal = context.to_principal_axes("limb")
        # A quaternion changes axes by turning its vector part, and keeps its scalar part.
        w, *vector = start.orientation or IDENTITY
        position = (w, *snap_to_integers(to_principal @ vector))
        return Ball(**shared, start=JointState(position, snap_to_integers(to_principal @ (start.omega or ZERO)).plain))
    assert row.axis
    shared |= {"axis": context.direction("limb", row.axis), "spring": row.spring or 0.0}
    shared["gear"] = row.gear and _gear(row.gear, later_names, context, error)
    if row.joint == "slide":
        return Slide(**shared, start=JointState((start.distance or 0.0,), (start.speed or 0.0,)))
    return Hinge(**shared, start=JointState((radians(start.angle_deg or 0.0),), (start.spin or 0.0,)))


def _gear(table: GearTable, later_names: list[str], context: BuildContext, error: Refuse) -> Gear:
    """Return a gear to an earlier limb, its leader. Refuse a leader that is unknown, later or on a ball joint."""
    name = table.limb.strip().lower()
    if name in later_names:
        raise error("gear.limb", f"{shown(table.limb)} must come before this limb. Move it up, or gear it to this one.")
    leaders = {context.system.bodies[limb.place].name: limb.place - 1 for limb in context.limbs}
    if name not in leaders:
        raise error("gear.limb", unknown("limb", table.limb, list(leaders)))
    if isinstance(context.system.parts[leaders[name]].joint, Ball):
        raise error("gear.limb", f"{shown(table.limb)} has a ball joint, which has no one angle. Name another limb.")
    return Gear(leaders[name], table.ratio)


def free_coordinates(system: System) -> list[int]:
    """Return the index in `System.parts` of the limb that each free coordinate belongs to."""
    free = (index for index in system.free_limbs if system.parts[index].joint.is_free)
    return [index for index in free for _ in system.parts[index].joint.freedoms]


def joint_that_moves_no_mass(system: System) -> int | None:
    """Return the index in `System.parts` of the first joint that leaves the mass matrix singular, or None.

    Gaussian elimination finds it, as the first pivot that is next to nothing.
    """
    matrix = mass_matrix(kinematics(system, 0.0, upright_state(system)))
    # The matrix holds only its lower triangle, so each row ends on the diagonal.
    diagonal = [row[-1] for row in matrix]
    owners = free_coordinates(system)
    trunk_rows = len(matrix) - len(owners)
    for column, row_of_the_pivot in enumerate(matrix):
        pivot = row_of_the_pivot[column]
        if not pivot > _NO_INERTIA * diagonal[column]:
            return owners[max(column - trunk_rows, 0)]
        for row in matrix[column + 1 :]:
            for other in range(column + 1, len(row)):
                row[other] -= row[column] * matrix[other][column] / pivot
    return None
