"""This module has an axle's overlay, equations, prop and theory."""

from collections.abc import Sequence

from ...explain.blocks import OMEGA, SPIN_UP, TRIPLE, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Sketch
from ...explain.staging import PosedPart, Staging
from ...explain.theory import Check, Observed, Theory
from ...explain.vectors import arrow_vector
from ...physics.hints import has_torques, is_rigid
from ...physics.measurements import applied_torque, body_momentum, momentum
from ...physics.problem import Stopped
from ...physics.rotation import (
    UP,
    Vec,
    add,
    cross,
    dot,
    length,
    product,
    to_world,
    turn_between,
)
from ...physics.solvers.exact import angular_acceleration
from ...physics.state import State
from ...physics.supports import Axle
from ...physics.system import System
from ...shapes.figure import prop_figure


def _is_on_an_axle(system: System) -> bool:
    return isinstance(system.support, Axle) and is_rigid(system)


def _axle(system: System) -> Vec:
    return system.support.free_axes[0]


def bearing_torque(system: System, t: float, state: State, coupled: bool) -> Vec:
    """Return what the bearings supply, which is the part of I ω̇ + ω × L − τ that lies across the axle."""
    spin_up = product(system.trunk.moments, angular_acceleration(system, t, state, coupled))
    torque = add(spin_up, applied_torque(system, t, state), -1)
    if coupled:
        torque = add(torque, cross(state.omega, body_momentum(system, state)))
    return add(torque, _axle(system), -dot(torque, _axle(system)))


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the bearings' torque. A full-length arrow is the most that any axle through this body could need."""
    system = lane.system
    state = lane.state
    if not _is_on_an_axle(system):
        return
    spin = lane.scales.omega
    greatest_imbalance = (max(system.trunk.moments) - min(system.trunk.moments)) / 2
    full = greatest_imbalance * spin**2 + sum(term.bound(spin) for term in system.torques)
    torque = to_world(state.q, bearing_torque(system, lane.time, lane.state, lane.coupled))
    sketch.arrow(Arrow("coupling", arrow_vector(torque, full or 1.0, 1.3), 1.3), "bearings' τ")
    if not lane.coupled:
        sketch.notes.append("This model's bearings feel no imbalance.")


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    supplied = r"\coupling{𝝉_{\text{bearings}}}"
    blocks: list[Block] = [
        Words("The body can spin only about the axle a. The bearings supply whatever else that takes."),
        Formula(rf"{OMEGA} = s𝐚 |\quad (𝐚 · 𝐈𝐚)\dot{{s}} = 𝐚 · \torque{{𝝉}}"),
        Formula(rf"{supplied} = {SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} − \torque{{𝝉}}"),
    ]
    system = lane.system
    if not _is_on_an_axle(system):
        return [*blocks, Words(f"“{lane.title}” has no rigid body on an axle.", "text")]
    return [
        *blocks,
        Formula("s = #", (dot(_axle(system), lane.state.omega),)),
        Formula(
            f"{supplied} |= {TRIPLE}", lane.in_own_axes(bearing_torque(system, lane.time, lane.state, lane.coupled))
        ),
        Words("For a steady spin that is zero only about a principal axis."),
    ]


def stage(lane: LaneSample) -> Staging:
    """Add the axle as a prop."""
    # The direction is rounded, or the noise in its last digits would twist the prop.
    x, y, z = (round(part, 6) for part in to_world(lane.state.q, _axle(lane.system)))
    return lane.staging._replace(props=(PosedPart(prop_figure("props/axle"), turn_between(UP, (x, y, z))),))


def _rate_of_momentum(lane: Observed) -> float | None:
    """Measure |dL/dt| in world axes, by a finite difference over a ten-thousandth of a radian."""
    dt = 1e-4 / max(length(lane.state.omega), 1.0)
    try:
        after = lane.source.advance(lane.system, lane.time, lane.state, None, dt).end
    except Stopped:
        return None
    return length(add(momentum(lane.system, after), momentum(lane.system, lane.state), -1)) / dt


def theory(system: System, start: State) -> Theory | None:
    """Predict the bearings' torque for a steady spin, which is zero only about a principal axis."""
    if not _is_on_an_axle(system) or system.parts:
        return None
    imbalance = length(cross(_axle(system), product(system.trunk.moments, _axle(system))))
    balanced = imbalance < 1e-12 * max(system.trunk.moments)
    summary = "is a principal axis: it is balanced" if balanced else "is no principal axis, so L cones round it"
    torque = imbalance * dot(start.omega, start.omega)
    check = Check("Bearing torque", torque, _rate_of_momentum, "bearing_torque", "N m")
    return Theory(f"The axle {summary}.", checks=() if has_torques(system) else (check,))


OVERLAYS = {"bearing": Overlay("Bearing torque", "What the axle's bearings must supply.", _draw, 1.35)}
SECTIONS = {"axle": Section("The axle", _equations)}
