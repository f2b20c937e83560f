"""Reads a log of rotation, as an engine, a phone or a spreadsheet writes it."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..physics.track import Floats
from .errors import InputError, shown, unknown
from .files import MEGABYTE, decode, read_bytes
from .log_columns import NEEDED, Ambiguous, Columns, columns_of

SUFFIXES = (".csv", ".tsv", ".txt", ".log", ".dat")
MOST_BYTES, MOST_ROWS = 200 * MEGABYTE, 2_000_000

_HEADER_LINES, _HELD_SECONDS = 200, 0.05
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]$|N/A$|#+$)")  # A spreadsheet's errors begin alike.
_AS_TYPED = str.maketrans({"−": "-", "–": "-", "'": None, " ": None, "\u00a0": None, "\u202f": None})


class Log(NamedTuple):
    t: Floats  # rising, in seconds
    q: Floats | None  # w x y z
    omega: Floats | None  # in rad/s
    world: bool  # whether the header says that ω is in world axes


def is_log(path: Path) -> bool:
    """Notepad ends a scene's name in .txt too, so there the text decides."""
    suffix = path.suffix.lower()
    if suffix in SUFFIXES[:2] or suffix not in SUFFIXES:
        return suffix in SUFFIXES
    return not re.search(
        r"(?mi)^[ \t\[\"']*(body|slide|lane|part)[\"' \t]*[\].=]", decode(read_bytes(path, MOST_BYTES))
    )


def read_log(path: Path, lane: str = "") -> Log:
    """`lane` picks among those of our own CSV."""
    text = decode(read_bytes(path, MOST_BYTES))
    if text.count("\n") > MOST_ROWS + _HEADER_LINES:
        raise InputError(f"{path}: it has over the limit of {MOST_ROWS:,} rows. Cut it shorter.")
    lines = (found[0] for found in re.finditer(r".*\n|.+", text))
    head = list(islice(lines, _HEADER_LINES))
    start, delimiter, names, columns = _header(path, head)
    rows = _cells(chain(head[start:], lines), delimiter)
    try:
        table = _Numbers(path, names, columns, lane).of(enumerate(rows, start + 1))
    except csv.Error as error:
        raise InputError(f"{path}: this is not a table of numbers ({error}). Check its quotes.") from None
    return _tidied(path, table, columns)


