"""A damper is a ball in a viscous fluid, inside the body."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

DAMPER = Kind(
    "damper",
    "Damper",
    table.DamperTable,
    table.build,
    display=Display(plots=explain.PLOTS, sections=explain.SECTIONS, theory=explain.theory),
    sidebar=Sidebar(table.first, "A ball in a fluid. It drains the energy, and keeps L."),
)
