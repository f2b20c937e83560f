"""The axes of plots: their ranges and their ticks."""

from functools import lru_cache
from math import ceil, exp, floor, inf, log10
from typing import NamedTuple

import numpy as np

from ..explain.plots import LOG_OF_ZERO, Panel
from ..kinds.combined import PLOTS
from ..scene.scene import Scene
from ..shapes.mass import Floats
from ..simulation.lane import Lane
from ..simulation.run import Run
from ..simulation.trace import Series

Range = tuple[float, float]
LANE_ROLES = ("lane 1", "lane 2", "lane 3", "text")
_DASHES = 40  # across a chart
_POINTS_IN_A_DASH = 10


class Axis(NamedTuple):
    low: float
    high: float
    unit: str | None = ""  # None leaves the numbers out
    log: bool = False  # the values are powers of ten
    marks: tuple[float, ...] = ()  # where to number it, if not at round values

    def written(self, value: float) -> str:
        """Return a value on this axis as it is read off, to four figures."""
        return f"{10**value if self.log else value:.4g}{self.unit or ''}".replace("-", "−")

    def fraction(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** (ceil(log10(max(value, 1e-200))) - 1)
    return next((step * power for step in (1, 2, 5) if step * power >= value), 10 * power)


@lru_cache(maxsize=32)
def ticks(axis: Axis, most: float) -> list[tuple[float, str]]:
    """Round values, each as its share of the axis and its label. With little room, two still give the scale."""

    def about(count: float) -> list[float]:
        step = max(round_up((axis.high - axis.low) / max(count, 1)), axis.log)
        return [index * step for index in range(ceil(axis.low / step), floor(axis.high / step) + 1)]

    def label(value: float) -> str:
        shown = 10**value if axis.log else value
        number = f"{shown:.5g}"
        if number.lstrip("-").startswith("0.000") and (axis.log or max(-axis.low, axis.high) < 1e-3):
            number = f"{shown * 1e4:.5g}e-4"  # "0.0001" is too wide for the margin.
        number = number.replace("e-0", "e-").replace("e+0", "e")
        return "" if axis.unit is None else number.replace("-", "−") + axis.unit

    values = list(axis.marks) or about(most)
    if len(values) < 2 and len(finer := about(7)) > 1:
        values = [finer[0], finer[-1]]
    return [(axis.fraction(value), label(value)) for value in values]


def line_weights(count: int) -> list[float]:
    """Each line is thinner than the one under it, so that equal lines all show."""
    return [3.0] if count == 1 else [5.4 - 3.2 * index / (count - 1) for index in range(count)]


def time_range(scene: Scene, run: Run) -> Range:
    """The stretch of time across a plot. With no `plot_span` it grows for a while, and then scrolls."""
    given = scene.plot_span or 1.03 * (scene.loop or 0)
    span = given or PLOTS[scene.plot].spans * run.span
    end = max(span if 0 < given < inf else run.span, run.time + 0.02 * min(run.time, span))
    return max(end - span, 0.0), end


def series_of(scene: Scene, run: Run, lane: Lane, start: float, most: int) -> Series:
    """Return one lane's lines in the scene's plot, from `start` until now, with about `most` points in each."""
    trace = run.trace(lane)
    if scene.plot != "curves":
        return trace.series(scene.plot, start, run.time, most)
    names = [label for panel in scene.shown_plot.panels for label, _ in panel.series]
    return trace.curve_series(names, lane, start, lane.stop.time if lane.stop else run.now.time, most)


def dashes(times: Floats, values: Floats, across: Axis) -> tuple[Floats, Floats]:
    """Return a line with gaps in it, as NaN. The dashes are fixed in time, so they do not crawl as it grows."""
    step = (across.high - across.low) / (_DASHES * _POINTS_IN_A_DASH)
    ticks = np.arange(ceil(times[0] / step), floor(times[-1] / step) + 1)
    even = np.interp(ticks * step, times, values)
    return ticks * step, np.where(ticks % _POINTS_IN_A_DASH < 0.7 * _POINTS_IN_A_DASH, even, np.nan)


class ValueRanges:
    """The range of each panel, which all its lanes share."""

    def __init__(self) -> None:
        self._ranges: dict[tuple[str, int], Range] = {}

    def range_for(self, key: tuple[str, int], panel: Panel, series: list[Series], rows: slice, seconds: float) -> Range:
        """It grows at once, so that no peak is cut off, and shrinks gently."""
        low = min((value for recorded in series for value in recorded.least[rows]), default=0.0)
        if panel.log and low == LOG_OF_ZERO:  # Zero is off the chart, not at its foot.
            above = (recorded.values[rows][recorded.values[rows] > low] for recorded in series)
            low = min(float(values.min(initial=0.0)) for values in above)
        high = max((value for recorded in series for value in recorded.greatest[rows]), default=0.0)
        high = max(high, low)
        if panel.from_zero:
            low, high = min(low, 0.0), max(high, 0.0)
        margin = max(0.08 * (high - low), (max(panel.least_range, 0.02 * max(-low, high)) - (high - low)) / 2, 1e-150)
        low, high = (low - margin, high + margin) if low or high or panel.least_range else (-1.0, 1.0)
        was = self._ranges.get(key, (low, high))
        fraction = 1 - exp(-3 * seconds)
        self._ranges[key] = (
            min(low, was[0] + fraction * (low - was[0])),
            max(high, was[1] + fraction * (high - was[1])),
        )
        return self._ranges[key]
