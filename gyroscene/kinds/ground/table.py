"""This module has the keys of [ground], and their controls."""

from dataclasses import dataclass
from math import inf, radians, sqrt

from ...formats import keys
from ...formats.errors import choose
from ...formats.keys import Codec, key
from ...formats.table import Document, Table
from ...physics.contact import (
    STANDARD_GRAVITY,
    USUAL_SINK,
    ContactLaw,
    Creeping,
    Ground,
    HuntCrossley,
    Rebound,
    Sticking,
)
from ...physics.ground import depth_of, ground_of
from ...physics.hints import radius_of_gyration, total_mass
from ...physics.rolling import Rolling
from ...physics.rotation import ZERO, Quat, multiply, to_world, turn, turn_between, turn_onto
from ...physics.state import State
from ...physics.system import System
from ...physics.vectors import Y
from ...shapes.shape import as_axes
from ..building import BuildContext, Refuse
from ..form import Form, LaneParts
from .contacts import contacts_of
from .rolling import build_rolling, can_roll, check_roller

ROLLING = "rolling"
_USUAL_FRICTION = 0.5
_USUAL_RESTITUTION = 0.4
_DEEPEST_SINK = 1.5e-5  # This is in metres, or a fraction of the radius of gyration if that is over a metre.
_SETTLING = 0.02  # This and the next are fractions of the speed of a fall through the radius of gyration.
_CREEP = 0.02
_SIDEWAYS_STIFFNESS = 0.3  # This is a fraction of the stiffness along the normal.
_SIDEWAYS_DAMPING = 0.6  # This is a fraction of √(K m).
# A body may start under the ground by this fraction of its radius of gyration, plus this many times its resting sink.
_ALLOWED_DEPTH = 0.02
_ALLOWED_SINKS = 20


def _read_friction(table: Table, name: str) -> float | str:
    if isinstance(word := table.raw(name), str):
        return choose("friction", word, [ROLLING], table.where(name))
    return table.number(name, None, 0, 100)


@dataclass(frozen=True)
class GroundTable:
    friction: float | str = key(Codec(_read_friction), _USUAL_FRICTION, restarts=lambda value: value == ROLLING)
    slope_deg: float = key(keys.number(0, 60), 0.0)
    resistance: float = key(keys.number(0, 1e6), 0.0)
    restitution: float | None = key(keys.number(0, 1), None, excludes=("damping",))
    sink: float | None = key(keys.number(1e-15, 1e6), None)
    damping: float | None = key(keys.number(0, 1e9), None, restarts=lambda value: value is None)
    creep: float | None = key(keys.number(1e-12, 1e6), None, restarts=lambda value: value is None)

    @property
    def is_smooth(self) -> bool:
        """Whether the table asks for the smooth friction that the spinning toys need, which never quite sticks."""
        return self.creep is not None or self.damping is not None


def build(table: GroundTable, context: BuildContext) -> BuildContext:
    """Add the ground, and choose the body's resting orientation unless the scene gives a starting one."""
    slope = radians(table.slope_deg)
    if isinstance(table.friction, str):
        context = build_rolling(slope, table.resistance, context)
    else:
        contacts = contacts_of(context, exact=not table.is_smooth)
        law = _law(table, table.friction, context.system)
        context = context.with_system(
            ground=Ground(law, tuple(contacts), tuple(contacts.values()), slope, table.resistance)
        )
    start = context.tables.start
    if start and (start.orientation or start.angles_deg):
        return context
    return context._replace(start=context.start._replace(q=_resting_orientation(table, context)))


def _law(table: GroundTable, friction: float, system: System) -> ContactLaw:
    """Return the law of contact, with whatever the table leaves out chosen to suit the system's size and mass."""
    size = radius_of_gyration(system)
    mass = total_mass(system)
    speed = sqrt(STANDARD_GRAVITY * size)
    sink = USUAL_SINK * size  # How far the body's weight presses it into the ground, in metres.
    if not table.is_smooth:  # A large body that sank so far in a bounce would lose too much of a low drop.
        sink = min(sink, _DEEPEST_SINK * max(size, 1.0))
    stiffness = STANDARD_GRAVITY * mass / (table.sink or sink)
    restitution = _USUAL_RESTITUTION if table.restitution is None else table.restitution
    push: Rebound | HuntCrossley = Rebound(restitution, _SETTLING * speed)
    if not table.is_smooth:
        sideways = _SIDEWAYS_STIFFNESS * stiffness
        grip = Sticking(sideways, _SIDEWAYS_DAMPING * sqrt(sideways * mass), size)
        return ContactLaw(stiffness, friction, push, grip)
    if table.restitution is None:
        push = HuntCrossley(1 / speed if table.damping is None else table.damping)
    return ContactLaw(stiffness, friction, push, Creeping(table.creep or _CREEP * speed))


