"""These sections of the Equations tab suit any body. Each is given the selected lane, and then all the lanes."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

from ..physics.hints import axis_names, extra_feature, force_torques, hidden_support, is_aligned, is_rigid
from ..physics.inertia import coupling_torque
from ..physics.measurements import applied_torque, torque_of
from ..physics.problem import Stopped
from ..physics.rotation import AXES, AXIS_NAMES, ZERO, Vec, add, product, scale, to_body
from ..physics.solvers.exact import angular_acceleration
from ..physics.system import System
from .blocks import TRIPLE, Block, Formula, Words, faded_if_decoupled, format_number, slot
from .sample import LaneSample, any_system
from .update_rules import source, update_rule

_CYCLES = ((0, 1, 2), (1, 2, 0), (2, 0, 1))
_NOT_MARKUP = str.maketrans("{}|\n\0", "()/  ")  # A lane's title is the user's text.


def _axis_symbol(symbol: str, axis: int) -> str:
    return rf"\{AXIS_NAMES[axis]}{{{symbol}_{axis + 1}}}"


def _principal_axis_symbol(symbol: str, axis: int, lane: LaneSample) -> str:
    if is_aligned(lane.system):
        return _axis_symbol(symbol, axis)
    letter = axis_names(lane.system)[axis]
    name = letter if symbol == "I" else f"{symbol}_{letter}"
    return rf"\{lane.axis_role(axis)}{{{name}}}"


def _state(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    """Return the section that defines ω, I and L. Unless the axes are principal, it shows the whole matrix."""
    spins, moments = (", ".join(_axis_symbol(symbol, axis) for axis in range(3)) for symbol in "ωI")
    spin = rf"\omega{{𝝎}} = ({spins})"
    momentum = r"\momentum{𝐋} = 𝐈\omega{𝝎}"
    stretches = "It stretches each part of ω differently, so L leans away from ω."
    if is_aligned(lane.system):
        return [
            Formula(rf"{spin} |\quad 𝐈 = \text{{diag}}({moments}) |\quad {momentum}"),
            Words(f"In the body's own axes 𝐈 is constant. {stretches}"),
        ]
    # Each row is I times one of the body's own axes.
    tensor = [lane.in_own_axes(product(lane.moments, to_body(lane.system.own_axes, axis))) for axis in AXES]
    rounding_error = 1e-12 * max(lane.moments)
    cleaned = [[entry if abs(entry) > rounding_error else 0.0 for entry in row] for row in tensor]
    rows = ";".join("&".join(map(format_number, row)) for row in cleaned)
    principal = r" |\quad ".join(f"{_principal_axis_symbol('I', axis, lane)} = #" for axis in range(3))
    return [
        Formula(rf"{spin} |\quad {momentum}"),
        Formula(rf"𝐈 = \matrix{{{rows}}}"),
        Words("In the body's own axes 𝐈 is constant. Turned to its principal axes it is diagonal, with the moments"),
        Formula(principal, lane.moments),
    ]


def _law(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    term = faded_if_decoupled(r"\coupling{𝝎 × 𝐈𝝎}", lane.coupled)
    marked = rf"\coupling{{\under{{{term}}}{{the whole gyroscopic effect}}}}"
    return [
        Formula(r"\text{world frame:}\quad \frac{\text{d}\momentum{𝐋}}{\text{d}t} = \torque{𝝉}"),
        Formula(rf"\text{{body frame:}}\quad 𝐈\omega{{\dot{{𝝎}}}} + {marked} = \torque{{𝝉}}"),
        Formula(rf"\omega{{\dot{{𝝎}}}} = 𝐈^{{−1}}(\torque{{𝝉}} − {term})"),
        Words("The cross product appears because the axes rotate. It vanishes when ω and Iω are parallel."),
    ]


def _components(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    """Return Euler's equations, written out along each principal axis."""
    moment, spin, rate = (
        [_principal_axis_symbol(name, axis, lane) for axis in range(3)] for name in ("I", "ω", r"\dot{ω}")
    )
    subscripts = "123" if is_aligned(lane.system) else axis_names(lane.system)
    lines: list[Block] = [] if is_aligned(lane.system) else [Words("Along the principal axes A, B and C:")]
    for i, j, k in _CYCLES:
        term = rf"\coupling{{({moment[j]} − {moment[k]}) {spin[j]}{spin[k]}}}"
        lines.append(
            Formula(rf"{moment[i]}{rate[i]} = {faded_if_decoupled(term, lane.coupled)} + \torque{{τ_{subscripts[i]}}}")
        )
    if lane.coupled:
        return [*lines, Words("Each axis is driven by the other two. Only for the middle one does that feed a nudge.")]
    return [*lines, Words(f"“{lane.title}” drops the faded terms, so each axis feels only its own torque.")]


def _acceleration(lane: LaneSample) -> Vec:
    return lane.in_own_axes(angular_acceleration(lane.system, lane.time, lane.state, lane.coupled))


def _torque_on_trunk(lane: LaneSample) -> Vec:
    """Return the torque on the trunk. It includes that of any rotors or bearings, so it accounts for all of ω̇."""
    system = lane.system
    omega = lane.state.omega
    if not extra_feature(system):
        return applied_torque(system, lane.time, lane.state)
    change = product(system.trunk.moments, angular_acceleration(system, lane.time, lane.state, lane.coupled))
    return add(change, coupling_torque(system.trunk.moments, omega), -1) if lane.coupled else change


