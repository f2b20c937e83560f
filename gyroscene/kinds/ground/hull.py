"""The corners with which a box or a mesh touches the ground."""

from functools import cache
from itertools import product
from math import sqrt

import numpy as np

from ...physics.rotation import Vec
from ...shapes.mass import Floats

_DIRECTIONS = 1500
_CLOSE_ENOUGH = 0.002  # of the body's radius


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
