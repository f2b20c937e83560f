"""This module has the keys of [[wheel]]."""

from dataclasses import dataclass

from ...formats import keys
from ...formats.keys import Codec, Slider, key
from ...formats.table import Document, Table
from ...physics.drives import SpinUp
from ...physics.hints import stored_momentum, typical_moments
from ...physics.joints import Wheel
from ...physics.rotation import AXES, Vec, length, product
from ...physics.state import SPIN_LIMIT
from ...physics.system import Body, Part
from ...physics.vectors import ZERO
from ..building import BuildContext
from ..form import LaneParts


def _read_spin_up(table: Table, name: str) -> tuple[float, float]:
    start, end = table.numbers(name, 2, None, 0, 1e9)
    if not end >= start + 1e-6:
        raise table.error(name, f"it must end after it starts, at {start:g} s. Put the earlier time first.")
    return (start, end)


def _natural_momentum(lane: LaneParts, _: object) -> float:
    moments = typical_moments(lane.system)
    return (length(product(moments, lane.start.omega)) or max(moments)) / 2


_MOMENTUM = Slider(
    "h", "The wheel's momentum. What it gains, the body loses at once.", "N·m·s", (-1, 1), _natural_momentum, "wheel"
)
_AXIS = Slider("Axis", "A scene file can give any direction.", picks_an_axis=True)


@dataclass(frozen=True)
class WheelTable:
    axis: Vec = key(keys.DIRECTION, slider=_AXIS)
    momentum: float = key(keys.number(), slider=_MOMENTUM)
    spin_up: tuple[float, float] | None = key(Codec(_read_spin_up), None)

    @property
    def note(self) -> str:
        return "It spins up from {:g} s to {:g} s.".format(*self.spin_up) if self.spin_up else ""


def build(rows: tuple[WheelTable, ...], context: BuildContext) -> BuildContext:
    body = Body(ZERO, mass=0.0, name="wheel")
    joints = (Wheel(axis=context.direction("wheel", row.axis), drive=SpinUp(row.momentum, row.spin_up)) for row in rows)
    context = context.with_parts(*(Part(body, joint) for joint in joints))
    if stored_momentum(context.system) > SPIN_LIMIT * min(context.body.inertia):
        problem = f"so much momentum would turn this body at over {SPIN_LIMIT:,g} rad/s, the limit. Lower it."
        raise context.error("wheel", problem)
    return context


def first(lane: LaneParts) -> Document:
    """Return the keys that add a wheel along the axis nearest to the spin."""
    spin = lane.system.own(lane.start).omega
    wheel = WheelTable(AXES[max(range(3), key=lambda axis: abs(spin[axis]))], 0.0)
    return {"wheel": list(map(keys.written, [*(lane.tables["wheel"] or ()), wheel]))}
