"""Defines materials and textures, which describe a surface beyond the colour and finish at its vertices."""

import io
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .mass import Floats

MOST_PIXELS = 100_000_000
_TOO_LARGE = "it is over the limit of 100 million pixels"
# EPS is left out, because Pillow would hand such a file to another program.
_FORMATS = ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "PPM", "DDS", "TGA"]
_LONGEST_SIDE = 4096  # This is more than a projector can show, and every driver accepts it.


@dataclass(frozen=True, eq=False)
class Texture:
    data: bytes  # The bytes of an image file, which are decoded only for drawing.
    wrap: tuple[str, str] = ("repeat", "repeat")  # The wrapping across and down: "repeat", "clamp" or "mirror".
    smooth: bool = True

    def problem(self) -> str | None:
        """Return why the picture cannot be used, or None if it can."""
        from PIL import Image

        try:
            with Image.open(io.BytesIO(self.data), formats=_FORMATS) as image:
                return _TOO_LARGE if image.width * image.height > MOST_PIXELS else None
        except Image.DecompressionBombError:
            return _TOO_LARGE
        except (OSError, ValueError, NotImplementedError):  # The last is for a kind of DDS that Pillow lacks.
            return "it is not a PNG, JPEG, WebP, BMP, GIF, TIFF, PPM, DDS or TGA picture. Save it as one"

    @cached_property
    def pixels(self) -> NDArray[np.uint8]:
        """The texture as rows of RGBA from the top. A damaged picture gives a single white pixel."""
        from PIL import Image

        try:
            with Image.open(io.BytesIO(self.data), formats=_FORMATS) as image:
                is_16_bit = image.mode.startswith("I")  # Sixteen bits of grey would be clipped, not scaled.
                picture = Image.fromarray((np.array(image) >> 8).astype(np.uint8)) if is_16_bit else image
                picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
                return np.array(picture.convert("RGBA"))
        except (OSError, ValueError, SyntaxError):
            return np.full((1, 1, 4), 255, np.uint8)


@dataclass(frozen=True, eq=False)
class Material:
    """A material as in glTF.

    The textures are named color, finish (metallic-roughness), normal, occlusion and emission.
    """

    textures: dict[str, Texture] = field(default_factory=dict)
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)  # The emitted colour, in linear RGB.
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0
    cutoff: float = 0.0  # The opacity below which nothing is drawn.
    blended: bool = False

    @property
    def plain(self) -> bool:
        return not (self.textures or any(self.emission) or self.cutoff or self.blended)


PLAIN = Material()


def to_srgb(linear: Floats) -> Floats:
    linear = np.clip(linear, 0, 1)
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def to_linear(srgb: Floats) -> Floats:
    return np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
