"""A system with one tiny font, so that no test depends on the fonts that this computer has."""

from functools import cache
from pathlib import Path

import find_system_fonts_filename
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
    """The system has only one font, with these characters."""
    path = str(Path("blocks.ttf").absolute())
    _save_font(characters, path)
    monkeypatch.setattr(find_system_fonts_filename, "get_system_fonts_filename", lambda: {path})
    for name in ("_system_fonts", "_font_for", "width_of"):
        monkeypatch.setattr(fonts, name, cache(getattr(fonts, name).__wrapped__))
