"""Builds levels of detail for a surface, for a crowd whose members are mostly a few pixels wide.

Lengths are in body radii. "Paint" means a vertex's colour and finish together.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from .figure import Figure
from .mass import Floats, area_normals
from .material import PLAIN
from .surface import Surface, smoothed, unit_rows
from .topology import Ints, distinct_rows

_GRID_SIZES = (2, 5, 12)  # The number of cells along each side of the bounding box, for each level.
_MOST_TO_SEARCH = 12_000  # The most triangles that rays are cast against.
# The barycentric coordinates at which each coarse triangle samples the fine surface's paint.
_PROBES = np.array([(4, 1, 1), (1, 4, 1), (1, 1, 4), (2, 2, 2), (1, 2.5, 2.5)]) / 6
_BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
_STANDOFF = 0.12  # The height above a coarse face from which a probe is cast, in body radii.
_PAINT_BLUR = 0.09  # The error that blurred paint counts as on a grid of one cell, in body radii.
_PATTERN_COLUMN = 5  # The column of the pattern, in a row of colour and finish.
_RAYS_AT_ONCE = 256
_DEPTH_RAYS = 7  # The number of rays along each side of the grid that measures depths.
_GREATEST_DEPTH = 0.5  # A ray that goes further than this, or misses, counts as this deep, in body radii.


class Level(NamedTuple):
    """A level of detail of a figure."""

    surface: Surface
    error: float  # The rough distance between this surface and the full surface, in body radii.


def levels_of(figure: Figure) -> list[Level]:
    """Return a figure's levels of detail, from the coarsest to its own low-poly surface."""
    fine = figure.low_poly if len(figure.low_poly.faces) <= _MOST_TO_SEARCH else figure.silhouette
    depths = _depths(fine, fine)
    levels = []
    for cells in _GRID_SIZES:
        vertices, faces = _cluster_vertices(fine, cells)
        # A level is kept only if it saves more than half of the triangles.
        if 0 < len(faces) < len(fine.faces) / 2:
            coarse = _paint_like(fine, vertices, faces)
            depth_error = float(np.abs(_depths(coarse, fine) - depths).mean())
            levels.append(Level(coarse, max(depth_error, _PAINT_BLUR / cells)))
    return [*levels, Level(figure.low_poly, 0.0)]


def _cluster_vertices(surface: Surface, cells: int) -> tuple[Floats, Ints]:
    """Simplify a surface by vertex clustering on a grid with `cells` cells along each side.

    Each cell keeps its outermost vertex, so that corners stay sharp and nothing shrinks.
    """
    low, high = surface.bounds
    fractions = (surface.vertices - low) / np.maximum(high - low, 1e-9)
    _, cell = distinct_rows(np.minimum(fractions * cells, cells - 1).astype(np.int64))
    outward = np.argsort(np.abs(fractions - 0.5).sum(axis=1))
    kept = np.zeros(cell.max() + 1, int)
    kept[cell[outward]] = outward  # The last write to each cell wins, and that is its outermost vertex.
    # If all eight cells of the coarsest grid are occupied, their vertices are joined as a plain box. The surface's own
    # triangles would cover each side several times over wherever it has layers of paint.
    if cells == 2 and len(kept) == 8:
        corners = sorted(kept, key=lambda vertex: tuple(fractions[vertex] >= 0.5))
        box_triangles = [face for a, b, c, d in _BOX_FACES for face in ((a, b, c), (a, c, d))]
        return surface.vertices[corners], np.array(box_triangles)
    # Drop the triangles that have collapsed, and then the repeats. Each triangle is rotated to start at its lowest
    # index, so that repeats compare equal and the winding is kept.
    faces = cell[surface.faces]
    faces = faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]
    if len(faces):
        lowest_first = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
        faces = np.unique(lowest_first, axis=0)
    return surface.vertices[kept], faces


