"""These overlays suit any body: its arrows and trails, and the ghost that follows Euler's equations."""

from functools import lru_cache
from math import degrees
from typing import Any

import numpy as np

from ..physics.central import central_bodies
from ..physics.hints import force_torques, is_on_a_stand, total_mass
from ..physics.inertia import coupling_torque, ranked_axes
from ..physics.measurements import applied_torque, momentum, poses
from ..physics.rotation import (
    AXES,
    AXIS_NAMES,
    IDENTITY,
    Quat,
    Vec,
    add,
    length,
    scale,
    to_body,
    to_world,
    unit,
)
from ..physics.vectors import Vec3, total
from ..physics.watching import angle_apart
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from .sample import AXIS_TIP, MOMENTUM, ORIENTATION, PRINCIPAL_ROLES, LaneSample
from .sketch import Arrow, Curve, Glass, Label, Sketch
from .staging import posed_parts

# These lengths are staggered, so that all the heads show when the three line up.
_AXIS_LENGTH = 1.08
_PRINCIPAL_LENGTH = 1.25
_OMEGA_LENGTH = 1.24
MOMENTUM_LENGTH = 1.4
_OVERSHOOT = 1.06  # An arrow is cut short at this multiple of its full length.
_TRAIL_GAP = 0.15
_FADED_PART = 2 / 3  # The fraction of a trail, from its old end, over which it fades in.
# h is moved this far to the right in the home view, so that it shows even when it lies along Iω.
_ASIDE = (0.13, 0.075, 0.0)


def arrow_vector(vector: Vec, full: float, size: float) -> Vec:
    """Scale a vector so that a magnitude of `full` gives an arrow of length `size`.

    The lanes share their scales. Only a lane that has blown up goes far beyond `full`, and its arrow is cut short.
    """
    return scale(vector, size / max(full, length(vector) / _OVERSHOOT))


def axes(lane: LaneSample, sketch: Sketch) -> None:
    q = lane.watched.q
    base = lane.watched_center
    size = _AXIS_LENGTH * _fraction_that_fits(base)
    for name, axis in zip(AXIS_NAMES, AXES, strict=True):
        sketch.arrow(Arrow(name, add(base, to_world(q, axis), size), thickness=0.8, base=base), name, side=-1)


def _fraction_that_fits(base: Vec) -> float:
    """Return the fraction of its full length at which an arrow from this point stays on the stage."""
    return max(1 - length(base), 0.4)


