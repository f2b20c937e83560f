"""Reads a log of rotation, as an engine, a phone, a flight controller or a spreadsheet writes it."""

import csv
import re
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..physics.contact import STANDARD_GRAVITY
from ..physics.state import SPIN_LIMIT
from ..physics.track import DISAGREEING, Floats, disagreement
from .errors import InputError, listed
from .foreign import start_of, type_of
from .log_columns import EULER_RATES
from .log_files import OTHER_SENSOR, LogText, is_gyroscope, log_text
from .log_header import MOST_HEADER_LINES, Header, cells_of, find_header
from .log_order import stray_rows
from .log_rows import Rows, read_rows
from .log_types import SUFFIXES
from .log_units import NO_UNITS, InferredUnits, Readings, Units, infer_units
from .units import SPIN_UNITS, TIME_UNITS

MOST_ROWS = 2_000_000
# These are the columns of a table of readings. After the time come q, ω and any nanoseconds, if the log has them.
_LINE_COLUMN = 0
_TIME_COLUMN = 1
_FIRST_READING = 2
_GRAVITY_TOLERANCE = 0.2  # Readings whose median size is this close to g, in m/s², are an accelerometer's.
_MOST_LENGTH_ERROR = 0.2  # Four numbers whose length is further than this from 1 are not a rotation.
_CLEARLY_BETTER = 3  # One order of a quaternion wins if its misfit is smaller than the other's by this factor.

_LONGEST_REPEAT_SECONDS = 0.05
_UNROTATED = 0.9999  # A quaternion whose scalar is larger than this is taken to be the identity.
_WIDEST_GYROSCOPE_RANGE = 4600  # A little more than the range of any small gyroscope, in deg/s.
# Arduino's serial monitor puts this timestamp before each line.
_SERIAL_MONITOR = re.compile(r"(?m)^\d\d:\d\d:\d\d\.\d+ -> ")


class Log(NamedTuple):
    """The readings of a log, with a row for each time."""

    t: Floats  # The times, in seconds and in rising order.
    q: Floats | None  # The orientations, as quaternions in the order w, x, y, z.
    omega: Floats | None  # The angular velocities, in rad/s.
    world: bool  # Whether the header says that ω is in world axes.
    notes: tuple[str, ...]  # Notes on what was assumed or left out.
    other_units: tuple[Units, ...]  # The other plausible units, if the units were guessed.


def read_log(path: Path, part: str = "", given: Units = NO_UNITS) -> Log:
    """Read a log, converting it to seconds and rad/s.

    `part` picks a lane of gyroscene's own CSV, a member of a zip or a sheet of a workbook. The
    `given` units override those in the header.
    """
    try:
        source = log_text(path, part)
        header, rows = _parse(source)
    except InputError:
        if path.suffix.lower() not in SUFFIXES and (found := type_of(path, start_of(path) or b"")):
            raise found.refusal(path, "a log that gyroscene reads") from None
        raise
    columns = header.columns
    notes = [*header.notes, *rows.notes]
    table = _sort_by_time(source, header, rows.table, notes)
    # Take q and ω from the table, as they were written.
    q = _quaternions(source, table) if columns.q.indices else None
    if q is None and not columns.omega.indices:
        raise InputError(f"{source.where}: its quaternions are all zero. Log the rotation's own w, x, y and z.")
    omega_column = _FIRST_READING + len(columns.q.indices)
    omega = table[:, omega_column : omega_column + 3] if columns.omega.indices else None

    # Settle the units, and convert to seconds and rad/s.
    known = _known_units(source, header, rows.clock, given)
    if omega is not None:
        _check_sensor(source, header, omega, known)
        if known.units and not given.units:
            omega = _in_one_unit(omega, columns.omega.units, known.units)
    spin = None if omega is None else np.linalg.norm(omega, axis=1)
    time_is_named_t = header.names[columns.time.column].strip() == "t"
    spin_is_named_w = columns.omega.stem == "w"
    units = infer_units(Readings(table[:, _TIME_COLUMN], q, spin, time_is_named_t, spin_is_named_w), known)
    notes += units.notes
    t = table[:, _TIME_COLUMN] * TIME_UNITS[units.time_units]
    if omega is not None:
        omega = _in_radians(source, omega, units)
    # A stem is the name that a vector's columns share. This stem stands for names such as "roll rate".
    if columns.omega.stem == EULER_RATES:
        notes.append("its roll, pitch and yaw rates were taken to be about the body's axes. If so, name them p, q, r")

    # A log of ω alone may repeat its readings, and columns named q0 to q3 may have the scalar at either end.
    if q is None:
        assert omega is not None
        kept = _unrepeated_rows(t, omega)
        t = t[kept]
        omega = omega[kept]
    elif columns.q.axes.isdigit():
        q = _put_scalar_first(t, q, omega, notes)
    return Log(t, q, omega, columns.omega.world, tuple(notes), units.others)


