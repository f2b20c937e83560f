"""A damper's equations, its plot and its theory."""

from collections.abc import Sequence

from ...explain.blocks import OMEGA, SPIN_UP, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.plots import Panel, Plot, Reading, is_rigid
from ...explain.sample import LaneSample
from ...explain.theory import Check, Observed, Theory, kept_momentum
from ...physics.dynamics import Dynamics
from ...physics.rigid import as_rigid
from ...physics.rotation import (
    add,
    length,
)
from ...physics.state import State
from .physics import Damper, energy_floor


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    slip = f"c(𝛀 − {OMEGA})"
    blocks: list[Block] = [
        Words("A ball of moment J spins at Ω inside the body, in a fluid of friction c."),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} = \torque{{𝝉}} + {slip}"),
        Formula(rf"J\dot{{𝛀}} + {gyroscopic('J𝝎 × 𝛀', lane.coupled)} = −{slip}"),
    ]
    if not (ball := lane.dynamics.find(Damper)):
        return [*blocks, Words(f"“{lane.title}” has no damper.", "text")]
    gap = length(add(lane.rigid.share_of(ball, lane.state), lane.state.omega, -1))
    return [
        *blocks,
        Words("The friction is internal, so it cannot change L. It can only drain the energy T."),
        Formula(rf"\dot{{T}} = −c∣𝛀 − {OMEGA}∣^2 = #", (-ball.friction * gap**2,)),
        Formula(
            r"T = # |\quad T_{\text{least}} = \frac{\momentum{L}^2}{2(C + J)} = #",
            (lane.dynamics.spin_energy(lane.state), energy_floor(lane.rigid, lane.dynamics.momentum(lane.state))),
        ),
    ]


def _damping(lane: Reading) -> tuple[float, ...]:
    if not (energy := lane.start.spin):
        return (0.0, 0.0, 0.0)
    kept = length(lane.now.momentum) / (length(lane.start.momentum) or 1.0)
    floor = energy_floor(as_rigid(lane.dynamics), lane.start.momentum)
    return (100 * kept, 100 * lane.now.spin / energy, 100 * floor / energy)


def _energy(lane: Observed) -> float:
    return lane.dynamics.energy(lane.state)


def theory(dynamics: Dynamics, start: State) -> Theory | None:
    damper = dynamics.find(Damper)
    if not (damper and damper.friction) or len(dynamics.parts) > 1 or dynamics.terms or dynamics.support:
        return None
    floor = energy_floor(as_rigid(dynamics), dynamics.momentum(start))
    checks = (kept_momentum(dynamics, start), Check("Final energy", floor, _energy, "energy_floor", "J"))
    return Theory("The damper keeps L and drains the energy, so the spin ends about the greatest axis.", checks=checks)


SECTIONS = {"damper": Section("The damper", _equations)}
PLOTS = {
    "damping": Plot(
        "Energy and L",
        "The energy beside the least that this L allows, and the size of L.",
        (Panel("% of start", (("|L|", "momentum"), ("energy", "omega"), ("floor", "quiet")), 1.0),),
        _damping,
        spans=8,
        measurable=is_rigid,
    )
}
