"""The sections of the Equations tab, listed once. Each is written for the selected lane, among all of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..physics.body import angular_acceleration, torque
from ..physics.rotation import AXIS_NAMES
from .blocks import Block, Formula, Words
from .sample import LaneSample
from .top_equations import derivation
from .update_rules import update_rule

_CYCLES = ((0, 1, 2), (1, 2, 0), (2, 0, 1))


def _of_axis(symbol: str, axis: int) -> str:
    return rf"\{AXIS_NAMES[axis]}{{{symbol}_{axis + 1}}}"


def _number(axis: int) -> str:
    return rf"\{AXIS_NAMES[axis]}{{#}}"


def _kept(term: str, lane: LaneSample) -> str:
    return term if lane.model.coupled else rf"\dim{{{term}}}"


def _state(_: LaneSample, __: Sequence[LaneSample]) -> list[Block]:
    spins, moments = (", ".join(_of_axis(symbol, axis) for axis in range(3)) for symbol in "ωI")
    return [
        Formula(rf"\omega{{𝝎}} = ({spins}) |\quad 𝐈 = \text{{diag}}({moments}) |\quad \momentum{{𝐋}} = 𝐈\omega{{𝝎}}"),
        Words("In the body's own axes 𝐈 is constant. It stretches each part of ω differently, so L leans away from ω."),
    ]


def _law(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    term = _kept(r"\coupling{𝝎 × 𝐈𝝎}", lane)
    marked = rf"\coupling{{\under{{{term}}}{{the whole gyroscopic effect}}}}"
    return [
        Formula(r"\text{world frame:}\quad \frac{\text{d}\momentum{𝐋}}{\text{d}t} = \torque{𝝉}"),
        Formula(rf"\text{{body frame:}}\quad 𝐈\omega{{\dot{{𝝎}}}} + {marked} = \torque{{𝝉}}"),
        Formula(rf"\omega{{\dot{{𝝎}}}} = 𝐈^{{−1}}(\torque{{𝝉}} − {term})"),
        Words("The cross product is the price of turning axes. It vanishes when ω and Iω are parallel."),
    ]


def _components(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    lines: list[Block] = []
    for i, j, k in _CYCLES:
        term = rf"\coupling{{({_of_axis('I', j)} − {_of_axis('I', k)}) {_of_axis('ω', j)}{_of_axis('ω', k)}}}"
        rate = _of_axis(r"\dot{ω}", i)
        lines.append(Formula(rf"{_of_axis('I', i)}{rate} = {_kept(term, lane)} + \torque{{τ_{i + 1}}}"))
    if lane.model.coupled:
        return [*lines, Words("Each axis is driven by the other two. Only for the middle one does that feed a nudge.")]
    return [*lines, Words(f"“{lane.title}” drops the faded terms, so each axis feels only its own torque.")]


def _live(lane: LaneSample, lanes: Sequence[LaneSample]) -> list[Block]:
    inertia, omega, tau = lane.system.inertia, lane.state.omega, torque(lane.system, lane.state)
    result = angular_acceleration(lane.system, lane.state, lane.model.coupled)

    def moment(axis: int) -> str:
        return rf"\{AXIS_NAMES[axis]}{{\text{{{inertia[axis]:.4g}}}}}".replace("e-0", "e−")

    blocks: list[Block] = []
    for i, j, k in _CYCLES:
        term = _kept(rf"\coupling{{({moment(j)} − {moment(k)}) · {_number(j)} · {_number(k)}}}", lane)
        rate = _of_axis(r"\dot{ω}", i)
        numbers = (omega[j], omega[k], tau[i], result[i])
        blocks.append(Formula(rf"{rate} = \frac{{{term} + \torque{{#}}}}{{{moment(i)}}} = {_number(i)}", numbers))
    blocks.append(
        Words(f"Those are the numbers in “{lane.title}” now, in rad/s²." + " In the other lanes:" * (len(lanes) > 1))
    )
    triple = ", ".join(map(_number, range(3)))
    for other in lanes:
        if other is not lane:
            theirs = angular_acceleration(other.system, other.state, other.model.coupled)
            markup = rf"\text{{{other.model.title}:}}\quad \omega{{\dot{{𝝎}}}} = ({triple})"
            blocks.append(Formula(markup, theirs))
    return blocks


def _orientation(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    return [
        Formula(r"\dot{q} = \frac{1}{2} q ⊗ (0, \omega{𝝎})"),
        Words("The unit quaternion q turns body axes into world axes. A step turns it a little about ω."),
        *update_rule(lane.model),
    ]


class Section(NamedTuple):
    title: str
    write: Callable[[LaneSample, Sequence[LaneSample]], list[Block]]


SECTIONS = {
    "state": Section("State", _state),
    "law": Section("The Newton–Euler law", _law),
    "components": Section("Euler's three equations", _components),
    "live": Section("Live substitution", _live),
    "orientation": Section("Orientation and the step", _orientation),
    "top": Section("The heavy top", lambda lane, _: derivation(lane)),
}


def sections_for(pivoted: bool) -> list[str]:
    general = [name for name in SECTIONS if name != "top"]
    return ["top", *general] if pivoted else general
