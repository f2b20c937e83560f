"""A speaker measures with markers on the bodies, and with curves that are worked out from the CSV's columns."""

from typing import Any, NamedTuple

from ..formats.formula import Formula, evaluate
from ..physics.angles import ANGLE_NAMES
from ..physics.coordinates import joint_columns, joint_values
from ..physics.hints import top_angles
from ..physics.measurements import energy, momentum
from ..physics.points import BodyPoint, point_motion
from ..physics.state import State
from ..physics.supports import Pivot
from ..physics.system import System

COMMON_COLUMNS = ("t", "qw", "qx", "qy", "qz", "wx", "wy", "wz", "Lx", "Ly", "Lz", "energy")
TRAVEL_COLUMNS = ("x", "y", "z", "vx", "vy", "vz")

Columns = dict[str, Any]
"""Columns are numbers by name, or arrays with a number for each of several times."""


class Marker(NamedTuple):
    """A marker is a named point of a body, whose position and velocity become columns."""

    name: str
    point: BodyPoint
    show: tuple[str, ...]  # Which of "path", "velocity" and "acceleration" are drawn.

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(f"{self.name}.{column}" for column in TRAVEL_COLUMNS)


class Quantity(NamedTuple):
    """A quantity is what one [[curve]] works out."""

    name: str
    formula: Formula
    unit: str
    dashed: bool


class Measures(NamedTuple):
    """The measures are a scene's markers and curves."""

    markers: tuple[Marker, ...] = ()
    curves: tuple[Quantity, ...] = ()

    @property
    def columns(self) -> tuple[str, ...]:
        return (*(name for marker in self.markers for name in marker.columns), *(curve.name for curve in self.curves))

    def of_markers(self, system: System, state: State) -> Columns:
        """Return the columns that hold each marker's position and velocity, in the world."""
        columns: Columns = {}
        for marker in self.markers:
            position, velocity = point_motion(system, state, marker.point)
            columns.update(zip(marker.columns, (*position, *velocity), strict=True))
        return columns

    def with_curves(self, columns: Columns) -> Columns:
        """Return these columns, with each curve's after them."""
        columns = dict(columns)
        for curve in self.curves:
            columns[curve.name] = evaluate(curve.formula, columns)
        return columns


def column_names(system: System) -> tuple[str, ...]:
    """Return the CSV's columns for a lane that has this system and no measures."""
    angles = ANGLE_NAMES if isinstance(system.support, Pivot) else ()
    return (*COMMON_COLUMNS, *angles, *(TRAVEL_COLUMNS if system.support.travels else ()), *joint_columns(system))


def state_columns(system: System, time: float, state: State, precession: float = 0.0) -> Columns:
    """Return a value for each of `column_names`. A top's ψ is unwrapped to be near `precession`."""
    own = system.own(state)
    common = (time, *own.q, *own.omega, *momentum(system, state), energy(system, state))
    angles = top_angles(system, state, precession) or ()
    travel = (*(state.position or ()), *(state.velocity or ()))
    return dict(zip(column_names(system), (*common, *angles, *travel, *joint_values(system, state)), strict=True))
