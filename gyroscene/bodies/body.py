"""Builds a lane's body from [body], with the inertia tensor, the principal axes and the figure that is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from ..formats.errors import InputError
from ..formats.table import Table
from ..physics.rotation import ZERO, Vec, dot
from ..shapes.figure import Figure, figure_of
from ..shapes.library import load_mesh, load_shape
from ..shapes.mass import Floats, diagonalised
from ..shapes.shape import Shape, as_axes, as_vec
from .body_table import BodyTable

_MOST_MOMENT_RATIO = 1e6
_LEAST_MOMENT = 1e-60  # The smallest positive number that any file may give.
_ROUNDING = 1e-9  # A relative difference below this is put down to rounding.
# A stand with no shape is given this tiny squared radius of gyration, in m², so that it cannot set the stage's size.
_STAND_GYRATION = 1e-14
IMPOSSIBLE_MOMENTS = "No real body has these moments: one is more than the sum of the other two."


@dataclass(frozen=True)
class Body:
    """A rigid body as [body] describes it, in the body's own axes."""

    given: BodyTable = field(compare=False)
    mass: float
    moments: tuple[Vec, Vec, Vec] | None  # The inertia tensor, if the file gave `tensor` or `inertia`.
    shape: Shape | None
    own_axes: bool  # Whether the shape keeps the axes of its file.
    center_of_mass: Vec | None  # The centre of mass, measured from the pivot, or None if there is no pivot.
    # Whether the body is a stand, which is drawn about its file's origin and has no real moments.
    is_a_stand: bool = False

    @property
    def overridden(self) -> bool:
        """Whether moments that the user typed take the place of the shape's own."""
        return bool(self.shape and self.moments) and self.given.axes != "tensor"

    @property
    def _shape_axes(self) -> Floats:
        """The shape's principal axes as rows, in the body frame."""
        if self.shape and self.moments and self.given.axes == "tensor":
            # Each axis of the shape is laid along the tensor's axis whose moment has the same rank.
            moments, axes = self._principal
            by_rising_moment = axes[np.argsort(moments)]
            shape_ranks = np.argsort(np.argsort(self.shape.gyration))
            _, y, z = by_rising_moment[shape_ranks]
            return np.array([np.cross(y, z), y, z])  # The x axis is rebuilt to keep the frame right-handed.
        return np.array(self.shape.axes) if self.shape and self.own_axes else np.eye(3)

    @property
    def file_to_body(self) -> Floats:
        """The rotation matrix from the axes of the shape's file to the body's own axes."""
        return np.asarray(self._shape_axes.T @ self.shape.axes) if self.shape else np.eye(3)

    @property
    def origin(self) -> Vec:
        """The origin of the shape's file, measured from the centre of mass in the body's own axes."""
        return as_vec(-self.file_to_body @ self.shape.center_of_mass) if self.shape else ZERO

    @property
    def _parallel_axis_term(self) -> Floats:
        """The parallel-axis term, per unit mass."""
        r = self.center_of_mass or ZERO
        return np.asarray(dot(r, r) * np.eye(3) - np.outer(r, r))

    @cached_property
    def tensor(self) -> Floats:
        """The inertia tensor in the body frame, about the pivot if there is one."""
        if self.is_a_stand:
            # A stand never moves, so any valid tensor will do.
            return np.eye(3)
        if self.moments:
            return np.array(self.moments)
        assert self.shape
        # This is Aᵀ·diag(gyration)·A, where the rows of A are the shape's axes.
        central_gyration = self._shape_axes.T * self.shape.gyration @ self._shape_axes
        tensor = self.mass * (central_gyration + self._parallel_axis_term)
        # On principal axes the pivot must lie on an axis, so anything off the diagonal is only rounding error.
        return tensor if self.own_axes else np.diag(np.diag(tensor))

    @cached_property
    def _principal(self) -> tuple[Floats, Floats]:
        """The principal moments, and the principal axes as rows."""
        if self.moments:  # Typed numbers are taken to be exact.
            noise = 1e-14
        elif self.given.mesh:  # A mesh holds only single precision.
            noise = 1e-6
        else:
            noise = 1e-12
        return diagonalised(self.tensor, noise)

    @property
    def inertia(self) -> Vec:
        """The principal moments."""
        return as_vec(self._principal[0])

    @property
    def principal_axes(self) -> tuple[Vec, Vec, Vec]:
        """The principal axes as rows, in the body frame."""
        return as_axes(self._principal[1])

    @property
    def _central_gyration(self) -> Floats:
        """The tensor about the centre of mass, per unit mass."""
        return np.asarray(self.tensor / self.mass - self._parallel_axis_term)

    @cached_property
    def figure(self) -> Figure:
        if self.is_a_stand:
            return figure_of(
                self.shape, self._shape_axes, _STAND_GYRATION * np.eye(3), self.center_of_mass, with_a_rod=False
            )
        # If moving the typed moments to the centre of mass makes them impossible, the box is sized from them as typed.
        gyration = self._central_gyration if is_physical_inertia(self._central_gyration) else self.tensor / self.mass
        return figure_of(self.shape, self._shape_axes, gyration, self.center_of_mass)

    @property
    def turned(self) -> bool:
        """Whether the body has a shape whose sorted principal axes differ from the axes of its file."""
        return bool(self.shape and np.abs(self.shape.axes - np.eye(3)).max() > 1e-6)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        found = [f"{self.shape.path.name}: {note}." for note in self.shape.notes] if self.shape else []
        if self.moments and not is_physical_inertia(self.tensor):
            found.append(IMPOSSIBLE_MOMENTS)
        elif self.moments and not is_physical_inertia(self._central_gyration):
            found.append("These moments are too small for that mass at that distance from the pivot.")
        return tuple(found)


