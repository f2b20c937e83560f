"""Draws the scene picker: a gallery of every bundled scene and talk, and a box that searches them."""

from itertools import groupby

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...formats.image import load_picture
from ...scene.library import GalleryEntry, search
from ...view.rect import Rect
from ..kit.painter import SMALL
from ..kit.widgets import Widgets

_CARD_WIDTH = 330


class Picker:
    def __init__(self, ui: Widgets, workspace: Workspace) -> None:
        self._ui = ui
        self._workspace = workspace
        self._query = ""

    def draw(self) -> None:
        """Draw the open scene's title as a drop-down list, which holds the search box and the gallery."""
        ui = self._ui
        painter = self._ui.painter
        title, description = self._workspace.player.heading
        available_width = imgui.get_content_region_avail().x - painter.px(64)
        pixels = painter.size_to_fit(title, 30, available_width, painter.bold)
        imgui.push_font(painter.bold, pixels)
        title = painter.shortened(title, pixels, available_width, painter.bold)
        if ui.begin_choice("scene", title, description or "Pick a scene."):
            width = max(min(painter.px(1500), imgui.get_io().display_size.x - painter.px(80)), pixels)
            entries = self._draw_search_box(width)
            self._draw_gallery(entries, width)
            imgui.end_combo()
        imgui.pop_font()

    def _draw_search_box(self, width: float) -> list[GalleryEntry]:
        """Draw the focused search box, and return the matching entries. Enter opens the first match."""
        if imgui.is_window_appearing():
            self._query = ""
        if imgui.is_window_appearing() or imgui.is_key_released(imgui.Key.enter):  # Enter may have found nothing.
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(width)
        flags = imgui.InputTextFlags_.enter_returns_true
        entered, self._query = imgui.input_text_with_hint("##search", "Type to search", self._query, flags)
        found = search(self._query)
        if entered and found:
            self._ui.later(self._workspace.files.open, found[0].name)
            imgui.close_current_popup()
        return found

    def _draw_gallery(self, entries: list[GalleryEntry], width: float) -> None:
        ui = self._ui
        if not entries:
            ui.words("No scene has all of those words.", "quiet")
        gap = ui.painter.px(12)
        columns = max(int(width // ui.painter.px(_CARD_WIDTH)), 1)
        card_width = max((width - gap * (columns - 1)) // columns, 2)
        for group, members in groupby(entries, lambda entry: entry.group):
            ui.heading(group)
            for index, entry in enumerate(members):
                if index % columns:
                    imgui.same_line(spacing=gap)
                self._draw_card(entry, card_width)

    def _draw_card(self, entry: GalleryEntry, width: float) -> None:
        """Draw an entry as a picture over a title, with its description as the tooltip."""
        painter = self._ui.painter
        pixels = painter.px(SMALL)
        x, y = imgui.get_cursor_screen_pos()
        picture_width = int(width)
        picture_height = max(round(width * 9 / 16), 1)
        size = (picture_width, picture_height)
        open_title, _ = self._workspace.player.heading
        is_open = entry.title == open_title
        with self._ui.scope(entry.group):
            clicked, _ = imgui.selectable(f"##{entry.name}", is_open, size=(width, picture_height + 1.5 * pixels))
            if clicked:
                self._ui.later(self._workspace.files.open, entry.name)
        if not imgui.is_item_visible():
            return
        self._ui.tip(entry.description)
        canvas = imgui.get_window_draw_list()
        picture = painter.pictures.sprite((entry.name, size), lambda: load_picture(entry.picture).pixels(*size))
        picture.draw(canvas, Rect(round(x), round(y), round(x) + picture_width, round(y) + picture_height))
        title = painter.shortened(entry.title, pixels, width, painter.bold)
        painter.write(canvas, x, y + picture_height + 0.15 * pixels, title, pixels, font=painter.bold)
