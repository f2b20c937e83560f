"""The shapes that can touch the ground are ellipsoids, which may be flattened to a rim or a point."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .rotation import ZERO, Vec, dot, length
from .tracing import maximum, sqrt, unpack
from .track import Floats
from .vectors import IDENTITY_MATRIX, Mat3, Vec3

_TINY = 1e-300  # This keeps a rim that lies exactly flat from dividing by zero.


class Contact(NamedTuple):
    """A contact is an ellipsoid, fixed in a body, that can touch the ground.

    It is given in the trunk's principal axes with every joint at zero, from its own body's centre of mass.
    """

    center: Vec3
    radii: Vec = ZERO
    axes: Mat3 = IDENTITY_MATRIX  # The columns are the directions of the radii.
    spread: Mat3 | None = None  # The matrix A whose eigenvalues are the radii squared, or None for a point.
    rounding: float = 0.0  # The radius of a ball that is swept over the surface, which makes a rim into a torus.

    @classmethod
    def ellipsoid(cls, center: Vec, radii: Vec, axes: Mat3 = IDENTITY_MATRIX, rounding: float = 0.0) -> "Contact":
        if not any(radii):
            return cls(Vec3(*center), rounding=rounding)
        x, y, z = radii
        return cls(Vec3(*center), radii, axes, Mat3.diagonal((x * x, y * y, z * z)).turned(axes), rounding)

    @property
    def reach(self) -> float:
        return length(self.center) + self.radius

    @property
    def radius(self) -> float:
        """The radius of the least ball about the contact's centre that holds the contact."""
        return max(self.radii) + self.rounding

    @property
    def rim_axis(self) -> Vec3 | None:
        """The normal to a rim's plane, or None if the contact is not a rim."""
        return self.axes.T[self.radii.index(0)] if self.radii.count(0) == 1 else None

    @property
    def is_a_ball(self) -> bool:
        return min(self.radii) == max(self.radii) and self.radius > 0

    def lowest(self, up: Vec) -> Vec:
        """Return the point that is nearest the ground: r = c − ργ − Aγ / √(γ·Aγ), where γ is the ground's normal."""
        up = Vec3(*unpack(up, like=ZERO))
        point = self.center - up * self.rounding
        if not self.spread:
            return point.plain
        stretched = self.spread @ up
        return (point - stretched / sqrt(maximum(dot(stretched, up), _TINY))).plain


@lru_cache(maxsize=64)
def _balls(contacts: tuple[Contact, ...]) -> Floats:
    """Return rows of a centre and a radius, for the contacts that are points or rounded points."""
    return np.array([(*contact.center, contact.rounding) for contact in contacts if not contact.spread]).reshape(-1, 4)


def lowest_points(contacts: tuple[Contact, ...], ups: Floats) -> Floats:
    """Return the lowest point of all these contacts, for each of many normals."""
    candidates = []  # Each has a row for each normal.
    balls = _balls(contacts)
    if len(balls):
        heights = ups @ balls[:, :3].T - balls[:, 3]
        lowest_balls = balls[heights.argmin(axis=1)]
        candidates.append(lowest_balls[:, :3] - lowest_balls[:, 3:] * ups)
    for contact in contacts:
        if contact.spread:  # This is the formula of `Contact.lowest`, on arrays.
            stretched = ups @ np.array(contact.spread)
            sizes = np.sqrt(np.maximum(np.einsum("ij,ij->i", stretched, ups), _TINY))
            candidates.append(np.array(contact.center) - stretched / sizes[:, None] - contact.rounding * ups)
    points = np.array(candidates)
    winners = np.einsum("kij,ij->ki", points, ups).argmin(axis=0)
    return np.asarray(points[winners, np.arange(len(ups))])
