"""What every body has, together with what the kinds bring. Scenes, talks, flags and menus all read these tables."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol

from ..explain.equations import COMMON_SECTIONS
from ..explain.overlays import COMMON_OVERLAYS
from ..explain.plots import COMMON_PLOTS
from ..explain.theory import Theory, general_theory
from ..physics.dynamics import Dynamics
from ..physics.state import State
from . import KINDS
from .kind import Kind

OVERLAYS = COMMON_OVERLAYS | {name: overlay for kind in KINDS for name, overlay in kind.overlays.items()}
PLOTS = COMMON_PLOTS | {name: plot for kind in KINDS for name, plot in kind.plots.items()}
SECTIONS = COMMON_SECTIONS | {name: section for kind in KINDS for name, section in kind.sections.items()}


class _Lane(Protocol):
    @property
    def dynamics(self) -> Dynamics: ...
    @property
    def kinds(self) -> tuple[Kind, ...]: ...


class _Offer(Protocol):
    @property
    def suits(self) -> type: ...


def _suiting(common: Mapping[str, _Offer], lanes: Iterable[_Lane]) -> list[str]:
    return [name for name, offer in common.items() if any(isinstance(lane.dynamics, offer.suits) for lane in lanes)]


def offered_overlays(lanes: Iterable[_Lane]) -> list[str]:
    brought = (name for lane in lanes for kind in lane.kinds for name in kind.overlays)
    return [*_suiting(COMMON_OVERLAYS, lanes), *brought]


def offered_plots(lanes: Iterable[_Lane]) -> list[str]:
    brought = (name for lane in lanes for kind in lane.kinds for name in kind.plots)
    return [*_suiting(COMMON_PLOTS, lanes), *brought]


def offered_sections(lane: _Lane) -> list[str]:
    """Those of its kinds come first."""
    return [*(name for kind in lane.kinds for name in kind.sections), *_suiting(COMMON_SECTIONS, [lane])]


@lru_cache(maxsize=16)
def predict(dynamics: Dynamics, start: State) -> Theory:
    """The kind that was built last knows most of what acts on the body, so it is asked first."""
    theories = (kind.theory(dynamics, start) for kind in reversed(KINDS) if kind.theory)
    return next(filter(None, theories), None) or general_theory(dynamics, start)
