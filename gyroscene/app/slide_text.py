"""Gives a slide's words as plain text, with their places in the slide's picture."""

from typing import NamedTuple

from .. import words
from ..scene.talk import Slide
from ..ui.kit.layout import Layout
from ..view.rect import Rect
from ..words.markup import Block, Listing, Spans, TableBlock, tidied
from ..words.page import lay_out_page


class TextBox(NamedTuple):
    text: str  # The text, with each formula as LaTeX.
    rect: Rect  # The text's bounds, in pixels.
    centred: bool = False


def _joined(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def _plain_text(block: Block) -> str:
    if isinstance(block, Listing):
        return block.code
    if isinstance(block, TableBlock):
        return " ".join(_joined(cell) for row in block.rows for cell in row)
    return _joined(block.spans)


def text_boxes(slide: Slide, layout: Layout) -> list[TextBox]:
    """Return each piece of a slide's text with its place in the picture, in reading order."""
    page = slide.words.page
    boxes = []
    if layout.banner.height:  # The title is in a banner above the stage, and there is no panel of words.
        boxes.append(TextBox(page.title, layout.banner.inset(layout.banner.height / 4), centred=True))
    elif words.available():
        panel = layout.panel._replace(bottom=layout.caption.top)
        arrangement = lay_out_page(page, panel.width, panel.height, layout.unit)
        texts = map(_plain_text, page.blocks)
        for text, placed in zip([page.title, *texts], [arrangement.title, *arrangement.blocks], strict=True):
            if placed:
                left = panel.left + placed.x
                top = panel.top + placed.y
                rect = Rect(left, top, left + placed.paragraph.width, top + placed.paragraph.height)
                boxes.append(TextBox(text, rect))
    boxes.append(TextBox(slide.words.caption, layout.caption.inset(layout.caption.height / 4), centred=True))
    on_one_line = (box._replace(text=" ".join(tidied(box.text).split())) for box in boxes)
    return [box for box in on_one_line if box.text]
