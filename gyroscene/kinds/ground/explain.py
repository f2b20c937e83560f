"""The contact's overlay, its plots, its equations and its staging."""

from collections.abc import Sequence
from functools import lru_cache
from math import acos, degrees

import numpy as np

from ...bodies.body import Body
from ...explain.blocks import OMEGA, SPIN_UP, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import ORIENTATION, POSITION, LaneSample
from ...explain.sketch import Arrow, Curve, Label, Sketch
from ...explain.staging import Staging
from ...physics.dynamics import Dynamics
from ...physics.rotation import UP, ZERO, Quat, add, cross, dot, length, scale, to_world
from ...physics.track import in_body, in_world
from ...shapes import primitives
from ...shapes.figure import Figure
from ...shapes.parts import rotation_matrix
from ...shapes.surface import joined, shaded
from .contacts import Contact, lowest_points
from .grounded import Grounded, Touch
from .soft import STANDARD_GRAVITY, Soft

_WEIGHT_LENGTH = 0.9  # of an arrow that equals the weight, in body radii
_LONGEST = 1.6
_SLIPPERY = 0.2  # a coefficient of friction whose arrow would hide under the body
_TRACK_POINTS = 500
_THINNEST = 0.04  # of a contact that is drawn as the body


def figure(dynamics: Grounded, body: Body) -> Figure | None:
    """A body with no shape and with round contacts is drawn as those, since the box would not touch the ground."""
    if body.shape or not any(contact.spread for contact in dynamics.contacts):
        return None
    return _ellipsoids(dynamics.contacts, dynamics.axes)


@lru_cache(maxsize=8)
def _ellipsoids(contacts: tuple[Contact, ...], axes: Quat) -> Figure:
    radius = max(contact.reach for contact in contacts)
    own = rotation_matrix(axes)
    surfaces = []
    for contact in contacts:
        solid = primitives.ellipsoid(np.maximum(np.array(contact.radii) / radius, _THINNEST), 0.002)
        turned = own @ np.array(contact.axes or np.eye(3)).T
        surfaces.append(shaded(solid.vertices, solid.faces).mapped(turned, own @ contact.center / radius))
    surface = joined(surfaces)
    return Figure(surface, surface, surface, ZERO, painted=False, radius=radius)


def stage(lane: LaneSample) -> Staging:
    """The flight's bounds grow by how far it slides, or rolls downhill."""
    ground = lane.dynamics
    travel = lane.staging.travel
    assert isinstance(ground, Grounded) and travel
    low, high = travel.bounds
    vx, vy, _ = lane.first.velocity or ZERO
    seconds = 0.6 * length((vx, vy, 0.0)) / STANDARD_GRAVITY / 0.5
    downhill = 12 * travel.radius if ground.slope else 0.0
    x, y = vx * seconds, vy * seconds
    right = high[0] + max(x, 0.0) + downhill
    low = (low[0] + min(x, 0.0), low[1] + min(y, 0.0), min(low[2], -right * ground.normal[0] / ground.normal[2]))
    travel = travel._replace(bounds=(low, (right, high[1] + max(y, 0.0), high[2])), slope=ground.slope)
    return lane.staging._replace(travel=travel, floor=-dot(travel.position, ground.normal) / travel.radius)


def _together(touches: list[Touch]) -> Touch:
    """As one, at the centre of pressure."""
    pressed = sum(touch.normal_force for touch in touches)
    point = friction = slip = ZERO
    for touch in touches:
        share = touch.normal_force / pressed if pressed else 1 / len(touches)
        point = add(point, touch.point, share)
        slip = add(slip, touch.slip, share)
        friction = add(friction, touch.friction)
    return Touch(point, pressed, friction, slip)


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    ground = lane.dynamics
    if not isinstance(ground, Grounded):
        sketch.notes.append("No contact: this lane has no ground.")
        return
    radius = lane.figure.radius
    _track(lane, sketch, ground)
    if not (touches := ground.touches(lane.time, lane.state, lane.coupled)):
        return
    touch = _together(touches)
    point = scale(touch.point, 1 / radius)
    sketch.dot("text", point, 0.045)
    per_newton = _WEIGHT_LENGTH / (ground.mass * (ground.gravity or STANDARD_GRAVITY))
    per_newton = min(per_newton, _LONGEST / (touch.normal_force or 1.0))
    # The normal force pushes up from below, where the body does not hide it.
    below = add(point, ground.normal, -per_newton * touch.normal_force)
    if length(add(point, below, -1)) > 0.02:
        sketch.add(Arrow("text", point, base=below))
        sketch.labels.append(Label("text", "N", add(point, add(below, point, -1), 0.6)))
    if per_newton * length(touch.friction) > 0.04:
        times = 5 if isinstance(ground, Soft) and ground.friction <= _SLIPPERY else 2
        tip = add(point, touch.friction, times * per_newton)
        sketch.arrow(Arrow("torque", tip, 1.1, point), f"friction ×{times}")


