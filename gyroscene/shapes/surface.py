"""Triangles ready to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .mass import Floats, area_normals
from .topology import Ints, components, edges_of, weld

Color = tuple[float, float, float]
WHITE: Color = (1.0, 1.0, 1.0)
_CREASE = np.cos(np.radians(32))


@dataclass(frozen=True, eq=False)
class Surface:
    vertices: Floats
    normals: Floats
    colors: Floats
    faces: Ints

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        return self.vertices.min(axis=0), self.vertices.max(axis=0)

    def radius_about(self, point: Sequence[float]) -> float:
        return float(np.linalg.norm(self.vertices - np.asarray(point, float), axis=1).max())

    def mapped(self, matrix: Floats, offset: Floats) -> "Surface":
        """After x → matrix·x + offset."""
        normals = _unit_rows(self.normals @ np.linalg.inv(matrix))
        return replace(self, vertices=self.vertices @ matrix.T + offset, normals=normals)


def joined(surfaces: Sequence[Surface]) -> Surface:
    starts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces[:-1]])
    return Surface(
        np.concatenate([surface.vertices for surface in surfaces]),
        np.concatenate([surface.normals for surface in surfaces]),
        np.concatenate([surface.colors for surface in surfaces]),
        np.concatenate([surface.faces + start for surface, start in zip(surfaces, starts, strict=True)]),
    )


def shaded(vertices: Floats, faces: Ints, color: Color = WHITE) -> Surface:
    """Smooth across gentle edges and sharp across creases. Large faces weigh most, so flats stay flat."""
    weighted = area_normals(vertices[faces])
    facing, edges = _unit_rows(weighted), edges_of(faces)
    smooth = np.einsum("ij,ij->i", facing[edges.one // 3], facing[edges.other // 3]) > _CREASE
    smooth &= edges.start[edges.one] == edges.end[edges.other]
    one, other = edges.one[smooth], edges.other[smooth]

    def following(side: Ints) -> Ints:
        return side - side % 3 + (side + 1) % 3

    # The two corners at each end of a smooth edge share a vertex and a normal.
    root = components(faces.size, np.r_[one, following(one)], np.r_[following(other), other])
    is_root = root == np.arange(faces.size)
    shared = (np.cumsum(is_root) - 1)[root]
    normals = _unit_rows(np.column_stack([np.bincount(shared, np.repeat(part, 3)) for part in weighted.T]))
    colors = np.tile(np.array(color, np.float32), (len(normals), 1))
    return Surface(vertices[edges.start[is_root]], normals, colors, shared.reshape(-1, 3).astype(np.int32))


def coarsened(vertices: Floats, faces: Ints, most: int) -> tuple[Floats, Ints]:
    """At most this many triangles, by merging vertices on a grid."""
    area = float(np.linalg.norm(area_normals(vertices[faces]), axis=1).sum())
    grid = np.sqrt(3 * area / most)
    while len(faces) > most:
        vertices, faces = weld(vertices, faces, grid)
        grid *= 1.3
    return vertices, faces


def _unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300))
