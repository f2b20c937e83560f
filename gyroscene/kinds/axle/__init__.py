"""An axle that is fixed in the body and in the world."""

from ..kind import Kind
from . import explain, table

AXLE = Kind(
    "axle",
    "Axle",
    table.AxleTable,
    table.build,
    clashes={"pivot": "an axle already holds the body, through its centre of mass"},
    started=table.started,
    overlays=explain.OVERLAYS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    stage=explain.stage,
    shown=("bearing",),
    controls=table.controls,
    sets_the_start=True,
)
