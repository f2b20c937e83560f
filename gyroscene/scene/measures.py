"""Reads the keys of [[marker]] and [[curve]]. They change what is shown and written, and never what is simulated."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10

from ..explain.measures import Marker, Quantity
from ..formats import keys
from ..formats.errors import InputError, shown, unknown
from ..formats.formula import FUNCTIONS, read_formula
from ..formats.keys import key
from ..formats.table import Document, Table
from ..kinds.form import LaneParts
from ..physics.central import central_bodies
from ..physics.points import BodyPoint
from ..physics.rotation import ZERO, Vec, add, to_body, to_world

MOST_MARKERS = 32
MOST_CURVES = 16
MARKER_SHOWS = ("path", "velocity", "acceleration")


@dataclass(frozen=True)
class MarkerTable:
    name: str = key(keys.TEXT)
    on: str = key(keys.TEXT, "")
    at: Vec | None = key(keys.vector(-1e9, 1e9), None)
    show: tuple[str, ...] = key(keys.some_of("thing to show", MARKER_SHOWS), MARKER_SHOWS[:2])


@dataclass(frozen=True)
class CurveTable:
    name: str = key(keys.TEXT)
    formula: str = key(keys.TEXT)
    unit: str = key(keys.TEXT, "")
    dashed: bool = key(keys.FLAG, False)


MARKERS = keys.tables_of(MarkerTable, MOST_MARKERS)
CURVES = keys.tables_of(CurveTable, MOST_CURVES)


def _origin(lane: LaneParts) -> Vec:
    return add(lane.body.origin, lane.body.center_of_mass or ZERO)


def _point_of(row: MarkerTable, body_index: int, lane: LaneParts) -> BodyPoint:
    system = lane.system
    point = (
        to_body(system.own_axes, add(row.at, _origin(lane))) if row.at else central_bodies(system)[body_index].center
    )
    return BodyPoint(body_index, add(point, system.bodies[body_index].center, -1))


def marker_keys(point: BodyPoint, lane: LaneParts) -> Document:
    """Return the `on` and the `at` that put a marker at this point, to about a thousandth of the body's size."""
    system = lane.system
    at = add(to_world(system.own_axes, add(point.arm, system.bodies[point.on].center)), _origin(lane), -1)
    digits = 3 - floor(log10(lane.figure.radius))
    body_key = {"on": system.bodies[point.on].name} if point.on else {}
    return body_key | {"at": [round(component, digits) + 0.0 for component in at]}


def read_markers(rows: Sequence[MarkerTable], lane: LaneParts, limb_names: Sequence[str], table: Table) -> list[Marker]:
    """Return the markers that this lane has. `limb_names` are those of every lane, since they may differ."""
    # A limb's `place` is its index among the system's bodies, in which the main body is 0.
    body_indices = {"": 0, "body": 0} | {lane.system.bodies[limb.place].name: limb.place for limb in lane.limbs}
    markers = []
    names = [row.name.strip().lower() for row in rows]
    for index, (row, name) in enumerate(zip(rows, names, strict=True)):
        if not name or name in names[:index]:
            raise table.error(f"marker {index + 1}, name", 'each marker needs a name of its own, such as "grip".')
        body_name = row.on.strip().lower()
        if body_name in body_indices:
            markers.append(Marker(name, _point_of(row, body_indices[body_name], lane), row.show))
        elif body_name not in limb_names:  # A marker on a limb that only other lanes have is just left out.
            raise table.error(f"marker {index + 1}, on", unknown("limb", row.on, ["body", *limb_names]))
    return markers


def read_curves(rows: Sequence[CurveTable], columns: Sequence[str], table: Table) -> list[Quantity]:
    """Return the curves, each of which may use these columns and the curves before it."""
    known = list(columns)
    curves = []
    for number, row in enumerate(rows, 1):
        name = row.name.strip()
        if not name[:1].isalpha():
            raise table.error(f"curve {number}, name", 'it must begin with a letter, as "speed" does.')
        if name.lower() in map(str.lower, (*known, *FUNCTIONS, "pi", "model", "member")):
            problem = f"{shown(name)} is already the name of a column, a curve or a function. Choose another."
            raise table.error(f"curve {number}, name", problem)
        try:
            curves.append(Quantity(name, read_formula(row.formula, known), row.unit.strip(), row.dashed))
        except InputError as error:
            raise table.error(f"curve {number}, formula", str(error)) from None
        known.append(name)
    return curves
