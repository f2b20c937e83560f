"""Forces and strikes act at one point of the body or of a limb."""

from functools import partial

from ..kind import Display, Kind, Sidebar
from . import controls, explain, table

FORCE = Kind(
    "force",
    "Force",
    table.ForceTable,
    table.build_forces,
    most_rows=100,
    implies=table.implies,
    display=Display(explain.OVERLAYS, theory=explain.theory, shown=("forces",), times=table.force_times),
    sidebar=Sidebar(
        controls.first_force, "A steady push at one point, like a thruster's.", partial(controls.controls, "force")
    ),
)

STRIKE = Kind(
    "strike",
    "Strike",
    table.StrikeTable,
    table.build_strikes,
    most_rows=1000,
    check_start=table.check_strikes,
    display=Display(explain.OVERLAYS, shown=("forces",), times=table.strike_times),
    sidebar=Sidebar(controls.first_strike, "A sudden blow at one point.", partial(controls.controls, "strike")),
)
