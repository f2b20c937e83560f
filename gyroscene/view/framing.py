"""Works out how large the lanes are drawn, and where, so that what is shown just fits."""

from functools import lru_cache
from math import hypot, inf, sqrt
from typing import NamedTuple

from ..explain.sample import LaneSample
from ..explain.sketch import REACH
from ..explain.staging import Travel
from ..kinds.combined import OVERLAYS
from ..physics.hints import has_torques, hidden_support, stored_momentum
from ..physics.measurements import momentum
from ..physics.rotation import Vec, add, length, scale
from ..scene.viewpoint import VIEWS
from .rect import Rect

# These three are the least extents of a drawing, in body radii.
_BODY_EXTENT = 1.04
_EXTENT_WITH_A_PROP = 1.25
_EXTENT_WHEN_FOLLOWED = 1.35  # A camera that follows a body lags behind it.
_HOME_DISTANCE = VIEWS["home"].distance
_CLOSE_DISTANCE = 2.0  # At this distance the lens is at its widest.
_FLIGHT_MARGIN = 1.12  # The factor by which the view is larger than a whole flight.
_LEAST_OF_A_FLIGHT = 0.5  # A loop that plays less of a flight than this is framed by itself.
_UPRIGHT_WITH_L = ("omega", "momentum", "momentum-trail", "torque")  # These need no room at the sides if L is upright.


class DrawnExtent(NamedTuple):
    """An extent is how far from the centre things are drawn, all round and straight up, in body radii."""

    around: float
    up: float


def drawn_extent(show: tuple[str, ...], lanes: list[LaneSample]) -> DrawnExtent:
    """Return how far the overlays reach. With no torque an upright L stays upright, so it needs room only above."""
    upright = all(map(_momentum_stays_upright, lanes))
    least = _EXTENT_WITH_A_PROP if any(lane.staging.props for lane in lanes) else _BODY_EXTENT
    if any(lane.staging.travel for lane in lanes):
        least = _EXTENT_WHEN_FOLLOWED
    return _extent_of(show, least, upright)


def _momentum_stays_upright(lane: LaneSample) -> bool:
    system = lane.system
    if has_torques(system) or hidden_support(system) or stored_momentum(system):
        return False
    start = momentum(system, lane.start)
    return start[2] > 0.85 * length(start)


@lru_cache(maxsize=8)
def _extent_of(show: tuple[str, ...], least: float, upright: bool) -> DrawnExtent:
    around = max([least, *(OVERLAYS[name].reach for name in show if not (upright and name in _UPRIGHT_WITH_L))])
    return DrawnExtent(around, max([around, *(OVERLAYS[name].reach for name in show if name != "torque")]))


def _apparent_radius(radius: float) -> float:
    """Return the tangent of a sphere's angular radius, as seen from the home view."""
    return radius / sqrt(_HOME_DISTANCE**2 - radius**2)


@lru_cache(maxsize=8)
def fit_lens(room: Rect, extent: DrawnExtent, distance: float) -> tuple[float, float, float]:
    """Return the pixel that is straight ahead, and the focal length. The lens widens as the camera closes in.

    `room` is the part of the picture that is clear of text, and `distance` is the camera's, in body radii. At the home
    view's distance, `extent` just fits the room.
    """
    around = _apparent_radius(extent.around)
    up = _apparent_radius(extent.up)
    width = max(room.width, 1.0)
    height = max(room.height, 1.0)
    tight = min(width / (2.1 * around), height / (up + around))
    wide = min(width, height) / (2 * _apparent_radius(REACH))
    fraction = min(max((distance - _CLOSE_DISTANCE) / (_HOME_DISTANCE - _CLOSE_DISTANCE), 0.0), 1.0)
    focal = wide * (tight / wide) ** fraction
    x = (room.left + room.right) / 2
    y = (room.top + room.bottom + fraction * focal * (up - around)) / 2
    return x, y, focal


class Focus(NamedTuple):
    """The focus is the origin and the unit of the camera's target and distance. Both are in body radii."""

    point: Vec  # The origin, in the world's axes.
    scale: float


def whole_flight(lanes: list[LaneSample], period: float | None) -> tuple[Vec, Vec] | None:
    """Return the corners of a box round the flights of all the lanes, in metres, so that they are seen at one scale.

    `period` is the simulated time after which the scene starts again, if it does.
    """
    corners: list[Vec] = []
    for travel in filter(None, (lane.staging.travel for lane in lanes)):
        if period and travel.bounds_until and period < _LEAST_OF_A_FLIGHT * travel.seconds_aloft:
            corners += travel.bounds_until(period)
        else:
            corners += travel.bounds
        if travel.seconds_aloft < inf:  # A body that bounces or rolls beyond its flight is kept in the picture.
            reach = (travel.radius, travel.radius, travel.radius)
            corners += (add(travel.position, reach), add(travel.position, reach, -1))
    if not corners:
        return None
    xs, ys, zs = zip(*corners, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def focus_on(
    travel: Travel, flight: tuple[Vec, Vec], room: Rect, extent: DrawnExtent, wide: float, riding: bool
) -> Focus:
    """Return a focus that follows the body when `wide` is 0, and just fits the whole flight when it is 1.

    `flight` is the box from `whole_flight`. A camera that is `riding` on the body follows it with no lag.
    """
    low, high = flight
    half_width = hypot(high[0] - low[0], high[1] - low[1]) / 2
    aspect = max(room.width, 1.0) / max(room.height, 1.0)
    half_height = (high[2] - low[2]) / 2
    fitting = max(half_width / max(aspect, 1.0), half_height * min(aspect, 1.0)) * _FLIGHT_MARGIN / extent.around
    followed = travel.position if riding else travel.camera_target
    # A body with no gravity drifts for ever, so it drags the box along when it reaches the edge.
    x, y, z = (
        place - min(max(place, least + travel.radius), most - travel.radius)
        for place, least, most in zip(travel.position, low, high, strict=True)
    )
    center = add((x, y, z), add(low, high), 0.5)
    point = add(scale(followed, 1 - wide), center, wide)
    return Focus(scale(point, 1 / travel.radius), max(fitting / travel.radius, 1.0) ** wide)
