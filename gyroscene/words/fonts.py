"""Chooses a font for each word, and measures the word with HarfBuzz. System fonts draw what the bundled fonts lack."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from html import escape
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

_FILES = {
    "": "Roboto/Roboto-Regular.ttf",
    "bold": "Roboto/Roboto-Bold.ttf",
    "italic": "Roboto/Roboto-RegularItalic.ttf",
    "bold italic": "Roboto/Roboto-BoldItalic.ttf",
    "code": "Inconsolata-Medium.ttf",
    "symbols": "latex/latinmodern-math.otf",
}
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Zl", "Zp", "Zs")
# Each combining accent is drawn as the stand-alone character that looks the same.
_SPACING_ACCENTS = dict(zip("\u0302\u0303\u0304\u0305\u0307\u0308", "ˆ˜¯¯˙¨", strict=True))
_ACCENTED_LETTER = re.compile(f"([A-Za-zΑ-ω])([{''.join(_SPACING_ACCENTS)}])")
_ACCENT_GAP = 0.07  # The gap between a letter and its accent, in ems.
_PRIVATE_USE_CHARACTER = 0x10FFFD  # A font that claims this character claims every character, and draws boxes.


@dataclass(frozen=True)
class Font:
    path: Path

    @cached_property
    def _face(self) -> Any:
        import uharfbuzz

        return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(self.path)))

    @cached_property
    def _font(self) -> Any:
        import uharfbuzz

        return uharfbuzz.Font(self._face)

    @cached_property
    def family(self) -> str:
        from uharfbuzz import OTNameIdPredefined as Name

        return str(self._face.get_name(Name.TYPOGRAPHIC_FAMILY) or self._face.get_name(Name.FONT_FAMILY) or "")

    def has(self, text: str) -> bool:
        """Return whether this font can draw every visible character of the text."""
        return all(self._font.get_nominal_glyph(ord(letter)) or _is_invisible(letter) for letter in text)

    def width(self, text: str) -> float:
        """Return the width of the shaped text, in ems."""
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer)
        return float(sum(glyph.x_advance for glyph in buffer.glyph_positions or ()) / self._face.upem)

    def glyph_bounds(self, letter: str) -> tuple[float, float, float]:
        """Return the horizontal centre, the top and the bottom of a letter's outline, in ems from its origin."""
        box = self._font.get_glyph_extents(self._font.get_nominal_glyph(ord(letter)))
        em = self._face.upem
        return ((box.x_bearing + box.width / 2) / em, box.y_bearing / em, (box.y_bearing + box.height) / em)


def _is_invisible(letter: str) -> bool:
    is_a_variation_selector = "\ufe00" <= letter <= "\ufe0f"
    return unicodedata.category(letter) in _INVISIBLE_CATEGORIES or is_a_variation_selector


def font_file(style: str) -> Path:
    """Return the path of a font that ImGui bundles, without importing ImGui."""
    spec = find_spec("imgui_bundle")
    assert spec and spec.origin
    return Path(spec.origin).parent / "assets" / "fonts" / _FILES[style]


@cache
def characters_of(path: Path) -> frozenset[str]:
    return frozenset(map(chr, Font(path)._face.unicodes))


@cache
def _bundled(style: str) -> Font:
    return Font(font_file(style))


def system_font_files() -> list[Path]:
    from find_system_fonts_filename import FontConfigNotFound, get_system_fonts_filename

    try:
        return [Path(file) for file in get_system_fonts_filename() if Path(file).is_file()]
    except FontConfigNotFound:
        return []


@cache
def _system_fonts(bold: bool) -> list[Font]:
    """Return the system's fonts, with plain sans-serif faces first because they best match the bundled fonts."""

    def preference(font: Font) -> tuple[bool, bool, bool, int, Path]:
        name = font.path.stem.lower()
        fancy = bool(re.search("ital|obli|mono|cond|light|thin|black|medium", name))
        return (fancy, ("bold" in name) != bold, "sans" not in name, len(name), font.path)

    return sorted(map(Font, system_font_files()), key=preference)


@lru_cache(maxsize=50_000)
def _font_for(text: str, style: str) -> Font | None:
    """Return the first font that has every character of the text, or None."""
    for font in (_bundled(style), _bundled(""), _bundled("symbols"), _bundled("code")):
        if font.has(text):
            return font
    fonts = _system_fonts("bold" in style)
    return next((font for font in fonts if font.has(text) and not font.has(chr(_PRIVATE_USE_CHARACTER))), None)


def _runs(word: str, style: str) -> Iterator[tuple[str, Font]]:
    """Split a word into runs that each use one font, leaving out the accents that `_placed_runs` positions."""
    word = _ACCENTED_LETTER.sub(r"\1", word)
    if font := _font_for(word, style):
        yield word, font
        return
    for font, letters in groupby(word, lambda letter: _font_for(letter, style)):
        yield "".join(letters), font or _bundled(style)


@lru_cache(maxsize=50_000)
def width_of(word: str, style: str) -> float:
    """Return the width of a word, in ems."""
    return sum(font.width(run) for run, font in _runs(word, style))


def undrawable(text: str) -> str:
    """Return the characters of the text that no font on this computer has."""
    return "".join(letter for letter in dict.fromkeys(_ACCENTED_LETTER.sub(r"\1", text)) if not _font_for(letter, ""))


def text_element(word: str, style: str, x: float, y: float, size: float, color: str) -> str:
    """Return SVG that draws a word, with the left end of its baseline at (x, y)."""
    weight = "bold" if "bold" in style else "normal"
    slant = "italic" if "italic" in style else "normal"
    elements = []
    for run, font, across, up in _placed_runs(word, style):
        family = escape(f"'{font.family}', Roboto")
        look = f'font-family="{family}" font-size="{size:.2f}" font-weight="{weight}" font-style="{slant}"'
        place = f'x="{x + size * across:.2f}" y="{y - size * up:.2f}"'
        elements.append(f'<text {place} {look} fill="{color}">{escape(run)}</text>')
    return "".join(elements)


def _placed_runs(word: str, style: str) -> Iterator[tuple[str, Font, float, float]]:
    """Yield each run of a word with its font and its offset across and up, in ems.

    Fonts do not say where a dot goes over a θ, so such accents are placed by the letter's outline.
    """
    across = 0.0
    for run, font in _runs(word, style):
        yield run, font, across, 0.0
        across += font.width(run)
    for found in _ACCENTED_LETTER.finditer(word):
        letter = found[1]
        accent = _SPACING_ACCENTS[found[2]]
        font = _font_for(letter + accent, style) or _bundled("")
        middle, top, _ = font.glyph_bounds(letter)
        accent_middle, _, accent_bottom = font.glyph_bounds(accent)
        start = width_of(word[: found.start()], style)
        yield accent, font, start + middle - accent_middle, top - accent_bottom + _ACCENT_GAP


def rasterised(elements: Iterable[str], width: int, height: int, words: Iterable[tuple[str, str]]) -> Pixels:
    """Render SVG elements as RGBA pixels. Only the fonts needed by `words`, pairs of text and style, are loaded."""
    from PIL import Image
    from resvg_py import svg_to_bytes

    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{"".join(elements)}</svg>'
    fonts = dict.fromkeys([_bundled(""), *(font for word in words for _, font, _, _ in _placed_runs(*word))])
    png = svg_to_bytes(svg_string=svg, font_files=[str(font.path) for font in fonts], skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))
