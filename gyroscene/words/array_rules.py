"""Moves the vertical rules of a LaTeX array to where they belong.

The typesetter draws such a rule in one piece for each row, but misplaces the pieces. A piece that belongs a distance d
below the top of the array is drawn 2d below the array's baseline. So we add two invisible markers to each array, which
show in the drawing which rectangles are the array's rules and where the baseline is, and then move those rectangles.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from .macros import GROUP

_AXIS_HEIGHT = 0.258  # The height above the baseline on which an array is centred, in ems.
_ROW_DEPTH = 0.36  # The depth of a row below its baseline, in ems.
_TOUCHING = 0.01  # The widest gap between pieces that count as touching, in the drawing's units.
_LAST_CELL_COLOUR = "#FD0000"
_BASELINE_COLOUR = "#FD0001"

_BEGIN = r"\begin{array}"
_END = r"\end{array}"
_LAST_CELL_END = re.compile(
    rf"(?P<spanning>\\multicolumn\s*(?:{GROUP}\s*){{2}}{GROUP})?"
    rf"(?P<tail>(?:\s|\\\\(?:\[[^\]]*\])?|\\hline|\\cline\s*{GROUP})*+{re.escape(_END)})"
)
_RECTANGLE = re.compile(r'<rect x="(\S+)" y="(\S+)" width="(\S+)" height="([^"]+)"([^>]*)/>')
_MARKER = rf'<rect [^>]*"(?:{_LAST_CELL_COLOUR}|{_BASELINE_COLOUR})"/>'
_MARKED_RULES = re.compile(rf'<rect [^>]*"{_LAST_CELL_COLOUR}"/>(?:<rect [^>]*/>)*?<rect [^>]*"{_BASELINE_COLOUR}"/>')


class _Rectangle(NamedTuple):
    """A rectangle of the drawing, in which y points up."""

    left: float
    bottom: float
    width: float
    height: float
    attributes: str

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def svg(self) -> str:
        place = f'x="{self.left:.3f}" y="{self.bottom:.3f}"'
        return f'<rect {place} width="{self.width:.3f}" height="{self.height:.3f}"{self.attributes}/>'


def with_rule_markers(latex: str) -> str:
    """Add a marker to the last cell of each array, and another just after the array."""
    if "|" not in latex or latex.count(_BEGIN) != latex.count(_END):
        return latex
    return _LAST_CELL_END.sub(_marked_end, latex).replace(_BEGIN, "{" + _BEGIN)


def _marked_end(found: re.Match[str]) -> str:
    marker = _marker(_LAST_CELL_COLOUR)
    if spanning := found["spanning"]:  # Anything after a \multicolumn would stop it from spanning.
        marker = spanning.removesuffix("}") + marker + "}"
    return marker + found["tail"] + _marker(_BASELINE_COLOUR) + "}"


def _marker(colour: str) -> str:
    return rf"\textcolor{{{colour}}}{{\rule{{0em}}{{{_AXIS_HEIGHT}em}}}}"


def with_rules_placed(drawing: str) -> str:
    """Move the vertical rules of each marked array into place, and remove the markers."""
    return re.sub(_MARKER, "", _MARKED_RULES.sub(_placed_rules, drawing))


def _placed_rules(found: re.Match[str]) -> str:
    """Return the SVG of one array's rules, with the vertical rules moved into place.

    The match begins with the marker in the last cell, and ends with the marker that stands on the array's baseline and
    reaches up to the axis on which the array is centred.
    """
    last_cell, *rules, axis = (
        _Rectangle(float(left), float(bottom), float(width), float(height), attributes)
        for left, bottom, width, height, attributes in _RECTANGLE.findall(found[0])
    )
    horizontal = [rule for rule in rules if rule.width > rule.height]
    vertical = [rule for rule in rules if rule.width <= rule.height]
    if not vertical:
        return found[0]

    # Measure the pieces from the top of the array. Each was drawn twice as far down as it belongs.
    pieces = [rule._replace(bottom=(rule.top - axis.bottom) / 2 - rule.height) for rule in vertical]
    ruled_height = -min(piece.bottom for piece in pieces)
    # A last row that spans the columns has no piece, so its own baseline shows where the array ends.
    last_row_bottom = last_cell.bottom - _ROW_DEPTH * axis.height / _AXIS_HEIGHT
    top = axis.top + max(ruled_height / 2, axis.top - last_row_bottom)
    placed = [piece._replace(bottom=top + piece.bottom) for piece in pieces]
    return "".join(rule.svg for rule in horizontal + _merge_touching(placed))


def _merge_touching(pieces: list[_Rectangle]) -> list[_Rectangle]:
    """Merge the pieces that touch, because a seam between two would show once the drawing is smoothed."""
    columns: dict[float, list[_Rectangle]] = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.bottom):
        column = columns[piece.left]
        if column and piece.bottom <= column[-1].top + _TOUCHING:
            column[-1] = column[-1]._replace(height=piece.top - column[-1].bottom)
        else:
            column.append(piece)
    return [rule for column in columns.values() for rule in column]
