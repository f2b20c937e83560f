"""Chooses the instants at which the plots read the lanes.

A motion that is fast beside the clock would alias if it were read once in each step, and the plot would show beats
that do not exist. So such a motion is read inside its steps as well.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..physics.hints import fastest_spin
from ..physics.rotation import Quat
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.watching import watched
from .lane import Lane

_RADIANS_APART = 0.3  # A peak that falls between two readings is then missed by at most 1.1% of the amplitude.
_MOST_READINGS = 16  # The limit for one step.
_GOLDEN_RATIO = 0.6180339887498949


class Instant(NamedTuple):
    """An instant is one reading of a lane for the plots."""

    time: float
    state: State
    last: Quat  # The orientation of the last lane, which the others are compared with.


def readings_needed(lanes: Sequence[Lane], dt: float) -> int:
    """Return how many readings in each step follow the fastest of these lanes. Lanes that have stopped need none."""
    fastest = max((fastest_spin(lane.system, lane.state) for lane in lanes if not lane.stop), default=0.0)
    return max(ceil(fastest * dt / _RADIANS_APART), 1)


def bins_in_a_step(lanes: Sequence[Lane], dt: float, shortest_bin: float) -> int:
    """Return how many points a plot gets from each step. Each point keeps the range of the readings since the last."""
    return max(min(readings_needed(lanes, dt), round(dt / shortest_bin), _MOST_READINGS), 1)


def instants_of(
    lanes: Sequence[Lane], segments: Sequence[Segment | None], step: int, dt: float, bins: int
) -> list[list[Instant]]:
    """Return each lane's readings through the step that has just been taken.

    The step is divided into `bins` bins, which get equally many readings. If no lane moved, only its end is read.
    """
    needed = readings_needed(lanes, dt) if any(segments) else 0
    if bins == 1 and needed <= 1:  # In the usual case, only the end of the step is read.
        last = watched(lanes[-1].system, lanes[-1].state).q
        return [[Instant(step * dt, lane.state, last)] for lane in lanes]
    times = _times_inside(needed, step, dt, bins) if needed else []
    paths = [
        [*(segment.at(time) if segment else lane.state for time in times), lane.state]
        for lane, segment in zip(lanes, segments, strict=True)
    ]
    last_orientations = [watched(lanes[-1].system, state).q for state in paths[-1]]
    times.append(step * dt)
    return [list(map(Instant, times, path, last_orientations)) for path in paths]


def _times_inside(needed: int, step: int, dt: float, bins: int) -> list[float]:
    """Return the times at which to read inside a step, leaving out the step's end."""
    count = bins * ceil(min(needed, _MOST_READINGS) / bins)
    if needed <= 2 * _MOST_READINGS:
        return [(step - 1 + index / count) * dt for index in range(1, count)]
    # The motion is too fast to follow. Uneven readings still find its range, where even ones could keep time with it.
    shifts = ((_GOLDEN_RATIO * (step * count + index) ** 2) % 1 for index in range(1, count))
    return [(step - 1 + (index + shift) / count) * dt for index, shift in enumerate(shifts)]
