"""Describes what a scene's plot shows, as plain data. The window and the web page both draw from this."""

from collections.abc import Sequence
from math import e, log10
from typing import NamedTuple

import numpy as np

from ..control.player import Player
from ..explain.plots import Dot, Graph, Line, Panel
from ..explain.sample import LaneSample
from ..kinds.combined import predict
from ..physics.hints import typical_moments
from ..physics.watching import watched
from ..simulation.convergence import USABLE_ERRORS, Convergence, order_of
from ..simulation.lane import Lane
from ..simulation.run import Run
from ..simulation.trace import Series
from .axes import LANE_ROLES, Axis, ValueRanges, line_weights, series_of, time_range

_NO_SEPARATION = "Separation is measured from the last lane, so it needs another beside it."
_NO_ERRORS = "No lane has an error to plot. Put an engine, or your own model, beside Euler."
_MOST_LOGGED_POINTS = 36
_MOST_FLAGS = 40
_MOST_LETTERS = 22  # The longest that a lane's name may be in a legend.
_THIN_WEIGHT = 1.8

Legend = tuple[tuple[str, str], ...]
"""A legend has each line's label and role."""


class ChartPlan(NamedTuple):
    """A chart's plan has its horizontal and vertical axes, and everything that is drawn against them."""

    across: Axis
    up: Axis
    title: str
    legend: Legend = ()
    lines: tuple[Line, ...] = ()
    title_role: str | None = None  # A chart of one quantity has a bold title in this colour, and no legend.
    points: tuple[Line, ...] = ()  # These lines are drawn as separate dots.
    dots: tuple[Dot, ...] = ()
    flags: tuple[float, ...] = ()  # The times of flips.
    bands: tuple[tuple[float, float], ...] = ()  # The start and the end of each pulse, force or strike.
    end_labels: tuple[tuple[str, str], ...] = ()  # Each line's name and remark stand at its end, in place of a legend.


class PlotPlan(NamedTuple):
    """A plot is columns of charts, each stacked from the top. A text in place of a column says why it is empty."""

    columns: list[list[ChartPlan] | str]
    by_lane: bool = False  # True if there is a column for each lane.
    key: Legend = ()  # The lanes' names, if each chart has a line for each lane.


class ChartPlanner:
    """This remembers the range of each panel from one frame to the next, so that the ranges can ease."""

    def __init__(self) -> None:
        self._ranges = ValueRanges()
        self._run: Run | None = None

    def plan(
        self, player: Player, samples: dict[int, LaneSample], points: int, seconds: float, is_wide: bool, shared: bool
    ) -> PlotPlan:
        """Return the plot of these lanes, which are keyed by their indices, with about `points` across its whole width.

        With `shared`, or with several panels in a space that `is_wide`, the lanes share a chart for each quantity.

        `seconds` is the real time since the last plan, over which the vertical ranges ease.
        """
        if player.run is not self._run:
            self._run = player.run
            self._ranges = ValueRanges()
        plot = player.scene.shown_plot
        name = player.scene.plot
        if plot.graph:
            return PlotPlan([_graph_column(plot.graph(sample)) for sample in samples.values()], by_lane=True)
        if not any(plot.measurable(sample.system) for sample in samples.values()):
            return PlotPlan([plot.why_empty])
        if player.convergence:
            return PlotPlan([_convergence_column(player.convergence)])
        lanes = [(player.run.now.lanes[index], sample) for index, sample in samples.items()]
        charts = _TimeCharts(player, lanes, self._ranges, points, seconds)
        if name == "separation":
            return charts.separation()
        # A prediction must be in the same chart as what it predicts, so curves are never split up.
        if name != "curves" and (shared or (len(plot.panels) > 1 and is_wide)):
            return charts.by_quantity()
        return charts.by_lane()


def _graph_column(graph: Graph | str) -> list[ChartPlan] | str:
    if isinstance(graph, str):
        return graph
    axes = (Axis(*graph.across), Axis(*graph.up))
    return [ChartPlan(*axes, graph.panel.unit, graph.panel.series, graph.lines, dots=graph.dots)]


