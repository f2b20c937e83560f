"""Reads the numbers from a log's rows. A row that is left out or does not fit the header is always named.

Some logs mix the rows of several models or sensors, with a column that says whose each row is. The rows of one model or
sensor are called a lane, and only one lane is read.
"""

import re
from array import array
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..physics.track import Floats
from .errors import InputError, listed, shown, unknown
from .log_clock import AmbiguousDate, TimeReader
from .log_files import LogText
from .log_header import Header

_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]$|N/A$|#+$)")  # A spreadsheet's errors, such as #N/A, are not comments.
_TO_PLAIN_NUMBER = str.maketrans({"−": "-", "–": "-", "'": None, " ": None, "\u00a0": None, "\u202f": None})
_WHOLE_NUMBER = re.compile(r"\s*[-+]?\d+(?:[eE][-+]?\d+)?\s*")
_NUMERIC = re.compile(r"\s*[-+−.,\d]")


class Rows(NamedTuple):
    table: Floats  # The line number and then the wanted columns, for each row.
    clock: bool  # Whether the times were dates or clock times.
    notes: list[str]


class _BadRow(Exception):
    """Raised for a row that cannot be read. The message names the line and the problem."""


def read_rows(source: LogText, header: Header, rows: Iterable[list[str]]) -> Rows:
    return _Reader(source, header).read(rows)


