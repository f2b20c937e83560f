"""This module has the keys of [[limb]] and [pose], and builds the limbs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import pi, radians
from pathlib import Path

import numpy as np

from ...bodies.body import IMPOSSIBLE_MOMENTS, is_physical_inertia
from ...bodies.body_table import SHAPE
from ...explain.staging import LimbShape
from ...formats import keys
from ...formats.errors import InputError, shown, unknown
from ...formats.keys import Codec, key
from ...formats.table import Table
from ...physics.drives import Keyframes
from ...physics.easing import EASED_PEAK
from ...physics.joints import Hinge, Joint, Slide
from ...physics.rotation import ZERO, Vec, dot, length, scale, turn_onto, unit
from ...physics.state import SPIN_LIMIT
from ...physics.system import Body, Part
from ...physics.vectors import Vec3
from ...shapes.figure import Figure, figure_of
from ...shapes.hardware import brass_ball
from ...shapes.library import load_shape
from ...shapes.mass import Floats, diagonalised
from ...shapes.shape import Shape, as_axes, as_vec
from ..building import BuildContext, Refuse, snap_to_integers, tidy_matrix
from .joint_keys import (
    MOST_COORDINATES,
    JointTable,
    check_joint_keys,
    free_coordinates,
    free_joint,
    joint_that_moves_no_mass,
)

_MOST_KEYS = 1000
_BRASS_DENSITY = 8500.0
# These are fractions of a tensor's greatest moment: what counts as rounding, and the most asymmetry that is allowed.
_TENSOR_NOISE = 1e-14
_MOST_ASYMMETRY = 1e-9
KeyRows = tuple[tuple[float, float], ...]


def _read_keyframes(table: Table, name: str) -> KeyRows:
    """Read pairs of a time in seconds and an angle in degrees. Refuse them if they are out of order or too fast."""
    rows = table.raw(name)
    if not isinstance(rows, list | tuple) or not 1 <= len(rows) <= _MOST_KEYS:
        raise table.expected(name, f"1 to {_MOST_KEYS:,} pairs of a time and an angle, such as [[1, 0], [2, 90]]")
    # The list is read as a table of "key 1", "key 2" and so on, so that an error can name the pair at fault.
    named = {f"key {number}": row for number, row in enumerate(rows, 1)}
    pairs = table.within(name, named)
    checked = (pairs.numbers(key, count=2, low=-1e9, high=1e9) for key in named)
    frames = tuple((time, angle) for time, angle in checked)
    for (before, start), (time, end) in pairwise(frames):
        if time <= before:
            raise table.error(
                name, f"the key at {time:g} s follows the one at {before:g} s. Put them in order of time."
            )
        if EASED_PEAK * radians(abs(end - start)) > SPIN_LIMIT * (time - before):
            raise table.error(
                name, f"the move at {before:g} s passes the limit of {SPIN_LIMIT:,g} rad/s. Give it longer."
            )
    return frames


_POINT = keys.vector(-1e9, 1e9)


@dataclass(frozen=True, kw_only=True)
class LimbTable(JointTable):
    name: str = key(keys.TEXT, "")
    parent: str = key(keys.TEXT, "", restarts=True)
    shape: Path | None = key(SHAPE, None, excludes=("center", "inertia", "tensor"), compare=False)
    mass: float | None = key(keys.number(0), None, restarts=True)
    center: Vec | None = key(_POINT, None, restarts=True)
    inertia: Vec | None = key(keys.vector(0), None, restarts=True)
    tensor: tuple[Vec, Vec, Vec] | None = key(keys.MATRIX, None, excludes=("inertia",), restarts=True)
    angles_deg: KeyRows | None = key(Codec(_read_keyframes), None, excludes=("joint",))
    spin: float | None = key(keys.number(-SPIN_LIMIT, SPIN_LIMIT), None, excludes=("angles_deg", "joint"))


def _read_held_angles(table: Table, name: str) -> tuple[tuple[str, float], ...]:
    given = table.raw(name)
    angles = table.table(name, [limb.strip().lower() for limb in given] if isinstance(given, dict) else ())
    return tuple((limb, angles.number(limb, None, -1e6, 1e6)) for limb in keys.tidied(given))


@dataclass(frozen=True)
class PoseTable:
    """A pose holds driven limbs still by hand, in place of following their keyframes."""

    time: float | None = key(keys.number(0, 1e9), None)  # Every limb is held at its keyframed angle for this time.
    angles_deg: tuple[tuple[str, float], ...] = key(Codec(_read_held_angles, lambda held, _: dict(held)), ())


def name_of(row: LimbTable, index: int) -> str:
    """Return a limb's name in lower case, or a numbered name if it has none."""
    return row.name.strip().lower() or f"limb {index + 1}"


