"""What one lane has done, kept for its plots and trails."""

import copy
from math import ceil

import numpy as np

from ..explain.plots import COLUMNS, measure_all
from ..physics.body import State, Stopped, System, momentum
from ..physics.rotation import Vec, length, to_world
from ..shapes.mass import Floats
from .lane import Lane, checked_step, partway
from .tape import Tape

_BINS_PER_SPAN = 450
_PATH_TURN = 0.12  # radians between the points of a trail
_MOST_POINTS_A_STEP = 24
_LONGEST_PATH = 2000


class Recording:
    def __init__(self, span: float, rate: float, spin_axis: Vec) -> None:
        self.spin_axis = spin_axis
        self._dt = 1 / rate
        self._steps_per_bin = max(1, round(span * rate / _BINS_PER_SPAN))
        self._bins = Tape(1 + 2 * COLUMNS, 24_000)  # each bin's time, least values and greatest values
        self._open_bin: list[list[float]] = []
        self._path = Tape(13, 48_000)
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
                    checked_step(model, system, state, h) if model.exact else partway(lane, system, point * h, self._dt)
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

    def series(self, first: int, count: int, start: float, end: float, most: int) -> tuple[Floats, Floats]:
        """Times, and a row of values for each of `count` columns, thinned to about `most` points.

        Each stretch gives its least and its greatest value, so no peak is lost.
        """
        bins = self._bins.between(start, end).T
        times, low, high = bins[0], bins[1 + first :][:count], bins[1 + COLUMNS + first :][:count]
        stride = 1 << max(0, ceil(2 * len(times) / most) - 1).bit_length()
        if stride > 1:
            # Stretches are fixed in time, or the line would shimmer as it scrolls.
            phase = -round(times[0] / (self._dt * self._steps_per_bin)) % stride
            starts = np.arange(phase - stride * bool(phase), len(times), stride).clip(0)
            low, high = np.minimum.reduceat(low, starts, axis=1), np.maximum.reduceat(high, starts, axis=1)
            early, late = times[starts], times[np.append(starts[1:], len(times)) - 1]
        else:
            early = late = times
        early = (early - self._dt * (self._steps_per_bin - 1)).clip(0)
        middle, falling = low + high, np.zeros(low.shape, bool)
        falling[:, 1:] = middle[:, 1:] < middle[:, :-1]
        falling[:, :1] = middle[:, 1:2] < middle[:, :1] if len(late) > 1 else False
        values, when = np.empty((count, 2 * len(late))), np.empty(2 * len(late))
        values[:, ::2], values[:, 1::2] = np.where(falling, high, low), np.where(falling, low, high)
        when[::2], when[1::2] = early, late
        return when, values

    def cut_after(self, time: float) -> None:
        self._bins.cut_after(time)
        self._path.cut_after(time)
        self._open_bin = []

    def copy(self) -> "Recording":
        twin = copy.copy(self)
        twin._bins, twin._path, twin._open_bin = self._bins.copy(), self._path.copy(), list(self._open_bin)
        return twin
