"""Finds the rows of a log that are out of order, as when a phone delivers an old reading late."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from ..physics.track import Floats

_MOST_STRAY_FRACTION = 0.1
_MOST_STRAYS_TOGETHER = 5  # A longer stretch is more likely to be another run, or a clock that was reset.


def stray_rows(times: Floats) -> NDArray[np.bool_] | None:
    """Mark the fewest rows whose removal leaves the times in order, or return None if they are too many.

    Neighbouring rows that share a time are kept or marked together.
    """
    is_new_time = np.diff(times, prepend=-np.inf) != 0
    distinct = times[is_new_time].tolist()
    kept = _longest_rising_subsequence(distinct)
    # A time that leaps ahead just before the end still rises, so it may have been kept in place of the final time.
    if _ends_on_a_leap(distinct, kept):
        kept[-1] = len(distinct) - 1
    gaps = np.diff([-1, *kept, len(distinct)]) - 1  # The number of times left out between each two that are kept.
    time_of_row = np.cumsum(is_new_time) - 1
    strays = ~np.isin(time_of_row, kept)
    if gaps.max() > _MOST_STRAYS_TOGETHER or strays.mean() > _MOST_STRAY_FRACTION:
        return None
    return strays


def _ends_on_a_leap(times: list[float], kept: list[int]) -> bool:
    """Return whether the last kept time leaps ahead, while the log's final time would follow on from the rest."""
    if len(kept) < 3 or times[-1] <= times[kept[-2]]:
        return False
    usual_step = np.median(np.diff(times))
    return bool(times[kept[-1]] - times[-1] > _MOST_STRAYS_TOGETHER * usual_step)


def _longest_rising_subsequence(values: list[float]) -> list[int]:
    """Return the indices of a longest strictly rising subsequence, preferring earlier values, by patience sorting."""
    piles: list[float] = []
    # These are the lengths of the longest rising subsequence that starts at each value, from the last value back.
    lengths = []
    for value in reversed(values):
        pile = bisect_left(piles, -value)
        piles[pile : pile + 1] = [-value]  # This replaces the pile's top, or starts a new pile.
        lengths.append(pile + 1)
    # Going forward, take each value that starts a subsequence of just the length that is still needed.
    indices: list[int] = []
    for index, length in enumerate(reversed(lengths)):
        rises = not indices or values[index] > values[indices[-1]]
        if rises and length == len(piles) - len(indices):
            indices.append(index)
    return indices