def is_physical_inertia(tensor: Floats) -> bool:
    """Return whether a real distribution of mass could have this inertia tensor, by the triangle inequality."""
    least, middle, greatest = np.linalg.eigvalsh(tensor)
    return bool(greatest > 0 and greatest * (1 - _ROUNDING) <= least + middle)


CenterFromPivot = Callable[[BodyTable, Shape | None], Vec]
"""A function that returns the centre of mass, measured from the fixed point that the body turns about."""


def build_body(
    given: BodyTable, center_from_pivot: CenterFromPivot | None, table: Table, known: Sequence[Body]
) -> Body:
    """Build a body from the keys of [body].

    `table` is the table that holds [body], for errors. A body or a shape that is already in `known` is reused.
    `center_from_pivot` is None if the body has no pivot.
    """
    if not (given.inertia or given.tensor or given.shape or given.mesh):
        problem = (
            "this is missing. Add three principal moments, such as inertia = [2, 3, 4], or a tensor, shape or mesh."
        )
        raise table.error("body.inertia", problem)
    if given.units and not given.mesh:
        raise table.error("body.units", "only a mesh has units; everything else is in SI. Remove this key.")
    if given.products and not given.tensor:
        raise table.error("body.products", "only a tensor has products of inertia. Remove this key.")
    shape = _load_shape(given, table, known)
    own_axes = bool(shape) and given.keeps_own_axes
    moments = None
    if given.tensor:
        moments = _read_tensor(given, table)
    elif given.inertia:
        moments = as_axes(np.diag(given.inertia))
    center = center_from_pivot(given, shape) if center_from_pivot else None
    default_mass = shape.mass if shape else 1.0
    body = Body(given, given.mass or default_mass, moments, shape, own_axes, center)
    if same := _find_same(body, known):
        return same
    if not max(body.inertia) <= _MOST_MOMENT_RATIO * min(body.inertia):
        name = next(name for name in ("inertia", "tensor", "mesh", "shape") if getattr(given, name))
        problem = "the largest moment is over the limit of 1e6 times the smallest. Use a thicker body."
        raise table.error(f"body.{name}", problem)
    return body


def build_stand(given: BodyTable, table: Table, known: Sequence[Body]) -> Body:
    """Return the body of a stand, of which only the shape matters."""
    shape = _load_shape(given, table, known)
    center = shape.center_of_mass if shape else None
    body = Body(
        given, mass=1.0, moments=None, shape=shape, own_axes=bool(shape), center_of_mass=center, is_a_stand=True
    )
    return _find_same(body, known) or body


def _find_same(body: Body, known: Sequence[Body]) -> Body | None:
    """Return a known body that equals this body, so that the known body's cached figure is reused."""
    for other in known:
        # A body's own equality ignores `given`, and a shape's ignores the triangles, so both are checked as well.
        if (other, other.given) == (body, body.given) and other.shape is body.shape:
            return other
    return None


def _load_shape(given: BodyTable, table: Table, known: Sequence[Body]) -> Shape | None:
    """Load the body's mesh or part list, reusing a known body's if possible. Return None if the body has neither."""
    path = given.mesh or given.shape
    if path is None:
        return None
    for other in known:
        same_file = other.shape and other.shape.path.absolute() == path.absolute()
        read_the_same_way = other.given.units == given.units and bool(other.given.mesh) == bool(given.mesh)
        if same_file and read_the_same_way:
            return other.shape
    try:
        return load_mesh(path, given.units) if given.mesh else load_shape(path)
    except InputError as error:
        if str(path) == table.source:  # The mesh is the whole scene, and the message already names it.
            raise
        raise table.error("body.mesh" if given.mesh else "body.shape", str(error)) from None


def _read_tensor(given: BodyTable, table: Table) -> tuple[Vec, Vec, Vec]:
    """Check the tensor that the user typed, and return it with the usual signs for its products of inertia."""
    typed = np.array(given.tensor)
    diagonal = np.diag(typed)
    pairs = list(combinations(range(3), 2))

    def entry(row: int, column: int) -> str:
        return f"row {row + 1}, column {column + 1} (I{'xyz'[row]}{'xyz'[column]} = {typed[row, column]:.12g})"

    for axis in range(3):
        if not diagonal[axis] >= _LEAST_MOMENT:
            raise table.error("body.tensor", f"{entry(axis, axis)} is not positive, as a moment must be. Correct it.")
    for i, j in pairs:
        if abs(typed[i, j] - typed[j, i]) > _ROUNDING * diagonal.max():
            raise table.error(
                "body.tensor", f"it is not symmetric: {entry(i, j)} differs from {entry(j, i)}. Make them equal."
            )
    tensor = (typed + typed.T) / 2
    # Products typed as integrals, such as ∫xy dm, have the opposite sign to the tensor's own entries.
    negated = 2 * np.diag(diagonal) - tensor
    meant, other = (negated, tensor) if given.products == "integrals" else (tensor, negated)
    if not np.linalg.eigvalsh(meant).min() > 0:
        # The entry to blame is the one that is largest compared with the two moments in its row and column.
        i, j = max(pairs, key=lambda pair: tensor[pair] ** 2 / diagonal[list(pair)].prod())
        advice = "Check that number."
        if np.linalg.eigvalsh(other).min() > 0:
            convention = "tensor" if given.products == "integrals" else "integrals"
            advice = f'Check that number, or try products = "{convention}".'
        raise table.error(
            "body.tensor", f"it is not positive definite: {entry(i, j)} is too large for the diagonal. {advice}"
        )
    return as_axes(meant + 0.0)  # Adding zero turns −0.0 into 0.0.
