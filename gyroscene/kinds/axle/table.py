"""The keys of [axle], and its controls."""

from dataclasses import dataclass
from math import dist

from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import Vec, dot, length, multiply, scale, to_body, turn_between, unit
from ...physics.state import State
from ..form import Form, LaneParts, starting_spin, with_spin
from ..kind import Refuse, Site
from .physics import OnAxle


@dataclass(frozen=True)
class AxleTable:
    axis: Vec = key(keys.DIRECTION, restarts=True)


def build(table: AxleTable, site: Site) -> Dynamics:
    body = as_rigid(site.dynamics)
    return OnAxle(body.inertia, body.applied, body.axes, unit(to_body(body.axes, table.axis)))


def started(dynamics: Dynamics, start: State, refuse: Refuse) -> State:
    axle = dynamics.fixed_axis
    assert axle
    along = scale(axle, dot(axle, start.omega))
    if dist(along, start.omega) > 1e-6 * length(start.omega):
        raise refuse("omega", "a body on an axle can spin only about it. Make this a multiple of axle.axis.")
    return start._replace(omega=along)


def controls(form: Form) -> None:
    ui = form.ui
    lane = form.lane
    axis = lane.tables["axle"].axis
    ui.heading(f"Axle, and the spin about it ({lane.start_table.units})")
    spin = dot(starting_spin(lane), unit(axis))
    reach = ui.reach("omega", abs(spin), 10 / lane.start_table.unit)
    if (changed := ui.number("s", spin, (-reach, reach), "The spin at the start.", "omega", indent=44)) is not None:
        form.edit(with_spin(lane, scale(unit(axis), changed)), afresh=True)
    if turned := ui.vector("a", axis, (-1, 1), "The axle's part along {}. Along a principal axis it is balanced."):
        form.edit(_with_axis(lane, turned, spin))


def _with_axis(lane: LaneParts, axis: Vec, spin: float) -> Document:
    """The body is turned on it, so that the axle stays where it is in the world."""
    q = multiply(lane.start_table.state.q, turn_between(axis, lane.tables["axle"].axis)) if any(axis) else None
    changes = with_spin(lane, scale(unit(axis), spin))
    return changes | {"axle": {"axis": axis}, "start": changes.get("start", {}) | {"orientation": q}}