def _track(lane: LaneSample, sketch: Sketch, ground: Grounded) -> None:
    """Where it has touched."""
    path = lane.path(lane.span)[-_TRACK_POINTS:]
    q = path[:, ORIENTATION]
    lowest = lowest_points(ground.contacts, in_body(q, np.broadcast_to(ground.normal, (len(q), 3))))
    points = path[:, POSITION] + in_world(q, lowest)
    heights = points @ ground.normal
    radius = lane.figure.radius
    points = (points - np.outer(heights, ground.normal) - (lane.state.position or ZERO)) / radius
    touched = heights < 0.01 * radius
    touched[1:] &= np.linalg.norm(np.diff(points, axis=0), axis=1) < 0.5  # Another corner has taken over.
    touched[:-1] &= touched[1:]
    sketch.add(Curve("coupling", points, 0.9, touched * np.linspace(0.15, 1, len(points))))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    ground = lane.dynamics
    blocks: list[Block] = [
        Words("The ground pushes with F at r from the centre of mass, and so both moves the body and turns it."),
        Formula(r"m\dot{𝐯} = m𝐠 + \torque{𝐅}"),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} = 𝐫 × \torque{{𝐅}}"),
    ]
    if not isinstance(ground, Grounded):
        return [*blocks, Words(f"“{lane.title}” has no ground.", "text")]
    if isinstance(ground, Soft):
        blocks += [
            Words(
                "This is a model too: a stiff spring at depth δ, and a friction that is rounded off at a slip s = 0."
            ),
            Formula(r"N = kδ(1 + c\dot{δ}) |\quad \torque{𝐅} = N𝐧 − μN \frac{𝐬}{(s^2 + ε^2)^{1/2}}"),
        ]
    else:
        blocks += [Words("It never slips, and F is whatever that takes."), Formula(rf"𝐯 + {OMEGA} × 𝐫 = 0")]
    touches = ground.touches(lane.time, lane.state, lane.coupled)
    touch = _together(touches) if touches else Touch(ZERO, 0.0, ZERO, ZERO)
    numbers = (touch.normal_force, length(touch.friction), length(touch.slip))
    return [*blocks, Formula(r"N = # |\quad \torque{\text{friction}} = # |\quad s = #", numbers)]


def _lean(lane: Reading) -> tuple[float, ...]:
    own = lane.now.own
    return (degrees(acos(min(max(to_world(own.q, UP)[2], -1.0), 1.0))), own.world_omega[2])


def _slip(lane: Reading) -> tuple[float, ...]:
    """Of the lowest point, while it is on the ground."""
    ground = lane.dynamics
    assert isinstance(ground, Grounded)
    state = lane.state
    if ground.rolls:
        return (0.0,)
    point = to_world(state.q, ground.lowest(state.q))
    if dot(add(state.position or ZERO, point), ground.normal) > 0.005 * ground.gyration:
        return (0.0,)
    velocity = add(state.velocity or ZERO, cross(state.world_omega, point))
    return (length(add(velocity, ground.normal, -dot(velocity, ground.normal))),)


def _is_grounded(dynamics: Dynamics) -> bool:
    return isinstance(dynamics, Grounded)


OVERLAYS = {"contact": Overlay("Contact", "Where it touches, the forces there, and its track.", _draw, 1.35)}
SECTIONS = {"ground": Section("The ground", _equations)}
PLOTS = {
    "lean": Plot(
        "Tilt and spin",
        "The angle of the body's z from the vertical, and its spin about the vertical.",
        (Panel("", (("tilt (°)", "nutation"),), 1.0), Panel("", (("spin about the vertical (rad/s)", "omega"),), 0.1)),
        _lean,
        spans=8,
        measurable=_is_grounded,
    ),
    "slip": Plot(
        "Slip",
        "How fast the point that touches slides over the ground. Rolling is no slip.",
        (Panel("m/s", (("slip", "torque"),), 1e-3),),
        _slip,
        spans=8,
        measurable=_is_grounded,
    ),
}
