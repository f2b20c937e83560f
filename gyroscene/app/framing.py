"""How large the lanes are drawn, and where: so that what is shown just fits."""

from collections.abc import Collection
from math import sqrt
from typing import NamedTuple

from ..explain.sample import LaneSample
from ..explain.sketch import REACH
from ..kinds.combined import OVERLAYS
from ..physics.rotation import unit
from ..scene.viewpoint import VIEWS
from ..view.rect import Rect

_BODY = 1.04
_WITH_A_PROP = 1.25
_HOME = VIEWS["home"].distance
_CLOSE = 2.0
_WITH_L = ("omega", "momentum", "momentum-trail", "torque")


class Reach(NamedTuple):
    """How far from the centre things are drawn, in body radii."""

    around: float
    up: float


def reach_of(show: Collection[str], lanes: list[LaneSample]) -> Reach:
    """With no torque an upright L stays upright, with ω near it, so their long arrows need room only above."""
    upright = all(
        not (lane.dynamics.terms or lane.dynamics.support or lane.dynamics.stored_momentum)
        and unit(lane.dynamics.momentum(lane.start))[2] > 0.85
        for lane in lanes
    )
    least = _WITH_A_PROP if any(lane.staging.props for lane in lanes) else _BODY
    around = max([least, *(OVERLAYS[name].reach for name in show if not (upright and name in _WITH_L))])
    return Reach(around, max([around, *(OVERLAYS[name].reach for name in show if name != "torque")]))


def _apparent(radius: float) -> float:
    return radius / sqrt(_HOME**2 - radius**2)


def framed(room: Rect, reach: Reach, distance: float) -> tuple[float, float, float]:
    """The pixel straight ahead, and the focal length. The lens widens as the camera closes in."""
    around = _apparent(reach.around)
    up = _apparent(reach.up)
    width, height = max(room.width, 1.0), max(room.height, 1.0)
    tight = min(width / (2.1 * around), height / (up + around))
    wide = min(width, height) / (2 * _apparent(REACH))
    share = min(max((distance - _CLOSE) / (_HOME - _CLOSE), 0.0), 1.0)
    focal = wide * (tight / wide) ** share
    return (room.left + room.right) / 2, (room.top + room.bottom + share * focal * (up - around)) / 2, focal
