"""The plots under the lanes, on shared scales."""

from math import degrees, e, exp, log10, pi
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from ...explain.plots import FIRST_COLUMN, PLOTS, Panel
from ...explain.sample import LaneSample
from ...physics.body import momentum
from ...physics.theory.top import effective_potential, top_of
from ...simulation.lane import Lane
from ...simulation.run import Run
from ...simulation.theory import predict
from ...simulation.trace import Series
from ...view.rect import Rect
from ..kit.chart import Axis, Chart, Range
from ..kit.painter import SMALL, Painter
from ..kit.widgets import window

_NO_WELL = "An effective potential needs a symmetric top on a pivot, with no torque but gravity's."


class Plotted(NamedTuple):
    lane: Lane
    sample: LaneSample
    rect: Rect


class Plots:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._ranges: dict[tuple[str, int], Range] = {}
        self._run: Run | None = None

    def draw(self, name: str, run: Run, lanes: list[Plotted], large: bool, seconds: float) -> None:
        if run is not self._run:
            self._run, self._ranges = run, {}
        pixels, whole = self._painter.px(32 if large else SMALL), lanes[0].rect._replace(right=lanes[-1].rect.right)
        if whole.height < 3 * pixels or lanes[0].rect.width < 6 * pixels:
            return
        with window("plots", whole, imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_inputs):
            canvas = imgui.get_window_draw_list()
            canvas.push_clip_rect(whole[:2], whole[2:])
            if PLOTS[name].panels:
                self._histories(name, run, lanes, pixels, seconds)
            elif not _wells(self._painter, lanes, pixels):
                x, y = (whole.left + whole.right) / 2, whole.top + whole.height / 3
                self._painter.write(canvas, x, y, _NO_WELL, pixels, "quiet", align=0.5, wrap=0.9 * whole.width)
            canvas.pop_clip_rect()

    def _histories(self, name: str, run: Run, lanes: list[Plotted], pixels: int, seconds: float) -> None:
        plot, end, growth = PLOTS[name], max(run.span, run.time * 1.02), name == "growth"
        start, points = max(end - plot.spans * run.span, 0.0), int(0.62 * lanes[0].rect.width / self._painter.unit)
        count, first = sum(len(panel.series) for panel in plot.panels), 0
        series = [run.trace(lane).series(FIRST_COLUMN[name], count, start, run.time, points) for lane, _, _ in lanes]
        for row, panel in enumerate(plot.panels):
            rows = slice(first, first := first + len(panel.series))
            across = Axis(start, end, " s" if panel is plot.panels[-1] else None)
            up = Axis(*self._shared_range((name, row), panel, series, rows, seconds), log=growth)
            for (lane, sample, rect), recorded in zip(lanes, series, strict=True):
                chart = Chart(self._painter, pixels, rect, across, up, row, len(plot.panels))
                chart.legend(panel.unit, panel.series + (("slope λ", "text"),) * growth)
                chart.flags([time for time in lane.flips.times[-40:] if time >= start])
                with chart.plotting(f"{lane.key} {row}"):
                    if growth:
                        _predicted_growth(chart, sample, lane.baseline.time)
                    for (_, role), values in zip(panel.series, recorded.values[rows], strict=True):
                        chart.line(recorded.times, values, role)

    def _shared_range(
        self, key: tuple[str, int], panel: Panel, series: list[Series], rows: slice, seconds: float
    ) -> Range:
        """It grows at once, so that no peak is cut off, and shrinks gently."""
        low = min((value for recorded in series for value in recorded.least[rows]), default=0.0)
        high = max((value for recorded in series for value in recorded.greatest[rows]), default=0.0)
        margin = max(0.08 * (high - low), (max(panel.least_range, 0.02 * max(-low, high)) - (high - low)) / 2, 1e-150)
        low, high = (low - margin, high + margin) if low or high or panel.least_range else (-1.0, 1.0)
        was, share = self._ranges.get(key, (low, high)), 1 - exp(-3 * seconds)
        self._ranges[key] = (min(low, was[0] + share * (low - was[0])), max(high, was[1] + share * (high - was[1])))
        return self._ranges[key]


def _predicted_growth(chart: Chart, sample: LaneSample, since: float) -> None:
    free = predict(sample.system, sample.start).free
    if free and free.growth_rate and free.growing_nudge:
        decades = np.array([0.0, 20.0])
        chart.line(since + decades / (free.growth_rate * log10(e)), log10(free.growing_nudge) + decades, "text", 1.6)


def _wells(painter: Painter, lanes: list[Plotted], pixels: int) -> bool:
    """The potential is that of the start, so a wrong model strays from its turning points. False if there is none."""
    system, start = lanes[-1].sample.system, lanes[-1].sample.start
    motion = predict(system, start).nutation
    if motion is None:
        return False
    top, vertical = top_of(system), momentum(system, start)[2]

    def height(theta: float) -> float:
        return effective_potential(top, vertical, start.omega[2], theta)

    margin = max(0.45 * (motion.most - motion.least), 0.03)
    thetas = np.linspace(max(motion.least - margin, 1e-4), min(motion.most + margin, pi - 1e-4), 60)
    well = np.array([height(theta) for theta in thetas.tolist()])
    base, level = float(well.min()), height(motion.most if motion.most < pi - 1e-4 else max(motion.least, 1e-4))
    depth = max(2 * (level - base), 0.5 * float(np.median(well) - base), 1e-150)
    for lane, sample, rect in lanes:
        chart = Chart(
            painter, pixels, rect, Axis(degrees(thetas[0]), degrees(thetas[-1]), "°"), Axis(-0.12 * depth, depth)
        )
        chart.legend("J, against θ", (("V(θ)", "nutation"), ("energy", "text")))
        with chart.plotting(f"{lane.key} well"):
            chart.line(np.degrees(thetas), (well - base).clip(None, 10 * depth), "nutation")
            chart.line(np.degrees(motion[:2]), np.full(2, level - base), "text", 1.6)
        for turning_point in motion[:2]:
            chart.dot(degrees(turning_point), level - base, "text", 6)
        chart.dot(degrees(sample.angles[0]), height(sample.angles[0]) - base, "nutation", 11)
    return True
