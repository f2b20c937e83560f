"""Records what one lane has done, for the lane's plots and trails."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from ..explain.plots import Reading
from ..physics.hints import spin_axis
from ..physics.invariants import invariants_of
from ..physics.measurements import momentum, poses
from ..physics.rotation import add, cross, length, to_world
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System
from ..scene.setup import Setup
from ..shapes.mass import Floats
from .history import History
from .instants import Instant
from .lane import Lane
from .time_series import TimeSeries

BINS_PER_SPAN = 450
_BINS_PER_LONG_BIN = 32
_MOST_BINS = 24_000
_PATH_TURN = 0.12  # The angle between the points of a trail, in radians.
_MOST_POINTS_A_STEP = 24
_LONGEST_PATH = 2000  # The most points that a trail is drawn with.
_MOST_PATH_ROWS = 48_000
_LARGEST_PLOTTED = 1e150  # A larger value could overflow when the axes are worked out.


class Series(NamedTuple):
    """A series holds some of a plot's lines, with the least and the greatest value of each line."""

    times: Floats
    values: Floats  # A row for each line.
    least: list[float]
    greatest: list[float]


def _thinned(times: Floats, low: Floats, high: Floats, stride: int, oldest: int, bin_length: float) -> Series:
    """Reduce each stretch of `stride` bins to its least and its greatest value, so that no peak is lost.

    `low` and `high` have a row for each line and a column for each bin. `oldest` is the number of the first bin,
    counted from t = 0. A stretch's first point is drawn `bin_length` seconds before the time of its first bin.
    """
    # Stretches are fixed in time, or the line would shimmer as it scrolls.
    starts = np.maximum(np.arange(-(oldest % stride), len(times), stride), 0)
    low = np.minimum.reduceat(low, starts, axis=1)
    high = np.maximum.reduceat(high, starts, axis=1)
    twice_the_middle = low + high
    # Each stretch gives two points, in the order that follows the line's rise or fall.
    falling = np.zeros(low.shape, bool)
    falling[:, 1:] = twice_the_middle[:, 1:] < twice_the_middle[:, :-1]
    falling[:, 0] = falling[:, min(1, len(starts) - 1)]
    values = np.empty((len(low), 2 * len(starts)))
    point_times = np.empty(2 * len(starts))
    values[:, ::2] = np.where(falling, high, low)
    values[:, 1::2] = np.where(falling, low, high)
    point_times[::2] = np.maximum(times[starts] - bin_length, 0)
    point_times[1:-1:2] = times[starts[1:] - 1]
    point_times[-1] = times[-1]
    return Series(point_times, values, low.min(axis=1).tolist(), high.max(axis=1).tolist())


def _stride_for(count: int, most: int) -> int:
    """Return the power of two by which `_thinned` must group this many bins, to give about `most` points."""
    return 1 << max(0, ceil(2 * count / most) - 1).bit_length()


def _joint_positions(system: System, state: State) -> list[float]:
    return [number for index in system.free_limbs for number in state.joints[index].position]


