"""Reads STL files, as binary or text. Their normals are ignored, because exporters often get them wrong."""

import re

import numpy as np

from ...formats.files import decode
from ..mass import Floats
from .mesh_file import CUT_OFF, MeshError, MeshFile, Patch, check_count, with_plain_nans

_HEADER_BYTES = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_VERTEX = re.compile(r"vertex\s+(\S+\s+\S+\s+\S+)")
# A number may have a decimal comma, or Fortran's exponent.
_AS_NUMBERS = str.maketrans({",": ".", "d": "e", "\n": " "})


def read(data: bytes, file: MeshFile) -> None:
    vertices = _text_vertices(decode(data)) if _is_text(data) else _binary_vertices(data)
    file.patches.append(Patch(vertices, np.arange(len(vertices)).reshape(-1, 3)))


def _stated_count(data: bytes) -> int:
    return int.from_bytes(data[80:_HEADER_BYTES], "little")


def _is_text(data: bytes) -> bool:
    """Return whether the file is text. The first word does not settle this, since many binary files begin "solid"."""
    if len(data) == _HEADER_BYTES + _stated_count(data) * _FACET.itemsize:
        return False
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").lower()
    return start.startswith(b"solid") and bool(re.search(rb"\sfacet\s+(?:normal|outer)|endsolid", start))


def _binary_vertices(data: bytes) -> Floats:
    """Return the corners of a binary file's triangles, with three rows for each triangle."""
    count = _stated_count(data)
    facets_that_fit, spare_bytes = divmod(len(data) - _HEADER_BYTES, _FACET.itemsize)
    if facets_that_fit < count:
        raise MeshError("the file is cut off, or is not an STL file. Export or copy it again.")
    beyond = data[_HEADER_BYTES + count * _FACET.itemsize :]
    if not spare_bytes and beyond.strip(b"\0 "):  # Some exporters never go back to write the count.
        count = facets_that_fit
    check_count(count)
    return np.frombuffer(data, _FACET, count, _HEADER_BYTES)["corners"].astype(float).reshape(-1, 3)


def _text_vertices(text: str) -> Floats:
    """Return the corners of a text file's triangles, with three rows for each triangle."""
    text = with_plain_nans(text).lower()
    # Names are removed, since a name such as "vertex clamp" would be read as data.
    text = re.sub(r"solid.*", "solid", text)
    *facets, after = text.split("endfacet")
    check_count(len(facets))
    has_endsolid = text.rpartition("solid")[0].rstrip(" ").endswith("end")
    if "vertex" in after or not has_endsolid:
        raise MeshError(CUT_OFF)
    for number, facet in enumerate(facets, 1):
        if facet.count("vertex") != 3:
            raise MeshError(f"facet {number} does not have three vertices. Export it again, as triangles.")
    if not facets:
        return np.empty((0, 3))
    rows = [row.translate(_AS_NUMBERS) for row in _VERTEX.findall(text)]
    try:
        return np.loadtxt(rows, comments=None).reshape(3 * len(facets), 3)
    except ValueError:
        raise MeshError("the file is damaged: a vertex is not three numbers. Export it again.") from None
