"""This module joins the common overlays, plots and sections to the kinds', for scenes, talks, flags and menus."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from ..explain.blocks import Block, Formula, Words
from ..explain.equations import COMMON_SECTIONS, Section
from ..explain.overlays import AUTOMATIC_OVERLAYS, COMMON_OVERLAYS
from ..explain.plots import COMMON_PLOTS
from ..explain.sample import LaneSample
from ..explain.theory import Theory, general_theory
from ..physics.state import State
from ..physics.system import System
from . import KINDS
from .kind import Kind


def _theory_beside_measurement(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    theory = predict(lane.system, lane.start)
    blocks: list[Block] = []
    for check in theory.checks:
        measured = check.measure(lane.observed()) if check.measure else None
        blocks.append(Words(check.heading))
        if measured is None:
            blocks.append(Formula(r"\words{theory } #", (check.predicted,)))
        else:
            markup = r"\words{theory } # |\quad \words{measured } \nutation{#}"
            blocks.append(Formula(markup, (check.predicted, measured)))
    return [*blocks, Words(theory.summary, "quiet" if blocks else "text")]


_COMMON_SECTIONS = COMMON_SECTIONS | {"theory": Section("Theory and measurement", _theory_beside_measurement)}

OVERLAYS = COMMON_OVERLAYS | {name: overlay for kind in KINDS for name, overlay in kind.display.overlays.items()}
PLOTS = COMMON_PLOTS | {name: plot for kind in KINDS for name, plot in kind.display.plots.items()}
SECTIONS = _COMMON_SECTIONS | {name: section for kind in KINDS for name, section in kind.display.sections.items()}


class _Lane(Protocol):
    @property
    def system(self) -> System: ...
    @property
    def kinds(self) -> tuple[Kind, ...]: ...


class _Offer(Protocol):
    @property
    def suits(self) -> Callable[[System], bool]: ...


def _suitable_names(common: Mapping[str, _Offer], lanes: Iterable[_Lane]) -> list[str]:
    return [name for name, offer in common.items() if any(offer.suits(lane.system) for lane in lanes)]


def offered_overlays(lanes: Iterable[_Lane]) -> list[str]:
    of_the_kinds = (name for lane in lanes for kind in lane.kinds for name in kind.display.overlays)
    return [
        *(name for name in _suitable_names(COMMON_OVERLAYS, lanes) if name not in AUTOMATIC_OVERLAYS),
        *of_the_kinds,
    ]


def offered_plots(lanes: Iterable[_Lane]) -> list[str]:
    lanes = list(lanes)
    of_the_kinds = (name for lane in lanes for kind in lane.kinds for name in kind.display.plots)
    measurable = (name for name in of_the_kinds if any(PLOTS[name].measurable(lane.system) for lane in lanes))
    return [*_suitable_names(COMMON_PLOTS, lanes), *measurable]


def offered_sections(lane: _Lane) -> list[str]:
    """Return the names of the equation sections that suit a lane, with those of its kinds first."""
    return [
        *(name for kind in lane.kinds for name in kind.display.sections),
        *_suitable_names(_COMMON_SECTIONS, [lane]),
    ]


@lru_cache(maxsize=16)
def predict(system: System, start: State) -> Theory:
    """Return the theory for a system. The kinds are asked in reverse, since the last to build knows most about it."""
    theories = (kind.display.theory(system, start) for kind in reversed(KINDS) if kind.display.theory)
    return next(filter(None, theories), None) or general_theory(system, start)
