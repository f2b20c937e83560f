"""The gimbals are three nested rings round a body. Each ring turns on the pins of the ring outside it."""

from math import cos, sin

from ..physics.angles import yaw_pitch_roll
from ..physics.rotation import AXES, IDENTITY, UP, ZERO, Vec, cross, length, scale, to_world, turn_onto
from ..shapes.figure import prop_figure
from .sample import LaneSample
from .sketch import Copy, Label, Sketch

_BODY_SIZE = 0.68
_RADII = (1.0, 0.88, 0.76)
_RINGS = ("props/outer-ring", "props/middle-ring", "props/inner-ring")
_LOCKED = 0.09  # Gimbal lock is noted when the sine of the angle between the first and last axes is below this.


def gimbals(lane: LaneSample, sketch: Sketch) -> None:
    """Draw a ring for each of the body's three angles.

    A ring holds its own axis and that of the next ring. When the last axis meets the first, two rings share a plane.
    """
    q = lane.own.q
    if lane.staging.in_top_angles:
        names = ("precession", "nutation", "spin")
        psi = lane.angles[1]
        second_axis = (cos(psi), sin(psi), 0.0)
        third_axis = to_world(q, AXES[2])
        across = to_world(q, AXES[0])
    else:
        names = ("yaw", "pitch", "roll")
        yaw = yaw_pitch_roll(q)[0]
        second_axis = (-sin(yaw), cos(yaw), 0.0)
        third_axis = to_world(q, AXES[0])
        across = to_world(q, AXES[1])
    sketch.body_size = _BODY_SIZE
    sketch.holds_the_body = True
    sketch.add(Copy(prop_figure("props/ring-stand"), IDENTITY, (0.0, 0.0, lane.staging.floor), 1.0, 1.0))
    # The inner ring has no next ring, so `across`, which is fixed in the body, sets its plane.
    axes: tuple[Vec, ...] = (UP, second_axis, third_axis, across)
    roles = ("precession", "nutation", "spin")
    for index, (ring, radius) in enumerate(zip(_RINGS, _RADII, strict=True)):
        pins, next_pins = axes[index : index + 2]
        ring_q = turn_onto(next_pins, cross(pins, next_pins), pins)
        sketch.add(Copy(prop_figure(ring, always_fine=True), ring_q, ZERO, radius, 1.0))
        sketch.labels.append(Label(roles[index], names[index], scale(pins, radius + 0.14)))
    if length(cross(UP, third_axis)) < _LOCKED:
        sketch.notes.append("Gimbal lock: two rings lie in one plane, and one way of turning is lost.")
