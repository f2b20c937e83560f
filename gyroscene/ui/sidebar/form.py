"""What a section for the selected lane is handed."""

from collections.abc import Callable
from typing import NamedTuple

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

    def edit(self, changes: Document, afresh: bool = False) -> None:
        """To the lane's tables, and so to every lane that shares them."""
        self.ui.later(self.change_lane, changes, afresh)

    def edit_scene(self, changes: Document) -> None:
        self.ui.later(self.change_scene, changes, False)
