"""This module has the keys of [orbit]."""

from dataclasses import dataclass

from ...formats import keys
from ...formats.keys import Slider, key
from ...physics.forces import Orbit
from ..building import BuildContext

_PERIOD = Slider("Period (s)", "Once round the planet.", span=(0.05, 1), typical_size=lambda *_: 20)
_ECCENTRICITY = Slider("Ellipse e", "The eccentricity: 0 is a circle.", span=(0, 0.9))


@dataclass(frozen=True)
class OrbitTable:
    period: float = key(keys.number(1e-3, 1e12), restarts=True, slider=_PERIOD)
    eccentricity: float = key(keys.number(0, 0.9), 0.0, restarts=True, slider=_ECCENTRICITY)


def build(table: OrbitTable, context: BuildContext) -> BuildContext:
    return context.with_system(forces=(*context.system.forces, Orbit(table.period, table.eccentricity)))