def _parse(source: LogText) -> tuple[Header, Rows]:
    """Find the log's header, and read the rows below it."""
    text = source.text
    if text.count("\n") > MOST_ROWS + MOST_HEADER_LINES:
        raise InputError(f"{source.where}: it has over the limit of {MOST_ROWS:,} rows. Cut it shorter.")
    if " -> " in text:
        text = _SERIAL_MONITOR.sub("", text)
    # The lines are found lazily, to avoid holding a second copy of a huge log.
    lines = (found[0] for found in re.finditer(r".*\n|.+", text))
    head = list(islice(lines, MOST_HEADER_LINES))
    header = find_header(source.where, head)
    try:
        return header, read_rows(source, header, cells_of(chain(head[header.lines :], lines), header.delimiter))
    except csv.Error as error:
        raise InputError(f"{source.where}: this is not a table of numbers ({error}). Check its quotes.") from None


def _refuse_bad_rows(source: LogText, table: Floats, bad: Any, problem: str) -> None:
    """Raise `InputError`, naming the line of the first row that is marked in the mask `bad`, if there is one."""
    if bad.any():
        raise InputError(f"{source.where}: line {table[bad.argmax(), _LINE_COLUMN]:.0f}: {problem}")


def _sort_by_time(source: LogText, header: Header, table: Floats, notes: list[str]) -> Floats:
    """Return the table with one row for each time, in rising order. Any rows left out are reported in `notes`."""
    is_finite = (np.abs(table) < 1e30).all(axis=1)  # An absurdly large number is refused along with NaN and infinity.
    _refuse_bad_rows(source, table, ~is_finite, "a number is not finite. Mend or remove that line.")
    if header.columns.time.nanoseconds is not None:
        nanoseconds = table[:, -1]
        table[:, _TIME_COLUMN] += 1e-9 * nanoseconds
    is_newest_first = np.sign(np.diff(table[:, _TIME_COLUMN])).sum() < 0
    if is_newest_first:
        table = table[::-1]
    table = _without_strays(source, table, notes)
    steps = np.diff(table[:, _TIME_COLUMN], prepend=-np.inf)  # The first row's step is infinite, so that row is kept.
    if np.count_nonzero(steps) < 2:
        raise InputError(f"{source.where}: it needs at least two rows of numbers, at different times.")
    has_a_new_reading = np.diff(table[:, _FIRST_READING:], axis=0).any(axis=1)
    lost = np.count_nonzero((steps[1:] == 0) & has_a_new_reading)
    if lost > len(table) / 10:  # A few lost readings are not worth a note.
        notes.append(f"{lost:,} rows repeat the time of the row before, and were left out. Log a finer time")
    return np.asarray(table[steps > 0])


def _without_strays(source: LogText, table: Floats, notes: list[str]) -> Floats:
    """Drop a few rows that are out of order, with a note. A log that has many is refused."""
    backwards = np.diff(table[:, _TIME_COLUMN], prepend=-np.inf) < 0
    if not backwards.any():
        return table
    strays = stray_rows(table[:, _TIME_COLUMN])
    if strays is None:
        problem = "the time goes backwards. Sort the rows by time, or keep one run in each file."
        raise InputError(f"{source.where}: line {table[backwards.argmax(), _LINE_COLUMN]:.0f}: {problem}")
    lines = table[strays, _LINE_COLUMN]
    more = f", like {len(lines) - 1:,} more" if len(lines) > 1 else ""
    notes.append(f"line {lines.min():.0f} has a time that is out of order, and was left out{more}")
    return np.asarray(table[~strays])


def _quaternions(source: LogText, table: Floats) -> Floats | None:
    """Return the unit quaternions, or None if all are zero, as ROS writes them for a sensor with no orientation."""
    q = table[:, _FIRST_READING : _FIRST_READING + 4]
    sizes = np.linalg.norm(q, axis=1)
    if not sizes.any():
        return None
    problem = "the quaternion is not of length 1. Log the rotation's own w, x, y and z."
    _refuse_bad_rows(source, table, np.abs(sizes - 1) > _MOST_LENGTH_ERROR, problem)
    divisors = np.where(np.abs(sizes - 1) < 1e-14, 1, sizes)  # A unit quaternion keeps every digit.
    return np.asarray(q / divisors[:, None])


