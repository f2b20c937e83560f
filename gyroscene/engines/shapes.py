"""A body's contacts as the shapes that an engine takes: its own primitives where it has them, and otherwise hulls."""

from collections.abc import Sequence
from itertools import combinations
from math import pi, sqrt, tau
from typing import NamedTuple

import numpy as np

from ..physics.contact_shapes import Contact
from ..physics.rotation import UP, Quat, Vec, cross, length, turn_between, turn_onto
from ..shapes.mass import Floats
from ..shapes.shape import as_axes, as_vec

ELLIPSOID_POINTS = 4000  # With a few hundred, an egg rests on a flat face and cannot rise.
_BALL_POINTS = 60  # for each ball that is only a rounded corner of a hull
_SIDES = 64
_THINNEST = 0.02  # of a rim, over its radius. A hull must have some thickness.
_POINT = 1e-3  # the radius of a lone point, over the body's size
_TOLERANCE = 1e-6  # of the body's size
_MOST_BALLS = 8  # More than this are the rounded corners of one hull.


class Solid(NamedTuple):
    """A solid is a box, an ellipsoid, or a cylinder along its own z."""

    center: Vec
    half_sizes: Vec
    q: Quat


class Shapes(NamedTuple):
    balls: list[tuple[Vec, float]]
    ellipsoids: list[Solid]
    boxes: list[Solid]
    cylinders: list[Solid]
    hulls: list[list[Vec]]
    size: float  # how far they reach
    approximations: list[str]  # what could not be passed on as it is


def shapes_of(contacts: Sequence[Contact], has_ellipsoids: bool) -> Shapes:
    shapes = Shapes([], [], [], [], [], max((contact.reach for contact in contacts), default=0.0) or 1.0, [])
    _add_corners([contact for contact in contacts if not contact.spread], shapes)
    for contact in _without_cylinders([contact for contact in contacts if contact.spread], shapes):
        if contact.is_a_ball:
            shapes.balls.append((contact.center.plain, contact.radius))
        elif has_ellipsoids and min(contact.radii):
            shapes.ellipsoids.append(Solid(contact.center.plain, contact.radii, turn_onto(*contact.axes.T)))
        else:
            shapes.hulls.append(_as_tuples(_hull_of(contact)))
            shapes.approximations.append("ellipsoid as a hull" if min(contact.radii) else f"rim as {_SIDES} sides")
    return shapes._replace(approximations=list(dict.fromkeys(shapes.approximations)))


def _add_corners(corners: list[Contact], shapes: Shapes) -> None:
    centers = np.reshape([corner.center for corner in corners], (-1, 3))
    is_solid = len(corners) > 3 and np.linalg.matrix_rank(centers - centers[0], _TOLERANCE * shapes.size) == 3
    if is_solid and (box := _as_a_box(centers, corners[0].rounding, shapes.size)):
        shapes.boxes.append(box)
    elif is_solid and (len(corners) > _MOST_BALLS or not any(corner.rounding for corner in corners)):
        points = [
            np.array(corner.center) + corner.rounding * _sphere(_BALL_POINTS if corner.rounding else 1)
            for corner in corners
        ]
        shapes.hulls.append(_as_tuples(np.vstack(points)))
    else:
        shapes.balls.extend((corner.center.plain, corner.rounding or _POINT * shapes.size) for corner in corners)


def _as_a_box(corners: Floats, rounding: float, size: float) -> Solid | None:
    """Return the box that has these eight corners, or None if they make no box."""
    center = corners.mean(axis=0)
    for edges in map(np.array, combinations(corners[1:] - corners[0], 3) if len(corners) == 8 else ()):
        sides = np.linalg.norm(edges, axis=1)
        axes = edges / sides[:, None]
        is_square = np.abs(axes @ axes.T - np.eye(3)).max() < _TOLERANCE
        if is_square and np.abs(np.abs((corners - center) @ axes.T) - sides / 2).max() < _TOLERANCE * size:
            axes[2] = np.cross(axes[0], axes[1])
            return Solid(as_vec(center), as_vec(sides / 2 + rounding), turn_onto(*as_axes(axes)))
    return None


def _without_cylinders(rounds: list[Contact], shapes: Shapes) -> list[Contact]:
    """Add a cylinder for each set of equal circular rims on one axis, and return the contacts that are left."""
    left: list[Contact] = []
    while rounds:
        first = rounds[0]
        axis = first.rim_axis if sorted(first.radii)[1] == max(first.radii) else None
        alike = [one for one in rounds if one is first or (axis and _is_coaxial(first, one, axis, shapes.size))]
        rounds = [one for one in rounds if not any(one is other for other in alike)]
        if not axis or len(alike) == 1:
            left.append(first)
            continue
        low, *_, high = sorted((np.array(one.center) for one in alike), key=lambda center: center @ axis)
        half_length = float(np.linalg.norm(high - low)) / 2 + first.rounding
        sizes = (first.radius, first.radius, half_length)
        shapes.cylinders.append(Solid(as_vec((low + high) / 2), sizes, turn_between(UP, axis)))
    return left


def _is_coaxial(one: Contact, other: Contact, axis: Vec, size: float) -> bool:
    if not other.rim_axis or length(cross(axis, other.rim_axis)) > _TOLERANCE:
        return False
    return abs(one.radius - other.radius) + length(cross(other.center - one.center, axis)) < _TOLERANCE * size


def _sphere(count: int) -> Floats:
    """Return points that are spread evenly over the unit sphere, along Fibonacci's spiral."""
    index = np.arange(count)
    z = 1 - (2 * index + 1) / count
    longitude = index * pi * (3 - sqrt(5))  # the golden angle
    radius = np.sqrt(1 - z * z)
    return np.column_stack([radius * np.cos(longitude), radius * np.sin(longitude), z])


def _hull_of(contact: Contact) -> Floats:
    radii = np.maximum(np.add(contact.radii, contact.rounding), _THINNEST * max(contact.radii))
    if min(contact.radii):
        points = _sphere(ELLIPSOID_POINTS)
    else:
        angles = np.arange(_SIDES) * tau / _SIDES
        rings = [(np.cos(angle), np.sin(angle), side) for angle in angles for side in (-1, 1)]
        points = np.roll(rings, contact.radii.index(0) + 1, axis=1)
    return np.asarray(points * radii @ np.array(contact.axes).T + np.array(contact.center))


def _as_tuples(points: Floats) -> list[Vec]:
    return [(x, y, z) for x, y, z in points.tolist()]
