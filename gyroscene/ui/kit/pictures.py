"""Keeps pictures for ImGui to draw, as textures, for as long as there is room."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from itertools import count
from typing import NamedTuple

from imgui_bundle import imgui
from panda3d import core

from ...view.display import Pixels
from ...view.rect import Rect

ATLAS = 1
FLAT = 2
"""ATLAS is the id of the font's texture. FLAT stands for no texture, which fills a large area quickly."""
_MOST_BYTES = 150_000_000


class Sprite(NamedTuple):
    """A sprite is a texture that ImGui knows by its number."""

    number: int
    width: int
    height: int

    def draw(self, canvas: imgui.ImDrawList, rect: Rect, opacity: float = 1.0) -> None:
        tint = round(255 * opacity) << 24 | 0xFFFFFF
        canvas.add_image(imgui.ImTextureRef(self.number), rect[:2], rect[2:], (0, 1), (1, 0), tint)


class Pictures:
    """This cache holds a window's sprites, and drops the least recently used when they take too much memory."""

    def __init__(self) -> None:
        self.textures: dict[int, core.Texture] = {}
        self._known: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._numbers = count(FLAT + 1)
        self._bytes = 0

    def sprite(self, key: Hashable, pixels: Callable[[], Pixels]) -> Sprite:
        """Return the cached sprite for a key.

        `pixels` is called only for a new key, and gives RGBA rows from the top.
        """
        if key in self._known:
            self._known.move_to_end(key)
            return self._known[key]
        rows = pixels()[::-1, :, [2, 1, 0, 3]]  # Panda3D takes BGRA rows, from the bottom.
        texture = core.Texture("picture")
        texture.setup_2d_texture(rows.shape[1], rows.shape[0], core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
        texture.set_ram_image(rows.tobytes())
        texture.keep_ram_image = False
        picture = self._known[key] = self.register_external_texture(texture)
        self._bytes += rows.size
        while self._bytes > _MOST_BYTES and len(self._known) > 1:
            number, width, height = self._known.popitem(last=False)[1]
            self._bytes -= 4 * width * height
            del self.textures[number]
        return picture

    def register_external_texture(self, texture: core.Texture) -> Sprite:
        """Register a texture that the caller owns and updates."""
        texture.wrap_u = texture.wrap_v = core.SamplerState.WM_clamp
        texture.minfilter = texture.magfilter = core.SamplerState.FT_linear
        number = next(self._numbers)
        self.textures[number] = texture
        return Sprite(number, texture.x_size, texture.y_size)
