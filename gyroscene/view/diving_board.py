"""Builds the diving board that the `pool` backdrop puts under a body which starts in the air."""

from functools import lru_cache
from math import atan2

import numpy as np

from ..explain.sample import LaneSample
from ..explain.staging import PosedPart, posed_parts
from ..physics.rotation import UP, Vec, add, scale, to_body, turn
from ..shapes import primitives
from ..shapes.figure import Figure
from ..shapes.hardware import bar, figure_from
from ..shapes.surface import SATIN, Color, Surface, shaded

# Lengths are in body radii.
_LENGTH = 2.6
_WIDTH = 0.46
_THICKNESS = 0.06
_OVERHANG = 0.04  # How far the tip reaches beyond the body's centre.
_TOWER_WIDTH = 0.5
_BOARD_COLOR = (0.5, 0.78, 0.76)
_TOWER_COLOR = (0.5, 0.55, 0.62)


def diving_board(lane: LaneSample) -> tuple[PosedPart, ...]:
    """Return a board whose tip is under the body at t = 0, or nothing if the body does not start above the water."""
    start = lane.first
    if not (lane.staging.travel and start.position and start.velocity):
        return ()
    per_metre = 1 / lane.figure.radius
    parts = posed_parts(lane.system, lane.figure, lane.limbs, start)
    height = start.position[2] * per_metre + min(map(_lowest_point, parts))
    if height < 4 * _THICKNESS:
        return ()
    in_the_world = (start.position[0] * per_metre, start.position[1] * per_metre, height)
    on_the_stage = add(in_the_world, lane.staging.travel.position, -per_metre)
    heading = turn(scale(UP, atan2(start.velocity[1], start.velocity[0])))
    return (PosedPart(_board(round(height, 2)), heading, on_the_stage),)


@lru_cache(maxsize=40)
def _lowest_point(part: PosedPart) -> float:
    """Return the height of a part's lowest point above the body's centre."""
    heights = part.figure.proxy.vertices @ to_body(part.q, UP)
    return part.position[2] + part.size * float(heights.min())


@lru_cache(maxsize=8)
def _board(height: float) -> Figure:
    """Return a board that points along x, with its tip at the origin and its tower standing `height` below."""
    back = _OVERHANG - _LENGTH  # The x of the board's fixed end.
    plank = _block((_LENGTH, _WIDTH, _THICKNESS), (back + _LENGTH / 2, 0.0, -_THICKNESS / 2), _BOARD_COLOR)
    roller = (back + 0.9 * _TOWER_WIDTH, 0.0, -1.6 * _THICKNESS)
    fulcrum = bar(add(roller, (0.0, -0.6 * _WIDTH, 0.0)), add(roller, (0.0, 0.6 * _WIDTH, 0.0)), 0.6 * _THICKNESS)
    top = -2.2 * _THICKNESS  # The z of the tower's top, just under the roller.
    tower_center = (back + _TOWER_WIDTH / 2, 0.0, (top - height) / 2)
    tower = _block((_TOWER_WIDTH, _WIDTH, height + top), tower_center, _TOWER_COLOR)
    clamp = _block((0.12, _WIDTH, -top), (back + 0.06, 0.0, 0.55 * top), _TOWER_COLOR)
    return figure_from(plank, fulcrum, tower, clamp)


def _block(size: Vec, center: Vec, color: Color) -> Surface:
    solid = primitives.box(np.array(size), 0.2 * _THICKNESS)
    return shaded(solid.vertices + center, solid.faces, color, SATIN)
