"""The keys of [[limb]] and [pose]."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import radians
from pathlib import Path

import numpy as np

from ...bodies.body import IMPOSSIBLE_MOMENTS, is_real
from ...bodies.body_table import SHAPE
from ...formats import keys
from ...formats.errors import InputError, shown, unknown
from ...formats.keys import Codec, key
from ...formats.table import HUGE, Table
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import Vec, turn_onto, unit
from ...physics.state import SPIN_LIMIT
from ...shapes.figure import Figure, figure_of
from ...shapes.library import load_shape
from ...shapes.mass import Floats, diagonalised
from ...shapes.shape import Shape, as_axes, as_vec
from ..kind import Refuse, Site
from .motion import Schedule
from .physics import Articulated
from .pose import Limb

_MOST_KEYS = 1000
_EASED_PEAK = 1.5  # times the mean rate
Keyframes = tuple[tuple[float, float], ...]


def _read_keyframes(table: Table, name: str) -> Keyframes:
    rows = table.raw(name)
    if not isinstance(rows, list | tuple) or not 1 <= len(rows) <= _MOST_KEYS:
        raise table.expected(name, f"1 to {_MOST_KEYS:,} pairs of a time and an angle, such as [[1, 0], [2, 90]]")
    named = {f"key {number}": row for number, row in enumerate(rows, 1)}
    pairs = table.within(name, named)
    frames = tuple((time, angle) for time, angle in (pairs.numbers(key, 2, None, -1e9, 1e9) for key in named))
    for (before, start), (time, end) in pairwise(frames):
        if time <= before:
            raise table.error(
                name, f"the key at {time:g} s follows the one at {before:g} s. Put them in order of time."
            )
        if _EASED_PEAK * radians(abs(end - start)) > SPIN_LIMIT * (time - before):
            raise table.error(
                name, f"the move at {before:g} s passes the limit of {SPIN_LIMIT:,g} rad/s. Give it longer."
            )
    return frames


_POINT = keys.vector(-1e9, 1e9)


@dataclass(frozen=True, kw_only=True)
class LimbTable:
    name: str = key(keys.TEXT, "")
    parent: str = key(keys.TEXT, "", restarts=True)
    shape: Path | None = key(SHAPE, None, excludes=("center", "inertia", "tensor"), compare=False)
    mass: float | None = key(keys.POSITIVE, None, restarts=True)
    center: Vec | None = key(_POINT, None, restarts=True)
    inertia: Vec | None = key(keys.vector(1 / HUGE), None, restarts=True)
    tensor: tuple[Vec, Vec, Vec] | None = key(keys.MATRIX, None, excludes=("inertia",), restarts=True)
    hinge: Vec = key(_POINT, restarts=True)
    axis: Vec = key(keys.DIRECTION, restarts=True)
    angles_deg: Keyframes | None = key(Codec(_read_keyframes), None)
    spin: float | None = key(keys.number(-SPIN_LIMIT, SPIN_LIMIT), None, excludes=("angles_deg",))


def _read_held(table: Table, name: str) -> tuple[tuple[str, float], ...]:
    given = table.raw(name)
    angles = table.table(name, [limb.strip().lower() for limb in given] if isinstance(given, dict) else ())
    return tuple((limb, angles.number(limb, None, -1e6, 1e6)) for limb in keys.tidied(given))


@dataclass(frozen=True)
class PoseTable:
    """Limbs that are held by hand, in place of following their keys."""

    time: float | None = key(keys.number(0, 1e9), None)  # all of them, as their keys have them then
    angles_deg: tuple[tuple[str, float], ...] = key(Codec(_read_held, lambda held, _: dict(held)), ())


def name_of(row: LimbTable, index: int) -> str:
    return row.name.strip().lower() or f"limb {index + 1}"


def check_pose(pose: PoseTable, site: Site) -> Dynamics:
    """The limbs have read it already."""
    names = [name_of(row, index) for index, row in enumerate(site.tables["limb"] or ())]
    if not names:
        raise site.error("pose", "this body has no limbs to pose. Remove it, or add a [[limb]].")
    for name, _ in pose.angles_deg:
        if name not in names:
            raise site.error("pose.angles_deg", unknown("limb", name, names))
    return site.dynamics


def build(rows: tuple[LimbTable, ...], site: Site) -> Dynamics:
    trunk = as_rigid(site.dynamics)
    limbs: list[Limb] = []
    figures = []
    for index, row in enumerate(rows):
        limb, figure = _limb(row, index, limbs, site)
        limbs.append(limb)
        figures.append(figure)
    fall = trunk.fall and trunk.fall._replace(mass=site.body.mass + sum(limb.mass for limb in limbs))
    return Articulated(
        site.body.mass, trunk.inertia, tuple(limbs), trunk.applied, trunk.axes, trunk.fixed_axis, fall, tuple(figures)
    )


def warnings(body: Articulated) -> list[str]:
    impossible = (limb for limb in body.limbs if not is_real(np.diag(limb.moments)))
    return [f"The limb {shown(limb.name)} is impossible. {IMPOSSIBLE_MOMENTS}" for limb in impossible]


def _limb(row: LimbTable, index: int, earlier: list[Limb], site: Site) -> tuple[Limb, Figure]:
    def error(key: str, problem: str) -> InputError:
        return site.error(f"limb {index + 1}, {key}", problem)

    names = [limb.name for limb in earlier]
    name = name_of(row, index)
    parent = row.parent.strip().lower()
    if name in names:
        raise error("name", f"two limbs are named {shown(name)}. Rename one.")
    if parent not in ("", "body", *names):
        every = [name_of(other, place) for place, other in enumerate(site.tables["limb"])]
        later = f"{shown(row.parent)} must come before this limb. Move it up."
        raise error("parent", later if parent in every else unknown("limb", row.parent, ["body", *names]))
    principal = np.array(site.body.principal_axes)
    turn = principal @ site.axes_of("limb")
    origin = principal @ site.body.origin
    if row.shape:
        try:
            shape = load_shape(row.shape)
        except InputError as problem:
            raise error("shape", str(problem)) from None
        mass = row.mass or shape.mass
        drawn = principal @ site.body.from_the_file  # It is drawn in the coordinates of the body's file.
        center = drawn @ shape.center_of_mass
        moments = as_vec(mass * np.array(shape.gyration))
        axes = np.array(shape.axes) @ drawn.T
    else:
        shape = None
        mass, center, moments, axes = _typed_mass(row, turn, error)
    limb = Limb(
        name,
        names.index(parent) if parent in names else -1,
        mass,
        as_vec(center + origin),
        moments,
        turn_onto(*as_axes(axes)),
        as_vec(turn @ row.hinge + origin),
        unit(as_vec(turn @ row.axis)),
        _schedule(row, name, site.tables["pose"]),
    )
    return limb, _figure(shape, id(shape), as_vec(np.array(moments) / mass))


def _typed_mass(row: LimbTable, turn: Floats, error: Refuse) -> tuple[float, Floats, Vec, Floats]:
    """Its mass, its centre, its principal moments, and their axes as rows."""
    if not row.mass:
        raise error("mass", "this is missing. Give the limb a shape, or a mass with its center and its inertia.")
    if not row.center:
        raise error("center", "this is missing. Add its centre of mass, as a list of 3 numbers.")
    if not (row.inertia or row.tensor):
        raise error("inertia", "this is missing. Add three principal moments, or a tensor.")
    tensor = np.array(row.tensor) if row.tensor else np.diag(row.inertia or ())
    moments, axes = diagonalised((tensor + tensor.T) / 2, 1e-14)
    if not moments.min() > 0 or np.abs(tensor - tensor.T).max() > 1e-9 * moments.max():
        raise error("tensor", "it must be symmetric and positive definite. Check its numbers.")
    return row.mass, turn @ row.center, as_vec(moments), axes @ turn.T


def _schedule(row: LimbTable, name: str, pose: PoseTable | None) -> Schedule:
    times, degrees = zip(*(row.angles_deg or [(0.0, 0.0)]), strict=True)
    schedule = Schedule(times, tuple(map(radians, degrees)), row.spin or 0.0)
    if pose and name in dict(pose.angles_deg):
        return Schedule(angles=(radians(dict(pose.angles_deg)[name]),))
    if pose and pose.time is not None and not row.spin:
        return Schedule(angles=(schedule.at(pose.time)[0],))
    return schedule


@lru_cache(maxsize=64)
def _figure(shape: Shape | None, _: int, gyration: Vec) -> Figure:
    """In its own principal axes. Shapes that look different may be equal, so the id of one tells them apart."""
    return figure_of(shape, np.eye(3), np.diag(gyration), None)
