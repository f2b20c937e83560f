"""This module draws a turn's axis and arc, and writes out any body's matrix and quaternion."""

from collections.abc import Sequence
from math import degrees, pi

import numpy as np

from ...explain.blocks import Block, Formula, Words, denoised, slot
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Curve, Label, Sketch
from ...explain.theory import Fact, Theory
from ...physics.rotation import AXES, UP, add, cross, length, scale, to_world, turn_between, unit
from ...physics.state import State
from ...physics.system import System
from .script import script_of

_AXIS_LENGTH = 1.3
_ARC_RADIUS = 1.08
_ARC_POINTS = 49


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the axis of the current turn, and an arc round the body that grows as the turn goes on."""
    if not (script := script_of(lane.system)):
        return
    if lane.model.name == "angle-lerp":
        sketch.arrow(Arrow("omega", scale(unit(lane.state.world_omega), _AXIS_LENGTH)), "its axis wanders")
        return
    partial_turn = script.shortest(lane.time) if lane.model.name == "slerp" else script.in_order(lane.time)
    if length(partial_turn.rotation) < 1e-9:
        return
    axis = unit(to_world(partial_turn.start, partial_turn.rotation))
    sketch.add(Arrow("omega", scale(axis, _AXIS_LENGTH), base=scale(axis, -0.8 * _AXIS_LENGTH)))

    # The arc is built about z and then turned onto the axis. It shows at most the last whole turn.
    angle = partial_turn.fraction * length(partial_turn.rotation)
    frame = turn_between(UP, axis)
    angles = np.linspace(max(angle - 2 * pi, 0.0), angle, _ARC_POINTS)
    arc = np.column_stack([_ARC_RADIUS * np.cos(angles), _ARC_RADIUS * np.sin(angles), np.zeros(_ARC_POINTS)])
    x, y, z = arc[-1].tolist()
    head = to_world(frame, (x, y, z))
    tangent = unit(cross(axis, head))
    sketch.add(Curve("momentum", arc, thickness=1.8, q=frame), Arrow("momentum", add(head, tangent, 0.16), base=head))
    sketch.labels.append(Label("momentum", f"{degrees(angle):.0f}°", scale(axis, _AXIS_LENGTH)))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    q = lane.own.q
    columns = [to_world(q, axis) for axis in AXES]
    entries = tuple(column[row] for row in range(3) for column in columns)
    rows = ";".join(["&".join(map(slot, range(3)))] * 3)
    return [
        Formula(rf"𝐑 = \matrix{{{rows}}}", denoised(entries, 1.0)),
        Words("Its columns are the body's x, y and z, as the world sees them."),
        Formula(r"q = (\text{cos} \frac{θ}{2}, 𝐮 \text{sin} \frac{θ}{2}) |= (#, #, #, #)", denoised(q, 1.0)),
        Words("A turn by θ about u. The angle is halved, so q and −q are the same orientation."),
    ]


def theory(system: System, start: State) -> Theory | None:
    if not (script := script_of(system)):
        return None
    whole = script.shortest(0.0)
    facts = (
        Fact("net_axis", "one turn about", unit(to_world(whole.start, whole.rotation))),
        Fact("net_degrees", "by (deg)", degrees(length(whole.rotation))),
    )
    return Theory("However many turns there are, one turn about one axis reaches the same end.", facts)


OVERLAYS = {"turn": Overlay("Axis and arc", "The axis of the turn under way, and how far it has gone.", _draw, 1.35)}
SECTIONS = {"rotation": Section("The matrix and the quaternion", _equations)}
PLOTS = {
    "quaternion": Plot(
        "Quaternion",
        "The four parts of q. A full turn changes their signs.",
        (Panel("q", (("w", "text"), ("x", "x"), ("y", "y"), ("z", "z")), 2.0),),
        lambda lane: lane.now.own.q,
        measurable=lambda system: script_of(system) is not None,
    )
}
