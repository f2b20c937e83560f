"""The ground is a level or sloping plane, and the contacts are what a body touches it with."""

from ..kind import Display, Kind, Sidebar
from . import contacts, explain, table, theory

CONTACT = Kind(
    "contact",
    "Contact",
    contacts.ContactTable,
    lambda _, context: context,  # The ground's own build reads the contacts.
    most_rows=contacts.MOST_CONTACTS,
    sidebar=Sidebar(controls=lambda _: None),
)

GROUND = Kind(
    "ground",
    "Ground",
    table.GroundTable,
    table.build,
    check_start=table.check_start,
    display=Display(
        explain.OVERLAYS, explain.PLOTS, explain.SECTIONS, theory.theory, explain.stage, explain.figure, ("contact",)
    ),
    sidebar=Sidebar(table.first, "Drop it on a floor, where it bounces, slides and rolls.", table.controls),
)
