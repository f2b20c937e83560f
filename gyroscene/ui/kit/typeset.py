"""Lays out the trees of `explain.markup` as runs of text and rules, and draws them.

The maths font is used directly, so the result is sharp at any size and needs no particular locale.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from imgui_bundle import imgui

from ...explain.blocks import format_number
from ...explain.markup import Node, parse
from ...view.palette import Rgb
from .painter import Painter

_SPACES = {"thin": 0.17, "wide": 0.25, "quad": 1.0}  # The width of each space, in ems.
_AXIS_HEIGHT = 0.25  # The height of a fraction's bar above the baseline, in ems.
_SCRIPT_SCALE = 0.7
_SUBSCRIPT_DROP = 0.17  # In ems.
_SUPERSCRIPT_RISE = 0.38  # In ems.
_DIM_OPACITY = 0.28
_WIDEST_NUMBER = "−0.0000"  # A live number gets this much room, so that the formula stays still as the number changes.
_ALIGNMENTS = {"left": 0.0, "number": 0.5, "right": 1.0}


class TextStyle(NamedTuple):
    pixels: int
    role: str = "text"
    opacity: float = 1.0

    def sized(self, factor: float) -> "TextStyle":
        return self._replace(pixels=max(round(self.pixels * factor), 1))


class TextRun(NamedTuple):
    """A run is a piece of text or a rule, placed from the left end of the baseline, with y down.

    The `kind` is `maths` or `words` for text, and `left`, `number` or `right` for a live number that is aligned left,
    centred or right. It is `rule` for a level line, `post` for an upright line that is `width` long, and `tag` for the
    rounded backing of a value.
    """

    kind: str
    x: float
    y: float
    width: float
    style: TextStyle
    text: str = ""


class FormulaDrawCalls(NamedTuple):
    """These are a formula's ready-made drawing calls, which hold while it stays in one place and one theme."""

    place: tuple[int, int, Rgb]  # The top left corner, and the text's colour, which identifies the theme.
    runs: list[tuple[imgui.ImFont, float, imgui.ImVec2, int, str]]
    rules: list[tuple[imgui.ImVec2, imgui.ImVec2, int, float]]
    slots: list[tuple[int, float, float, int, float, str]]  # Each live number's size, x, y, colour, alignment and unit.


@dataclass
class FormulaBox:
    """A box holds a laid-out formula or a part of one, with its extent above and below the baseline."""

    runs: list[TextRun] = field(default_factory=list)
    width: float = 0.0
    above: float = 0.0
    below: float = 0.0
    draw_calls: FormulaDrawCalls | None = None

    def place(self, box: "FormulaBox", x: float, y: float = 0.0) -> None:
        """Add another box's runs at this offset, and grow to hold them."""
        self.runs += [run._replace(x=run.x + x, y=run.y + y) for run in box.runs]
        self.width = max(self.width, x + box.width)
        self.above = max(self.above, box.above - y)
        self.below = max(self.below, box.below + y)

    @property
    def height(self) -> float:
        return self.above + self.below


