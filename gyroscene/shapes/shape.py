"""Defines the shape of a body, as read from a part list or a mesh."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..formats.table import Table
from ..physics.rotation import Vec
from .mass import Floats
from .rounds import Round, directions, reaches_of
from .surface import Surface

METRES_PER = {"m": 1.0, "cm": 0.01, "mm": 0.001, "um": 1e-6, "in": 0.0254, "ft": 0.3048}


@dataclass(frozen=True, eq=False)
class Outline:
    """The outer surface of one part of a part list."""

    rounds: list[Round]  # The exact shape, or an empty list if only the triangles describe the part.
    surface: Surface
    axes: Floats  # The part's own axes, as columns of length 1.
    mass: float  # The mass, in kg, which is zero for decoration.

    @property
    def has_mass(self) -> bool:
        return self.mass > 1e-60

    def mapped(self, matrix: Floats, offset: Floats) -> "Outline":
        """Return this outline after the rigid motion x → matrix·x + offset."""
        rounds = [piece.mapped(matrix, offset) for piece in self.rounds]
        return Outline(rounds, self.surface.mapped(matrix, offset), matrix @ self.axes, self.mass)

    @property
    def reach(self) -> Floats:
        """How far the outline reaches in each of the `directions`."""
        reaches = reaches_of(self.rounds) if self.rounds else self.surface.vertices @ directions().T
        return np.asarray(reaches.max(axis=0))


@dataclass(frozen=True)
class Shape:
    """A solid with its mass properties, centred on the centre of mass and rotated to the principal axes."""

    path: Path = field(compare=False)
    title: str
    mass: float  # The mass of a part list, in kg. A mesh has a mass of 1.
    gyration: Vec  # The principal moments per unit mass.
    volume: float | None  # The volume, in m³, or None for a thin shell.
    center_of_mass: Vec  # The centre of mass, in the file's axes.
    axes: tuple[Vec, Vec, Vec]  # The body's x, y and z, in the file's axes.
    surface: Surface = field(compare=False)
    low_poly: Surface = field(compare=False)  # A surface with fewer triangles, for shadows and slow computers.
    pivot: Vec | None = None  # The pivot, measured from the centre of mass in body axes.
    units: str | None = None  # The unit of length of a mesh, or None for a part list.
    notes: tuple[str, ...] = field(default=(), compare=False)  # Warnings, such as how a mesh with holes was read.
    painted: bool = field(default=True, compare=False)  # False for a mesh that has no colours.
    beside: tuple[Path, ...] = field(default=(), compare=False)  # The other files that a mesh names.
    # The top table of a part list, which may also hold limbs and contacts.
    table: Table | None = field(default=None, compare=False)
    # The outline of each part of a part list, in the file's axes.
    outlines: tuple[Outline, ...] = field(default=(), compare=False)

    @property
    def two_sided(self) -> bool:
        """Whether to draw both sides of each face, since a mesh may be an open shell whose inside shows."""
        return self.units is not None

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, *self.beside)


def as_vec(values: Floats) -> Vec:
    return (float(values[0]), float(values[1]), float(values[2]))


def as_axes(rows: Floats) -> tuple[Vec, Vec, Vec]:
    return (as_vec(rows[0]), as_vec(rows[1]), as_vec(rows[2]))
