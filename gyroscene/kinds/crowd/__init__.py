"""A crowd is many copies of a lane's system, each with its own start."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

_CAMERAS = {"field": "field", "sphere": "home", "angles": "front"}

CROWD = Kind(
    "crowd",
    "Crowd",
    table.CrowdTable,
    table.build,
    display=Display(
        explain.OVERLAYS,
        stage=explain.stage,
        shown=("legend",),
        hides_the_usual=True,
        defaults=lambda lane: {"camera": _CAMERAS[lane.tables["crowd"].layout]},
    ),
    sidebar=Sidebar(
        lambda _: {"crowd": {"count": 900}}, "Hundreds of copies, each with its own tiny nudge.", table.controls
    ),
)
