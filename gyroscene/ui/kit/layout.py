"""Where everything goes in the window."""

from functools import lru_cache
from typing import Any, NamedTuple, cast

from ...view.rect import Rect
from ...words.page import CAPTION_HEIGHT, SIDE_PANEL_FRACTION, TITLE_HEIGHT

_NOWHERE = Rect(0, 0, 0, 0)


class LayoutRequest(NamedTuple):
    """What must be made room for."""

    lanes: int  # none, on a slide with no stage
    sidebar: str | None  # simulation, equations, alone or talk
    editing: bool  # The slide is then drawn small, beside the sidebar and over the strip.
    panel: bool  # for a slide's words or equations
    banner: bool
    headings: bool
    caption: bool
    hint: bool
    footnote: bool
    scoreboard: bool
    plot_panels: int
    large_plot: bool
    one_world: bool = False  # whether all the lanes are in one picture

    @property
    def large_plot_labels(self) -> bool:
        """Return whether the band has only two or three charts across the window, and so room for larger text."""
        return self.plot_panels in (2, 3) and self.lanes <= 2 and not (self.panel or self.sidebar)


class LaneLayout(NamedTuple):
    header: Rect
    picture: Rect  # all that the 3D view covers, header included
    room: Rect  # the part of it that is clear of text
    scoreboard: Rect
    plot: Rect


class Layout(NamedTuple):
    unit: float  # the scale of the slide's text
    lane_unit: float  # and of the lanes' own
    panel: Rect
    stage: Rect
    clear: Rect  # the part of the stage with no text over it
    footnote: Rect
    hint: Rect
    caption: Rect
    lanes: tuple[LaneLayout, ...] = ()
    narrow: bool = False  # whether a lane's texts must stack
    shared_plot: Rect | None = None  # where the lanes have one between them
    window: Rect = _NOWHERE
    frame: Rect = _NOWHERE  # what the room is to see: all of the window, except in the editor
    banner: Rect = _NOWHERE
    sidebar: Rect = _NOWHERE
    timeline: Rect = _NOWHERE
    strip: Rect = _NOWHERE
    large_plot_labels: bool = False
    plot_backing: Rect | None = None  # A plot beside the body has the 3D picture behind it, which must be hidden.


def ui_scale(size: tuple[int, int], text_size: float) -> float:
    """Sizes follow the window's height, unless it is unusually narrow."""
    return max(min(size[1] / 1080, size[0] / 1440) * text_size, 0.25)


