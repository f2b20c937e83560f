"""Converts a body's contacts into an engine's shapes, which are primitives where possible and otherwise hulls.

A contact is a convex piece of the body that can touch the ground. It is an ellipsoid, which is a flat rim if one radius
is zero and a point if all are. Its `rounding` is the radius of a ball that is swept over its surface.
"""

from collections.abc import Sequence
from itertools import combinations
from math import tau
from typing import NamedTuple

import numpy as np

from ..physics.contact_shapes import Contact
from ..physics.rotation import UP, Quat, Vec, cross, length, turn_between, turn_onto
from ..shapes.mass import Floats
from ..shapes.rounds import points_on_a_sphere
from ..shapes.shape import as_axes, as_vec

ELLIPSOID_POINTS = 4000  # With only a few hundred points, an egg rests on a flat face and cannot rise.
_BALL_POINTS = 60  # The number of points for a ball that is only a rounded corner of a hull.
_RIM_SIDES = 64
_LEAST_THICKNESS = 0.02  # A hull cannot be flat, so a rim's half-thickness is at least this fraction of its radius.
_POINT_RADIUS = 1e-3  # The radius of a lone point, as a fraction of the body's size.
_TOLERANCE = 1e-6  # A fraction of the body's size.
_MOST_BALLS = 8  # More balls than this are taken as the rounded corners of a single hull.


class Solid(NamedTuple):
    """A box, an ellipsoid, or a cylinder along its own z axis."""

    center: Vec
    half_sizes: Vec
    q: Quat


class Shapes(NamedTuple):
    """The collision shapes of one body, sorted by kind."""

    balls: list[tuple[Vec, float]]
    ellipsoids: list[Solid]
    boxes: list[Solid]
    cylinders: list[Solid]
    hulls: list[list[Vec]]
    size: float  # The greatest distance that any shape reaches, in metres.
    approximations: list[str]  # A note on each shape that had to be approximated.


def shapes_of(contacts: Sequence[Contact], has_ellipsoids: bool) -> Shapes:
    """Return the collision shapes for a body's contacts. `has_ellipsoids` says whether the engine supports those."""
    size = max((contact.reach for contact in contacts), default=0.0) or 1.0
    shapes = Shapes(balls=[], ellipsoids=[], boxes=[], cylinders=[], hulls=[], size=size, approximations=[])
    # A contact with no spread is a single point, which may be rounded.
    corners = [contact for contact in contacts if not contact.spread]
    curved = [contact for contact in contacts if contact.spread]
    _add_corners(corners, shapes)
    remaining = _add_cylinders(curved, shapes)
    for contact in remaining:
        is_flat = not min(contact.radii)  # A rim is an ellipsoid with one radius of zero.
        if contact.is_a_ball:
            shapes.balls.append((contact.center.plain, contact.radius))
        elif has_ellipsoids and not is_flat:
            shapes.ellipsoids.append(Solid(contact.center.plain, contact.radii, turn_onto(*contact.axes.T)))
        else:
            shapes.hulls.append(_as_tuples(_hull_of(contact)))
            shapes.approximations.append(f"rim as {_RIM_SIDES} sides" if is_flat else "ellipsoid as a hull")
    return shapes._replace(approximations=list(dict.fromkeys(shapes.approximations)))


def _add_corners(corners: list[Contact], shapes: Shapes) -> None:
    """Add point contacts to the shapes, as a box or a hull if they span a volume, and otherwise as separate balls."""
    centers = np.reshape([corner.center for corner in corners], (-1, 3))
    is_solid = len(corners) > 3 and np.linalg.matrix_rank(centers - centers[0], _TOLERANCE * shapes.size) == 3
    if is_solid and (box := _as_a_box(centers, corners[0].rounding, shapes.size)):
        shapes.boxes.append(box)
    elif is_solid and (len(corners) > _MOST_BALLS or not any(corner.rounding for corner in corners)):
        # A rounded corner gives the hull a small sphere of points, and a sharp corner gives one point.
        points = [
            np.array(corner.center) + corner.rounding * points_on_a_sphere(_BALL_POINTS if corner.rounding else 1)
            for corner in corners
        ]
        shapes.hulls.append(_as_tuples(np.vstack(points)))
    else:
        shapes.balls.extend((corner.center.plain, corner.rounding or _POINT_RADIUS * shapes.size) for corner in corners)