class Trace:
    """A trace keeps a lane's past: the values that are plotted, and the path that its trails follow.

    The plotted values are kept in bins. A bin holds the least and the greatest of each value over a short time.
    """

    def __init__(self, span: float, setup: Setup, ticks_per_step: int, lane: Lane) -> None:
        """Begin an empty trace. `span` is the time that a plot usually shows, in seconds, which sets a bin's length."""
        rate = setup.rate
        self._setup = setup
        # If a limb is watched, the trail follows its tip.
        self._trail_point = next((limb.tip for limb in lane.setup.limbs if limb.place == lane.system.watched), None)
        self.spin_axis = spin_axis(lane.system, lane.state)
        self._first_columns: dict[str, int] = {}  # The first column of each plot that is measured.
        self._columns = 0
        for name, plot in setup.plots.items():
            if plot.panels and plot.measurable(lane.system):
                self._first_columns[name] = self._columns
                self._columns += plot.columns
        self._dt = 1 / rate
        # Time is counted in ticks. A slow motion has one tick in a step, and a bin of one or more steps.
        # A fast motion has several ticks in a step, and a bin for each.
        self._ticks_per_step = ticks_per_step
        self._tick_seconds = self._dt / ticks_per_step
        steps_per_bin = round(span * rate / BINS_PER_SPAN)
        self._ticks_per_bin = max(1, steps_per_bin)
        self._bin_seconds = self._ticks_per_bin * self._tick_seconds
        self._cached_series: Series | None = None  # The last result of `series`.
        self._cached_for: object = None  # What that result depends on.
        # A row is a bin's time, its least values and its greatest values.
        self._bins = TimeSeries(1 + 2 * self._columns, _MOST_BINS)
        self._long_bins = TimeSeries(1 + 2 * self._columns, _MOST_BINS)  # Coarser bins, for the plot of a long run.
        self.history = History()
        self._open_bin: list[list[float]] = []  # The readings since the last bin was closed.
        self._path = TimeSeries(len(self._path_row(0.0, lane.system, lane.state)), _MOST_PATH_ROWS)
        self._unrecorded_turn = _PATH_TURN  # The angle since the last row. It starts high, so that the first is kept.

    @cached_property
    def _measures(self) -> list[Callable[[Reading], tuple[float, ...]]]:
        return [self._setup.plots[name].measure for name in self._first_columns]

    def __getstate__(self) -> dict[str, object]:
        """Leave the measuring functions behind when the trace goes to another process."""
        return {name: value for name, value in vars(self).items() if name != "_measures"}

    def add(self, step: int, lane: Lane, instants: Sequence[Instant], segment: Segment | None = None) -> None:
        """Record a step. `instants` are spread through it and end at its end, and `segment` is the lane's motion."""
        if lane.stop:
            return
        self._measure(step, lane, instants)
        self._extend_the_path(step * self._dt, lane, instants, segment)

    def _measure(self, step: int, lane: Lane, instants: Sequence[Instant]) -> None:
        """Work out the plotted values at each of a step's instants, and close each bin that ends in the step."""
        system = lane.system
        start = lane.record.baseline.invariants
        instants_per_tick = max(len(instants) // self._ticks_per_step, 1)
        # The index counts up to zero at the end of the step, so that ticks are counted back from there.
        for index, (time, state, last) in enumerate(instants, 1 - len(instants)):
            self.history.add(time, system, state)
            reading = Reading(system, state, invariants_of(system, state), start, self.spin_axis, last, time)
            row: list[float] = []
            for measure in self._measures:
                row += measure(reading)
            self._open_bin.append(row)
            tick = step * self._ticks_per_step + index // instants_per_tick
            if index % instants_per_tick == 0 and tick % self._ticks_per_bin == 0:
                ends_a_long_bin = tick % (self._ticks_per_bin * _BINS_PER_LONG_BIN) == 0
                self._close_bin(tick * self._tick_seconds, ends_a_long_bin)

    def _extend_the_path(self, time: float, lane: Lane, instants: Sequence[Instant], segment: Segment | None) -> None:
        """Add to the path the step that ends at `time`. A body that only turns, and slowly, skips some steps."""
        system = lane.system
        turn = length(lane.state.omega) * self._dt
        if segment and turn > 1.5 * _PATH_TURN:  # Points inside the step keep a fast body's trail smooth.
            count = self._points_in_a_step(lane, turn)
            if len(instants) >= count:  # The plots have already found enough states.
                inside = [(instant.time, instant.state) for instant in instants[:-1]]
            else:
                times = [time - self._dt * (1 - point / count) for point in range(1, count)]
                inside = [(then, segment.roughly_at(then)) for then in times]
            for then, state in inside:
                self._path.append(self._path_row(then, system, state))
        self._unrecorded_turn += turn
        if self._unrecorded_turn > _PATH_TURN / 2 or lane.state.position or system.free_limbs:
            self._path.append(self._path_row(time, system, lane.state))
            self._unrecorded_turn = 0.0

    def _points_in_a_step(self, lane: Lane, turn: float) -> int:
        """Return how many points the path needs in a step that turns the body by this angle."""
        # `swing` is the angle through which the spin axis sweeps, counted as at least a third of the whole turn.
        swing = max(length(cross(lane.state.omega, self.spin_axis)) * self._dt, turn / 3)
        if lane.state.position and not lane.system.ground:
            swing = turn  # The end of a thrown body loops round its path, whichever axis it turns about.
        return min(ceil(swing / _PATH_TURN), _MOST_POINTS_A_STEP)

    def _close_bin(self, time: float, ends_a_long_bin: bool) -> None:
        """Store the least and the greatest of the open bin's readings, and those of a long bin if one ends here."""
        least = greatest = self._open_bin[0]
        for row in self._open_bin[1:]:  # Comprehensions are three times as fast as `min` and `max` here.
            least = [new if new < old else old for new, old in zip(row, least, strict=False)]
            greatest = [new if new > old else old for new, old in zip(row, greatest, strict=False)]
        self._bins.append([time, *least, *greatest])
        self._open_bin = []
        if ends_a_long_bin:
            # The half bin keeps rounding from taking in one bin too many or too few.
            bins = self._bins.between(time - (_BINS_PER_LONG_BIN - 0.5) * self._bin_seconds, time)
            long_least = bins[:, 1 : 1 + self._columns].min(axis=0)
            long_greatest = bins[:, 1 + self._columns :].max(axis=0)
            self._long_bins.append([time, *long_least, *long_greatest])

    def _path_row(self, time: float, system: System, state: State) -> tuple[float, ...]:
        """Return a row of the path: t, the trail's tip, L, ω in the world and the body, q, position and joints."""
        q = state.q
        omega = state.omega
        tip = self.spin_axis
        if self._trail_point is not None:
            turned, center = poses(system, state)[system.watched]
            tip = add(center, to_world(turned, self._trail_point))
        arrows = (*to_world(q, tip), *momentum(system, state), *to_world(q, omega))
        return (time, *arrows, *omega, *q, *(state.position or ()), *_joint_positions(system, state))

    def path(self, system: System, state: State, now: float, seconds: float) -> Floats:
        """Return the path's rows for the last so many seconds, ending with a row for this state."""
        past = self._path.between(now - seconds, now)[-_LONGEST_PATH:]
        rows = np.empty((len(past) + 1, past.shape[1]), order="F")
        rows[:-1] = past
        rows[-1] = self._path_row(now, system, state)
        return rows

    def series(self, plot: str, start: float, end: float, most: int) -> Series:
        """Return a plot's lines, thinned to about `most` points, or empty lines if the plot does not suit the lane."""
        count = self._setup.plots[plot].columns
        first_column = self._first_columns.get(plot)
        is_long = end - start > self._bin_seconds * _MOST_BINS / 2
        # Once transposed, row 0 has the times. Each column's least values follow, and then its greatest.
        bins = (self._long_bins if is_long else self._bins).between(start, end).T
        bin_seconds = self._bin_seconds * (_BINS_PER_LONG_BIN if is_long else 1)
        stride = _stride_for(bins.shape[1], most)
        if first_column is None or not bins.size:
            return Series(np.empty(0), np.empty((count, 0)), [], [])
        oldest, newest = (round(time / bin_seconds) for time in bins[0, [0, -1]].tolist())
        # The line is redone only when it has grown by half a stretch, which is about a pixel.
        key = (first_column, count, stride, 2 * oldest // stride, 2 * newest // stride, bin_seconds)
        if self._cached_series is None or self._cached_for != key:
            low = bins[1 + first_column :][:count]
            high = bins[1 + self._columns + first_column :][:count]
            self._cached_series = _thinned(bins[0], low, high, stride, oldest, bin_seconds - self._tick_seconds)
            self._cached_for = key
        return self._cached_series

    def curve_series(self, names: Sequence[str], lane: Lane, start: float, now: float, most: int) -> Series:
        """Return these curves' lines up to the lane's state at `now`. A value that is not finite leaves a gap."""
        columns = self.history.columns(lane.system, lane.state, now, start)
        times = columns["t"]
        values = np.array([np.broadcast_to(columns.get(name, np.nan), times.shape) for name in names], float)
        is_plottable = np.abs(values) < _LARGEST_PLOTTED  # This is false for NaN too.
        values[~is_plottable] = np.nan
        stride = _stride_for(len(times), most)
        if stride > 2:  # Each stretch gives two points, so a shorter stride would save nothing.
            times, values, _, _ = _thinned(
                times, values, values, stride, oldest=round(times[0] / self._dt), bin_length=0.0
            )
        known = [row[~np.isnan(row)] for row in values]
        least = [float(np.min(row)) if len(row) else 0.0 for row in known]
        greatest = [float(np.max(row)) if len(row) else 0.0 for row in known]
        return Series(times, values, least, greatest)

    def cut_after(self, time: float) -> None:
        for series in (self._bins, self._long_bins, self._path):
            series.cut_after(time)
        self.history.cut_after(time)
        self._open_bin = []
        self._cached_series = None

    @property
    def since(self) -> float:
        """Return the time from which the trace is complete."""
        return max(self._bins.complete_since, self._path.complete_since)

    def begin_again(self, time: float) -> None:
        """Forget everything, and count the trace as complete only from this time."""
        self.cut_after(-inf)
        self._bins.complete_since = self._path.complete_since = time

    def copy(self) -> "Trace":
        twin = copy.copy(self)
        twin._bins = self._bins.copy()
        twin._long_bins = self._long_bins.copy()
        twin._path = self._path.copy()
        twin.history = self.history.copy()
        twin._open_bin = list(self._open_bin)
        return twin
