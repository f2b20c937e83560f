"""Draws the sidebar's section that adds a kind, with one click, to all the lanes or to the selected lane."""

from imgui_bundle import imgui

from ...control.player import Player
from ...control.scene_edits import with_kind
from ...formats.errors import InputError
from ...kinds import KINDS
from ...kinds.kind import Kind
from ...scene.scene import Scene
from ...scene.write import with_changes
from ..kit.widgets import Widgets


class Additions:
    def __init__(self, ui: Widgets) -> None:
        self._ui = ui
        self._checked_for: tuple[object, int] | None = None
        self._possible: dict[bool, list[Kind]] = {}  # The kinds that can be added to one lane (True) or to all (False).

    def draw(self, player: Player) -> None:
        """Draw a button for each kind of physics that can be added, to all the lanes or to the selected lane alone."""
        ui = self._ui
        scene = player.scene
        if not ui.collapsing_header("Add physics", "Add a support, a force or a moving part to the body."):
            return
        self._find_possible_kinds(scene, player.selected)
        if not any(self._possible.values()):
            ui.words("Nothing more can be added to these lanes.", "quiet")
        for alone, kinds in self._possible.items():
            if not kinds:
                continue
            if len(scene.lanes) > 1:
                ui.words(f"To lane {player.selected + 1} alone" if alone else "To all the lanes", "quiet")
            suffix = "##alone" if alone else ""  # ImGui hides the suffix, but tells the buttons apart by it.
            tips = {kind.title + suffix: kind.sidebar.tip for kind in kinds}
            if (picked := ui.buttons(tips, across=3)) is not None:
                ui.later(player.change, with_kind(scene, player.selected, kinds[picked], alone))

    def _find_possible_kinds(self, scene: Scene, index: int) -> None:
        """Find the kinds that the scene would accept. This is slow, so it waits while a slider is dragged."""
        is_up_to_date = self._checked_for and self._checked_for[0] is scene.setup and self._checked_for[1] == index
        if is_up_to_date or (self._possible and imgui.is_any_item_active()):
            return
        self._checked_for = (scene.setup, index)
        choices = (False, True) if len(scene.lanes) > 1 else (False,)
        self._possible = {alone: [kind for kind in KINDS if _can_add(scene, index, kind, alone)] for alone in choices}


def _can_add(scene: Scene, index: int, kind: Kind, alone: bool) -> bool:
    if not kind.sidebar.add or (kind in scene.lanes[index].kinds and not kind.most_rows):
        return False
    try:
        with_changes(scene, with_kind(scene, index, kind, alone), "")
    except InputError:
        return False
    return True
