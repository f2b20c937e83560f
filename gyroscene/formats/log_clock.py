"""Reads dates and clock times as seconds since the midnight before a log's first row."""

import re
from contextlib import suppress
from datetime import date

_SECONDS_IN_A_DAY = 86_400
_STAMP = re.compile(
    r"""(?ix)
    (?:(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4})[\sT_,]+)?
    (?:(?P<hours>\d{1,6}):|(?=\d+:\d+[.,]\d+$))  # A spreadsheet may show only 25:14.5.
    (?P<minutes>\d\d?):(?P<seconds>\d\d?(?:[.,:]\d+)?)
    \s*(?P<half>[AP]M)?
    \s*(?:Z|UTC|GMT)?\s*(?:(?P<sign>[+-])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?
    """
)


class AmbiguousDate(ValueError):
    """Raised when the day cannot be told from the month, and the choice changes the elapsed time."""


class TimeReader:
    """Reads the times of one log. The times must be given in the order of the rows."""

    def __init__(self) -> None:
        self._date = ""
        self._days = 0
        self._zone: int | None = None  # The time zone of the first row, in seconds ahead of UTC.
        self.last: float | None = None  # The last time that was read, in seconds.

    def seconds(self, cell: str) -> float:
        """Return the cell's time in seconds. Raise `ValueError` if the cell is not a time."""
        found = _STAMP.fullmatch(cell.strip().removeprefix("'"))  # A spreadsheet marks text with an apostrophe.
        if not found:
            raise ValueError(cell)
        hours = int(found["hours"] or 0)
        if found["half"]:
            hours = hours % 12 + (12 if found["half"].upper() == "PM" else 0)
        seconds = float(re.sub("[,:]", ".", found["seconds"]))  # The fraction may follow a comma or a colon.
        time = 3600 * hours + 60 * int(found["minutes"]) + seconds
        time -= self._zone_change(found)
        if found["date"]:
            self._advance_date(found["date"])
        elif self._has_passed_midnight(time):
            self._days += 1
        self.last = self._days * _SECONDS_IN_A_DAY + time
        return self.last

    def _has_passed_midnight(self, time_of_day: float) -> bool:
        """Return whether the clock has gone back by more than half a day since the last row."""
        if self.last is None:
            return False
        return self.last - (self._days * _SECONDS_IN_A_DAY + time_of_day) > _SECONDS_IN_A_DAY / 2

    def _zone_change(self, found: re.Match[str]) -> int:
        """Return how many seconds this row's time zone is ahead of the first row's."""
        zone = 3600 * int(found["zone_hours"] or 0) + 60 * int(found["zone_minutes"] or 0)
        if found["sign"] == "-":
            zone = -zone
        if self._zone is None:
            self._zone = zone
        return zone - self._zone

    def _advance_date(self, text: str) -> None:
        """Add the days from the last row's date to this date. Raise `AmbiguousDate` if their number is not clear."""
        if self._date and text != self._date:
            before = _possible_dates(self._date)
            after = _possible_dates(text)
            steps = {(after[order] - before[order]).days for order in before.keys() & after.keys()}
            # From 01/02 to 02/02 is either a day or a month, and a step of one day is far more likely.
            steps = steps & {-1, 1} or steps
            if len(steps) != 1:
                raise AmbiguousDate(text)
            self._days += steps.pop()
        self._date = text


def _possible_dates(text: str) -> dict[str, date]:
    """Return each date that the text could mean, keyed by the order of its parts, such as "dmy"."""
    parts = re.split(r"\D", text)
    dates = {}
    orders = ("ymd",) if len(parts[0]) == 4 else ("dmy", "mdy")
    for order in orders:
        year, month, day = (int(parts[order.index(letter)]) for letter in "ymd")
        with suppress(ValueError):  # In this order, the parts may make no date.
            dates[order] = date(year if year > 99 else 2000 + year, month, day)
    return dates
