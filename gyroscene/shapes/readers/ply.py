"""Reads PLY files, as text or in either byte order, with polygons of any size and triangle strips.

A PLY file is a series of tables, called elements, such as "vertex" and "face". An element's columns are called
properties, and a property may hold a list in each row.
"""

import re
import struct
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...formats.errors import shown
from ...formats.files import decode
from ..mass import Floats
from ..topology import Ints
from .mesh_file import (
    CUT_OFF,
    NO_FACES,
    MeshError,
    MeshFile,
    Patch,
    check_count,
    opaque,
    strip_faces,
    triangulated,
    with_plain_nans,
)

_TYPES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "float": "f", "double": "d"}
_TYPES |= {"int8": "b", "uint8": "B", "int16": "h", "uint16": "H", "int32": "i", "uint32": "I"}
_TYPES |= {"float32": "f", "float64": "d"}
_BYTE_ORDERS = {"binary_little_endian": "<", "binary_big_endian": ">", "ascii": "="}
_NOT_PLY = "the file is cut off, or is not a PLY file. Export or copy it again."


class _Property(NamedTuple):
    name: str
    kind: str  # The byte order and the type, as a format of `struct`.
    length_kind: str | None  # The format of a list's length, or None if the property is not a list.


class _Column(NamedTuple):
    values: Floats  # The values of all the rows, end to end.
    sizes: np.ndarray  # The number of values in each row.


def read(data: bytes, file: MeshFile) -> None:
    """Read every element of a PLY file, and add the faces to `file` as patches of triangles."""
    binary = b"format binary" in data[:2000]
    data = data if binary else with_plain_nans(decode(data)).encode()
    parts = re.split(rb"(?m)^[ \t]*end_header[ \t]*\r?\n", data, maxsplit=1)
    if len(parts) < 2:
        raise MeshError(_NOT_PLY)
    header, body = parts
    elements = _read_header(header.decode(errors="replace"), binary)
    offset = 0
    face_count, _ = elements.get("face", (0, []))
    check_count(face_count)
    if not binary:  # Text is read as if it were binary, with every number a double.
        body = np.array(body.split(), float).tobytes()
    columns = {}
    for name, (count, properties) in elements.items():
        columns[name], offset = _read_element(body, offset, count, properties)
    _add_patches(columns, file)


def _read_header(text: str, binary: bool) -> dict[str, tuple[int, list[_Property]]]:
    """Return the number of rows and the properties of each element, by the element's name."""
    elements: dict[str, tuple[int, list[_Property]]] = {}
    order = "="
    properties: list[_Property] = []

    def struct_format(kind: str) -> str:
        return order + (_TYPES[kind] if binary else "d")

    for words in map(str.split, text.lower().splitlines()):
        match words:
            case ["format", form, *_]:
                order = _BYTE_ORDERS[form]
            case ["element", name, count]:
                properties = []
                elements[name] = (int(count), properties)
            case ["property", "list", length, kind, name]:
                properties.append(_Property(name, struct_format(kind), struct_format(length)))
            case ["property", kind, name]:
                properties.append(_Property(name, struct_format(kind), None))
            case ["element" | "property", *_]:
                raise MeshError(f"its header has a damaged line, “{' '.join(words)[:60]}”. Export it again.")
    return elements


def _read_element(body: bytes, offset: int, count: int, properties: list[_Property]) -> tuple[dict[str, _Column], int]:
    """Read an element, and return its columns by name and the offset of the next element."""
    if not count or not properties:
        return {}, offset
    first_row, _ = _read_rows(body, offset, 1, properties)
    sizes = {name: len(column.values) for name, column in first_row.items()}
    # In most files each list is as long in every row as in the first, so the element can be read as one array. If the
    # lengths turn out to differ, the rows are read one by one.
    layout: list[tuple[str, str, tuple[int]]] = []
    for name, kind, length_kind in properties:
        if length_kind:
            layout.append((f"{name} size", length_kind, (1,)))
        layout.append((name, kind, (sizes[name],)))
    end = offset + count * np.dtype(layout).itemsize
    if end <= len(body):
        table = np.frombuffer(body, layout, count, offset)
        lists = [name for name, _, length_kind in properties if length_kind]
        if all((table[f"{name} size"] == sizes[name]).all() for name in lists):
            return {name: _Column(table[name].ravel(), np.full(count, size)) for name, size in sizes.items()}, end
    return _read_rows(body, offset, count, properties)


def _read_rows(body: bytes, offset: int, count: int, properties: list[_Property]) -> tuple[dict[str, _Column], int]:
    """Read rows one by one, so that their lists may differ in length. Return the columns and the offset after them."""
    values: dict[str, list[float]] = {name: [] for name, _, _ in properties}
    sizes: dict[str, list[int]] = {name: [] for name in values}
    try:
        for _ in range(count):
            for name, kind, length_kind in properties:
                size = int(struct.unpack_from(length_kind, body, offset)[0]) if length_kind else 1
                offset += struct.calcsize(length_kind or "")
                byte_order, type_code = kind[0], kind[1]
                run = f"{byte_order}{size}{type_code}"
                values[name] += struct.unpack_from(run, body, offset)
                sizes[name].append(size)
                offset += struct.calcsize(run)
    except struct.error:
        raise MeshError(CUT_OFF) from None
    return {name: _Column(np.array(values[name]), np.array(sizes[name])) for name in values}, offset


def _stack_columns(element: dict[str, _Column], *names: str) -> Floats | None:
    """Return the named columns side by side, or None if any is missing."""
    if not all(name in element for name in names):
        return None
    return np.column_stack([element[name].values for name in names]).astype(float)


def _indices(element: dict[str, _Column]) -> tuple[Ints, Ints]:
    for name in ("vertex_indices", "vertex_index"):
        if name in element:
            return element[name].values.astype(np.int64), element[name].sizes
    raise MeshError(f"its faces have no vertex_indices, only {', '.join(element)}. Export it again.")


def _add_patches(elements: dict[str, dict[str, _Column]], file: MeshFile) -> None:
    """Add a patch to the file for the polygons and another for the triangle strips, if there are any."""
    vertex = elements.get("vertex", {})
    vertices = _stack_columns(vertex, *"xyz")
    colors = _stack_columns(vertex, "red", "green", "blue")
    if vertices is None:
        raise MeshError(
            f"its vertices have no x, y and z, only {shown(list(vertex))}. Export it again." if vertex else NO_FACES
        )
    # This patch holds all the vertices, and is given its faces below.
    whole = Patch(
        vertices,
        np.empty((0, 3), int),
        normals=_stack_columns(vertex, "nx", "ny", "nz"),
        colors=None if colors is None else opaque(colors),
    )
    if face := elements.get("face"):
        corners, sizes = _indices(face)
        triangles = triangulated(vertices, corners, sizes)
        if colors is None and (face_colors := _stack_columns(face, "red", "green", "blue")) is not None:
            # Each corner gets a vertex of its own, which can carry the colour of its face.
            file.patches.append(
                replace(whole.reindexed(corners, triangles), colors=np.repeat(opaque(face_colors), sizes, axis=0))
            )
        else:
            file.patches.append(replace(whole, faces=corners[triangles]))
    if strips := elements.get("tristrips"):
        corners, sizes = _indices(strips)
        runs = np.split(corners, np.union1d(np.cumsum(sizes), np.flatnonzero(corners < 0)))  # −1 ends a strip.
        file.patches.append(replace(whole, faces=np.concatenate([strip_faces(run[run >= 0]) for run in runs])))
