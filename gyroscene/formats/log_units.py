"""Settles the units of a log's time and ω: as given, as the log proves them, or as a guess that is said aloud."""

from itertools import product
from math import pi
from typing import NamedTuple

import numpy as np

from ..physics.track import Floats
from .log_columns import SPIN_UNITS, TIME_UNITS

_EPOCH = (5e8, 5e9)  # seconds from 1970 to 1985 and to 2128
_LONGEST_STEP = 600.0  # s. Anything longer is a finer unit's count
# s
_SENSOR_STEP = 0.2
_SLOW_SENSOR_STEP = 2.0
_SHORTEST_STEP = 1e-5  # s
# rad/s: where gyroscopes saturate, and a fast top
_SENSOR_SPIN = 70.0
_TOP_SPIN = 200.0
# radians from one row to the next
_SUSPECT_TURN = 4 * pi
_ABSURD_TURN = 50.0
_LEAST_PROVING_TURN = 0.5
_MOST_PROVING_MISFIT = 0.2


class Units(NamedTuple):
    """Named as a lane's keys are. None is a unit that is not known."""

    time_units: str | None = None
    units: str | None = None


class Readings(NamedTuple):
    """A log's numbers as they were written."""

    t: Floats
    q: Floats | None
    spin: Floats | None  # the size of ω
    own_time: bool  # whether it has the name that the manual gives to seconds
    own_spin: bool  # and to rad/s


class Settled(NamedTuple):
    time_units: str
    units: str
    notes: tuple[str, ...] = ()
    others: tuple[Units, ...] = ()  # what else the units could be


def settled(log: Readings, known: Units) -> Settled:
    step = float(np.median(np.diff(log.t)))
    epoch = _epoch_unit(float(log.t[0]))
    # A count since boot may be as large, but its step is then far too long for that unit.
    if epoch and not known.time_units and step * TIME_UNITS[epoch] <= _SLOW_SENSOR_STEP:
        known = known._replace(time_units=epoch)
    if log.spin is None:
        return _of_time_alone(log, known, step, epoch)
    candidates = list(product(_or_all(known.time_units, TIME_UNITS), _or_all(known.units, SPIN_UNITS)))
    if log.q is not None and (proved := _proved_by_q(log.t, log.q, log.spin, candidates)):
        return Settled(*proved)

    peak = float(log.spin.max())
    radians = peak * SPIN_UNITS[known.units or "rad/s"]
    time_units = known.time_units or _likely_time(step, radians, log.own_time, epoch)
    seconds = step * TIME_UNITS[time_units]
    units = known.units or _likely_spin(seconds, peak, log.own_spin)
    spin = peak * SPIN_UNITS[units]

    notes = []
    # A step of a small fraction is in seconds, since no finer unit leaves a rate that a sensor has.
    plain_seconds = step < 1 if log.own_time else step <= _SENSOR_STEP
    if not known.time_units and not plain_seconds:
        notes.append(_time_note(time_units, seconds))
    if not known.units and not (log.own_spin and units == "rad/s" and spin * seconds <= pi):
        notes.append(_guess("its ω", units, f"a top spin of {spin:.3g} rad/s", "units"))
    elif spin * seconds > _SUSPECT_TURN:
        notes.append(f"it turns {spin * seconds:.3g} radians from one row to the next. Check the units of time and ω")
    others = tuple(
        Units(time, size)
        for time, size in candidates
        if (time, size) != (time_units, units)
        and size in (known.units, "rad/s", "deg/s")
        and _SHORTEST_STEP <= step * TIME_UNITS[time] <= _LONGEST_STEP
        and step * TIME_UNITS[time] * peak * SPIN_UNITS[size] <= pi
    )
    return Settled(time_units, units, tuple(notes), others)


def _or_all(known: str | None, units: dict[str, float]) -> list[str]:
    return [known] if known else list(units)


def _epoch_unit(start: float) -> str | None:
    """A clock that counts from 1970 shows its unit by its size."""
    for name, size in TIME_UNITS.items():
        if _EPOCH[0] < start * size < _EPOCH[1]:
            return name
    return None


def _of_time_alone(log: Readings, known: Units, step: float, epoch: str | None) -> Settled:
    """With q alone, only the step hints at the unit."""
    if known.time_units or step < 1:
        return Settled(known.time_units or "s", "rad/s")
    if epoch in ("s", "ms") and step * TIME_UNITS[epoch] <= _LONGEST_STEP:
        unit = epoch
    elif step <= (_LONGEST_STEP if log.own_time else _SLOW_SENSOR_STEP):
        unit = "s"
    else:
        unit = _finer_unit(step, np.inf)
    return Settled(unit, "rad/s", (_time_note(unit, step * TIME_UNITS[unit]),))


def _proved_by_q(t: Floats, q: Floats, spin: Floats, candidates: list[tuple[str, str]]) -> tuple[str, str] | None:
    """The angle between two rows of q is |ω| dt, whatever the axes and whichever end of q the scalar is at."""
    angles = 2 * np.arccos(np.abs(np.sum(q[1:] * q[:-1], axis=1)).clip(max=1))
    if angles.sum() < _LEAST_PROVING_TURN:
        return None
    logged = np.diff(t) * (spin[1:] + spin[:-1]) / 2
    misfits = {}
    for time_units, units in candidates:
        turns = logged * TIME_UNITS[time_units] * SPIN_UNITS[units]
        if (time_units, units) == candidates[0]:  # A fast top turns by more than q can show.
            turns = np.abs((turns + pi) % (2 * pi) - pi)
        misfits[time_units, units] = np.linalg.norm(turns - angles) / np.linalg.norm(angles)
    best = min(misfits, key=misfits.__getitem__)
    return best if misfits[best] < _MOST_PROVING_MISFIT else None


def _likely_time(step: float, peak: float, own_name: bool, epoch: str | None) -> str:
    if epoch and step * TIME_UNITS[epoch] * peak <= pi:
        return epoch
    if step < 1 or step * peak <= (_ABSURD_TURN if own_name else pi):
        return "s"
    return _finer_unit(step, peak)


def _finer_unit(step: float, peak: float) -> str:
    """The coarsest below a second that gives a sensor's rate."""
    for name in ("ms", "us"):
        seconds = step * TIME_UNITS[name]
        if seconds <= _SENSOR_STEP or (seconds <= _SLOW_SENSOR_STEP and seconds * peak <= pi):
            return name
    return "ns"


def _likely_spin(seconds: float, peak: float, own_name: bool) -> str:
    turn = peak * seconds
    if own_name:
        return "deg/s" if peak > _SENSOR_SPIN and turn > 2 * pi else "rad/s"
    return "deg/s" if peak > _TOP_SPIN or (peak > _SENSOR_SPIN and turn > pi) else "rad/s"


def _time_note(unit: str, seconds: float) -> str:
    return _guess("its time", unit, f"a row every {seconds:.3g} s", "time_units")


def _guess(what: str, unit: str, result: str, key: str) -> str:
    flag = key.replace("_", "-")
    return (
        f"{what} has no unit, and was taken to be in {unit}, which gives {result}. "
        f"Name the unit in the header, as {key} in its lane, or with `fit --{flag}`"
    )
