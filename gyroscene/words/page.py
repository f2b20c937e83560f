"""Lays out a slide's title, text and picture at the largest size that fits.

The stage is the 3D view, which a page either sits beside or replaces. A banner is a title or a caption in a band across
the screen. `unit` is the number of real pixels in one pixel of a screen that is 1080 pixels high.
"""

from functools import lru_cache
from typing import NamedTuple

from . import available
from .grid import lay_out_table
from .listing import lay_out_listing
from .markup import Block, Listing, Prose, TableBlock, blocks_of, line_of
from .paragraph import LINE, Paragraph, lay_out_prose

# These lengths are in pixels on a screen that is 1080 pixels high, unless a comment says otherwise.
SIDE_PANEL_FRACTION = 0.48  # The fraction of a slide's width that the side panel takes.
CAPTION_HEIGHT = 136
TITLE_HEIGHT = 130
BACK_ROW_SIZE = 30  # The smallest text size that the back row can read.
READABLE = 24  # Text that must be smaller than this always stops a talk from starting.
MOST_CHARACTERS = 4000  # The most characters of a title or a text that are laid out.
_PANEL_SIZES = (60, 54, 48, 44, 40, 36, 33, BACK_ROW_SIZE, READABLE, 18, 12)
_FULL_SCREEN_SIZES = (72, 66, *_PANEL_SIZES)
_CAPTION_SIZES = (52, 46, 40, 34, 28, 24)
_TITLE_SIZES = (68, 60, *_CAPTION_SIZES)
_CRAMPED_SIZE = 33  # Above this size, the text shrinks rather than break a line of code or a cell.
_MARGIN = 56
_FULL_SCREEN_MARGIN = 130  # The left and right margins of a page that has no stage.
_BOTTOM_MARGIN = 44
_BANNER_SPARE_WIDTH = 200  # A banner's left and right margins together.
_BANNER_SPARE_HEIGHT = 16  # A banner's top and bottom margins together.
_EQUATIONS_OVERHANG = 30  # The distance that the equations may reach into the bottom margin.

# These are multiples of the text's em.
_TITLE_SCALE = 1.3
_TITLE_PAGE_SCALE = 1.9
_SUBTITLE_SCALE = 0.85
_CODE_AND_TABLE_SCALE = 0.9
_FORMULA_SCALE = 1.12
_TITLE_GAP = 0.9
_BLOCK_GAP = 0.55

# These are fractions of the height inside the margins.
_TEXT_ABOVE_EQUATIONS = 0.42
_LEAST_PICTURE = 0.4

# These are fractions of the height that the text leaves spare.
_PICTURE_ABOVE_EQUATIONS = 0.4
_DROP = 0.3
_TITLE_PAGE_DROP = 0.48

# These are the fractions of the width at which the text ends and a picture beside the text begins.
_TEXT_COLUMN = 0.52
_PICTURE_COLUMN = 0.56

_LEADING = 1.08  # The spacing of lines, as a multiple of the font's line height.
_LONGEST_BANNER = 1000  # The most characters in a banner.
_LONGEST_SUBTITLE = 159  # The most characters under the title of a title page.

Rectangle = tuple[float, float, float, float]
"""A rectangle's left, top, right and bottom, in pixels."""


class Page(NamedTuple):
    """The content of a slide that decides how the slide's words are laid out."""

    title: str = ""
    text: str = ""
    aspect: float = 0.0  # The picture's width divided by its height, or 0 if there is no picture.
    alone: bool = False  # Whether the page fills the screen, with no stage.
    equations: bool = False  # Whether the page must leave room for live equations.
    caption: bool = False  # Whether the page must leave room for a caption.

    @property
    def typed_lines(self) -> list[str]:
        return [line for line in self.text[:MOST_CHARACTERS].splitlines() if line.strip()]

    @property
    def blocks(self) -> tuple[Block, ...]:
        if self.text and available():
            return blocks_of(self.text[:MOST_CHARACTERS])
        return tuple(line_of(line, maths=False) for line in self.typed_lines)

    @property
    def needs_a_panel(self) -> bool:
        """Whether the page needs a panel of its own. A title by itself is drawn over the stage instead."""
        return bool(self.text.strip() or self.aspect or self.alone or self.equations)


class PlacedParagraph(NamedTuple):
    x: float
    y: float
    paragraph: Paragraph


