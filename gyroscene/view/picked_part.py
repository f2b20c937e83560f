"""Finds the part that is under the pointer while a body is being built, and outlines the part that is picked."""

from itertools import combinations, product

import numpy as np

from ..control.builder import Builder
from ..control.camera import Point
from ..control.part_edits import first_outline_of
from ..scene.setup import LaneSetup
from ..shapes.mass import Floats
from ..shapes.parts import rotation_matrix
from ..shapes.shape import as_vec
from .picking import ray_depth
from .shot import Shot

_CORNERS = list(product((0, 1), repeat=3))
_EDGES = [(a, b) for a, b in combinations(range(8), 2) if np.abs(np.subtract(_CORNERS[a], _CORNERS[b])).sum() == 1]


def _to_the_stage(lane: LaneSetup, shot: Shot) -> tuple[Floats, Floats]:
    """Return the matrix and the offset that take a point of the part list's file to the stage."""
    body = lane.body
    trunk = shot.figures[0]
    turned = rotation_matrix(trunk.q) * trunk.size / body.figure.radius
    return turned @ body.file_to_body, turned @ np.add(body.origin, body.center_of_mass or 0.0) + trunk.position


def part_under(builder: Builder, lane: LaneSetup, shot: Shot, pixel: Point) -> int | None:
    """Return the index of the part that is under this pixel, or None if there is none."""
    if not (builder.shape and lane.body.shape is builder.shape and shot.figures):
        return None
    matrix, offset = _to_the_stage(lane, shot)
    start = as_vec(np.linalg.solve(matrix, shot.eye.position - offset))
    ray = as_vec(np.linalg.solve(matrix, shot.eye.ray(pixel)))
    depths = [ray_depth(outline.surface, start, ray) or np.inf for outline in builder.shape.outlines]
    if min(depths) == np.inf:
        return None
    nearest = len(depths) - 1 - int(np.argmin(depths[::-1]))  # Of two parts in one place, the later is on top.
    # A part that is repeated round the axis has several outlines, so find the part that owns this outline.
    parts = builder.parts
    return max(index for index in range(len(parts)) if first_outline_of(parts, index) <= nearest)


def outline_of_the_picked_part(builder: Builder, lane: LaneSetup, shot: Shot) -> list[tuple[Point, Point]]:
    """Return the edges of a box round the part, in pixels."""
    if not (builder.shape and lane.body.shape is builder.shape and shot.figures):
        return []
    part = builder.shape.outlines[first_outline_of(builder.parts, builder.picked)]
    own = part.surface.vertices @ part.axes
    box = np.where(_CORNERS, own.max(axis=0), own.min(axis=0)) @ part.axes.T
    matrix, offset = _to_the_stage(lane, shot)
    corners = [shot.eye.project(as_vec(corner)) for corner in box @ matrix.T + offset]
    edges = ((corners[a], corners[b]) for a, b in _EDGES)
    return [(start, end) for start, end in edges if start and end]
