"""Reads OFF files, with or without colours, normals and texture coordinates after each vertex."""

import re

import numpy as np

from ...formats.files import decode
from .mesh_file import CUT_OFF, MeshError, MeshFile, Patch, check_count, opaque, triangulated, with_plain_nans

_HEADER = re.compile(
    r"(?i)(?:ST)?(?P<colors>C)?(?P<normals>N)?(?P<dimensions>4?n?)OFF\s*(?P<vertices>\d+)?\s*(?P<polygons>\d+)?.*"
)


def read(data: bytes, file: MeshFile) -> None:
    """Add the polygons of an OFF file to `file`, as a single patch of triangles."""
    if re.match(rb"\s*\w*OFF\s+BINARY", data):
        raise MeshError("it is binary OFF. Export it as text, or as STL.")
    text = re.sub(r"#.*", "", with_plain_nans(decode(data))).strip()
    header = _HEADER.match(text)
    if header and header["dimensions"]:
        raise MeshError(f"it is {header['dimensions']}OFF, whose points are not in three dimensions. Export plain OFF.")
    if not header or not header["polygons"]:
        raise MeshError("the file is cut off, or is not an OFF file. Export or copy it again.")
    vertex_count = int(header["vertices"])
    polygon_count = int(header["polygons"])
    check_count(polygon_count)

    # The vertices come first. Then each polygon's row is its number of corners, followed by their indices.
    lines = [line for line in text[header.end() :].split("\n") if line.strip()]
    rows = [line.split() for line in lines[vertex_count : vertex_count + polygon_count]]
    if len(lines) < vertex_count + polygon_count or any(len(row) <= int(row[0]) for row in rows):
        raise MeshError(CUT_OFF)
    if not polygon_count:
        return

    # A vertex's row is its position, then any normal, and then any colour, with three numbers each.
    color_column = 6 if header["normals"] else 3
    column_count = color_column + 3 if header["colors"] else 3
    numbers = np.loadtxt(lines[:vertex_count], usecols=range(column_count), ndmin=2)
    vertices = numbers[:, :3]
    colors = opaque(numbers[:, color_column:]) if header["colors"] else None
    corners = np.array([index for row in rows for index in row[1 : 1 + int(row[0])]], np.int64)
    sizes = np.array([row[0] for row in rows], np.int64)
    file.patches.append(Patch(vertices, corners[triangulated(vertices, corners, sizes)], colors=colors))
