"""Defines the form that a sidebar section uses to read and edit the selected lane."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from ..formats.table import Document
from ..formats.units import SPIN_UNITS
from ..kinds.form import Controls
from ..scene.setup import LaneSetup, Setup
from . import scene_edits

_UNITS = {name: (name, f"1 {name} is {size:.6g} rad/s.") for name, size in SPIN_UNITS.items()}


Ui = TypeVar("Ui", bound=Controls, covariant=True)


class LaneForm(NamedTuple, Generic[Ui]):
    ui: Ui
    setup: Setup
    selected: int
    time: float
    change_lane: Callable[[Document, bool], None]
    change_scene: Callable[[Document, bool], None]

    @property
    def lane(self) -> LaneSetup:
        return self.setup.lanes[self.selected]

    def sharing(self, table: str) -> list[LaneSetup]:
        """Return the lanes that an edit of this table reaches."""
        if table in self.lane.spec.given:
            return [self.lane]
        return [lane for lane in self.setup.lanes if table not in lane.spec.given]

    def edit(self, changes: Document, afresh: bool = False) -> None:
        """Queue changes to the lane's tables, and so to every lane that shares them."""
        self.ui.later(self.change_lane, changes, afresh)

    def heading_with_units(self, heading: str) -> None:
        self.ui.label(heading, width=280, bold=True)
        if units := self.ui.choice("units", self.lane.start_table.units, _UNITS, "The same spin, in other units."):
            self.ui.later(self.change_scene, scene_edits.with_units(self.setup, self.selected, units), False)