def controls(window: Rect, unit: float, sidebar: str | None, editing: bool) -> tuple[Rect, Rect, Rect, Rect]:
    """The sidebar, the timeline and the strip of slides, and what they leave of the window."""
    if not sidebar:
        return _NOWHERE, _NOWHERE, _NOWHERE, window
    fraction = {"simulation": 0, "talk": 0.3, "equations": 0.42, "alone": 0.52}[sidebar]
    left = int(min(max(fraction * window.width, 440 * unit), 0.6 * window.width))
    timeline = window._replace(left=left, top=window.bottom - min(round(52 * unit), window.height // 2))
    strip_height = min(round(168 * unit), timeline.top // 2) if editing else 0
    strip = timeline._replace(top=timeline.top - strip_height, bottom=timeline.top)
    return window._replace(right=left), timeline, strip, window._replace(left=left, bottom=strip.top)


@lru_cache(maxsize=1)
def arrange(size: tuple[int, int], text_size: float, wants: LayoutRequest) -> Layout:
    window = Rect(0, 0, *size)
    unit = ui_scale(size, text_size)
    sidebar, timeline, strip, area = controls(window, unit, wants.sidebar, wants.editing)
    frame = area.inset(16 * unit).fitted(16 / 9) if wants.editing else window
    size = (int(frame.width), int(frame.height))
    area = frame if wants.editing else area
    unit = ui_scale(size, text_size)
    banner_height = min(round(TITLE_HEIGHT * unit), area.height // 2) if wants.banner else 0
    banner = area._replace(bottom=area.top + banner_height)
    # In the lanes, enlarged text gives way before it squeezes the bodies out.
    for fraction in (1, 2 / 3, 1 / 3, 0):
        lane_unit = ui_scale(size, min(text_size, 1 + fraction * (text_size - 1)))
        layout = _divide(area.width, area.bottom - banner.bottom, size[1], unit, lane_unit, wants)
        rooms = [lane.room for lane in layout.lanes]
        if not rooms or rooms[0].height > size[1] / (3 if rooms[0].top == rooms[-1].top else 4):
            break
    layout = cast(Layout, _moved(layout, area.left, banner.bottom))
    # The picture runs on under the banner.
    lanes = tuple(
        lane._replace(picture=lane.picture._replace(top=area.top)) if lane.picture.top == banner.bottom else lane
        for lane in layout.lanes
    )
    return layout._replace(
        window=window, frame=frame, sidebar=sidebar, banner=banner, lanes=lanes, timeline=timeline, strip=strip
    )


def _moved(part: Any, x: float, y: float) -> Any:
    if isinstance(part, Rect):
        return Rect(part.left + x, part.top + y, part.right + x, part.bottom + y)
    if not isinstance(part, tuple):
        return part
    moved = (_moved(inner, x, y) for inner in part)
    return type(part)(*moved) if hasattr(part, "_fields") else tuple(moved)


def _divide(width: float, floor: float, height: float, unit: float, lane_unit: float, wants: LayoutRequest) -> Layout:
    """From the origin. The picture runs on under all the text, down to the floor."""
    panel_share = SIDE_PANEL_FRACTION if wants.panel else 0
    left = int(width * panel_share if wants.lanes else width)
    bottom = int(floor)

    def band(wanted: bool, tall: float, start: int = left) -> Rect:
        """Taken off the bottom, but never more than half of what is left."""
        nonlocal bottom
        taken = Rect(start, bottom - min(round(tall), bottom // 2) if wanted else bottom, width, bottom)
        bottom = int(taken.top)
        return taken

    caption = band(wants.caption, CAPTION_HEIGHT * unit, 0)
    hint = band(wants.hint, 54 * unit)
    footnote = band(wants.footnote, 36 * lane_unit)
    stage = Rect(left if wants.lanes else 0, 0, width, bottom)
    panel = Rect(0, 0, left, floor)
    bare = Layout(unit, lane_unit, panel, stage, stage, footnote, hint, caption)
    if not wants.lanes:
        return bare
    usual_plot = min(_plot_height(wants) * lane_unit, 0.32 * height)
    if beside := wants.large_plot and wants.lanes == 1 and not (wants.panel or (wants.sidebar and not wants.editing)):
        left = round(0.54 * width)
        plots = Rect(0.02 * width, 0.1 * bottom, left, 0.92 * bottom)
    else:
        plots = band(wants.plot_panels > 0, 0.44 * bottom if wants.large_plot else usual_plot)

    area = Rect(left, 0, width, bottom)
    lanes, narrow = _one_row(area, wants, lane_unit)
    if wants.one_world:
        room = lanes[0].room._replace(top=lanes[0].header.bottom, right=area.right)
        lanes = [lane._replace(picture=area, room=room) for lane in lanes]
    elif wants.lanes == 4 and _body_size((stacked := _two_rows(area, wants, lane_unit))[0]) > _body_size(lanes[0]):
        lanes = stacked
        narrow = True
    clear = Rect(left, min(lanes[0].header.bottom, 116 * lane_unit), width, lanes[-1].room.bottom)
    for index, lane in enumerate(lanes):
        picture = lane.picture._replace(bottom=floor) if lane.picture.bottom == bottom else lane.picture
        column = _cell(plots, index, wants.lanes)
        lanes[index] = lane._replace(picture=picture._replace(left=0) if beside else picture, plot=column)
    return bare._replace(
        clear=clear,
        lanes=tuple(lanes),
        narrow=narrow,
        large_plot_labels=wants.large_plot or wants.large_plot_labels,
        plot_backing=plots.inset(-16 * unit) if beside else None,
        shared_plot=plots if wants.lanes == 4 or wants.one_world else None,
    )


def _plot_height(wants: LayoutRequest) -> int:
    """Return the height of the band of plots, in pixels at 1080 lines."""
    if wants.large_plot_labels:
        return 280
    return 240 if wants.plot_panels > 1 or wants.lanes == 4 else 200


def _cell(area: Rect, column: int, columns: int) -> Rect:
    left, right = (area.left + round(area.width * edge / columns) for edge in (column, column + 1))
    return area._replace(left=left, right=max(right, left + 1))


def _body_size(lane: LaneLayout) -> float:
    """What is drawn is a little taller than it is wide."""
    return min(lane.room.width, lane.room.height / 1.1)


def _one_row(area: Rect, wants: LayoutRequest, unit: float) -> tuple[list[LaneLayout], bool]:
    """Titles above and scores below. Also returns whether the lanes are so narrow that their texts stack."""
    narrow = area.width / wants.lanes < 600 * unit
    wide = area.width / wants.lanes > 700 * unit and not wants.footnote
    top = min(((176 if narrow else 116) if wants.headings else 24) * unit, area.height / 2)
    scoreboard = min((132 if narrow else 66) * unit, area.height / 3)
    bottom = area.bottom - scoreboard if wants.scoreboard else area.bottom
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


def _two_rows(area: Rect, wants: LayoutRequest, unit: float) -> list[LaneLayout]:
    """Each lane's words stand in a column beside its body."""
    middle = round(area.height / 2)
    lanes = []
    for row in (area._replace(bottom=middle), area._replace(top=middle)):
        for cell in (_cell(row, 0, 2), _cell(row, 1, 2)):
            words = cell._replace(right=cell.left + min(340 * unit, cell.width / 2))
            scores = words._replace(top=max(cell.bottom - 142 * unit, cell.top) if wants.scoreboard else cell.bottom)
            room = Rect(words.right, cell.top + 10 * unit, cell.right, cell.bottom - 4 * unit)
            lanes.append(LaneLayout(words._replace(bottom=cell.top + 176 * unit), cell, room, scores, cell))
    return lanes
