"""The keys of [damper]."""

from dataclasses import dataclass, replace

from ...formats import keys
from ...formats.keys import Slider, key
from ...formats.table import Document
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import length
from ..form import LaneParts
from ..kind import Site
from .physics import Damper

_BALL = Slider(
    "Ball J", "The ball's moment.", "kg·m²", span=(0.01, 1), natural=lambda lane, _: min(lane.body.inertia) / 2
)
_FRICTION = Slider(
    "Friction c",
    "It drains fastest when c/J is near the rate of the wobble. It acts at once.",
    "N·m·s",
    natural=lambda lane, table: 2 * table.inertia * length(lane.start.omega) or 1.0,
)


@dataclass(frozen=True)
class DamperTable:
    inertia: float = key(keys.POSITIVE, restarts=True, slider=_BALL)
    friction: float = key(keys.number(0), slider=_FRICTION)


def build(table: DamperTable, site: Site) -> Dynamics:
    body = as_rigid(site.dynamics)
    return replace(body, rotors=(*body.rotors, Damper(table.inertia, table.friction)))


def first(lane: LaneParts) -> Document:
    ball = float(f"{min(lane.body.inertia) / 4:.2g}")
    friction = float(f"{ball * (length(lane.start.omega) or 2) / 2:.2g}")
    return {"damper": {"inertia": ball, "friction": friction}}
