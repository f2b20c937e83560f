"""A slide's title, text and picture, arranged at the largest size that fits."""

from functools import lru_cache
from typing import NamedTuple

from . import available
from .grid import set_grid
from .listing import set_listing
from .markup import Block, Grid, Listing, Prose, blocks_of, line_of
from .paragraph import LINE, Paragraph, set_prose

# Lengths are in pixels at 1080 lines.
SIDE_SHARE = 0.48  # of a slide's width, for its side panel
CAPTION_HEIGHT = 136
TITLE_HEIGHT = 130
LEGIBLE = 30
READABLE = 24
LONGEST = 4000  # characters
_SIZES = (72, 66, 60, 54, 48, 44, 40, 36, 33, LEGIBLE, READABLE, 18, 12)
_CRAMPED_SIZE = 33  # Above this, the text shrinks before a line of code or a cell is broken.
_BESIDE_EQUATIONS = 0.42  # shares of the height
_LEAST_PICTURE = 0.4

Box = tuple[float, float, float, float]


class Page(NamedTuple):
    title: str = ""
    text: str = ""
    aspect: float = 0.0  # of its picture, if it has one
    alone: bool = False  # with no stage beside it
    equations: bool = False  # whether it must leave room for some
    caption: bool = False

    @property
    def typed_lines(self) -> list[str]:
        return [line for line in self.text[:LONGEST].splitlines() if line.strip()]

    @property
    def blocks(self) -> tuple[Block, ...]:
        if self.text and available():
            return blocks_of(self.text[:LONGEST])
        return tuple(line_of(line, maths=False) for line in self.typed_lines)

    @property
    def needs_a_panel(self) -> bool:
        """A title by itself stands over the stage."""
        return bool(self.text.strip() or self.aspect or self.alone or self.equations)


class PlacedParagraph(NamedTuple):
    x: float
    y: float
    paragraph: Paragraph


class Arrangement(NamedTuple):
    """In pixels, from the corner of the panel."""

    title: PlacedParagraph | None
    blocks: tuple[PlacedParagraph, ...]
    picture: Box | None
    rest: Box  # for the equations
    size: int
    fits: bool


def size_that_fits(page: Page) -> int:
    """On a 16:9 screen. It is 0 if none does."""
    if not page.needs_a_panel:
        return LEGIBLE if banner(page.title, 1920, TITLE_HEIGHT, 1.0)[1] else 0
    width = 1920 if page.alone else 1920 * SIDE_SHARE
    found = arranged(page, width, 1080 - CAPTION_HEIGHT if page.caption else 1080, 1.0)
    return found.size if found.fits else 0


@lru_cache(maxsize=256)
def banner(text: str, width: float, height: float, unit: float, style: str = "bold") -> tuple[Paragraph, bool]:
    """A title or a caption, centred in a band, and whether it fits there."""
    room = max(width - 200 * unit, 1)
    for size in (68, 60, 52, 46, 40, 34, 28, 24)[0 if style else 2 :]:
        paragraph = set_prose(line_of(text[:1000], style), size * unit / LINE, room, centred=True)
        if paragraph.height <= height - 16 * unit and paragraph.width <= room:
            return paragraph, len(text) <= 1000
    return paragraph, False


@lru_cache(maxsize=256)
def arranged(page: Page, width: float, height: float, unit: float) -> Arrangement:
    for size in _SIZES[0 if page.alone else 2 :]:
        if (found := _at_size(page, width, height, unit, size)).fits:
            break
    return found


def _is_formula(block: Block) -> bool:
    return isinstance(block, Prose) and block.is_formula


def _opens_a_talk(page: Page) -> bool:
    """Whether it is a title with no more than a few plain words under it."""
    plain = all(isinstance(block, Prose) and not (block.indent or block.is_formula) for block in page.blocks)
    return plain and len(page.text) < 160 and not (page.aspect or page.equations)


def _set_block(block: Block, em: float, room: float, centred: bool) -> Paragraph:
    if isinstance(block, Listing):
        return set_listing(block, 0.9 * em, room)
    if isinstance(block, Grid):
        return set_grid(block, 0.9 * em, room)
    return set_prose(block, 1.12 * em if block.is_formula else em, room, centred, leading=1.08)


def _at_size(page: Page, width: float, height: float, unit: float, size: int) -> Arrangement:
    left = (130 if page.alone else 56) * unit
    top = 56 * unit
    bottom = height - 44 * unit
    room = max(width - 2 * left, 1)
    em = size * unit / LINE
    gap = 0.55 * em
    opening = _opens_a_talk(page)
    centred = opening and page.alone
    beside = page.alone and bool(page.aspect and page.blocks) and not page.equations  # its picture

    title = None
    y = top
    fits = True
    if page.title:
        heading = set_prose(line_of(page.title[:LONGEST], "bold"), (1.9 if opening else 1.3) * em, room, centred)
        title = PlacedParagraph(left + (room - heading.width) / 2 if centred else left, y, heading)
        y += heading.height + 0.9 * em
        fits = heading.width <= room
    below_title = y

    column = 0.52 * room if beside else room
    blocks = []
    for block in page.blocks:
        paragraph = _set_block(block, 0.85 * em if opening and page.title else em, column, centred)
        x = left + (column - paragraph.width) / 2 if centred or _is_formula(block) else left
        blocks.append(PlacedParagraph(x, y, paragraph))
        y += paragraph.height + gap
        fits = fits and paragraph.width <= column and not (paragraph.cramped and size > _CRAMPED_SIZE)
    above_a_picture = bool(page.aspect) and not beside
    share = _BESIDE_EQUATIONS if page.equations else 1 - _LEAST_PICTURE if above_a_picture else 1
    fits = fits and y - gap <= top + share * (bottom - top)

    picture = None
    rest = (left, y if title or blocks else top / 2, left + room, bottom + 30 * unit)
    if page.aspect:
        end = y + 0.4 * (bottom - y) if page.equations else bottom
        box = (left + 0.56 * room, below_title, left + room, bottom) if beside else (left, y, left + room, end)
        picture = _fitted(page.aspect, *box)
        rest = (left, picture[3], *rest[2:])

    # Spare height moves the words towards the middle. On a slide of words alone, the title stays at the top.
    drop = 0.0 if page.equations or above_a_picture else max(bottom - y, 0) * (0.48 if opening else 0.3)
    together = opening or not page.alone
    if title and together and not beside:
        title = title._replace(y=title.y + drop)
    blocks = [placed._replace(y=placed.y + (drop if together else drop / 2)) for placed in blocks]
    return Arrangement(title, tuple(blocks), picture, rest, size, fits)


def _fitted(aspect: float, left: float, top: float, right: float, bottom: float) -> Box:
    width = max(min(right - left, aspect * (bottom - top)), 1)
    x, y = (left + right - width) / 2, (top + bottom - width / aspect) / 2
    return (x, y, x + width, y + width / aspect)
