"""Defines surfaces that are ready to draw, and joins, smooths and simplifies them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .mass import Floats, area_normals
from .material import PLAIN, Material
from .topology import Ints, components, distinct_rows, edges_of, weld

Color = tuple[float, float, float]
WHITE: Color = (1.0, 1.0, 1.0)
_CREASE = np.cos(np.radians(32))  # Faces whose normals have a smaller dot product than this meet at a crease.
PATTERNS = ("none", "brushed", "wood", "foil", "pebbled", "cells", "pages")  # The order must match patterns.glsl.


class Finish(NamedTuple):
    """The properties of a surface's material, other than colour, that may vary from vertex to vertex."""

    metallic: float = 0.0
    roughness: float = 0.45
    pattern: float = 0.0  # An index into `PATTERNS`.
    opacity: float = 1.0


SATIN = Finish()


@dataclass(frozen=True, eq=False)
class Surface:
    """A triangle mesh with everything that is needed to draw it."""

    vertices: Floats
    normals: Floats
    colors: Floats  # The colour of each vertex, in sRGB.
    finish: Floats  # A `Finish` for each vertex.
    uvs: Floats
    faces: Ints
    spans: tuple[tuple[Material, int], ...]  # The material and the number of faces of each consecutive run of faces.

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        return self.vertices.min(axis=0), self.vertices.max(axis=0)

    @cached_property
    def patterned(self) -> bool:
        return bool(self.finish[:, 2].any())

    @cached_property
    def radius(self) -> float:
        return self.radius_about((0, 0, 0))

    def radius_about(self, point: Sequence[float]) -> float:
        return float(np.linalg.norm(self.vertices - np.asarray(point, float), axis=1).max())

    def mapped(self, matrix: Floats, offset: Floats) -> "Surface":
        """Return the surface after the map x → matrix·x + offset."""
        normals = unit_rows(self.normals @ np.linalg.inv(matrix))
        return replace(self, vertices=self.vertices @ matrix.T + offset, normals=normals)


def joined(surfaces: Sequence[Surface]) -> Surface:
    """Join surfaces into one, grouping the faces of each material so that they can be drawn in one call."""
    # Each zip ignores one spare item: the start after the last surface, and the empty piece after the last span.
    starts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces])
    runs: dict[Material, list[Ints]] = {}
    for surface, start in zip(surfaces, starts, strict=False):
        pieces = np.split(surface.faces + start, np.cumsum([count for _, count in surface.spans]))
        for (material, _), faces in zip(surface.spans, pieces, strict=False):
            runs.setdefault(material, []).append(faces)
    vertices, normals, colors, finish, uvs = (
        np.concatenate([getattr(surface, name) for surface in surfaces])
        for name in ("vertices", "normals", "colors", "finish", "uvs")
    )
    faces = np.concatenate([faces for run in runs.values() for faces in run])
    spans = tuple((material, sum(map(len, run))) for material, run in runs.items())
    return Surface(vertices, normals, colors, finish, uvs, faces, spans)


def shaded(vertices: Floats, faces: Ints, color: Color = WHITE, finish: Finish = SATIN) -> Surface:
    """Return a surface of one colour and finish, with smooth normals except at creases."""
    origins, normals, faces = smoothed(vertices, faces)
    colors, finishes, uvs = (np.tile(np.array(row, np.float32), (len(normals), 1)) for row in (color, finish, (0, 0)))
    return Surface(vertices[origins], normals, colors, finishes, uvs, faces, ((PLAIN, len(faces)),))


def smoothed(vertices: Floats, faces: Ints, across_seams: bool = False) -> tuple[Ints, Floats, Ints]:
    """Compute smooth normals, splitting vertices at creases.

    Return the old index of each new vertex, the normals and the new faces. Normals are weighted by
    area, so that flat parts stay flat.
    """
    weighted = area_normals(vertices[faces])
    facing = unit_rows(weighted)
    if across_seams:  # Vertices at the same position count as one, so that faces meet across a seam.
        _, position_ids = distinct_rows(np.round(vertices * 1e7).astype(np.int64))
        edges = edges_of(position_ids[faces])
    else:
        edges = edges_of(faces)
    # An edge is smooth if its two faces meet gently and are wound the same way. Side s belongs to face s // 3.
    smooth = np.einsum("ij,ij->i", facing[edges.first_side // 3], facing[edges.second_side // 3]) > _CREASE
    smooth &= edges.start[edges.first_side] == edges.end[edges.second_side]
    first_side = edges.first_side[smooth]
    second_side = edges.second_side[smooth]

    # Side 3f + k of the mesh starts at corner 3f + k, so the next side's number is also the corner where a side ends.
    def next_side(side: Ints) -> Ints:
        return side - side % 3 + (side + 1) % 3

    # The two corners at each end of a smooth edge share a normal, and a vertex too unless a seam parts them.
    root = components(faces.size, np.r_[first_side, next_side(first_side)], np.r_[next_side(second_side), second_side])
    normals = np.column_stack([np.bincount(root, np.repeat(part, 3)) for part in weighted.T]).astype(float)
    # `first` is one corner for each new vertex, and `shared` is the new vertex of each corner.
    if across_seams:
        first, shared = distinct_rows(np.column_stack([root, faces.ravel()]))
    else:
        is_root = root == np.arange(faces.size)
        first = np.flatnonzero(is_root)
        shared = (np.cumsum(is_root) - 1)[root]
    return faces.ravel()[first], unit_rows(normals[root[first]]), shared.reshape(-1, 3).astype(np.int32)


def coarsened(vertices: Floats, faces: Ints, most: int) -> tuple[Floats, Ints]:
    """Reduce a mesh to at most `most` triangles, by merging vertices on a grid."""
    area = float(np.linalg.norm(area_normals(vertices[faces]), axis=1).sum())
    grid = np.sqrt(3 * area / most)  # This first guess at the cell's size allows three triangles for each cell.
    while len(faces) > most:
        vertices, faces = weld(vertices, faces, grid)
        grid *= 1.3
    return vertices, faces


def unit_rows(rows: Floats) -> Floats:
    """Return each row scaled to length 1. A row of zeros stays zero."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300))
