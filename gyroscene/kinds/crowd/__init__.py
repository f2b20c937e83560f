"""Many copies of a lane's body, each with its own starting spin."""

from ..kind import Kind
from . import explain, table

_TAKES = "a crowd takes torques, a pivot, a damper and an orbit, and no more"

CROWD = Kind(
    "crowd",
    "Crowd",
    table.CrowdTable,
    lambda _, site: site.dynamics,
    clashes=dict.fromkeys(("axle", "wheel", "ground", "flight"), _TAKES),
    members=table.members,
    overlays=explain.OVERLAYS,
    stage=explain.stage,
    hides_the_usual=True,
    shown=("legend",),
    camera=lambda lane: "field" if lane.tables["crowd"].layout == "field" else None,
    tip="Hundreds of copies, each with its own tiny nudge.",
    first=lambda _: {"crowd": {"count": 900}},
    controls=table.controls,
)
