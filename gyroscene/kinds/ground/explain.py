"""This module has the ground's overlay, plots, equations and staging."""

from collections.abc import Sequence
from functools import lru_cache
from math import acos, degrees, hypot

import numpy as np

from ...explain.blocks import OMEGA, SPIN_UP, Block, Formula, Words, gyroscopic
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import ORIENTATION, POSITION, LaneSample
from ...explain.sketch import Arrow, Curve, Label, Sketch
from ...explain.staging import Staging
from ...physics.contact import STANDARD_GRAVITY, ContactLaw, Ground, Rebound, Touch
from ...physics.contact_shapes import Contact, lowest_points
from ...physics.ground import ground_of, lowest_point
from ...physics.hints import radius_of_gyration, total_mass
from ...physics.rolling import Rolling
from ...physics.rotation import UP, ZERO, Quat, add, cross, dot, length, scale, to_world
from ...physics.solvers.exact import touches
from ...physics.system import System
from ...physics.track import in_body, in_world
from ...shapes import primitives
from ...shapes.figure import Figure
from ...shapes.parts import rotation_matrix
from ...shapes.surface import joined, shaded
from ..form import LaneParts

_WEIGHT_LENGTH = 0.9  # The length of the arrow for a force that equals the weight, in body radii.
_LONGEST_ARROW = 1.6
_UNDER_THE_BODY = 0.12  # The friction is drawn a little below the contact, or a flat face would hide it.
_SLIPPERY = 0.2  # Up to this coefficient, the friction's arrow is magnified more, or it would hide under the body.
_TYPICAL_FRICTION = 0.5  # This is only for guessing how far a body slides.
_DOWNHILL_SHOWN = 12  # How much of a slope is framed, in body radii.
# An arrow is left out if it would be shorter than this, in body radii, before any magnification.
_SHORTEST_NORMAL = 0.02
_SHORTEST_FRICTION = 0.04
_TRACK_POINTS = 500
_THINNEST = 0.04  # The least radius that a contact is drawn with, as a fraction of the body's.


def figure(lane: LaneParts, box: Figure) -> Figure:
    """Return the figure to draw.

    A body with round contacts and no shape is drawn as those contacts, since its box would not touch the ground.
    """
    contacts = ground_of(lane.system).contacts[0]
    if lane.body.shape or not any(contact.spread for contact in contacts):
        return box
    return _ellipsoids(contacts, lane.system.own_axes)


@lru_cache(maxsize=8)
def _ellipsoids(contacts: tuple[Contact, ...], axes: Quat) -> Figure:
    """Return a figure with an ellipsoid for each contact. `axes` turns principal axes into the body's own."""
    radius = max(contact.reach for contact in contacts)
    own = rotation_matrix(axes)
    surfaces = []
    for contact in contacts:
        solid = primitives.ellipsoid(np.maximum(np.array(contact.radii) / radius, _THINNEST), 0.002)
        turned = own @ np.array(contact.axes)
        surfaces.append(shaded(solid.vertices, solid.faces).mapped(turned, own @ contact.center / radius))
    surface = joined(surfaces)
    return Figure(surface, surface, surface, ZERO, painted=False, radius=radius)


def stage(lane: LaneSample) -> Staging:
    """Add the ground to the staging, and widen the flight's bounds by how far the body slides or rolls downhill."""
    ground = ground_of(lane.system)
    travel = lane.staging.travel
    assert travel
    (low_x, low_y, low_z), (high_x, high_y, high_z) = travel.bounds
    vx, vy, _ = lane.first.velocity or ZERO
    # Friction stops a slide after v/(μg) seconds, in which it goes half as far as it would at its first speed.
    # The factor of 0.6 is that half, with a margin.
    seconds = 0.6 * length((vx, vy, 0.0)) / STANDARD_GRAVITY / _TYPICAL_FRICTION
    slide_x = vx * seconds
    slide_y = vy * seconds
    downhill = _DOWNHILL_SHOWN * travel.radius if ground.slope else 0.0
    right = high_x + max(slide_x, 0.0) + downhill  # Downhill is +X.
    ground_at_the_right = -right * ground.normal[0] / ground.normal[2]
    low = (low_x + min(slide_x, 0.0), low_y + min(slide_y, 0.0), min(low_z, ground_at_the_right))
    high = (right, high_y + max(slide_y, 0.0), high_z)
    travel = travel._replace(bounds=(low, high), slope=ground.slope)
    return lane.staging._replace(travel=travel, floor=-dot(travel.position, ground.normal) / travel.radius)


