"""The shapes that can touch the ground: ellipsoids, which may be flattened to a rim or a point."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .rotation import ZERO, Vec, dot, length
from .tracing import maximum, sqrt, unpack
from .track import Floats
from .vectors import IDENTITY_MATRIX, Mat3, Vec3

_TINY = 1e-300  # keeps a rim that lies exactly flat from dividing by zero


class Contact(NamedTuple):
    """A contact is given in the trunk's principal axes with every joint at zero, from its own body's centre of mass."""

    center: Vec3
    radii: Vec = ZERO
    axes: Mat3 = IDENTITY_MATRIX  # Its columns are the directions of the radii.
    spread: Mat3 | None = None  # the matrix A whose eigenvalues are the radii squared, or None for a point

    @classmethod
    def ellipsoid(cls, center: Vec, radii: Vec, axes: Mat3 = IDENTITY_MATRIX) -> "Contact":
        if not any(radii):
            return cls(Vec3(*center))
        x, y, z = radii
        return cls(Vec3(*center), radii, axes, Mat3.diagonal((x * x, y * y, z * z)).turned(axes))

    @property
    def reach(self) -> float:
        return length(self.center) + max(self.radii)

    @property
    def is_a_ball(self) -> bool:
        return min(self.radii) == max(self.radii) > 0

    def lowest(self, up: Vec) -> Vec:
        """Return the point that is nearest the ground: r = c − Aγ / √(γ·Aγ), where γ is the ground's normal."""
        if not self.spread:
            return self.center.plain
        up = unpack(up, like=ZERO)
        stretched = self.spread @ up
        return (self.center - stretched / sqrt(maximum(dot(stretched, up), _TINY))).plain


@lru_cache(maxsize=64)
def _corners(contacts: tuple[Contact, ...]) -> Floats:
    return np.array([contact.center for contact in contacts if not contact.spread])


def lowest_points(contacts: tuple[Contact, ...], ups: Floats) -> Floats:
    """Return the lowest point of all these contacts, for each of many normals."""
    corners = _corners(contacts)
    candidates = [corners[(ups @ corners.T).argmin(axis=1)]] if len(corners) else []
    for contact in contacts:
        if contact.spread:
            stretched = ups @ np.array(contact.spread)
            sizes = np.sqrt(np.maximum(np.einsum("ij,ij->i", stretched, ups), _TINY))
            candidates.append(np.array(contact.center) - stretched / sizes[:, None])
    points = np.array(candidates)
    return np.asarray(points[np.einsum("kij,ij->ki", points, ups).argmin(axis=0), np.arange(len(ups))])
