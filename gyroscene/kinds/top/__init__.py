"""A top is a body on a pivot, under gravity."""

from ...bodies.pivot import PivotTable
from ..kind import Display, Kind, Sidebar
from . import controls, equations, in_angles, overlays, plots, table, theory

TOP = Kind(
    "pivot",
    "Pivot",
    PivotTable,
    table.build,
    holds="a pivot holds the body at one point",
    models=(in_angles.MODEL,),
    display=Display(overlays.OVERLAYS, plots.PLOTS, equations.SECTIONS, theory.theory, overlays.stage),
    sidebar=Sidebar(
        table.first,
        "It turns about a fixed point under gravity, as a top does.",
        controls.controls,
        sets_the_start=True,
    ),
)
