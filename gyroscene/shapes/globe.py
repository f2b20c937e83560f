"""Builds the surface of a planet: an ellipsoid with craters and painted regions, which do not change the mass."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .mass import Floats
from .polygon import arc
from .primitives import revolved
from .surface import Color, Finish, Surface, shaded, unit_rows

_SEGMENTS = 200  # The number of segments round the equator.
_LOW_POLY_SEGMENTS = 80
_CRATER_DEPTH = 0.3  # The depth of a crater, as a fraction of the crater's radius.
_CRATER_RADII = (0.06, 0.36)  # The least and greatest radius, in radians.
_SIZE_FALLOFF = 0.36  # A crater's radius falls as this power of its rank.
_RIM_WIDTH = 0.25  # A fraction of the crater's radius.
_RIM_HEIGHT = 0.2  # A fraction of the crater's depth.
_FLOOR_SHADE = 0.6  # The fraction by which the middle of a crater is darkened.


class Region(NamedTuple):
    """A painted area of a globe, such as a continent."""

    color: Color
    outline: Floats  # The corners, as longitude and latitude in degrees.


def _craters(directions: Floats, count: int) -> tuple[Floats, Floats]:
    """Return each point's height, and how deep in a crater it lies. Many small craters overlie a few large ones.

    The points are unit vectors, and the heights are fractions of the globe's radius. The second result runs from 0
    outside any crater to 1 at a crater's middle. The seed is fixed, so each call with this count gives the same
    craters.
    """
    random = np.random.default_rng(seed=count)
    least, greatest = _CRATER_RADII
    heights = np.zeros(len(directions))
    floors = np.zeros(len(directions))
    for rank in range(count):
        radius = max(greatest / (1 + rank) ** _SIZE_FALLOFF, least)
        center = unit_rows(random.normal(size=(1, 3)))[0]
        distance = np.linalg.norm(directions - center, axis=1) / radius
        bowl = np.clip(1 - distance**2, 0, 1)
        rim = np.exp(-(((distance - 1) / _RIM_WIDTH) ** 2))
        digging = np.clip(1 + 6 * heights, 0.2, 1)  # A crater digs less deeply where the ground is already low.
        heights += _CRATER_DEPTH * radius * (_RIM_HEIGHT * rim - bowl * digging)
        floors = np.maximum(floors * (1 - rim), bowl**2)  # A new rim covers any older floor.
    return heights, floors


def _coverage(coordinates: Floats, outline: Floats, blur: float) -> Floats:
    """Return how far each longitude and latitude is covered by a blurred outline, from 0 outside to 1 inside.

    The edge fades over a width of `blur` degrees.
    """
    starts = outline[:, None]
    edges = np.roll(outline, -1, axis=0)[:, None] - starts
    offsets = coordinates - starts
    # Find the distance from each point to the nearest edge.
    along = np.clip((offsets * edges).sum(axis=2) / np.maximum((edges**2).sum(axis=2), 1e-12), 0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(axis=0)
    # A point is inside if a ray from it along +x crosses an odd number of edges.
    straddles = (offsets[..., 1] < 0) != (offsets[..., 1] < edges[..., 1])
    to_the_left = (offsets[..., 0] * edges[..., 1] < offsets[..., 1] * edges[..., 0]) == (edges[..., 1] > 0)
    inside = (straddles & to_the_left).sum(axis=0) % 2 == 1
    return np.asarray(np.clip(0.5 + np.where(inside, distances, -distances) / blur, 0, 1))


def globe(
    radii: Floats, craters: int, regions: Sequence[Region], color: Color, finish: Finish, low_poly: bool
) -> Surface:
    """Build an ellipsoid with this many craters, and paint the regions on top."""
    segments = _LOW_POLY_SEGMENTS if low_poly else _SEGMENTS
    vertices, faces = revolved(arc(-np.pi / 2, np.pi / 2, segments // 2 + 1), segments=segments)
    heights, _ = _craters(vertices, craters)
    surface = shaded(vertices * (1 + heights[:, None]) * radii, faces, color, finish)
    # Shading splits some vertices, so the colours are worked out for the surface's own vertices.
    directions = unit_rows(surface.vertices / radii)
    x, y, z = directions.T
    coordinates = np.degrees(np.column_stack([np.arctan2(y, x), np.arcsin(z.clip(-1, 1))]))
    _, floors = _craters(directions, craters)
    colors = surface.colors * (1 - _FLOOR_SHADE * floors[:, None])
    for region in regions:
        colors += _coverage(coordinates, region.outline, blur=360 / segments)[:, None] * (region.color - colors)
    return replace(surface, colors=colors)
