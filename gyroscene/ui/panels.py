"""Draws the panels that only the speaker uses: the sidebar, the timeline, the strip, the dialog and the grid.

They are drawn in the main window, or else in the presenter's.
"""

from imgui_bundle import imgui

from ..control.workspace import Workspace
from ..explain.sample import LaneSample
from ..view.palette import PALETTES
from ..view.rect import Rect
from .hud import cards
from .hud.timeline import timeline
from .kit.guard import Guard
from .kit.layout import ui_scale
from .kit.painter import Painter
from .kit.pictures import Pictures
from .kit.style import apply_theme
from .kit.thumbnails import grid
from .kit.widgets import Widgets
from .sidebar.file_dialog import FileDialog
from .sidebar.sidebar import Sidebar
from .sidebar.talk_tab import Strip


class Panels:
    def __init__(self, workspace: Workspace, guard: Guard, pictures: Pictures) -> None:
        self._workspace = workspace
        self._guard = guard
        self.painter = Painter(pictures)
        self.widgets = ui = Widgets(self.painter, workspace.notices, workspace.edits)
        self._sidebar = Sidebar(ui, workspace, guard)
        self._strip = Strip(ui, workspace)
        self._dialog = FileDialog(ui, workspace)
        self._themed_for: object = None
        self.highlighted: str | None = None  # The role of the equation's term that is under the pointer.

    def prepare(self, size: tuple[int, int]) -> None:
        """Apply the theme and the text size. Call this before ImGui's frame begins, when it reads its font size."""
        theme, text_size = self._workspace.settings
        if self._themed_for != (size, theme, text_size):
            self._themed_for = (size, theme, text_size)
            self.painter.use(PALETTES[theme], ui_scale(size, text_size))
            apply_theme(self.painter)

    def draw(self, window: Rect, rects: tuple[Rect, Rect, Rect], samples: list[LaneSample]) -> None:
        """Draw the open panels. `rects` holds the rectangles of the sidebar, the timeline and the strip."""
        workspace = self._workspace
        guard = self._guard
        sidebar_rect, timeline_rect, strip_rect = rects
        sheet = self._sidebar.equations.sheet
        sheet.highlighted = None
        if workspace.screen.sidebar:
            guard.run("sidebar", self._sidebar.draw, sidebar_rect, samples)
            guard.run("timeline", timeline, self.widgets, workspace, timeline_rect)
        if workspace.editing:
            guard.run("strip of slides", self._strip.draw, strip_rect)
        if workspace.screen.grid and workspace.presenter and not workspace.screen.dialog:
            guard.run("grid of slides", grid, self.widgets, workspace, window)
        guard.run("file dialog", self._dialog.draw)
        if workspace.screen.help:
            guard.run("help card", cards.draw_help_card, self.painter, imgui.get_foreground_draw_list(), window)
        self.highlighted = sheet.highlighted