def _resting_orientation(table: GroundTable, context: BuildContext) -> Quat:
    """Return the orientation that a person would give the body: flat on the slope, the way up that its file has it."""
    support = context.system.support
    if isinstance(support, Rolling) and support.axle:
        return turn_between(to_world(context.system.own_axes, support.axle), Y)  # It lies ready to roll downhill.
    if table.is_smooth or isinstance(support, Rolling):
        return context.start.q
    to_the_file = turn_onto(*as_axes(context.body.file_to_body))
    return multiply(turn((0.0, radians(table.slope_deg), 0.0)), to_the_file)


def check_start(system: System, start: State, refuse: Refuse) -> State:
    """Refuse a start that is under the ground, or in which a cylinder cannot roll."""
    ground = ground_of(system)
    if isinstance(system.support, Rolling) and system.support.axle:
        return check_roller(system.support.axle, ground.normal, start, refuse)
    depth = depth_of(system, start)
    weight = max(system.gravity, STANDARD_GRAVITY) * total_mass(system)
    sink = weight / ground.law.stiffness if ground.law else inf  # Pure rolling has no law, and refuses no depth.
    if depth > _ALLOWED_DEPTH * radius_of_gyration(system) + _ALLOWED_SINKS * sink:
        least_height = (start.position or ZERO)[2] + depth / ground.normal.z
        advice = f"Raise it to z = {least_height:.4g} or more, or remove this key to rest it on the ground."
        raise refuse("position", f"the body starts {depth:.3g} m under the ground. {advice}")
    return start


def first(lane: LaneParts) -> Document:
    """Return the changes that add a ground. A body with no starting position is dropped from a little above it."""
    if lane.start.position:
        return {"ground": {}, "loop": None}
    return {"ground": {}, "start": {"position": (0.0, 0.0, float(f"{1.6 * lane.body.figure.radius:.2g}"))}}


def controls(form: Form) -> None:
    """Draw the ground's controls: pure rolling, friction, bounce, slope and rolling resistance."""
    ui = form.ui
    table = form.lane.tables["ground"]
    system = form.lane.system
    rolls = isinstance(system.support, Rolling)
    if ui.removable("Ground", "ground"):
        form.edit({"ground": None})
    law = ground_of(system).law
    tip = "Make the body roll without ever slipping, in place of using a friction law."
    if can_roll(ground_of(system).contacts[0]) and ui.checkbox("Never slips", rolls, tip):  # It was just clicked.
        if rolls:
            form.edit({"ground": {"friction": _USUAL_FRICTION}})
        else:  # A rolling body's velocity follows from its spin, so that key is removed.
            form.edit({"ground": {"friction": ROLLING}, "start": {"velocity": None}})
    tip = "The coefficient of friction μ. A change takes effect at once."
    if not rolls and (friction := ui.number("Friction", table.friction, (0, 1.5), tip)) is not None:
        form.edit({"ground": {"friction": friction}})
    if law and isinstance(law.push, Rebound):
        tip = "The restitution: how fast it rebounds, as a fraction of how fast it lands. It acts at once."
        if (restitution := ui.number("Bounce", law.push.restitution, (0, 1), tip)) is not None:
            form.edit({"ground": {"restitution": restitution}})
    tip = "Downhill is +X. The body is tipped with the ground."
    if (slope := ui.number("Slope (°)", table.slope_deg, (0, 45), tip)) is not None:
        form.edit({"ground": {"slope_deg": slope}})
    reach = ui.slider_limit("resistance", table.resistance, least=radius_of_gyration(system) / 50)
    tip = "The resistance to rolling and spinning, in metres. It is the torque divided by the normal force."
    if (resistance := ui.number("Resistance", table.resistance, (0, reach), tip)) is not None:
        form.edit({"ground": {"resistance": resistance}})