class _Reader:
    def __init__(self, source: LogText, header: Header) -> None:
        self._source = source
        self._header = header
        self._wanted = header.columns.wanted
        self._pick = itemgetter(*self._wanted)
        # This counts the header's names, leaving out any empty names at its end.
        self._name_count = max(index for index, name in enumerate(header.names, 1) if name.strip())
        self._width = 0  # The number of cells in the first row of numbers.
        self._plain_length = 0  # The same number, but counting any empty cells at the row's end.
        self._first_line = 0
        self._clock = TimeReader()
        # The line and the cell where each decimal mark was first seen.
        self._decimal_marks: dict[str, tuple[int, str]] = {}
        self._lanes: dict[str, None] = {}  # The names of the lanes, as an ordered set.
        self._text_lines: list[int] = []  # The lines that hold only words.

    def read(self, rows: Iterable[list[str]]) -> Rows:
        """Read all the rows. A bad row is tolerated only at the end, where a log may be cut short or have a footer."""
        values = array("d")
        problem = None  # The first bad row's error.
        bad_numeric_rows = 0
        for line, row in enumerate(rows, self._header.lines + 1):
            try:
                numbers = self._read_row(line, row)
            except _BadRow as error:
                problem = problem or error
                if _NUMERIC.match(row[0]):
                    bad_numeric_rows += 1
                continue
            if numbers and problem:  # A good row follows, so the bad row was not at the end.
                raise self._refusal(problem)
            if numbers and self._in_lane(row):
                values.extend(numbers)
        # Cutting a log short can damage only one row of numbers.
        if problem and (not values or bad_numeric_rows > 1):
            raise self._refusal(problem)
        self._check_marks_and_lanes()
        table = np.frombuffer(values).reshape(-1, len(self._wanted) + 1)
        return Rows(table, self._clock.last is not None, self._notes(problem))

    def _refusal(self, problem: _BadRow) -> InputError:
        return InputError(f"{self._source.where}: {problem}. Mend or remove that line.")

    def _in_lane(self, row: list[str]) -> bool:
        """Return whether a row belongs to the wanted lane, and record the name of the row's lane."""
        column = self._header.columns.lane
        if column is None or column >= len(row):
            return True
        name = row[column].strip().removeprefix("'")
        self._lanes[name] = None
        # If no lane was named, the first lane in the log is read.
        return name == (self._source.lane or next(iter(self._lanes)))

    def _read_row(self, line: int, row: list[str]) -> list[float]:
        """Return the line's number followed by the wanted cells, or an empty list if the row holds no reading."""
        try:  # Nearly every row is plain numbers, and a log may have millions.
            plain = len(row) == self._plain_length and self._width_of(row) == self._width and "#" not in row[0]
            # The first decimal point must take the slow path, which records where it was seen.
            if plain and ("." in self._decimal_marks or "." not in "".join(self._pick(row))):
                return [line, *map(float, self._pick(row))]
        except (IndexError, ValueError):
            pass
        cells = [row[index] if index < len(row) else "" for index in self._wanted]
        repeats_the_header = cells[0] == self._header.names[self._wanted[0]]
        if not "".join(row).strip() or _COMMENT.match(row[0]) or repeats_the_header:
            return []
        has_no_reading = not "".join(cells[1:]).strip()  # The first wanted cell is the time.
        if has_no_reading:
            if not any(map(_NUMERIC.match, row)):
                self._text_lines.append(line)
                return []
            if self._width_of(row) == self._name_count:  # The row holds another sensor's reading, or no reading.
                return []
        self._check_width(line, row)
        return [line, *(self._number(line, index, cell) for index, cell in zip(self._wanted, cells, strict=True))]

    def _width_of(self, row: list[str]) -> int:
        """Count a row's cells, ignoring empty cells beyond the last column name."""
        width = len(row)
        if width == self._name_count and len(self._header.names) == width + 1 and not row[-1].strip():
            return width - 1  # The header ends in a delimiter, so this row is a cell short.
        while width > self._name_count and not row[width - 1].strip():
            width -= 1
        return width

    def _check_width(self, line: int, row: list[str]) -> None:
        """Raise an error if a row has the wrong number of cells. The first row of numbers sets the right number.

        The error is `_BadRow` if the row could be a damaged last row, and `InputError` if the whole log is refused.
        """
        width = self._width_of(row)
        if width > self._name_count and self._header.delimiter == "," and self._has_decimal_commas(row[:width]):
            raise InputError(
                f"{self._source.where}: {self._width_mismatch(line, width)}, "
                "as when commas are also the decimal marks. Write decimal points, or part the cells with semicolons."
            )
        if not self._width:  # This is the first row of numbers.
            self._width = width
            self._plain_length = len(row)
            self._first_line = line
        elif width == self._name_count != self._width:  # This row fits the header, so the first row was at fault.
            raise self._refusal(_BadRow(self._width_mismatch(self._first_line, self._width)))
        elif width != self._width:
            raise _BadRow(self._width_mismatch(line, width))
        if width <= max(self._wanted):  # The row ends before the last wanted column.
            raise _BadRow(self._width_mismatch(line, width))

    def _has_decimal_commas(self, cells: list[str]) -> bool:
        """Return whether the cells could be numbers that were split at their decimal commas."""
        return "." not in self._decimal_marks and all(map(_WHOLE_NUMBER.fullmatch, filter(_NUMERIC.match, cells)))

    def _width_mismatch(self, line: int, width: int) -> str:
        return f"line {line} has {width} cell{'' if width == 1 else 's'} under {self._name_count} names"

    def _number(self, line: int, index: int, cell: str) -> float:
        """Parse the cell in column `index`, as a number or, in the time column, as a clock time in seconds."""
        is_time = index == self._wanted[0]
        try:
            return self._clock.seconds(cell) if is_time and ":" in cell else self._decimal(line, cell)
        except AmbiguousDate:
            problem = f"cannot tell the day from the month in {shown(cell)}. Write dates as 2025-12-31."
            raise InputError(f"{self._source.where}: line {line}: {problem}") from None
        except ValueError:
            where = f"line {line}, {shown(self._header.names[index])}"
            raise _BadRow(f"{where}: expected a number{' or a time' if is_time else ''}, not {shown(cell)}") from None

    def _decimal(self, line: int, cell: str) -> float:
        """Parse a number with a decimal point or a decimal comma, and record which mark it uses."""
        text = cell.translate(_TO_PLAIN_NUMBER)
        marks = [mark for mark in ",." if mark in text]
        if len(marks) == 2:  # The earlier mark groups the thousands.
            text = text.replace(min(marks, key=text.rfind), "")
        number = float(text.replace(",", "."))
        if len(marks) == 1:
            self._decimal_marks.setdefault(marks[0], (line, cell))
        return number

    def _check_marks_and_lanes(self) -> None:
        """Raise `InputError` if the log mixes decimal marks, or if it is not clear which lane to read."""
        where = self._source.where
        lane = self._source.lane
        lanes = list(self._lanes)
        if len(self._decimal_marks) > 1:
            both = " and ".join(f"{shown(cell)} on line {line}" for line, cell in self._decimal_marks.values())
            raise InputError(f"{where}: {both} mix decimal points and commas. Save it with one of them.")
        if lane and not lanes:
            raise InputError(f"{where}: it has no lanes. Leave out the colon and the name.")
        if lane and lane not in lanes:
            raise InputError(f"{where}: {unknown('lane', lane, lanes)}")
        if not lane and len(lanes) > 1:
            advice = f"Name one, as in {self._source.path.name}:{lanes[-1]}"
            raise InputError(f"{where}: it holds several lanes: {listed(lanes)}. {advice}")

    def _notes(self, problem: _BadRow | None) -> list[str]:
        """Return notes for the user on the rows that were left out or did not match the header."""
        notes = []
        if self._width not in (0, self._name_count):
            notes.append(
                f"every row has {self._width} cells under {self._name_count} names, which were matched from the left. "
                "Give each column one name"
            )
        if self._text_lines:
            more = f", like {len(self._text_lines) - 1} more" if len(self._text_lines) > 1 else ""
            notes.append(f"line {self._text_lines[0]} holds no numbers and was left out{more}")
        if problem:
            notes.append(f"{problem}. The log was read up to that line")
        return notes
