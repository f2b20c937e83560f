"""The keys of [ground] and [[contact]], and the ground's controls."""

from dataclasses import dataclass
from functools import lru_cache
from math import radians, sqrt
from typing import Any

import numpy as np

from ...formats import keys
from ...formats.errors import choose
from ...formats.keys import Codec, key
from ...formats.table import Document, Table
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import ZERO, Vec, add, scale
from ...physics.state import State
from ...shapes.figure import Figure, box_sides
from ...shapes.mass import Floats
from ..form import Form, LaneParts
from ..kind import Refuse, Site
from .contacts import Contact, box_corners, hull_corners
from .grounded import Grounded, radius_of_gyration
from .rolling import Rolling
from .soft import STANDARD_GRAVITY, Soft

MOST_CONTACTS = 256
ROLLING = "rolling"
_MOST_VERTICES = 60_000  # that are searched for a hull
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


@dataclass(frozen=True)
class ContactTable:
    center: Vec = key(keys.vector(-1e9, 1e9), ZERO, restarts=True)
    radii: Vec = key(keys.vector(0, 1e9), ZERO, restarts=True)


def build(table: GroundTable, site: Site) -> Dynamics:
    free = as_rigid(site.dynamics)
    contacts = _contacts(site)
    shared: dict[str, Any] = {
        "rotors": free.rotors,
        "fall": free.fall,
        "contacts": contacts,
        "slope": radians(table.slope_deg),
        "resistance": table.resistance,
    }
    if isinstance(table.friction, str):
        _check_rolling(site, contacts)
        return Rolling(free.inertia, free.applied, free.axes, **shared)
    size = radius_of_gyration(free.inertia, site.body.mass)
    speed = sqrt(STANDARD_GRAVITY * size)
    return Soft(
        free.inertia,
        free.applied,
        free.axes,
        friction=table.friction,
        sink=table.sink or size / 2000,
        damping=1 / speed if table.damping is None else table.damping,
        creep=table.creep or 0.02 * speed,
        **shared,
    )


def _check_rolling(site: Site, contacts: tuple[Contact, ...]) -> None:
    if site.tables.start and site.tables.start.velocity:
        problem = "a rolling body's velocity follows from its spin. Remove this key, or give ground.friction a number."
        raise site.error("start.velocity", problem)
    if len(contacts) > 1:
        problem = f"rolling needs one round contact, and this body has {len(contacts)}."
        raise site.error("ground.friction", f"{problem} Give it one [[contact]], or give the friction a number.")


def _contacts(site: Site) -> tuple[Contact, ...]:
    """With none given, they are the corners of its hull."""
    body = site.body
    given = site.tables["contact"]
    principal = np.array(body.principal_axes)
    turn = site.axes_of("contact")
    if given:
        centers = (principal @ (turn @ row.center + body.origin) for row in given)
        axes = (principal @ turn).T
        return tuple(Contact.of(center, row.radii, axes) for center, row in zip(centers, given, strict=True))
    corners = (
        _hull(body.figure) @ principal.T if body.shape else box_corners(box_sides(scale(body.inertia, 1 / body.mass)))
    )
    return tuple(Contact((x, y, z)) for x, y, z in corners.tolist())


@lru_cache(maxsize=8)
def _hull(figure: Figure) -> Floats:
    surface = figure.surface if len(figure.surface.vertices) <= _MOST_VERTICES else figure.proxy
    return hull_corners(surface.vertices * figure.radius, MOST_CONTACTS)


def started(dynamics: Grounded, start: State, refuse: Refuse) -> State:
    depth = dynamics.depth(start)
    if isinstance(dynamics, Soft) and depth > 0.02 * dynamics.gyration + 5 * dynamics.sink:
        clear = add(start.position or ZERO, (0.0, 0.0, depth / dynamics.normal[2]))[2]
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
    dynamics = form.lane.dynamics
    assert isinstance(dynamics, Grounded)
    if ui.removable("Ground", "ground"):
        form.edit({"ground": None})
    if len(dynamics.contacts) == 1 and ui.checkbox(
        "Never slips", dynamics.rolls, "Pure rolling, with no friction law."
    ):
        rolling: Document = {"ground": {"friction": ROLLING}, "start": {"velocity": None}}
        form.edit({"ground": {"friction": _USUAL_FRICTION}} if dynamics.rolls else rolling)
    tip = "The coefficient μ. It acts at once."
    if not dynamics.rolls and (friction := ui.number("Friction", table.friction, (0, 1.5), tip)) is not None:
        form.edit({"ground": {"friction": friction}})
    tip = "Downhill is +X. The body is tipped with the ground."
    if (slope := ui.number("Slope (°)", table.slope_deg, (0, 45), tip)) is not None:
        form.edit({"ground": {"slope_deg": slope}})
    reach = ui.reach("resistance", table.resistance, dynamics.gyration / 50)
    tip = "Against rolling and spinning, in metres: the torque over the normal force."
    if (resistance := ui.number("Resistance", table.resistance, (0, reach), tip)) is not None:
        form.edit({"ground": {"resistance": resistance}})
