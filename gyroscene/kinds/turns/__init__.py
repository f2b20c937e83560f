"""Turns are scripted rotations, which show what a rotation is before any dynamics."""

from ..kind import Display, Kind, Sidebar
from . import explain, models, table

TURNS = Kind(
    "turn",
    "Turn",
    table.TurnTable,
    table.build,
    most_rows=1000,
    implies=table.implies,
    check_start=lambda system, start, _: start._replace(omega=(0.0, 0.0, 0.0)),
    models=models.MODELS,
    display=Display(
        explain.OVERLAYS, explain.PLOTS, explain.SECTIONS, explain.theory, shown=("axes", "turn"), hides_the_usual=True
    ),
    sidebar=Sidebar(sets_the_start=True),
)
