"""What each kind of dynamics, rotor or torque brings to the stage, besides what every body has."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..physics.axle import OnAxle
from ..physics.damper import Damper
from ..physics.dynamics import Dynamics, FreeBody, Pivoted
from ..physics.orbit import Orbit
from ..physics.rotation import IDENTITY, UP, Quat, to_world, turn_between
from ..physics.wheels import Wheels


class Kind(NamedTuple):
    overlays: tuple[str, ...] = ()
    plots: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()  # of the Equations tab
    shown: tuple[str, ...] = ()  # the overlays that are on unless the scene says otherwise
    prop: str | None = None  # the bundled part list that holds the body
    floor: float = -1.25  # its height, in body radii


_KINDS: dict[type, Kind] = {
    FreeBody: Kind(("poinsot", "sphere", "cones"), ("growth",)),
    Pivoted: Kind(("weight", "angles", "trace"), ("angles", "energy", "potential"), ("top",), (), "props/stand", -1.1),
    OnAxle: Kind(("bearing",), (), ("axle",), ("bearing",), "props/axle"),
    Damper: Kind((), ("damping",), ("damper",)),
    Wheels: Kind(("wheels",), (), ("wheels",), ("wheels",)),
    Orbit: Kind(("orbit-frame",), ("pitch",), ("orbit",), ("orbit-frame",)),
}


def kind_of(dynamics: Dynamics) -> Kind:
    """All that it brings. An orbit is the last of its terms."""
    return _together(*map(type, (dynamics, *dynamics.rotors, *dynamics.applied[-1:])))


@cache
def _together(*types: type) -> Kind:
    kinds = [_KINDS[kind] for kind in types if kind in _KINDS]
    overlays, plots, sections, shown = (sum(names, ()) for names in zip(*(kind[:4] for kind in kinds), strict=True))
    return kinds[0]._replace(overlays=overlays, plots=plots, sections=sections, shown=shown)


def prop_turn(dynamics: Dynamics, q: Quat) -> Quat:
    """A prop stands upright, unless it carries an axle. `q` is that of the principal axes."""
    if not isinstance(dynamics, OnAxle):
        return IDENTITY
    x, y, z = (round(part, 6) for part in to_world(q, dynamics.axle))  # so that rounding cannot twist it
    return turn_between(UP, (x, y, z))


def offered(names: Iterable[str], field: str, lanes: Iterable[Dynamics]) -> list[str]:
    """Those of the overlays, plots or sections that no kind claims, or that one of these lanes brings."""
    brought = {name for dynamics in lanes for name in getattr(kind_of(dynamics), field)}
    claimed = {name for kind in _KINDS.values() for name in getattr(kind, field)}
    return [name for name in names if name in brought or name not in claimed]
