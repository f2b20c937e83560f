"""The ground, level or sloping, and what a body touches it with."""

from ..kind import Kind
from . import explain, table, theory

CONTACT = Kind(
    "contact",
    "Contact",
    table.ContactTable,
    lambda _, site: site.dynamics,  # The ground reads them.
    most_rows=table.MOST_CONTACTS,
    controls=lambda _: None,
)

GROUND = Kind(
    "ground",
    "Ground",
    table.GroundTable,
    table.build,
    figure=explain.figure,
    started=table.started,
    overlays=explain.OVERLAYS,
    plots=explain.PLOTS,
    sections=explain.SECTIONS,
    theory=theory.theory,
    stage=explain.stage,
    shown=("contact",),
    tip="Drop it on a floor, where it bounces, slides and rolls.",
    first=table.first,
    controls=table.controls,
)
