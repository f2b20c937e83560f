"""The equations of a damper, wheels, an orbit and an axle, with their live numbers."""

from collections.abc import Sequence
from math import degrees

from ..physics.axle import OnAxle
from ..physics.damper import Damper
from ..physics.orbit import Orbit
from ..physics.rotation import add, dot, length, product, to_body
from ..physics.theory.machines import energy_floor
from ..physics.wheels import Wheels
from .blocks import TRIPLE, Block, Formula, Words, denoised, kept
from .sample import LaneSample

_W, _SPIN_UP = r"\omega{𝝎}", r"𝐈\omega{\dot{𝝎}}"


def _cross(term: str, lane: LaneSample) -> str:
    return kept(rf"\coupling{{{term}}}", lane.coupled)


def damper(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    slip = f"c(𝛀 − {_W})"
    blocks: list[Block] = [
        Words("A ball of moment J spins at Ω inside the body, in a fluid of friction c."),
        Formula(rf"{_SPIN_UP} + {_cross('𝝎 × 𝐈𝝎', lane)} = \torque{{𝝉}} + {slip}"),
        Formula(rf"J\dot{{𝛀}} + {_cross('J𝝎 × 𝛀', lane)} = −{slip}"),
    ]
    if not (ball := lane.dynamics.find(Damper)):
        return [*blocks, Words(f"“{lane.title}” has no damper.", "text")]
    gap = length(add(lane.dynamics.spin_of(ball, lane.state), lane.state.omega, -1))
    return [
        *blocks,
        Words("The friction is internal, so it cannot change L. It can only drain the energy T."),
        Formula(rf"\dot{{T}} = −c∣𝛀 − {_W}∣^2 = #", (-ball.friction * gap**2,)),
        Formula(
            r"T = # |\quad T_{\text{least}} = \frac{\momentum{L}^2}{2(C + J)} = #",
            (lane.dynamics.kinetic_energy(lane.state), energy_floor(lane.dynamics, lane.state)),
        ),
    ]


def wheels(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words("Motors set the wheels' momentum h against the body."),
        Formula(rf"{_SPIN_UP} + {_cross('𝝎 × (𝐈𝝎 + 𝐡)', lane)} = \torque{{𝝉}} − \wheel{{\dot{{𝐡}}}}"),
    ]
    dynamics, state = lane.dynamics, lane.state
    if not (rotor := dynamics.find(Wheels)):
        return [*blocks, Words(f"“{lane.title}” has no wheel.", "text")]
    rows = {
        r"\spin{𝐈𝝎}": product(dynamics.inertia, state.omega),
        r"\wheel{𝐡}": rotor.at(lane.time),
        r"\wheel{\dot{𝐡}}": rotor.during(lane.time).rate,
        r"\momentum{𝐋}": dynamics.body_momentum(state),
    }
    return [
        *blocks,
        *(
            Formula(f"{name} = {TRIPLE}", denoised(lane.in_own_axes(vector), rotor.most))
            for name, vector in rows.items()
        ),
        Words("What a wheel gains, the body loses. All are along the body's axes."),
    ]


def orbit(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words(
            "The planet pulls the near end harder. The unit vector u points away from it, and n is 2π over the period."
        ),
        Formula(r"\torque{𝝉} = 3n^2 (\frac{a}{r})^3 𝐮 × 𝐈𝐮 |\quad \frac{a}{r} = \frac{1 + e \text{cos} f}{1 − e^2}"),
    ]
    if not (term := lane.dynamics.find(Orbit)):
        return [*blocks, Words(f"“{lane.title}” is not in orbit.", "text")]
    (q, omega, _extra), anomaly = lane.own, term.anomaly(lane.time)
    return [
        *blocks,
        Formula(r"f = #\text{°} |\quad a/r = #", (degrees(anomaly) % 360, term.nearness(anomaly))),
        Formula(f"𝐮 = {TRIPLE}", to_body(q, term.outward(lane.time))),
        Formula(rf"\torque{{𝝉}} = {TRIPLE}", term.at(lane.time, q, omega)),
    ]


def axle(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    supplied = r"\coupling{𝝉_{\text{bearings}}}"
    blocks: list[Block] = [
        Words("The body can spin only about the axle a. The bearings supply whatever else that takes."),
        Formula(rf"{_W} = s𝐚 |\quad (𝐚 · 𝐈𝐚)\dot{{s}} = 𝐚 · \torque{{𝝉}}"),
        Formula(rf"{supplied} = {_SPIN_UP} + {_cross('𝝎 × 𝐈𝝎', lane)} − \torque{{𝝉}}"),
    ]
    if not isinstance(dynamics := lane.dynamics, OnAxle):
        return [*blocks, Words(f"“{lane.title}” has no axle.", "text")]
    return [
        *blocks,
        Formula("s = #", (dot(dynamics.axle, lane.state.omega),)),
        Formula(f"{supplied} |= {TRIPLE}", lane.in_own_axes(dynamics.constraint(lane.time, lane.state, lane.coupled))),
        Words("For a steady spin that is zero only about a principal axis."),
    ]
