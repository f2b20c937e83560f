"""This module finds how far free joints let limbs reach, and draws their pins, rails, springs and strings."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from ...explain.sample import LaneSample
from ...explain.staging import LimbShape, PosedPart, stretched
from ...physics.hints import is_on_a_stand
from ...physics.joints import Ball, Hinge, Slide
from ...physics.measurements import Pose, poses
from ...physics.rotation import UP, Vec, add, cross, dot, length, multiply, scale, to_world, turn_between
from ...physics.system import System
from ...physics.vectors import Vec3
from ...shapes import hardware

_FREE_TRAVEL = 4.0  # A slide with no spring is framed for this many radii of what it carries.

# These sizes are in the radii of the whole stage.
_PIN = 0.016
_ROD = 0.009
_STRING = 0.005
_COIL = 0.05
_SPIRAL = 0.11


def _slide_travel(system: System, limbs: Sequence[LimbShape], index: int, has_a_scale: bool) -> float:
    """Return about how far a slide will go, in metres. `index` is its index in `System.parts`.

    A slide with no spring may go on for ever. With `has_a_scale`, the stand's own shape decides how much is framed.
    """
    joint = system.parts[index].joint
    (distance,) = joint.start.position
    (speed,) = joint.start.speed
    place = index + 1  # `System.bodies` has the trunk first, and then the body of each part.
    carried = [limb for limb in limbs if _is_carried_by(system, limb.place, place)]
    if joint.spring:
        mass = sum(system.bodies[limb.place].mass for limb in carried)
        # Add up the start, the swing v/ω that the first speed gives, and a drop to twice the resting sag.
        sag: float = mass * system.gravity * abs(joint.freedoms[0].linear.z) / joint.spring
        return abs(distance) + abs(speed) * sqrt(mass / joint.spring) + 2 * sag
    return abs(distance) + (0.0 if has_a_scale else _FREE_TRAVEL * max(limb.figure.radius for limb in carried))


def _is_carried_by(system: System, place: int, carrier: int) -> bool:
    while place > carrier:
        place = system.parts[place - 1].parent
    return place == carrier


def farthest_reach(system: System, limbs: Sequence[LimbShape], has_a_scale: bool) -> float:
    """Return how far from the trunk's origin any limb can reach, however its free joints move.

    `has_a_scale` says that a stand's own shape sets the size of the picture. A slide with no spring is then counted
    only as far as its start.
    """
    # For each body, this holds its pivot and how far from the origin that pivot can get.
    pivots: dict[int, tuple[Vec, float]] = {0: ((0.0, 0.0, 0.0), 0.0)}
    reach = 0.0
    for limb in limbs:
        part = system.parts[limb.place - 1]
        pivot, distance = pivots[part.parent]
        if isinstance(part.joint, Slide):
            distance += _slide_travel(system, limbs, limb.place - 1, has_a_scale)
        else:
            distance += length(part.joint.anchor - pivot)
            pivot = part.joint.anchor
        pivots[limb.place] = (pivot, distance)
        reach = max(reach, distance + limb.reach_from(part.body.center - pivot))
    return reach


class _Placer(NamedTuple):
    """A placer turns points of the system's bodies into points on the stage."""

    lane: LaneSample
    places: tuple[Pose, ...]

    def direction(self, body: int, direction: Vec) -> Vec:
        return to_world(multiply(self.lane.state.q, self.places[body].q), direction)

    def point(self, body: int, point: Vec) -> Vec:
        center = to_world(self.lane.state.q, self.places[body].position)
        arm = self.direction(body, add(point, self.lane.system.bodies[body].center, -1))
        return scale(add(center, arm), 1 / self.lane.figure.radius)


def hardware_of(lane: LaneSample) -> Iterator[PosedPart]:
    """Yield the pins, rails, springs and strings of a lane's free joints, posed as they are now."""
    system = lane.system
    placer = _Placer(lane, poses(system, lane.state))
    shapes = {limb.place: limb for limb in lane.limbs}
    for index in system.free_limbs:
        joint = system.parts[index].joint
        if isinstance(joint, Slide):
            yield from _rail_and_coil(placer, shapes[index + 1], joint)
        else:
            yield from _pin_and_arm(placer, shapes[index + 1])
        if joint.gear and joint.gear.ratio:
            yield from _string(placer, shapes, index, joint.gear.leader, joint.gear.ratio)


