"""The keys of [[turn]]."""

from dataclasses import dataclass
from math import radians

from ...formats import keys
from ...formats.keys import Slider, key
from ...physics.dynamics import Dynamics
from ...physics.rotation import Vec, length, scale, unit
from ...physics.state import SPIN_LIMIT
from ..kind import Site
from .physics import Scripted, Turn

_AXIS = Slider("Axis", "A scene file can give any direction.", picks_an_axis=True)
_DEGREES = Slider("Angle", "Anticlockwise, looking down the axis.", "°", (-360, 360))
_SECONDS = Slider("Seconds", "How long it takes.", span=(0.2, 5))


@dataclass(frozen=True)
class TurnTable:
    axis: Vec = key(keys.DIRECTION, restarts=True, slider=_AXIS)
    degrees: float = key(keys.number(-1e6, 1e6), restarts=True, slider=_DEGREES)
    frame: str = key(keys.one_of("frame", ("world", "body")), "world", restarts=True)
    seconds: float = key(keys.number(1e-4, 1e6), 1.0, restarts=True, slider=_SECONDS)

    @property
    def note(self) -> str:
        return f"About the {self.frame}'s axis."


def build(rows: tuple[TurnTable, ...], site: Site) -> Dynamics:
    start = site.tables.start
    assert start
    if start.position or start.velocity:
        raise site.error("turn", "a scripted turn stays on one spot. Remove start.position and start.velocity.")
    turns = [Turn(scale(unit(row.axis), radians(row.degrees)), row.frame == "body", row.seconds) for row in rows]
    for number, one in enumerate(turns, 1):
        if 1.5 * length(one.rotation) > SPIN_LIMIT * one.seconds:
            raise site.error(
                f"turn {number}, seconds", f"it passes the limit of {SPIN_LIMIT:,g} rad/s. Give it longer."
            )
    return Scripted(site.body.inertia, site.dynamics.axes, start.state.q, tuple(turns))
