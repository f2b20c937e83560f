"""The keys of [pivot], and where they put the centre of mass."""

from dataclasses import dataclass

import numpy as np

from ...bodies.body_table import BodyTable
from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document, Table
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import ZERO, Vec, length, scale
from ...shapes.figure import box_sides
from ...shapes.shape import Shape, as_vec
from ..form import LaneParts
from ..kind import Site
from .physics import Pivoted


@dataclass(frozen=True)
class PivotTable:
    center_of_mass: Vec | None = key(keys.vector(-1e9, 1e9), None)
    gravity: float = key(keys.number(0), 9.81, restarts=True)


def build(table: PivotTable, site: Site) -> Dynamics:
    free = as_rigid(site.dynamics)
    assert site.body.center_of_mass
    mass = site.body.mass
    return Pivoted(free.inertia, free.applied, free.axes, site.body.center_of_mass, mass * table.gravity, mass)


def offset(table: PivotTable, holder: Table, body: BodyTable, shape: Shape | None) -> Vec:
    center = table.center_of_mass
    if center is None:
        if body.axes == "tensor":
            problem = 'this is missing. With axes = "tensor" the shape cannot supply it. Add a list of 3 numbers.'
            raise holder.error("pivot.center_of_mass", problem)
        if not (shape and shape.pivot):
            problem = "this is missing. Add a list of 3 numbers, from the pivot to the centre of mass."
            raise holder.error("pivot.center_of_mass", problem)
        center = as_vec(-np.array(shape.pivot) @ (shape.axes if body.keeps_own_axes else np.eye(3)))
    off_the_axes = sorted(map(abs, center))[1] > 1e-9 * length(center)
    if off_the_axes and not (body.inertia or body.keeps_own_axes):
        mend = 'Make two of the three numbers zero, or put axes = "own" in [body].'
        raise holder.error("pivot.center_of_mass", f"the pivot must lie on a principal axis of the shape. {mend}")
    return (center[0] + 0.0, center[1] + 0.0, center[2] + 0.0)


def first(lane: LaneParts) -> Document:
    """At the shape's own pivot, or a little way down its z axis."""
    body = lane.body
    if body.shape and body.shape.pivot:
        return {"pivot": {}}
    arm = 0.3 * min(box_sides(scale(body.inertia, 1 / body.mass)))
    return {"pivot": {"center_of_mass": (0.0, 0.0, float(f"{arm:.2g}"))}}


def for_a_new_shape(lane: LaneParts, shape: Shape | None) -> Document:
    """One with no pivot of its own is held from a little below."""
    if shape is None:
        return from_the_shape(lane)
    below = -float(shape.surface.bounds[0][2]) + 0.25 * shape.surface.radius_about(ZERO)
    return {"center_of_mass": None if shape.pivot else (0.0, 0.0, below)}


def from_the_shape(lane: LaneParts) -> Document:
    return {"center_of_mass": lane.body.center_of_mass}
