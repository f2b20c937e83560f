"""This module has a damper's equations, plot and theory."""

from collections.abc import Sequence
from math import hypot

from ...explain.blocks import OMEGA, SPIN_UP, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.theory import Check, Theory, kept_momentum, measure_energy
from ...physics.hints import has_torques, hidden_support, is_rigid, locked_moments
from ...physics.joints import Damper
from ...physics.measurements import energies, momentum
from ...physics.rotation import (
    Vec,
    dot,
    length,
)
from ...physics.state import State
from ...physics.system import System, joint_state


def energy_floor(system: System, momentum: Vec) -> float:
    """Return the least energy that a rigid system can have with this L, which is L²/(2(C + J))."""
    return dot(momentum, momentum) / (2 * max(locked_moments(system)))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    slip = f"c(𝛀 − {OMEGA})"
    blocks: list[Block] = [
        Words("A ball of moment J spins at Ω inside the body, in a fluid of friction c."),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} = \torque{{𝝉}} + {slip}"),
        Formula(rf"J\dot{{𝛀}} + {gyroscopic('J𝝎 × 𝛀', lane.coupled)} = −{slip}"),
    ]
    if not (ball := lane.system.find(Damper)):
        return [*blocks, Words(f"“{lane.title}” has no damper.", "text")]
    slip_speed = hypot(*joint_state(lane.system, lane.state, "damper").speed)
    return [
        *blocks,
        Words("The friction is internal, so it cannot change L. It can only drain the energy T."),
        Formula(rf"\dot{{T}} = −c∣𝛀 − {OMEGA}∣^2 = #", (-ball.friction * slip_speed**2,)),
        Formula(
            r"T = # |\quad T_{\text{least}} = \frac{\momentum{L}^2}{2(C + J)} = #",
            (
                energies(lane.system, lane.state).rotational,
                energy_floor(lane.system, momentum(lane.system, lane.state)),
            ),
        ),
    ]


def _percent_of_start(lane: Reading) -> tuple[float, ...]:
    """Return |L|, the energy and the energy's floor, each as a percentage of the starting |L| or energy."""
    if not (start_energy := lane.start.energy.rotational):
        return (0.0, 0.0, 0.0)
    kept = length(lane.now.momentum) / (length(lane.start.momentum) or 1.0)
    floor = energy_floor(lane.system, lane.start.momentum)
    return (100 * kept, 100 * lane.now.energy.rotational / start_energy, 100 * floor / start_energy)


def theory(system: System, start: State) -> Theory | None:
    damper = system.find(Damper)
    if not (damper and damper.friction) or len(system.parts) > 1 or has_torques(system) or hidden_support(system):
        return None
    floor = energy_floor(system, momentum(system, start))
    checks = (kept_momentum(system, start), Check("Final energy", floor, measure_energy, "energy_floor", "J"))
    return Theory("The damper keeps L and drains the energy, so the spin ends about the greatest axis.", checks=checks)


SECTIONS = {"damper": Section("The damper", _equations)}
PLOTS = {
    "damping": Plot(
        "Energy and L",
        "The energy beside the least that this L allows, and the size of L.",
        (Panel("% of start", (("|L|", "momentum"), ("energy", "omega"), ("floor", "quiet")), 1.0),),
        _percent_of_start,
        spans=8,
        measurable=is_rigid,
    )
}
