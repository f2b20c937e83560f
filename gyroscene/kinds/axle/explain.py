"""An axle's overlay, equations, prop and theory."""

from collections.abc import Sequence

from ...explain.blocks import OMEGA, SPIN_UP, TRIPLE, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Sketch
from ...explain.staging import Posed, Staging
from ...explain.theory import Check, Observed, Theory
from ...explain.vectors import drawn
from ...physics.dynamics import Dynamics
from ...physics.problem import Stopped
from ...physics.rotation import (
    UP,
    add,
    cross,
    dot,
    length,
    product,
    to_world,
    turn_between,
)
from ...physics.state import State
from ...shapes.figure import prop_figure
from .physics import OnAxle


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """A full-length arrow is the most that any axle through this body could need."""
    dynamics = lane.dynamics
    state = lane.state
    if not isinstance(dynamics, OnAxle):
        return
    spin = lane.scales.omega
    full = (max(dynamics.inertia) - min(dynamics.inertia)) / 2 * spin**2 + sum(
        term.bound(spin) for term in dynamics.terms
    )
    torque = to_world(state.q, dynamics.constraint(lane.time, state, lane.coupled))
    sketch.arrow(Arrow("coupling", drawn(torque, full or 1.0, 1.3), 1.3), "bearings' τ")
    if not lane.coupled:
        sketch.notes.append("This model's bearings feel no imbalance.")


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    supplied = r"\coupling{𝝉_{\text{bearings}}}"
    blocks: list[Block] = [
        Words("The body can spin only about the axle a. The bearings supply whatever else that takes."),
        Formula(rf"{OMEGA} = s𝐚 |\quad (𝐚 · 𝐈𝐚)\dot{{s}} = 𝐚 · \torque{{𝝉}}"),
        Formula(rf"{supplied} = {SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} − \torque{{𝝉}}"),
    ]
    if not isinstance(dynamics := lane.dynamics, OnAxle):
        return [*blocks, Words(f"“{lane.title}” has no rigid body on an axle.", "text")]
    return [
        *blocks,
        Formula("s = #", (dot(dynamics.axle, lane.state.omega),)),
        Formula(f"{supplied} |= {TRIPLE}", lane.in_own_axes(dynamics.constraint(lane.time, lane.state, lane.coupled))),
        Words("For a steady spin that is zero only about a principal axis."),
    ]


def stage(lane: LaneSample) -> Staging:
    assert lane.dynamics.fixed_axis
    x, y, z = (round(part, 6) for part in to_world(lane.state.q, lane.dynamics.fixed_axis))  # Rounding would twist it.
    return lane.staging._replace(props=(Posed(prop_figure("props/axle"), turn_between(UP, (x, y, z))),))


def _rate_of_momentum(lane: Observed) -> float | None:
    """How fast the world's L moves, over a ten-thousandth of a radian."""
    dt = 1e-4 / max(length(lane.state.omega), 1.0)
    try:
        after = lane.source.advance(lane.dynamics, lane.time, lane.state, None, dt).end
    except Stopped:
        return None
    return length(add(lane.dynamics.momentum(after), lane.dynamics.momentum(lane.state), -1)) / dt


def theory(dynamics: Dynamics, start: State) -> Theory | None:
    if not isinstance(dynamics, OnAxle):
        return None
    imbalance = length(cross(dynamics.axle, product(dynamics.inertia, dynamics.axle)))
    balanced = imbalance < 1e-12 * max(dynamics.inertia)
    summary = "is a principal axis: it is balanced" if balanced else "is no principal axis, so L cones round it"
    torque = imbalance * dot(start.omega, start.omega)
    check = Check("Bearing torque", torque, _rate_of_momentum, "bearing_torque", "N m")
    return Theory(f"The axle {summary}.", checks=() if dynamics.terms else (check,))


OVERLAYS = {"bearing": Overlay("Bearing torque", "What the axle's bearings must supply.", _draw, 1.35)}
SECTIONS = {"axle": Section("The axle", _equations)}
