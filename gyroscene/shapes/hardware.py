"""Builds the massless pins, rods, springs and strings that are drawn to show how a mechanism holds together."""

from functools import cache, lru_cache
from math import tau

import numpy as np

from ..physics.rotation import UP, ZERO, Vec, add, length, scale, turn_between, unit
from . import primitives
from .figure import BRASS, STEEL, Figure
from .mass import Floats
from .parts import rotation_matrix
from .surface import SATIN, Color, Finish, Surface, joined, shaded, unit_rows

_DARK_STEEL = (0.42, 0.47, 0.56)
_COTTON = (0.96, 0.93, 0.84)
_POLISHED = Finish(metallic=1.0, roughness=0.3)
_SIDES = 8  # The number of sides of a wire's cross-section.
_COILS = 10


def figure_from(*surfaces: Surface) -> Figure:
    surface = joined(surfaces)
    return Figure(surface, surface, surface, ZERO, painted=True)


def bar(start: Vec, end: Vec, radius: float, color: Color = STEEL, finish: Finish = _POLISHED) -> Surface:
    """Return a cylinder that runs from `start` to `end`."""
    along = add(end, start, -1)
    solid = primitives.cylinder(radius, length(along), 0.0, most=16 if radius < 0.1 else 48)
    rotation = rotation_matrix(turn_between(UP, unit(along)))
    return shaded(solid.vertices, solid.faces, color, finish).mapped(rotation, np.array(add(start, along, 0.5)))


def _wire(points: Floats, radius: float, across: Floats) -> Surface:
    """Return a wire through these points. `across` holds, for each point, a direction that is not along the wire."""
    tangents = unit_rows(np.gradient(points, axis=0))
    normals = unit_rows(np.cross(tangents, across))
    binormals = np.cross(tangents, normals)
    angles = np.arange(_SIDES)[:, None, None] * tau / _SIDES
    rings = points + radius * (np.cos(angles) * normals + np.sin(angles) * binormals)
    # Two triangles join each vertex to its neighbours round the wire and along it.
    here = np.arange(_SIDES * len(points)).reshape(_SIDES, -1)
    beside = np.roll(here, -1, axis=0)
    corners = (here[:, :-1], beside[:, :-1], beside[:, 1:], here[:, :-1], beside[:, 1:], here[:, 1:])
    return shaded(rings.reshape(-1, 3), np.stack(corners, axis=-1).reshape(-1, 3), STEEL, _POLISHED)


# A rod, a string and a coil spring run from the origin to z = 1, so `radius` is a fraction of the length.


@lru_cache(maxsize=64)
def rod(radius: float) -> Figure:
    return figure_from(bar(ZERO, UP, radius))


@lru_cache(maxsize=128)
def string(radius: float) -> Figure:
    return figure_from(bar(ZERO, UP, radius, _COTTON, SATIN))


@lru_cache(maxsize=128)
def coil_spring(radius: float) -> Figure:
    points_per_coil = 14
    along = np.linspace(0, 1, points_per_coil * _COILS + 1)
    outward = np.column_stack([np.cos(tau * _COILS * along), np.sin(tau * _COILS * along), np.zeros_like(along)])
    return figure_from(_wire(radius * outward + np.outer(along, UP), 0.14 * radius, outward))


@cache
def spiral_spring() -> Figure:
    """Return a clock's spring of radius 1, which winds round z."""
    angles = np.linspace(0, 3.5 * tau, 100)
    radii = np.linspace(0.25, 1, len(angles))
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles), np.zeros_like(angles)])
    return figure_from(_wire(points, 0.05, np.tile(UP, (len(angles), 1))))


@lru_cache(maxsize=64)
def pin(radius: float) -> Figure:
    """Return a hinge's pin from z = −1 to z = 1, with a brass cap at each end."""
    caps = (bar(scale(UP, end * (1 - 0.7 * radius)), scale(UP, end), 1.7 * radius, BRASS) for end in (-1, 1))
    return figure_from(bar(scale(UP, -0.99), scale(UP, 0.99), radius), *caps)


@cache
def brass_ball() -> Figure:
    solid = primitives.ellipsoid(np.ones(3), tolerance=0.004)
    return figure_from(shaded(solid.vertices, solid.faces, BRASS, _POLISHED))


@cache
def tile() -> Figure:
    """Return a square of side 2 that faces along y."""
    solid = primitives.box(np.array([2.0, 0.02, 2.0]), bevel=0.0)
    return figure_from(shaded(solid.vertices, solid.faces))


@lru_cache(maxsize=16)
def retort_stand(top: Vec, held: Vec, floor: float) -> Figure:
    """Return a post that rises from the floor to `top`, with an arm from there to the point that it holds."""
    foot = (top[0], top[1], floor)
    base = bar(foot, add(foot, UP, 0.05), radius=0.3, color=_DARK_STEEL)
    post = bar(foot, top, radius=0.025, color=_DARK_STEEL)
    if top == held:
        return figure_from(base, post)
    clamp = bar(add(top, UP, -0.05), add(top, UP, 0.05), radius=0.045, color=BRASS)
    return figure_from(base, post, clamp, bar(top, held, radius=0.016))
