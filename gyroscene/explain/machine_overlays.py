"""Overlays for wheels, an orbit and an axle."""

from math import tau

import numpy as np

from ..physics.axle import OnAxle
from ..physics.orbit import Orbit
from ..physics.rotation import (
    UP,
    ZERO,
    Vec,
    add,
    cross,
    dot,
    length,
    multiply,
    product,
    scale,
    to_world,
    turn,
    turn_between,
)
from ..physics.wheels import Wheel, Wheels
from ..shapes.figure import prop_figure
from .sample import LaneSample
from .sketch import Arrow, Copy, Curve, Label, Sketch
from .vectors import MOMENTUM_LENGTH, drawn

_WHEEL_RADIUS, _WHEEL_SPIN = 0.3, 9.0  # A real wheel's spin would be a blur.
_ASIDE = (0.13, 0.075, 0.0)  # to the right in the home view, so that h shows even when it lies along Iω


def wheels(lane: LaneSample, sketch: Sketch) -> None:
    """Each stands on the body's skin, where it can be seen. Wheels on one axis are drawn as one."""
    if not (rotor := lane.dynamics.find(Wheels)):
        return
    shafts: dict[Vec, list[Wheel]] = {}
    for wheel in rotor.wheels:
        shafts.setdefault(next((axis for axis in shafts if dot(axis, wheel.axis) > 0.999), wheel.axis), []).append(
            wheel
        )
    q, full = lane.state.q, max(rotor.most, 0.1 * max(lane.dynamics.inertia))
    for axis, together in shafts.items():
        turned = sum(wheel.integral(lane.time) - wheel.integral(lane.time - lane.age) for wheel in together)
        spun = multiply(turn_between(UP, axis), turn((0.0, 0.0, _WHEEL_SPIN * turned / full % tau)))
        skin = lane.figure.reach(to_world(lane.dynamics.axes, axis))
        sketch.add(
            Copy(prop_figure("props/wheel"), multiply(q, spun), to_world(q, scale(axis, skin)), _WHEEL_RADIUS, 1.0)
        )
    own, stored = (
        drawn(to_world(q, part), lane.scales.momentum, MOMENTUM_LENGTH)
        for part in (product(lane.dynamics.inertia, lane.state.omega), rotor.at(lane.time))
    )
    if length(stored) > 0.02:
        sketch.arrow(Arrow("spin", own, 0.8), "Iω", -1)
        sketch.add(Arrow("wheel", add(add(own, stored), _ASIDE), 1.1, add(own, _ASIDE)))
        sketch.labels.append(Label("wheel", "h", add(add(own, stored, 0.5), _ASIDE)))


def orbit_frame(lane: LaneSample, sketch: Sketch) -> None:
    if orbit := lane.dynamics.find(Orbit):
        outward = orbit.outward(lane.time)
        ahead = cross(UP, outward)
        sketch.add(Curve("quiet", np.array([ZERO, scale(outward, 1.3)]), 0.5))
        sketch.arrow(Arrow("quiet", scale(outward, -1.3), 0.6), "planet")
        sketch.arrow(Arrow("quiet", scale(ahead, 1.15), 0.6), "ahead")


def bearing(lane: LaneSample, sketch: Sketch) -> None:
    """A full-length arrow is the most that any axle through this body could need."""
    dynamics, state = lane.dynamics, lane.state
    if not isinstance(dynamics, OnAxle):
        return
    spin = lane.scales.omega
    most = (max(dynamics.inertia) - min(dynamics.inertia)) / 2 * spin**2 + sum(
        term.most(spin) for term in dynamics.terms
    )
    torque = to_world(state.q, dynamics.constraint(lane.time, state, lane.coupled))
    sketch.arrow(Arrow("coupling", drawn(torque, most or 1.0, 1.3), 1.3), "bearings' τ")
    if not lane.coupled:
        sketch.notes.append("This model's bearings feel no imbalance.")
