"""The context that a kind is given when it adds to a lane's system."""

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

_ROUNDING = 1e-14  # of a vector's size. Anything smaller is what a change of axes has left of an exact zero.

Refuse = Callable[[str, str], InputError]
"""A refusal makes the error about a key, from the key's name and the problem."""


class Implied(NamedTuple):
    """An implied table is one that a scene left out, but that another of its keys needs."""

    name: str
    table: object
    cause: str  # the key that needs it, for errors


def tidy(vector: Floats | Vec) -> Vec3:
    """Return a vector whose zeros and ones are exact again, so that the tracer can fold them."""
    numbers = np.asarray(vector, float)
    allowance = _ROUNDING * np.abs(numbers).max()
    whole = np.round(numbers)
    return Vec3(*(np.where(np.abs(numbers - whole) <= allowance, whole, numbers) + 0.0).tolist())


def tidy_matrix(matrix: Floats) -> Mat3:
    return Mat3(*map(tidy, matrix))


class BuildContext(NamedTuple):
    system: System  # a free body, with what the kinds before this one have added
    body: Body
    tables: CommonTables
    holders: Mapping[str, Table]  # the part of the file that holds each table, for errors
    start: State  # of the trunk, in its own axes, as the scene gives it
    limbs: tuple[LimbShape, ...] = ()
    warnings: tuple[str, ...] = ()

    def with_system(self, **changes: Any) -> "BuildContext":
        return self._replace(system=replace(self.system, **changes))

    def with_parts(self, *parts: Part) -> "BuildContext":
        return self.with_system(parts=(*self.system.parts, *parts))

    def is_in_the_part_list(self, name: str) -> bool:
        return bool(self.body.shape and self.holders[name] is self.body.shape.table)

    def to_principal_axes(self, name: str) -> Floats:
        """Return the matrix that turns this table's vectors into the trunk's principal axes."""
        principal = np.array(self.body.principal_axes)
        return principal @ self.body.file_to_body if self.is_in_the_part_list(name) else principal

    @property
    def origin(self) -> Floats:
        """The point that the tables' points are measured from, in the system's coordinates."""
        return np.asarray(
            np.array(self.body.principal_axes) @ np.add(self.body.origin, self.body.center_of_mass or ZERO)
        )

    def point(self, name: str, point: Vec) -> Vec3:
        """Return a point of this table in the system's coordinates."""
        return tidy(self.to_principal_axes(name) @ point + self.origin)

    def direction(self, name: str, direction: Vec) -> Vec3:
        """Return a direction of this table as a unit vector in the trunk's principal axes."""
        return tidy(self.to_principal_axes(name) @ direction / np.linalg.norm(direction))

    def body_named(self, name: str, key: str) -> int:
        """Return the place in `System.bodies` of the limb that a key names, or the trunk's if it names none."""
        places = {"body": 0} | {self.system.bodies[limb.place].name: limb.place for limb in self.limbs}
        if (tidied := name.strip().lower() or "body") not in places:
            raise self.error(key, unknown("limb", name, list(places)))
        return places[tidied]

    def error(self, key: str, problem: str) -> InputError:
        return self.holders[re.split("[. ]", key)[0]].error(key, problem)

    def clash(self, key: str, other: str, reason: str) -> InputError:
        """Return the error for two keys that cannot stand together."""
        for listed, written in ((key, other), (other, key)):
            if self.is_in_the_part_list(listed.partition(".")[0]):
                return self.error(written, f"{reason}. Remove {written}, or put {listed} = [] in the scene.")
        return self.error(key, f"{reason}. Remove {key} or {other}.")
