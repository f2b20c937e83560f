"""Holds the fonts, colours and sizes, and draws text with them. Sizes are given in pixels at 1080 lines."""

import unicodedata
from copy import copy
from functools import lru_cache
from math import inf
from pathlib import Path

import imgui_bundle
from imgui_bundle import imgui

from ... import words
from ...view.palette import PALETTES, Palette
from ...view.rect import Rect
from ...words.markup import is_simple, line_of
from ...words.paragraph import LINE, Paragraph, lay_out_prose
from .pictures import FLAT, Pictures

SMALL = 24
LABEL = 34
TITLE = 52

_FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
_MATHS = "latex/latinmodern-math.otf"
_FALLBACKS = ("Inconsolata-Medium.ttf", _MATHS, "Font_Awesome_6_Free-Solid-900.otf")


def _load_font(*files: str) -> imgui.ImFont:
    """Load the first font, with the others merged in for the glyphs that it lacks."""
    fonts: list[imgui.ImFont] = []
    for file in files:
        config = imgui.ImFontConfig()
        config.merge_mode = bool(fonts)
        config.oversample_h = config.oversample_v = 1
        if fonts and file != _FALLBACKS[0]:
            config.extra_size_scale = 0.9 if file == _MATHS else 0.72
        fonts.append(imgui.get_io().fonts.add_font_from_file_ttf(str(_FONTS / file), SMALL, config))
    return fonts[0]


def printable(text: str) -> str:
    """Return text that ImGui can show. It stops at a NUL, and refuses the stray surrogates of some file names."""
    text = text if text.isprintable() else text.encode("utf-8", "replace").decode().replace("\0", " ")
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def cover(canvas: imgui.ImDrawList, rect: Rect, color: int) -> None:
    """Fill a large rectangle. ImGui's own fill reads the font's texture at every pixel, which is slow in software."""
    corner = imgui.get_font_tex_uv_white_pixel()
    canvas.add_image(imgui.ImTextureRef(FLAT), rect[:2], rect[2:], corner, corner, color)