class Arrangement(NamedTuple):
    """The layout of a page, in pixels from the top left corner of its panel."""

    title: PlacedParagraph | None
    blocks: tuple[PlacedParagraph, ...]
    picture: Rectangle | None
    rest: Rectangle  # The space that is left for the equations.
    size: int
    fits: bool


def size_that_fits(page: Page) -> int:
    """Return the largest text size at which the page fits a 16:9 screen, or 0 if it fits at none.

    A title by itself is a banner, which has sizes of its own, so it gives `BACK_ROW_SIZE` if it fits at any of them.
    """
    if not page.needs_a_panel:
        _, fits = banner(page.title, 1920, TITLE_HEIGHT, unit=1.0)
        return BACK_ROW_SIZE if fits else 0
    width = 1920 if page.alone else 1920 * SIDE_PANEL_FRACTION
    height = 1080 - CAPTION_HEIGHT if page.caption else 1080
    arrangement = lay_out_page(page, width, height, unit=1.0)
    return arrangement.size if arrangement.fits else 0


@lru_cache(maxsize=256)
def banner(text: str, width: float, height: float, unit: float, style: str = "bold") -> tuple[Paragraph, bool]:
    """Lay out a title or a caption, centred in a band. Return the paragraph and whether it fits."""
    room = max(width - _BANNER_SPARE_WIDTH * unit, 1)
    is_a_title = bool(style)  # A title is bold, and a caption has no style.
    for size in _TITLE_SIZES if is_a_title else _CAPTION_SIZES:
        paragraph = lay_out_prose(line_of(text[:_LONGEST_BANNER], style), size * unit / LINE, room, centred=True)
        if paragraph.height <= height - _BANNER_SPARE_HEIGHT * unit and paragraph.width <= room:
            return paragraph, len(text) <= _LONGEST_BANNER
    return paragraph, False


@lru_cache(maxsize=256)
def lay_out_page(page: Page, width: float, height: float, unit: float) -> Arrangement:
    """Lay out a page at the largest size that fits, or else at the smallest size.

    `unit` is the number of real pixels in one pixel of a screen that is 1080 pixels high.
    """
    for size in _FULL_SCREEN_SIZES if page.alone else _PANEL_SIZES:
        arrangement = _arrange_at_size(page, width, height, unit, size)
        if arrangement.fits:
            break
    return arrangement


def _is_formula(block: Block) -> bool:
    return isinstance(block, Prose) and block.is_formula


def _is_title_page(page: Page) -> bool:
    """Return whether the page is a title page, with no more than a few plain words under its title."""
    plain = all(isinstance(block, Prose) and not (block.indent or block.is_formula) for block in page.blocks)
    return plain and len(page.text) <= _LONGEST_SUBTITLE and not (page.aspect or page.equations)


def _lay_out_block(block: Block, em: float, room: float, centred: bool) -> Paragraph:
    if isinstance(block, Listing):
        return lay_out_listing(block, _CODE_AND_TABLE_SCALE * em, room)
    if isinstance(block, TableBlock):
        return lay_out_table(block, _CODE_AND_TABLE_SCALE * em, room)
    if block.is_formula:
        em *= _FORMULA_SCALE
    return lay_out_prose(block, em, room, centred, leading=_LEADING)


class _Frame(NamedTuple):
    """The part of a panel inside its margins, in pixels."""

    left: float
    top: float
    width: float
    bottom: float

    @property
    def right(self) -> float:
        return self.left + self.width


def _frame_of(page: Page, width: float, height: float, unit: float) -> _Frame:
    left = (_FULL_SCREEN_MARGIN if page.alone else _MARGIN) * unit
    return _Frame(left, _MARGIN * unit, max(width - 2 * left, 1), height - _BOTTOM_MARGIN * unit)


def _is_centred(page: Page) -> bool:
    return page.alone and _is_title_page(page)


def _has_picture_beside(page: Page) -> bool:
    return page.alone and bool(page.aspect and page.blocks) and not page.equations


def _has_picture_below(page: Page) -> bool:
    return bool(page.aspect) and not _has_picture_beside(page)


