"""This module builds a system on a [pivot], and gives the keys with which the sidebar adds a pivot."""

from ...bodies.pivot import PivotTable
from ...formats.table import Document
from ...physics.forces import Weight
from ...physics.rotation import length, scale, to_body, unit
from ...physics.supports import Pivot
from ...shapes.figure import box_sides
from ..building import BuildContext, snap_to_integers
from ..form import LaneParts


def build(table: PivotTable, context: BuildContext) -> BuildContext:
    assert context.body.center_of_mass
    arm = to_body(context.system.own_axes, context.body.center_of_mass)
    weight = Weight(snap_to_integers(unit(arm)), length(arm)) if any(arm) else Weight()
    return context.with_system(support=Pivot(), gravity=table.gravity, forces=(*context.system.forces, weight))


def first(lane: LaneParts) -> Document:
    """Return the changes that add a pivot, at the shape's own pivot or else a little way down its z axis."""
    body = lane.body
    if body.shape and body.shape.pivot:
        return {"pivot": {}}
    arm = 0.3 * min(box_sides(scale(body.inertia, 1 / body.mass)))
    return {"pivot": {"center_of_mass": (0.0, 0.0, float(f"{arm:.2g}"))}}
