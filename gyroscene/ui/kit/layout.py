"""Works out where everything goes in the window."""

from functools import lru_cache
from typing import Any, NamedTuple, cast

from ...view.rect import Rect
from ...words.page import CAPTION_HEIGHT, SIDE_PANEL_FRACTION, TITLE_HEIGHT

_NOWHERE = Rect(0, 0, 0, 0)
# Each kind of sidebar asks for this fraction of the window's width.
_SIDEBAR_FRACTIONS = {"simulation": 0, "talk": 0.3, "equations": 0.42, "alone": 0.52}
_MOST_PLOT_FRACTION = 0.32  # The usual band of plots takes at most this fraction of the frame's height.
_LARGE_PLOT_FRACTION = 0.44  # A large plot under the lanes takes this fraction of the height that is left.
_SIDE_PLOT_FRACTION = 0.54  # A large plot beside the body reaches this far across the width.
# These are in pixels at 1080 lines.
_HEADER_HEIGHT = 116
_NARROW_HEADER_HEIGHT = 176
_NARROW_LANE = 600
_WIDE_LANE = 700


class LayoutRequest(NamedTuple):
    """A request lists the things that the window must make room for."""

    lanes: int  # The number of lanes, which is zero on a slide with no stage.
    sidebar: str | None  # A key of `_SIDEBAR_FRACTIONS`, or None if the sidebar is hidden.
    editing: bool  # The slide is then drawn small, beside the sidebar and over the strip.
    panel: bool  # A panel holds a slide's words or equations.
    banner: bool
    headings: bool
    caption: bool
    hint: bool
    footnote: bool
    scoreboard: bool
    plot_panels: int
    large_plot: bool
    one_world: bool = False  # True if all the lanes are in one picture.

    @property
    def large_plot_labels(self) -> bool:
        """Return whether the band has only two or three charts across the window, and so room for larger text."""
        return self.plot_panels in (2, 3) and self.lanes <= 2 and not (self.panel or self.sidebar)


class LaneLayout(NamedTuple):
    header: Rect
    picture: Rect  # All that the 3D view covers, including the header.
    room: Rect  # The part of the picture that is clear of text.
    scoreboard: Rect
    plot: Rect


class Layout(NamedTuple):
    """A layout gives the place of every part of the window, in pixels. A part that is not shown has no area."""

    unit: float  # The scale of the slide's text.
    lane_unit: float  # The scale of the lanes' text.
    panel: Rect
    stage: Rect
    clear: Rect  # The part of the stage with no text over it.
    footnote: Rect
    hint: Rect
    caption: Rect
    lanes: tuple[LaneLayout, ...] = ()
    narrow: bool = False  # True if the lanes are so narrow that their texts must stack.
    shared_plot: Rect | None = None  # The place of the plot, if the lanes share one.
    window: Rect = _NOWHERE
    frame: Rect = _NOWHERE  # The part that the audience sees, which is the whole window except in the editor.
    banner: Rect = _NOWHERE
    sidebar: Rect = _NOWHERE
    timeline: Rect = _NOWHERE
    strip: Rect = _NOWHERE
    large_plot_labels: bool = False
    plot_backing: Rect | None = None  # A plot beside the body has the 3D picture behind it, which must be hidden.


def ui_scale(size: tuple[int, int], text_size: float) -> float:
    """Return the scale of text and controls, which follows the window's height unless the window is very narrow."""
    return max(min(size[1] / 1080, size[0] / 1440) * text_size, 0.25)


