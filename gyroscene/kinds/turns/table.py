"""This module has the keys of [[turn]]."""

from dataclasses import dataclass, replace
from math import radians

from ...bodies.start import StartTable
from ...bodies.tables import CommonTables
from ...formats import keys
from ...formats.keys import Slider, key
from ...physics.easing import EASED_PEAK
from ...physics.rotation import ZERO, Vec, length, scale, unit
from ...physics.state import SPIN_LIMIT
from ..building import BuildContext, Implied
from .script import Script, Turn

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


def implies(tables: CommonTables) -> list[Implied]:
    """Supply a start at rest for a scripted body, so that it needs no [start]."""
    start = tables.start or StartTable()
    has_a_spin = start.omega or start.rates
    return [Implied("start", replace(start, omega=ZERO), "turn")] if tables["turn"] and not has_a_spin else []


def build(rows: tuple[TurnTable, ...], context: BuildContext) -> BuildContext:
    """Make the body follow these turns, one after another. Refuse any table that would act on it."""
    start = context.tables.start
    assert start
    if start.position or start.velocity:
        raise context.error("turn", "a scripted turn stays on one spot. Remove start.position and start.velocity.")
    for name in reversed(list(context.holders)):
        if context.tables[name] and name not in ("body", "start", "turn", "contact"):
            raise context.clash("turn", name, "a scripted turn follows no equations, so nothing can act on it")
    turns = [Turn(scale(unit(row.axis), radians(row.degrees)), row.frame == "body", row.seconds) for row in rows]
    for number, scripted in enumerate(turns, 1):
        if EASED_PEAK * length(scripted.rotation) > SPIN_LIMIT * scripted.seconds:
            problem = f"it passes the limit of {SPIN_LIMIT:,g} rad/s. Give it longer."
            raise context.error(f"turn {number}, seconds", problem)
    return context.with_system(support=Script(start.state.q, tuple(turns)))
