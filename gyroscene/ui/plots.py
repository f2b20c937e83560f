"""The plots under the lanes, on shared scales."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, degrees, exp, floor, log10, pi

import numpy as np
from imgui_bundle import imgui, implot

from ..explain.plots import FIRST_COLUMN, PLOTS, Panel
from ..explain.subject import Subject
from ..physics.body import momentum
from ..physics.top import effective_potential, top_of
from ..shapes.mass import Floats
from ..simulation.lane import Lane
from ..simulation.run import Run
from ..simulation.theory import predict
from ..view.rect import Rect
from .ink import SMALL, Ink
from .widgets import round_up, window

Range = tuple[float, float]

_BARE = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame
_GRID_ONLY = implot.AxisFlags_.no_decorations


def _ticks(span: Range, most: float, whole: bool = False) -> list[float]:
    """Round values in the span. Where there is room for few, the two outermost still give the scale."""

    def about(count: float) -> list[float]:
        step = max(round_up((span[1] - span[0]) / max(count, 1)), whole)
        return [index * step for index in range(ceil(span[0] / step), floor(span[1] / step) + 1)]

    ticks, finer = about(most), about(7)
    return ticks if len(ticks) > 1 or len(finer) < 2 else [finer[0], finer[-1]]


def _number(value: float) -> str:
    return f"{value:.5g}".replace("e-0", "e-").replace("e+0", "e").replace("-", "−")


class Plots:
    """ImPlot draws the lines. Labels are our own, so that every lane's plot has the very same frame."""

    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        self._ranges: dict[tuple[str, int], Range] = {}
        self._run: Run | None = None

    def draw(self, name: str, run: Run, lanes: list[tuple[Lane, Subject, Rect]], large: bool, seconds: float) -> None:
        if run is not self._run:
            self._run, self._ranges = run, {}
        self._pixels = self._ink.px(32 if large else SMALL)
        self._count = 0
        whole = lanes[0][2]._replace(right=lanes[-1][2].right)
        if whole.height < 3 * self._pixels or lanes[0][2].width < 6 * self._pixels:
            return
        with window("plots", whole, imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_inputs):
            self._canvas = imgui.get_window_draw_list()
            self._canvas.push_clip_rect(whole[:2], whole[2:])
            if PLOTS[name].panels:
                self._histories(name, run, lanes, seconds)
            else:
                self._wells(lanes)
            self._canvas.pop_clip_rect()

    def _histories(self, name: str, run: Run, lanes: list[tuple[Lane, Subject, Rect]], seconds: float) -> None:
        plot, end = PLOTS[name], max(run.span, run.time * 1.02)
        times = (max(end - plot.spans * run.span, 0.0), end)
        count, points = (
            sum(len(panel.series) for panel in plot.panels),
            int(lanes[0][2].width / self._ink.unit * 0.62),
        )
        series = [
            run.recording(lane).series(FIRST_COLUMN[name], count, times[0], run.time, points) for lane, _, _ in lanes
        ]
        first = 0
        for row, panel in enumerate(plot.panels):
            rows = slice(first, first := first + len(panel.series))
            values = self._shared_range((name, row), panel, [lines[rows] for _, lines in series], seconds)
            for (lane, subject, rect), (when, lines) in zip(lanes, series, strict=True):
                frame = self._frame(rect, row, len(plot.panels))
                self._legend(frame, panel.unit, panel.series + (("slope λ", "text"),) * (name == "growth"))
                with self._axes(frame, times, values, " s" * (row == len(plot.panels) - 1), log=name == "growth"):
                    self._mark_flips(frame, lane, times)
                    if name == "growth":
                        self._predicted_growth(subject, lane)
                    for (_, role), line in zip(panel.series, lines[rows], strict=True):
                        self._line(when, line, role)

    def _shared_range(self, key: tuple[str, int], panel: Panel, lines: list[Floats], seconds: float) -> Range:
        """It grows at once, so that no peak is cut off, and shrinks gently."""
        low = min((float(part.min()) for part in lines if part.size), default=0.0)
        high = max((float(part.max()) for part in lines if part.size), default=0.0)
        margin = max(0.08 * (high - low), (max(panel.least_range, 0.02 * max(-low, high)) - (high - low)) / 2, 1e-150)
        low, high = (low - margin, high + margin) if low or high or panel.least_range else (-1.0, 1.0)
        was, share = self._ranges.get(key, (low, high)), 1 - exp(-3 * seconds)
        self._ranges[key] = (min(low, was[0] + share * (low - was[0])), max(high, was[1] + share * (high - was[1])))
        return self._ranges[key]

    def _frame(self, rect: Rect, row: int = 0, rows: int = 1) -> Rect:
        """Inside the legend above, and the numbers to the left and below."""
        text = self._pixels
        tall = (rect.height - 1.6 * text) / rows
        top = rect.top + 0.2 * text + row * tall
        return Rect(
            round(rect.left + 3.1 * text), round(top + 1.2 * text), round(rect.right - 1.1 * text), round(top + tall)
        )

    def _legend(self, frame: Rect, unit: str, series: tuple[tuple[str, str], ...]) -> None:
        ink, x, y = self._ink, frame.right, frame.top - 1.15 * self._pixels
        for label, role in reversed(series):
            x -= ink.write(self._canvas, x, y, label, self._pixels, role, ink.bold, align=1)[0] + 0.6 * self._pixels
        if ink.measure(unit, self._pixels)[0] < x - frame.left + 2 * self._pixels:
            left = min(frame.left, x - ink.measure(unit, self._pixels)[0])
            ink.write(self._canvas, left, y, unit, self._pixels, "quiet")

    @contextmanager
    def _axes(self, frame: Rect, across: Range, up: Range, across_unit: str, log: bool = False) -> Iterator[None]:
        ink, canvas, text, grid = self._ink, self._canvas, self._pixels, self._ink.color("quiet", 0.16)
        for value in _ticks(up, min(frame.height / (1.25 * text), 7), whole=log):
            y = round(frame.bottom - frame.height * (value - up[0]) / (up[1] - up[0]))
            canvas.add_rect_filled(
                (frame.left, y), (frame.right, y + 1), ink.color("quiet", 0.4) if value == 0 else grid
            )
            ink.write(
                canvas,
                frame.left - 0.3 * text,
                y - text / 2,
                _number(10**value if log else value),
                text,
                "quiet",
                align=1,
            )
        for value in _ticks(across, min(frame.width / (3.2 * text), 9)):
            x = round(_along(frame, across, value))
            canvas.add_rect_filled((x, frame.top), (x + 1, frame.bottom), grid)
            if across_unit:
                ink.write(canvas, x, frame.bottom + 0.2 * text, _number(value) + across_unit, text, "quiet", align=0.5)
        imgui.set_cursor_screen_pos(frame[:2])
        self._count += 1
        self._drawing = implot.begin_plot(f"##{self._count}", (frame.width, max(frame.height, 1)), _BARE)
        try:
            if self._drawing:
                implot.setup_axes("", "", _GRID_ONLY, _GRID_ONLY)
                implot.setup_axes_limits(*across, *up, implot.Cond_.always)
            yield
        finally:
            if self._drawing:
                implot.end_plot()

    def _line(self, x: Floats, y: Floats, role: str, weight: float = 3.0) -> None:
        if self._drawing and len(x):
            spec = implot.Spec(line_color=self._ink.rgba(role), line_weight=weight * self._pixels / 21)
            implot.plot_line("##line", x, y, spec=spec)

    def _mark_flips(self, frame: Rect, lane: Lane, times: Range) -> None:
        size, color = self._ink.px(7), self._ink.color("text", 0.75)
        for time in lane.flips.times[-40:]:
            if time >= times[0]:
                x = round(_along(frame, times, time))
                self._canvas.add_rect_filled((x, frame.top), (x + 1, frame.bottom), self._ink.color("text", 0.35))
                self._canvas.add_triangle_filled(
                    (x - size, frame.top), (x + size, frame.top), (x, frame.top + 1.4 * size), color
                )

    def _predicted_growth(self, subject: Subject, lane: Lane) -> None:
        free = predict(subject.system, subject.start).free
        if free and free.growth_rate and free.growing_nudge:
            start = log10(free.growing_nudge)
            decades = np.array([0.0, 20.0])
            self._line(lane.baseline.time + decades / (free.growth_rate * log10(np.e)), start + decades, "text", 1.6)

    def _wells(self, lanes: list[tuple[Lane, Subject, Rect]]) -> None:
        """The potential is that of the start, so a model that does not conserve it strays from its turning points."""
        subject = lanes[-1][1]
        system, start = subject.system, subject.start
        motion = predict(system, start).nutation
        if motion is None:
            rect = lanes[0][2]._replace(right=lanes[-1][2].right)
            text = "An effective potential needs a symmetric top on a pivot, with no torque but gravity's."
            self._ink.write(
                self._canvas,
                (rect.left + rect.right) / 2,
                rect.top + rect.height / 3,
                text,
                self._pixels,
                "quiet",
                align=0.5,
                wrap=0.9 * rect.width,
            )
            return
        top, vertical = top_of(system), momentum(system, start)[2]

        def height(theta: float) -> float:
            return effective_potential(top, vertical, start.omega[2], theta)

        margin = max(0.45 * (motion.most - motion.least), 0.03)
        thetas = np.linspace(max(motion.least - margin, 1e-4), min(motion.most + margin, pi - 1e-4), 60)
        well = np.array([height(theta) for theta in thetas.tolist()])
        base, level = (float(well.min()), height(motion.most if motion.most < pi - 1e-4 else max(motion.least, 1e-4)))
        depth = max(2 * (level - base), 0.5 * float(np.median(well) - base), 1e-150)
        across, up = (degrees(thetas[0]), degrees(thetas[-1])), (-0.12 * depth, depth)
        for _, subject, rect in lanes:
            frame = self._frame(rect)
            self._legend(frame, "J, against θ", (("V(θ)", "nutation"), ("energy", "text")))
            with self._axes(frame, across, up, "°"):
                self._line(np.degrees(thetas), (well - base).clip(None, 10 * depth), "nutation")
                self._line(np.degrees(motion[:2]), np.full(2, level - base), "text", 1.6)
            theta = subject.angles[0]
            for angle, value, role, radius in (
                *((end, level, "text", 6) for end in motion[:2]),
                (theta, height(theta), "nutation", 11),
            ):
                point = (
                    _along(frame, across, degrees(angle)),
                    frame.bottom - frame.height * (value - base - up[0]) / (up[1] - up[0]),
                )
                if frame.holds(*point):
                    self._canvas.add_circle_filled(point, radius * self._ink.unit, self._ink.color(role))


def _along(frame: Rect, span: Range, value: float) -> float:
    return frame.left + frame.width * (value - span[0]) / (span[1] - span[0])
