"""Lays out a table, with a rule under the header and finer rules between the other rows."""

from functools import lru_cache

from .markup import Prose, TableBlock
from .paragraph import ASCENT, Fill, Paragraph, PlacedWord, lay_out_prose

# These lengths are in ems.
_COLUMN_GAP = 1.2
_ROW_PADDING = 0.25
_HEADER_RULE = 0.05
_RULE = 0.03

_UNLIMITED_WIDTH = 1e6  # A width, in pixels, at which no line breaks.


@lru_cache(maxsize=256)
def lay_out_table(table: TableBlock, em: float, room: float) -> Paragraph:
    """Lay out a table, breaking the lines of its cells if it is wider than `room`. `em` and `room` are in pixels."""
    gap = em * _COLUMN_GAP
    # The cells are laid out twice: first unbroken, to find the width that each column wants, and then in its share.
    natural_widths = _column_widths(_lay_out_cells(table, em, [_UNLIMITED_WIDTH] * len(table.aligns)))
    rows = _lay_out_cells(table, em, _divide_width(room - gap * (len(natural_widths) - 1), natural_widths))
    widths = _column_widths(rows)
    width = sum(widths) + gap * (len(widths) - 1)
    placed: list[PlacedWord] = []
    rules = []
    y = 0.0
    for number, row in enumerate(rows):
        if number == 1:  # Each rule is above its row, so this one is under the header.
            rules.append(Fill(0, y, width, em * _HEADER_RULE, "quiet"))
        elif number > 1:
            rules.append(Fill(0, y, width, em * _RULE, "control"))
        baseline = y + em * _ROW_PADDING + max(map(_baseline, row))
        left = 0.0
        for cell, column_width, align in zip(row, widths, table.aligns, strict=True):
            x = left + align * (column_width - cell.width)
            top = baseline - _baseline(cell)
            placed += (PlacedWord(x + word.x, top + word.y, word.word) for word in cell.words)
            y = max(y, top + cell.height + em * _ROW_PADDING)
            left += column_width + gap
    return Paragraph(tuple(placed), em, width, y, tuple(rules), cramped=widths != natural_widths)


def _lay_out_cells(table: TableBlock, em: float, rooms: list[float]) -> list[list[Paragraph]]:
    return [[lay_out_prose(Prose(cell), em, room) for cell, room in zip(row, rooms, strict=True)] for row in table.rows]


def _column_widths(rows: list[list[Paragraph]]) -> list[float]:
    return [max(cell.width for cell in column) for column in zip(*rows, strict=True)]


def _baseline(cell: Paragraph) -> float:
    return cell.words[0].y if cell.words else cell.em * ASCENT


def _divide_width(room: float, wanted: list[float]) -> list[float]:
    """Divide the room among columns. Narrow columns get the width that they want, and wide columns share the rest."""
    given = list(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        # The extra pixel stops rounding from breaking a line that just fits.
        given[column] = min(wanted[column] + 1, room / (len(wanted) - done))
        room -= given[column]
    return given
