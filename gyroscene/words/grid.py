"""Lays out a table, with a rule under its header and finer rules between its rows."""

from functools import lru_cache

from .markup import Prose, TableBlock
from .paragraph import ASCENT, Fill, Paragraph, PlacedWord, lay_out_prose

_BETWEEN_COLUMNS = 1.2  # These are in ems.
_AROUND_A_ROW = 0.25
_HEAD_RULE = 0.05
_RULE = 0.03


@lru_cache(maxsize=256)
def lay_out_table(grid: TableBlock, em: float, room: float) -> Paragraph:
    gap = em * _BETWEEN_COLUMNS
    wanted = _widths(_cells(grid, em, [1e6] * len(grid.aligns)))
    rows = _cells(grid, em, _share_room(room - gap * (len(wanted) - 1), wanted))
    widths = _widths(rows)
    width = sum(widths) + gap * (len(widths) - 1)
    placed: list[PlacedWord] = []
    rules = []
    y = 0.0
    for number, row in enumerate(rows):
        if number == 1:
            rules.append(Fill(0, y, width, em * _HEAD_RULE, "quiet"))
        elif number:
            rules.append(Fill(0, y, width, em * _RULE, "control"))
        baseline = y + em * _AROUND_A_ROW + max(map(_baseline, row))
        left = 0.0
        for cell, column, align in zip(row, widths, grid.aligns, strict=True):
            x = left + align * (column - cell.width)
            top = baseline - _baseline(cell)
            placed += (PlacedWord(x + word.x, top + word.y, word.word) for word in cell.words)
            y = max(y, top + cell.height + em * _AROUND_A_ROW)
            left += column + gap
    return Paragraph(tuple(placed), em, width, y, tuple(rules), cramped=widths != wanted)


def _cells(grid: TableBlock, em: float, rooms: list[float]) -> list[list[Paragraph]]:
    return [[lay_out_prose(Prose(cell), em, room) for cell, room in zip(row, rooms, strict=True)] for row in grid.rows]


def _widths(rows: list[list[Paragraph]]) -> list[float]:
    return [max(cell.width for cell in column) for column in zip(*rows, strict=True)]


def _baseline(cell: Paragraph) -> float:
    return cell.words[0].y if cell.words else cell.em * ASCENT


def _share_room(room: float, wanted: list[float]) -> list[float]:
    """Divide the room among columns. Narrow columns get all that they want, and wide columns share
    the rest.
    """
    given = list(wanted)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        given[column] = min(wanted[column] + 1, room / (len(wanted) - done))
        room -= given[column]
    return given
