"""Wheels are rotors that motors turn inside the body."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

WHEELS = Kind(
    "wheel",
    "Wheel",
    table.WheelTable,
    table.build,
    most_rows=8,
    live=True,
    display=Display(explain.OVERLAYS, sections=explain.SECTIONS, theory=explain.theory, shown=("wheels",)),
    sidebar=Sidebar(table.first, "A wheel along the spin. Its slider turns the body the other way."),
)
