"""Chooses the ranges and the ticks of plots' axes."""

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
_DASHES = 40  # The number of dashes across a chart.
_POINTS_IN_A_DASH = 10
_DRAWN_PART_OF_A_DASH = 0.7
_SHRINK_RATE = 3  # The rate at which a range shrinks toward its goal, in 1/s.
_RANGE_MARGIN = 0.08  # The room above and below the lines, as a fraction of their spread.
_LEAST_RELATIVE_RANGE = 0.02  # A range spans at least this fraction of its values, so that a steady line looks flat.


class Axis(NamedTuple):
    low: float
    high: float
    unit: str | None = ""  # None leaves the numbers out.
    log: bool = False  # True if the values are logarithms, to base ten.
    marks: tuple[float, ...] = ()  # The values to number, if not the round values.

    def written(self, value: float) -> str:
        """Return a value on this axis as it is read off, to four figures."""
        return f"{10**value if self.log else value:.4g}{self.unit or ''}".replace("-", "−")

    def fraction(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def round_up(value: float) -> float:
    """Round a value up to 1, 2 or 5 times a power of ten."""
    power = 10.0 ** (ceil(log10(max(value, 1e-200))) - 1)
    return next((step * power for step in (1, 2, 5) if step * power >= value), 10 * power)


@lru_cache(maxsize=32)
def ticks(axis: Axis, most: float) -> list[tuple[float, str]]:
    """Return up to about `most` ticks, each as its fraction of the axis and its label.

    Where there is room for fewer than two, two are still returned if possible, to give the scale.
    """

    def round_values(count: float) -> list[float]:
        least_step = 1 if axis.log else 0  # A logarithmic axis is numbered only at whole decades.
        step = max(round_up((axis.high - axis.low) / max(count, 1)), least_step)
        return [index * step for index in range(ceil(axis.low / step), floor(axis.high / step) + 1)]

    def label(value: float) -> str:
        shown = 10**value if axis.log else value
        number = f"{shown:.5g}"
        if number.lstrip("-").startswith("0.000") and (axis.log or max(-axis.low, axis.high) < 1e-3):
            number = f"{shown * 1e4:.5g}e-4"  # "0.0001" is too wide for the margin.
        number = number.replace("e-0", "e-").replace("e+0", "e")
        return "" if axis.unit is None else number.replace("-", "−") + axis.unit

    values = list(axis.marks) or round_values(most)
    if len(values) < 2 and len(finer := round_values(count=7)) > 1:
        values = [finer[0], finer[-1]]
    return [(axis.fraction(value), label(value)) for value in values]


def line_weights(count: int) -> list[float]:
    """Return the thickness of each line. Each is thinner than the line under it, so that equal lines all show."""
    return [3.0] if count == 1 else [5.4 - 3.2 * index / (count - 1) for index in range(count)]


def time_range(scene: Scene, run: Run) -> Range:
    """Return the stretch of time across a plot. With no `plot_span`, it grows for a while and then scrolls."""
    # `given` is 0 if the scene has no span and no loop, and infinite if it asks for the whole run.
    given = scene.plot_span or 1.03 * (scene.loop or 0)
    # `run.span` is the time that the motion takes for about a dozen turns.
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
    indices = np.arange(ceil(times[0] / step), floor(times[-1] / step) + 1)
    resampled = np.interp(indices * step, times, values)
    return indices * step, np.where(
        indices % _POINTS_IN_A_DASH < _DRAWN_PART_OF_A_DASH * _POINTS_IN_A_DASH, resampled, np.nan
    )


def _fitted_range(panel: Panel, series: list[Series], rows: slice) -> Range:
    """Return the range that holds these rows of every series, with a margin."""
    low = min((value for recorded in series for value in recorded.least[rows]), default=0.0)
    if panel.log and low == LOG_OF_ZERO:  # Zero is off the chart, not at its foot.
        above = (recorded.values[rows][recorded.values[rows] > low] for recorded in series)
        low = min(float(values.min(initial=0.0)) for values in above)
    high = max((value for recorded in series for value in recorded.greatest[rows]), default=0.0)
    high = max(high, low)
    if panel.from_zero:
        low = min(low, 0.0)
        high = max(high, 0.0)
    if not (low or high or panel.least_range):  # Every value is zero, so nothing sets a scale.
        return -1.0, 1.0
    spread = high - low
    least_spread = max(panel.least_range, _LEAST_RELATIVE_RANGE * max(-low, high))
    margin = max(_RANGE_MARGIN * spread, (least_spread - spread) / 2, 1e-150)  # An axis must have some length.
    return low - margin, high + margin


class ValueRanges:
    """This remembers the vertical range of each panel, which all the panel's lanes share."""

    def __init__(self) -> None:
        self._ranges: dict[tuple[str, int], Range] = {}

    def range_for(self, key: tuple[str, int], panel: Panel, series: list[Series], rows: slice, seconds: float) -> Range:
        """Return a panel's range for this frame. A range grows at once, so that no peak is cut, and shrinks gently."""
        low, high = _fitted_range(panel, series, rows)
        last_low, last_high = self._ranges.get(key, (low, high))
        fraction = 1 - exp(-_SHRINK_RATE * seconds)
        eased_low = last_low + fraction * (low - last_low)
        eased_high = last_high + fraction * (high - last_high)
        self._ranges[key] = (min(low, eased_low), max(high, eased_high))
        return self._ranges[key]
