"""This module has the keys of [flight], and the controls of a throw."""

from dataclasses import dataclass
from math import sqrt

from ...bodies.tables import CommonTables
from ...formats import keys
from ...formats.keys import key
from ...formats.table import Document
from ...physics.contact import STANDARD_GRAVITY
from ...physics.rolling import Rolling
from ...physics.rotation import ZERO, with_component
from ...physics.supports import Flying
from ..building import BuildContext, Implied
from ..form import Form, LaneParts


@dataclass(frozen=True)
class FlightTable:
    gravity: float = key(keys.number(0, 1e6), STANDARD_GRAVITY)


def implies(tables: CommonTables) -> list[Implied]:
    """Supply a [flight] for a lane that has a starting position, a starting velocity or a ground."""
    start = tables.start
    causes = {
        "start.velocity": start and start.velocity,
        "start.position": start and start.position,
        "ground": tables["ground"],
    }
    cause = next((name for name, given in causes.items() if given), None)
    return [Implied("flight", FlightTable(), cause)] if cause and not tables["flight"] else []


def build(table: FlightTable, context: BuildContext) -> BuildContext:
    return context.with_system(support=Flying(), gravity=table.gravity)


def first(lane: LaneParts) -> Document:
    """Return the changes that throw the body to about four times its own size, and back to the floor."""
    size = lane.body.figure.radius
    up = float(f"{4 * sqrt(STANDARD_GRAVITY * size):.2g}")
    start = {"position": (0.0, 0.0, float(f"{1.2 * size:.2g}")), "velocity": (round(0.4 * up, 3), 0.0, up)}
    return {"start": start, "loop": max(round(2 * up / STANDARD_GRAVITY, 2), 0.01)}


def controls(form: Form) -> None:
    """Draw the sliders for a throw's height, velocity and gravity. A rolling body has only the one for gravity."""
    ui = form.ui
    lane = form.lane
    if ui.removable("Throw (m, m/s, m/s²)", "throw"):
        form.edit({"flight": None, "ground": None, "start": {"position": None, "velocity": None}})
    size = lane.body.figure.radius
    if not isinstance(lane.system.support, Rolling):
        position = lane.start.position or ZERO
        reach = ui.slider_limit("height", position[2], least=5 * size)
        tip = "The height of the centre of mass at the start."
        if (height := ui.number("Height", position[2], (0, reach), tip)) is not None:
            form.edit({"start": {"position": with_component(position, 2, height)}})
        velocity = lane.start.velocity or ZERO
        reach = ui.slider_limit("velocity", max(map(abs, velocity)), least=4 * sqrt(STANDARD_GRAVITY * size))
        if changed := ui.vector("v", velocity, (-reach, reach), "The speed along {} at the start.", in_body=False):
            form.edit({"start": {"velocity": changed}})
    tip = "Gravity is 9.81 m/s² on Earth and 1.62 on the Moon. A change takes effect at once."
    if (gravity := ui.number("Gravity", lane.tables["flight"].gravity, (0, 25), tip)) is not None:
        form.edit({"flight": {"gravity": gravity}})
