"""Overlays for a body on a pivot."""

from functools import cache
from math import cos, pi, sin, sqrt, tau

import numpy as np

from ...explain.overlays import Overlay
from ...explain.sample import AXIS_TIP, LaneSample
from ...explain.sketch import Arrow, Curve, Glass, Label, Sketch, ball, circle, strung
from ...explain.staging import Posed, Staging
from ...explain.vectors import axis_role
from ...physics.angles import ANGLE_NAMES
from ...physics.rotation import UP, Quat, Vec, add, multiply, scale, to_world, turn
from ...shapes.figure import prop_figure
from ...shapes.mass import Floats
from .physics import Pivoted

TRACE_RADIUS = 1.25
_ONE = np.linspace(0, 1, 49)


def weight(lane: LaneSample, sketch: Sketch) -> None:
    if not isinstance(lane.dynamics, Pivoted):
        sketch.notes.append("No weight: without a pivot, gravity gives no torque.")
    elif lane.dynamics.mg:
        center = to_world(lane.own.q, lane.figure.center_of_mass)
        sketch.arrow(Arrow("text", add(center, UP, -0.85), base=center), "mg")


def trace(lane: LaneSample, sketch: Sketch) -> None:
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
    points, opacity = strung([circle(sin(a), cos(a)) * TRACE_RADIUS for a in np.radians([30, 60, 90])])
    return points, 0.4 * opacity


def angles(lane: LaneSample, sketch: Sketch) -> None:
    """Each angle is an arc about its own axis: ψ about the vertical, θ about the line of nodes, φ about z."""
    theta, psi, phi = lane.angles
    nodes = turn((0.0, 0.0, psi))
    tilted = multiply(nodes, turn((theta, 0.0, 0.0)))
    line = to_world(nodes, (1.45, 0.0, 0.0))
    points, opacity = _guides()
    sketch.add(Curve("quiet", points, 0.5, opacity), Curve("text", np.array([scale(line, -0.4), line]), 0.6))
    sketch.labels += [Label("text", "line of nodes", line), Label("quiet", "Z", (0.0, 0.0, 1.6), -1)]
    _arc(sketch, "precession", "ψ", (1.0, 0.0, 0.0, 0.0), 1.2, psi % tau)
    _arc(sketch, "nutation", "θ", multiply(nodes, turn((pi / sqrt(2), 0.0, pi / sqrt(2)))), 1.4, theta)
    _arc(sketch, "spin", "φ", tilted, 0.85, phi % tau)


@cache
def _guides() -> tuple[Floats, Floats]:
    """The vertical, and the fixed horizontal from which ψ is measured."""
    return strung([np.array([(0, 0, 0), (0, 0, 1.6)]), np.array([(0, 0, 0), (1.35, 0, 0)])])


def _arc(sketch: Sketch, role: str, name: str, frame: Quat, radius: float, angle: float) -> None:
    """From the frame's x axis, round its z axis, and back to the centre along the arm that it measures to."""

    def at(share: float, reach: float) -> Vec:
        return to_world(frame, (reach * cos(share * angle), reach * sin(share * angle), 0.0))

    points = radius * np.column_stack([np.cos(angle * _ONE), np.sin(angle * _ONE), 0 * _ONE])
    sketch.add(Curve(role, points, 1.2, 1.0, frame), Curve(role, np.array([(0, 0, 0), at(1, radius)]), 0.5))
    sketch.labels.append(Label(role, name, at(0.5, radius + 0.14), 0))


def stage(lane: LaneSample) -> Staging:
    return lane.staging._replace(props=(Posed(prop_figure("props/stand")),), floor=-1.1)


OVERLAYS = {
    "weight": Overlay("Weight", "Gravity's pull on the centre of mass.", weight, 1.25),
    "angles": Overlay("Angles", "Nutation, precession and spin, with the line of nodes.", angles, roles=ANGLE_NAMES),
    "trace": Overlay("Tip trace", "The path of the axis on a sphere round the pivot.", trace, 1.25),
}
