"""This module draws a stand, and the forces that appear to someone who rides on it."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

import numpy as np

from ...explain.blocks import Block, Formula, Words
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Sketch
from ...explain.staging import Staging, posed_parts
from ...physics.hints import is_on_a_stand, upright_state
from ...physics.joints import Hinge
from ...physics.measurements import instant, traced
from ...physics.rotation import UP, Vec, add, dot, length, scale, to_world, unit
from ...physics.state import State
from ...physics.system import System
from ...physics.vectors import Vec3, cross
from ...shapes.figure import Figure
from ...shapes.hardware import retort_stand
from ...shapes.parts import rotation_matrix
from ..form import LaneParts

_FLOOR = -1.12
_CLEARANCE = 0.14  # The gap between a post and whatever swings past it.
_UPRIGHT_COSINE = 0.7  # A hinge counts as upright if the cosine of its tilt is above this.
_FAR_BEHIND = 0.9  # How far behind a ball joint or a slide its post stands.
_ARROW_LENGTH = 0.8
_AWAY = (-0.5, 0.87, 0.0)  # The direction away from the camera in the home view.


def figure(lane: LaneParts, trunk: Figure) -> Figure:
    """Return the stand's own shape, or else a post that holds the first limb from where it is out of the way."""
    if lane.body.shape:
        return trunk
    joint = lane.system.parts[0].joint
    held = scale(joint.anchor, 1 / trunk.radius)
    # Find all the limbs' vertices, measured from the point that is held.
    _trunk, *limbs = posed_parts(lane.system, trunk, lane.limbs, upright_state(lane.system))
    turned = (limb.figure.proxy.vertices @ rotation_matrix(limb.q).T * limb.size + limb.position for limb in limbs)
    points = np.concatenate(list(turned)) - held
    axis = joint.axis.plain if isinstance(joint, Hinge) else None
    if axis and abs(axis[2]) > _UPRIGHT_COSINE:  # The post stands under an upright hinge, and stops below the limbs.
        top = held = add(held, UP, min(float(points[:, 2].min()), 0.0))
    elif axis:  # The post stands along a level hinge's axis, beyond the limbs, on the side away from the camera.
        away = scale(unit((axis[0], axis[1], 0.0)), 1 if dot(axis, _AWAY) > 0 else -1)
        top = add(held, away, max(float((points @ away).max()), 0.0) + _CLEARANCE)
    else:
        top = add(held, _AWAY, _FAR_BEHIND)
    return replace(retort_stand(top, held, _FLOOR), radius=trunk.radius)


def stage(lane: LaneSample) -> Staging:
    names = ("stand", "world") if lane.tables["stand"].ride else ("stand",)
    frames = dict.fromkeys(names, lane.state.q)
    return lane.staging._replace(floor=lane.figure.extent[0][2] * lane.figure.size, frames=frames)


@traced
def _apparent_accelerations(system: System, state: State) -> tuple[tuple[Vec, Vec, Vec], ...]:
    """Return each body's position, with its Coriolis and its centrifugal acceleration, in the stand's axes."""
    spin = Vec3(*state.omega)
    rows = []
    for motion in instant(system, state).motions:
        frame_velocity = cross(spin, motion.position)
        coriolis = cross(spin, motion.velocity - frame_velocity) * -2.0
        rows.append((motion.position.plain, coriolis.plain, (-cross(spin, frame_velocity)).plain))
    return tuple(rows)


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the Coriolis and centrifugal forces, which exist only while the camera rides in the turning frame."""
    if not (lane.rides_the_stand and any(lane.state.omega)):
        return
    position, coriolis, centrifugal = _apparent_accelerations(lane.system, lane.state)[lane.system.watched]
    radius = lane.figure.radius
    spin = length(lane.state.omega)
    pendulum_coriolis = spin * sqrt(lane.system.gravity * radius) / 2  # This is only a rough size.
    # `full` is the acceleration that a full-length arrow stands for.
    full = max(2 * spin * spin * radius, pendulum_coriolis, length(coriolis))
    base = to_world(lane.state.q, scale(position, 1 / radius))
    for role, label, vector, side in (
        ("coupling", "Coriolis", coriolis, 1),
        ("torque", "centrifugal", centrifugal, -1),
    ):
        sketch.arrow(
            Arrow(role, add(base, to_world(lane.state.q, vector), _ARROW_LENGTH / full), 0.9, base), label, side
        )


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words("To someone who turns with the stand at Ω, two more forces seem to act on a mass at 𝐫."),
        Formula(r"m𝐚 = 𝐅 |− \coupling{2m Ω × 𝐯} |− \torque{m Ω × (Ω × 𝐫)}"),
    ]
    if not is_on_a_stand(lane.system):
        return [*blocks, Words(f"“{lane.title}” has no stand.", "text")]
    coriolis, centrifugal = _apparent_accelerations(lane.system, lane.state)[lane.system.watched][1:]
    return [
        *blocks,
        Formula(r"\words{Coriolis:}\quad |\coupling{(#, #, #)}", coriolis),
        Formula(r"\words{Centrifugal:}\quad |\torque{(#, #, #)}", centrifugal),
        Words("These are in m/s², along the stand's axes. In the world's frame neither of them exists."),
    ]


def _any_stand_turns(lanes: Sequence[LaneSample]) -> bool:
    return any(is_on_a_stand(lane.system) and any(lane.state.omega) for lane in lanes)


OVERLAYS = {
    "rotating-frame": Overlay(
        "Coriolis", "The Coriolis and centrifugal forces, which appear while you ride a turning stand.", _draw, 1.0
    )
}
SECTIONS = {"rotating-frame": Section("The rotating frame", _equations, _any_stand_turns)}
