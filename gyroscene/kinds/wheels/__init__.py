"""Wheels that motors turn inside the body."""

from ..kind import Kind
from . import explain, table

WHEELS = Kind(
    "wheel",
    "Wheel",
    table.WheelTable,
    table.build,
    most_rows=8,
    clashes={"axle": "an axle carries one rigid body, with nothing that turns inside it"},
    live=True,
    overlays=explain.OVERLAYS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    shown=("wheels",),
    tip="A wheel along the spin. Its slider turns the body the other way.",
    first=table.first,
)
