"""Keeps a bounded table of rows in order of time."""

import copy
from collections.abc import Sequence

import numpy as np

from ..shapes.mass import Floats


class TimeSeries:
    """A time series holds rows whose first column is time. When it is full, it drops the oldest eighth."""

    def __init__(self, columns: int, capacity: int) -> None:
        self._rows: Floats = np.empty((64, columns), order="F")
        self._capacity = capacity
        self._count = 0
        self.complete_since = 0.0  # No row has been dropped since this time.

    def append(self, row: Sequence[float] | Floats) -> None:
        """Add a row at the end.

        If there is no room, first double the storage, or at full capacity drop the oldest rows.
        """
        if self._count == self._capacity:
            self._count -= self._capacity // 8
            self._rows[: self._count] = self._rows[self._capacity // 8 :]
            self.complete_since = float(self._rows[0, 0])
        elif self._count == len(self._rows):
            self._rows = self._grown(min(2 * self._count, self._capacity))
        self._rows[self._count] = row
        self._count += 1

    def _grown(self, length: int) -> Floats:
        rows = np.empty((length, self._rows.shape[1]), order="F")
        rows[: self._count] = self._rows[: self._count]
        return rows

    def _rows_up_to(self, time: float) -> int:
        return int(self._rows[: self._count, 0].searchsorted(time, "right"))

    def between(self, start: float, end: float) -> Floats:
        return self._rows[self._rows_up_to(start - 1e-9) : self._rows_up_to(end + 1e-9)]

    def cut_after(self, time: float) -> None:
        self._count = self._rows_up_to(time + 1e-9)

    def copy(self) -> "TimeSeries":
        twin = copy.copy(self)
        twin._rows = self._grown(max(self._count, 1))
        return twin