def principal_axes(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the principal axes as lines, since they have no direction, and name them by their moments, A ≤ B ≤ C."""
    for axis, letter, rank in zip(ranked_axes(lane.moments), "ABC", PRINCIPAL_ROLES, strict=True):
        role = lane.axis_role(axis)
        tip = to_world(lane.state.q, scale(AXES[axis], _PRINCIPAL_LENGTH))
        sketch.add(Curve(role, np.array([scale(tip, -1), tip]), 1.0))
        sketch.dot(role, tip, radius=0.04)
        distinct = lane.moments.count(lane.moments[axis]) == 1
        sketch.labels.append(Label(role, f"{letter}, {rank}" if distinct else letter, tip))


def center_of_mass(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the centre of mass as a dot, with a label that shows even while the dot is inside the body."""
    centers = [pose.position for pose in poses(lane.system, lane.state)]
    centers[0] = add(centers[0], central_bodies(lane.system)[0].center)  # A pivoted trunk's pose is at its pivot.
    first_moment = total(Vec3(*center) * body.mass for body, center in zip(lane.system.bodies, centers, strict=True))
    point = to_world(lane.state.q, first_moment / (total_mass(lane.system) * lane.figure.radius))
    sketch.dot("text", point, radius=0.05)
    sketch.labels.append(Label("text", "centre of mass", point))


def omega(lane: LaneSample, sketch: Sketch) -> None:
    base = lane.watched_center
    spin = (lane.watched if lane.system.watched else lane.state).world_omega
    shaft = arrow_vector(spin, lane.scales.omega, _OMEGA_LENGTH * _fraction_that_fits(base))
    sketch.arrow(Arrow("omega", add(base, shaft), thickness=1.1, base=base), "ω", side=-1)


def angular_momentum(lane: LaneSample, sketch: Sketch) -> None:
    tip = arrow_vector(momentum(lane.system, lane.state), lane.scales.momentum, MOMENTUM_LENGTH)
    sketch.arrow(Arrow("momentum", tip, thickness=0.95), "L")


def momentum_parts(lane: LaneSample, sketch: Sketch, own: Vec, stored: Vec) -> None:
    """Draw L as the body's own Iω with the stored momentum h on its tip. Both are given in principal axes."""
    own, stored = (
        arrow_vector(to_world(lane.state.q, part), lane.scales.momentum, MOMENTUM_LENGTH) for part in (own, stored)
    )
    sketch.arrow(Arrow("spin", own, thickness=0.8), "Iω", side=-1)
    if length(stored) > 0.02:
        sketch.add(Arrow("wheel", add(add(own, stored), _ASIDE), thickness=1.1, base=add(own, _ASIDE)))
        sketch.labels.append(Label("wheel", "h", add(add(own, stored, 0.5), _ASIDE)))


def torque(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the applied torque.

    A full-length arrow stands for all that acts now, or else for the strongest pulse, so that pulses can be compared.
    """
    system = lane.system
    spin = max(lane.scales.omega, length(lane.state.omega))
    # `bound` is the greatest size that a term can have at this spin, and `during` drops the pulses that are off.
    acting = sum(term.bound(spin) for term in system.during(lane.time).torques) + sum(force_torques(system))
    if acting:
        full = max([acting, *(term.bound(spin) for term in system.torques)])
        tip = to_world(lane.state.q, arrow_vector(applied_torque(system, lane.time, lane.state), full, size=1.4))
        sketch.arrow(Arrow("torque", tip), "τ")


def coupling(lane: LaneSample, sketch: Sketch) -> None:
    """Draw −ω × Iω. The arrow is always at right angles to ω, so it stands on ω's shaft, clear of the body."""
    q = lane.state.q
    inertia = lane.moments
    if max(inertia) == min(inertia):
        sketch.notes.append("With equal moments ω × Iω is always zero.")
        return
    spin = arrow_vector(lane.state.omega, lane.scales.omega, 1 / _OVERSHOOT)  # Its length is at most 1.
    # For a unit ω the term is at most half the spread of the moments, so this too is at most 1 long.
    term = scale(coupling_torque(inertia, spin), 2 / (max(inertia) - min(inertia)))
    base = to_world(q, scale(unit(spin), 1.02))
    tip = add(base, to_world(q, term), 1.25)
    arrow = Arrow("coupling", tip, thickness=1.1, base=base, opacity=1.0 if lane.coupled else 0.35)
    sketch.arrow(arrow, "−ω × Iω" if lane.coupled else "dropped")
    if not lane.coupled:
        sketch.notes.append("This model drops −ω × Iω.")


def trail(lane: LaneSample, sketch: Sketch) -> None:
    if lane.system.watched:
        _draw_limb_trail(lane, sketch)
        return
    radius = _trail_radius(lane.figure, lane.system.own_axes, lane.spin_axis)
    _draw_fading_trail(lane, sketch, axis_role(lane), AXIS_TIP, radius, lane.span / 5)


def _draw_limb_trail(lane: LaneSample, sketch: Sketch) -> None:
    """Draw a limb's trail in the camera's frame. On a turning stand the trail is longer, to show its drift."""
    seconds = 4 * lane.span if any(lane.system.support.imposed_spin) else lane.span / 5
    path = lane.path(seconds)
    points = path[:, AXIS_TIP] / lane.figure.radius
    q = IDENTITY
    if lane.rides_the_stand:
        in_the_stand: Any = to_body(tuple(path[:, ORIENTATION].T), tuple(points.T))
        points = np.column_stack(in_the_stand)
        q = lane.state.q
    sketch.add(Curve("nutation", points, 1.0, _trail_opacity(path, seconds), q))


@lru_cache(maxsize=8)
def _trail_radius(figure: Figure, axes: Quat, spin_axis: Vec) -> float:
    """Return the trail's distance from the centre.

    The trail is at the tip of the axis's arrow, unless the body is so short that way that the trail would seem to float
    apart from it.
    """
    end = figure.size * figure.reach(to_world(axes, spin_axis))
    return float(np.interp(end, (0.0, 0.48, 0.54), (_TRAIL_GAP, 0.48 + _TRAIL_GAP, _AXIS_LENGTH)))


def momentum_trail(lane: LaneSample, sketch: Sketch) -> None:
    _draw_fading_trail(lane, sketch, "momentum", MOMENTUM, MOMENTUM_LENGTH / lane.scales.momentum, 2 * lane.span)


def axis_role(lane: LaneSample) -> str:
    """Return the colour role of the principal axis that is nearest to the lane's spin axis."""
    sizes = list(map(abs, lane.spin_axis))
    return lane.axis_role(sizes.index(max(sizes)))


def _draw_fading_trail(
    lane: LaneSample, sketch: Sketch, role: str, columns: slice, size: float, seconds: float
) -> None:
    path = lane.path(seconds)
    sketch.add(Curve(role, path[:, columns] * size, 1.2, _trail_opacity(path, seconds)))


def _trail_opacity(path: Floats, seconds: float) -> Floats:
    """Return each point's opacity, which fades toward the old end."""
    times = path[:, 0]
    now = float(times[-1])
    oldest = float(times[0]) if len(path) > 1000 else now - seconds  # A fast spin fills the path early.
    return np.interp(times, (oldest, oldest + _FADED_PART * max(now - oldest, 1e-12)), (0.0, 1.0))


def ghost(lane: LaneSample, sketch: Sketch) -> None:
    """Draw a translucent body that follows Euler's equations, unless the lane itself already does."""
    if lane.model.name == "euler" and lane.model.built_in:
        return
    if lane.euler is None:
        sketch.notes.append("Euler's body is too fast to follow here, so there is no ghost.")
        return
    parts = posed_parts(lane.system, lane.figure, lane.limbs, lane.euler)
    for part in parts[1:] if is_on_a_stand(lane.system) else parts:
        size = 1.01 * part.size  # The ghost is a little larger, so that it shows where the two bodies coincide.
        sketch.add(Glass("text", part.figure.proxy, (size,) * 3, opacity=0.22, q=part.q, position=part.position))
    sketch.notes.append(
        f"The ghost is Euler's body: {degrees(angle_apart(lane.system, lane.state, lane.euler)):.0f}° apart."
    )
