"""STL, as binary or text."""

import io
import re

import numpy as np

from ...formats.files import decode
from .mesh_file import CUT_OFF, MeshFile, Patch, Refused, check_count


def read(data: bytes, file: MeshFile) -> None:
    from trimesh.exchange.stl import load_stl

    loaded = load_stl(io.BytesIO(_whole(data)))
    for solid in loaded["geometry"].values() if "geometry" in loaded else [loaded]:
        file.patches.append(Patch(np.asarray(solid["vertices"], float), np.asarray(solid["faces"])))


def _whole(data: bytes) -> bytes:
    """Binary or text is told by the content, because many binary files also begin with "solid"."""
    count, (room, spare) = int.from_bytes(data[80:84], "little"), divmod(len(data) - 84, 50)
    if (count, spare) != (room, 0):
        start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").lower()
        if start.startswith(b"solid") and re.search(rb"\sfacet\s+normal|endsolid", start):
            return _text(decode(data).encode("ascii", "replace").lower())
        if room < count:
            raise Refused("the file is cut off, or is not an STL file. Export or copy it again.")
        if not spare and data[84 + 50 * count :].strip(b"\0 "):  # Some exporters never go back to write the count.
            count = room
    check_count(count)
    return bytes(80) + count.to_bytes(4, "little") + data[84 : 84 + 50 * count]


def _text(text: bytes) -> bytes:
    text = re.sub(rb"solid.*", b"solid", text)  # The names go, since one such as "vertex clamp" would be read as data.
    check_count(facets := text.count(b"endfacet"))
    if not text.rpartition(b"solid")[0].endswith(b"end"):
        raise Refused(CUT_OFF)
    if text.count(b"vertex") != 3 * facets:
        raise Refused("a facet does not have three vertices. Export it again, as triangles.")
    return text.replace(b",", b".")  # Some exporters write numbers as their locale does.