def check_pose(pose: PoseTable, context: BuildContext) -> BuildContext:
    """Refuse a pose that names an unknown limb. The pose itself was applied when the limbs were built."""
    names = [name_of(row, index) for index, row in enumerate(context.tables["limb"] or ()) if not row.joint]
    if not names:
        raise context.error("pose", "this body has no driven limbs to pose. Remove pose, or add a [[limb]].")
    for name, _ in pose.angles_deg:
        if name not in names:
            raise context.error("pose.angles_deg", unknown("limb", name, names))
    return context


def build(rows: tuple[LimbTable, ...], context: BuildContext) -> BuildContext:
    """Add each limb to the system. Refuse too many free joints, or a joint that can move without moving any mass."""
    for index, row in enumerate(rows):
        context = _with_limb(row, index, context)
    system = context.system
    first_limb = len(system.parts) - len(rows)
    coordinates = free_coordinates(system)  # For each free coordinate, this has the index of its part.
    if len(coordinates) > MOST_COORDINATES:
        problem = f"a lane can have {MOST_COORDINATES} free coordinates, and this one has {len(coordinates)}. "
        problem += "A ball joint has three, and a hinge or a slide one. Remove some joints."
        raise context.error(f"limb {coordinates[MOST_COORDINATES] - first_limb + 1}, joint", problem)
    if not any(body.mass for body in system.bodies):
        raise context.error("limb 1, mass", "nothing on this stand has any mass. Give a limb some.")
    if coordinates and (massless := joint_that_moves_no_mass(system)) is not None:
        problem = f"the joint of {shown(system.parts[massless].body.name)} can move without moving any mass. "
        problem += "Give the limb a mass or an inertia that this joint moves, or remove the joint."
        raise context.error(f"limb {massless - first_limb + 1}, joint", problem)
    return context


def _with_limb(row: LimbTable, index: int, context: BuildContext) -> BuildContext:
    """Return the context with one more limb. `index` counts the [[limb]] rows from 0."""

    def error(key: str, problem: str) -> InputError:
        return context.error(f"limb {index + 1}, {key}", problem)

    every_name = [name_of(other, place) for place, other in enumerate(context.tables["limb"])]
    name = every_name[index]
    check_joint_keys(row, error)
    if row.joint and not row.name.strip():
        raise error("name", 'this is missing. A free limb needs a name for its columns, such as name = "arm".')
    if name in every_name[:index]:
        raise error("name", f"two limbs are named {shown(name)}. Rename one.")
    if row.parent.strip().lower() in set(every_name[index:]) - {"body"}:
        raise error("parent", f"{shown(row.parent)} must come before this limb. Move it up.")
    parent = context.body_named(row.parent, f"limb {index + 1}, parent")

    # Build the body and its joint.
    shape = _shape_of(row, error)
    mass, center, moments, axes = _mass_of_shape(row, shape, context) if shape else _typed_mass(row, context, error)
    body = Body(Vec3(*moments), mass, snap_to_integers(center + context.origin), tidy_matrix(axes.T), name)
    if row.joint:
        joint = free_joint(row, every_name[index:], context, error)
    else:
        assert row.hinge and row.axis
        drive = _keyframes(row, name, context.tables["pose"])
        joint = Hinge(anchor=context.point("limb", row.hinge), axis=context.direction("limb", row.axis), drive=drive)

    # Build what is drawn for it.
    has_a_size = mass and any(moments)
    figure = _figure(shape, id(shape), scale(moments, 1 / mass)) if has_a_size else _point_mass(mass)
    limb_shape = LimbShape(len(context.system.bodies), figure, turn_onto(*as_axes(axes)), shape)
    limb_shape = limb_shape._replace(tip=_tip(limb_shape, body, joint))

    is_possible = not any(moments) or is_physical_inertia(np.diag(moments))
    warnings = () if is_possible else (f"The limb {shown(name)} is impossible. {IMPOSSIBLE_MOMENTS}",)
    context = context.with_parts(Part(body, joint, parent))
    return context._replace(limbs=(*context.limbs, limb_shape), warnings=(*context.warnings, *warnings))


