"""A body that is free to move, under gravity."""

from ..kind import Kind
from . import explain, table

FLIGHT = Kind(
    "flight",
    "Throw",
    table.FlightTable,
    table.build,
    clashes={
        "pivot": "this sets the body free to move, so no pivot can hold it",
        "axle": "this sets the body free to move, so no axle can hold it",
        "orbit": "a body in orbit already goes where its orbit takes it",
    },
    implied_by=table.implied_by,
    started=table.started,
    overlays=explain.OVERLAYS,
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    theory=explain.theory,
    stage=explain.stage,
    shown=("path",),
    camera=explain.camera,
    views={"flight": "Whole flight"},
    tip="Throw it: its centre of mass follows a parabola, whatever its spin.",
    first=table.first,
    controls=table.controls,
)
