"""Reads PLY files, as text or in either byte order, with polygons of any size and triangle strips."""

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
_TYPES |= dict(
    zip(("int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"), "bBhHiIfd", strict=True)
)
_ORDERS = {"binary_little_endian": "<", "binary_big_endian": ">", "ascii": "="}
_NOT_PLY = "the file is cut off, or is not a PLY file. Export or copy it again."


class _Property(NamedTuple):
    name: str
    kind: str  # as `struct` writes it
    length_kind: str | None  # for a list


class _Column(NamedTuple):
    values: Floats  # of all the rows, end to end
    sizes: np.ndarray  # how many each row has


def read(data: bytes, file: MeshFile) -> None:
    binary = b"format binary" in data[:2000]
    data = data if binary else with_plain_nans(decode(data)).encode()
    parts = re.split(rb"(?m)^[ \t]*end_header[ \t]*\r?\n", data, maxsplit=1)
    if len(parts) < 2:
        raise MeshError(_NOT_PLY)
    elements = _read_header(parts[0].decode(errors="replace"), binary)
    body = parts[1]
    offset = 0
    check_count(elements.get("face", (0, []))[0])
    if not binary:  # Text is read as if it were binary, with every number a double.
        body = np.array(body.split(), float).tobytes()
    found = {}
    for name, (count, properties) in elements.items():
        found[name], offset = _read_element(body, offset, count, properties)
    _add_patches(found, file)


def _read_header(text: str, binary: bool) -> dict[str, tuple[int, list[_Property]]]:
    elements: dict[str, tuple[int, list[_Property]]] = {}
    order = "="
    properties: list[_Property] = []
    for words in map(str.split, text.lower().splitlines()):
        match words:
            case ["format", form, *_]:
                order = _ORDERS[form]
            case ["element", name, count]:
                elements[name] = (int(count), properties := [])
            case ["property", "list", length, kind, name]:
                properties.append(_Property(name, *(order + (_TYPES[k] if binary else "d") for k in (kind, length))))
            case ["property", kind, name]:
                properties.append(_Property(name, order + (_TYPES[kind] if binary else "d"), None))
            case ["element" | "property", *_]:
                raise MeshError(f"its header has a damaged line, “{' '.join(words)[:60]}”. Export it again.")
    return elements


def _read_element(body: bytes, offset: int, count: int, properties: list[_Property]) -> tuple[dict[str, _Column], int]:
    """Read an element, and return its columns by name and the offset of the next element."""
    if not count or not properties:
        return {}, offset
    first = _read_rows(body, offset, 1, properties)[0]
    # Most files have lists of one length, and can be read in one go.
    layout: list[tuple[str, str, tuple[int]]] = []
    for name, kind, length_kind in properties:
        layout += [(f"{name} size", length_kind, (1,))] if length_kind else []
        layout.append((name, kind, (len(first[name].values),)))
    if (end := offset + count * np.dtype(layout).itemsize) <= len(body):
        table = np.frombuffer(body, layout, count, offset)
        if all((table[f"{name} size"] == len(first[name].values)).all() for name, _, is_list in properties if is_list):
            return {name: _Column(table[name].ravel(), np.full(count, len(first[name].values))) for name in first}, end
    return _read_rows(body, offset, count, properties)


def _read_rows(body: bytes, offset: int, count: int, properties: list[_Property]) -> tuple[dict[str, _Column], int]:
    values: dict[str, list[float]] = {name: [] for name, _, _ in properties}
    sizes: dict[str, list[int]] = {name: [] for name in values}
    try:
        for _ in range(count):
            for name, kind, length_kind in properties:
                size = int(struct.unpack_from(length_kind, body, offset)[0]) if length_kind else 1
                offset += struct.calcsize(length_kind or "")
                values[name] += struct.unpack_from(run := f"{kind[0]}{size}{kind[1]}", body, offset)
                sizes[name].append(size)
                offset += struct.calcsize(run)
    except struct.error:
        raise MeshError(CUT_OFF) from None
    return {name: _Column(np.array(values[name]), np.array(sizes[name])) for name in values}, offset


def _stack_columns(element: dict[str, _Column], *names: str) -> Floats | None:
    return (
        np.column_stack([element[name].values for name in names]).astype(float) if element.keys() >= {*names} else None
    )


def _indices(element: dict[str, _Column]) -> tuple[Ints, Ints]:
    for name in ("vertex_indices", "vertex_index"):
        if name in element:
            return element[name].values.astype(np.int64), element[name].sizes
    raise MeshError(f"its faces have no vertex_indices, only {', '.join(element)}. Export it again.")


def _add_patches(found: dict[str, dict[str, _Column]], file: MeshFile) -> None:
    vertex = found.get("vertex", {})
    vertices = _stack_columns(vertex, *"xyz")
    colors = _stack_columns(vertex, "red", "green", "blue")
    if vertices is None:
        raise MeshError(
            f"its vertices have no x, y and z, only {shown(list(vertex))}. Export it again." if vertex else NO_FACES
        )
    whole = Patch(
        vertices,
        np.empty((0, 3), int),
        _stack_columns(vertex, "nx", "ny", "nz"),
        None,
        colors if colors is None else opaque(colors),
    )
    if face := found.get("face"):
        corners, sizes = _indices(face)
        places = triangulated(vertices, corners, sizes)
        if colors is None and (painted := _stack_columns(face, "red", "green", "blue")) is not None:
            file.patches.append(
                replace(whole.reindexed(corners, places), colors=np.repeat(opaque(painted), sizes, axis=0))
            )
        else:
            file.patches.append(replace(whole, faces=corners[places]))
    if strips := found.get("tristrips"):
        corners, sizes = _indices(strips)
        runs = np.split(corners, np.union1d(np.cumsum(sizes), np.flatnonzero(corners < 0)))  # −1 ends a strip.
        file.patches.append(replace(whole, faces=np.concatenate([strip_faces(run[run >= 0]) for run in runs])))
