"""Writes RGB pixels as a PNG file."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .writing import atomic_write


def save_png(pixels: NDArray[np.uint8], path: Path) -> None:
    from PIL import Image

    with atomic_write(path) as temporary:
        Image.fromarray(pixels).save(temporary, "PNG")
