"""Reads OFF files, with or without colours, normals and texture coordinates after each vertex."""

import re

import numpy as np

from ...formats.files import decode
from .mesh_file import CUT_OFF, MeshError, MeshFile, Patch, check_count, opaque, triangulated, with_plain_nans


def read(data: bytes, file: MeshFile) -> None:
    if re.match(rb"\s*\w*OFF\s+BINARY", data):
        raise MeshError("it is binary OFF. Export it as text, or as STL.")
    text = re.sub(r"#.*", "", with_plain_nans(decode(data))).strip()
    header = re.match(r"(?i)(?:ST)?(C)?(N)?(4?n?)OFF\s*(\d+)?\s*(\d+)?.*", text)
    if header and header[3]:
        raise MeshError(f"it is {header[3]}OFF, whose points are not in three dimensions. Export plain OFF.")
    if not header or not header[5]:
        raise MeshError("the file is cut off, or is not an OFF file. Export or copy it again.")
    count = int(header[4])
    polygons = int(header[5])
    check_count(polygons)
    lines = [line for line in text[header.end() :].split("\n") if line.strip()]
    rows = [line.split() for line in lines[count : count + polygons]]
    if len(lines) < count + polygons or any(len(row) <= int(row[0]) for row in rows):
        raise MeshError(CUT_OFF)
    if not polygons:
        return
    color = 6 if header[2] else 3
    numbers = np.loadtxt(lines[:count], usecols=range(color + 3 if header[1] else 3), ndmin=2)
    corners = np.array([index for row in rows for index in row[1 : 1 + int(row[0])]], np.int64)
    faces = corners[triangulated(numbers[:, :3], corners, np.array([row[0] for row in rows], np.int64))]
    file.patches.append(Patch(numbers[:, :3], faces, colors=opaque(numbers[:, color:]) if header[1] else None))