def _resultant(touches: list[Touch]) -> Touch:
    """Combine several touches into one, at their centre of pressure."""
    normal_force = sum(touch.normal_force for touch in touches)
    point = friction = slip = ZERO
    for touch in touches:
        weight = touch.normal_force / normal_force if normal_force else 1 / len(touches)
        point = add(point, touch.point, weight)
        slip = add(slip, touch.slip, weight)
        friction = add(friction, touch.friction)
    return Touch(point, normal_force, friction, slip)


def _draw_contact(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the contact's track, and the normal force and the friction where the body touches the ground."""
    system = lane.system
    if not (ground := system.ground):
        sketch.notes.append("No contact: this lane has no ground.")
        return
    radius = lane.figure.radius
    _draw_track(lane, sketch, ground)
    if not (touching := touches(system, lane.time, lane.state, lane.coupled)):
        return
    touch = _resultant(touching)
    point = scale(touch.point, 1 / radius)
    sketch.dot("text", point, radius=0.045)

    # `per_newton` is an arrow's length for each newton. It shrinks in a hard landing, to keep the arrows in view.
    per_newton = _WEIGHT_LENGTH / (total_mass(system) * (system.gravity or STANDARD_GRAVITY))
    per_newton = min(per_newton, _LONGEST_ARROW / (touch.normal_force or 1.0))
    # The normal force pushes up from below, where the body does not hide it.
    below = add(point, ground.normal, -per_newton * touch.normal_force)
    if length(add(point, below, times=-1)) > _SHORTEST_NORMAL:
        sketch.add(Arrow("text", point, base=below))
        down_the_arrow = add(below, point, times=-1)
        sketch.labels.append(Label("text", "N", add(point, down_the_arrow, times=0.6)))
    if per_newton * length(touch.friction) > _SHORTEST_FRICTION:
        magnification = 5 if ground.law and ground.law.friction <= _SLIPPERY else 2
        base = add(point, ground.normal, -_UNDER_THE_BODY)
        tip = add(base, touch.friction, min(magnification * per_newton, _LONGEST_ARROW / length(touch.friction)))
        sketch.arrow(Arrow("torque", tip, thickness=1.1, base=base), f"friction ×{magnification}")


def _draw_track(lane: LaneSample, sketch: Sketch, ground: Ground) -> None:
    """Draw where the trunk has touched. A body with limbs has no track, since its path does not locate the trunk."""
    if lane.limbs:
        return
    path = lane.path(lane.span)[-_TRACK_POINTS:]
    q = path[:, ORIENTATION]
    lowest = lowest_points(ground.contacts[0], in_body(q, np.broadcast_to(ground.normal, (len(q), 3))))
    points = path[:, POSITION] + in_world(q, lowest)
    heights = points @ ground.normal
    radius = lane.figure.radius
    points = (points - np.outer(heights, ground.normal) - (lane.state.position or ZERO)) / radius
    touched = heights < 0.01 * radius
    # The track breaks at a long jump, which means that another corner has taken over.
    touched[1:] &= np.linalg.norm(np.diff(points, axis=0), axis=1) < 0.5
    touched[:-1] &= touched[1:]
    sketch.add(Curve("coupling", points, 0.9, touched * np.linspace(0.15, 1, len(points))))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    ground = lane.system.ground
    blocks: list[Block] = [
        Words("The ground pushes with F at r from the centre of mass, and so both moves the body and turns it."),
        Formula(r"m\dot{𝐯} = m𝐠 + \torque{𝐅}"),
        Formula(rf"{SPIN_UP} + {gyroscopic('𝝎 × 𝐈𝝎', lane.coupled)} = 𝐫 × \torque{{𝐅}}"),
    ]
    if not ground:
        return [*blocks, Words(f"“{lane.title}” has no ground.", "text")]
    if ground.law:
        blocks += _law(ground.law)
    else:
        blocks += [Words("It never slips, and F is whatever that takes."), Formula(rf"𝐯 + {OMEGA} × 𝐫 = 0")]
    touching = touches(lane.system, lane.time, lane.state, lane.coupled)
    touch = _resultant(touching) if touching else Touch(ZERO, 0.0, ZERO, ZERO)
    numbers = (touch.normal_force, length(touch.friction), length(touch.slip))
    return [*blocks, Formula(r"N = # |\quad \torque{\text{friction}} = # |\quad s = #", numbers)]


def _law(law: ContactLaw) -> list[Block]:
    """Return the words and the formula of a law of contact: its normal force, and its sticking or smooth friction."""
    bounces = isinstance(law.push, Rebound)
    push = r"N = kδ(1 ± \frac{1 − e^2}{1 + e^2})" if bounces else r"N = kδ(1 + c\dot{δ})"
    spring = "a stiff spring at depth δ" + (", which pushes harder going in than coming out" if bounces else "")
    if law.grip.has_a_stretch:
        friction = "Friction holds the slip s at zero for as long as it can."
        return [
            Words(f"This is a model too: {spring}. {friction}"),
            Formula(rf"{push} |\quad \torque{{\text{{friction}}}} ≤ μN"),
        ]
    force = r"\torque{𝐅} = N𝐧 − μN \frac{𝐬}{(s^2 + ε^2)^{1/2}}"
    friction = "Friction is rounded off at a slip s = 0."
    return [Words(f"This is a model too: {spring}. {friction}"), Formula(rf"{push} |\quad {force}")]


def _tilt_and_spin(lane: Reading) -> tuple[float, ...]:
    own = lane.now.own
    cosine = min(max(to_world(own.q, UP)[2], -1.0), 1.0)
    return (degrees(acos(cosine)), own.world_omega[2])


def _slip(lane: Reading) -> tuple[float, ...]:
    """Return how fast the lowest point slides, while it is on the ground."""
    if isinstance(lane.system.support, Rolling):
        return (0.0,)
    body, arm = lowest_point(lane.system, lane.state)
    if body.height + arm.z > 0.005 * radius_of_gyration(lane.system):
        return (0.0,)
    x, y, _ = add(body.velocity, cross(body.omega, arm))
    return (hypot(x, y),)


def _is_grounded(system: System) -> bool:
    return system.ground is not None


OVERLAYS = {
    "contact": Overlay(
        "Contact",
        "Show where the body touches the ground, the forces there, and the track that it leaves.",
        _draw_contact,
        1.35,
    )
}
SECTIONS = {"ground": Section("The ground", _equations)}
PLOTS = {
    "lean": Plot(
        "Tilt and spin",
        "The angle of the body's z from the vertical, and its spin about the vertical.",
        (Panel("", (("tilt (°)", "nutation"),), 1.0), Panel("", (("spin about the vertical (rad/s)", "omega"),), 0.1)),
        _tilt_and_spin,
        spans=8,
        measurable=_is_grounded,
    ),
    "slip": Plot(
        "Slip",
        "How fast the contact point slides over the ground. This is zero while the body rolls.",
        (Panel("m/s", (("slip", "torque"),), 1e-3),),
        _slip,
        spans=8,
        measurable=_is_grounded,
    ),
}