def _pin_and_arm(placer: _Placer, limb: LimbShape) -> Iterator[PosedPart]:
    """Yield the pin or the ball that a limb turns on, with any spring and arm.

    A limb that has a shape brings its own arm. A box or a point mass that stops short of its joint gets a rod.
    """
    lane = placer.lane
    part = lane.system.parts[limb.place - 1]
    body = part.body
    joint = part.joint
    parent = part.parent
    anchor = placer.point(parent, joint.anchor)
    arm = length(body.center - joint.anchor)
    has_its_own_axle = limb.shape and arm < 0.25 * limb.figure.radius  # A wheel or a ring does.
    needs_a_pin = body.mass and not has_its_own_axle
    stops_short = not limb.shape and arm > 0.5 * limb.figure.radius
    if needs_a_pin and stops_short:
        yield from stretched(hardware.rod, _ROD, anchor, placer.point(limb.place, body.center))
    if isinstance(joint, Ball):
        yield PosedPart(hardware.brass_ball(), position=anchor, size=2 * _PIN)
    elif isinstance(joint, Hinge):
        axis = placer.direction(parent, joint.axis)
        q = multiply(multiply(lane.state.q, placer.places[parent].q), turn_between(UP, joint.axis))
        # The pin reaches along the axis to the limb's centre, through the limb if it is at the joint, and a bit more.
        beside = dot(body.center - joint.anchor, joint.axis)
        reaches_the_joint = limb.shape or arm < 1.2 * limb.figure.radius
        thickness = limb.extent_along(joint.axis) if reaches_the_joint else 0.0
        half_length = (abs(beside) + thickness) / lane.figure.radius + 1.5 * _PIN
        if needs_a_pin:  # The pin is scaled by its half length, so its radius is given as a fraction of that.
            yield PosedPart(hardware.pin(round(_PIN / half_length, 3)), q, anchor, half_length)
        if joint.spring:
            yield PosedPart(hardware.spiral_spring(), q, add(anchor, axis, -half_length), _SPIRAL)


def _rail_and_coil(placer: _Placer, limb: LimbShape, joint: Slide) -> Iterator[PosedPart]:
    """Yield a slide's coil spring if it has one, and its rail unless a string or the stand's shape guides it."""
    lane = placer.lane
    part = lane.system.parts[limb.place - 1]
    home = placer.point(part.parent, part.body.center)
    axis = placer.direction(part.parent, joint.axis)
    travel = _slide_travel(lane.system, lane.limbs, limb.place - 1, has_a_scale=False)
    # The rail covers the travel and the limb itself, with a margin, but reaches no more than the stage's radius.
    half_length = min((travel + 2 * limb.figure.radius) / lane.figure.radius + 0.2, 1.0)
    if joint.spring:
        points_up = axis[2] > 0.5  # The spring of an upright slide hangs from the top of the rail.
        fixed_end = add(home, axis, half_length if points_up else -half_length)
        yield from stretched(hardware.coil_spring, _COIL, fixed_end, placer.point(limb.place, part.body.center))
    hangs_on_a_string = any(_string_joins(lane.system, index, limb.place - 1) for index in lane.system.free_limbs)
    stand = lane.tables["body"] if is_on_a_stand(lane.system) else None
    has_its_own_rail = stand and (stand.shape or stand.mesh)
    if part.body.mass and not (hangs_on_a_string or has_its_own_rail):
        yield from stretched(hardware.rod, _ROD, add(home, axis, -half_length), add(home, axis, half_length))


def _string_joins(system: System, index: int, slide: int) -> bool:
    gear = system.parts[index].joint.gear
    return bool(gear and slide in (index, gear.leader))


def _string(
    placer: _Placer, shapes: dict[int, LimbShape], follower: int, leader: int, ratio: float
) -> Iterator[PosedPart]:
    """Yield the string of a gear between a slide and a hinge. It winds on a drum whose radius is metres per radian.

    `follower` and `leader` are indices in `System.parts`. The body of part i is at index i + 1 in `System.bodies`.
    """
    system = placer.lane.system
    follower_slides = isinstance(system.parts[follower].joint, Slide)
    slide, wheel = (follower, leader) if follower_slides else (leader, follower)
    radius = ratio if follower_slides else 1 / ratio
    sliding = system.parts[slide]
    turning = system.parts[wheel]
    if not (isinstance(sliding.joint, Slide) and isinstance(turning.joint, Hinge)):
        return
    along = sliding.joint.axis
    outward = scale(cross(turning.joint.axis, along), radius)
    if turning.parent == slide + 1:  # As in a yo-yo, the wheel rolls down a string that is tied above its start.
        tangent = turning.joint.anchor + outward
        start = placer.point(sliding.parent, tangent - along * (1.3 * shapes[wheel + 1].figure.radius))
        end = placer.point(turning.parent, tangent)
    else:  # As on a pulley, the string runs from the drum's edge to the sliding body.
        start = placer.point(turning.parent, _nearest_on_the_axis(turning.joint, sliding.body.center) - outward)
        end = placer.point(slide + 1, sliding.body.center)
    yield from stretched(hardware.string, _STRING, start, end)


def _nearest_on_the_axis(hinge: Hinge, point: Vec3) -> Vec3:
    return hinge.anchor + hinge.axis * dot(point - hinge.anchor, hinge.axis)
