"""Draws the blocks of equation sections: formulas, words and code."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from imgui_bundle import imgui

from ...explain.blocks import Block, Code, Formula, Words, steps_of
from ...explain.sample import LaneSample
from ...formats.syntax import Line, highlighted
from ...kinds.combined import SECTIONS
from ...view.rect import Rect
from .painter import SMALL, Painter
from .typeset import Typesetter, role_at

_FORMULA_SIZES = (80, 72, 64, 56, 48, 42, 37, 33, 30, 27, 24, 20)
_PROSE_SIZES = (44, 40, 36, 32)
_PROSE_FRACTION = 0.68  # The size of prose, as a fraction of a formula's size.
_HEADING_SIZE = 44
_CODE_LEADING = 1.1
_CACHED_FITS = 64


class Heading(NamedTuple):
    text: str


def _blocks_and_steps(
    names: Sequence[str], lane: LaneSample, lanes: list[LaneSample], headed: bool
) -> tuple[list[Block | Heading], list[int]]:
    """Return the blocks of these sections, and the step at which each block is revealed.

    A step is a click of the talk, counted from 1, and the first heading shows at step 0. With `headed`, each section
    begins with its title.
    """
    blocks: list[Block | Heading] = []
    steps: list[int] = []
    for name in names:
        written = SECTIONS[name].write(lane, lanes)
        before = steps[-1] if steps else 0
        if headed:
            blocks.append(Heading(SECTIONS[name].title))
            steps.append(before + 1 if before else 0)
        blocks += written
        steps += [before + step for step in steps_of(written)]
    return blocks, steps


class EquationSheet:
    """A sheet measures and draws blocks of equations, and notes which term is under the pointer."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self.typesetter = Typesetter(painter)
        self.highlighted: str | None = None  # The colour role of the term under the pointer.
        self._fit_cache: dict[object, list[tuple[int, float]]] = {}

    def draw_fitted(
        self,
        canvas: imgui.ImDrawList,
        rect: Rect,
        names: Sequence[str],
        lane: LaneSample,
        lanes: list[LaneSample],
        revealed: float = inf,
        headed: bool = True,
    ) -> None:
        """Draw these sections at the largest size that fits the rectangle, as far as the step `revealed`."""
        blocks, steps = _blocks_and_steps(names, lane, lanes, headed)
        room = max(rect.width, 1)
        # A block's first field is its text or markup. Its live numbers do not change its size.
        key = (*(block[0] for block in blocks), rect, self._painter.unit)
        if key not in self._fit_cache:
            self._fit_cache = dict(list(self._fit_cache.items())[-_CACHED_FITS:])
            self._fit_cache[key] = self._fit_blocks(blocks, room, rect.height)
        sizes = self._fit_cache[key]
        spare = max(rect.height - sum(height for _, height in sizes), 0)
        gap = min(spare / (len(blocks) + 2), self._painter.px(44))
        # A headed sheet sits a little above the middle.
        y = rect.top + 0.4 * (spare - gap * len(blocks)) if headed else rect.top
        for block, step, (pixels, height) in zip(blocks, steps, sizes, strict=True):
            if step <= revealed:
                bright = Words(block.text, "text") if isinstance(block, Words) else block
                self.draw(canvas, bright, pixels, rect.left, y, room, hovered=True)
            y += height + gap

    def _fit_blocks(self, blocks: list[Block | Heading], room: float, most_height: float) -> list[tuple[int, float]]:
        """Return each block's size and height. Where the width limits the formulas, the prose may still grow."""
        pixels = self._formula_size(blocks, room, most_height)
        # Prose is drawn at `_PROSE_FRACTION` of the size that it is given, so each size is divided by that first.
        for prose in (*(round(self._painter.px(size) / _PROSE_FRACTION) for size in _PROSE_SIZES), pixels):
            sizes = [prose if isinstance(block, Words) else pixels for block in blocks]
            heights = [self.height(block, size, room) + 0.3 * pixels for block, size in zip(blocks, sizes, strict=True)]
            if sum(heights) <= 0.92 * most_height and _PROSE_FRACTION * prose <= pixels:
                break
        return list(zip(sizes, heights, strict=True))

    def _formula_size(self, blocks: list[Block | Heading], room: float, most_height: float) -> int:
        """Return the largest size in pixels at which the blocks fit, or else the smallest size allowed."""
        for size in _FORMULA_SIZES:
            pixels = self._painter.px(size)
            height = sum(self.height(block, pixels, room) + 0.3 * pixels for block in blocks)
            formulas = (
                self.typesetter.lay_out(block.markup, pixels, room - pixels)
                for block in blocks
                if isinstance(block, Formula)
            )
            if height <= most_height and all(box.width <= room - pixels / 2 for box in formulas):
                break
        return pixels

    def _words_size(self, pixels: int) -> int:
        return max(self._painter.px(SMALL), round(_PROSE_FRACTION * pixels))

    def _code_size(self, block: Code, pixels: int, room: float) -> int:
        """Return the size in pixels for a block of code, which shrinks if that keeps its lines whole."""
        width = self._painter.measure(block.text, pixels, self._painter.mono)[0]
        return max(min(pixels, int(0.97 * pixels * room / max(width, 1))), self._painter.px(22))

    def _code_lines(self, block: Code, size: int, room: float) -> tuple[Line, ...]:
        column = self._painter.measure("m", size, self._painter.mono)[0]
        return highlighted(block.text, "python", int(room / column))

    def _draw_code(self, canvas: imgui.ImDrawList, block: Code, size: int, x: float, y: float, room: float) -> None:
        for row, line in enumerate(self._code_lines(block, size, room)):
            left = x
            top = y + _CODE_LEADING * size * row
            for text, role in line:
                left += self._painter.write(canvas, left, top, text, size, role, self._painter.mono)[0]

    def height(self, block: Block | Heading, pixels: int, room: float) -> float:
        if isinstance(block, Formula):
            return self.typesetter.lay_out(block.markup, pixels, room - pixels).height + 0.1 * pixels
        if isinstance(block, Code):
            size = self._code_size(block, pixels, room)
            return _CODE_LEADING * size * len(self._code_lines(block, size, room))
        if isinstance(block, Words):
            return self._painter.measure(block.text, self._words_size(pixels), None, room)[1]
        return 1.2 * self._painter.px(_HEADING_SIZE)

    def draw(
        self,
        canvas: imgui.ImDrawList,
        block: Block | Heading,
        pixels: int,
        x: float,
        y: float,
        room: float,
        hovered: bool,
    ) -> None:
        """Draw one block from (x, y), within the width `room`. With `hovered`, note the term under the pointer."""
        painter = self._painter
        if isinstance(block, Heading):
            size = painter.size_to_fit(block.text, _HEADING_SIZE, room, painter.bold)
            painter.write(canvas, x, y, block.text, size, font=painter.bold)
        elif isinstance(block, Code):
            self._draw_code(canvas, block, self._code_size(block, pixels, room), x, y, room)
        elif isinstance(block, Words):
            painter.write(canvas, x, y, block.text, self._words_size(pixels), block.role, wrap=room)
        else:
            box = self.typesetter.lay_out(block.markup, pixels, room - pixels)
            left = x + 0.4 * pixels
            self.typesetter.draw(canvas, box, left, y, block.numbers)
            pointer = imgui.get_mouse_pos()
            if hovered and y <= pointer.y <= y + box.height:
                self.highlighted = role_at(box, pointer.x - left, pointer.y - y) or self.highlighted