def _cells(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        return (line.split() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _names(line: str, delimiter: str) -> list[str]:
    line = line.strip(" \n").lstrip("#% ")[:5000]
    if delimiter == " ":  # A name may have spaces of its own.
        return re.split(r"\s{2,}" if re.search(r"\S\s{2,}\S.*\s{2,}", line) else r"\s+(?![\s(\[])", line)
    return next(_cells([line.replace("\0", "")], delimiter), [])


def _is_units(cells: list[str]) -> bool:
    return any(cells) and not any(re.search(r"(?<![-−^])\d", cell) for cell in cells)


def _header(path: Path, head: list[str]) -> tuple[int, str, list[str], Columns]:
    """How many lines it takes, the delimiter, the names and what they mean. A second row may give the units."""
    widest: list[str] = []
    for number, line in enumerate(head):
        for delimiter in "\t;,| ":
            names = _names(line, delimiter)
            try:
                columns = columns_of(names)
                below = _names(head[number + 1], delimiter) if columns and number + 1 < len(head) else []
                if _is_units(below):
                    joined = [f"{name} {unit}" for name, unit in zip_longest(names, below, fillvalue="")]
                    return number + 2, delimiter, names, columns_of(joined) or columns  # type: ignore[return-value]
            except Ambiguous as problem:
                found = f"Found: {_listed(names)}. {NEEDED} Rename or remove the others."
                raise InputError(f"{path}: line {number + 1}: {problem}. {found}") from None
            if columns:
                return number + 1, delimiter, names, columns
            words = [name for name in names if re.match(r"\s*[^\W\d]", name)]
            if len(words) > max(len(widest), 1) and (delimiter != " " or not re.search("[\t;,|]", line)):
                widest = words
    found = f"Found: {_listed(widest)}." if widest else "It has no row of column names."
    raise InputError(f"{path}: cannot tell which columns hold the motion. {found} {NEEDED}")


def _listed(names: list[str]) -> str:
    return ", ".join(shown(name.strip()) for name in names[:24] if name.strip())


class _Numbers:
    """Gathers the line's number, the time, q and ω from each row."""

    def __init__(self, path: Path, names: list[str], columns: Columns, lane: str) -> None:
        self._path, self._names, self._columns, self._lane = path, names, columns, lane
        self._wanted = (columns.time, *columns.q, *columns.omega)
        self._pick = itemgetter(*self._wanted)
        self._marks: dict[str, tuple[int, str]] = {}  # where each decimal mark was first seen

    def of(self, rows: Iterable[tuple[int, list[str]]]) -> Floats:
        """Words after the last row of numbers are passed over, and so is a last row that was cut short."""
        values, width, lanes = array("d"), len(self._wanted) + 1, dict[str, None]()
        column, problem = self._columns.lane, None
        for line, row in rows:
            try:
                numbers = self._row(line, row)
            except InputError as error:
                problem = problem or error
                continue
            if numbers and problem:
                raise problem
            if numbers and column is not None and column < len(row):
                name = row[column].strip().removeprefix("'")
                lanes[name] = None
                if name != (self._lane or next(iter(lanes))):
                    continue
            values.extend(numbers)
        if problem and not values:
            raise problem
        self._check(list(lanes))
        return np.frombuffer(values).reshape(-1, width)

    def _row(self, line: int, row: list[str]) -> list[float]:
        try:  # Nearly every row is plain numbers, and a log may have millions.
            if "#" not in row[0] and ("." in self._marks or "." not in "".join(self._pick(row))):
                return [line, *map(float, self._pick(row))]
        except (IndexError, ValueError):
            pass
        cells = [row[index] if index < len(row) else "" for index in self._wanted]
        if not "".join(cells[1:]).strip() or _COMMENT.match(row[0]) or cells[0] == self._names[self._wanted[0]]:
            return []
        return [line, *(self._number(line, index, cell) for index, cell in zip(self._wanted, cells, strict=True))]

    def _number(self, line: int, index: int, cell: str) -> float:
        if "." in cell and "," not in cell and "." not in self._marks:
            self._marks["."] = (line, cell)
        try:
            return float(cell)
        except ValueError:
            text = cell.translate(_AS_TYPED)
        if "," in text and "." in text:  # The earlier mark groups the thousands.
            text = text.replace(min(",", ".", key=text.rfind), "")
        elif "," in text:
            self._marks.setdefault(",", (line, cell))
        try:
            if index == self._wanted[0] and ":" in text:  # a clock, whose last colon may stand for the point
                hours, minutes, seconds = text.replace(",", ".").split(":", 2)
                return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(":", "."))
            return float(text.replace(",", "."))
        except ValueError:
            where = f"{self._path}: line {line}, {shown(self._names[index])}"
            raise InputError(f"{where}: expected a number, not {shown(cell)}. Mend or remove that line.") from None

    def _check(self, lanes: list[str]) -> None:
        if len(self._marks) > 1:
            both = " and ".join(f"{shown(cell)} on line {line}" for line, cell in self._marks.values())
            raise InputError(f"{self._path}: {both} mix decimal points and commas. Save it with one of them.")
        if self._lane and self._lane not in lanes:
            problem = (
                unknown("lane", self._lane, lanes) if lanes else "it has no lanes. Leave out the colon and the name."
            )
            raise InputError(f"{self._path}: {problem}")
        if not self._lane and len(lanes) > 1:
            mend = f"Name one, as in {self._path.name}:{lanes[-1]}"
            raise InputError(f"{self._path}: it holds several lanes: {_listed(lanes)}. {mend}")


def _tidied(path: Path, table: Floats, columns: Columns) -> Log:
    def refuse(bad: Any, problem: str) -> None:
        if bad.any():
            raise InputError(f"{path}: line {table[bad.argmax(), 0]:.0f}: {problem}")

    refuse(~(np.abs(table) < 1e30).all(axis=1), "a number is not finite. Mend or remove that line.")
    if len(table) and table[0, 1] > table[-1, 1] and (np.diff(table[:, 1]) <= 0).all():
        table = table[::-1]
    steps = np.diff(table[:, 1], prepend=-np.inf)
    refuse(steps < 0, "the time goes backwards. Sort the rows by time, or keep one run in each file.")
    table = table[steps > 0]
    if len(table) < 2:
        raise InputError(f"{path}: it needs at least two rows of numbers, at different times.")
    # A clock that counts from 1970 shows its unit by its size.
    epoch_unit = next((unit for unit in (1e-9, 1e-6, 1e-3) if table[0, 1] * unit > 5e8), 1.0)
    t = table[:, 1] * (columns.time_unit or epoch_unit)
    omega = table[:, -3:] * columns.spin_units if columns.omega else None
    if not columns.q:
        assert omega is not None
        fresh = _fresh_readings(t, omega)
        return Log(t[fresh], None, omega[fresh], columns.world)
    sizes = np.linalg.norm(table[:, 2:6], axis=1)
    refuse(np.abs(sizes - 1) > 0.2, "the quaternion is not of length 1. Log the rotation's own w, x, y and z.")
    return Log(t, table[:, 2:6] / np.where(np.abs(sizes - 1) < 1e-14, 1, sizes)[:, None], omega, columns.world)


def _fresh_readings(t: Floats, omega: Floats) -> NDArray[np.bool_]:
    """Some apps repeat a reading until the next arrives. One that holds for long is a steady spin."""
    fresh = np.r_[True, np.diff(omega, axis=0).any(axis=1)]
    held = np.diff(t[fresh], append=t[-1])[np.cumsum(fresh) - 1]
    return np.asarray(fresh | (held > _HELD_SECONDS) | (t == t[-1]))
