"""A talk as a PDF: a page for each slide, with its notes as text."""

import io
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..formats.writing import replacing
from ..scene.talk import Talk
from ..view.display import Pixels
from ..words.fonts import characters_of, font_file
from ..words.markup import tidied

_WIDTH, _HEIGHT, _MARGIN, _LINE = 842, 595, 36, 17  # in points, on A4


def save_handout(talk: Talk, stills: Iterable[Pixels], path: Path) -> None:
    from PIL import Image

    notes = [tidied(slide.words.notes).strip() for slide in talk.slides]
    fonts, room = _fonts_for(set("".join(notes))), _WIDTH - 2 * _MARGIN
    pdf, ruler = _document(fonts), _document(fonts)
    ruler.add_page(format=(_WIDTH, _HEIGHT))
    pdf.set_title(tidied(talk.title))
    with replacing(path) as temporary:
        for number, (slide, text, pixels) in enumerate(zip(talk.slides, notes, stills, strict=True), 1):
            tall = room * pixels.shape[0] / pixels.shape[1]
            lines = len(ruler.multi_cell(room, _LINE, text, dry_run=True, output="LINES", align="L"))
            pdf.add_page(format=(_WIDTH, max(_HEIGHT, tall + 2.5 * _MARGIN + lines * _LINE)))  # Long notes lengthen it.
            pdf.start_section(f"{number}. {tidied(slide.words.heading)}")
            Image.fromarray(pixels).save(jpeg := io.BytesIO(), "JPEG", quality=92, subsampling=0)
            pdf.image(jpeg, _MARGIN, _MARGIN, room, tall, alt_text=tidied(slide.words.heading))
            pdf.set_xy(_MARGIN, tall + 1.5 * _MARGIN)
            pdf.multi_cell(room, _LINE, text, align="L")
        temporary.write_bytes(pdf.output())


def _fonts_for(needed: set[str]) -> list[Path]:
    """The bundled ones, and as many of the system's as the notes need."""
    chosen = [font_file(""), font_file("symbols")]
    needed = {character for character in needed if not character.isspace()} - characters_of(chosen[0])
    for file in _system_fonts() if (needed := needed - characters_of(chosen[1])) else ():
        with suppress(Exception):  # A system has all sorts of fonts, and some cannot be read.
            if needed & (found := characters_of(file)):
                chosen.append(file)
                needed -= found
        if not needed:
            break
    return chosen


def _document(chosen: list[Path]) -> Any:
    from fpdf import FPDF

    pdf = FPDF(unit="pt")
    pdf.set_auto_page_break(False)
    for number, file in enumerate(chosen):
        pdf.add_font(f"font{number}", fname=file)
    pdf.set_font("font0", size=12)
    pdf.set_fallback_fonts([f"font{number}" for number in range(1, len(chosen))])
    pdf.set_text_shaping(True)
    return pdf


def _system_fonts() -> list[Path]:
    from find_system_fonts_filename import FontConfigNotFound, get_system_fonts_filename

    try:
        files = map(Path, get_system_fonts_filename())
    except FontConfigNotFound:  # A bare Linux machine has neither it nor any font.
        return []
    return sorted(
        files, key=lambda file: (any(word in file.name for word in ("Bold", "Ital", "Obli", "Emoji")), file.name)
    )
