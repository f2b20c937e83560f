"""A block of spans, broken into lines and painted."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from .fonts import Pixels, font_for, rasterised, text_element, widths_of
from .formula import EM, Formula, formula_of
from .markup import Block

Rgb = tuple[float, float, float]

_SPACE, _ASCENT, _DESCENT, _INDENT = 0.25, 0.928, 0.244, 1.05  # in ems
LINE = _ASCENT + _DESCENT
_WIDE = "\u2e80-\ua4cf\uf900-\ufaff\uff00-\uff60\U00020000-\U0003ffff"  # A line may break after any of these.
_WORD = re.compile(f"\n| +|[{_WIDE}][、。，：；！？）」』]?|[^ \n{_WIDE}]+")
_LONGEST_WORD = 24
_STRONG = {"L": "L", "R": "R", "AL": "R"}


class Word(NamedTuple):
    text: str
    style: str
    width: float  # in ems
    formula: Formula | None = None
    role: str = ""

    @property
    def direction(self) -> str | None:
        kinds = ("L",) if self.formula else map(unicodedata.bidirectional, self.text)
        return next((_STRONG[kind] for kind in kinds if kind in _STRONG), None)


class Paragraph(NamedTuple):
    """In pixels."""

    words: tuple[tuple[float, float, Word], ...]  # each with the left end of its baseline
    em: float
    width: float
    height: float
    lines: int

    @property
    def margin(self) -> int:
        """Round its picture, for marks that overhang."""
        return ceil(0.4 * self.em)

    def painted(self, palette: Mapping[str, Rgb], role: str) -> Pixels:
        def paint(name: str) -> str:
            name = role if name in ("", "text") else name
            return (
                "#{:02x}{:02x}{:02x}".format(*(round(255 * part) for part in palette[name]))
                if name in palette
                else name
            )

        elements, margin = [], self.margin
        for x, y, word in self.words:
            if word.formula:
                drawing = re.sub(
                    r'(?<=fill=")\w+|(?<=stroke=")\w+', lambda found: paint(found[0]), word.formula.drawing
                )
                place = f"translate({x + margin:.2f} {y + margin:.2f}) scale({self.em / EM:.5f})"
                elements.append(f'<g transform="{place}" fill="{paint("")}">{drawing}</g>')
            else:
                elements.append(text_element(word.text, word.style, x + margin, y + margin, self.em, paint(word.role)))
        foreign = any(not word.formula and font_for(word.text, word.style) is None for _, _, word in self.words)
        return rasterised(
            elements, ceil(min(self.width, 8000)) + 2 * margin, ceil(min(self.height, 8000)) + 2 * margin, foreign
        )


@lru_cache(maxsize=512)
def _units(block: Block) -> list[list[Word]]:
    """The runs of words between which a line may break. A space or a new line is a run of its own."""
    words: list[Word] = []
    for text, style in block.spans:
        if style not in ("maths", "display"):
            words += (Word(piece, style, 0.0) for word in _WORD.findall(text) for piece in _pieces(word))
        elif isinstance(formula := formula_of(text, style == "maths"), Formula):
            words.append(Word(text, style, formula.width + 0.08, formula))
        else:  # as it was typed
            words += (
                Word(piece, "", 0.0, role="torque") for word in _WORD.findall(f"${text}$") for piece in _pieces(word)
            )
    widths = iter(widths_of([word[:2] for word in words if not word.formula and word.text.strip(" \n")]))
    units: list[list[Word]] = []
    joins = False
    for word in words:
        if not word.formula and not word.text.strip(" \n"):
            units.append([word._replace(text=word.text[0], width=_SPACE)])
            joins = False
            continue
        if not joins:
            units.append([])
        units[-1].append(word if word.formula else word._replace(width=next(widths)))
        joins = bool(word.formula) or (len(word.text) < _LONGEST_WORD and not re.match(f"[{_WIDE}]", word.text))
    return units


def _pieces(word: str) -> list[str]:
    return [word[start : start + _LONGEST_WORD] for start in range(0, len(word), _LONGEST_WORD)]


def _lines(block: Block, room: float) -> Iterator[list[Word]]:
    line: list[Word] = []
    for unit in _units(block):
        if unit[0].text == "\n" or (line and unit[0].text != " " and sum(word.width for word in line + unit) > room):
            yield line[:-1] if line and line[-1].text == " " else line
            line = []
        if unit[0].text != "\n" and (line or unit[0].text != " "):
            line += unit
    yield line[:-1] if line and line[-1].text == " " else line


def _as_seen(line: list[Word], base: str) -> list[Word]:
    """From left to right. A word with no direction takes its neighbours' if they agree, and else the paragraph's."""
    given = [word.direction for word in line]
    if "R" not in given:
        return line

    def direction(index: int) -> str:
        before, after = (next(filter(None, side), base) for side in (given[index::-1], given[index:]))
        return before if before == after else base

    runs = [(way, [line[index] for index in run]) for way, run in groupby(range(len(line)), direction)]
    return [word for way, run in (runs[::-1] if base == "R" else runs) for word in (run[::-1] if way == "R" else run)]


@lru_cache(maxsize=1024)
def set_block(block: Block, em: float, room: float, centred: bool = False, leading: float = 1.0) -> Paragraph:
    """Centred lines are made about equally long. It is wider than its room if one formula or word is."""
    indent = _INDENT * block.depth
    space = min(max(room / em - indent, 1.0), 1e4)
    lines = list(_lines(block, space))
    while centred and 1 < len(lines) < 5 and len(shorter := list(_lines(block, space := 0.95 * space))) == len(lines):
        lines = shorter
        if space < 2:
            break
    widths = [sum(word.width for word in line) for line in lines]
    base = next(filter(None, (word.direction for line in lines for word in line)), "L")
    placed, y = list[tuple[float, float, Word]](), 0.0
    for line, width in zip(lines, widths, strict=True):
        y += max([_ASCENT, *(word.formula.above + 0.08 for word in line if word.formula)])
        if block.marker and not placed:
            size = widths_of([(block.marker, "")])[0]
            placed.append((em * (indent - size - 0.4), em * y, Word(block.marker, "", size, role="quiet")))
        x = indent + (max(widths) - width) * (0.5 if centred else base == "R")
        for word in _as_seen(line, base):
            if word.text != " ":
                placed.append((em * x, em * y, word))
            x += word.width
        y += max([_DESCENT, *(word.formula.below + 0.08 for word in line if word.formula)]) + LINE * (leading - 1)
    return Paragraph(tuple(placed), em, em * (indent + max(widths)), em * (y - LINE * (leading - 1)), len(lines))
