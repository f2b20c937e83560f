"""This module has the keys of [damper]."""

from dataclasses import dataclass

from ...formats import keys
from ...formats.keys import Slider, key
from ...formats.table import Document
from ...physics.joints import Damper
from ...physics.rotation import length
from ...physics.system import Body, Part
from ...physics.vectors import Vec3
from ..building import BuildContext
from ..form import LaneParts

_BALL = Slider(
    "Ball J", "The ball's moment.", "kg·m²", span=(0.01, 1), typical_size=lambda lane, _: min(lane.body.inertia) / 2
)
_FRICTION = Slider(
    "Friction c",
    "It drains fastest when c/J is near the rate of the wobble. It acts at once.",
    "N·m·s",
    typical_size=lambda lane, table: 2 * table.inertia * length(lane.start.omega) or 1.0,
)


@dataclass(frozen=True)
class DamperTable:
    inertia: float = key(keys.POSITIVE, restarts=True, slider=_BALL)
    friction: float = key(keys.number(0), slider=_FRICTION)


def build(table: DamperTable, context: BuildContext) -> BuildContext:
    ball = Body(Vec3(table.inertia, table.inertia, table.inertia), mass=0.0, name="damper")
    return context.with_parts(Part(ball, Damper(friction=table.friction)))


def first(lane: LaneParts) -> Document:
    """Return the changes that add a damper, with a size and a friction that suit the body and its spin."""
    ball = float(f"{min(lane.body.inertia) / 4:.2g}")
    friction = float(f"{ball * (length(lane.start.omega) or 2) / 2:.2g}")
    return {"damper": {"inertia": ball, "friction": friction}}
