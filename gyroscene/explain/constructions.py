"""These overlays draw the classic geometry of a free body.

Each construction is built from the start of the run, so a wrong model visibly breaks it.
"""

from functools import lru_cache
from math import cos, sin, sqrt

import numpy as np

from ..physics import features
from ..physics.hints import axis_names, extra_feature, has_torques, locked_moments
from ..physics.inertia import ranked_axes, symmetry_axis
from ..physics.measurements import energies, momentum
from ..physics.rotation import (
    AXES,
    UP,
    Quat,
    Vec,
    add,
    angle_between,
    dot,
    length,
    multiply,
    scale,
    to_world,
    turn_between,
    unit,
)
from ..physics.track import in_body
from ..shapes.mass import Floats
from .sample import BODY_OMEGA, MOMENTUM, ORIENTATION, WORLD_OMEGA, LaneSample
from .sketch import REACH, Arrow, Curve, Glass, Label, Sketch, ball, circle, cone, disc, joined_lines

SPHERE_RADIUS = 1.25
_ELLIPSOID_RADIUS = 1.35
POINSOT_REACH = 1.5
_CONE_LENGTH = 1.35
_SPHERE_AXIS_LENGTH = 1.55
_ABOVE_THE_SPHERE = 1.008  # The path of L is scaled by this, so that the sphere does not hide it.
_MOMENTUM_TOLERANCE = 0.02  # The relative error in L beyond which a note says that L is not kept.
_TOWARD_THE_CAMERA = (0.5, -0.87, 0.0)  # This direction and the next are those of the home view.
_TO_THE_LEFT = (-0.87, -0.5, 0.0)
_VISIBLE_DRIFT = 0.01  # The relative drift beyond which a note says that a point has left its surface.
_LINE_LIFT = 1.004  # A line on a surface is scaled by this, so that the surface does not hide it.
_RING_POINTS = 97
_RING_WIDTHS = (0.22, 0.44, 0.66, 0.86)  # The widths of the curves of constant energy, where the separatrix's is 1.


def _note_if_unavailable(lane: LaneSample, sketch: Sketch, name: str, allows_a_damper: bool = False) -> bool:
    """Add a note that says why a construction does not apply to this lane, and return whether there is one.

    With `allows_a_damper`, the construction also applies to a body whose only extra feature is a damper.
    """
    system = lane.system
    has_only_a_damper = set(system.features) - features.ONE_RIGID_BODY == {features.DAMPER}
    if has_torques(system):
        sketch.notes.append(f"No {name}: under a torque, L and the energy change.")
    elif extra_feature(system) and not (allows_a_damper and has_only_a_damper):
        sketch.notes.append(f"No {name}: it is for one free, rigid body.")
    elif energies(lane.system, lane.start).rotational < 1e-200:
        sketch.notes.append(f"No {name}: the body is not spinning.")
    return bool(sketch.notes)


def _momentum_error(lane: LaneSample) -> float:
    start = momentum(lane.system, lane.start)
    return length(add(momentum(lane.system, lane.state), start, -1)) / length(start)


def _perpendicular_toward(axis: Vec, toward: Vec) -> Vec:
    """Return the unit vector at right angles to `axis` that is nearest to `toward`."""
    return unit(add(toward, unit(axis), -dot(toward, unit(axis))))


