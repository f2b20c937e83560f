"""Loads the picture that a slide shows."""

import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .files import MEGABYTE, file_signature, note_read, read_bytes

SUFFIXES = (".png", ".jpg", ".jpeg")
_MOST_PIXELS = 100_000_000
_LONGEST_SIDE = 7680


class Picture(NamedTuple):
    """A picture file held in memory, so that a talk can go on if the file is removed."""

    path: Path
    data: bytes
    aspect: float  # The width divided by the height.

    def pixels(self, width: int, height: int) -> NDArray[np.uint8]:
        """Return the picture as upright RGBA pixels of this size."""
        from PIL import Image, ImageOps

        with Image.open(io.BytesIO(self.data), formats=["PNG", "JPEG"]) as image:
            # A large JPEG may be decoded at a smaller size. A square is asked for, as turning upright may swap the
            # sides.
            image.draft(None, (max(width, height),) * 2)
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
                upright = Image.fromarray((np.array(upright) >> 8).astype(np.uint8))
            size = (min(max(width, 1), _LONGEST_SIDE), min(max(height, 1), _LONGEST_SIDE))
            return np.array(upright.convert("RGBA").resize(size, Image.Resampling.LANCZOS, reducing_gap=2))


def load_picture(path: Path) -> Picture:
    note_read(path)
    return _cached_picture(path, file_signature(path))


@lru_cache(maxsize=16)
def _cached_picture(path: Path, _stamp: object) -> Picture:
    """Read and check a picture. `_stamp` is only a key for the cache, so that a changed file is read again."""
    from PIL import Image, ImageOps

    data = read_bytes(path, 50 * MEGABYTE)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, (1000, 1000))  # Only the aspect is needed, so a JPEG may be decoded at a smaller size.
            width, height = (ImageOps.exif_transpose(image) or image).size
    except Image.DecompressionBombError:
        raise InputError(f"{path}: it is over the limit of 100 million pixels. Scale it down.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{path}: this is not a whole PNG or JPEG. Save it again as one.") from None
    return Picture(path, data, width / height)
