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

_SPACES = {"thin": 0.17, "wide": 0.25, "quad": 1.0}
_AXIS = 0.25
_SCRIPT = 0.7
_DIM = 0.28
_WIDEST = "−0.0000"
_ALIGNMENTS = {"left": 0.0, "number": 0.5, "right": 1.0}


class TextStyle(NamedTuple):
    pixels: int
    role: str = "text"
    opacity: float = 1.0

    def sized(self, factor: float) -> "TextStyle":
        return self._replace(pixels=max(round(self.pixels * factor), 1))


class TextRun(NamedTuple):
    """Measured from the left end of the baseline, with y down."""

    # maths, words, tag, rule, number, left or right (a number that keeps so), or post (an upright rule, `width` long)
    kind: str
    x: float
    y: float
    width: float
    pen: TextStyle
    text: str = ""


class FormulaDrawCalls(NamedTuple):
    """A formula as ready-made drawing calls, for as long as it stays in one place and one theme."""

    place: tuple[int, int, Rgb]
    runs: list[tuple[imgui.ImFont, float, imgui.ImVec2, int, str]]
    rules: list[tuple[imgui.ImVec2, imgui.ImVec2, int, float]]
    slots: list[tuple[int, float, float, int, float, str]]  # each one's size, place, colour, alignment and unit


@dataclass
class FormulaBox:
    marks: list[TextRun] = field(default_factory=list)
    width: float = 0.0
    above: float = 0.0
    below: float = 0.0
    placed: FormulaDrawCalls | None = None

    def place(self, box: "FormulaBox", x: float, y: float = 0.0) -> None:
        self.marks += [mark._replace(x=mark.x + x, y=mark.y + y) for mark in box.marks]
        self.width = max(self.width, x + box.width)
        self.above, self.below = max(self.above, box.above - y), max(self.below, box.below + y)

    @property
    def height(self) -> float:
        return self.above + self.below


