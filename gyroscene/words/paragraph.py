"""Breaks spans of words and formulas into lines, and paints them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from .fonts import Pixels, rasterised, text_element, width_of
from .formula import EM, TypesetFormula, formula_of
from .markup import Prose, Spans

Rgb = tuple[float, float, float]

# These lengths are in ems.
_SPACE = 0.25
_FORMULA_PADDING = 0.08
_MARKER_GAP = 0.4
ASCENT = 0.928
_DESCENT = 0.244
LINE = ASCENT + _DESCENT

_MOST_PIXELS = 8000
_WIDE = "\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"  # A line may break after any of these.
_WORD = re.compile(f"\n| +|[{_WIDE}][、。，：；！？）」』]?|[^ \n{_WIDE}]+")
_LONGEST_WORD = 24  # A longer word is cut into pieces, so that a line can break inside it.
_STRONG_DIRECTIONS = ("L", "R", "AL")


class Word(NamedTuple):
    """A word, a space or a formula, which is the smallest unit of layout."""

    text: str
    style: str
    width: float  # The width, in ems.
    formula: TypesetFormula | None = None
    role: str = ""  # The colour in the palette, or empty for the paragraph's colour.

    @property
    def is_blank(self) -> bool:
        return not self.formula and not self.text.strip(" \n")

    @property
    def leading_letter(self) -> str:
        """The letter that decides whether the word reads from the left or from the right."""
        # A formula reads like a Latin letter, and a word with no letter or digit is neutral, like "!".
        if self.formula:
            return "x"
        letters = (
            letter for letter in self.text if unicodedata.bidirectional(letter) in (*_STRONG_DIRECTIONS, "EN", "AN")
        )
        return next(letters, " " if self.is_blank else "!")


class PlacedWord(NamedTuple):
    """A word and the position of the left end of its baseline."""

    x: float
    y: float
    word: Word


class Fill(NamedTuple):
    """A filled rectangle behind the words, such as a rule or a background."""

    left: float
    top: float
    width: float
    height: float
    role: str


class Paragraph(NamedTuple):
    """A paragraph that has been laid out, with its lengths in pixels."""

    words: tuple[PlacedWord, ...]
    em: float
    width: float
    height: float
    patches: tuple[Fill, ...] = ()
    cramped: bool = False  # Whether a line of code or a table's cell had to be broken.

    @property
    def margin(self) -> int:
        """The margin round the painted paragraph, in pixels, for marks that overhang."""
        return ceil(0.4 * self.em)

    def painted(self, palette: Mapping[str, Rgb], role: str) -> Pixels:
        """Return the paragraph as RGBA pixels, with `margin` on each side. `role` is the colour of ordinary text."""

        def svg_color(name: str) -> str:
            """Return the SVG colour for a role in the palette. Any other name is left for SVG to interpret."""
            name = role if name.lower() in ("", "text", "black", "currentcolor") else name.lower()
            if name not in palette:
                return name
            return "#" + "".join(f"{round(255 * part):02x}" for part in palette[name])

        elements = [f'<g transform="translate({self.margin} {self.margin})">']
        font_words = []  # The text and the style of each word, which decide the fonts to load.
        for left, top, width, height, name in self.patches:
            box = f'x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{max(height, 1):.0f}"'
            elements.append(f'<rect {box} rx="{min(0.3 * self.em, height / 2):.1f}" fill="{svg_color(name)}"/>')
        for x, y, word in self.words:
            if formula := word.formula:
                drawing = re.sub(r'(?<=fill=")\w+|(?<=stroke=")\w+', lambda found: svg_color(found[0]), formula.drawing)
                transform = f"translate({x + self.em * _FORMULA_PADDING / 2:.2f} {y:.2f}) scale({self.em / EM:.6f})"
                elements.append(f'<g transform="{transform}">{drawing}</g>')
                font_words += [(text, "") for text in formula.font_words]
            else:
                elements.append(text_element(word.text, word.style, x, y, self.em, svg_color(word.role)))
                font_words.append((word.text, word.style))
        width, height = (ceil(min(side, _MOST_PIXELS)) + 2 * self.margin for side in (self.width, self.height))
        return rasterised([*elements, "</g>"], width, height, font_words)


def _words(text: str, style: str, role: str = "") -> Iterator[Word]:
    for word in _WORD.findall(text):
        if word.isspace() and word[0] in " \n":
            yield Word(word[0], style, _SPACE)
            continue
        for start in range(0, len(word), _LONGEST_WORD):
            piece = word[start : start + _LONGEST_WORD]
            yield Word(piece, style, width_of(piece, style), role=role)


@lru_cache(maxsize=512)
def _unbreakable_runs(spans: Spans) -> list[list[Word]]:
    """Group words into runs that a line must not break. A space or a newline is a run of its own."""
    words: list[Word] = []
    for text, style in spans:
        inline = style == "maths"
        if style not in ("maths", "display"):
            words += _words(text, style)
        elif isinstance(formula := formula_of(text, inline), TypesetFormula):
            words.append(Word(text, style, formula.width + _FORMULA_PADDING, formula))
        else:
            # A formula that cannot be typeset is shown as typed, in a colour that stands out.
            words += _words(f"${text}$", style="", role="torque")
    runs: list[list[Word]] = []
    joins_previous = False
    for word in words:
        if word.is_blank or not joins_previous:
            runs.append([])
        runs[-1].append(word)
        breaks_after = word.is_blank or len(word.text) >= _LONGEST_WORD or re.match(f"[{_WIDE}]", word.text)
        # A formula's text is its LaTeX, whose length and letters are no reason to break the line after it.
        joins_previous = bool(word.formula) or not breaks_after
    return runs


def _break_lines(spans: Spans, room: float) -> list[list[Word]]:
    """Break spans into lines of up to `room` ems, filling each in turn. No line begins or ends with a space."""
    lines: list[list[Word]] = [[]]
    for run in _unbreakable_runs(spans):
        first = run[0]
        overflows = lines[-1] and not first.is_blank and sum(word.width for word in lines[-1] + run) > room
        if overflows or (first.is_blank and first.text == "\n"):
            lines.append([])
        if lines[-1] or not first.is_blank:
            lines[-1] += run
    return [line[:-1] if line and line[-1].is_blank else line for line in lines]


def _balanced_lines(spans: Spans, room: float) -> list[list[Word]]:
    """Break the spans into as few lines as they need, and make the lines about equally long."""
    lines = _break_lines(spans, room)
    # Narrow the room until one more line would be needed. A paragraph of five lines or more is left as it is.
    while 1 < len(lines) < 5 and room >= 2:
        room *= 0.95
        shorter = _break_lines(spans, room)
        if len(shorter) != len(lines):
            break
        lines = shorter
    return lines


def _is_right_to_left(lines: list[list[Word]]) -> bool:
    kinds = (unicodedata.bidirectional(word.leading_letter) for line in lines for word in line)
    return next((kind for kind in kinds if kind in _STRONG_DIRECTIONS), "L") != "L"


def _in_visual_order(line: list[Word], right_to_left: bool) -> list[Word]:
    """Reorder a line from left to right by Unicode's bidirectional algorithm, treating each word as one letter."""
    from bidi import algorithm

    storage = algorithm.get_empty_storage() | {
        "base_level": int(right_to_left),
        "base_dir": "R" if right_to_left else "L",
    }
    algorithm.get_embedding_levels("".join(word.leading_letter for word in line), storage)
    for letter, word in zip(storage["chars"], line, strict=True):
        letter["word"] = word
    # These are the algorithm's stages, in order. The False turns off the library's debugging output.
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return [letter["word"] for letter in storage["chars"]]


