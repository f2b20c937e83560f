"""Writes a talk as a PDF. Each slide has a page, with words that can be searched and its notes as text."""

import io
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..control.export_formats import ExportOptions
from ..control.workspace import Workspace
from ..formats.writing import atomic_write
from ..scene.talk import Slide
from ..view.display import Pixels
from ..words.markup import tidied
from . import film
from .handout_fonts import fonts_for
from .slide_text import TextBox, text_boxes

# These sizes are in points, for a page of A4.
_WIDTH = 842
_HEIGHT = 595
_MARGIN = 36
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
_NOTES_SIZE = 12
_NOTES_LINE = 17
_LEADING = 1.25  # The distance from line to line, in ems.


def write_handout(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    """Write the open talk as a PDF, with a page for each slide."""
    assert workspace.presenter
    talk = workspace.presenter.talk
    notes = [tidied(slide.words.notes).strip() if options.notes else "" for slide in talk.slides]
    shown = [slide.words.page.title + slide.words.page.text + slide.words.caption for slide in talk.slides]
    with (
        atomic_write(path) as temporary,
        TemporaryDirectory() as scratch,
        film.offscreen_app(workspace, options.size) as app,
    ):
        handout = _Handout(fonts_for(tidied("".join(notes + shown)), Path(scratch)))
        handout.pdf.set_title(tidied(talk.title))
        for index, slide in options.progress(enumerate(talk.slides), len(talk.slides), "Rendering"):
            pixels = film.slide_still(app, index)
            handout.add_page(slide, pixels, text_boxes(slide, app.layout), notes[index])
        temporary.write_bytes(handout.pdf.output())


class _Handout:
    def __init__(self, fonts: list[Path]) -> None:
        self.pdf = _document(fonts)
        self._ruler = _document(fonts)  # A second document, which is used only to measure text.
        self._ruler.add_page(format=(_WIDTH, _HEIGHT))

    def add_page(self, slide: Slide, pixels: Pixels, boxes: list[TextBox], notes: str) -> None:
        """Add a page with the slide's picture and its notes below. The page grows taller if the notes need more room.

        `boxes` has the words that are in the picture, which are laid over it as invisible text.
        """
        from PIL import Image

        pdf = self.pdf
        scale = _TEXT_WIDTH / pixels.shape[1]
        picture_height = scale * pixels.shape[0]
        notes_height = _NOTES_LINE * self._count_lines(notes, _TEXT_WIDTH, _NOTES_SIZE)
        pdf.add_page(format=(_WIDTH, max(_HEIGHT, picture_height + 2.5 * _MARGIN + notes_height)))
        heading = tidied(slide.words.heading)
        pdf.start_section(f"{pdf.page}. {heading}")
        jpeg = io.BytesIO()
        Image.fromarray(pixels).save(jpeg, "JPEG", quality=92, subsampling=0)
        pdf.image(jpeg, _MARGIN, _MARGIN, _TEXT_WIDTH, picture_height, alt_text=heading)
        for box in boxes:
            self._add_hidden_text(box, scale)
        pdf.set_font_size(_NOTES_SIZE)
        pdf.set_xy(_MARGIN, picture_height + 1.5 * _MARGIN)
        pdf.multi_cell(_TEXT_WIDTH, _NOTES_LINE, notes, align="L")

    def _count_lines(self, text: str, width: float, size: float) -> int:
        self._ruler.set_font_size(size)
        return len(self._ruler.multi_cell(width, size, text, dry_run=True, output="LINES", align="L"))

    def _add_hidden_text(self, box: TextBox, scale: float) -> None:
        """Lay invisible text over the same words in the picture, so that a search highlights the right place."""
        pdf = self.pdf
        width = max(scale * box.rect.width, 1)
        height = max(scale * box.rect.height, 1)
        size = self._size_to_fill(box.text, width, height)
        line = height / self._count_lines(box.text, width, size)
        with pdf.local_context(text_mode="INVISIBLE"):  # Only leaving the context makes later text visible again.
            pdf.set_font_size(size)
            pdf.set_xy(_MARGIN + scale * box.rect.left, _MARGIN + scale * box.rect.top)
            pdf.multi_cell(width, line, box.text, align="C" if box.centred else "L")

    def _size_to_fill(self, text: str, width: float, height: float) -> float:
        """Return the largest font size that fits the box with no word broken, since a search would miss that word."""
        self._ruler.set_font_size(1)
        length = max(self._ruler.get_string_width(text), 1)
        longest_word = max(*map(self._ruler.get_string_width, text.split()), 1)
        size = 0.0
        # Try more and more lines, until the box's height allows no larger a size than the last one found.
        for lines in count(1):
            by_height = height / (lines * _LEADING)
            if by_height <= size:
                break
            size = min(by_height, 0.99 * width / longest_word, 0.99 * lines * width / length)
        return size


def _document(fonts: list[Path]) -> Any:
    from fpdf import FPDF

    pdf: Any = FPDF(unit="pt")
    pdf.alias_nb_pages(None)  # Otherwise fpdf2 would put the page count in place of a speaker's "{nb}".
    pdf.set_auto_page_break(False)
    pdf.c_margin = 0
    for number, file in enumerate(fonts):
        pdf.add_font(f"font{number}", fname=file)
    pdf.set_font("font0", size=_NOTES_SIZE)
    pdf.set_fallback_fonts([f"font{number}" for number in range(1, len(fonts))])
    pdf.set_text_shaping(True)
    return pdf