def _as_a_box(corners: Floats, rounding: float, size: float) -> Solid | None:
    """Return the box that has these eight corners, or None if they make no box."""
    if len(corners) != 8:
        return None
    center = corners.mean(axis=0)
    # Three of the seven lines from the first corner are the box's edges, so every choice of three is tried.
    for edges in map(np.array, combinations(corners[1:] - corners[0], 3)):
        sides = np.linalg.norm(edges, axis=1)
        axes = edges / sides[:, None]
        is_orthogonal = np.abs(axes @ axes.T - np.eye(3)).max() < _TOLERANCE
        misfit = np.abs(np.abs((corners - center) @ axes.T) - sides / 2).max()
        if is_orthogonal and misfit < _TOLERANCE * size:
            axes[2] = np.cross(axes[0], axes[1])  # This makes the frame right-handed.
            return Solid(as_vec(center), as_vec(sides / 2 + rounding), turn_onto(*as_axes(axes)))
    return None


def _add_cylinders(rounds: list[Contact], shapes: Shapes) -> list[Contact]:
    """Add a cylinder for each set of equal circular rims on one axis, and return the contacts that are left."""
    remaining: list[Contact] = []
    while rounds:
        first = rounds[0]
        _, middle_radius, greatest_radius = sorted(first.radii)
        is_circular = middle_radius == greatest_radius
        axis = first.rim_axis if is_circular else None
        # Each pass takes out the first contact, together with all the rims that match it.
        coaxial = [rim for rim in rounds if rim is first or (axis and _is_coaxial(first, rim, axis, shapes.size))]
        rounds = [rim for rim in rounds if not any(rim is other for other in coaxial)]
        if not axis or len(coaxial) == 1:
            remaining.append(first)
            continue
        low, *_, high = sorted((np.array(rim.center) for rim in coaxial), key=lambda center: center @ axis)
        half_length = float(np.linalg.norm(high - low)) / 2 + first.rounding
        sizes = (first.radius, first.radius, half_length)
        shapes.cylinders.append(Solid(as_vec((low + high) / 2), sizes, turn_between(UP, axis)))
    return remaining


def _is_coaxial(rim: Contact, other: Contact, axis: Vec, size: float) -> bool:
    """Return whether another contact is a rim with the same axis and the same radius."""
    if not other.rim_axis or length(cross(axis, other.rim_axis)) > _TOLERANCE:
        return False
    distance_from_axis = length(cross(other.center - rim.center, axis))
    return abs(rim.radius - other.radius) + distance_from_axis < _TOLERANCE * size


def _hull_of(contact: Contact) -> Floats:
    """Return the points of a hull that approximates an ellipsoid or a rim."""
    radii = np.maximum(np.add(contact.radii, contact.rounding), _LEAST_THICKNESS * max(contact.radii))
    if min(contact.radii):
        points = points_on_a_sphere(ELLIPSOID_POINTS)
    else:
        angles = np.arange(_RIM_SIDES) * tau / _RIM_SIDES
        rings = [(np.cos(angle), np.sin(angle), side) for angle in angles for side in (-1, 1)]
        # The two rings were built round z, and are turned to go round the axis whose radius is zero.
        points = np.roll(rings, contact.radii.index(0) + 1, axis=1)
    return np.asarray(points * radii @ np.array(contact.axes).T + np.array(contact.center))


def _as_tuples(points: Floats) -> list[Vec]:
    return [(x, y, z) for x, y, z in points.tolist()]