class _Layout:
    """This turns a formula's tree into marks, with the widths that the window's fonts give."""

    def __init__(self, painter: Painter) -> None:
        self._painter = painter

    def box(self, node: Node, pen: TextStyle) -> FormulaBox:
        kind, text, children = node
        match kind:
            case "row":
                return self._row(children, pen)
            case "space":
                return FormulaBox(width=_SPACES[text] * pen.pixels)
            case "maths":
                return self._run(kind, text, pen)
            case "words":
                return self._run(kind, text, pen.sized(0.8)._replace(role="quiet"))
            case "matrix":
                return self._matrix(children, pen)
            case "dim":
                return self.box(children[0], pen._replace(opacity=_DIM))
            case "role":
                return self.box(children[0], pen._replace(role=text))
            case "fraction":
                return self._fraction(node, pen)
            case "dot" | "tall-dot":
                return self._dotted(node, pen)
            case "under":
                return _bracketed(self.box(children[0], pen), self._run("words", text, pen.sized(0.72)), pen)
            case "valued":
                number = self._run("number", _WIDEST, pen.sized(0.76)._replace(role="text"))
                return _tagged(self.box(children[0], pen), number)
            case _:
                return self._run(kind, _WIDEST + text, pen)

    def _row(self, children: tuple[Node, ...], pen: TextStyle) -> FormulaBox:
        row = FormulaBox()
        for child in children:
            if child.kind in ("sub", "sup"):
                shift = 0.17 if child.kind == "sub" else -0.38
                script = self.box(child.children[0], pen.sized(_SCRIPT))
                row.place(script, row.width + 0.02 * pen.pixels, shift * pen.pixels)
                row.width += 0.04 * pen.pixels
            else:
                row.place(self.box(child, pen), row.width)
        return row

    def _run(self, kind: str, text: str, pen: TextStyle) -> FormulaBox:
        width = self._painter.measure(text, pen.pixels, None if kind == "words" else self._painter.maths)[0]
        if kind == "maths" and len(text) == 1:  # A measurement is rounded up, which would space letters unevenly.
            width = self._painter.maths.get_font_baked(pen.pixels).get_char_advance(ord(text))
        return FormulaBox([TextRun(kind, 0, 0, width, pen, text)], width, 0.76 * pen.pixels, 0.24 * pen.pixels)

    def _fraction(self, node: Node, pen: TextStyle) -> FormulaBox:
        inner = pen.sized(_SCRIPT) if node.text == "small" else pen
        top, bottom = (self.box(child, inner) for child in node.children)
        width = max(top.width, bottom.width) + 0.2 * pen.pixels
        bar = -_AXIS * pen.pixels
        gap = 0.08 * inner.pixels
        box = FormulaBox(width=width)
        box.place(top, (width - top.width) / 2, bar - gap - top.below)
        box.place(bottom, (width - bottom.width) / 2, bar + gap + bottom.above)
        box.marks.append(TextRun("rule", 0.04 * pen.pixels, bar, width - 0.08 * pen.pixels, pen))
        return box

    def _matrix(self, nodes: tuple[Node, ...], pen: TextStyle) -> FormulaBox:
        rows = [[self.box(cell, pen) for cell in row.children] for row in nodes]
        gap = 0.7 * pen.pixels
        line = 1.1 * pen.pixels
        box = FormulaBox()
        column = max(cell.width for row in rows for cell in row) + gap
        for number, row in enumerate(rows):
            for place, cell in enumerate(row, 1):
                box.place(cell, place * column - gap / 2 - cell.width, (number - (len(rows) - 1) / 2) * line)
        box.width = box.width + gap / 2
        lip = 0.25 * pen.pixels
        for post, lip_start in ((0.0, 0.0), (box.width, box.width - lip)):
            box.marks.append(TextRun("post", post, -box.above, box.height, pen))
            box.marks += [TextRun("rule", lip_start, y, lip + 1, pen) for y in (-box.above, box.below)]
        return box

    def _dotted(self, node: Node, pen: TextStyle) -> FormulaBox:
        lift = 0.24 * pen.pixels if node.kind == "tall-dot" else 0.0
        box = self.box(node.children[0], pen)
        accent = self._run("maths", node.text, pen)
        box.marks += [
            mark._replace(x=(box.width - accent.width) / 2 + 0.04 * pen.pixels + 0.2 * lift, y=-lift)
            for mark in accent.marks
        ]
        box.above += lift
        return box


def _bracketed(term: FormulaBox, caption: FormulaBox, pen: TextStyle) -> FormulaBox:
    """A rule under a term, and a caption under that, which may reach under the neighbours."""
    box = FormulaBox()
    rule = term.below + 0.1 * pen.pixels
    box.place(term, 0)
    box.place(caption, (term.width - caption.width) / 2, rule + 0.1 * pen.pixels + caption.above)
    box.marks.append(TextRun("rule", 0, rule, term.width, pen))
    box.width = term.width
    return box


def _tagged(term: FormulaBox, number: FormulaBox) -> FormulaBox:
    """Its value, on a rounded tag beneath it. Under a rule it would read as a fraction."""
    pen = number.marks[0].pen
    box = FormulaBox()
    tag = number.width + 0.3 * pen.pixels
    top = term.below + 0.25 * pen.pixels
    width = max(term.width, tag)
    box.place(term, (width - term.width) / 2)
    box.place(number, (width - number.width) / 2, top + 0.1 * pen.pixels + number.above)
    box.marks.append(TextRun("tag", (width - tag) / 2, top, tag, pen))
    box.width = width
    box.below = top + 1.2 * pen.pixels
    return box