def poinsot(lane: LaneSample, sketch: Sketch) -> None:
    """Draw Poinsot's ellipsoid ωᵀIω = 2E, which is fixed in the body and rolls on the fixed plane ω·L̂ = 2E/|L|."""
    if _note_if_unavailable(lane, sketch, "rolling ellipsoid"):
        return
    inertia = lane.moments
    q = lane.state.q
    twice_energy = 2 * energies(lane.system, lane.start).rotational
    start_momentum = momentum(lane.system, lane.start)
    size = _ELLIPSOID_RADIUS / sqrt(twice_energy / min(inertia))  # The drawn length of 1 rad/s.
    x, y, z = (size * sqrt(twice_energy / moment) for moment in inertia)  # The ellipsoid's semi-axes.
    height = size * twice_energy / length(start_momentum)  # The plane's distance from the centre.
    plane_q = turn_between(UP, start_momentum)
    plane_center = scale(unit(start_momentum), height)
    radius = sqrt(POINSOT_REACH**2 - height**2)
    contact = to_world(q, scale(lane.state.omega, size))
    path = lane.path(min(lane.age, 3 * lane.span))

    greatest_omega_squared = float((path[:, WORLD_OMEGA] ** 2).sum(axis=1).max())
    herpolhode_radius = sqrt(max(greatest_omega_squared * size**2 - height**2, 0))
    equator_points, equator_opacity = _equators(x, y, z)

    sketch.body_size = 0.96 * min(x, y, z)  # The body just fits inside the ellipsoid.
    sketch.add(
        Glass("momentum", disc(), (radius, radius, 1), opacity=0.1, q=plane_q, position=plane_center),
        Glass("text", ball(), (x, y, z), opacity=0.1, q=q),
        Curve("momentum", _ring(radius, height), thickness=0.6, opacity=0.7, q=plane_q),
        Curve("quiet", equator_points, thickness=0.4, opacity=equator_opacity, q=q),
        Curve("omega", path[:, BODY_OMEGA] * size, thickness=1.2, q=q),  # The polhode.
        Curve("text", path[:, WORLD_OMEGA] * size, thickness=0.9),  # The herpolhode.
    )
    if length(contact) < REACH:
        sketch.arrow(Arrow("omega", contact, thickness=0.8), "ω", side=-1)
        sketch.dot("omega", contact)
    plane_label_at = add(plane_center, _perpendicular_toward(start_momentum, _TOWARD_THE_CAMERA), 0.8 * radius)
    leftward = _perpendicular_toward(start_momentum, _TO_THE_LEFT)
    sketch.labels += [
        Label("momentum", "invariable plane", plane_label_at, side=0),
        Label("omega", "polhode", to_world(q, scale(lane.start.omega, size))),
        Label("text", "herpolhode", add(plane_center, leftward, min(herpolhode_radius, radius)), side=-1),
    ]
    if abs(energies(lane.system, lane.state).rotational * 2 / twice_energy - 1) > _VISIBLE_DRIFT:
        sketch.notes.append("The energy has drifted, so ω has left the ellipsoid.")
    elif not lane.coupled or _momentum_error(lane) > _MOMENTUM_TOLERANCE:
        sketch.notes.append("L is not kept here, so the ellipsoid cuts the plane instead of rolling on it.")


@lru_cache(maxsize=16)
def _ring(radius: float, height: float) -> Floats:
    return circle(radius, height)


@lru_cache(maxsize=8)
def _equators(x: float, y: float, z: float) -> tuple[Floats, Floats]:
    return joined_lines([np.roll(circle(_LINE_LIFT), shift, axis=1) * (x, y, z) for shift in range(3)])


