"""Writes RGB pixels as a PNG file."""

import struct
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .files import replacing


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def save_png(pixels: NDArray[np.uint8], path: Path) -> None:
    height, width, _ = pixels.shape
    # Filter 2 stores each row as its difference from the one above.
    rows = np.insert(np.diff(pixels.reshape(height, -1), axis=0, prepend=np.uint8(0)), 0, 2, axis=1)
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    with replacing(path) as temporary:
        temporary.write_bytes(
            b"\x89PNG\r\n\x1a\n" + header + _chunk(b"IDAT", zlib.compress(rows.tobytes())) + _chunk(b"IEND", b"")
        )