def _axis_by_axis(lane: LaneSample) -> list[Block]:
    """Return Euler's equation for ω̇ about each axis, with the lane's present numbers put in."""
    omega = lane.state.omega
    inertia = lane.moments
    omega_dot = _acceleration(lane)
    tau = _torque_on_trunk(lane)

    def moment(axis: int) -> str:
        return rf"\{AXIS_NAMES[axis]}{{\text{{{inertia[axis]:.4g}}}}}".replace("e-0", "e−")

    blocks: list[Block] = []
    for i, j, k in _CYCLES:
        term = faded_if_decoupled(rf"\coupling{{({moment(j)} − {moment(k)}) · {slot(j)} · {slot(k)}}}", lane.coupled)
        rate = _axis_symbol(r"\dot{ω}", i)
        numbers = (omega[j], omega[k], tau[i], omega_dot[i])
        blocks.append(Formula(rf"{rate} = \frac{{{term} + \torque{{#}}}}{{{moment(i)}}} = {slot(i)}", numbers))
    return blocks


def _as_vectors(lane: LaneSample) -> list[Block]:
    """Write the live numbers as vectors, since a full inertia tensor does not separate into axes."""
    omega = lane.state.omega
    inertia = lane.moments
    term = faded_if_decoupled(r"\coupling{𝝎 × 𝐈𝝎}", lane.coupled)
    rows = {
        r"\omega{𝝎}": omega,
        r"𝐈\omega{𝝎}": product(inertia, omega),
        term: scale(coupling_torque(inertia, omega), -1),
        r"\torque{𝝉}": _torque_on_trunk(lane),
    }
    return [
        *(Formula(f"{name} = {TRIPLE}", lane.in_own_axes(vector)) for name, vector in rows.items()),
        Formula(rf"\omega{{\dot{{𝝎}}}} = 𝐈^{{−1}}(\torque{{𝝉}} − {term}) |= {TRIPLE}", _acceleration(lane)),
    ]


def _live(lane: LaneSample, lanes: Sequence[LaneSample]) -> list[Block]:
    """Return the equations with the lane's present numbers, and then the other lanes' angular accelerations."""
    others = [other for other in lanes if other is not lane and other.model.built_in and is_rigid(other.system)]
    blocks = _axis_by_axis(lane) if is_aligned(lane.system) else _as_vectors(lane)
    if extra_part := extra_feature(lane.system):
        blocks.append(Words(f"It has {extra_part}, whose torque on the body is counted in τ here."))
    whose = "the numbers in" if lane.model.built_in else "what Euler's equations would make of"
    lead_in = " In the other lanes:" if others else ""
    blocks.append(Words(f"Those are {whose} “{lane.title}” now, in rad/s².{lead_in}"))
    for other in others:
        markup = rf"\words{{{other.title[:30].translate(_NOT_MARKUP)}:}}\quad |\omega{{\dot{{𝝎}}}} = {TRIPLE}"
        blocks.append(Formula(markup, _acceleration(other)))
    return blocks


def _torques(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    """Write a line for each kind of torque. All the pulses are summed in one line."""
    own = lane.own
    sums: dict[tuple[str, str], Vec] = {}
    system = lane.system
    values = [(term.label, term.formula, term.at(lane.time, own.q, own.omega)) for term in system.torques]
    for force in compress(system.forces, force_torques(system)):
        values.append((force.label, force.formula, lane.in_own_axes(torque_of(force, system, lane.time, lane.state))))
    for label, formula, value in values:
        sums[label, formula] = add(sums.get((label, formula), ZERO), value)
    if not sums:
        support = hidden_support(system)
        rest = f" but {support}" if support else ", so its L cannot change"
        return [Formula(r"\torque{𝝉} = 0"), Words(f"Nothing acts on this body{rest}.")]
    return [
        *(
            Formula(rf"\words{{{label}:}}\quad \torque{{{formula}}} |= {TRIPLE}", value)
            for (label, formula), value in sums.items()
        ),
        Words("These torques are in N·m, along the body's own axes. τ is their sum."),
    ]


def _orientation(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    return [
        Formula(r"\dot{q} = \frac{1}{2} q ⊗ (0, \omega{𝝎})"),
        Words("The unit quaternion q turns body axes into world axes. A step turns it a little about ω."),
        *update_rule(lane.model),
    ]


class Section(NamedTuple):
    """A section is a titled part of the Equations tab, which a slide can also show."""

    title: str
    blocks: Callable[[LaneSample, Sequence[LaneSample]], list[Block]]
    applies: Callable[[Sequence[LaneSample]], bool] = lambda _: True  # Whether the Equations tab lists the section.
    suits: Callable[[System], bool] = any_system  # Whether the section's equations hold for a system.

    def write(self, lane: LaneSample, lanes: Sequence[LaneSample]) -> list[Block]:
        """Return the section's blocks for the selected lane, or a sentence that says why it has none."""
        if not self.suits(lane.system):
            extra = extra_feature(lane.system)
            return [Words(f"These are for one rigid body under torques, and “{lane.title}” has {extra}.", "text")]
        try:
            return self.blocks(lane, lanes)
        except Stopped as reason:
            return [Words(f"There are no numbers to show, because {reason}.", "text")]


COMMON_SECTIONS = {
    "source": Section("Your code", source, lambda lanes: any(lane.model.code for lane in lanes)),
    "state": Section("State", _state, suits=is_rigid),
    "law": Section("The Newton–Euler law", _law, suits=is_rigid),
    "components": Section("Euler's three equations", _components, suits=is_rigid),
    "live": Section("Live substitution", _live, suits=is_rigid),
    "torques": Section("The torques", _torques),
    "orientation": Section("Orientation and the step", _orientation),
}
