"""Mass properties: how they move, add up and give principal axes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


class Mass(NamedTuple):
    total: float
    center: Floats
    spread: Floats  # the mean of r rᵀ about the centre, per unit mass

    @property
    def gyration(self) -> Floats:
        """The inertia tensor about the centre, per unit mass."""
        return np.asarray(np.trace(self.spread) * np.eye(3) - self.spread)

    def mapped(self, matrix: Floats, offset: Floats) -> "Mass":
        """The same density, after x → matrix·x + offset."""
        total = self.total * abs(float(np.linalg.det(matrix)))
        return Mass(total, matrix @ self.center + offset, matrix @ self.spread @ matrix.T)


def from_integrals(total: float, first: Floats, second: Floats) -> Mass:
    """From ∫dm, ∫r dm and ∫r rᵀ dm."""
    center = first / total
    return Mass(total, center, second / total - np.outer(center, center))


def combined(masses: Sequence[Mass]) -> Mass:
    """The parallel-axis theorem."""
    total = sum(mass.total for mass in masses)
    center = np.sum([mass.total / total * mass.center for mass in masses], axis=0)
    shifted = [m.total / total * (m.spread + np.outer(m.center - center, m.center - center)) for m in masses]
    return Mass(total, center, np.sum(shifted, axis=0))


def of_solid(corners: Floats) -> Mass:
    """The volume inside outward-facing triangles, as signed tetrahedra on the origin."""
    volumes = signed_volumes(corners)
    sums = corners.sum(axis=1)
    return from_integrals(float(volumes.sum()), volumes @ sums / 4, _second(volumes, corners, sums) / 20)


def of_shell(corners: Floats) -> Mass:
    """Triangles as a thin, even sheet."""
    areas = np.linalg.norm(area_normals(corners), axis=1)
    sums = corners.sum(axis=1)
    return from_integrals(float(areas.sum()), areas @ sums / 3, _second(areas, corners, sums) / 12)


def signed_volumes(corners: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", corners[:, 0], area_normals(corners)) / 3)


def area_normals(corners: Floats) -> Floats:
    """Each triangle's normal, as long as its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def _second(weights: Floats, corners: Floats, sums: Floats) -> Floats:
    return np.asarray(sum((points.T * weights) @ points for points in (*corners.transpose(1, 0, 2), sums)))


def principal_axes(tensor: Floats, keep_own: bool, noise: float = 1e-6) -> tuple[Floats, Floats]:
    """The principal moments, and the body axes as rows, by a rule that never depends on the solver.

    With `keep_own`, axes that are already principal stay. Otherwise they are sorted by rising moment,
    equal moments take the file's axes, x and y point where their largest component is positive,
    and z = x × y. Moments that agree to `noise` are equal: by default, to the single precision of a mesh file.
    """
    own = np.diag(tensor)
    if keep_own and np.abs(tensor - np.diag(own)).max() <= 1e-9 * own.max():
        return _evened(own, 1e-12), np.eye(3)
    moments, columns = np.linalg.eigh(tensor)
    moments = _evened(moments, noise)
    axes = columns.T
    for moment in np.unique(moments):
        equal = moments == moment
        if equal.sum() > 1:
            axes[equal] = _nearest_file_axes(axes[equal])
    for axis in axes[:2]:
        axis *= np.sign(axis[np.argmax(np.abs(axis).round(9))])
    axes[2] = np.cross(axes[0], axes[1])
    return moments, axes + 0.0


def diagonalised(tensor: Floats, noise: float) -> tuple[Floats, Floats]:
    """As `principal_axes`, but a tensor that is diagonal to within its noise keeps its axes."""
    own = np.diag(tensor)
    if not (stray := np.abs(tensor - np.diag(own)).max()):
        return own, np.eye(3)
    return (_evened(own, noise), np.eye(3)) if stray <= noise * own.max() else principal_axes(tensor, False, noise)


def _evened(moments: Floats, tolerance: float) -> Floats:
    close = np.abs(moments[:, None] - moments) <= tolerance * moments.max()
    close = close @ close
    return np.array([moments[row].mean() for row in close])


def _nearest_file_axes(span: Floats) -> Floats:
    """The orthonormal axes in this plane, or in all space, that lie closest to the file's own."""
    shadows = span.T @ span
    nearest = np.sort(np.argsort(-np.diag(shadows).round(9), kind="stable")[: len(span)])
    return np.linalg.qr(shadows[nearest].T)[0].T
