"""Defines the convex pieces with which a shape touches a plane: points, balls, rims and ellipsoids."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from .mass import Floats
from .polygon import convex_corners

_DIRECTION_COUNT = 1500
# The directions are 5° apart and can miss a shallow corner, so a round that is nearly outermost is kept.
# This is how near, as a fraction of the shape's size.
_NEARLY_OUTERMOST = 0.01
_TOLERANCE = 1e-6  # Rounds that differ by less than this fraction of the shape's size are the same.


class Round(NamedTuple):
    """A convex piece: an ellipsoid, which may be flattened to a rim or a point, with a ball rolled over its surface."""

    center: Floats
    semi_axes: Floats  # The semi-axes, as columns.
    rounding: float = 0.0  # The radius of the ball that is rolled over the surface.

    def mapped(self, matrix: Floats, offset: Floats) -> "Round":
        """Return this round after x → matrix·x + offset. A rounding cannot stretch, so it takes the least factor."""
        least = float(np.linalg.svd(matrix, compute_uv=False)[-1]) if self.rounding else 0.0
        return Round(matrix @ self.center + offset, matrix @ self.semi_axes, self.rounding * least)

    def reach(self, unit_vectors: Floats) -> Floats:
        """Return how far this round reaches along each of these unit vectors, which is its support function."""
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
    """Return a ball of radius `bevel` inside each corner of a box that is centred on the origin."""
    return [ball(corner, bevel) for corner in product(*((bevel - side / 2, side / 2 - bevel) for side in sides))]


def rims_of_profile(profile: Floats) -> list[Round]:
    """Return a rim for each corner of an outline in (r, z) that can touch a plane when it is swept round z."""
    corners = convex_corners(np.vstack([profile, profile * (-1, 1)]))
    return [rim(radius, z) for radius, z in corners.tolist() if radius >= 0]


def points_on_a_sphere(count: int) -> Floats:
    """Return points that are spread evenly over the unit sphere, along a Fibonacci spiral."""
    index = np.arange(count)
    z = 1 - (2 * index + 1) / count
    golden_angle = np.pi * (3 - sqrt(5))
    radius = np.sqrt(1 - z * z)
    return np.column_stack([radius * np.cos(golden_angle * index), radius * np.sin(golden_angle * index), z])


@cache
def directions() -> Floats:
    """Return unit vectors spread evenly over the sphere, followed by the six axis directions."""
    return np.vstack([points_on_a_sphere(_DIRECTION_COUNT), np.eye(3), -np.eye(3)])


def reaches_of(rounds: Sequence[Round]) -> Floats:
    """Return how far each round reaches in each of the `directions`, with a row for each round."""
    return np.array([piece.reach(directions()) for piece in rounds])


def greedy_cover(reaches: Floats, most: int, tolerance: float) -> list[int]:
    """Choose up to `most` rows of reaches that together reach as far as all the rows, to within the tolerance.

    `reaches` has a row for each piece and a column for each of the `directions`. The result is the indices of the
    chosen rows. Each pass adds the row that reaches farthest where those already chosen fall most short.
    """
    full = reaches.max(axis=0)
    chosen = [int(reaches[:, -1].argmax())]  # The last direction is −z, so the lowest row is chosen first.
    reached = reaches[chosen[0]]
    while len(chosen) < most and (full - reached).max() > tolerance:
        worst_direction = (full - reached).argmax()
        chosen.append(int(reaches[:, worst_direction].argmax()))
        reached = np.maximum(reached, reaches[chosen[-1]])
    return chosen


def outermost(rounds: Sequence[Round], most: int) -> list[Round]:
    """Return the rounds that can touch a plane, leaving out those that lie inside the others or repeat them."""
    reaches = reaches_of(rounds)
    full = reaches.max(axis=0)
    size = float(full.max())
    candidates = np.flatnonzero((full - reaches).min(axis=1) < _NEARLY_OUTERMOST * size)
    largest_first = sorted(candidates, key=lambda index: -reaches[index].sum())
    kept: list[int] = []
    for index in largest_first:
        # A round is kept if, compared with each round already kept, it reaches further in some direction.
        if not kept or (reaches[index] - reaches[kept]).max(axis=1).min() > _TOLERANCE * size:
            kept.append(int(index))
        if len(kept) > most:  # There are too many to keep, so the best few are chosen instead.
            kept = greedy_cover(reaches, most, _TOLERANCE * size)
            break
    return [rounds[index] for index in sorted(kept)]
