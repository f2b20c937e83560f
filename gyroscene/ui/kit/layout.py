"""Where everything goes in the window."""

from functools import lru_cache
from typing import NamedTuple

from ...view.rect import Rect


class Wants(NamedTuple):
    """What must be made room for."""

    lanes: int
    side: str | None  # simulation, equations, alone or slide
    timeline: bool
    caption: bool
    hint: bool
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
    clear: Rect  # the part of the stage with no text over it
    lanes: tuple[LaneLayout, ...]
    lane_unit: float  # the scale of the lanes' own text
    narrow: bool  # whether a lane's texts must stack
    shared_plot: Rect | None  # where the lanes have one between them
    footnote: Rect
    hint: Rect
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
        if layout.lanes[0].room.height > size[1] / (3 if layout.lanes[0].room.top == layout.lanes[-1].room.top else 4):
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
    floor = bottom  # The picture runs on under all the text.
    caption = band(136 * unit * wants.caption, 0 if wants.side == "slide" else left)
    hint, footnote = band(54 * unit * wants.hint), band(36 * lane_unit * wants.footnote)
    stage, side = Rect(left, 0, width, bottom), Rect(0, 0, left, height)
    usual_plot = min((125 + 55 * wants.plot_panels) * lane_unit, 0.32 * height)
    if beside := wants.large_plot and wants.lanes == 1 and not wants.side:
        left = round(0.54 * width)
        plots = Rect(0.02 * width, 0.1 * bottom, left, 0.92 * bottom)
    else:
        plots = band(bool(wants.plot_panels) * (0.44 * bottom if wants.large_plot else usual_plot))

    area = Rect(left, 0, width, bottom)
    lanes, narrow = _one_row(area, wants, lane_unit)
    if wants.lanes == 4 and _body_size((stacked := _two_rows(area, wants, lane_unit))[0]) > _body_size(lanes[0]):
        lanes, narrow = stacked, True
    clear = Rect(left, min(lanes[0].header.bottom, 116 * lane_unit), width, lanes[-1].room.bottom)
    for index, lane in enumerate(lanes):
        picture = lane.picture._replace(bottom=floor) if lane.picture.bottom == bottom else lane.picture
        column = _cell(plots, index, wants.lanes)
        lanes[index] = lane._replace(picture=picture._replace(left=0) if beside else picture, plot=column)
    shared, window = plots if wants.lanes == 4 else None, Rect(0, 0, width, height)
    return Layout(
        window, side, stage, clear, tuple(lanes), lane_unit, narrow, shared, footnote, hint, caption, timeline
    )


def _cell(area: Rect, column: int, columns: int) -> Rect:
    left, right = (area.left + round(area.width * edge / columns) for edge in (column, column + 1))
    return area._replace(left=left, right=max(right, left + 1))


def _body_size(lane: LaneLayout) -> float:
    """What is drawn is a little taller than it is wide."""
    return min(lane.room.width, lane.room.height / 1.1)


def _one_row(area: Rect, wants: Wants, unit: float) -> tuple[list[LaneLayout], bool]:
    """Titles above and scores below. Also returns whether the lanes are so narrow that their texts stack."""
    narrow, wide = area.width / wants.lanes < 600 * unit, area.width / wants.lanes > 700 * unit and not wants.footnote
    top = min((176 if narrow else 116) * unit, area.height / 2)
    bottom = area.bottom - min((132 if narrow else 66) * unit * wants.scoreboard, area.height / 3)
    cells = [_cell(area, index, wants.lanes) for index in range(wants.lanes)]
    return [
        LaneLayout(
            cell._replace(bottom=top),
            cell,
            cell._replace(top=top * (0.2 if wide else 1.05), bottom=bottom),
            cell._replace(top=bottom),
            cell,
        )
        for cell in cells
    ], narrow


def _two_rows(area: Rect, wants: Wants, unit: float) -> list[LaneLayout]:
    """Each lane's words stand in a column beside its body."""
    middle, lanes = round(area.height / 2), []
    for row in (area._replace(bottom=middle), area._replace(top=middle)):
        for cell in (_cell(row, 0, 2), _cell(row, 1, 2)):
            words = cell._replace(right=cell.left + min(340 * unit, cell.width / 2))
            scores = words._replace(top=max(cell.bottom - 142 * unit * wants.scoreboard, cell.top))
            room = Rect(words.right, cell.top + 10 * unit, cell.right, cell.bottom - 4 * unit)
            lanes.append(LaneLayout(words._replace(bottom=cell.top + 176 * unit), cell, room, scores, cell))
    return lanes
