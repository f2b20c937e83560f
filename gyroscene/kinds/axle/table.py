"""This module has the keys of [axle], and their controls."""

from dataclasses import dataclass
from math import dist

from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document
from ...physics.rotation import Vec, dot, length, multiply, scale, turn_between, unit
from ...physics.state import State
from ...physics.supports import Axle
from ...physics.system import System
from ..building import BuildContext, Refuse
from ..form import Form, LaneParts, starting_spin, with_spin


@dataclass(frozen=True)
class AxleTable:
    axis: Vec = key(keys.DIRECTION, restarts=True)


def build(table: AxleTable, context: BuildContext) -> BuildContext:
    return context.with_system(support=Axle(context.direction("axle", table.axis)))


def check_start(system: System, start: State, refuse: Refuse) -> State:
    """Refuse a starting spin that is not along the axle, and return the start with ω exactly along it."""
    (axle,) = system.support.free_axes
    along = scale(axle, dot(axle, start.omega))
    if dist(along, start.omega) > 1e-6 * length(start.omega):
        raise refuse("omega", "a body on an axle can spin only about it. Make this a multiple of axle.axis.")
    return start._replace(omega=along)


def controls(form: Form) -> None:
    """Draw the sliders for the starting spin about the axle, and for the axle's direction."""
    ui = form.ui
    lane = form.lane
    axis = lane.tables["axle"].axis
    ui.heading(f"Axle, and the spin about it ({lane.start_table.units})")
    spin = dot(starting_spin(lane), unit(axis))
    reach = ui.slider_limit("omega", abs(spin), least=10 / lane.start_table.unit)  # That is 10 rad/s.
    changed = ui.number("s", spin, (-reach, reach), "The spin at the start.", role="omega", indent=44)
    if changed is not None:
        form.edit(with_spin(lane, scale(unit(axis), changed)), afresh=True)
    if new_axis := ui.vector("a", axis, (-1, 1), "The axle's part along {}. Along a principal axis it is balanced."):
        form.edit(_with_axis(lane, new_axis, spin))


def _with_axis(lane: LaneParts, axis: Vec, spin: float) -> Document:
    """Return the changes for a new axle direction, with the body turned so that the axle stays put in the world."""
    q = multiply(lane.start_table.state.q, turn_between(axis, lane.tables["axle"].axis)) if any(axis) else None
    changes = with_spin(lane, scale(unit(axis), spin))
    return changes | {"axle": {"axis": axis}, "start": changes.get("start", {}) | {"orientation": q}}
