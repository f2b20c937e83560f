"""Draws the presenter's window: the live picture, the next slide, the notes, the time and the notices."""

from time import strftime

from imgui_bundle import imgui

from ..control.presenter import Presenter
from ..control.workspace import Workspace
from ..explain.sample import LaneSample
from ..view.rect import Rect
from .hud import cards
from .input import pen
from .kit.guard import Guard
from .kit.layout import controls
from .kit.pictures import Pictures, Sprite
from .kit.thumbnails import thumbnail
from .kit.widgets import window
from .panels import Panels
from .sidebar.view_sections import action_buttons

_NOTES_SIZES = (56, 48, 42, 36)
_LONGEST_NOTES = 8000  # The most characters that are shown.
_BUTTONS = {
    "back": "Back",
    "forward": "Next",
    "blank": "Blank",
    "grid": "Slides",
    "pen": "Pen",
    "wipe": "Wipe",
    "panels": "Sidebar",
}
_PICTURE_WIDTH = 0.62  # The live picture takes at most these fractions of the width and of the height.
_PICTURE_HEIGHT = 0.52


class PresenterView:
    def __init__(self, workspace: Workspace, guard: Guard, pictures: Pictures) -> None:
        self._workspace = workspace
        self._guard = guard
        self.panels = Panels(workspace, guard, pictures)
        self._painter = self.panels.painter
        self._scrolled_for = ""

    def draw(self, size: tuple[int, int], live: Sprite, aspect: float, samples: list[LaneSample]) -> None:
        """Draw the talk's view and the panels. `live` is a copy of the audience's picture, whose shape is `aspect`."""
        workspace = self._workspace
        whole = Rect(0, 0, *size)
        sidebar, timeline, strip, area = controls(
            whole, self._painter.unit, workspace.screen.sidebar_contents, workspace.editing
        )
        if workspace.presenter:
            self._guard.run(
                "presenter's view", self._draw_talk, area.inset(self._painter.px(28)), workspace.presenter, live, aspect
            )
        self.panels.draw(whole, (sidebar, timeline, strip), samples)

    def _draw_talk(self, area: Rect, presenter: Presenter, live: Sprite, aspect: float) -> None:
        """Draw the clocks, the audience's picture with the next slide beside it, the buttons and the notes."""
        painter = self._painter
        workspace = self._workspace
        canvas = imgui.get_background_draw_list()
        gap = painter.px(24)
        top = area.top + painter.px(84)
        self._draw_counter_and_clocks(canvas, area, presenter)
        room = Rect(area.left, top, area.left + _PICTURE_WIDTH * area.width, top + _PICTURE_HEIGHT * area.height)
        centred = room.fitted(aspect)
        picture = Rect(area.left, top, area.left + centred.width, top + centred.height)  # In the room's top left.
        self._draw_live_picture(canvas, picture, live)
        beside = Rect(picture.right + gap, top, area.right, picture.bottom)
        self._draw_next_slide(canvas, beside, presenter)
        buttons = Rect(
            area.left - painter.px(20),
            picture.bottom + gap / 4,
            area.right + painter.px(20),
            picture.bottom + painter.px(74),
        )
        with window("buttons", buttons, imgui.WindowFlags_.no_background):
            action_buttons(self.panels.widgets, workspace, _BUTTONS)
        self._draw_notes(
            Rect(buttons.left, buttons.bottom, buttons.right, area.bottom + gap), presenter.slide.words.notes
        )
        cards.notices(painter, imgui.get_foreground_draw_list(), picture, workspace)

    def _draw_live_picture(self, canvas: imgui.ImDrawList, picture: Rect, live: Sprite) -> None:
        """Draw what the audience sees. The pen can draw on it."""
        painter = self._painter
        workspace = self._workspace
        live.draw(canvas, picture)
        border = painter.color("torque" if workspace.screen.blank else "hover")
        canvas.add_rect(picture[:2], picture[2:], border, 0, painter.px(3))
        if workspace.screen.blank:
            middle = (picture.left + picture.right) / 2, (picture.top + picture.bottom) / 2
            painter.fill(canvas, picture, "stage", 0.85)
            painter.write(canvas, *middle, "The screen is blank", painter.px(40), "torque", align=0.5)
        pen.handle(workspace, picture)
        pen.draw(painter, canvas, workspace, picture)

    def _draw_counter_and_clocks(self, canvas: imgui.ImDrawList, area: Rect, presenter: Presenter) -> None:
        painter = self._painter
        pixels = self._painter.px(60)
        minutes, seconds = divmod(int(presenter.elapsed), 60)
        counter = f"{presenter.index + 1} of {len(presenter.talk.slides)}"
        painter.write(canvas, area.left, area.top, counter, pixels, font=painter.bold)
        middle = (area.left + area.right) / 2
        painter.write(canvas, middle, area.top, f"{minutes}:{seconds:02}", pixels, "momentum", painter.bold, align=0.5)
        painter.write(canvas, area.right, area.top, strftime("%H:%M"), pixels, "quiet", align=1)

    def _draw_next_slide(self, canvas: imgui.ImDrawList, rect: Rect, presenter: Presenter) -> None:
        """Draw a thumbnail of the next slide, and under it what the next click will do."""
        painter = self._painter
        pixels = self._painter.px(32)
        next_index = presenter.index + 1
        width = max(min(rect.width, (rect.height - 3 * pixels) * 16 / 9), 2)
        preview = Rect(rect.left, rect.top, rect.left + width, rect.top + width * 9 / 16)
        if next_index < len(presenter.talk.slides):
            thumbnail(painter, canvas, self._workspace, next_index, preview)
            canvas.add_rect(preview[:2], preview[2:], painter.color("hover"), rounding=0, thickness=painter.px(2))
        painter.write(
            canvas, rect.left, preview.bottom + 0.5 * pixels, f"Next click: {presenter.next_click}", pixels, wrap=width
        )

    def _draw_notes(self, rect: Rect, notes: str) -> None:
        """Draw the notes as large as will fit. Notes that are too long for the smallest size scroll."""
        painter = self._painter
        notes = notes[:_LONGEST_NOTES].strip()
        with window("notes", rect, imgui.WindowFlags_.no_background):
            available_width, available_height = imgui.get_content_region_avail()
            wrap = max(available_width, 1)
            for pixels in map(painter.px, _NOTES_SIZES):
                _, height = painter.measure(notes, pixels, None, wrap)
                if height <= available_height:
                    break
            if notes != self._scrolled_for:
                self._scrolled_for = notes
                imgui.set_scroll_y(0)
            x, y = imgui.get_cursor_screen_pos()
            painter.write(imgui.get_window_draw_list(), x, y, notes, pixels, wrap=wrap)
            imgui.dummy((1, height))