class Painter:
    """A painter measures and draws text and plain shapes, in one palette and at one scale."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self.regular = _load_font("Roboto/Roboto-Regular.ttf", *_FALLBACKS)
        self.bold = _load_font("Roboto/Roboto-Bold.ttf", *_FALLBACKS)
        self.maths = _load_font(_MATHS, "Roboto/Roboto-Regular.ttf")
        self.mono = _load_font(_FALLBACKS[0], "Roboto/Roboto-Regular.ttf")
        self.use(PALETTES["dark"], 1.0)

    def use(self, palette: Palette, unit: float) -> None:
        """Switch to this palette and scale. `unit` is the number of real pixels to one pixel at 1080 lines."""
        self.palette = palette
        self.unit = unit
        # These are cached, since each is called with the same few arguments hundreds of times a frame.
        self.px = lru_cache(maxsize=256)(self._px)
        self.color = lru_cache(maxsize=256)(self._color)
        self.measure = lru_cache(maxsize=2048)(self._measure)
        self._shaped = lru_cache(maxsize=512)(self._shape)
        self._prepared = lru_cache(maxsize=1024)(self._prepare)

    def sibling(self) -> "Painter":
        """Return a painter with the same fonts, but with a palette and a scale of its own."""
        painter = copy(self)
        painter.use(self.palette, self.unit)  # The copied caches would still call the original painter.
        return painter

    def _px(self, size: float) -> int:
        return max(round(size * self.unit), 1)

    def _color(self, role: str, opacity: float = 1.0) -> int:
        return imgui.color_convert_float4_to_u32((*self.palette[role], opacity))

    def rgba(self, role: str, opacity: float = 1.0) -> imgui.ImVec4:
        return imgui.ImVec4(*self.palette[role], opacity)

    def _shape(self, text: str, pixels: int, font: imgui.ImFont | None, wrap: float) -> Paragraph | None:
        """Typeset text that ImGui cannot draw, or return None if it can.

        ImGui cannot place an accent on its letter, join letters or find another font.
        """

        def imgui_can_draw(character: str) -> bool:
            is_mark_or_control = unicodedata.category(character)[0] in "MC"  # These are Unicode's major classes.
            has_a_glyph = not is_mark_or_control and (font or self.regular).is_glyph_in_font(ord(character))
            return has_a_glyph or character.isascii()

        if font is self.maths or is_simple(text) or all(map(imgui_can_draw, printable(text))) or not words.available():
            return None
        style = ""
        if font is self.bold:
            style = "bold"
        elif font is self.mono:
            style = "code"
        return lay_out_prose(line_of(text[:2000], style, maths=False), pixels / LINE, wrap or inf)

    def paragraph(
        self,
        canvas: imgui.ImDrawList,
        x: float,
        y: float,
        paragraph: Paragraph,
        role: str = "text",
        opacity: float = 1.0,
    ) -> None:
        """Draw a typeset paragraph with its top left corner at (x, y)."""
        palette = self.palette
        picture = self.pictures.sprite((paragraph, role, palette["text"]), lambda: paragraph.painted(palette, role))
        left = round(x) - paragraph.margin
        top = round(y) - paragraph.margin
        picture.draw(canvas, Rect(left, top, left + picture.width, top + picture.height), opacity)

    def _measure(
        self, text: str, pixels: int, font: imgui.ImFont | None = None, wrap: float = 0.0
    ) -> tuple[float, float]:
        if not text.isascii() and (shaped := self._shaped(text, pixels, font, wrap)):
            return shaped.width, shaped.height
        imgui.push_font(font or self.regular, pixels)
        size = imgui.calc_text_size(printable(text), False, wrap or -1.0)
        imgui.pop_font()
        return size.x, size.y

    def size_to_fit(self, text: str, size: float, room: float, font: imgui.ImFont | None = None) -> int:
        """Return the largest size in pixels, down to the smallest allowed, at which the text fits this width."""
        pixels = self.px(size)
        width = self.measure(text, pixels, font)[0]
        return pixels if width <= room else max(int(pixels * room / width), self.px(SMALL))

    def shortened(self, text: str, pixels: int, room: float, font: imgui.ImFont | None = None) -> str:
        """Return the text on one line, cut short with an ellipsis if it is wider than `room`."""
        text = text[:200].replace("\n", " ")
        while len(text) > 1 and (width := self.measure(text, pixels, font)[0]) > room + 1:
            kept = min(len(text) - 2, int(len(text) * room / width))
            text = text[: max(kept, 0)].rstrip() + "…"
        return text

    def write(
        self,
        canvas: imgui.ImDrawList,
        x: float,
        y: float,
        text: str,
        pixels: int,
        role: str = "text",
        font: imgui.ImFont | None = None,
        align: float = 0.0,
        wrap: float = 0.0,
    ) -> tuple[float, float]:
        """Draw text, and return its size. `align` is 0 for left, ½ for centre and 1 for right."""
        size, shown = self._prepared(text, pixels, font, wrap)
        place = (round(x - align * size[0]), round(y))
        if isinstance(shown, str):
            canvas.add_text(font or self.regular, pixels, place, self.color(role), shown, wrap)
        else:
            self.paragraph(canvas, *place, shown, role)
        return size

    def write_on_a_plate(
        self,
        canvas: imgui.ImDrawList,
        x: float,
        y: float,
        text: str,
        pixels: int,
        role: str = "text",
        font: imgui.ImFont | None = None,
        align: float = 0.0,
        wrap: float = 0.0,
    ) -> tuple[float, float]:
        """Draw text as `write` does, over a backing that keeps it legible in front of anything."""
        width, height = self.measure(text, pixels, font, wrap)
        left = x - align * width
        plate = Rect(left - self.px(10), y, left + width + self.px(10), y + height + self.px(4))
        self.fill(canvas, plate, "stage", 0.8, 10)
        return self.write(canvas, x, y, text, pixels, role, font, align, wrap)

    def _prepare(
        self, text: str, pixels: int, font: imgui.ImFont | None, wrap: float
    ) -> tuple[tuple[float, float], Paragraph | str]:
        """Return the text's size, and either a string for ImGui or a paragraph that has been typeset."""
        shaped = None if text.isascii() else self._shaped(text, pixels, font, wrap)
        return self._measure(text, pixels, font, wrap), shaped or printable(text)

    def fill(self, canvas: imgui.ImDrawList, rect: Rect, role: str, opacity: float = 1.0, rounding: float = 0) -> None:
        canvas.add_rect_filled(rect[:2], rect[2:], self.color(role, opacity), rounding * self.unit)

    def write_on_a_card(
        self,
        canvas: imgui.ImDrawList,
        x: float,
        y: float,
        text: str,
        size: float,
        room: float,
        edge: str,
        up: bool = False,
    ) -> float:
        """Draw wrapped text on a card that is centred on x, and runs down or up from y. Return the card's height.

        `size` is in pixels at 1080 lines, `room` is the width available, and `edge` is the border's colour role.
        """
        pixels = self.px(size)
        pad = self.px(14)
        wrap = max(room - 4 * pad, pixels)
        width, height = self.measure(text, pixels, None, wrap)
        top = y - (height + 2 * pad) if up else y
        card = Rect(x - width / 2 - 1.5 * pad, top, x + width / 2 + 1.5 * pad, top + height + 2 * pad)
        self.fill(canvas, card, "panel", opacity=0.96, rounding=10)
        canvas.add_rect(card[:2], card[2:], self.color(edge), rounding=10 * self.unit, thickness=2 * self.unit)
        self.write(canvas, x, top + pad, text, pixels, align=0.5, wrap=wrap)
        return card.height
