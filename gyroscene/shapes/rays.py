"""Tests which of many points lie inside a closed mesh."""

from collections.abc import Iterator

import numpy as np

from .mass import Floats
from .topology import Ints

_PAIRS_AT_ONCE = 500_000


def inside(corners: Floats, points: Floats) -> np.ndarray:
    """Return whether each point is inside, meaning that a ray along +z crosses an odd number of triangles.

    `corners` holds the three corners of each triangle, with the shape (triangles, 3, 3).
    """
    crossings = np.zeros(len(points), np.int64)
    for triangle, point in _candidates(corners, points):
        relative = corners[triangle] - points[point, None]
        b = relative[:, [1, 2, 0]]
        c = relative[:, [2, 0, 1]]
        # Seen from above, these are the areas that the point makes with each edge. They agree in sign if it is inside.
        barycentric = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
        hit = (barycentric > 0).all(axis=1) | (barycentric < 0).all(axis=1)
        # Weighting the corners' heights by those areas gives the height of the hit. The second factor fixes the sign.
        above = (barycentric * relative[..., 2]).sum(axis=1) * barycentric.sum(axis=1) > 0
        crossings += np.bincount(point[hit & above], minlength=len(points))
    return np.asarray(crossings % 2 == 1)


def _candidates(corners: Floats, points: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Yield batches of pairs of a triangle and a point that may lie under it, found through a grid.

    A batch is two arrays of equal length: the indices of the triangles, and the indices of the points.
    """
    cells_per_side = int(np.sqrt(len(points))) + 1
    points_per_strip = max(len(points) // cells_per_side, 1)
    # The grid's walls are placed so that each row and each column holds about the same number of points.
    walls = [np.sort(points[:, axis])[::points_per_strip] for axis in range(2)]

    def cell(positions: Floats) -> list[Ints]:
        return [np.searchsorted(walls[axis], positions[:, axis], "right") for axis in range(2)]

    # Sort the points by cell, row by row, so that a run of cells in one row is a single slice of `order`.
    column, row = cell(points)
    width = len(walls[0]) + 1
    keys = row * width + column
    order = np.argsort(keys)
    # For each row that a triangle's bounding box covers, take the slice of points between its left and right.
    left, bottom = cell(corners.min(axis=1))
    right, top = cell(corners.max(axis=1))
    for triangle, rows in _ranges(bottom, top + 1):
        starts, ends = (np.searchsorted(keys[order], rows * width + edge[triangle]) for edge in (left, right + 1))
        for span, rank in _ranges(starts, ends):
            yield triangle[span], order[rank]


def _ranges(starts: Ints, ends: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Enumerate many ranges in batches, yielding the index of the range and the value for each of their members.

    For example, the starts [2, 7] and the ends [4, 8] give the indices [0, 0, 1] and the values [2, 3, 7].
    """
    totals = np.cumsum(ends - starts)
    if not len(totals):
        return
    for first in range(0, int(totals[-1]), _PAIRS_AT_ONCE):
        positions = np.arange(first, min(first + _PAIRS_AT_ONCE, totals[-1]))
        range_index = np.searchsorted(totals, positions, "right")
        yield range_index, ends[range_index] - (totals[range_index] - positions)
