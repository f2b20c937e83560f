"""This module has the keys of [stand], and their controls."""

from dataclasses import dataclass, replace

from ...bodies.body_table import BodyTable
from ...bodies.start import StartTable
from ...bodies.tables import CommonTables
from ...formats import keys
from ...formats.keys import key
from ...physics.contact import STANDARD_GRAVITY
from ...physics.forces import Weight
from ...physics.rotation import IDENTITY, ZERO, Vec
from ...physics.state import SPIN_LIMIT, State
from ...physics.supports import Stand
from ...physics.system import Body, System
from ...physics.vectors import Vec3
from ..building import BuildContext, Implied, Refuse
from ..form import Form


@dataclass(frozen=True)
class StandTable:
    gravity: float = key(keys.number(0, 1e6), STANDARD_GRAVITY)
    spin: Vec = key(keys.vector(-SPIN_LIMIT / 2, SPIN_LIMIT / 2), ZERO, restarts=True)
    ride: bool = key(keys.FLAG, False)  # Whether this lane is always seen from the stand.


def implies(tables: CommonTables) -> list[Implied]:
    """Supply the [body] and the [start] that a lane with a stand may leave out."""
    if not tables["stand"]:
        return []
    start = tables.start or StartTable()
    start = start if start.omega or start.rates else replace(start, omega=ZERO)
    return [Implied("body", tables.body or BodyTable(), "stand"), Implied("start", start, "stand")]


def build(table: StandTable, context: BuildContext) -> BuildContext:
    """Make the trunk a massless stand that turns steadily. Refuse a stand with no limb, or anything that turns it."""
    for name in ("torque", "pulse", "damper", "wheel", "turn"):
        if context.tables[name]:
            raise context.clash("stand", name, "a stand holds the body, so nothing can turn it")
    if not context.tables["limb"]:
        raise context.error("stand", "it has nothing to hold. Remove stand, or add a [[limb]] with a joint.")
    if context.start.q != IDENTITY or any(context.start.omega):
        raise context.clash("stand", "start", "a stand starts upright, and stand.spin is what turns it")
    spin = Vec3(*table.spin)
    # The stand's own mass and moments would only add constants to the energy and to L, so it has none.
    trunk = Body(Vec3(*ZERO), mass=0.0)
    context = context.with_system(trunk=trunk, support=Stand(spin), gravity=table.gravity, forces=(Weight(),))
    return context._replace(start=State(IDENTITY, spin.plain))


def check_start(system: System, start: State, refuse: Refuse) -> State:
    if start.omega != system.support.imposed_spin:
        raise refuse("omega", "a stand is turned by stand.spin. Remove this key, and give the lane its own stand.")
    return start


def controls(form: Form) -> None:
    ui = form.ui
    table = form.lane.tables["stand"]
    ui.heading("Stand (m/s², rad/s)")
    if (gravity := ui.number("Gravity", table.gravity, (0, 25), "It points down the stand's own z.")) is not None:
        form.edit({"stand": {"gravity": gravity}})
    reach = ui.slider_limit("stand", max(map(abs, table.spin)), least=2.0)
    if spin := ui.vector("Ω", table.spin, (-reach, reach), "The stand's steady spin about {}."):
        form.edit({"stand": {"spin": spin}})
    if any(table.spin) and ui.checkbox("See it from the stand", table.ride, "The camera turns with this lane's stand."):
        form.edit({"stand": {"ride": not table.ride}})