@lru_cache(maxsize=1024)
def lay_out_prose(prose: Prose, em: float, room: float, centred: bool = False, leading: float = 1.0) -> Paragraph:
    """Lay out a paragraph. The result is wider than `room` if a single word or formula is.

    `em` and `room` are in pixels, and `leading` is the spacing of lines as a multiple of the font's own.
    """
    room_in_ems = min(max(room / em - prose.indent, 1.0), 1e4)
    lines = _balanced_lines(prose.spans, room_in_ems) if centred else _break_lines(prose.spans, room_in_ems)
    widths = [sum(word.width for word in line) for line in lines]
    right_to_left = _is_right_to_left(lines)
    align = 1.0 if right_to_left else 0.0  # The fraction of a line's spare width that goes on its left.
    if centred:
        align = 0.5
    line_gap = LINE * (leading - 1)
    placed: list[PlacedWord] = []
    y = 0.0
    for line, width in zip(lines, widths, strict=True):
        formulas = [word.formula for word in line if word.formula]
        # Move down to this line's baseline. Both x and y are in ems.
        y += max([ASCENT, *(formula.above + _FORMULA_PADDING for formula in formulas)])
        if prose.marker and not placed:
            marker = Word(prose.marker, "", width_of(prose.marker, ""), role="quiet")
            placed.append(PlacedWord(em * (prose.indent - marker.width - _MARKER_GAP), em * y, marker))
        x = prose.indent + align * (max(widths) - width)
        for word in _in_visual_order(line, right_to_left) if line else ():
            if not word.is_blank:
                placed.append(PlacedWord(em * x, em * y, word))
            x += word.width
        y += max([_DESCENT, *(formula.below + _FORMULA_PADDING for formula in formulas)]) + line_gap
    return Paragraph(tuple(placed), em, em * (prose.indent + max(widths)), em * (y - line_gap))
