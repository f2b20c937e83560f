"""A system with one tiny font, so that no test depends on the fonts that this computer has."""

from pathlib import Path

import find_system_fonts_filename
import resvg_py
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from gyroscene.words import fonts

_EM = 1000


def _block(height):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, height), (900, height), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def _save_font(characters, path):
    """Each character is a block of its own height."""
    names = {ord(character): f"u{ord(character):05X}" for character in characters}
    order = [".notdef", *names.values()]
    builder = FontBuilder(_EM)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: _block(100 + 700 * rank // len(order)) for rank, name in enumerate(order)})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (_EM, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks-Regular"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(path)


def use_system_font(monkeypatch, characters):
    """Makes both libraries that look for the system's fonts find only one, which has these characters."""
    path = str(Path("blocks.ttf").absolute())
    _save_font(characters, path)
    render = resvg_py.svg_to_bytes

    def render_with_it(font_files, skip_system_fonts, **options):
        if not skip_system_fonts:
            font_files = [*font_files, path]
        return render(font_files=font_files, skip_system_fonts=True, **options)

    monkeypatch.setattr(resvg_py, "svg_to_bytes", render_with_it)
    monkeypatch.setattr(find_system_fonts_filename, "get_system_fonts_filename", lambda: {path})
    monkeypatch.setattr(fonts, "_widths", {})
    monkeypatch.setattr(fonts, "_drawable", {})
