"""The plots under the lanes, on shared scales."""

from math import e, log10
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from ...control.player import Player
from ...explain.plots import Graph
from ...explain.sample import LaneSample
from ...kinds.combined import PLOTS, predict
from ...physics.hints import typical_moments
from ...physics.watching import watched
from ...scene.scene import Scene
from ...shapes.mass import Floats
from ...simulation.lane import Lane
from ...simulation.run import Run
from ...simulation.trace import Series
from ...view.axes import LANE_ROLES, Axis, Range, ValueRanges, line_weights, series_of, time_range
from ...view.rect import Rect
from ..kit.chart import Chart, explain, key_above
from ..kit.pace import NUMBERS, Pace
from ..kit.painter import SMALL, Painter
from ..kit.widgets import OVERLAID, window
from . import convergence_plot

_NO_SEPARATION = "Separation is measured from the last lane, so it needs another beside it."
_MOST_DOTS = 36


class Plotted(NamedTuple):
    lane: Lane
    sample: LaneSample
    rect: Rect


class Plots:
    def __init__(self, painter: Painter, pace: Pace) -> None:
        self._painter = painter
        self._pace = pace
        self._unseen = 0.0
        self._ranges = ValueRanges()
        self._run: Run | None = None

    def draw(self, player: Player, lanes: list[Plotted], shared: Rect | None, large: bool, seconds: float) -> None:
        scene = player.scene
        run = player.run
        if run is not self._run:
            self._run = run
            self._ranges = ValueRanges()
        pixels = self._painter.px(32 if large else SMALL)
        whole = lanes[0].rect._replace(right=lanes[-1].rect.right)
        if whole.height < 3 * pixels or lanes[0].rect.width < 6 * pixels:
            return
        times = time_range(scene, run)
        self._unseen = self._unseen + seconds
        # The head of a line should move no more than a few pixels at a time.
        creeping = scene.speed * NUMBERS * lanes[0].rect.width < 0.15 * pixels * (times[1] - times[0])
        if creeping and scene.shown_plot.panels:
            self._pace.every(NUMBERS, "plots")
        with window("plots", whole, OVERLAID) as to_be_filled:
            if not to_be_filled:
                return
            seconds = self._unseen
            self._unseen = 0.0
            canvas = imgui.get_window_draw_list()
            canvas.push_clip_rect(whole[:2], whole[2:])
            if graph := scene.shown_plot.graph:
                for lane in lanes:
                    self._graph(graph(lane.sample), lane, pixels)
            elif not any(scene.shown_plot.measurable(lane.sample.system) for lane in lanes):
                explain(self._painter, whole, scene.shown_plot.why_empty, pixels)
            elif player.convergence:
                convergence_plot.draw(self._painter, player.convergence, whole, pixels)
            elif scene.plot == "separation":
                self._separation(scene, times, run, lanes, whole, pixels, seconds)
            elif scene.plot == "curves":  # A prediction must be in the same chart as what it predicts.
                self._histories(scene, times, run, lanes, pixels, seconds)
            elif shared or (len(scene.shown_plot.panels) > 1 and whole.width > 2 * whole.height):
                self._shared(scene, times, run, lanes, shared or whole, pixels, seconds)
            else:
                self._histories(scene, times, run, lanes, pixels, seconds)
            canvas.pop_clip_rect()

    def _series(self, scene: Scene, times: Range, run: Run, lane: Lane, rect: Rect) -> Series:
        return series_of(scene, run, lane, times[0], int(0.62 * rect.width / self._painter.unit))

    def _graph(self, graph: Graph | str, lane: Plotted, pixels: int) -> None:
        if isinstance(graph, str):
            explain(self._painter, lane.rect, graph, pixels)
            return
        chart = Chart(self._painter, pixels, lane.rect, Axis(*graph.across), Axis(*graph.up))
        chart.legend(graph.panel.unit, graph.panel.series)
        with chart.plotting(f"{lane.lane.key} graph"):
            for line in graph.lines:
                chart.line(*line)
        for dot in graph.dots:
            chart.dot(*dot)

    def _histories(
        self, scene: Scene, times: Range, run: Run, lanes: list[Plotted], pixels: int, seconds: float
    ) -> None:
        name = scene.plot
        panels = scene.shown_plot.panels
        growth = name == "growth"
        first = 0
        series = [self._series(scene, times, run, lane, rect) for lane, _, rect in lanes]
        for row, panel in enumerate(panels):
            rows = slice(first, first + len(panel.series))
            first = rows.stop
            across = Axis(*times, " s" if panel is panels[-1] else None)
            up = Axis(*self._ranges.of((name, row), panel, series, rows, seconds), log=panel.log)
            for (lane, sample, rect), recorded in zip(lanes, series, strict=True):
                chart = Chart(self._painter, pixels, rect, across, up, row, len(panels))
                chart.legend(panel.unit, (*panel.series, ("slope λ", "text")) if growth else panel.series)
                if sample.staging.shows_flips:
                    chart.flags([time for time in lane.record.flips.times[-40:] if time >= times[0]])
                _mark_events(chart, lane, times)
                with chart.plotting(f"{lane.key} {row}"):
                    if growth:
                        _predicted_growth(chart, sample, lane.record.baseline.time)
                    logged = _logged(lanes, sample, times) if name == "omega" else None
                    weights = line_weights(len(panel.series))
                    for index, (label, role) in enumerate(panel.series):
                        weight = weights[index] if logged is None else 1.8
                        chart.line(recorded.times, recorded.values[rows][index], role, weight, label in panel.dashed)
                        if logged is not None:
                            chart.dots(logged[0], logged[1 + index], role)

    def _shared(
        self, scene: Scene, times: Range, run: Run, lanes: list[Plotted], rect: Rect, pixels: int, seconds: float
    ) -> None:
        """A chart for each quantity, with a line for each lane. Of ω, only the part that the bodies began with."""
        painter = self._painter
        name = scene.plot
        spin_axis = watched(lanes[0].sample.system, lanes[0].sample.start).omega
        quantities = list(enumerate((panel, *series) for panel in scene.shown_plot.panels for series in panel.series))
        if name == "omega":
            quantities = [max(quantities, key=lambda quantity: abs(spin_axis[quantity[0]]))]
        width = rect.width / len(quantities)
        series = [
            self._series(scene, times, run, plotted.lane, rect._replace(right=rect.left + width)) for plotted in lanes
        ]
        if len(lanes) > 1:
            names = [painter.shortened(plotted.lane.spec.heading, pixels, rect.width / 5) for plotted in lanes]
            rect = key_above(painter, rect, list(zip(names, LANE_ROLES, strict=False)), pixels)
        for column, (row, (panel, label, own_role)) in enumerate(quantities):
            place = rect._replace(left=rect.left + column * width, right=rect.left + (column + 1) * width)
            up = Axis(*self._ranges.of((name, row), panel, series, slice(row, row + 1), seconds), log=panel.log)
            chart = Chart(painter, pixels, place, Axis(*times, " s"), up)
            chart.title(f"{label}, {panel.unit}".strip(", "), own_role)
            _mark_events(chart, lanes[0].lane, times)
            with chart.plotting(f"shared {row}"):
                roles = LANE_ROLES if len(lanes) > 1 else (own_role,)
                for recorded, role, weight in zip(series, roles, line_weights(len(lanes)), strict=False):
                    chart.line(recorded.times, recorded.values[row], role, weight)

    def _separation(
        self, scene: Scene, times: Range, run: Run, lanes: list[Plotted], rect: Rect, pixels: int, seconds: float
    ) -> None:
        """One chart for all the lanes, since it is about how they differ."""
        painter = self._painter
        last = run.now.lanes[-1]
        (panel,) = PLOTS["separation"].panels
        others = [plotted.lane for plotted in lanes if plotted.lane is not last]
        if not others:
            explain(painter, rect, _NO_SEPARATION, pixels)
            return
        series = [self._series(scene, times, run, lane, rect) for lane in others]
        up = Axis(*self._ranges.of(("separation", 0), panel, series, slice(1), seconds), log=True)
        chart = Chart(painter, pixels, rect, Axis(*times, " s"), up)
        room = rect.width / (len(lanes) + 2)
        *names, base = (painter.shortened(lane.spec.heading, pixels, room) for lane in (*others, last))
        chart.legend(f"degrees from “{base}”", tuple(zip(names, LANE_ROLES, strict=False)))
        with chart.plotting("separation"):
            for recorded, role in zip(series, LANE_ROLES, strict=False):
                chart.line(recorded.times, recorded.values[0], role)


def _mark_events(chart: Chart, lane: Lane, times: Range) -> None:
    instant = 1e-6 * (times[1] - times[0])
    for start, end in lane.setup.events:
        chart.band(start, max(end, start + instant), "torque")


def _predicted_growth(chart: Chart, sample: LaneSample, since: float) -> None:
    free = predict(sample.system, sample.start).free
    if free and free.growth_rate and free.growing_nudge:
        decades = np.array([0.0, 20.0])
        chart.line(since + decades / (free.growth_rate * log10(e)), log10(free.growing_nudge) + decades, "text", 1.6)


def _logged(lanes: list[Plotted], sample: LaneSample, times: Range) -> Floats | None:
    """The times and spins of a log that stands beside this lane on the same body, up to now."""
    for other in lanes if not sample.model.recording else ():
        if (recording := other.sample.model.recording) and typical_moments(other.sample.system) == typical_moments(
            sample.system
        ):
            return recording.spins(times[0], min(times[1], sample.time), (times[1] - times[0]) / _MOST_DOTS)
    return None
