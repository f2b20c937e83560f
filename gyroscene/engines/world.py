"""What an engine's file is given, and what it gives back. Vectors are in the world's axes."""

from collections.abc import Sequence
from math import pi, sqrt, tau
from typing import NamedTuple, Protocol

import numpy as np

from ..physics.central import central_bodies
from ..physics.contact_shapes import Contact
from ..physics.ground import ground_of
from ..physics.rotation import Quat, Vec
from ..physics.supports import Pivot
from ..physics.system import System
from ..shapes.mass import Floats

_SIDES = 64
ELLIPSOID_POINTS = 4000  # With a few hundred, an egg rests on a flat face and cannot rise.
_THINNEST = 0.02  # of a rim, over its radius. A hull must have some thickness.
_POINT = 1e-3  # the radius of a lone point, over the body's size


class BodyState(NamedTuple):
    """Of the engine's body, whose origin is its centre of mass."""

    q: Quat
    omega: Vec
    position: Vec
    velocity: Vec


class Shapes(NamedTuple):
    """In the body."""

    balls: list[tuple[Vec, float]]
    ellipsoids: list[Contact]
    hulls: list[list[Vec]]
    size: float  # how far they reach


class World(Protocol):
    """It has the engine's own defaults, except that nothing sleeps."""

    def __init__(self, contacts: Sequence[Contact], shapes: Shapes, start: BodyState, dt: float) -> None: ...

    def step(self, torque: Vec) -> BodyState: ...


def friction_of(system: System) -> float:
    """Return the coefficient of friction. An engine has no pure rolling, so that is passed on as μ = 1."""
    law = ground_of(system).law
    return law.friction if law else 1.0


def pivot_of(system: System) -> Vec | None:
    """Return the point that a ball joint holds, from the trunk's centre of mass and in the engine's axes for it."""
    trunk = central_bodies(system)[0]
    return (trunk.axes.T @ -trunk.center).plain if isinstance(system.support, Pivot) else None


def contacts_of(system: System) -> tuple[Contact, ...]:
    return system.ground.contacts[0] if system.ground else ()


def shapes_of(contacts: Sequence[Contact], has_ellipsoids: bool) -> Shapes:
    size = max((float(np.linalg.norm(contact.center)) + max(contact.radii) for contact in contacts), default=0.0)
    shapes = Shapes([], [], [], size or 1.0)
    corners = [contact.center.plain for contact in contacts if not any(contact.radii)]
    if len(corners) > 3 and np.linalg.matrix_rank(np.subtract(corners, corners[0]), 1e-6 * size) == 3:
        shapes.hulls.append(corners)
    else:
        shapes.balls.extend((corner, _POINT * shapes.size) for corner in corners)
    for contact in contacts:
        if min(contact.radii) == max(contact.radii) > 0:
            shapes.balls.append((contact.center.plain, contact.radii[0]))
        elif has_ellipsoids and min(contact.radii):
            shapes.ellipsoids.append(contact)
        elif any(contact.radii):
            shapes.hulls.append(_hull_of(contact))
    return shapes


def approximations(contacts: Sequence[Contact], has_ellipsoids: bool) -> list[str]:
    found = []
    for contact in contacts:
        if any(contact.radii) and not min(contact.radii):
            found.append(f"rim as {_SIDES} sides")
        elif min(contact.radii) != max(contact.radii) and not has_ellipsoids:
            found.append("ellipsoid as a hull")
    return list(dict.fromkeys(found))


def _fibonacci_sphere(count: int) -> Floats:
    """Return points that are spread evenly over the unit sphere."""
    index = np.arange(count)
    z = 1 - (2 * index + 1) / count
    longitude = index * pi * (3 - sqrt(5))  # the golden angle
    radius = np.sqrt(1 - z * z)
    return np.column_stack([radius * np.cos(longitude), radius * np.sin(longitude), z])


def _hull_of(contact: Contact) -> list[Vec]:
    radii = np.maximum(contact.radii, _THINNEST * max(contact.radii))
    if min(contact.radii):
        points = _fibonacci_sphere(ELLIPSOID_POINTS)
    else:
        angles = np.arange(_SIDES) * tau / _SIDES
        rings = [(np.cos(angle), np.sin(angle), side) for angle in angles for side in (-1, 1)]
        points = np.roll(rings, contact.radii.index(0) + 1, axis=1)
    placed = points * radii @ np.array(contact.axes).T + contact.center
    return [(x, y, z) for x, y, z in placed.tolist()]
