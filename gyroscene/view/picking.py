"""Finds what is under the pointer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..control.camera import Point
from ..explain.staging import PosedPart
from ..physics.hints import is_on_a_stand
from ..physics.measurements import poses
from ..physics.points import BodyPoint
from ..physics.rotation import Vec, add, dot, length, scale, to_body, to_world
from ..shapes.surface import Surface
from .shot import Shot

_NEAR_ENOUGH = 14.0  # A pick may miss by this many pixels, so that a thin rod can be caught.
_NEIGHBOURS = ((_NEAR_ENOUGH, 0.0), (-_NEAR_ENOUGH, 0.0), (0.0, _NEAR_ENOUGH), (0.0, -_NEAR_ENOUGH))


class Pick(NamedTuple):
    """A pick is the point of a body that is under the pointer, and the shot in which it was found."""

    shot: Shot
    point: BodyPoint
    place: Vec  # The point's position on the stage.
    depth: float  # The distance from the eye, in metres.


def ray_depth(surface: Surface, start: Vec, direction: Vec) -> float | None:
    """Return how far along a ray it first meets a surface, or None if it misses, by Möller and Trumbore's method."""
    first, second, third = np.moveaxis(surface.vertices[surface.faces], 1, 0)
    along = second - first
    across = third - first
    offset = start - first
    sideways = np.cross(direction, across)
    normal = np.cross(offset, along)
    with np.errstate(all="ignore"):
        inverse = 1 / np.einsum("ij,ij->i", along, sideways)
        u = inverse * np.einsum("ij,ij->i", offset, sideways)
        v = inverse * (normal @ direction)
        depths = inverse * np.einsum("ij,ij->i", across, normal)
        hits = depths[(u >= 0) & (v >= 0) & (u + v <= 1) & (depths > 0)]
    return float(hits.min()) if len(hits) else None


def _place_on(part: PosedPart, shot: Shot, pixel: Point) -> Vec | None:
    """Return where on the stage the ray through this pixel first meets a part, or None if it misses."""
    start = to_body(part.q, scale(add(shot.eye.position, part.position, -1), 1 / part.size))
    ray = shot.eye.ray(pixel)
    depth = ray_depth(part.figure.proxy, start, to_body(part.q, ray))
    return None if depth is None else add(shot.eye.position, ray, depth * part.size)


def _pick_in(shot: Shot, pixel: Point) -> Pick | None:
    """Return the nearest point of a shot's bodies under this pixel. A stand or a crowd cannot be picked."""
    sample = shot.sample
    bodies = (0, *(limb.place for limb in sample.limbs))  # The indices of the trunk and the limbs.
    picks = []
    for body, part in zip(bodies, shot.figures, strict=False):
        is_still = body == 0 and is_on_a_stand(sample.system)
        if not (is_still or sample.staging.crowd) and (place := _place_on(part, shot, pixel)):
            turned, center = poses(sample.system, sample.state)[body]
            in_the_trunk = to_body(sample.state.q, scale(place, sample.figure.radius / shot.body_size))
            point = BodyPoint(body, to_body(turned, add(in_the_trunk, center, -1)))
            depth = sample.figure.radius * length(add(place, shot.eye.position, -1))
            picks.append(Pick(shot, point, place, depth))
    return min(picks, key=lambda pick: pick.depth, default=None)


def picked(shots: Sequence[Shot], pixel: Point) -> Pick | None:
    """Return the nearest point of a body that is under this pixel, or else of one that is just beside it."""
    x, y = pixel
    ring = [(x + step * right, y + step * down) for step in (0.5, 1) for right, down in _NEIGHBOURS]
    for tried in (pixel, *ring):
        picks = filter(None, (_pick_in(shot, tried) for shot in shots if shot.rect.contains(*tried)))
        if nearest := min(picks, key=lambda pick: pick.depth, default=None):
            return nearest
    return None


def shift_across_the_view(pick: Pick, start: Point, end: Point) -> Vec:
    """Return how far the picked point must move to follow the pointer, in the world's axes and in body radii."""
    eye = pick.shot.eye
    depth = dot(add(pick.place, eye.position, -1), to_world(eye.q, (0.0, 1.0, 0.0)))
    in_pixels = (end[0] - start[0], 0.0, start[1] - end[1])
    return to_world(eye.q, scale(in_pixels, depth / eye.focal / pick.shot.body_size))
