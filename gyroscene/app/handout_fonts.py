"""Chooses the fonts that a handout embeds."""

from contextlib import suppress
from pathlib import Path

from ..words.fonts import characters_of, font_file, system_font_files

_LAST_RESORTS = ("Bold", "Ital", "Obli", "Emoji")


def fonts_for(text: str, scratch: Path) -> list[Path]:
    """Return the bundled fonts, and as many of the system's as the text needs. Repaired copies go in `scratch`."""
    chosen = [font_file(style) for style in ("", "symbols", "code")]
    characters = {character for character in text if not character.isspace()}
    needed = characters.difference(*map(characters_of, chosen))
    if not needed:
        return chosen
    for file in _system_fonts():
        with suppress(Exception):  # A system has all sorts of fonts, and some cannot be read or embedded.
            if needed & (found := characters_of(file)):
                chosen.append(_embeddable(file, scratch / f"font{len(chosen)}.ttf"))
                needed -= found
        if not needed:
            break
    return chosen


def _embeddable(file: Path, copy: Path) -> Path:
    """Return the font, or a copy with the two tables that fpdf2 needs and Apple's older fonts lack.

    This raises if fpdf2 still cannot take the font.
    """
    from fontTools.fontBuilder import FontBuilder
    from fontTools.ttLib import TTFont
    from fpdf import FPDF

    with TTFont(file, fontNumber=0) as font:
        if "OS/2" not in font or "post" not in font:
            builder = FontBuilder(font=font)
            if "OS/2" not in font:
                builder.setupOS2(fsType=0)
            if "post" not in font:
                builder.setupPost(keepGlyphNames=False)
            font.save(copy)
            file = copy
    FPDF().add_font("trial", fname=file)
    return file


def _system_fonts() -> list[Path]:
    """Return the system's font files, with the plain faces before the bold, slanted and emoji faces."""
    return sorted(system_font_files(), key=lambda file: (any(word in file.name for word in _LAST_RESORTS), file.name))
