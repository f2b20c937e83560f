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


class Region(NamedTuple):
    """A painted area of a globe, such as a continent."""

    color: Color
    outline: Floats  # The corners, as longitude and latitude in degrees.


def _craters(directions: Floats, count: int) -> tuple[Floats, Floats]:
    """Return each point's height, and how deep in a crater it lies. Many small craters overlie a few large ones."""
    random = np.random.default_rng(count)
    least, greatest = _CRATER_RADII
    heights = np.zeros(len(directions))
    floors = np.zeros(len(directions))
    for rank in range(count):
        radius = max(greatest / (1 + rank) ** 0.36, least)
        center = unit_rows(random.normal(size=(1, 3)))[0]
        distance = np.linalg.norm(directions - center, axis=1) / radius
        bowl = np.clip(1 - distance**2, 0, 1)
        rim = np.exp(-(((distance - 1) / 0.25) ** 2))
        heights += _CRATER_DEPTH * radius * (0.2 * rim - bowl * np.clip(1 + 6 * heights, 0.2, 1))
        floors = np.maximum(floors * (1 - rim), bowl**2)
    return heights, floors


def _coverage(coordinates: Floats, outline: Floats, blur: float) -> Floats:
    """Return how far each longitude and latitude is covered by a blurred outline, from 0 outside to 1 inside."""
    starts = outline[:, None]
    edges = np.roll(outline, -1, axis=0)[:, None] - starts
    offsets = coordinates - starts
    along = np.clip((offsets * edges).sum(axis=2) / np.maximum((edges**2).sum(axis=2), 1e-12), 0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(axis=0)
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
    heights = _craters(vertices, craters)[0]
    surface = shaded(vertices * (1 + heights[:, None]) * radii, faces, color, finish)
    directions = unit_rows(surface.vertices / radii)
    x, y, z = directions.T
    coordinates = np.degrees(np.column_stack([np.arctan2(y, x), np.arcsin(z.clip(-1, 1))]))
    colors = surface.colors * (1 - 0.6 * _craters(directions, craters)[1][:, None])
    for region in regions:
        colors += _coverage(coordinates, region.outline, 360 / segments)[:, None] * (region.color - colors)
    return replace(surface, colors=colors)
