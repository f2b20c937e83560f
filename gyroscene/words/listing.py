"""Lays out a block of code on a background, with the indentation and the syntax colours."""

import re
from functools import lru_cache

from ..formats.syntax import highlighted
from .fonts import width_of
from .markup import Listing
from .paragraph import ASCENT, LINE, Fill, Paragraph, PlacedWord, Word

_PADDING = 0.5  # The space between the code and the edge of the background, in ems.


@lru_cache(maxsize=256)
def lay_out_listing(listing: Listing, em: float, room: float) -> Paragraph:
    """Lay out a block of code, wrapping any line that is wider than `room`. `em` and `room` are in pixels."""
    letter_width = width_of(" ", "code")
    columns = int((room / em - listing.indent - 2 * _PADDING) / letter_width)
    lines = highlighted(listing.code, listing.language, columns)
    placed = []
    right = 0.0  # This, like x and y, is in ems.
    for row, line in enumerate(lines):
        x = listing.indent + _PADDING
        y = _PADDING + ASCENT + LINE * row
        for run in line:
            for text in re.findall(" +|[^ ]+", run.text):
                word = Word(text, "code", width_of(text, "code"), role=run.role)
                if not word.is_blank:
                    placed.append(PlacedWord(em * x, em * y, word))
                x += word.width
        right = max(right, x)
    width = em * (right + _PADDING)
    height = em * (LINE * len(lines) + 2 * _PADDING)
    background = Fill(em * listing.indent, 0, width - em * listing.indent, height, "control")
    # A listing is cramped if any line had to wrap, which tells the page to try a smaller size.
    unwrapped = highlighted(listing.code, listing.language)
    cramped = len(lines) > len(unwrapped)
    return Paragraph(tuple(placed), em, width, height, (background,), cramped)
