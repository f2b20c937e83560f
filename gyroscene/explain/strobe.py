"""The strobe draws the body as it was at equal steps of time."""

from math import ceil, cos, floor, radians, sin, sqrt

import numpy as np

from ..physics.contact import STANDARD_GRAVITY
from ..physics.hints import is_on_a_stand, upright_state
from ..physics.rotation import ZERO, Vec, add, length
from ..shapes.mass import Floats
from ..shapes.shape import as_vec
from .sample import ORIENTATION, POSITION, LaneSample
from .sketch import Copy, Sketch
from .staging import Travel, posed_parts

_COPIES = 10
_FLASHES_A_SPAN = 26
_BODY_SIZE = 0.72
_COPY_SIZE = 0.3
_ARCH_RADIUS = 1.3
_NEWEST_ANGLE = radians(-42)
_OLDEST_ANGLE = radians(240)
_MOST_COPIES = 24
_MOST_OPACITY = 0.55  # A full-sized copy is no more opaque than this, so that it is not taken for the body itself.
_MOST_OPACITY_ON_THE_ARCH = 0.7
_SPACING = 2.1  # The distance between the copies of a moving body, in body radii.
_FACING = radians(30)  # The arch is square to the home view.


def strobe(lane: LaneSample, sketch: Sketch) -> None:
    """Draw fading copies of the body, each with the orientation that it had at one flash."""
    if lane.staging.travel:
        _draw_along_the_path(lane, sketch, lane.staging.travel)
    elif is_on_a_stand(lane.system):
        _draw_in_place(lane, sketch)
    else:
        _draw_along_an_arch(lane, sketch)


def _draw_along_an_arch(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the copies of a body that stays on one spot. Each drifts anticlockwise along an arch as it ages."""
    sketch.body_size = _BODY_SIZE
    interval = lane.span / _FLASHES_A_SPAN
    path = lane.path((_COPIES + 1) * interval)
    latest = floor(lane.time / interval)
    for flash in range(max(latest - _COPIES + 1, 0), latest + 1):
        if flash * interval < path[0, 0] - interval / 2:
            continue
        row = path[np.abs(path[:, 0] - flash * interval).argmin()]
        age = (lane.time / interval - flash) / _COPIES
        angle = _NEWEST_ANGLE + age * (_OLDEST_ANGLE - _NEWEST_ANGLE)
        across = _ARCH_RADIUS * cos(angle)
        up = _ARCH_RADIUS * sin(angle)
        opacity = _MOST_OPACITY_ON_THE_ARCH * min(0.3 + 20 * age, 1 - 0.5 * age, 8 * (1 - age))
        place = (across * cos(_FACING), across * sin(_FACING), up)
        sketch.add(*_copies(lane, row, place, _COPY_SIZE, opacity))


def _copies(lane: LaneSample, row: Floats, place: Vec, size: float, opacity: float) -> list[Copy]:
    """Return a copy of each part of the body, as one row of its path has it. A stand is not copied."""
    w, x, y, z = row[ORIENTATION].tolist()
    state = upright_state(lane.system, float(row[0]))
    joints = list(state.joints)
    positions = iter(row[POSITION.stop if state.position else POSITION.start :].tolist())
    for index in lane.system.free_limbs:
        joints[index] = joints[index]._replace(position=tuple(next(positions) for _ in joints[index].position))
    parts = posed_parts(lane.system, lane.figure, lane.limbs, state._replace(q=(w, x, y, z), joints=tuple(joints)))
    parts = parts[1:] if is_on_a_stand(lane.system) else parts
    return [Copy(part.figure, part.q, add(place, part.position, size), part.size * size, opacity) for part in parts]


def _draw_in_place(lane: LaneSample, sketch: Sketch) -> None:
    """Draw each copy of a mechanism where the mechanism really was, as in a photograph."""
    interval = lane.span / (6 * _FLASHES_A_SPAN)
    path = lane.path(_COPIES * interval)
    for flash in range(ceil(path[0, 0] / interval - 1e-6), floor(lane.time / interval - 0.3) + 1):
        row = path[np.abs(path[:, 0] - flash * interval).argmin()]
        age = (lane.time / interval - flash) / _COPIES
        sketch.add(*_copies(lane, row, ZERO, 1.0, 0.5 * max(1 - age, 0.0)))


def _draw_along_the_path(lane: LaneSample, sketch: Sketch, travel: Travel) -> None:
    """Draw each copy of a moving body where the body really was. The copies are about a body's length apart."""
    low, high = travel.bounds
    speed = max(length(lane.start.velocity or ZERO), 0.7 * sqrt(STANDARD_GRAVITY * (high[2] - low[2])))
    interval = min(_SPACING * travel.radius / speed, lane.span / _FLASHES_A_SPAN)
    path = lane.path(_MOST_COPIES * interval)
    for flash in range(ceil(path[0, 0] / interval - 1e-6), floor(lane.time / interval - 0.3) + 1):
        row = path[np.abs(path[:, 0] - flash * interval).argmin()]
        place = as_vec((row[POSITION] - travel.position) / travel.radius)
        age = (lane.time / interval - flash) / _MOST_COPIES
        sketch.add(*_copies(lane, row, place, 1.0, _MOST_OPACITY * min(1 - 0.4 * age, 8 * (1 - age))))