def _known_units(source: LogText, header: Header, clock: bool, given: Units) -> Units:
    """Return the units that the user or the header gives.

    `clock` says whether the times were written as dates or clock times, which have already been read as seconds.
    """
    if clock and given.time_units not in (None, "s"):
        raise InputError(f"{source.where}: its times are clock times, which have no other unit. Leave out time_units.")
    labelled = next(filter(None, header.columns.omega.units), None)
    # The Sensor Logger app always writes rad/s.
    if not labelled and "seconds_elapsed" in header.names and is_gyroscope(source.name):
        labelled = "rad/s"
    time_units = "s" if clock else (given.time_units or header.columns.time.unit)
    return Units(time_units, given.units or labelled)


def _check_sensor(source: LogText, header: Header, omega: Floats, known: Units) -> None:
    """Refuse readings that are not angular velocities, since phone apps call every sensor's columns x, y and z."""
    vector = header.columns.omega
    names = listed(header.names[index] for index in vector.indices)
    # A vector with no stem has columns that are named only by their axes.
    is_bare_xyz = not vector.stem and not any(vector.units)
    if is_bare_xyz and not is_gyroscope(source.name):
        advice = f"Open the gyroscope's file. If {names} do hold a spin, name them wx, wy and wz."
        if sensor := OTHER_SENSOR.search(source.name):
            kind = "an accelerometer's" if sensor[0].lower().startswith("acc") else "another sensor's"
            raise InputError(f"{source.where}: by its name, this is {kind} log, and no gyroscope's. {advice}")
        if not known.units and abs(np.median(np.linalg.norm(omega, axis=1)) - STANDARD_GRAVITY) < _GRAVITY_TOLERANCE:
            raise InputError(f"{source.where}: it reads about {STANDARD_GRAVITY}, as an accelerometer does. {advice}")
    if not known.units and _looks_like_raw_counts(omega):
        advice = "Divide them by its sensitivity, and name the unit in the header."
        raise InputError(f"{source.where}: {names} seem to be a sensor's raw counts. {advice}")


def _looks_like_raw_counts(omega: Floats) -> bool:
    """Return whether the readings are 16-bit integers that are too large for a gyroscope's rates."""
    return bool(_WIDEST_GYROSCOPE_RANGE < np.abs(omega).max() <= 2**15 and not (omega % 1).any())


def _in_one_unit(omega: Floats, axis_units: tuple[str | None, ...], wanted: str) -> Floats:
    """Convert ω to a single unit, since the header may give each axis a unit of its own."""
    return np.asarray(omega * [SPIN_UNITS[unit or wanted] / SPIN_UNITS[wanted] for unit in axis_units])


def _in_radians(source: LogText, omega: Floats, units: InferredUnits) -> Floats:
    omega = omega * SPIN_UNITS[units.units]
    if np.median(np.linalg.norm(omega, axis=1)) > SPIN_LIMIT:
        raise InputError(f"{source.where}: its spin is over the limit of {SPIN_LIMIT:,g} rad/s. Name the units of ω.")
    return omega


def _put_scalar_first(t: Floats, q: Floats, omega: Floats | None, notes: list[str]) -> Floats:
    """Return quaternions from numbered columns in the order w, x, y, z.

    Numbers do not say which end the scalar is at. The order that agrees with ω is chosen, or else
    the order in which the log starts unrotated.
    """
    shifted = np.roll(q, 1, axis=1)  # This is the right order if the log has the scalar last.
    advice = "Name its columns qw, qx, qy and qz, each for what it holds"
    if omega is not None:
        misfit_if_first, misfit_if_last = (min(disagreement(t, order, omega).values()) for order in (q, shifted))
        if misfit_if_first > DISAGREEING and misfit_if_last < misfit_if_first / _CLEARLY_BETTER:
            notes.append(f"its q and ω disagree unless q has its scalar last, so it was read that way. {advice}")
            return shifted
        if misfit_if_first < misfit_if_last / _CLEARLY_BETTER:
            return q
    if abs(q[0, 0]) > _UNROTATED:
        return q
    is_last = abs(q[0, 3]) > _UNROTATED
    notes.append(f"its q was taken to have the scalar {'last' if is_last else 'first'}. {advice}")
    return shifted if is_last else q


def _unrepeated_rows(t: Floats, omega: Floats) -> NDArray[np.bool_]:
    """Return a mask of the rows to keep, leaving out a reading that an app repeated until the next arrived.

    A reading that is held for long is a steady spin, and is kept.
    """
    is_new = np.r_[True, np.diff(omega, axis=0).any(axis=1)]
    reading_of_row = np.cumsum(is_new) - 1
    held = np.diff(t[is_new], append=t[-1])[reading_of_row]  # The time for which each row's reading lasts.
    return np.asarray(is_new | (held > _LONGEST_REPEAT_SECONDS) | (t == t[-1]))
