"""The strobe: the body as it was at equal steps of time, strung out along an arch so that the copies do not overlap."""

from math import cos, floor, radians, sin

import numpy as np

from ..physics.state import State
from .sample import ORIENTATION, LaneSample
from .sketch import Copy, Sketch

_COPIES = 10
_FLASHES_A_SPAN = 26
_BODY_SIZE = 0.72
_COPY_SIZE = 0.3
_ARCH_RADIUS = 1.3
_NEWEST = radians(-42)
_OLDEST = radians(240)
_FACING = radians(30)  # The arch is square to the home view.


def strobe(lane: LaneSample, sketch: Sketch) -> None:
    """Each copy keeps the attitude of its flash. It drifts anticlockwise as it ages, and fades."""
    sketch.body_size = _BODY_SIZE
    interval = lane.span / _FLASHES_A_SPAN
    path = lane.path((_COPIES + 1) * interval)
    latest = floor(lane.time / interval)
    for flash in range(max(latest - _COPIES + 1, 0), latest + 1):
        if flash * interval < path[0, 0] - interval / 2:
            continue
        w, x, y, z = path[np.abs(path[:, 0] - flash * interval).argmin(), ORIENTATION].tolist()
        age = (lane.time / interval - flash) / _COPIES
        angle = _NEWEST + age * (_OLDEST - _NEWEST)
        across = _ARCH_RADIUS * cos(angle)
        up = _ARCH_RADIUS * sin(angle)
        q = lane.dynamics.own(State((w, x, y, z), lane.state.omega)).q
        opacity = min(0.3 + 20 * age, 1 - 0.6 * age, 8 * (1 - age))
        sketch.add(Copy(lane.figure, q, (across * cos(_FACING), across * sin(_FACING), up), _COPY_SIZE, opacity))
