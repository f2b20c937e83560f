"""What can touch the ground: ellipsoids, which may be flattened to a rim or a point."""

from functools import cache, lru_cache
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from ...physics.rotation import ZERO, Vec, dot, length
from ...shapes.mass import Floats
from ...shapes.shape import as_axes, as_vec

_DIRECTIONS = 1500
_CLOSE_ENOUGH = 0.002  # of the body's radius


class Contact(NamedTuple):
    """In principal axes, from the centre of mass."""

    center: Vec
    radii: Vec = ZERO
    axes: tuple[Vec, Vec, Vec] | None = None  # of the radii
    spread: tuple[Vec, Vec, Vec] | None = None  # the matrix A, whose eigenvalues are the radii squared

    @classmethod
    def of(cls, center: Floats, radii: Vec, axes: Floats) -> "Contact":
        if not any(radii):
            return cls(as_vec(center))
        return cls(as_vec(center), radii, as_axes(axes), as_axes(axes.T * np.square(radii) @ axes))

    @property
    def reach(self) -> float:
        return length(self.center) + max(self.radii)

    @property
    def is_a_ball(self) -> bool:
        return min(self.radii) == max(self.radii) > 0

    def lowest(self, up: Vec) -> Vec:
        """Its point that is nearest the ground: r = c − Aγ / √(γ·Aγ), with γ the ground's normal."""
        if not self.spread:
            return self.center
        x, y, z = self.center
        a, b, c = (dot(row, up) for row in self.spread)
        size = sqrt(max(a * up[0] + b * up[1] + c * up[2], 1e-300))
        return (x - a / size, y - b / size, z - c / size)


@lru_cache(maxsize=8)
def _corners(contacts: tuple[Contact, ...]) -> Floats:
    return np.array([contact.center for contact in contacts if not contact.spread])


def lowest_points(contacts: tuple[Contact, ...], ups: Floats) -> Floats:
    """The body's lowest point, for each of many normals."""
    corners = _corners(contacts)
    candidates = [corners[(ups @ corners.T).argmin(axis=1)]] if len(corners) else []
    for contact in contacts:
        if contact.spread:
            stretched = ups @ np.array(contact.spread)
            sizes = np.sqrt(np.maximum(np.einsum("ij,ij->i", stretched, ups), 1e-300))
            candidates.append(contact.center - stretched / sizes[:, None])
    points = np.array(candidates)
    return np.asarray(points[np.einsum("kij,ij->ki", points, ups).argmin(axis=0), np.arange(len(ups))])


def box_corners(sides: Vec) -> Floats:
    return np.array(list(product(*((-side / 2, side / 2) for side in sides))))


@cache
def _directions() -> Floats:
    """Spread evenly over the sphere, as a sunflower's seeds are over a disc, with the axes among them."""
    z = 1 - (2 * np.arange(_DIRECTIONS) + 1) / _DIRECTIONS
    angle = np.pi * (3 - sqrt(5)) * np.arange(_DIRECTIONS)
    spiral = np.column_stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z])
    return np.vstack([spiral, np.eye(3), -np.eye(3)])


def hull_corners(vertices: Floats, most: int) -> Floats:
    """Corners of the convex hull. Each is added where those so far fall most short of the surface."""
    directions = _directions().astype(np.float32)
    points = vertices.astype(np.float32)
    extremes = [(chunk @ points.T).argmax(axis=1) for chunk in np.array_split(directions, 30)]
    candidates = vertices[np.unique(np.concatenate(extremes))]
    reaches = candidates @ _directions().T
    full = reaches.max(axis=0)
    chosen = [int(reaches[:, -1].argmax())]
    reached = reaches[chosen[0]]
    while len(chosen) < most and (full - reached).max() > _CLOSE_ENOUGH * full.max():
        chosen.append(int(reaches[:, (full - reached).argmax()].argmax()))
        reached = np.maximum(reached, reaches[chosen[-1]])
    return np.asarray(candidates[chosen])