class Typesetter:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._boxes: dict[tuple[str, int, int], FormulaBox] = {}

    def lay_out(self, markup: str, pixels: int, room: float) -> FormulaBox:
        """Broken at each `|` that it must be. Marks are measured from the top left corner."""
        key = (markup, pixels, round(room))
        if key not in self._boxes:
            if len(self._boxes) > 2000:
                self._boxes.clear()
            self._boxes[key] = self._broken(markup, TextStyle(pixels), room)
        return self._boxes[key]

    def _broken(self, markup: str, pen: TextStyle, room: float) -> FormulaBox:
        lines: list[str] = []
        for piece in markup.split("|"):
            if lines and _Layout(self._painter).box(parse(lines[-1] + piece), pen).width <= room:
                lines[-1] += piece
            else:
                lines.append(
                    piece.removeprefix(r"\quad ") if piece.startswith(r"\quad") or not lines else r"\quad " + piece
                )
        box = FormulaBox()
        for line in lines:
            row = _Layout(self._painter).box(parse(line), pen)
            leading = 0.3 * pen.pixels if box.marks else 0.0
            box.place(row, 0, box.below + leading + row.above)
        box.marks = [self._aligned(mark) for mark in _merged(box.marks)]
        return box

    def _aligned(self, mark: TextRun) -> TextRun:
        """ImGui places text by its top, not its baseline."""
        font = self._painter.regular if mark.kind == "words" else self._painter.maths
        ascent = 0 if mark.kind in ("rule", "post", "tag") else font.get_font_baked(mark.pen.pixels).ascent
        return mark._replace(x=round(mark.x), y=round(mark.y - ascent))

    def draw(self, canvas: imgui.ImDrawList, box: FormulaBox, x: float, y: float, numbers: tuple[float, ...]) -> None:
        painter = self._painter
        place = (round(x), round(y), self._painter.palette["text"])
        if box.placed is None or box.placed.place != place:
            box.placed = self._placed(box, place)
        for run in box.placed.runs:
            canvas.add_text(*run)
        for rule in box.placed.rules:
            canvas.add_rect_filled(*rule)
        for (pixels, anchor, top, color, align, unit), number in zip(box.placed.slots, numbers, strict=True):
            text = format_number(number) + unit
            left = anchor - align * painter.measure(text, pixels, painter.maths)[0]
            canvas.add_text(painter.maths, pixels, (left, top), color, text)

    def _placed(self, box: FormulaBox, place: tuple[int, int, Rgb]) -> FormulaDrawCalls:
        painter = self._painter
        placed = FormulaDrawCalls(place, [], [], [])
        for kind, left, top, width, (pixels, role, opacity), text in box.marks:
            x = place[0] + left
            y = place[1] + top
            color = painter.color(role, opacity)
            if kind == "rule":
                placed.rules.append(
                    (imgui.ImVec2(x, y), imgui.ImVec2(x + width, y + max(round(pixels / 22), 1)), color, 0)
                )
            elif kind == "post":
                placed.rules.append(
                    (imgui.ImVec2(x, y), imgui.ImVec2(x + max(round(pixels / 22), 1), y + width), color, 0)
                )
            elif kind == "tag":
                corner = imgui.ImVec2(x + width, y + 1.2 * pixels)
                placed.rules.append((imgui.ImVec2(x, y), corner, painter.color("quiet", 0.2), 0.6 * pixels))
            elif kind in _ALIGNMENTS:
                align = _ALIGNMENTS[kind]
                placed.slots.append((pixels, x + align * width, y, color, align, text.removeprefix(_WIDEST)))
            else:
                font = painter.regular if kind == "words" else painter.maths
                placed.runs.append((font, float(pixels), imgui.ImVec2(x, y), color, text))
        return placed


def _merged(marks: list[TextRun]) -> list[TextRun]:
    """Neighbouring letters become one run, to be drawn in one call."""
    merged: list[TextRun] = []
    for mark in marks:
        last = merged[-1] if merged else None
        if (
            last
            and last.kind == mark.kind == "maths"
            and (last.pen, last.y) == (mark.pen, mark.y)
            and abs(last.x + last.width - mark.x) < 0.01
        ):
            merged[-1] = last._replace(width=last.width + mark.width, text=last.text + mark.text)
        else:
            merged.append(mark)
    return merged


def role_at(box: FormulaBox, x: float, y: float) -> str | None:
    """The role of the coloured term at this point of a laid-out formula."""
    for mark in box.marks:
        slack = 0.15 * mark.pen.pixels
        inside = mark.x - slack <= x <= mark.x + mark.width + slack and mark.y <= y <= mark.y + mark.pen.pixels
        if inside and mark.kind != "rule" and mark.pen.role not in ("text", "quiet"):
            return mark.pen.role
    return None