def _convergence_column(study: Convergence) -> list[ChartPlan] | str:
    """Return each lane's error against the rate, on log-log axes, with its slope named, or else why there is none."""
    least_usable_error, _ = USABLE_ERRORS
    rates = np.log10(study.rates)
    lines = []
    labels = []
    for lane, errors, role in zip(study.setup.lanes, study.errors, LANE_ROLES, strict=False):
        if errors and min(errors) > least_usable_error:
            lines.append(Line(rates[: len(errors)], np.log10(np.degrees(errors)), role))
            order = order_of(study.rates, errors)
            remark = "" if order is None else f", order {round(order, 2) + 0.0:.2f}"  # Adding zero turns −0 into 0.
            labels.append((lane.spec.heading, remark))
    if not lines:
        return _NO_ERRORS if study.done else "Working it out…"
    heights = np.concatenate([line.y for line in lines])
    # The margins are in decades.
    across = Axis(rates[0] - 0.03, rates[-1] + 0.03, " Hz", log=True, marks=tuple(rates.tolist()))
    up = Axis(heights.min() - 0.4, heights.max() + 0.4, log=True)
    title = f"degrees from Euler after {study.seconds:.3g} s"
    return [ChartPlan(across, up, title, lines=tuple(lines), points=tuple(lines), end_labels=tuple(labels))]


