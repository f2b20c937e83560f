"""The scene picker: every bundled scene and talk with its description, and a box that searches them."""

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...scene.library import Entry, catalogue, talk_catalogue
from ..kit.painter import SMALL
from ..kit.widgets import Widgets


def matching(query: str) -> list[Entry]:
    """Those that have every word somewhere. One that has this very name comes first."""
    words = query.casefold().split()
    entries = (*catalogue(), *talk_catalogue())
    found = (entry for entry in entries if all(word in " ".join(entry).casefold() for word in words))
    return sorted(found, key=lambda entry: [entry.name] != words)


class Picker:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._query = ""

    def draw(self) -> None:
        ui = self._ui
        painter = self._ui.painter
        scene = self._workspace.player.scene
        room = imgui.get_content_region_avail().x - painter.px(64)
        pixels = painter.fitting(scene.title, 30, room, painter.bold)
        imgui.push_font(painter.bold, pixels)
        title = painter.shortened(scene.title, pixels, room, painter.bold)
        if ui.begin_choice("scene", title, scene.description or "Pick a scene."):
            width = max(min(painter.px(1060), imgui.get_io().display_size.x - painter.px(80)), pixels)
            self._list(self._search(width), width)
            imgui.end_combo()
        imgui.pop_font()

    def _search(self, width: float) -> list[Entry]:
        """It has the keyboard from the start. Enter opens the first match."""
        if imgui.is_window_appearing():
            self._query = ""
        if imgui.is_window_appearing() or imgui.is_key_released(imgui.Key.enter):  # Enter may have found nothing.
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(width)
        flags = imgui.InputTextFlags_.enter_returns_true
        entered, self._query = imgui.input_text_with_hint("##search", "Type to search", self._query, flags)
        found = matching(self._query)
        if entered and found:
            self._ui.later(self._workspace.files.open, found[0].name)
            imgui.close_current_popup()
        return found

    def _list(self, entries: list[Entry], width: float) -> None:
        painter = self._ui.painter
        canvas = imgui.get_window_draw_list()
        group = None
        pixels = painter.px(SMALL)
        shown = self._workspace.player.scene.title
        if not entries:
            self._ui.words("No scene has all of those words.", "quiet")
        for entry in entries:
            if entry.group != group:
                group = entry.group
                self._ui.heading(group)
            x, y = imgui.get_cursor_screen_pos()
            height = pixels + painter.measure(entry.description, pixels, None, width)[1] + painter.px(6)
            if imgui.selectable(f"##{entry.name}", entry.title == shown, 0, (width, height))[0]:
                self._ui.later(self._workspace.files.open, entry.name)
            painter.write(canvas, x, y + painter.px(2), entry.title, pixels, font=painter.bold)
            painter.write(canvas, x, y + pixels + painter.px(4), entry.description, pixels, "quiet", wrap=width)
