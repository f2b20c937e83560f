"""The strobe draws the body as it was at equal steps of time.

Each of those times is a flash, and flash n is at n intervals from t = 0. The interval follows from the lane's `span`,
which is the time that the motion takes for about a dozen turns.
"""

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
_ROUNDING = 1e-6  # The allowance for rounding, as a fraction of the interval between flashes.
_COPY_DELAY = 0.3  # A copy appears this fraction of an interval after its flash, once the body has moved off it.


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
    times = path[:, 0]
    latest = floor(lane.time / interval)
    for flash in range(max(latest - _COPIES + 1, 0), latest + 1):
        if flash * interval < times[0] - interval / 2:  # The path does not reach back to this flash.
            continue
        row = path[np.abs(times - flash * interval).argmin()]
        age = (lane.time / interval - flash) / _COPIES
        angle = _NEWEST_ANGLE + age * (_OLDEST_ANGLE - _NEWEST_ANGLE)
        across = _ARCH_RADIUS * cos(angle)
        up = _ARCH_RADIUS * sin(angle)
        fading_in = 0.3 + 20 * age
        dimming = 1 - 0.5 * age
        fading_out = 8 * (1 - age)
        opacity = _MOST_OPACITY_ON_THE_ARCH * min(fading_in, dimming, fading_out)
        place = (across * cos(_FACING), across * sin(_FACING), up)
        sketch.add(*_copies(lane, row, place, _COPY_SIZE, opacity))


def _copies(lane: LaneSample, row: Floats, place: Vec, size: float, opacity: float) -> list[Copy]:
    """Return a copy of each part of the body, as one row of its path has it. A stand is not copied."""
    w, x, y, z = row[ORIENTATION].tolist()
    state = upright_state(lane.system, float(row[0]))
    joints = list(state.joints)
    # The joints' positions end the row. They follow the body's position, if it has one.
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
    times = path[:, 0]
    oldest = ceil(times[0] / interval - _ROUNDING)
    latest = floor(lane.time / interval - _COPY_DELAY)
    for flash in range(oldest, latest + 1):
        row = path[np.abs(times - flash * interval).argmin()]
        age = (lane.time / interval - flash) / _COPIES
        sketch.add(*_copies(lane, row, ZERO, size=1.0, opacity=0.5 * max(1 - age, 0.0)))


def _draw_along_the_path(lane: LaneSample, sketch: Sketch, travel: Travel) -> None:
    """Draw each copy of a moving body where the body really was. The copies are about a body's length apart."""
    low, high = travel.bounds
    drop = high[2] - low[2]
    mean_falling_speed = 0.7 * sqrt(STANDARD_GRAVITY * drop)  # This is about half of √(2gh).
    speed = max(length(lane.start.velocity or ZERO), mean_falling_speed)
    interval = min(_SPACING * travel.radius / speed, lane.span / _FLASHES_A_SPAN)
    path = lane.path(_MOST_COPIES * interval)
    times = path[:, 0]
    oldest = ceil(times[0] / interval - _ROUNDING)
    latest = floor(lane.time / interval - _COPY_DELAY)
    for flash in range(oldest, latest + 1):
        row = path[np.abs(times - flash * interval).argmin()]
        place = as_vec((row[POSITION] - travel.position) / travel.radius)
        age = (lane.time / interval - flash) / _MOST_COPIES
        dimming = 1 - 0.4 * age
        fading_out = 8 * (1 - age)
        sketch.add(*_copies(lane, row, place, size=1.0, opacity=_MOST_OPACITY * min(dimming, fading_out)))
