"""The keys of [ground], and its controls."""

from dataclasses import dataclass
from math import inf, radians, sqrt

from ...formats import keys
from ...formats.errors import choose
from ...formats.keys import Codec, key
from ...formats.table import Document, Table
from ...physics.contact import STANDARD_GRAVITY, ContactLaw, Ground
from ...physics.contact_shapes import Contact
from ...physics.forces import Weight
from ...physics.ground import depth_of, ground_of
from ...physics.hints import radius_of_gyration, total_mass
from ...physics.rolling import Rolling
from ...physics.rotation import ZERO
from ...physics.state import State
from ...physics.system import System
from ..building import BuildContext, Refuse
from ..form import Form, LaneParts
from .contacts import contacts_of, given_contacts

ROLLING = "rolling"
_USUAL_FRICTION = 0.5


def _read_friction(table: Table, name: str) -> float | str:
    if isinstance(word := table.raw(name), str):
        return choose("friction", word, [ROLLING], table.where(name))
    return table.number(name, None, 0, 100)


@dataclass(frozen=True)
class GroundTable:
    friction: float | str = key(Codec(_read_friction), _USUAL_FRICTION, restarts=lambda value: value == ROLLING)
    slope_deg: float = key(keys.number(0, 60), 0.0)
    resistance: float = key(keys.number(0, 1e6), 0.0)
    sink: float | None = key(keys.number(1e-15, 1e6), None)
    damping: float | None = key(keys.number(0, 1e9), None)
    creep: float | None = key(keys.number(1e-12, 1e6), None)


def build(table: GroundTable, context: BuildContext) -> BuildContext:
    system = context.system
    slope = radians(table.slope_deg)
    if isinstance(table.friction, str):
        return _rolling(Ground(None, (0,), ((_rolling_contact(context),),), slope, table.resistance), context)
    size = radius_of_gyration(system)
    speed = sqrt(STANDARD_GRAVITY * size)
    law = ContactLaw(
        stiffness=STANDARD_GRAVITY * total_mass(system) / (table.sink or size / 2000),
        friction=table.friction,
        damping=1 / speed if table.damping is None else table.damping,
        creep=table.creep or 0.02 * speed,
    )
    contacts = contacts_of(context)
    return context.with_system(
        ground=Ground(law, tuple(contacts), tuple(map(tuple, contacts.values())), slope, table.resistance)
    )


def _rolling(ground: Ground, context: BuildContext) -> BuildContext:
    support = Rolling(ground.contacts[0][0], ground.normal)
    return context.with_system(ground=ground, support=support, forces=(*context.system.forces, Weight()))


def _rolling_contact(context: BuildContext) -> Contact:
    if context.tables.start and context.tables.start.velocity:
        problem = "a rolling body's velocity follows from its spin. Remove this key, or give ground.friction a number."
        raise context.error("start.velocity", problem)
    if any(given_contacts(context)):
        problem = "only the body itself can roll, and a [[contact]] is on a limb. Give the friction a number."
        raise context.error("ground.friction", problem)
    contacts = contacts_of(context)[0]
    if len(contacts) > 1:
        problem = f"rolling needs one round contact, and this body has {len(contacts)}."
        raise context.error("ground.friction", f"{problem} Give it one [[contact]], or give the friction a number.")
    return contacts[0]


def check_start(system: System, start: State, refuse: Refuse) -> State:
    ground = ground_of(system)
    depth = depth_of(system, start)
    sink = STANDARD_GRAVITY * total_mass(system) / ground.law.stiffness if ground.law else inf
    if depth > 0.02 * radius_of_gyration(system) + 5 * sink:
        clear = (start.position or ZERO)[2] + depth / ground.normal.z
        mend = f"Raise it to z = {clear:.4g} or more, or remove this key to rest it on the ground."
        raise refuse("position", f"the body starts {depth:.3g} m under the ground. {mend}")
    return start


def first(lane: LaneParts) -> Document:
    """It is dropped from a little above."""
    if lane.start.position:
        return {"ground": {}, "loop": None}
    return {"ground": {}, "start": {"position": (0.0, 0.0, float(f"{1.6 * lane.body.figure.radius:.2g}"))}}


def controls(form: Form) -> None:
    ui = form.ui
    table = form.lane.tables["ground"]
    system = form.lane.system
    rolls = isinstance(system.support, Rolling)
    if ui.removable("Ground", "ground"):
        form.edit({"ground": None})
    can_roll = len(ground_of(system).contacts[0]) == 1
    if can_roll and ui.checkbox("Never slips", rolls, "Pure rolling, with no friction law."):
        rolling: Document = {"ground": {"friction": ROLLING}, "start": {"velocity": None}}
        form.edit({"ground": {"friction": _USUAL_FRICTION}} if rolls else rolling)
    tip = "The coefficient μ. It acts at once."
    if not rolls and (friction := ui.number("Friction", table.friction, (0, 1.5), tip)) is not None:
        form.edit({"ground": {"friction": friction}})
    tip = "Downhill is +X. The body is tipped with the ground."
    if (slope := ui.number("Slope (°)", table.slope_deg, (0, 45), tip)) is not None:
        form.edit({"ground": {"slope_deg": slope}})
    reach = ui.reach("resistance", table.resistance, radius_of_gyration(system) / 50)
    tip = "Against rolling and spinning, in metres: the torque over the normal force."
    if (resistance := ui.number("Resistance", table.resistance, (0, reach), tip)) is not None:
        form.edit({"ground": {"resistance": resistance}})
