"""The keys of [[wheel]]."""

from dataclasses import dataclass, replace

from ...formats import keys
from ...formats.keys import Codec, Slider, key
from ...formats.table import Document, Table
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import AXES, Vec, length, product, to_body, unit
from ...physics.state import SPIN_LIMIT
from ..form import LaneParts
from ..kind import Site
from .physics import Wheel, Wheels


def _read_spin_up(table: Table, name: str) -> tuple[float, float]:
    start, end = table.numbers(name, 2, None, 0, 1e9)
    if not end >= start + 1e-6:
        raise table.error(name, f"it must end after it starts, at {start:g} s. Put the earlier time first.")
    return (start, end)


def _natural_momentum(lane: LaneParts, _: object) -> float:
    moments = lane.dynamics.typical_moments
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


def build(tables: tuple[WheelTable, ...], site: Site) -> Dynamics:
    body = as_rigid(site.dynamics)
    wheels = Wheels(tuple(Wheel(unit(to_body(body.axes, row.axis)), row.momentum, row.spin_up) for row in tables))
    if wheels.greatest_momentum > SPIN_LIMIT * min(body.inertia):
        problem = f"so much momentum would turn this body at over {SPIN_LIMIT:,g} rad/s, the limit. Lower it."
        raise site.error("wheel", problem)
    return replace(body, rotors=(*body.rotors, wheels))


def first(lane: LaneParts) -> Document:
    """One more, along the spin."""
    spin = lane.dynamics.own(lane.start).omega
    wheel = WheelTable(AXES[max(range(3), key=lambda axis: abs(spin[axis]))], 0.0)
    return {"wheel": list(map(keys.written, [*(lane.tables["wheel"] or ()), wheel]))}