def controls(window: Rect, unit: float, sidebar: str | None, editing: bool) -> tuple[Rect, Rect, Rect, Rect]:
    """Return the places of the sidebar, the timeline and the strip of slides, and the area that they leave."""
    if not sidebar:
        return _NOWHERE, _NOWHERE, _NOWHERE, window
    fraction = _SIDEBAR_FRACTIONS[sidebar]
    left = int(min(max(fraction * window.width, 440 * unit), 0.6 * window.width))
    timeline = window._replace(left=left, top=window.bottom - min(round(52 * unit), window.height // 2))
    strip_height = min(round(168 * unit), timeline.top // 2) if editing else 0
    strip = timeline._replace(top=timeline.top - strip_height, bottom=timeline.top)
    return window._replace(right=left), timeline, strip, window._replace(left=left, bottom=strip.top)


@lru_cache(maxsize=1)
def arrange(size: tuple[int, int], text_size: float, wants: LayoutRequest) -> Layout:
    """Return the layout for a window of this size."""
    window = Rect(0, 0, *size)
    controls_unit = ui_scale(size, text_size)
    sidebar, timeline, strip, area = controls(window, controls_unit, wants.sidebar, wants.editing)
    frame = window
    if wants.editing:
        frame = area = area.inset(16 * controls_unit).fitted(16 / 9)
    frame_height = int(frame.height)
    frame_size = (int(frame.width), frame_height)
    unit = ui_scale(frame_size, text_size)
    banner_height = min(round(TITLE_HEIGHT * unit), area.height // 2) if wants.banner else 0
    banner = area._replace(bottom=area.top + banner_height)
    # In the lanes, enlarged text gives way before it squeezes the bodies out.
    for fraction in (1, 2 / 3, 1 / 3, 0):
        lane_unit = ui_scale(frame_size, min(text_size, 1 + fraction * (text_size - 1)))
        layout = _divide(area.width, area.bottom - banner.bottom, frame_height, unit, lane_unit, wants)
        if _has_room_for_the_bodies(layout, frame_height):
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


def _has_room_for_the_bodies(layout: Layout, height: float) -> bool:
    """Return whether a body gets over a third of the frame's height, or a quarter if the lanes are in two rows."""
    if not layout.lanes:
        return True
    first = layout.lanes[0].room
    in_one_row = first.top == layout.lanes[-1].room.top
    return first.height > height / (3 if in_one_row else 4)


def _moved(part: Any, x: float, y: float) -> Any:
    """Return a layout, or any part of a layout, with every rectangle in it shifted by (x, y)."""
    if isinstance(part, Rect):
        return Rect(part.left + x, part.top + y, part.right + x, part.bottom + y)
    if not isinstance(part, tuple):
        return part
    moved = (_moved(inner, x, y) for inner in part)
    return type(part)(*moved) if hasattr(part, "_fields") else tuple(moved)


def _divide(width: float, floor: float, height: float, unit: float, lane_unit: float, wants: LayoutRequest) -> Layout:
    """Return the layout of an area that reaches from the origin to (`width`, `floor`).

    `height` is the height of the whole frame. The 3D picture runs on under all the text, down to `floor`.
    """
    panel_fraction = SIDE_PANEL_FRACTION if wants.panel else 0
    left = int(width * panel_fraction if wants.lanes else width)  # The panel's right edge, where the lanes begin.
    bottom = int(floor)

    def take_band(wanted: bool, band_height: float, start: int = left) -> Rect:
        """Take a band off the bottom, but never more than half of what is left. An unwanted band has no height."""
        nonlocal bottom
        top = bottom - min(round(band_height), bottom // 2) if wanted else bottom
        taken = Rect(start, top, width, bottom)
        bottom = top
        return taken

    caption = take_band(wants.caption, CAPTION_HEIGHT * unit, start=0)
    hint = take_band(wants.hint, 54 * unit)
    footnote = take_band(wants.footnote, 36 * lane_unit)
    stage = Rect(left if wants.lanes else 0, 0, width, bottom)
    panel = Rect(0, 0, left, floor)
    without_lanes = Layout(unit, lane_unit, panel, stage, clear=stage, footnote=footnote, hint=hint, caption=caption)
    if not wants.lanes:
        return without_lanes
    plot_height = min(_plot_height(wants) * lane_unit, _MOST_PLOT_FRACTION * height)
    side_is_taken = wants.panel or (wants.sidebar and not wants.editing)
    plot_is_beside = wants.large_plot and wants.lanes == 1 and not side_is_taken
    if plot_is_beside:
        left = round(_SIDE_PLOT_FRACTION * width)
        plots = Rect(0.02 * width, 0.1 * bottom, left, 0.92 * bottom)
    else:
        plots = take_band(wants.plot_panels > 0, _LARGE_PLOT_FRACTION * bottom if wants.large_plot else plot_height)

    lanes, narrow = _arrange_lanes(Rect(left, 0, width, bottom), wants, lane_unit)
    clear = Rect(left, min(lanes[0].header.bottom, _HEADER_HEIGHT * lane_unit), width, lanes[-1].room.bottom)
    for index, lane in enumerate(lanes):
        picture = lane.picture._replace(bottom=floor) if lane.picture.bottom == bottom else lane.picture
        if plot_is_beside:
            picture = picture._replace(left=0)
        lanes[index] = lane._replace(picture=picture, plot=_cell(plots, index, wants.lanes))
    return without_lanes._replace(
        clear=clear,
        lanes=tuple(lanes),
        narrow=narrow,
        large_plot_labels=wants.large_plot or wants.large_plot_labels,
        plot_backing=plots.inset(-16 * unit) if plot_is_beside else None,
        shared_plot=plots if wants.lanes == 4 or wants.one_world else None,
    )


def _arrange_lanes(area: Rect, wants: LayoutRequest, unit: float) -> tuple[list[LaneLayout], bool]:
    """Return the lanes' layouts, and whether they are narrow. Four lanes take two rows if that enlarges the bodies."""
    lanes, narrow = _one_row(area, wants, unit)
    if wants.one_world:
        room = lanes[0].room._replace(top=lanes[0].header.bottom, right=area.right)
        return [lane._replace(picture=area, room=room) for lane in lanes], narrow
    if wants.lanes == 4:
        stacked = _two_rows(area, wants, unit)
        if _body_size(stacked[0]) > _body_size(lanes[0]):
            return stacked, True
    return lanes, narrow


def _plot_height(wants: LayoutRequest) -> int:
    """Return the height of the band of plots, in pixels at 1080 lines."""
    if wants.large_plot_labels:
        return 280
    return 240 if wants.plot_panels > 1 or wants.lanes == 4 else 200


def _cell(area: Rect, column: int, columns: int) -> Rect:
    left, right = (area.left + round(area.width * edge / columns) for edge in (column, column + 1))
    return area._replace(left=left, right=max(right, left + 1))


def _body_size(lane: LaneLayout) -> float:
    """Return the width at which a body fits its lane. What is drawn is a little taller than it is wide."""
    return min(lane.room.width, lane.room.height / 1.1)


def _one_row(area: Rect, wants: LayoutRequest, unit: float) -> tuple[list[LaneLayout], bool]:
    """Return the lanes side by side, with titles above and scores below, and whether the lanes are narrow."""
    narrow = area.width / wants.lanes < _NARROW_LANE * unit
    wide = area.width / wants.lanes > _WIDE_LANE * unit and not wants.footnote
    header_height = 24
    if wants.headings:
        header_height = _NARROW_HEADER_HEIGHT if narrow else _HEADER_HEIGHT
    top = min(header_height * unit, area.height / 2)
    scoreboard_height = min((132 if narrow else 66) * unit, area.height / 3)
    bottom = area.bottom - scoreboard_height if wants.scoreboard else area.bottom
    room_top = top * (0.2 if wide else 1.05)  # In a wide lane, the body can rise beside the title.
    lanes = []
    for index in range(wants.lanes):
        cell = _cell(area, index, wants.lanes)
        header = cell._replace(bottom=top)
        room = cell._replace(top=room_top, bottom=bottom)
        lanes.append(LaneLayout(header, picture=cell, room=room, scoreboard=cell._replace(top=bottom), plot=cell))
    return lanes, narrow


def _two_rows(area: Rect, wants: LayoutRequest, unit: float) -> list[LaneLayout]:
    """Return four lanes in two rows, with each lane's text in a column beside its body."""
    middle = round(area.height / 2)
    lanes = []
    for row in (area._replace(bottom=middle), area._replace(top=middle)):
        for cell in (_cell(row, column=0, columns=2), _cell(row, column=1, columns=2)):
            words = cell._replace(right=cell.left + min(340 * unit, cell.width / 2))
            scores = words._replace(top=max(cell.bottom - 142 * unit, cell.top) if wants.scoreboard else cell.bottom)
            room = Rect(words.right, cell.top + 10 * unit, cell.right, cell.bottom - 4 * unit)
            header = words._replace(bottom=cell.top + _NARROW_HEADER_HEIGHT * unit)
            lanes.append(LaneLayout(header, picture=cell, room=room, scoreboard=scores, plot=cell))
    return lanes