class _BoxBuilder:
    """The builder turns a formula's tree into runs, with the widths that the window's fonts give."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter

    def box(self, node: Node, style: TextStyle) -> FormulaBox:
        """Return the box of a node and of all its children. `explain.markup.Node` lists the kinds of node."""
        kind, text, children = node
        match kind:
            case "row":
                return self._row(children, style)
            case "space":
                return FormulaBox(width=_SPACES[text] * style.pixels)
            case "maths":
                return self._run(kind, text, style)
            case "words":
                return self._run(kind, text, style.sized(0.8)._replace(role="quiet"))
            case "matrix":
                return self._matrix(children, style)
            case "dim":
                return self.box(children[0], style._replace(opacity=_DIM_OPACITY))
            case "role":
                return self.box(children[0], style._replace(role=text))
            case "fraction":
                return self._fraction(node, style)
            case "dot" | "tall-dot":
                return self._dotted(node, style)
            case "under":
                return _with_caption(self.box(children[0], style), self._run("words", text, style.sized(0.72)), style)
            case "valued":
                number = self._run("number", _WIDEST_NUMBER, style.sized(0.76)._replace(role="text"))
                return _with_value_tag(self.box(children[0], style), number)
            case _:  # This is a live number, whose text is its unit.
                return self._run(kind, _WIDEST_NUMBER + text, style)

    def _row(self, children: tuple[Node, ...], style: TextStyle) -> FormulaBox:
        row = FormulaBox()
        for child in children:
            if child.kind in ("sub", "sup"):
                shift = _SUBSCRIPT_DROP if child.kind == "sub" else -_SUPERSCRIPT_RISE
                script = self.box(child.children[0], style.sized(_SCRIPT_SCALE))
                row.place(script, row.width + 0.02 * style.pixels, shift * style.pixels)
                row.width += 0.04 * style.pixels
            else:
                row.place(self.box(child, style), row.width)
        return row

    def _run(self, kind: str, text: str, style: TextStyle) -> FormulaBox:
        width = self._painter.measure(text, style.pixels, None if kind == "words" else self._painter.maths)[0]
        if kind == "maths" and len(text) == 1:  # A measurement is rounded up, which would space letters unevenly.
            width = self._painter.maths.get_font_baked(style.pixels).get_char_advance(ord(text))
        return FormulaBox([TextRun(kind, 0, 0, width, style, text)], width, 0.76 * style.pixels, 0.24 * style.pixels)

    def _fraction(self, node: Node, style: TextStyle) -> FormulaBox:
        inner = style.sized(_SCRIPT_SCALE) if node.text == "small" else style
        top, bottom = (self.box(child, inner) for child in node.children)
        width = max(top.width, bottom.width) + 0.2 * style.pixels
        bar = -_AXIS_HEIGHT * style.pixels
        gap = 0.08 * inner.pixels
        box = FormulaBox(width=width)
        box.place(top, (width - top.width) / 2, bar - gap - top.below)
        box.place(bottom, (width - bottom.width) / 2, bar + gap + bottom.above)
        box.runs.append(TextRun("rule", 0.04 * style.pixels, bar, width - 0.08 * style.pixels, style))
        return box

    def _matrix(self, nodes: tuple[Node, ...], style: TextStyle) -> FormulaBox:
        """Return a matrix in square brackets. Its columns are equally wide, and its cells are aligned right."""
        rows = [[self.box(cell, style) for cell in row.children] for row in nodes]
        gap = 0.7 * style.pixels
        line_height = 1.1 * style.pixels
        box = FormulaBox()
        column_width = max(cell.width for row in rows for cell in row) + gap
        for row_index, row in enumerate(rows):
            y = (row_index - (len(rows) - 1) / 2) * line_height
            for column_number, cell in enumerate(row, 1):
                box.place(cell, column_number * column_width - gap / 2 - cell.width, y)
        box.width = box.width + gap / 2
        # Each bracket is an upright post with a short lip at either end.
        lip = 0.25 * style.pixels
        for post, lip_start in ((0.0, 0.0), (box.width, box.width - lip)):
            box.runs.append(TextRun("post", post, -box.above, box.height, style))
            box.runs += [TextRun("rule", lip_start, y, lip + 1, style) for y in (-box.above, box.below)]
        return box

    def _dotted(self, node: Node, style: TextStyle) -> FormulaBox:
        """Return a letter with one or two dots over it, which are lifted higher over a tall letter."""
        lift = 0.24 * style.pixels if node.kind == "tall-dot" else 0.0
        box = self.box(node.children[0], style)
        accent = self._run("maths", node.text, style)
        box.runs += [
            run._replace(x=(box.width - accent.width) / 2 + 0.04 * style.pixels + 0.2 * lift, y=-lift)
            for run in accent.runs
        ]
        box.above += lift
        return box


def _with_caption(term: FormulaBox, caption: FormulaBox, style: TextStyle) -> FormulaBox:
    """Return a term with a rule under it, and under that a caption, which may reach under the neighbours."""
    box = FormulaBox()
    rule = term.below + 0.1 * style.pixels
    box.place(term, 0)
    box.place(caption, (term.width - caption.width) / 2, rule + 0.1 * style.pixels + caption.above)
    box.runs.append(TextRun("rule", 0, rule, term.width, style))
    box.width = term.width
    return box


def _with_value_tag(term: FormulaBox, number: FormulaBox) -> FormulaBox:
    """Return a term with its value on a rounded tag beneath. Under a rule, the value would read as a fraction."""
    style = number.runs[0].style
    box = FormulaBox()
    tag = number.width + 0.3 * style.pixels
    top = term.below + 0.25 * style.pixels
    width = max(term.width, tag)
    box.place(term, (width - term.width) / 2)
    box.place(number, (width - number.width) / 2, top + 0.1 * style.pixels + number.above)
    box.runs.append(TextRun("tag", (width - tag) / 2, top, tag, style))
    box.width = width
    box.below = top + 1.2 * style.pixels
    return box


class Typesetter:
    """A typesetter lays out the markup of live equations, caches the result, and draws it with the latest numbers."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._boxes: dict[tuple[str, int, int], FormulaBox] = {}

    def lay_out(self, markup: str, pixels: int, room: float) -> FormulaBox:
        """Return a formula's box, broken at each `|` where it is too wide. Runs are placed from the top left."""
        key = (markup, pixels, round(room))
        if key not in self._boxes:
            if len(self._boxes) > 2000:
                self._boxes.clear()
            self._boxes[key] = self._break_into_lines(markup, TextStyle(pixels), room)
        return self._boxes[key]

    def _break_into_lines(self, markup: str, style: TextStyle, room: float) -> FormulaBox:
        """Return the box of a formula, with as many of its `|`-separated pieces on each line as fit `room`."""
        builder = _BoxBuilder(self._painter)
        lines: list[str] = []
        for piece in markup.split("|"):
            if lines and builder.box(parse(lines[-1] + piece), style).width <= room:
                lines[-1] += piece
            elif piece.startswith(r"\quad") or not lines:
                lines.append(piece.removeprefix(r"\quad "))
            else:  # A line that continues an expression is indented.
                lines.append(r"\quad " + piece)
        box = FormulaBox()
        for line in lines:
            row = builder.box(parse(line), style)
            leading = 0.3 * style.pixels if box.runs else 0.0
            box.place(row, 0, box.below + leading + row.above)
        box.runs = [self._aligned_to_top(run) for run in _merged(box.runs)]
        return box

    def _aligned_to_top(self, run: TextRun) -> TextRun:
        """Return the run in whole pixels, placed by its top instead of its baseline, as ImGui places text."""
        font = self._painter.regular if run.kind == "words" else self._painter.maths
        ascent = 0 if run.kind in ("rule", "post", "tag") else font.get_font_baked(run.style.pixels).ascent
        return run._replace(x=round(run.x), y=round(run.y - ascent))

    def draw(self, canvas: imgui.ImDrawList, box: FormulaBox, x: float, y: float, numbers: tuple[float, ...]) -> None:
        """Draw a formula with its top left corner at (x, y), and fill its live slots with `numbers`, in order."""
        painter = self._painter
        place = (round(x), round(y), self._painter.palette["text"])
        if box.draw_calls is None or box.draw_calls.place != place:
            box.draw_calls = self._draw_calls(box, place)
        for run in box.draw_calls.runs:
            canvas.add_text(*run)
        for rule in box.draw_calls.rules:
            canvas.add_rect_filled(*rule)
        for (pixels, anchor, top, color, align, unit), number in zip(box.draw_calls.slots, numbers, strict=True):
            text = format_number(number) + unit
            left = anchor - align * painter.measure(text, pixels, painter.maths)[0]
            canvas.add_text(painter.maths, pixels, (left, top), color, text)

    def _draw_calls(self, box: FormulaBox, place: tuple[int, int, Rgb]) -> FormulaDrawCalls:
        """Return the calls that draw a box, with its top left corner at `place`."""
        painter = self._painter
        calls = FormulaDrawCalls(place, runs=[], rules=[], slots=[])
        corner_x, corner_y, _ = place
        for kind, left, top, width, (pixels, role, opacity), text in box.runs:
            x = corner_x + left
            y = corner_y + top
            color = painter.color(role, opacity)
            thickness = max(round(pixels / 22), 1)
            if kind == "rule":
                calls.rules.append((imgui.ImVec2(x, y), imgui.ImVec2(x + width, y + thickness), color, 0))
            elif kind == "post":  # A post stands upright, so its `width` is its height.
                calls.rules.append((imgui.ImVec2(x, y), imgui.ImVec2(x + thickness, y + width), color, 0))
            elif kind == "tag":
                far_corner = imgui.ImVec2(x + width, y + 1.2 * pixels)
                rounding = 0.6 * pixels
                calls.rules.append((imgui.ImVec2(x, y), far_corner, painter.color("quiet", 0.2), rounding))
            elif kind in _ALIGNMENTS:
                align = _ALIGNMENTS[kind]
                calls.slots.append((pixels, x + align * width, y, color, align, text.removeprefix(_WIDEST_NUMBER)))
            else:
                font = painter.regular if kind == "words" else painter.maths
                calls.runs.append((font, float(pixels), imgui.ImVec2(x, y), color, text))
        return calls


def _merged(runs: list[TextRun]) -> list[TextRun]:
    """Return the runs with neighbouring letters joined, so that they are drawn in one call."""
    merged: list[TextRun] = []
    for run in runs:
        last = merged[-1] if merged else None
        if (
            last
            and last.kind == run.kind == "maths"
            and (last.style, last.y) == (run.style, run.y)
            and abs(last.x + last.width - run.x) < 0.01
        ):
            merged[-1] = last._replace(width=last.width + run.width, text=last.text + run.text)
        else:
            merged.append(run)
    return merged


def role_at(box: FormulaBox, x: float, y: float) -> str | None:
    """Return the role of the coloured term at this point of a laid-out formula, or None if there is none."""
    for run in box.runs:
        slack = 0.15 * run.style.pixels
        inside = run.x - slack <= x <= run.x + run.width + slack and run.y <= y <= run.y + run.style.pixels
        if inside and run.kind != "rule" and run.style.role not in ("text", "quiet"):
            return run.style.role
    return None