def _shape_of(row: LimbTable, error: Refuse) -> Shape | None:
    try:
        return load_shape(row.shape) if row.shape else None
    except InputError as problem:
        raise error("shape", str(problem)) from None


def _mass_of_shape(row: LimbTable, shape: Shape, context: BuildContext) -> tuple[float, Floats, Vec, Floats]:
    """Return a limb's mass, its centre, its principal moments, and their axes as rows."""
    mass = shape.mass if row.mass is None else row.mass
    # A limb's shape is drawn in the axes of the body's file.
    to_principal = np.array(context.body.principal_axes) @ context.body.file_to_body
    return mass, to_principal @ shape.center_of_mass, scale(shape.gyration, mass), np.array(shape.axes) @ to_principal.T


def _typed_mass(row: LimbTable, context: BuildContext, error: Refuse) -> tuple[float, Floats, Vec, Floats]:
    """Return a limb's mass, its centre, its principal moments and their axes as rows, from its table's numbers."""
    to_principal = context.to_principal_axes("limb")
    if row.mass is None:
        raise error("mass", "this is missing. Give the limb a shape, or a mass with its center and its inertia.")
    if not (row.mass or row.inertia or row.tensor):  # The limb is a massless link between two joints.
        return 0.0, to_principal @ (row.center or row.hinge or ZERO), ZERO, np.eye(3)
    if not row.center and row.mass:
        raise error("center", "this is missing. Add its centre of mass, as a list of 3 numbers.")
    if not (row.inertia or row.tensor):
        raise error("inertia", "this is missing. Add three principal moments, or a tensor.")
    tensor = np.array(row.tensor) if row.tensor else np.diag(row.inertia or ())
    if tensor.any():
        moments, axes = diagonalised((tensor + tensor.T) / 2, _TENSOR_NOISE)
    else:  # The limb is a point mass.
        moments, axes = np.zeros(3), np.eye(3)
    if not moments.min() >= 0 or np.abs(tensor - tensor.T).max() > _MOST_ASYMMETRY * moments.max():
        raise error("tensor", "it must be symmetric and positive definite. Check its numbers.")
    return row.mass, to_principal @ (row.center or row.hinge or ZERO), as_vec(moments), axes @ to_principal.T


def _tip(limb_shape: LimbShape, body: Body, joint: Joint) -> Vec:
    """Return the point that leaves a limb's trail: its far end if it swings, or the end of its axle if it spins."""
    if isinstance(joint, Slide):
        return ZERO
    arm = body.center - joint.anchor
    if isinstance(joint, Hinge):
        arm = arm - joint.axis * dot(arm, joint.axis)
    if length(arm) > 0.25 * limb_shape.figure.radius:
        return scale(unit(arm), limb_shape.reach_along(unit(arm)))
    axis = joint.freedoms[-1].angular.plain
    return scale(axis, limb_shape.reach_along(axis))


@lru_cache(maxsize=64)
def _point_mass(mass: float) -> Figure:
    """Return a brass ball of this mass. A massless limb gets one that is too small to be seen."""
    return replace(brass_ball(), radius=max((mass / _BRASS_DENSITY / (4 / 3 * pi)) ** (1 / 3), 1e-6))


def _keyframes(row: LimbTable, name: str, pose: PoseTable | None) -> Keyframes:
    times, degrees = zip(*(row.angles_deg or [(0.0, 0.0)]), strict=True)
    schedule = Keyframes(times, tuple(map(radians, degrees)), row.spin or 0.0)
    if pose and name in dict(pose.angles_deg):
        return Keyframes(angles=(radians(dict(pose.angles_deg)[name]),))
    if pose and pose.time is not None and not row.spin:
        return Keyframes(angles=(schedule.piece(pose.time).value,))
    return schedule


@lru_cache(maxsize=64)
def _figure(shape: Shape | None, _: int, gyration: Vec) -> Figure:
    """Return a limb's figure in its principal axes. Different shapes can compare equal, so the id is in the key."""
    return figure_of(shape, np.eye(3), np.diag(gyration), None)
