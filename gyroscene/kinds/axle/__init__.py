"""An axle holds the body on a line that is fixed both in the body and in the world."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

AXLE = Kind(
    "axle",
    "Axle",
    table.AxleTable,
    table.build,
    holds="an axle holds the body through its centre of mass",
    check_start=table.check_start,
    display=Display(explain.OVERLAYS, {}, explain.SECTIONS, explain.theory, explain.stage, shown=("bearing",)),
    sidebar=Sidebar(controls=table.controls, sets_the_start=True),
)
