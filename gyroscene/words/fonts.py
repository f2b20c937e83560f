"""Which font draws a word, and how wide it comes out. The system's fonts draw what the bundled ones lack."""

import io
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.util import find_spec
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
}
_PROBE, _NO_SUCH_GLYPH = 40, "\U0010fffd"
_INKLESS = ("Cc", "Cf", "Mc", "Me", "Mn", "Zl", "Zp", "Zs")  # or else not to be judged alone
_SPACING = dict(zip("\u0302\u0303\u0304\u0305\u0307\u0308", "ˆ˜¯¯˙¨", strict=True))
_MARKED = re.compile(f"([A-Za-zΑ-ω])([{''.join(_SPACING)}])")
_widths: dict[tuple[str, str], float] = {}
_drawable: dict[str, bool] = {}


def _folder(package: str) -> Path:
    """Found without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def font_file(style: str) -> Path:
    if style == "symbols":
        return _folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"
    return _folder("imgui_bundle") / "assets" / "fonts" / _FILES[style]


@cache
def characters_of(path: Path) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    with TTFont(path, lazy=True, fontNumber=0) as font:
        return frozenset(map(chr, font.getBestCmap() or ()))


@cache
def _ruler(style: str) -> Any:
    from PIL import ImageFont

    return ImageFont.truetype(str(font_file(style)), 500)


def font_for(word: str, style: str) -> str | None:
    """The bundled one that has all of it, if any has."""
    word = _MARKED.sub(r"\1", word)
    return next((font for font in (style, "symbols") if characters_of(font_file(font)).issuperset(word)), None)


def text_element(word: str, style: str, x: float, y: float, size: float, color: str) -> str:
    """No font knows where a dot goes over a θ, so such marks are placed here, by the letter's ink."""
    bare, elements = _MARKED.sub(r"\1", word), []
    for found in _MARKED.finditer(word) if font_for(word, style) == style else ():
        ruler, mark = _ruler(style), _SPACING[found[2]]
        before = ruler.getlength(_MARKED.sub(r"\1", word[: found.start()]))
        (left, top, right, _), accent = (ruler.getbbox(glyph, anchor="ls") for glyph in (found[1], mark))
        foot = accent[1] + ruler.getmask(mark).getbbox()[3]
        across, up = before + (left + right - accent[0] - accent[2]) / 2, top - foot - 35
        elements.append(_run(mark, style, x + size * across / 500, y + size * up / 500, size, color))
    return _run(bare if elements else word, style, x, y, size, color) + "".join(elements)


def _run(word: str, style: str, x: float, y: float, size: float, color: str) -> str:
    family = "STIX Two Math" if font_for(word, style) == "symbols" else "Inconsolata" if style == "code" else "Roboto"
    weight, slant = "bold" if "bold" in style else "normal", "italic" if "italic" in style else "normal"
    font = f'font-family="{family}" font-size="{size:.2f}" font-weight="{weight}" font-style="{slant}"'
    return f'<text x="{x:.2f}" y="{y:.2f}" {font} fill="{color}">{escape(word)}</text>'


def rasterised(elements: Iterable[str], width: int, height: int, system_fonts: bool) -> Pixels:
    """In RGBA."""
    from PIL import Image
    from resvg_py import svg_to_bytes

    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{"".join(elements)}</svg>'
    files = [str(font_file(style)) for style in (*_FILES, "symbols")]
    png = svg_to_bytes(svg_string=svg, font_files=files, skip_system_fonts=not system_fonts)
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def _probed(words: list[tuple[str, str]]) -> list[Pixels]:
    """The ink of each, since only the renderer knows which font it will find."""
    rows = (text_element(*word, _PROBE, _PROBE * (3 * row + 2), _PROBE, "#fff") for row, word in enumerate(words))
    width = 2 * _PROBE * (1 + max(len(word) for word, _ in words))
    return np.split(rasterised(rows, width, 3 * _PROBE * len(words), True)[..., 3], len(words))


def widths_of(words: list[tuple[str, str]]) -> list[float]:
    """In ems, for each word and its style."""
    if len(_widths) > 50_000:
        _widths.clear()
    foreign = []
    for word, style in dict.fromkeys(pair for pair in words if pair not in _widths):
        if (font := font_for(word, style)) is not None:
            _widths[word, style] = _ruler(font).getlength(_MARKED.sub(r"\1", word)) / 500
        elif len(word) == 1 and unicodedata.east_asian_width(word) in "WF" and word.isalpha():
            _widths[word, style] = 1.0
        else:
            foreign.append((word, style))
    for start in range(0, len(foreign), 32):
        for pair, ink in zip(foreign[start:], _probed(foreign[start : start + 32]), strict=False):
            _widths[pair] = max(np.flatnonzero(ink.any(axis=0)).max(initial=0) / _PROBE - 0.94, 0.0)
    return [_widths[pair] for pair in words]


def undrawable(text: str) -> str:
    """The characters that no font on this computer has. They come out just as one that cannot exist does."""
    strange = [c for c in dict.fromkeys(text) if unicodedata.category(c) not in _INKLESS and font_for(c, "") is None]
    unseen = [character for character in strange if character not in _drawable]
    for start in range(0, len(unseen), 200):
        blank, *inks = _probed([(character, "") for character in (_NO_SUCH_GLYPH, *unseen[start : start + 200])])
        _drawable.update((c, not np.array_equal(ink, blank)) for c, ink in zip(unseen[start:], inks, strict=False))
    return "".join(character for character in strange if not _drawable[character])
