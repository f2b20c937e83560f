"""Records a lane's columns through time, for the lane's markers and curves."""

import copy
from collections import deque
from math import hypot

import numpy as np

from ..explain.measures import Columns, Measures, state_columns
from ..physics.state import State
from ..physics.system import System
from .time_series import TimeSeries

_RECENT_STATES = 2400
_MOST_ROWS = 48_000


class History:
    """A history keeps the latest states even while nothing is measured, so that a new marker or curve has a past."""

    def __init__(self) -> None:
        self.measures = Measures()
        self._recent: deque[tuple[float, System, State]] = deque(maxlen=_RECENT_STATES)
        self._table: TimeSeries | None = None
        self._names: tuple[str, ...] = ()
        self._precession = 0.0
        self.fastest = 0.0  # The greatest speed that any marker has had.

    def measure(self, measures: Measures) -> None:
        """Keep the columns that these measures need. A change to the curves alone needs no new columns."""
        before = self.measures
        self.measures = measures
        # A marker's first two fields are its name and its point. What it shows does not affect its columns.
        places = [marker[:2] for marker in measures.markers]
        earlier_places = [marker[:2] for marker in before.markers]
        if any(measures) != any(before) or places != earlier_places:
            self._table = None
            self.fastest = 0.0
            if any(measures):
                for time, system, state in self._recent:
                    self._tabulate(time, system, state)

    def add(self, time: float, system: System, state: State) -> None:
        self._recent.append((time, system, state))
        if self.measures.markers or self.measures.curves:
            self._tabulate(time, system, state)

    def _row(self, time: float, system: System, state: State) -> Columns:
        return state_columns(system, time, state, self._precession) | self.measures.of_markers(system, state)

    def _tabulate(self, time: float, system: System, state: State) -> None:
        """Add a row for this state to the table, and update the greatest speed of a marker."""
        row = self._row(time, system, state)
        self._precession = row.get("precession", 0.0)
        for marker in self.measures.markers:
            # A marker's last three columns are its velocity.
            self.fastest = max(self.fastest, hypot(*(row[name] for name in marker.columns[3:])))
        if self._table is None:
            self._names = tuple(row)
            self._table = TimeSeries(len(row), _MOST_ROWS)
        self._table.append([row.get(name, np.nan) for name in self._names])

    def columns(self, system: System, state: State, now: float, since: float) -> Columns:
        """Return every column and curve from `since` until the present state, which is the last row."""
        # `between` allows 1e-9 s for rounding, so going back by twice that leaves out a stored row for `now`.
        rows = self._table.between(since, now - 2e-9) if self._table else np.empty((0, 0))
        past = dict(zip(self._names, rows.T, strict=False))
        # The present precession is unwrapped to lie near that of the row before it.
        if len(rows) and "precession" in past:
            self._precession = float(past["precession"][-1])
        present = self._row(now, system, state)
        missing = np.full(len(rows), np.nan)
        return self.measures.with_curves({name: np.append(past.get(name, missing), present[name]) for name in present})

    def cut_after(self, time: float) -> None:
        while self._recent and self._recent[-1][0] > time + 1e-9:
            self._recent.pop()
        if self._table:
            self._table.cut_after(time)

    def copy(self) -> "History":
        twin = copy.copy(self)
        twin._recent = self._recent.copy()
        twin._table = self._table and self._table.copy()
        return twin
