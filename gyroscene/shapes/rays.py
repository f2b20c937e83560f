"""Tests which of many points lie inside a closed mesh."""

from collections.abc import Iterator

import numpy as np

from .mass import Floats
from .topology import Ints

_PAIRS_AT_ONCE = 500_000


def inside(corners: Floats, points: Floats) -> np.ndarray:
    """Return whether each point is inside, which it is if a ray from it along +z crosses an odd
    number of triangles.
    """
    crossings = np.zeros(len(points), np.int64)
    for triangle, point in _candidates(corners, points):
        near = corners[triangle] - points[point, None]
        b = near[:, [1, 2, 0]]
        c = near[:, [2, 0, 1]]
        barycentric = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
        hit = (barycentric > 0).all(axis=1) | (barycentric < 0).all(axis=1)
        above = (barycentric * near[..., 2]).sum(axis=1) * barycentric.sum(axis=1) > 0
        crossings += np.bincount(point[hit & above], minlength=len(points))
    return np.asarray(crossings % 2 == 1)


def _candidates(corners: Floats, points: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Yield batches of pairs of a triangle and a point that may lie under it, found through a grid."""
    side = int(np.sqrt(len(points))) + 1
    walls = [np.sort(points[:, axis])[:: max(len(points) // side, 1)] for axis in range(2)]

    def cell(places: Floats) -> list[Ints]:
        return [np.searchsorted(walls[axis], places[:, axis], "right") for axis in range(2)]

    column, row = cell(points)
    width = len(walls[0]) + 1
    order = np.argsort(keys := row * width + column)
    left, bottom = cell(corners.min(axis=1))
    right, top = cell(corners.max(axis=1))
    for triangle, rows in _ranges(bottom, top + 1):
        starts, ends = (np.searchsorted(keys[order], rows * width + edge[triangle]) for edge in (left, right + 1))
        for span, place in _ranges(starts, ends):
            yield triangle[span], order[place]


def _ranges(starts: Ints, ends: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Enumerate many ranges in batches, yielding the index of the range and the value for each of
    their members.
    """
    totals = np.cumsum(ends - starts)
    for first in range(0, int(totals[-1]) if len(totals) else 0, _PAIRS_AT_ONCE):
        places = np.arange(first, min(first + _PAIRS_AT_ONCE, totals[-1]))
        which = np.searchsorted(totals, places, "right")
        yield which, ends[which] - (totals[which] - places)
