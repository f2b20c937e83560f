"""Flight leaves a body free to move, under gravity."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

FLIGHT = Kind(
    "flight",
    "Throw",
    table.FlightTable,
    table.build,
    holds="a throw or the ground leaves the body free to move",
    implies=table.implies,
    display=Display(
        explain.OVERLAYS,
        explain.PLOTS,
        explain.SECTIONS,
        explain.theory,
        explain.stage,
        shown=("path",),
        defaults=explain.scene_defaults,
        views={"flight": "Whole flight"},
    ),
    sidebar=Sidebar(table.first, "Throw it: its centre of mass follows a parabola, whatever its spin.", table.controls),
)
