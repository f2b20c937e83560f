"""A slide's title, text and picture, arranged at the largest size that fits."""

from functools import lru_cache
from typing import NamedTuple

from . import available
from .markup import Block, blocks_of, line_of
from .paragraph import LINE, Paragraph, set_block

SIDE_SHARE, CAPTION_HEIGHT, TITLE_HEIGHT = 0.48, 136, 130
"""How much of a slide its side panel takes, and the heights of two bands at 1080 lines."""
LEGIBLE, LONGEST = 30, 4000
_SIZES = (72, 66, 60, 54, 48, 44, 40, 36, 33, LEGIBLE, 24, 18, 12)
_BESIDE_EQUATIONS, _LEAST_PICTURE = 0.42, 0.4  # shares of the height


class Page(NamedTuple):
    title: str = ""
    text: str = ""
    aspect: float = 0.0  # of its picture, if it has one
    alone: bool = False  # with no stage beside it
    equations: bool = False  # whether it must leave room for some
    caption: bool = False

    @property
    def blocks(self) -> tuple[Block, ...]:
        if (text := self.text[:LONGEST]) and available():
            return blocks_of(text)
        return tuple(line_of(line, maths=False) for line in text.splitlines() if line.strip())

    @property
    def needs_a_panel(self) -> bool:
        """A title by itself stands over the stage."""
        return bool(self.text.strip() or self.aspect or self.alone or self.equations)


class Placed(NamedTuple):
    x: float
    y: float
    paragraph: Paragraph


class Arrangement(NamedTuple):
    """In pixels, from the corner of the panel."""

    title: Placed | None
    blocks: tuple[Placed, ...]
    picture: tuple[float, float, float, float] | None
    rest: tuple[float, float, float, float]  # for the equations
    size: int
    fits: bool


def fits_legibly(page: Page) -> bool:
    """On a 16:9 screen."""
    if not page.needs_a_panel:
        return banner(page.title, 1920, TITLE_HEIGHT, 1.0)[1]
    found = arranged(page, 1920 * (1 if page.alone else SIDE_SHARE), 1080 - CAPTION_HEIGHT * page.caption, 1.0)
    return found.fits and found.size >= LEGIBLE


@lru_cache(maxsize=256)
def banner(text: str, width: float, height: float, unit: float, style: str = "bold") -> tuple[Paragraph, bool]:
    """A title or a caption, centred in a band, and whether it fits there."""
    room = max(width - 200 * unit, 1)
    for size in (68, 60, 52, 46, 40, 34, 28, 24)[0 if style else 2 :]:
        paragraph = set_block(line_of(text[:1000], style), size * unit / LINE, room, centred=True)
        if paragraph.height <= height - 16 * unit and paragraph.width <= room:
            return paragraph, len(text) <= 1000
    return paragraph, False


@lru_cache(maxsize=256)
def arranged(page: Page, width: float, height: float, unit: float) -> Arrangement:
    for size in _SIZES[0 if page.alone else 2 :]:
        if (found := _at_size(page, width, height, unit, size)).fits:
            break
    return found


def _at_size(page: Page, width: float, height: float, unit: float, size: int) -> Arrangement:
    left, top = (130 if page.alone else 56) * unit, 56 * unit
    room, bottom, em = max(width - 2 * left, 1), height - 44 * unit, size * unit / LINE
    # A title with no more than a few plain words under it opens a talk.
    opening = (
        len(page.text) < 160
        and not (page.aspect or page.equations)
        and all(not (block.depth or block.is_formula) for block in page.blocks)
    )
    centred, beside = opening and page.alone, page.alone and bool(page.aspect and page.blocks) and not page.equations
    title, y, fits = None, top, True
    if page.title:
        heading = set_block(line_of(page.title[:LONGEST], "bold"), (1.9 if opening else 1.3) * em, room, centred)
        title, y = Placed(left + centred * (room - heading.width) / 2, y, heading), y + heading.height + 0.9 * em
        fits = heading.width <= room
    below_title, column, blocks = y, 0.52 * room if beside else room, []
    for block in page.blocks:
        paragraph = set_block(
            block, em * (1.12 if block.is_formula else 0.85 if opening and page.title else 1), column, centred, 1.08
        )
        blocks.append(Placed(left + (centred or block.is_formula) * (column - paragraph.width) / 2, y, paragraph))
        y, fits = y + paragraph.height + 0.55 * em, fits and paragraph.width <= column
    share = _BESIDE_EQUATIONS if page.equations else 1 - _LEAST_PICTURE if page.aspect and not beside else 1
    fits = fits and y - 0.55 * em <= top + share * (bottom - top)
    picture, rest = None, (left, y if title or blocks else top / 2, left + room, bottom + 30 * unit)
    if page.aspect:
        end = y + 0.4 * (bottom - y) if page.equations else bottom
        box = (left + 0.56 * room, below_title, left + room, bottom) if beside else (left, y, left + room, end)
        picture = _fitted(page.aspect, *box)
        rest = (left, picture[3], *rest[2:])
    spare = max(bottom - y, 0) * (0.48 if opening else 0.3) * (not (page.equations or (page.aspect and not beside)))
    title = title and title._replace(y=title.y + spare * (not beside and (opening or not page.alone)))
    blocks = [placed._replace(y=placed.y + spare * (1 if opening or not page.alone else 0.5)) for placed in blocks]
    return Arrangement(title, tuple(blocks), picture, rest, size, fits)


def _fitted(aspect: float, left: float, top: float, right: float, bottom: float) -> tuple[float, float, float, float]:
    width = max(min(right - left, aspect * (bottom - top)), 1)
    x, y = (left + right - width) / 2, (top + bottom - width / aspect) / 2
    return (x, y, x + width, y + width / aspect)
