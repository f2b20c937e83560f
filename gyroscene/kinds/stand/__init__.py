"""A stand holds the body at the origin, as the base of a mechanism. It may turn steadily."""

from ..kind import Display, Kind, Sidebar
from . import explain, table

STAND = Kind(
    "stand",
    "Stand",
    table.StandTable,
    table.build,
    holds="a stand holds the body at the origin",
    implies=table.implies,
    check_start=table.check_start,
    display=Display(
        explain.OVERLAYS,
        sections=explain.SECTIONS,
        stage=explain.stage,
        figure=explain.figure,
        shown=("trail", "plots", "rotating-frame"),
        hides_the_usual=True,
        defaults=lambda _: {"plot": "joints"},
        views={"ride-stand": "Ride stand"},
    ),
    sidebar=Sidebar(controls=table.controls, sets_the_start=True),
)
