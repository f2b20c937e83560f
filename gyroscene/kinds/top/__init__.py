"""A body on a pivot, under gravity."""

from ..kind import Kind
from . import controls, equations, in_angles, overlays, plots, table, theory

TOP = Kind(
    "pivot",
    "Pivot",
    table.PivotTable,
    table.build,
    offset=table.offset,
    for_a_new_shape=table.for_a_new_shape,
    from_the_shape=table.from_the_shape,
    overlays=overlays.OVERLAYS,
    plots=plots.PLOTS,
    sections=equations.SECTIONS,
    models=(in_angles.MODEL,),
    theory=theory.theory,
    stage=overlays.stage,
    tip="It turns about a fixed point under gravity, as a top does.",
    first=table.first,
    controls=controls.controls,
    sets_the_start=True,
)
