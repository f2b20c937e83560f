"""The keys of [flight], and the controls of a throw."""

from dataclasses import dataclass, replace
from math import sqrt

from ...bodies.tables import CommonTables
from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document
from ...physics.dynamics import Dynamics
from ...physics.fall import Fall
from ...physics.rigid import as_rigid
from ...physics.rotation import ZERO, with_component
from ...physics.state import State
from ..form import Form, LaneParts
from ..kind import Refuse, Site

EARTH = 9.81


@dataclass(frozen=True)
class FlightTable:
    gravity: float = key(keys.number(0, 1e6), EARTH)


def implied_by(tables: CommonTables) -> str | None:
    start = tables.start
    if start and (start.velocity or start.position):
        return "start.velocity" if start.velocity else "start.position"
    return "ground" if tables["ground"] else None


def build(table: FlightTable, site: Site) -> Dynamics:
    return replace(as_rigid(site.dynamics), fall=Fall(site.body.mass, table.gravity))


def started(dynamics: Dynamics, start: State, refuse: Refuse) -> State:
    return start._replace(position=start.position or ZERO, velocity=start.velocity or ZERO)


def first(lane: LaneParts) -> Document:
    """To about four times its own size, and back to the floor."""
    size = lane.body.figure.radius
    up = float(f"{4 * sqrt(EARTH * size):.2g}")
    start = {"position": (0.0, 0.0, float(f"{1.2 * size:.2g}")), "velocity": (round(0.4 * up, 3), 0.0, up)}
    return {"start": start, "loop": max(round(2 * up / EARTH, 2), 0.01)}


def controls(form: Form) -> None:
    ui = form.ui
    lane = form.lane
    if ui.removable("Throw (m, m/s, m/s²)", "throw"):
        form.edit({"flight": None, "ground": None, "start": {"position": None, "velocity": None}})
    size = lane.body.figure.radius
    if not lane.dynamics.rolls:
        position = lane.start.position or ZERO
        reach = ui.reach("height", position[2], 5 * size)
        if (height := ui.number("Height", position[2], (0, reach), "Of the centre of mass, at the start.")) is not None:
            form.edit({"start": {"position": with_component(position, 2, height)}})
        velocity = lane.start.velocity or ZERO
        reach = ui.reach("velocity", max(map(abs, velocity)), 4 * sqrt(EARTH * size))
        if changed := ui.vector("v", velocity, (-reach, reach), "The speed along {} at the start.", in_body=False):
            form.edit({"start": {"velocity": changed}})
    tip = "9.81 on Earth and 1.62 on the Moon. It acts at once."
    if (gravity := ui.number("Gravity", lane.tables["flight"].gravity, (0, 25), tip)) is not None:
        form.edit({"flight": {"gravity": gravity}})