def _arrange_at_size(page: Page, width: float, height: float, unit: float, size: int) -> Arrangement:
    """Lay out the page from the top down at one text size, and note whether it fits."""
    frame = _frame_of(page, width, height, unit)
    em = size * unit / LINE
    gap = _BLOCK_GAP * em
    column = _TEXT_COLUMN * frame.width if _has_picture_beside(page) else frame.width

    title = _place_title(page, frame, em) if page.title else None
    text_top = frame.top
    if title:
        text_top += title.paragraph.height + _TITLE_GAP * em
    blocks, text_bottom = _place_blocks(page, frame.left, text_top, column, em, gap)
    fits = (
        (title is None or title.paragraph.width <= frame.width)
        and all(_block_fits(block.paragraph, column, size) for block in blocks)
        and text_bottom - gap <= _lowest_text(page, frame)  # `text_bottom` includes a gap after the last block.
    )

    # The equations take whatever is left below the picture, or else below the text.
    picture = _place_picture(page, frame, text_top, text_bottom) if page.aspect else None
    if picture:
        _, _, _, equations_top = picture
    elif title or blocks:
        equations_top = text_bottom
    else:
        equations_top = frame.top / 2
    rest = (frame.left, equations_top, frame.right, frame.bottom + _EQUATIONS_OVERHANG * unit)

    title_drop, text_drop = _drops(page, max(frame.bottom - text_bottom, 0))
    if title:
        title = title._replace(y=title.y + title_drop)
    lowered = tuple(block._replace(y=block.y + text_drop) for block in blocks)
    return Arrangement(title, lowered, picture, rest, size, fits)


def _place_title(page: Page, frame: _Frame, em: float) -> PlacedParagraph:
    scale = _TITLE_PAGE_SCALE if _is_title_page(page) else _TITLE_SCALE
    centred = _is_centred(page)
    heading = lay_out_prose(line_of(page.title[:MOST_CHARACTERS], "bold"), scale * em, frame.width, centred)
    x = frame.left + (frame.width - heading.width) / 2 if centred else frame.left
    return PlacedParagraph(x, frame.top, heading)


def _place_blocks(
    page: Page, left: float, top: float, column: float, em: float, gap: float
) -> tuple[list[PlacedParagraph], float]:
    """Stack the page's blocks in a column. Return them, and the y at which another block would start."""
    if page.title and _is_title_page(page):
        em *= _SUBTITLE_SCALE
    centred = _is_centred(page)
    blocks = []
    y = top
    for block in page.blocks:
        paragraph = _lay_out_block(block, em, column, centred)
        x = left + (column - paragraph.width) / 2 if centred or _is_formula(block) else left
        blocks.append(PlacedParagraph(x, y, paragraph))
        y += paragraph.height + gap
    return blocks, y


def _block_fits(paragraph: Paragraph, column: float, size: int) -> bool:
    return paragraph.width <= column and not (paragraph.cramped and size > _CRAMPED_SIZE)


def _lowest_text(page: Page, frame: _Frame) -> float:
    """Return the y at which the text must end, to leave room for any equations or picture below it."""
    if page.equations:
        fraction = _TEXT_ABOVE_EQUATIONS
    elif _has_picture_below(page):
        fraction = 1 - _LEAST_PICTURE
    else:
        fraction = 1
    return frame.top + fraction * (frame.bottom - frame.top)


def _place_picture(page: Page, frame: _Frame, text_top: float, text_bottom: float) -> Rectangle:
    if _has_picture_beside(page):
        return _fit_rectangle(
            page.aspect, frame.left + _PICTURE_COLUMN * frame.width, text_top, frame.right, frame.bottom
        )
    bottom = frame.bottom
    if page.equations:
        bottom = text_bottom + _PICTURE_ABOVE_EQUATIONS * (frame.bottom - text_bottom)
    return _fit_rectangle(page.aspect, frame.left, text_bottom, frame.right, bottom)


def _drops(page: Page, spare_height: float) -> tuple[float, float]:
    """Return how far to lower the title and the text, so that spare height moves them towards the middle."""
    if page.equations or _has_picture_below(page):
        return 0.0, 0.0
    is_title_page = _is_title_page(page)
    drop = spare_height * (_TITLE_PAGE_DROP if is_title_page else _DROP)
    if page.alone and not is_title_page:  # On a full-screen page, the title stays at the top.
        return 0.0, drop / 2
    return drop, drop


def _fit_rectangle(aspect: float, left: float, top: float, right: float, bottom: float) -> Rectangle:
    """Return the largest rectangle of this aspect ratio that is centred within these bounds."""
    width = max(min(right - left, aspect * (bottom - top)), 1)
    height = width / aspect
    x = (left + right - width) / 2
    y = (top + bottom - height) / 2
    return (x, y, x + width, y + height)
