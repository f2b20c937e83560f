"""Draws the Equations tab, which shows either all the sections or one section in large type."""

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...explain.blocks import Block, Formula
from ...explain.sample import LaneSample
from ...kinds.combined import SECTIONS, offered_sections
from ...view.rect import Rect
from ..kit.equation_sheet import EquationSheet
from ..kit.painter import Painter
from ..kit.widgets import Widgets
from .state_section import draw_theory_beside_measurement

_TEXT_SIZE = 31


class EquationsPanel:
    def __init__(self, ui: Widgets) -> None:
        self._ui = ui
        self._painter: Painter = ui.painter
        self.sheet = EquationSheet(ui.painter)

    def draw(self, workspace: Workspace, samples: list[LaneSample]) -> None:
        """Draw every section of equations under its own header, or else the one section that is shown alone."""
        player = workspace.player
        ui = self._ui
        lane = samples[player.selected]
        now = player.run.now
        visible = [samples[index] for index in player.visible]
        if alone := workspace.screen.alone:
            if ui.button("\uf066  All sections", "Show the whole derivation again."):
                ui.later(workspace.arrange, alone=None)
            x, y = imgui.get_cursor_screen_pos()
            width, height = imgui.get_content_region_avail()
            self.sheet.draw_fitted(
                imgui.get_window_draw_list(), Rect(x, y, x + width, y + height), [alone], lane, visible
            )
            return
        names = offered_sections(player.lane.setup)
        for number, name in enumerate((name for name in names if SECTIONS[name].applies(visible)), 1):
            imgui.set_next_item_allow_overlap()  # The button that enlarges a section lies on top of its header.
            label = f"{number}   {SECTIONS[name].title}###{name}"
            is_open = ui.collapsing_header(label, "Fold or unfold this section.", opened=True)
            side = imgui.get_frame_height()
            imgui.same_line(imgui.get_content_region_avail().x - side)
            if ui.button(f"\uf065##{name}", "Show this section alone, large enough for the back row.", width=side):
                ui.later(workspace.arrange, alone=name)
            if is_open:
                self._draw_blocks(SECTIONS[name].write(lane, visible))
        tip = "Compare the selected lane with what theory predicts for it."
        if ui.collapsing_header("Theory beside measurement", tip, opened=True):
            draw_theory_beside_measurement(ui, player.lane, now.time)

    def _draw_blocks(self, blocks: list[Block]) -> None:
        """Draw the blocks one under another, and shrink any formula that is too wide even when broken into lines."""
        painter = self._painter
        canvas = imgui.get_window_draw_list()
        available_width = max(imgui.get_content_region_avail().x, 1)
        for block in blocks:
            pixels = painter.px(_TEXT_SIZE)
            if isinstance(block, Formula):
                width = self.sheet.typesetter.lay_out(block.markup, pixels, available_width - pixels).width + pixels
                pixels = max(min(pixels, int(pixels * available_width / width)), 4)
            x, y = imgui.get_cursor_screen_pos()
            imgui.dummy((available_width, self.sheet.height(block, pixels, available_width)))
            if imgui.is_item_visible():
                self.sheet.draw(canvas, block, pixels, x, y, available_width, imgui.is_window_hovered())
