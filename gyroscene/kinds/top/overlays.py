"""These overlays are for a body on a pivot."""

from functools import cache, lru_cache
from math import cos, pi, sin, sqrt, tau

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import AXIS_TIP, LaneSample
from ...explain.sketch import Arrow, Curve, Glass, Label, Sketch, ball, circle, joined_lines
from ...explain.staging import PosedPart, Staging
from ...explain.vectors import axis_role
from ...physics.angles import ANGLE_NAMES
from ...physics.hints import gravity_torque, typical_moments
from ...physics.measurements import energy, momentum
from ...physics.rotation import UP, Quat, Vec, add, dot, multiply, scale, to_world, turn
from ...physics.state import State
from ...physics.supports import Pivot
from ...physics.system import System
from ...shapes.figure import prop_figure
from ...shapes.mass import Floats
from .symmetric import weight_of

TRACE_RADIUS = 1.25
_SWINGING_CLEAR = 0.7
_ARC_FRACTIONS = np.linspace(0, 1, 49)


def weight(lane: LaneSample, sketch: Sketch) -> None:
    """Draw gravity's pull on the centre of mass."""
    if not isinstance(lane.system.support, Pivot):
        sketch.notes.append("No weight: without a pivot, gravity gives no torque.")
    elif lane.system.gravity:
        center = to_world(lane.own.q, scale(lane.figure.center_of_mass, lane.figure.size))
        sketch.arrow(Arrow("text", add(center, UP, -0.85), base=center), "mg")


def trace(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the path of the spin axis on a sphere round the pivot."""
    role = axis_role(lane)
    tip = scale(to_world(lane.state.q, lane.spin_axis), TRACE_RADIUS)
    path = lane.path(4 * lane.span)
    points, opacity = _graticule()
    sketch.add(
        Glass("quiet", ball(), (0.995 * TRACE_RADIUS,) * 3, 0.0),
        Curve("quiet", points, 0.35, opacity),
        Curve(role, path[:, AXIS_TIP] * TRACE_RADIUS, 1.1, np.linspace(0.25, 1, len(path))),
        Curve(role, np.array([(0, 0, 0), tip]), 0.5),
    )
    sketch.dot(role, tip, 0.04)


@cache
def _graticule() -> tuple[Floats, Floats]:
    points, opacity = joined_lines([circle(sin(a), cos(a)) * TRACE_RADIUS for a in np.radians([30, 60, 90])])
    return points, 0.4 * opacity


def angles(lane: LaneSample, sketch: Sketch) -> None:
    """Draw each Euler angle as an arc about its axis: ψ about the vertical, θ about the line of nodes, φ about z."""
    theta, psi, phi = lane.angles
    nodes = turn((0.0, 0.0, psi))
    tilted = multiply(nodes, turn((theta, 0.0, 0.0)))
    line = to_world(nodes, (1.2, 0.0, 0.0))
    points, opacity = _guides()
    sketch.add(
        Curve("quiet", points, thickness=0.5, opacity=opacity),
        Curve("text", np.array([scale(line, -0.4), line]), thickness=0.6),
    )
    sketch.labels += [Label("text", "line of nodes", line), Label("quiet", "Z", (0.0, 0.0, 1.3), side=-1)]
    # A half turn about the diagonal between x and z swaps those two axes, so θ's arc starts from the vertical.
    swap_x_and_z = turn((pi / sqrt(2), 0.0, pi / sqrt(2)))
    _draw_arc(sketch, "precession", "ψ", frame=(1.0, 0.0, 0.0, 0.0), radius=0.95, angle=psi % tau)
    _draw_arc(sketch, "nutation", "θ", frame=multiply(nodes, swap_x_and_z), radius=1.16, angle=theta)
    _draw_arc(sketch, "spin", "φ", frame=tilted, radius=0.7, angle=phi % tau)


@cache
def _guides() -> tuple[Floats, Floats]:
    """Return lines for the vertical, and for the fixed horizontal from which ψ is measured."""
    return joined_lines([np.array([(0, 0, 0), (0, 0, 1.3)]), np.array([(0, 0, 0), (1.1, 0, 0)])])


def _draw_arc(sketch: Sketch, role: str, name: str, frame: Quat, radius: float, angle: float) -> None:
    """Draw a labelled arc from the frame's x axis round its z axis, and a line from the centre to the arc's end."""

    def at(fraction: float, reach: float) -> Vec:
        return to_world(frame, (reach * cos(fraction * angle), reach * sin(fraction * angle), 0.0))

    points = radius * np.column_stack(
        [np.cos(angle * _ARC_FRACTIONS), np.sin(angle * _ARC_FRACTIONS), 0 * _ARC_FRACTIONS]
    )
    sketch.add(Curve(role, points, 1.2, 1.0, frame), Curve(role, np.array([(0, 0, 0), at(1, radius)]), 0.5))
    sketch.labels.append(Label(role, name, at(0.5, radius + 0.14), 0))


@lru_cache(maxsize=8)
def _prop_for(system: System, start: State) -> str:
    """Choose the top's prop: a stand, a wire for a pendulum, or a bare joint if it would swing into the wire.

    A body swings through the stand if its weight can hang straight down. In that position, its L
    about the vertical and its L about the line to its centre of mass are equal and opposite.
    """
    torque = gravity_torque(system)
    if not torque:
        return "props/stand"
    line = to_world(start.q, weight_of(system).arm_direction)
    start_momentum = momentum(system, start)
    kept_away = abs(start_momentum[2] + dot(start_momentum, line))
    if kept_away > _SWINGING_CLEAR * sqrt(max(typical_moments(system)) * torque):
        return "props/stand"
    return "props/wire" if energy(system, start) < 0.6 * torque else "props/joint"


def stage(lane: LaneSample) -> Staging:
    prop = prop_figure(_prop_for(lane.system, lane.start))
    return lane.staging._replace(props=(PosedPart(prop),), floor=-1.1)


OVERLAYS = {
    "weight": Overlay("Weight", "Gravity's pull on the centre of mass.", weight, 1.25),
    "angles": Overlay(
        "Angles", "Nutation, precession and spin, with the line of nodes.", angles, 1.3, roles=ANGLE_NAMES
    ),
    "trace": Overlay("Tip trace", "The path of the axis on a sphere round the pivot.", trace, 1.25),
}
