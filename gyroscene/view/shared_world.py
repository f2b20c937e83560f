"""Puts several lanes in one world: where each stands, what the camera looks at, and the scale drawn beside them."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor, hypot, tan
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..explain.sample import LaneSample
from ..explain.sketch import Curve, Label, Sketch, joined_lines
from ..physics.rotation import Vec, add, scale
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.shape import as_vec
from ..shapes.surface import Surface
from .axes import LANE_ROLES, round_up
from .framing import DrawnExtent, whole_flight
from .palette import PALETTES
from .rect import Rect

_LANE_SPACING = 2.4  # The distance between two lanes abreast, in radii of the largest body.
_MARGIN = 1.08
_TINT = 0.8  # The fraction of an overlaid body's colour that comes from its lane.
_MOST_LETTERS = 18
_USUAL_EXTENT = 1.15  # Lanes move apart when their drawings reach farther than this, in body radii.
_MOST_SCALE_STEPS = 7


class SharedWorld(NamedTuple):
    """A shared world holds all the lanes in one picture. Its lengths are in metres."""

    origins: list[Vec]  # The origin of each lane's stage.
    center: Vec  # The point that the camera's target is measured from.
    unit: float  # The unit of the camera's distances.
    low: Vec  # This and the next are the corners of a box round all that happens.
    high: Vec


def shared_world(
    lanes: Sequence[LaneSample], abreast: bool, room: Rect, extent: DrawnExtent, wide: float, period: float | None
) -> SharedWorld:
    """Return the world as the camera frames it: round the bodies, or round their whole flights when `wide` is 1.

    With `abreast` the lanes stand in a row, and otherwise all on one spot. `period` is the simulated time after which
    the scene starts again, if it does.
    """
    radius = max(lane.figure.radius for lane in lanes)
    travels = any(lane.staging.travel for lane in lanes)
    across = (0.0, 1.0, 0.0) if travels else (1.0, 0.0, 0.0)  # Bodies that travel usually go along X.
    widening = 1.0 if travels else max(extent.around / _USUAL_EXTENT, 1.0)
    spacing = _LANE_SPACING * radius * widening if abreast else 0.0

    # Stand the lanes in a row, and collect the corners of their bodies and of their flights.
    origins = []
    body_corners: list[Vec] = []
    flight_corners: list[Vec] = []
    for index, lane in enumerate(lanes):
        offset = scale(across, spacing * (index - (len(lanes) - 1) / 2))
        travel = lane.staging.travel
        origins.append(add(offset, travel.position if travel else (0.0, 0.0, -lane.staging.floor * lane.figure.radius)))
        size = lane.figure.radius * (1.2 if travel else extent.around)
        body_corners += (add(origins[-1], (size, size, size), sign) for sign in (-1, 1))
        flight_corners += (add(corner, offset) for corner in whole_flight([lane], period) or ())

    # Blend the two boxes, and find the unit of distance at which the result fits the room.
    whole = _box_round([*body_corners, *flight_corners])
    low, high = (1 - wide) * _box_round(body_corners) + wide * whole
    half_x, half_y, half_z = (high - low) / 2
    aspect = max(room.width, 1.0) / max(room.height, 1.0)
    half_width = hypot(half_x, half_y) if travels else half_x
    depth_allowance = 0.25 * half_y if travels else 0.0
    to_fit_the_width = half_width / max(aspect, 1.0)
    to_fit_the_height = half_z * min(aspect, 1.0) + depth_allowance
    unit = max(max(to_fit_the_width, to_fit_the_height) * _MARGIN / extent.around, radius)
    return SharedWorld(origins, as_vec((low + high) / 2), unit, low=as_vec(whole[0]), high=as_vec(whole[1]))


def _box_round(points: list[Vec]) -> Floats:
    """Return the lowest and the highest corner of the box round these points."""
    return np.array([np.min(points, axis=0), np.max(points, axis=0)])


_tinted_figures: WeakKeyDictionary[Figure, dict[int, Figure]] = WeakKeyDictionary()


def tinted(figure: Figure, lane_index: int) -> Figure:
    """Return a figure in its lane's colour. Its own paint shows through a little, so that it is still seen to turn."""
    by_lane = _tinted_figures.setdefault(figure, {})
    if lane_index not in by_lane:
        by_lane[lane_index] = _repainted(figure, np.array(PALETTES["dark"][LANE_ROLES[lane_index]]))
    return by_lane[lane_index]


def _repainted(figure: Figure, color: Floats) -> Figure:
    def painted(surface: Surface) -> Surface:
        colors = surface.colors.copy()
        colors[:, :3] += _TINT * (color - colors[:, :3])
        return replace(surface, colors=colors)

    return replace(figure, surface=painted(figure.surface), low_poly=painted(figure.low_poly), painted=True)


def name_tag(lane: LaneSample, lane_index: int) -> Sketch:
    return Sketch(labels=[Label(LANE_ROLES[lane_index], lane.title[:_MOST_LETTERS], (0.0, 0.0, 1.25), side=0)])


def with_only_its_path(path: Sketch, lane_index: int, zoom: float) -> Sketch:
    """Return only the path of a lane's centre of mass, in its colour, and as thick as suits the whole world."""
    curves = [mark for mark in path.marks if isinstance(mark, Curve)][:1]
    return Sketch([curve._replace(role=LANE_ROLES[lane_index], thickness=0.9 * zoom) for curve in curves])


def add_scale_lines(sketch: Sketch, world: SharedWorld, lane: LaneSample) -> None:
    """Draw lines across the floor at round distances, in the first lane's stage. A high throw gets heights instead."""
    if not (travel := lane.staging.travel):
        return
    low_x, low_y, _ = world.low
    high_x, high_y, high_z = world.high
    slope = tan(travel.slope)
    lift = 0.012 * world.unit  # The lines are raised so that they are not lost in the floor.
    is_a_throw = not (slope or lane.system.ground) and high_z > high_x - low_x
    start, end = (0.0, high_z) if is_a_throw else (low_x, high_x)
    along = 1.0 if is_a_throw else hypot(1.0, slope)  # A ramp is measured along its surface.
    step = round_up(along * (end - start) / _MOST_SCALE_STEPS)
    lines = []
    for tick in range(ceil(along * start / step), floor(along * end / step) + 1):
        value = tick * step / along
        if is_a_throw:
            ends = [(x, (low_y + high_y) / 2, value) for x in (low_x, high_x)]
        else:
            ends = [(value, y, lift - slope * value) for y in (low_y, high_y)]
        lines.append((np.array(ends) - world.origins[0]) / travel.radius)
        text = f"{tick * step:.3g} m".replace("-", "−")
        sketch.labels.append(Label("quiet", text, as_vec(lines[-1][0]), side=-1 if is_a_throw else 0))
    if lines:
        points, opacities = joined_lines(lines)
        sketch.add(Curve("text", points, thickness=0.8 * world.unit / travel.radius, opacity=0.7 * opacities))