class _TimeCharts:
    """This makes the charts of a plot against time."""

    def __init__(
        self, player: Player, lanes: list[tuple[Lane, LaneSample]], ranges: ValueRanges, points: int, seconds: float
    ) -> None:
        self._scene = player.scene
        self._run = player.run
        self._lanes = lanes
        self._ranges = ranges
        self._points = points
        self._seconds = seconds
        self._panels = self._scene.shown_plot.panels
        self._across = Axis(*time_range(self._scene, self._run), " s")

    def _series(self, lanes: Sequence[Lane], columns: int) -> list[Series]:
        points = max(self._points // columns, 8)
        return [series_of(self._scene, self._run, lane, self._across.low, points) for lane in lanes]

    def _vertical_axis(self, place: int, panel: Panel, series: list[Series], rows: slice) -> Axis:
        return Axis(
            *self._ranges.range_for((self._scene.plot, place), panel, series, rows, self._seconds), log=panel.log
        )

    def _bands(self, lane: Lane) -> tuple[tuple[float, float], ...]:
        low, high = self._across[:2]
        instant = 1e-6 * (high - low)  # A strike takes no time, but its band must have some width.
        return tuple(
            (start, max(end, start + instant)) for start, end in lane.setup.events if end >= low and start < high
        )

    def _flags(self, lane: Lane, sample: LaneSample) -> tuple[float, ...]:
        times = lane.record.flips.times[-_MOST_FLAGS:] if sample.staging.shows_flips else ()
        return tuple(time for time in times if time >= self._across.low)

    def by_lane(self) -> PlotPlan:
        """Return a column for each lane, with a chart for each panel."""
        series = self._series([lane for lane, _ in self._lanes], len(self._lanes))
        columns: list[list[ChartPlan]] = [[] for _ in self._lanes]
        first = 0
        for place, panel in enumerate(self._panels):
            rows = slice(first, first + len(panel.series))
            first = rows.stop
            across = self._across if place == len(self._panels) - 1 else self._across._replace(unit=None)
            blank = ChartPlan(across, self._vertical_axis(place, panel, series, rows), panel.unit, panel.series)
            for column, (lane, sample), recorded in zip(columns, self._lanes, series, strict=True):
                column.append(
                    self._lane_chart(blank, panel, lane, sample, recorded._replace(values=recorded.values[rows]))
                )
        return PlotPlan(list(columns), by_lane=True)

    def _lane_chart(
        self, chart: ChartPlan, panel: Panel, lane: Lane, sample: LaneSample, recorded: Series
    ) -> ChartPlan:
        """Return a panel's blank chart, filled with one lane's lines, flips and events, and any logged spins."""
        logged = self._logged_beside(sample, panel) if self._scene.plot == "omega" else ()
        weights = [_THIN_WEIGHT] * len(panel.series) if logged else line_weights(len(panel.series))
        lines = tuple(
            Line(recorded.times, values, role, weight, label in panel.dashed)
            for values, (label, role), weight in zip(recorded.values, panel.series, weights, strict=True)
        )
        if self._scene.plot == "growth":
            chart = chart._replace(legend=(*chart.legend, ("slope λ", "text")))
            lines = (*_predicted_growth(sample, lane.record.baseline.time), *lines)
        return chart._replace(lines=lines, points=logged, flags=self._flags(lane, sample), bands=self._bands(lane))

    def _logged_beside(self, sample: LaneSample, panel: Panel) -> tuple[Line, ...]:
        """Return the spins, up to now, of a log that stands beside this lane on the same body."""
        low, high = self._across[:2]
        if sample.model.recording:
            return ()
        for _, other in self._lanes:
            recording = other.model.recording
            if recording and typical_moments(other.system) == typical_moments(sample.system):
                times, *spins = recording.spins(low, min(high, sample.time), (high - low) / _MOST_LOGGED_POINTS)
                return tuple(Line(times, spin, role) for spin, (_, role) in zip(spins, panel.series, strict=True))
        return ()

    def by_quantity(self) -> PlotPlan:
        """Return a chart for each quantity, with a line for each lane."""
        lanes = [lane for lane, _ in self._lanes]
        key = _legend_of(lanes) if len(lanes) > 1 else ()
        if self._scene.plot == "omega":
            return PlotPlan([[self._main_spin_chart()]], key=key)
        quantities = [(panel, label, role) for panel in self._panels for label, role in panel.series]
        series = self._series(lanes, len(quantities))
        columns: list[list[ChartPlan] | str] = []
        for row, (panel, label, role) in enumerate(quantities):
            columns.append([self._quantity_chart(panel, label, role, series, [row] * len(lanes))])
        return PlotPlan(columns, key=key)

    def _main_spin_chart(self) -> ChartPlan:
        """Return one chart of ω, in which each lane has only the component about the axis that it spins on."""
        (panel,) = self._panels
        axes = [_main_spin_axis(sample) for _, sample in self._lanes]
        label, role = panel.series[axes[0]] if len(set(axes)) == 1 else ("ω about each spin axis", "omega")
        series = self._series([lane for lane, _ in self._lanes], 1)
        return self._quantity_chart(panel, label, role, series, axes)

    def _quantity_chart(self, panel: Panel, label: str, role: str, series: list[Series], rows: list[int]) -> ChartPlan:
        """Return a chart with one line for each lane. `rows` says which row of each lane's series that is."""
        roles = LANE_ROLES if len(series) > 1 else (role,)
        styled = zip(series, rows, roles, line_weights(len(series)), strict=False)
        lines = tuple(
            Line(recorded.times, recorded.values[row], own_role, weight) for recorded, row, own_role, weight in styled
        )
        up = self._vertical_axis(rows[0], panel, series, slice(min(rows), max(rows) + 1))
        title = f"{label}, {panel.unit}".strip(", ")
        first_lane, _ = self._lanes[0]
        return ChartPlan(self._across, up, title, (), lines, role, bands=self._bands(first_lane))

    def separation(self) -> PlotPlan:
        """Return one chart for all the lanes, since the plot shows how they differ from the last lane."""
        last = self._run.now.lanes[-1]
        others = [lane for lane, _ in self._lanes if lane is not last]
        if not others:
            return PlotPlan([_NO_SEPARATION])
        series = self._series(others, 1)
        lines = tuple(
            Line(recorded.times, recorded.values[0], role) for recorded, role in zip(series, LANE_ROLES, strict=False)
        )
        up = self._vertical_axis(0, self._panels[0], series, slice(1))
        title = f"degrees from “{_shortened(last.spec.heading)}”"
        return PlotPlan([[ChartPlan(self._across, up, title, _legend_of(others), lines)]])


def _main_spin_axis(lane: LaneSample) -> int:
    """Return the index of ω's largest component at the start, or at present if the body began at rest."""
    spin = watched(lane.system, lane.start).omega
    if not any(spin):
        spin = watched(lane.system, lane.state).omega
    return max(range(3), key=lambda axis: abs(spin[axis]))


def _shortened(heading: str) -> str:
    return heading if len(heading) <= _MOST_LETTERS else heading[: _MOST_LETTERS - 1] + "…"


def _legend_of(lanes: Sequence[Lane]) -> Legend:
    return tuple((_shortened(lane.spec.heading), role) for lane, role in zip(lanes, LANE_ROLES, strict=False))


def _predicted_growth(sample: LaneSample, since: float) -> tuple[Line, ...]:
    """Return the straight line that theory predicts for the growth of a nudge, on a logarithmic axis."""
    free = predict(sample.system, sample.start).free
    if not (free and free.growth_rate and free.growing_nudge):
        return ()
    decades = np.array([0.0, 20.0])
    times = since + decades / (free.growth_rate * log10(e))
    return (Line(times, log10(free.growing_nudge) + decades, "text", 1.6),)
