"""The Equations tab, and sections shown large."""

from collections.abc import Sequence
from typing import NamedTuple

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...explain.blocks import Block, Code, Formula, Words
from ...explain.equations import SECTIONS
from ...explain.kinds import kind_of, offered
from ...explain.sample import LaneSample
from ...view.rect import Rect
from ..kit.painter import SMALL, Painter
from ..kit.typeset import Typesetter, role_at
from ..kit.widgets import Widgets
from .state_section import theory_beside_measurement

_USUAL, _LARGEST = 31, 64


class Heading(NamedTuple):
    text: str


class EquationsPanel:
    def __init__(self, ui: Widgets) -> None:
        self._ui = ui
        self._painter: Painter = ui.painter
        self._typesetter = Typesetter(ui.painter)
        self.lit: str | None = None  # the role of the term under the pointer
        self._fitted: dict[object, tuple[int, float]] = {}

    def tab(self, workspace: Workspace, samples: list[LaneSample]) -> None:
        player = workspace.player
        ui, lane, now = self._ui, samples[player.selected], player.run.now
        others = [samples[index] for index in player.visible]
        if alone := workspace.screen.alone:
            if ui.button("\uf066  All sections", "Back to the whole derivation."):
                ui.later(workspace.arrange, alone=None)
            (x, y), (width, height) = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
            self.large(imgui.get_window_draw_list(), Rect(x, y, x + width, y + height), [alone], lane, others)
            return
        names = dict.fromkeys((*kind_of(lane.dynamics).sections, *offered(SECTIONS, "sections", [lane.dynamics])))
        for number, name in enumerate((name for name in names if SECTIONS[name].applies(others)), 1):
            imgui.set_next_item_allow_overlap()
            is_open = ui.fold(
                f"{number}   {SECTIONS[name].title}###{name}", "Fold or unfold this section.", opened=True
            )
            side = imgui.get_frame_height()
            imgui.same_line(imgui.get_content_region_avail().x - side)
            if ui.button(f"\uf065##{name}", "Show this section alone, large enough for the back row.", side):
                ui.later(workspace.arrange, alone=name)
            if is_open:
                self._flow(SECTIONS[name].write(lane, others))
        if ui.fold("Theory beside measurement", "What the closed forms predict for the selected lane.", opened=True):
            theory_beside_measurement(ui, player.lane, now.time)

    def _flow(self, blocks: list[Block]) -> None:
        painter, canvas, room = (
            self._painter,
            imgui.get_window_draw_list(),
            max(imgui.get_content_region_avail().x, 1),
        )
        for block in blocks:
            pixels = painter.px(_USUAL)
            if isinstance(block, Formula):
                width = self._typesetter.lay_out(block.markup, pixels, room - pixels).width + pixels
                pixels = max(min(pixels, int(pixels * room / width)), 4)
            x, y = imgui.get_cursor_screen_pos()
            imgui.dummy((room, self._height(block, pixels, room)))
            if imgui.is_item_visible():
                self._draw(canvas, block, pixels, x, y, room, imgui.is_window_hovered())

    def large(
        self,
        canvas: imgui.ImDrawList,
        rect: Rect,
        names: Sequence[str],
        lane: LaneSample,
        lanes: list[LaneSample],
    ) -> None:
        """Sections at the largest size that fits the rectangle."""
        blocks: list[Block | Heading] = []
        for name in names:
            blocks += [Heading(SECTIONS[name].title), *SECTIONS[name].write(lane, lanes)]
        room = max(rect.width, 1)
        key = (*(block[0] for block in blocks), rect, self._painter.unit)
        if key not in self._fitted:
            self._fitted = dict(list(self._fitted.items())[-64:]) | {key: self._largest(blocks, room, rect.height)}
        pixels, height = self._fitted[key]
        y = rect.top + max(rect.height - height, 0) * 0.35
        for block in blocks:
            self._draw(canvas, block, pixels, rect.left, y, room, True)
            y += self._height(block, pixels, room) + 0.3 * pixels

    def _largest(self, blocks: list[Block | Heading], room: float, tall: float) -> tuple[int, float]:
        for size in (_LARGEST, 56, 48, 42, 37, 33, 30, 27, 24, 20):
            pixels = self._painter.px(size)
            height = sum(self._height(block, pixels, room) + 0.3 * pixels for block in blocks)
            formulas = (
                self._typesetter.lay_out(b.markup, pixels, room - pixels) for b in blocks if isinstance(b, Formula)
            )
            if height <= tall and all(box.width <= room - pixels / 2 for box in formulas):
                break
        return pixels, height

    def _words_size(self, pixels: int) -> int:
        return max(self._painter.px(SMALL), round(0.68 * pixels))

    def _code_size(self, block: Code, pixels: int, room: float) -> int:
        """Smaller, if that keeps its lines whole."""
        width = self._painter.measure(block.text, pixels, self._painter.mono)[0]
        return max(min(pixels, int(0.97 * pixels * room / max(width, 1))), self._painter.px(22))

    def _height(self, block: Block | Heading, pixels: int, room: float) -> float:
        if isinstance(block, Formula):
            return self._typesetter.lay_out(block.markup, pixels, room - pixels).height + 0.1 * pixels
        if isinstance(block, Code):
            return self._painter.measure(block.text, self._code_size(block, pixels, room), self._painter.mono, room)[1]
        if isinstance(block, Words):
            return self._painter.measure(block.text, self._words_size(pixels), None, room)[1]
        return 1.2 * self._painter.px(44)

    def _draw(
        self,
        canvas: imgui.ImDrawList,
        block: Block | Heading,
        pixels: int,
        x: float,
        y: float,
        room: float,
        hovered: bool,
    ) -> None:
        painter = self._painter
        if isinstance(block, Heading):
            painter.write(
                canvas, x, y, block.text, painter.fitting(block.text, 44, room, painter.bold), font=painter.bold
            )
        elif isinstance(block, Code):
            size = self._code_size(block, pixels, room)
            for line in block.text.split("\n"):
                role = "quiet" if line.lstrip().startswith("#") else "text"
                y += painter.write(canvas, x, y, line or " ", size, role, painter.mono, wrap=room)[1]
        elif isinstance(block, Words):
            painter.write(canvas, x, y, block.text, self._words_size(pixels), block.role, wrap=room)
        else:
            box, left = self._typesetter.lay_out(block.markup, pixels, room - pixels), x + 0.4 * pixels
            self._typesetter.draw(canvas, box, left, y, block.numbers)
            pointer = imgui.get_mouse_pos()
            if hovered and y <= pointer.y <= y + box.height:
                self.lit = role_at(box, pointer.x - left, pointer.y - y) or self.lit
