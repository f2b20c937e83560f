"""Lets the speaker grab a body, pull it and let go. Every lane gets the same pull at the same point."""

from ..physics.hand import Hand, spring_for
from ..physics.hints import is_on_a_stand, total_mass
from ..physics.points import BodyPoint, point_motion
from ..physics.rotation import Vec, add, length, scale
from ..simulation.lane import Lane, with_new_baseline
from .player import Player

_FREQUENCY = 12.0  # The natural frequency of the hand's spring, in radians for each real second.
_LONGEST_PULL = 6.0  # The furthest that the hand moves, in body radii.


def _same_point(point: BodyPoint, held: Lane, other: Lane) -> BodyPoint | None:
    """Return the matching point in another lane, scaled to that lane's size, or None if that lane cannot be pulled."""
    names = [body.name for body in other.system.bodies]
    name = held.system.bodies[point.on].name
    body_index = names.index(name) if name in names else 0
    is_the_stand = body_index == 0 and is_on_a_stand(other.system)
    if other.spec.model.recording or not other.spec.model.takes_torques or is_the_stand:
        return None
    return BodyPoint(body_index, scale(point.arm, other.setup.figure.radius / held.setup.figure.radius))


def grab(player: Player, index: int, point: BodyPoint) -> None:
    """Take hold of a point of this lane, and of the same point in every other."""
    now = player.run.now
    held = now.lanes[index]
    # Dividing by the playback speed makes the spring feel the same in slow motion.
    frequency = _FREQUENCY / player.speed
    stiffness, damping = spring_for(held.system, held.state, point, frequency, held.setup.figure.radius)
    lanes = []
    for lane in now.lanes:
        hand = None
        if own_point := _same_point(point, held, lane):
            position = point_motion(lane.system, lane.state, own_point)[0]
            mass_ratio = total_mass(lane.system) / total_mass(held.system)
            hand = Hand(own_point, position, position, mass_ratio * stiffness, mass_ratio * damping)
        lanes.append(lane._replace(hand=hand))
    player.run.change(now._replace(lanes=tuple(lanes)))


def pull(player: Player, shift: Vec) -> None:
    """Move the hand to this far from where it took hold, in the world's axes and in body radii."""
    shift = scale(shift, min(_LONGEST_PULL / (length(shift) or 1.0), 1.0))

    def moved(lane: Lane) -> Lane:
        hand = lane.hand
        return lane._replace(hand=hand and hand._replace(target=add(hand.origin, shift, lane.setup.figure.radius)))

    now = player.run.now
    lanes = tuple(map(moved, now.lanes))
    if any(lane.hand != before.hand for lane, before in zip(lanes, now.lanes, strict=True)):
        player.run.change(now._replace(lanes=lanes))


def release(player: Player) -> None:
    now = player.run.now
    if any(lane.hand for lane in now.lanes):
        player.run.change(now._replace(lanes=tuple(with_new_baseline(lane, now.time) for lane in now.lanes)))
