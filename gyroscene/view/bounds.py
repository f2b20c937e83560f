"""Finds an octagon round all that a lane draws. The rest of the lane is left to the backdrop, which costs less."""

from functools import lru_cache
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from ..explain.sketch import Arrow, Copy, Curve
from ..physics.rotation import IDENTITY, Quat
from ..shapes.mass import Floats
from ..shapes.parts import rotation_matrix
from ..shapes.polygon import arc
from ..shapes.surface import Surface, unit_rows
from .shot import Shot
from .uniforms import HIGHLIGHT_SCALE

EVERYWHERE = [1e4] * 8
"""These bounds are larger than any window."""
_HALF_WIDTH = 0.075  # The half-width of the thickest arrow's head, in body radii.
_LEAST_DEPTH = 0.5  # If anything is less far ahead of the eye than this, in body radii, the whole lane is drawn.
_DOT_RADIUS = 0.06  # A mark no larger than this is treated as a point.
_BALL = 1.06 * unit_rows(np.array([way for way in product(range(-2, 3), repeat=3) if 2 in map(abs, way)], float))
"""The hull of these points holds the unit ball."""

_hulls: WeakKeyDictionary[Surface, Floats] = WeakKeyDictionary()


def bounds_of(shot: Shot, highlighted: bool) -> list[float]:
    """Return how many pixels the drawing reaches from the centre of the view, in eight directions.

    The first direction is to the right, and each is 45° on from the last.
    """
    eye = shot.eye
    solids = []
    for posed in shot.figures:
        surface = posed.figure.surface
        hull = surface.radius * _BALL if any(posed.blur) else _rotated(_hull_points(surface), posed.q)
        solids.append(hull * posed.size + posed.position)
    ends = [(0.0, 0.0, 0.0)]  # The origin keeps this list from being empty.
    lines = []
    for mark in (mark for sketch in shot.sketches.values() for mark in sketch.marks):
        if isinstance(mark, Arrow):
            ends += (mark.tip, mark.base)
        elif isinstance(mark, Curve):
            lines.append(_rotated(mark.points, mark.q))
        elif isinstance(mark, Copy):
            solids.append(_rotated(_hull_points(mark.figure.surface) * mark.size, mark.q) + mark.position)
        elif max(mark.size) * mark.surface.radius <= _DOT_RADIUS:
            ends.append(mark.position)
        else:
            solids.append(_rotated(_hull_points(mark.surface) * mark.size, mark.q) + mark.position)
    in_view = (np.concatenate([*solids, ends, *lines]) - eye.position) @ _view_directions(eye.q)
    sideways = in_view[:, :8]
    depths = in_view[:, 8:]
    if (nearest := float(depths.min())) < _LEAST_DEPTH:
        return EVERYWHERE
    # The solids' points come first. The rest are measured apart, since arrows and lines need their width added.
    first_thin_point = sum(map(len, solids))
    solid_reach, thin_reach = np.maximum.reduceat(sideways / depths, (0, first_thin_point)).tolist()
    width = _HALF_WIDTH * (HIGHLIGHT_SCALE if highlighted else 1) / nearest
    return [eye.focal * max(solid, thin + width) for solid, thin in zip(solid_reach, thin_reach, strict=True)]


@lru_cache(maxsize=4)
def _view_directions(q: Quat) -> Floats:
    """Return a matrix whose columns are the eight directions across the picture, and then the direction ahead."""
    camera = rotation_matrix(q)
    return np.column_stack([camera[:, ::2] @ arc(0, 2 * np.pi, 9)[:-1].T, camera[:, 1]])


def _rotated(points: Floats, q: Quat) -> Floats:
    return points if q == IDENTITY else points @ rotation_matrix(q).T


def _hull_points(surface: Surface) -> Floats:
    """Return points whose hull holds the surface: the corners of its box, or a ball if that is smaller."""
    if surface not in _hulls:
        low, high = surface.bounds
        boxy = np.prod(high - low) < 4.2 * surface.radius**3  # A ball's volume is about 4.2 r³.
        _hulls[surface] = np.array(list(product(*zip(low, high, strict=True)))) if boxy else surface.radius * _BALL
    return _hulls[surface]
