"""Computes, transforms and combines mass properties, and finds principal axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


class Mass(NamedTuple):
    """The mass properties of a body: the total mass, the centre of mass and the second moment."""

    total: float
    center: Floats
    spread: Floats  # The mean of r rᵀ about the centre, per unit mass.

    @property
    def gyration(self) -> Floats:
        """The inertia tensor about the centre, per unit mass."""
        return np.asarray(np.trace(self.spread) * np.eye(3) - self.spread)

    def mapped(self, matrix: Floats, offset: Floats) -> "Mass":
        """Return the mass properties after the map x → matrix·x + offset, at the same density."""
        total = self.total * abs(float(np.linalg.det(matrix)))
        return Mass(total, matrix @ self.center + offset, matrix @ self.spread @ matrix.T)


def from_integrals(total: float, first: Floats, second: Floats) -> Mass:
    """Build mass properties from the integrals ∫dm, ∫r dm and ∫r rᵀ dm."""
    center = first / total
    return Mass(total, center, second / total - np.outer(center, center))


def combined(masses: Sequence[Mass]) -> Mass:
    """Return the mass properties of several masses together, by the parallel-axis theorem."""
    total = sum(mass.total for mass in masses)
    center = np.sum([mass.total / total * mass.center for mass in masses], axis=0)
    spreads = []
    for mass in masses:
        offset = mass.center - center
        spreads.append(mass.total / total * (mass.spread + np.outer(offset, offset)))
    return Mass(total, center, np.sum(spreads, axis=0))


def of_solid(corners: Floats) -> Mass:
    """Return the mass properties inside outward-facing triangles at unit density, by summing signed tetrahedra."""
    volumes = signed_volumes(corners)
    sums = corners.sum(axis=1)
    return from_integrals(float(volumes.sum()), volumes @ sums / 4, _second_moment(volumes, corners, sums) / 20)


def of_shell(corners: Floats) -> Mass:
    """Return the mass properties of triangles taken as a thin sheet of unit density."""
    areas = np.linalg.norm(area_normals(corners), axis=1)
    sums = corners.sum(axis=1)
    return from_integrals(float(areas.sum()), areas @ sums / 3, _second_moment(areas, corners, sums) / 12)


def signed_volumes(corners: Floats) -> Floats:
    """Return the signed volume of the tetrahedron that each triangle makes with the origin."""
    return np.asarray(np.einsum("ij,ij->i", corners[:, 0], area_normals(corners)) / 3)


def area_normals(corners: Floats) -> Floats:
    """Return each triangle's normal, with a length equal to the triangle's area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def _second_moment(weights: Floats, corners: Floats, sums: Floats) -> Floats:
    """Return the weighted sum of r rᵀ over each triangle's three corners and their sum."""
    return np.asarray(sum((points.T * weights) @ points for points in (*corners.transpose(1, 0, 2), sums)))


def principal_axes(tensor: Floats, keep_own: bool, noise: float = 1e-6) -> tuple[Floats, Floats]:
    """Return the principal moments, and the body axes as rows, by a rule that does not depend on the eigensolver.

    With `keep_own`, axes that are already principal stay. Otherwise they are sorted by rising moment, equal moments
    take the file's axes, x and y point where their largest component is positive, and z = x × y. Moments that agree to
    `noise` are equal: by default, to the single precision of a mesh file.
    """
    diagonal = np.diag(tensor)
    if keep_own and np.abs(tensor - np.diag(diagonal)).max() <= 1e-9 * diagonal.max():
        return _equalise_close(diagonal, tolerance=1e-12), np.eye(3)
    moments, columns = np.linalg.eigh(tensor)
    moments = _equalise_close(moments, noise)
    axes = columns.T
    for moment in np.unique(moments):
        equal = moments == moment
        if equal.sum() > 1:
            axes[equal] = _nearest_file_axes(axes[equal])
    for axis in axes[:2]:
        largest = np.argmax(np.abs(axis).round(9))  # Rounding makes the first of two equal components win.
        axis *= np.sign(axis[largest])
    axes[2] = np.cross(axes[0], axes[1])
    return moments, axes + 0.0  # Adding zero turns −0.0 into 0.0.


def diagonalised(tensor: Floats, noise: float) -> tuple[Floats, Floats]:
    """Return the same as `principal_axes`, except that a tensor that is diagonal to within `noise` keeps its axes."""
    diagonal = np.diag(tensor)
    off_diagonal = np.abs(tensor - np.diag(diagonal)).max()
    if not off_diagonal:
        return diagonal, np.eye(3)
    if off_diagonal <= noise * diagonal.max():
        return _equalise_close(diagonal, noise), np.eye(3)
    return principal_axes(tensor, keep_own=False, noise=noise)


def _equalise_close(moments: Floats, tolerance: float) -> Floats:
    """Replace moments that agree to this relative tolerance with their mean."""
    close = np.abs(moments[:, None] - moments) <= tolerance * moments.max()
    close = close @ close  # Two moments that are both close to the third belong together too.
    return np.array([moments[row].mean() for row in close])


def _nearest_file_axes(span: Floats) -> Floats:
    """Return the orthonormal axes, in the space that these rows span, that lie closest to the file's axes."""
    projector = span.T @ span
    # The diagonal says how much of each file axis lies in the space. The best are projected and made orthonormal.
    nearest = np.sort(np.argsort(-np.diag(projector).round(9), kind="stable")[: len(span)])
    return np.linalg.qr(projector[nearest].T)[0].T
