"""Draws the plots under the lanes. `view/charts.py` decides what is in them."""

from typing import NamedTuple

from imgui_bundle import imgui

from ...control.player import Player
from ...explain.sample import LaneSample
from ...view.axes import time_range
from ...view.charts import ChartPlan, ChartPlanner, PlotPlan
from ...view.rect import Rect
from ..kit.chart import Chart, draw_shared_legend, draw_why_empty
from ..kit.painter import SMALL, Painter
from ..kit.throttle import READOUT_INTERVAL, RedrawThrottle
from ..kit.widgets import OVERLAID, window

_POINTS_A_PIXEL = 0.62


class PlottedLane(NamedTuple):
    lane_index: int
    sample: LaneSample
    rect: Rect


class Plots:
    def __init__(self, painter: Painter, throttle: RedrawThrottle) -> None:
        self._painter = painter
        self._throttle = throttle
        self._planner = ChartPlanner()
        self._seconds_undrawn = 0.0

    def draw(self, player: Player, lanes: list[PlottedLane], shared: Rect | None, large: bool, seconds: float) -> None:
        """Draw the scene's plot under each lane, or in the rectangle `shared` if the lanes share one.

        `large` asks for larger text, and `seconds` is the real time since the last frame.
        """
        scene = player.scene
        pixels = self._painter.px(32 if large else SMALL)
        whole = shared or lanes[0].rect._replace(right=lanes[-1].rect.right)
        if whole.height < 3 * pixels or lanes[0].rect.width < 6 * pixels:  # There is no room for a chart.
            return
        self._seconds_undrawn += seconds
        start, end = time_range(scene, player.run)
        # The plot is redrawn less often only if the head of a line would then move under 0.15 text heights at a time.
        is_creeping = scene.speed * READOUT_INTERVAL * lanes[0].rect.width < 0.15 * pixels * (end - start)
        if is_creeping and scene.shown_plot.panels:
            self._throttle.limit_redraws(READOUT_INTERVAL, "plots")
        with window("plots", whole, OVERLAID) as needs_drawing:
            if not needs_drawing:
                return
            samples = {lane.lane_index: lane.sample for lane in lanes}
            points = int(_POINTS_A_PIXEL * whole.width / self._painter.unit)
            is_wide = whole.width > 2 * whole.height
            plot = self._planner.plan(player, samples, points, self._seconds_undrawn, is_wide, bool(shared))
            self._seconds_undrawn = 0.0
            canvas = imgui.get_window_draw_list()
            canvas.push_clip_rect(whole[:2], whole[2:])
            self._draw_columns(plot, whole, [lane.rect for lane in lanes], pixels)
            canvas.pop_clip_rect()

    def _draw_columns(self, plot: PlotPlan, whole: Rect, under_the_lanes: list[Rect], pixels: int) -> None:
        painter = self._painter
        if plot.key:
            key = [(painter.shortened(name, pixels, whole.width / 5), role) for name, role in plot.key]
            whole = draw_shared_legend(painter, whole, key, pixels)
        width = whole.width / len(plot.columns)
        for place, column in enumerate(plot.columns):
            if plot.by_lane:
                rect = under_the_lanes[place]
            else:
                rect = whole._replace(left=whole.left + place * width, right=whole.left + (place + 1) * width)
            if isinstance(column, str):  # A sentence stands in for a column with nothing to plot.
                draw_why_empty(painter, rect, column, pixels)
                continue
            for row, plan in enumerate(column):
                self._draw_chart(f"{place} {row}", plan, rect, row, len(column), pixels)

    def _draw_chart(self, name: str, plan: ChartPlan, rect: Rect, row: int, rows: int, pixels: int) -> None:
        """Draw a chart in row `row` of `rows` in the rectangle. `name` only tells the charts apart for ImPlot."""
        painter = self._painter
        labels = [
            painter.shortened(lane, pixels, rect.width / 6, painter.bold) + remark for lane, remark in plan.end_labels
        ]
        if labels:
            widest = max(painter.measure(label, pixels, painter.bold)[0] for label in labels)
            rect = rect._replace(left=rect.left + pixels, right=rect.right - widest - pixels)
        chart = Chart(painter, pixels, rect, plan.across, plan.up, row, rows)
        if plan.title_role:
            chart.draw_title(plan.title, plan.title_role)
        else:
            chart.draw_legend(plan.title, plan.legend)
        chart.draw_flags(list(plan.flags))
        for start, end in plan.bands:
            chart.draw_band(start, end, "torque")
        with chart.plotting(name):
            for line in plan.lines:
                chart.draw_line(*line)
            for line in plan.points:
                chart.draw_dots(line.x, line.y, line.role)
        for dot in plan.dots:
            chart.draw_dot(*dot)
        self._draw_end_labels(chart, plan, labels, pixels)

    def _draw_end_labels(self, chart: Chart, plan: ChartPlan, labels: list[str], pixels: int) -> None:
        """Write each label at the end of its line, or just under the label above if the two would overlap."""
        canvas = imgui.get_window_draw_list()
        y = chart.frame.top - 2 * pixels
        for label, line in sorted(zip(labels, plan.lines, strict=False), key=lambda pair: -pair[1].y[-1]):
            y = max(chart.to_pixels(0, line.y[-1])[1] - pixels / 2, y + pixels)
            self._painter.write(canvas, chart.frame.right + pixels / 2, y, label, pixels, line.role, self._painter.bold)
