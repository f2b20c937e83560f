"""Draws one chart. ImPlot draws the lines, but not the labels, so that every lane's chart has the very same frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import isfinite, isnan
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui, implot

from ...shapes.mass import Floats
from ...view.axes import Axis, dashes, ticks
from ...view.rect import Rect
from .painter import Painter

_BARE = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame
_NO_LABELS = implot.AxisFlags_.no_decorations


class _GridLine(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    is_zero: bool
    label_x: float
    label_y: float
    label: str
    align: float


@lru_cache(maxsize=32)
def _grid_lines(frame: Rect, across: Axis, up: Axis, pixels: int) -> list[_GridLine]:
    """Return the level lines and then the upright lines, with their numbers. `pixels` is the text's height."""
    left, top, right, bottom = frame
    lines = []
    most_level_lines = min((bottom - top) / (1.6 * pixels), 7)
    for fraction, label in ticks(up, most_level_lines):
        y = round(bottom - fraction * (bottom - top))
        above_the_corner = min(y - pixels / 2, bottom - 0.8 * pixels)
        lines.append(
            _GridLine((left, y), (right, y + 1), label == "0", left - 0.3 * pixels, above_the_corner, label, align=1)
        )
    most_upright_lines = min((right - left) // (3.2 * pixels), 9)
    for fraction, label in ticks(across, most_upright_lines):
        x = round(left + fraction * (right - left))
        lines.append(_GridLine((x, top), (x + 1, bottom), False, x, bottom + 0.2 * pixels, label, align=0.5))
    return lines


@lru_cache(maxsize=64)
def _line_spec(color: tuple[float, float, float], weight: float, in_pairs: bool) -> implot.Spec:
    flags = implot.LineFlags_.segments.value if in_pairs else 0
    return implot.Spec(line_color=imgui.ImVec4(*color, 1), line_weight=weight, flags=flags)


def _known_segments(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return a line's segments as pairs of points, without those that touch a gap. ImPlot would draw those at NaN."""
    starts = np.flatnonzero(~np.isnan(y[:-1] + y[1:]))
    ends = np.column_stack([starts, starts + 1]).ravel()
    return x[ends], y[ends]


@lru_cache(maxsize=16)
def _marker_spec(color: tuple[float, float, float], size: float) -> implot.Spec:
    paint = imgui.ImVec4(*color, 1)
    return implot.Spec(marker=implot.Marker_.circle, marker_size=size, marker_fill_color=paint, marker_line_color=paint)


def draw_why_empty(painter: Painter, rect: Rect, text: str, pixels: int) -> None:
    """Write, in place of a chart, why there is nothing to plot."""
    x = (rect.left + rect.right) / 2
    y = rect.top + rect.height / 4
    painter.write(imgui.get_window_draw_list(), x, y, text, pixels, "quiet", align=0.5, wrap=0.9 * rect.width)


def draw_shared_legend(painter: Painter, rect: Rect, lines: list[tuple[str, str]], pixels: int) -> Rect:
    """Draw one legend for a row of charts, and return the part of the rectangle that is left below."""
    canvas = imgui.get_window_draw_list()
    widths = [painter.measure(label, pixels, painter.bold)[0] + 2.6 * pixels for label, _ in lines]
    x = (rect.left + rect.right - sum(widths)) / 2
    for (label, role), width in zip(lines, widths, strict=True):
        painter.fill(canvas, Rect(x, rect.top + 0.45 * pixels, x + pixels, rect.top + 0.65 * pixels), role)
        painter.write(canvas, x + 1.3 * pixels, rect.top, label, pixels, role, painter.bold)
        x += width
    return rect._replace(top=rect.top + pixels)


class Chart:
    """A chart fills row `row` of `rows` in a rectangle, with a legend above and numbers to the left and below."""

    def __init__(
        self, painter: Painter, pixels: int, rect: Rect, across: Axis, up: Axis, row: int = 0, rows: int = 1
    ) -> None:
        self._painter = painter
        self._pixels = pixels
        self._across = across
        self._up = up
        self._canvas = imgui.get_window_draw_list()
        self._plotting = False
        self._lines: list[tuple[Floats, Floats, str]] = []
        # The margins, in text heights, leave room for a legend over each row and for the numbers on both axes.
        row_height = (rect.height - 1.6 * pixels) / rows
        top = rect.top + 0.2 * pixels + row * row_height
        left = rect.left + 3.1 * pixels
        right = rect.right - 1.1 * pixels
        self.frame = Rect(round(left), round(top + 1.2 * pixels), round(right), round(top + row_height))

    def draw_legend(self, unit: str, series: tuple[tuple[str, str], ...]) -> None:
        """Write the lines' names above the chart at the right, and the unit at the left if there is room."""
        painter = self._painter
        pixels = self._pixels
        x = self.frame.right
        y = self.frame.top - 1.15 * self._pixels
        for label, role in reversed(series):
            label_width, _ = painter.write(self._canvas, x, y, label, pixels, role, painter.bold, align=1)
            x -= label_width + 0.6 * pixels
        unit_width, _ = painter.measure(unit, pixels)
        left = min(self.frame.left, x - unit_width)
        if unit and left > self.frame.left - 2 * pixels:
            painter.write(self._canvas, left, y, unit, pixels, "quiet")

    def draw_title(self, text: str, role: str) -> None:
        y = self.frame.top - 1.15 * self._pixels
        self._painter.write(self._canvas, self.frame.left, y, text, self._pixels, role, self._painter.bold)

    def _draw_grid(self) -> None:
        painter = self._painter
        canvas = self._canvas
        pixels = self._pixels
        colors = painter.color("quiet", 0.16), painter.color("quiet", 0.4)
        for start, end, is_zero, x, y, label, align in _grid_lines(self.frame, self._across, self._up, pixels):
            canvas.add_rect_filled(start, end, colors[is_zero])
            if label:
                painter.write(canvas, x, y, label, pixels, "quiet", None, align)

    @contextmanager
    def plotting(self, name: str) -> Iterator[None]:
        """Draw the grid, and open the ImPlot plot that `draw_line` and `draw_dots` need."""
        self._draw_grid()
        imgui.set_cursor_screen_pos(self.frame[:2])
        self._plotting = implot.begin_plot(f"##{name}", (self.frame.width, max(self.frame.height, 1)), _BARE)
        try:
            if self._plotting:
                implot.setup_axes("", "", _NO_LABELS, _NO_LABELS)
                implot.setup_axes_limits(*self._across[:2], *self._up[:2], implot.Cond_.always)
            yield
        finally:
            if self._plotting:
                implot.end_plot()
        if imgui.is_mouse_pos_valid() and not imgui.get_io().want_capture_mouse:
            self._draw_values_at_pointer(*imgui.get_mouse_pos())

    def _draw_values_at_pointer(self, pointer_x: float, pointer_y: float) -> None:
        """Mark each line where the pointer is, and write its value there."""
        frame = self.frame
        if not frame.contains(pointer_x, pointer_y):
            return
        painter = self._painter
        pixels = self._pixels
        canvas = self._canvas
        x = self._across.low + (pointer_x - frame.left) / frame.width * (self._across.high - self._across.low)
        rows = [(self._across.written(x), "quiet")]
        for xs, ys, role in self._lines:
            if xs[0] <= x <= xs[-1] and isfinite(y := float(np.interp(x, xs, ys))):
                rows.append((self._up.written(y), role))
                self.draw_dot(x, y, role, radius=6)
        painter.fill(canvas, frame._replace(left=round(pointer_x), right=round(pointer_x) + 1), "text", opacity=0.6)
        width = max(painter.measure(text, pixels, painter.bold)[0] for text, _ in rows) + pixels
        fits_on_the_right = pointer_x + width + pixels < frame.right
        left = pointer_x + 0.6 * pixels if fits_on_the_right else pointer_x - width - 0.6 * pixels
        height = (len(rows) + 0.4) * pixels
        top = min(frame.top, frame.bottom - height)
        canvas.push_clip_rect_full_screen()
        painter.fill(canvas, Rect(left, top, left + width, top + height), "panel", opacity=0.94, rounding=6)
        for row, (text, role) in enumerate(rows):
            painter.write(canvas, left + pixels / 2, top + (row + 0.15) * pixels, text, pixels, role, painter.bold)
        canvas.pop_clip_rect()

    def draw_line(self, x: Floats, y: Floats, role: str, weight: float = 3.0, dashed: bool = False) -> None:
        """Draw a line, with a gap wherever y is NaN, and keep it so that the pointer can read its values."""
        if self._plotting and len(x):
            self._lines.append((x, y, role))
            if dashed:
                x, y = dashes(x, y, self._across)
            if has_gaps := isnan(y.sum()):
                x, y = _known_segments(x, y)
            if len(x):
                spec = _line_spec(self._painter.palette[role], weight * self._pixels / 21, has_gaps)
                implot.plot_line("##line", x, y, spec)

    def draw_flags(self, values: list[float]) -> None:
        """Draw an upright line with a pennant at each of these values of the horizontal axis."""
        painter = self._painter
        canvas = self._canvas
        left, top, right, bottom = self.frame
        size = painter.px(7)
        line = painter.color("text", 0.35)
        pennant = painter.color("text", 0.75)
        for value in values:
            x = round(left + (right - left) * self._across.fraction(value))
            canvas.add_rect_filled((x, top), (x + 1, bottom), line)
            canvas.add_triangle_filled((x - size, top), (x + size, top), (x, top + 1.4 * size), pennant)

    def draw_band(self, start: float, end: float, role: str) -> None:
        """Shade the chart faintly between two values of the horizontal axis."""
        left, right = (
            self.frame.left + self.frame.width * min(max(self._across.fraction(x), 0), 1) for x in (start, end)
        )
        if right > left:
            self._painter.fill(self._canvas, self.frame._replace(left=left, right=max(right, left + 2)), role, 0.16)

    def to_pixels(self, x: float, y: float) -> tuple[float, float]:
        frame = self.frame
        return (frame.left + frame.width * self._across.fraction(x), frame.bottom - frame.height * self._up.fraction(y))

    def draw_dot(self, x: float, y: float, role: str, radius: float) -> None:
        point = self.to_pixels(x, y)
        if self.frame.contains(*point):
            self._canvas.add_circle_filled(point, radius * self._painter.unit, self._painter.color(role))

    def draw_dots(self, x: Floats, y: Floats, role: str) -> None:
        if self._plotting and len(x):
            implot.plot_scatter("##dots", x, y, _marker_spec(self._painter.palette[role], 0.17 * self._pixels))
