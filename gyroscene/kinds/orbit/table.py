"""The keys of [orbit]."""

from dataclasses import dataclass, replace

from ...formats import keys
from ...formats.keys import Slider, key
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...shapes.shape import as_axes
from ..kind import Site
from .physics import Orbit

_PERIOD = Slider("Period (s)", "Once round the planet.", span=(0.05, 1), natural=lambda *_: 20)
_ECCENTRICITY = Slider("Ellipse e", "The eccentricity: 0 is a circle.", span=(0, 0.9))


@dataclass(frozen=True)
class OrbitTable:
    period: float = key(keys.number(1e-3, 1e12), restarts=True, slider=_PERIOD)
    eccentricity: float = key(keys.number(0, 0.9), 0.0, restarts=True, slider=_ECCENTRICITY)


def build(table: OrbitTable, site: Site) -> Dynamics:
    body = as_rigid(site.dynamics)
    orbit = Orbit(table.period, table.eccentricity, as_axes(site.body.tensor), max(body.inertia) - min(body.inertia))
    return replace(body, applied=(*body.applied, orbit))