def _paint_like(fine: Surface, vertices: Floats, faces: Ints) -> Surface:
    """Build a coarse surface whose faces take the mean colour and finish of the fine surface behind them."""
    origins, normals, faces = smoothed(vertices, faces)
    vertices = vertices[origins]
    corners = vertices[faces]
    # Cast probes back through each coarse face. A probe that misses takes the mean of all the paint.
    facing = np.repeat(unit_rows(area_normals(corners)), len(_PROBES), axis=0)
    hits, distances = _cast_rays(fine, (_PROBES @ corners).reshape(-1, 3) + _STANDOFF * facing, -facing)
    paints = np.hstack([fine.colors, fine.finish])
    sampled = np.where(np.isfinite(distances)[:, None], paints[fine.faces[hits, 0]], paints.mean(axis=0))
    # Each vertex takes the mean paint of the faces that meet there.
    totals = np.zeros((len(vertices), paints.shape[1]))
    np.add.at(totals, faces, sampled.reshape(len(faces), len(_PROBES), -1).mean(axis=1)[:, None])
    paint = totals / np.bincount(faces.ravel())[:, None]
    paint[:, _PATTERN_COLUMN] = 0  # A pattern would be too small to see.
    uvs = np.zeros((len(vertices), 2))
    return Surface(vertices, normals, paint[:, :3], paint[:, 3:], uvs, faces, ((PLAIN, len(faces)),))


def _depths(surface: Surface, frame: Surface) -> Floats:
    """Return how far each ray goes before it hits a surface, for rays cast inward from `frame`'s bounding box.

    Each of the six sides of the box casts a square grid of rays.
    """
    low, high = frame.bounds
    # These are the positions of the rays along one edge of the box, as fractions of that edge.
    ticks = (np.arange(_DEPTH_RAYS) + 0.5) / _DEPTH_RAYS
    origins = []
    directions = []
    for axis, end in product(range(3), (0, 1)):
        just_outside = 1.02 * end - 0.01  # This is 1% of the box below its low end, or above its high end.
        inward = np.eye(3)[axis] * (1 - 2 * end)
        fractions = np.insert(np.array(list(product(ticks, ticks))), axis, just_outside, axis=1)
        origins.append(low + fractions * (high - low))
        directions.append(np.tile(inward, (len(fractions), 1)))
    _, distances = _cast_rays(surface, np.vstack(origins), np.vstack(directions))
    return np.minimum(distances, _GREATEST_DEPTH)


def _cast_rays(surface: Surface, origins: Floats, directions: Floats) -> tuple[Ints, Floats]:
    """Return the first front face that each ray hits, and the distance to it, which is infinite for a miss.

    In Plücker coordinates, testing a ray against an edge takes a single dot product.
    """
    a, b, c = corners = surface.vertices[surface.faces].transpose(1, 0, 2)
    edges = [
        np.hstack([np.cross(start, end), end - start]).T.astype(np.float32) for start, end in ((a, b), (b, c), (c, a))
    ]
    normals = area_normals(corners.transpose(1, 0, 2))
    rays = np.hstack([directions, np.cross(origins, directions)]).astype(np.float32)
    hits = np.zeros(len(rays), int)
    distances = np.full(len(rays), np.inf)
    for start in range(0, len(rays), _RAYS_AT_ONCE):
        batch = rays[start : start + _RAYS_AT_ONCE]
        # A ray goes through the front of a face if it passes on the inner side of all three edges.
        ray, face = np.nonzero((batch @ edges[0] <= 0) & (batch @ edges[1] <= 0) & (batch @ edges[2] <= 0))
        ray += start
        # Find the distance to the face's plane. The approach is kept below zero, so that it can be divided by.
        approach = np.minimum(np.einsum("ij,ij->i", directions[ray], normals[face]), -1e-30)
        hit_distances = np.einsum("ij,ij->i", a[face] - origins[ray], normals[face]) / approach
        # The last write for each ray wins, which leaves the nearest hit ahead of it.
        farthest_first = [index for index in np.argsort(-hit_distances) if hit_distances[index] > 0]
        hits[ray[farthest_first]] = face[farthest_first]
        distances[ray[farthest_first]] = hit_distances[farthest_first]
    return hits, distances
