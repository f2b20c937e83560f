"""A ball in a fluid, inside the body."""

from ..kind import Kind
from . import explain, table

DAMPER = Kind(
    "damper",
    "Damper",
    table.DamperTable,
    table.build,
    clashes={"axle": "an axle allows no wobble for a damper to drain"},
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    tip="A ball in a fluid. It drains the energy, and keeps L.",
    first=table.first,
)
