"""A scene's plots, as lines and ticks in shares of their charts."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ..control.player import Player
from ..explain.plots import Graph, Line
from ..explain.sample import LaneSample
from ..shapes.mass import Floats
from ..simulation.convergence import USABLE_ERRORS, Convergence
from ..view.axes import LANE_ROLES, Axis, ValueRanges, line_weights, series_of, ticks, time_range

_POINTS = 240
Chart = dict[str, Any]
Store = Callable[[Floats], tuple[int, int]]
"""Puts numbers in the frame's buffer."""


def _chart(
    title: str, legend: Sequence[tuple[str, str]], across: Axis, up: Axis, lines: Iterable[Line], store: Store
) -> Chart:
    def points(line: Line) -> Floats:
        x = (line.x - across.low) / (across.high - across.low)
        y = (up.high - line.y) / (up.high - up.low)
        return np.array(np.nan_to_num(np.column_stack([x, y]).clip(-9, 9)))

    drawn = [{"role": line.role, "weight": line.width, "points": store(points(line))} for line in lines]
    return {"title": title, "legend": legend, "across": ticks(across, 3.5), "up": ticks(up, 4), "lines": drawn}


def _words(text: str, legend: Sequence[tuple[str, str]] = ()) -> Chart:
    return {"title": text, "legend": legend, "across": [], "up": [], "lines": []}


def _graph(graph: Graph | str, store: Store) -> Chart:
    if isinstance(graph, str):
        return _words(graph)
    dots = (Line(np.full(2, dot.x), np.full(2, dot.y), dot.role, 2 * dot.radius) for dot in graph.dots)
    return _chart(
        graph.panel.unit, graph.panel.series, Axis(*graph.across), Axis(*graph.up), (*graph.lines, *dots), store
    )


def _convergence(study: Convergence, store: Store) -> Chart:
    rates = np.log10(study.rates)
    lines = {
        (lane.spec.heading, role): Line(rates[: len(errors)], np.log10(np.degrees(errors)), role)
        for lane, errors, role in zip(study.setup.lanes, study.errors, LANE_ROLES, strict=False)
        if errors and min(errors) > USABLE_ERRORS[0]
    }
    if not lines:
        return _words("No lane has an error to plot." if study.done else "Working it out…")
    heights = np.concatenate([line.y for line in lines.values()])
    across = Axis(rates[0] - 0.03, rates[-1] + 0.03, " Hz", log=True, marks=tuple(rates.tolist()))
    up = Axis(heights.min() - 0.4, heights.max() + 0.4, log=True)
    return _chart("degrees from Euler", list(lines), across, up, lines.values(), store)


class Charts:
    def __init__(self) -> None:
        self._ranges = ValueRanges()

    def of(self, player: Player, samples: list[LaneSample], seconds: float, store: Store) -> list[Chart]:
        """A plot of one panel has a chart for each lane. Others have one for each panel, with a line for each lane."""
        name = player.scene.plot
        plot = player.scene.shown_plot
        if plot.graph:
            return [_graph(plot.graph(sample), store) for sample in samples]
        if not any(plot.measurable(sample.system) for sample in samples):
            return [_words(plot.why_empty)]
        if player.convergence:
            return [_convergence(player.convergence, store)]
        run = player.run
        lanes = run.now.lanes[:-1] or run.now.lanes if name == "separation" else run.now.lanes
        across = Axis(*time_range(player.scene, run), " s")
        series = [series_of(player.scene, run, lane, across.low, _POINTS) for lane in lanes]
        charts = []
        if len(plot.panels) == 1:
            (panel,) = plot.panels
            up = Axis(*self._ranges.of((name, 0), panel, series, slice(None), seconds), log=panel.log)
            weights = line_weights(len(panel.series))
            for lane, recorded in zip(lanes, series, strict=True):
                rows = zip(recorded.values, panel.series, weights, strict=True)
                lines = (Line(recorded.times, values, role, weight) for values, (_, role), weight in rows)
                title = f"{lane.spec.heading}, {panel.unit}" if len(samples) > 1 else panel.unit
                charts.append(_chart(title, panel.series, across, up, lines, store))
            return charts
        if len(lanes) > 1:
            charts.append(
                _words("", [(lane.spec.heading, role) for lane, role in zip(lanes, LANE_ROLES, strict=False)])
            )
        quantities = [(panel, *one) for panel in plot.panels for one in panel.series]
        for row, (panel, label, role) in enumerate(quantities):
            up = Axis(*self._ranges.of((name, row), panel, series, slice(row, row + 1), seconds), log=panel.log)
            roles = LANE_ROLES if len(lanes) > 1 else (role,)
            of_the_lanes = zip(series, roles, line_weights(len(lanes)), strict=False)
            lines = (
                Line(recorded.times, recorded.values[row], role, weight) for recorded, role, weight in of_the_lanes
            )
            charts.append(_chart(label, (), across, up, lines, store))
        return charts
