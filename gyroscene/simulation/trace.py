"""What one lane has done, kept for its plots and trails."""

import copy
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from ..explain.plots import COLUMNS, measure_all
from ..physics.body import State, Stopped, System, momentum
from ..physics.rotation import Vec, length, to_world
from ..shapes.mass import Floats
from .lane import Lane, checked_step, partway
from .time_series import TimeSeries

_BINS_PER_SPAN = 450
_PATH_TURN = 0.12  # radians between the points of a trail
_MOST_POINTS_A_STEP = 24
_LONGEST_PATH = 2000


class Series(NamedTuple):
    times: Floats
    values: Floats  # a row for each column that was asked for
    least: list[float]
    greatest: list[float]


def _thinned(times: Floats, low: Floats, high: Floats, stride: int, oldest: int, bin_length: float) -> Series:
    """Each stretch of `stride` bins gives its least and its greatest value, so no peak is lost."""
    # Stretches are fixed in time, or the line would shimmer as it scrolls.
    starts = np.maximum(np.arange(-(oldest % stride), len(times), stride), 0)
    low, high = np.minimum.reduceat(low, starts, axis=1), np.maximum.reduceat(high, starts, axis=1)
    middle, falling = low + high, np.zeros(low.shape, bool)
    falling[:, 1:] = middle[:, 1:] < middle[:, :-1]
    falling[:, 0] = falling[:, min(1, len(starts) - 1)]
    values, when = np.empty((len(low), 2 * len(starts))), np.empty(2 * len(starts))
    values[:, ::2], values[:, 1::2] = np.where(falling, high, low), np.where(falling, low, high)
    when[::2], when[1:-1:2], when[-1] = np.maximum(times[starts] - bin_length, 0), times[starts[1:] - 1], times[-1]
    return Series(when, values, low.min(axis=1).tolist(), high.max(axis=1).tolist())


class Trace:
    def __init__(self, span: float, rate: float, spin_axis: Vec) -> None:
        self.spin_axis = spin_axis
        self._dt = 1 / rate
        self._steps_per_bin = max(1, round(span * rate / _BINS_PER_SPAN))
        self._bin_seconds = self._steps_per_bin / rate
        self._latest: tuple[object, Series] | None = None
        self._bins = TimeSeries(1 + 2 * COLUMNS, 24_000)  # each bin's time, least values and greatest values
        self._open_bin: list[list[float]] = []
        self._path = TimeSeries(13, 48_000)
        self._unrecorded_turn = _PATH_TURN

    def add(self, step: int, system: System, lane: Lane, before: Lane | None = None) -> None:
        if lane.stop:
            return
        time = step * self._dt
        self._open_bin.append(measure_all(system, lane.state, lane.baseline.state))
        if step % self._steps_per_bin == 0:
            columns = list(zip(*self._open_bin, strict=True))
            self._bins.append([time, *map(min, columns), *map(max, columns)])
            self._open_bin = []

        turn = length(lane.state.omega) * self._dt
        if before and turn > 1.5 * _PATH_TURN:
            self._fill_in(system, before, time - self._dt, min(ceil(turn / _PATH_TURN), _MOST_POINTS_A_STEP))
        self._unrecorded_turn += turn
        if self._unrecorded_turn > _PATH_TURN / 2:
            self._path.append(self._point(time, system, lane.state))
            self._unrecorded_turn = 0.0

    def _fill_in(self, system: System, lane: Lane, time: float, points: int) -> None:
        """Points inside a step that turns the body far, so that its trail stays smooth."""
        model, state, h = lane.spec.model, lane.state, self._dt / points
        for point in range(1, points):
            try:
                state = (
                    checked_step(model, system, state, h)
                    if model.exact
                    else partway(lane.spec, lane.state, system, point * h, self._dt)
                )
            except Stopped:
                return
            self._path.append(self._point(time + point * h, system, state))

    def _point(self, time: float, system: System, state: State) -> tuple[float, ...]:
        q, omega = state
        return (time, *to_world(q, self.spin_axis), *momentum(system, state), *to_world(q, omega), *omega)

    def path(self, system: System, state: State, now: float, seconds: float) -> Floats:
        past = self._path.between(now - seconds, now)[-_LONGEST_PATH:]
        return np.concatenate([past, [self._point(now, system, state)]])

    def series(self, first: int, count: int, start: float, end: float, most: int) -> Series:
        """`count` columns, thinned to about `most` points."""
        bins = self._bins.between(start, end).T
        stride = 1 << max(0, ceil(2 * bins.shape[1] / most) - 1).bit_length()
        if not bins.size:
            return Series(bins[0], bins[:count], [], [])
        oldest, newest = (round(time / self._bin_seconds) for time in bins[0, [0, -1]].tolist())
        # The line is redone only when it has grown by half a stretch, which is about a pixel.
        key = (first, count, stride, 2 * newest // stride)
        if self._latest is None or self._latest[0] != key:
            low, high = bins[1 + first :][:count], bins[1 + COLUMNS + first :][:count]
            self._latest = (key, _thinned(bins[0], low, high, stride, oldest, self._bin_seconds - self._dt))
        return self._latest[1]

    def cut_after(self, time: float) -> None:
        self._bins.cut_after(time)
        self._path.cut_after(time)
        self._open_bin, self._latest = [], None

    @property
    def since(self) -> float:
        """The time before which it has forgotten something."""
        return max(self._bins.complete_since, self._path.complete_since)

    def begin_again(self, time: float) -> None:
        self.cut_after(-inf)
        self._bins.complete_since = self._path.complete_since = time

    def copy(self) -> "Trace":
        twin = copy.copy(self)
        twin._bins, twin._path, twin._open_bin = self._bins.copy(), self._path.copy(), list(self._open_bin)
        return twin
