"""Declares the keys of [pivot], and finds the centre of mass from them."""

from dataclasses import dataclass

import numpy as np

from ..formats import keys
from ..formats.keys import key
from ..formats.table import Table
from ..physics.contact import STANDARD_GRAVITY
from ..physics.rotation import ZERO, Vec, length
from ..shapes.shape import Shape, as_vec
from .body_table import BodyTable


@dataclass(frozen=True)
class PivotTable:
    center_of_mass: Vec | None = key(keys.vector(-1e9, 1e9), None)
    gravity: float = key(keys.number(0), STANDARD_GRAVITY, restarts=True)


def center_from_the_pivot(table: PivotTable, holder: Table, body: BodyTable, shape: Shape | None) -> Vec:
    """Return the centre of mass from the pivot, in the body's own axes. `holder` is the table that has [pivot]."""
    center = table.center_of_mass
    if center is None:
        if body.axes == "tensor":
            problem = 'this is missing. With axes = "tensor" the shape cannot supply it. Add a list of 3 numbers.'
            raise holder.error("pivot.center_of_mass", problem)
        if not (shape and shape.pivot):
            problem = "this is missing. Add a list of 3 numbers, from the pivot to the centre of mass."
            raise holder.error("pivot.center_of_mass", problem)
        # The shape gives the pivot from the centre of mass, in its principal axes, so the vector is reversed.
        axes = shape.axes if body.keeps_own_axes else np.eye(3)
        center = as_vec(-np.array(shape.pivot) @ axes)
    # A point on an axis has only one component that is more than rounding error.
    second_largest = sorted(map(abs, center))[1]
    off_the_axes = second_largest > 1e-9 * length(center)
    if off_the_axes and not (body.inertia or body.keeps_own_axes):
        advice = 'Make two of the three numbers zero, or put axes = "own" in [body].'
        raise holder.error("pivot.center_of_mass", f"the pivot must lie on a principal axis of the shape. {advice}")
    return (center[0] + 0.0, center[1] + 0.0, center[2] + 0.0)  # Adding zero turns −0.0 into 0.0.


def center_for_a_new_shape(shape: Shape) -> Vec | None:
    """Return a centre of mass that puts the pivot a little below the shape, or None if the shape has its own pivot."""
    (_, _, lowest_z), _ = shape.surface.bounds
    clearance = 0.25 * shape.surface.radius_about(ZERO)
    height = -float(lowest_z) + clearance
    return None if shape.pivot else (0.0, 0.0, height)
