"""Overlays for any body: its arrows and trails, and Euler's ghost."""

from math import degrees

import numpy as np

from ..physics.body import coupling_torque, momentum, torque
from ..physics.rotation import AXES, AXIS_NAMES, Vec, add, attitude_angle, length, scale, to_world, unit
from .sample import AXIS_TIP, MOMENTUM, LaneSample
from .sketch import Arrow, Curve, Glass, Sketch

# Staggered, so that all the heads show when the three line up.
_AXIS_LENGTH, _OMEGA_LENGTH, _MOMENTUM_LENGTH = 1.13, 1.36, 1.6


def _drawn(vector: Vec, full: float, size: float) -> Vec:
    """To the lanes' shared scale. Only a lane that has blown up is beyond it, and is cut short."""
    return scale(vector, size / max(full, length(vector) / 1.06))


def axes(lane: LaneSample, sketch: Sketch) -> None:
    for name, axis in zip(AXIS_NAMES, AXES, strict=True):
        sketch.arrow(Arrow(name, to_world(lane.state.q, scale(axis, _AXIS_LENGTH)), 0.8), name, -1)


def omega(lane: LaneSample, sketch: Sketch) -> None:
    tip = _drawn(to_world(*lane.state), lane.scales.omega, _OMEGA_LENGTH)
    sketch.arrow(Arrow("omega", tip, 1.1), "ω", -1)


def angular_momentum(lane: LaneSample, sketch: Sketch) -> None:
    tip = _drawn(momentum(lane.system, lane.state), lane.scales.momentum, _MOMENTUM_LENGTH)
    sketch.arrow(Arrow("momentum", tip, 0.95), "L")


def applied_torque(lane: LaneSample, sketch: Sketch) -> None:
    system = lane.system
    most = sum(map(length, (system.body_torque, system.world_torque, system.weight_moment)))
    if most := most + system.drag * max(lane.scales.omega, length(lane.state.omega)):
        sketch.arrow(Arrow("torque", to_world(lane.state.q, scale(torque(system, lane.state), 1.5 / most))), "τ")


def coupling(lane: LaneSample, sketch: Sketch) -> None:
    """It stands on ω's shaft, clear of the body, since it is always at right angles to ω."""
    (q, spin), inertia = lane.state, lane.system.inertia
    if max(inertia) == min(inertia):
        sketch.notes.append("With equal moments ω × Iω is always zero.")
        return
    spin = _drawn(spin, lane.scales.omega, 1 / 1.06)
    term = scale(coupling_torque(inertia, spin), 2 / (max(inertia) - min(inertia)))
    base = to_world(q, scale(unit(spin), 1.02))
    arrow = Arrow("coupling", add(base, to_world(q, term), 1.25), 1.1, base, 1.0 if lane.model.coupled else 0.35)
    sketch.arrow(arrow, "−ω × Iω" if lane.model.coupled else "dropped")
    if not lane.model.coupled:
        sketch.notes.append("This model drops −ω × Iω.")


def trail(lane: LaneSample, sketch: Sketch) -> None:
    _fading(lane, sketch, axis_role(lane), AXIS_TIP, _AXIS_LENGTH, lane.span / 5)


def momentum_trail(lane: LaneSample, sketch: Sketch) -> None:
    _fading(lane, sketch, "momentum", MOMENTUM, _MOMENTUM_LENGTH / lane.scales.momentum, lane.span / 2)


def axis_role(lane: LaneSample) -> str:
    return AXIS_NAMES[max(range(3), key=lambda axis: abs(lane.spin_axis[axis]))]


def _fading(lane: LaneSample, sketch: Sketch, role: str, columns: slice, size: float, seconds: float) -> None:
    path = lane.path(seconds)
    oldest = path[0, 0] if len(path) > 1000 else path[-1, 0] - seconds  # A fast spin fills the path early.
    freshness = (path[:, 0] - oldest) / max(path[-1, 0] - oldest, 1e-12)
    sketch.add(Curve(role, path[:, columns] * size, 1.2, np.minimum(1.5 * freshness, 1)))


def ghost(lane: LaneSample, sketch: Sketch) -> None:
    if lane.model.name == "euler":
        return
    if lane.euler is None:
        sketch.notes.append("Euler's body is too fast to follow here, so there is no ghost.")
        return
    sketch.add(Glass("text", lane.figure.rough, (1.01, 1.01, 1.01), 0.22, lane.euler.q))
    sketch.notes.append(f"The ghost is Euler's body: {degrees(attitude_angle(lane.state.q, lane.euler.q)):.0f}° apart.")
