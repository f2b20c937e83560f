"""Where everything goes in the window."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...view.rect import Rect


class Wants(NamedTuple):
    """What must be made room for."""

    lanes: int
    side: str | None  # simulation, equations, alone or slide
    timeline: bool
    caption: bool
    footnote: bool
    scoreboard: bool
    plot_panels: int
    large_plot: bool


class LaneLayout(NamedTuple):
    header: Rect
    picture: Rect  # all that the 3D view covers, header included
    room: Rect  # the part of it that is clear of text
    scoreboard: Rect
    plot: Rect


class Layout(NamedTuple):
    window: Rect
    side: Rect
    stage: Rect
    lanes: tuple[LaneLayout, ...]
    lane_unit: float  # the scale of the lanes' own text
    narrow: bool  # whether a lane's texts must stack
    footnote: Rect
    caption: Rect
    timeline: Rect


def unit_for(size: tuple[int, int], text_size: float) -> float:
    """Sizes follow the window's height, unless it is unusually narrow."""
    return max(min(size[1] / 1080, size[0] / 1440) * text_size, 0.25)


@lru_cache(maxsize=1)
def arrange(size: tuple[int, int], text_size: float, wants: Wants) -> Layout:
    """In the lanes, enlarged text gives way before it squeezes the bodies out."""
    for share in (1, 2 / 3, 1 / 3, 0):
        in_lanes = min(text_size, 1 + share * (text_size - 1))
        layout = _divide(size, unit_for(size, text_size), unit_for(size, in_lanes), wants)
        if layout.lanes[0].room.height > size[1] / 3:
            break
    return layout


def _divide(size: tuple[int, int], unit: float, lane_unit: float, wants: Wants) -> Layout:
    width, height = size
    shares = {None: 0, "simulation": 0, "equations": 0.42, "alone": 0.52, "slide": 0.48}
    left = int(min(max(shares[wants.side] * width, 440 * unit * bool(wants.side)), 0.6 * width))
    bottom = height

    def band(tall: float, start: int = left) -> Rect:
        """Taken off the bottom, but never more than half of what is left."""
        nonlocal bottom
        taken = Rect(start, bottom - min(round(tall), bottom // 2), width, bottom)
        bottom = int(taken.top)
        return taken

    timeline = band(52 * unit * wants.timeline)
    caption = band(136 * unit * wants.caption, 0 if wants.side == "slide" else left)
    side = Rect(0, 0, left, bottom if wants.side == "slide" else height)
    footnote = band(36 * lane_unit * wants.footnote)
    stage = Rect(left, 0, width, bottom)
    narrow = stage.width / wants.lanes < 540 * lane_unit
    usual_plot = min((160 + 55 * wants.plot_panels) * lane_unit, 0.32 * height)
    if beside := wants.large_plot and wants.lanes == 1 and not wants.side:
        left = round(0.54 * width)
        plots = Rect(0.02 * width, 0.1 * bottom, left, 0.92 * bottom)
    else:
        plots = band(bool(wants.plot_panels) * (0.44 * bottom if wants.large_plot else usual_plot))
    scores = band((132 if narrow else 70) * lane_unit * wants.scoreboard)
    top = min((176 if narrow else 116) * lane_unit, bottom / 2)
    short_texts = stage.width / wants.lanes > 700 * lane_unit and not wants.footnote

    lanes = []
    edges = [left + round((width - left) * index / wants.lanes) for index in range(wants.lanes + 1)]
    for start, end in pairwise(edges):
        end = max(end, start + 1)
        lanes.append(
            LaneLayout(
                Rect(start, 0, end, top),
                Rect(start, 0, end, bottom),
                Rect(start, top * (0.5 if short_texts else 1.1), end, bottom),
                scores._replace(left=start, right=end),
                plots if beside else plots._replace(left=start, right=end),
            )
        )
    return Layout(Rect(0, 0, width, height), side, stage, tuple(lanes), lane_unit, narrow, footnote, caption, timeline)
