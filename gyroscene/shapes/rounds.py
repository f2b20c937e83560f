"""The convex pieces with which a shape touches a plane: points, balls, rims and ellipsoids."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from .mass import Floats
from .polygon import convex_corners

_DIRECTIONS = 1500
_NEARLY_OUTERMOST = 0.01  # of a shape's size. The directions are 5° apart, and would miss a shallower corner.
_SAME = 1e-6  # of a shape's size


class Round(NamedTuple):
    """A round is an ellipsoid that may be flattened to a rim or a point, with a ball rolled over its whole surface."""

    center: Floats
    semi_axes: Floats  # as columns
    rounding: float = 0.0  # the radius of that ball

    def mapped(self, matrix: Floats, offset: Floats) -> "Round":
        """Return this round after x → matrix·x + offset. A rounding cannot stretch, so it takes the least factor."""
        least = float(np.linalg.svd(matrix, compute_uv=False)[-1]) if self.rounding else 0.0
        return Round(matrix @ self.center + offset, matrix @ self.semi_axes, self.rounding * least)

    def reach(self, unit_vectors: Floats) -> Floats:
        """Return how far this round reaches along each of these unit vectors, which is its support
        function.
        """
        return np.asarray(
            unit_vectors @ self.center + np.linalg.norm(unit_vectors @ self.semi_axes, axis=1) + self.rounding
        )


def ball(center: Floats | Sequence[float], radius: float = 0.0) -> Round:
    return Round(np.array(center, float), np.zeros((3, 3)), radius)


def rim(radius: float, z: float, rounding: float = 0.0) -> Round:
    """Return a circle round the z axis."""
    return Round(np.array([0.0, 0.0, z]), np.diag([radius, radius, 0.0]), rounding)


def ellipsoid(radii: Floats) -> Round:
    return Round(np.zeros(3), np.diag(radii))


def box_corners(sides: Floats | Sequence[float], bevel: float = 0.0) -> list[Round]:
    return [ball(corner, bevel) for corner in product(*((bevel - side / 2, side / 2 - bevel) for side in sides))]


def turned_outline(profile: Floats) -> list[Round]:
    """Return a rim for each corner of an outline in (r, z) that can touch a plane when it is swept round z."""
    corners = convex_corners(np.vstack([profile, profile * (-1, 1)]))
    return [rim(radius, z) for radius, z in corners.tolist() if radius >= 0]


@cache
def directions() -> Floats:
    """Return unit vectors spread evenly over the sphere in a Fibonacci spiral, followed by the six
    axis directions.
    """
    z = 1 - (2 * np.arange(_DIRECTIONS) + 1) / _DIRECTIONS
    angle = np.pi * (3 - sqrt(5)) * np.arange(_DIRECTIONS)
    spiral = np.column_stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z])
    return np.vstack([spiral, np.eye(3), -np.eye(3)])


def reaches_of(rounds: Sequence[Round]) -> Floats:
    """Return a row for each round, of its reach in each of the `directions`."""
    return np.array([piece.reach(directions()) for piece in rounds])


def most_needed(reaches: Floats, most: int, tolerance: float) -> list[int]:
    """Greedily choose up to `most` rows of reaches that together reach as far as all of them, to
    within the tolerance.
    """
    full = reaches.max(axis=0)
    chosen = [int(reaches[:, -1].argmax())]
    reached = reaches[chosen[0]]
    while len(chosen) < most and (full - reached).max() > tolerance:
        chosen.append(int(reaches[:, (full - reached).argmax()].argmax()))
        reached = np.maximum(reached, reaches[chosen[-1]])
    return chosen


def outermost(rounds: Sequence[Round], most: int) -> list[Round]:
    """Return the rounds that can touch a plane, leaving out those that lie inside the others or repeat them."""
    reaches = reaches_of(rounds)
    full = reaches.max(axis=0)
    size = float(full.max())
    kept: list[int] = []
    for index in sorted(
        np.flatnonzero((full - reaches).min(axis=1) < _NEARLY_OUTERMOST * size), key=lambda index: -reaches[index].sum()
    ):
        if not kept or (reaches[index] - reaches[kept]).max(axis=1).min() > _SAME * size:
            kept.append(int(index))
        if len(kept) > most:
            kept = most_needed(reaches, most, _SAME * size)
            break
    return [rounds[index] for index in sorted(kept)]