def sphere(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the sphere on which L moves in the body frame, with the curves of constant energy that L follows."""
    if _note_if_unavailable(lane, sketch, "momentum sphere", allows_a_damper=True):
        return
    q = lane.state.q
    inertia = locked_moments(lane.system)
    draining = bool(lane.system.parts)  # The only part allowed here is a damper, which drains the energy.
    size = _ABOVE_THE_SPHERE * SPHERE_RADIUS / length(momentum(lane.system, lane.start))
    point = scale(momentum(lane.system, lane.state), size)
    path = lane.path(lane.age if draining else min(lane.age, lane.span))

    sketch.body_size = 0.55
    sketch.add(Glass("globe", ball(), (SPHERE_RADIUS,) * 3, opacity=0.8, q=q))
    for pole, thickness, (points, opacity) in _energy_curves(inertia):
        sketch.add(Curve("text" if pole is None else lane.axis_role(pole), points, thickness, opacity, q))
    path_on_the_sphere = in_body(path[:, ORIENTATION], path[:, MOMENTUM]) * size
    sketch.add(Curve("momentum", path_on_the_sphere, thickness=1.3 if draining else 1.8, q=q))
    if length(point) < REACH:
        sketch.dot("momentum", point, radius=0.07)
        sketch.labels.append(Label("momentum", "L", point))
    for index, name in enumerate(axis_names(lane.system)):
        tip = to_world(q, scale(AXES[index], _SPHERE_AXIS_LENGTH))
        on_the_sphere = scale(tip, SPHERE_RADIUS / _SPHERE_AXIS_LENGTH)
        sketch.arrow(Arrow(lane.axis_role(index), tip, thickness=0.8, base=on_the_sphere), name, side=-1)
    if not lane.coupled:
        sketch.notes.append("With no coupling the point never moves along its curve.")
    elif abs(length(point) / _ABOVE_THE_SPHERE / SPHERE_RADIUS - 1) > _VISIBLE_DRIFT:
        sketch.notes.append("|L| has drifted, so the point has left the sphere.")


@lru_cache(maxsize=8)
def _energy_curves(inertia: Vec) -> list[tuple[int | None, float, tuple[Floats, Floats]]]:
    """Return the curves of constant energy on the sphere, as rows of a pole, a thickness and the joined lines.

    Each curve rings a stable axis, its pole, and is an ellipse when seen along that axis. The widest curve is the
    separatrix, whose pole is None.
    """
    least, middle, greatest = ranked_axes(inertia)
    inverse = [min(inertia) / moment for moment in inertia]
    curves: list[tuple[int | None, float, tuple[Floats, Floats]]] = []
    for pole, other in ((least, greatest), (greatest, least)):
        gap = inverse[middle] - inverse[pole]
        if abs(gap) < 1e-9:  # An axis with the same moment as the middle axis has no rings.
            continue

        def opposite_rings(width: float, pole: int = pole, other: int = other, gap: float = gap) -> list[Floats]:
            """Return a ring round each end of the pole. `width` is how far it reaches along the middle axis."""
            ring = circle(width, points=_RING_POINTS)
            points = np.empty((_RING_POINTS, 3))
            points[:, middle] = ring[:, 1]
            points[:, other] = ring[:, 0] * sqrt(gap / (inverse[other] - inverse[pole]))
            points[:, pole] = np.sqrt((1 - points[:, middle] ** 2 - points[:, other] ** 2).clip(0))
            return [sign * _LINE_LIFT * SPHERE_RADIUS * points for sign in (1, -1)]

        rings = [line for width in _RING_WIDTHS for line in opposite_rings(width)]
        curves.append((pole, 0.85, joined_lines(rings)))
        if pole == greatest:
            curves.append((None, 1.15, joined_lines(opposite_rings(1.0))))
    return curves


def cones(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the cones that ω sweeps round L and round the symmetry axis, which touch along ω and roll on each other."""
    if _note_if_unavailable(lane, sketch, "cones"):
        return
    unique_axis = symmetry_axis(lane.moments)
    if unique_axis is None:
        sketch.notes.append("No cones: they need exactly two equal moments.")
        return
    axis = scale(AXES[unique_axis], 1 if dot(AXES[unique_axis], lane.start.omega) >= 0 else -1)
    start_momentum = momentum(lane.system, lane.start)
    sketch.body_size = 0.75
    space_angle = angle_between(start_momentum, lane.start.world_omega)
    contact = scale(unit(lane.state.world_omega), _CONE_LENGTH)
    _draw_cone(sketch, "momentum", "space cone", turn_between(UP, start_momentum), space_angle, contact)
    body_cone_q = multiply(lane.state.q, turn_between(UP, axis))
    _draw_cone(
        sketch, lane.axis_role(unique_axis), "body cone", body_cone_q, angle_between(axis, lane.start.omega), contact
    )
    if not lane.coupled or _momentum_error(lane) > _MOMENTUM_TOLERANCE:
        sketch.notes.append("L is not kept here, so the cones cut through each other instead of rolling.")


def _draw_cone(sketch: Sketch, role: str, name: str, q: Quat, angle: float, contact: Vec) -> None:
    """Draw a labelled cone of half-angle `angle` about the z axis of q. It touches the other cone at `contact`."""
    radius = _CONE_LENGTH * max(sin(angle), 1e-3)
    height = _CONE_LENGTH * max(cos(angle), 1e-3)
    points, opacity = _ribs(radius, height)
    sketch.add(
        Glass(role, cone(), (radius, radius, height), opacity=0.16, q=q),
        Curve(role, points, thickness=0.6, opacity=opacity, q=q),
    )
    middle = to_world(q, (0.0, 0.0, 1.08 * height))
    # The label stands over the rim, as far as possible from the other cone.
    sketch.labels.append(Label(role, name, add(middle, unit(add(middle, contact, -1)), 1.1 * radius)))


@lru_cache(maxsize=16)
def _ribs(radius: float, height: float) -> tuple[Floats, Floats]:
    """Return a cone's rim and a few lines down its side, which show that the cone does not slip."""
    return joined_lines(
        [circle(radius, height), *(np.array([(0, 0, 0), tip]) for tip in circle(radius, height, points=7)[1:])]
    )
