"""A kind is given a build context when it adds to a lane's system."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..bodies.body import Body
from ..bodies.tables import CommonTables
from ..explain.staging import LimbShape
from ..formats.errors import InputError, unknown
from ..formats.table import Table
from ..physics.rotation import ZERO, Vec
from ..physics.state import State
from ..physics.system import Part, System
from ..physics.vectors import Mat3, Vec3
from ..shapes.mass import Floats

_ROUNDING = 1e-14  # Below this fraction of a vector's size, a difference is rounding error from a change of axes.

Refuse = Callable[[str, str], InputError]
"""A refusal makes the error about a key, from the key's name and the problem."""


class Implied(NamedTuple):
    """An implied table is one that a scene left out, but that another of its keys needs."""

    name: str
    table: object
    cause: str  # The key that needs the table, which errors name.


def snap_to_integers(vector: Floats | Vec) -> Vec3:
    """Return a vector whose zeros and ones are exact again, so that the tracer can fold them."""
    numbers = np.asarray(vector, float)
    allowance = _ROUNDING * np.abs(numbers).max()
    whole = np.round(numbers)
    return Vec3(*(np.where(np.abs(numbers - whole) <= allowance, whole, numbers) + 0.0).tolist())


def tidy_matrix(matrix: Floats) -> Mat3:
    return Mat3(*map(snap_to_integers, matrix))


class BuildContext(NamedTuple):
    """A build context is the system as it has been built so far, with the tables that describe it."""

    system: System  # A free body, with whatever the earlier kinds have added.
    body: Body
    tables: CommonTables
    holders: Mapping[str, Table]  # The part of the file that holds each table, which errors name.
    start: State  # The trunk's start in its own axes, as the scene gives it.
    limbs: tuple[LimbShape, ...] = ()
    warnings: tuple[str, ...] = ()

    def with_system(self, **changes: Any) -> "BuildContext":
        return self._replace(system=replace(self.system, **changes))

    def with_parts(self, *parts: Part) -> "BuildContext":
        return self.with_system(parts=(*self.system.parts, *parts))

    def is_in_the_part_list(self, name: str) -> bool:
        """Return whether the named table comes from the shape's part list, and not from the scene."""
        return bool(self.body.shape and self.holders[name] is self.body.shape.table)

    def to_principal_axes(self, name: str) -> Floats:
        """Return the matrix that turns the named table's vectors into the trunk's principal axes."""
        principal = np.array(self.body.principal_axes)
        return principal @ self.body.file_to_body if self.is_in_the_part_list(name) else principal

    @property
    def origin(self) -> Floats:
        """The point that the tables' points are measured from, in the system's coordinates."""
        return np.asarray(
            np.array(self.body.principal_axes) @ np.add(self.body.origin, self.body.center_of_mass or ZERO)
        )

    def point(self, name: str, point: Vec) -> Vec3:
        """Return a point of the named table in the system's coordinates."""
        return snap_to_integers(self.to_principal_axes(name) @ point + self.origin)

    def direction(self, name: str, direction: Vec) -> Vec3:
        """Return a direction of the named table as a unit vector in the trunk's principal axes."""
        return snap_to_integers(self.to_principal_axes(name) @ direction / np.linalg.norm(direction))

    def body_named(self, name: str, key: str) -> int:
        """Return the index in `System.bodies` of the named limb, or the trunk's index if the name is empty."""
        indices = {"body": 0} | {self.system.bodies[limb.place].name: limb.place for limb in self.limbs}
        tidied = name.strip().lower() or "body"
        if tidied not in indices:
            raise self.error(key, unknown("limb", name, list(indices)))
        return indices[tidied]

    def error(self, key: str, problem: str) -> InputError:
        return self.holders[re.split("[. ]", key)[0]].error(key, problem)

    def clash(self, key: str, other: str, reason: str) -> InputError:
        """Return the error for two keys that cannot stand together."""
        for listed, written in ((key, other), (other, key)):
            if self.is_in_the_part_list(listed.partition(".")[0]):
                return self.error(written, f"{reason}. Remove {written}, or put {listed} = [] in the scene.")
        return self.error(key, f"{reason}. Remove {key} or {other}.")
