"""Finds a log's header, below any titles, and the delimiter that separates the cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from .errors import InputError, listed
from .log_columns import NEEDED, AmbiguousColumns, Columns, columns_of

MOST_HEADER_LINES = 200

_DELIMITERS = "\t;|, "
_NUMBER = re.compile(r"\s*[-+−]?[.,]?\d[-+\d.,:/eETZ ]*")
_ACCELERATION = re.compile(r"(?i)accel|m/s(?:\^?2|²)|^\s*(?:a|acc|gf)[ _]?x\b")


class Header(NamedTuple):
    lines: int  # The number of lines before the first row of readings.
    delimiter: str
    names: list[str]
    columns: Columns
    notes: tuple[str, ...] = ()


def cells_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    if delimiter == " ":
        return (line.split() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def find_header(where: str, head: list[str]) -> Header:
    """Find the header among `head`, the first lines of the log. `where` names the log in errors."""
    if head and head[0].startswith("FMT,"):
        raise InputError(f"{where}: this log of ArduPilot's mixes many messages. Export its IMU messages as CSV.")
    widest: list[str] = []  # The row most like a header so far, which is quoted if no header is found.
    for number, line in enumerate(head, 1):
        for delimiter in _DELIMITERS:
            names = _split_names(line, delimiter)
            words = [name for name in names if name.strip() and not _NUMBER.fullmatch(name)]
            numbers = [name for name in names if _NUMBER.fullmatch(name)]
            if len(words) < 2 or len(words) <= len(numbers):  # A header is mostly words.
                continue
            try:
                if columns := columns_of(names):
                    return _with_units(Header(number, delimiter, names, columns), head)
            except AmbiguousColumns as problem:
                found = f"Found: {listed(names)}. {NEEDED} Rename or remove the others."
                raise InputError(f"{where}: line {number}: {problem}. {found}") from None
            if len(words) > len(widest) and _could_be_a_header(line, names, delimiter):
                # Only the words that have a letter and do not start with a digit are worth quoting.
                widest = [word for word in words if re.search(r"[^\W\d]", word) and not word[0].isdigit()]
    raise _no_header_error(where, widest)


def _could_be_a_header(line: str, names: list[str], delimiter: str) -> bool:
    has_decimals = any(re.fullmatch(r"\s*[-+]?\d*[.,]\d+\s*", name) for name in names)
    has_a_better_delimiter = delimiter == " " and re.search("[\t;,|]", line)
    return not has_decimals and not has_a_better_delimiter


def _no_header_error(where: str, names: list[str]) -> InputError:
    found = f"Found: {listed(names)}." if names else "It has no row of column names."
    if any(map(_ACCELERATION.search, names)):
        found += " An accelerometer does not measure the spin: record the gyroscope."
    return InputError(f"{where}: cannot tell which columns hold the motion. {found} {NEEDED}")


def _split_names(line: str, delimiter: str) -> list[str]:
    """Split a line into column names, ignoring any comment sign at its start."""
    line = line.strip(" \n").lstrip("#% ")[:20_000]
    if delimiter == " ":  # A name may have spaces of its own.
        has_wide_gaps = re.search(r"\S\s{2,}\S.*\s{2,}", line)
        # If the gaps are not wide, any space splits the names, except before a bracketed unit.
        return re.split(r"\s{2,}" if has_wide_gaps else r"\s+(?![\s(\[])", line)
    return next(cells_of([line.replace("\0", "")], delimiter), [])


def _with_units(header: Header, head: list[str]) -> Header:
    """Return the header extended by the row below the names, if that row has text but no numbers.

    The columns take their units from that row if they can. Otherwise the row is passed over, with a note.
    """
    below = _split_names(head[header.lines], header.delimiter) if header.lines < len(head) else []
    has_numbers = any(re.search(r"(?<![-−^])\d", cell) for cell in below)  # An exponent, as in s^-1, does not count.
    if not any(below) or has_numbers:
        return header
    header = header._replace(lines=header.lines + 1)
    columns = columns_of([f"{name} {unit}" for name, unit in zip_longest(header.names, below, fillvalue="")])
    # The row is taken as units only if adding it to the names picks out the same columns.
    if columns and columns.wanted == header.columns.wanted:
        return header._replace(columns=columns)
    return header._replace(notes=(f"line {header.lines} holds no units that are known, and was passed over",))
