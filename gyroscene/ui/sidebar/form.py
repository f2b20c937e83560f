"""What a section for the selected lane is handed."""

from collections.abc import Callable
from typing import NamedTuple

from ...control import scene_edits
from ...formats.table import Document
from ...scene.setup import LaneSetup, Setup
from ..kit.widgets import Widgets


class Form(NamedTuple):
    ui: Widgets
    setup: Setup
    selected: int
    time: float
    show: tuple[str, ...]
    change_lane: Callable[[Document, bool], None]
    change_scene: Callable[[Document, bool], None]

    @property
    def lane(self) -> LaneSetup:
        return self.setup.lanes[self.selected]

    def sharing(self, table: str) -> list[LaneSetup]:
        """The lanes that an edit of this table reaches."""
        if table in self.lane.spec.given:
            return [self.lane]
        return [lane for lane in self.setup.lanes if table not in lane.spec.given]

    def edit(self, changes: Document, afresh: bool = False) -> None:
        """To the lane's tables, and so to every lane that shares them."""
        self.ui.later(self.change_lane, changes, afresh)

    def edit_scene(
        self, changes: Document, lane: Document | None = None, afresh: bool = False, alone: bool = False
    ) -> None:
        """Changes to the lane's tables go in the same edit, so that if either part is refused, neither is made."""
        routed = scene_edits.routed(self.setup, self.selected, lane, alone) if lane else {}
        self.ui.later(self.change_scene, routed | changes, afresh)
