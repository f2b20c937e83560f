"""What each kind of dynamics brings to the stage, besides what every body has."""

from collections.abc import Iterable
from typing import NamedTuple

from ..physics.dynamics import Dynamics, FreeBody, Pivoted


class Kind(NamedTuple):
    overlays: tuple[str, ...]
    plots: tuple[str, ...]
    sections: tuple[str, ...]  # of the Equations tab
    prop: str | None = None  # the bundled part list that holds the body
    floor: float = -1.25  # its height, in body radii


_KINDS: dict[type[Dynamics], Kind] = {
    FreeBody: Kind(("poinsot", "sphere", "cones"), ("growth",), ()),
    Pivoted: Kind(("weight", "angles", "trace"), ("angles", "energy", "potential"), ("top",), "props/stand", -1.1),
}


def kind_of(dynamics: Dynamics) -> Kind:
    return _KINDS[type(dynamics)]


def offered(names: Iterable[str], field: str, lanes: Iterable[Dynamics]) -> list[str]:
    """Those of the overlays, plots or sections that no kind claims, or that one of these lanes brings."""
    brought = {name for dynamics in lanes for name in getattr(kind_of(dynamics), field)}
    claimed = {name for kind in _KINDS.values() for name in getattr(kind, field)}
    return [name for name in names if name in brought or name not in claimed]
