"""Decides the units of a log's time and ω. Units are given, proved by the data, or guessed with a note to the user.

Throughout, `step` is the median time from one row to the next as the log writes it, `peak` is the greatest size of ω,
and `epoch` is the unit in which the first time would be a Unix timestamp, or None if there is no such unit.
"""

from itertools import product
from math import pi
from typing import NamedTuple

import numpy as np

from ..physics.track import Floats
from .units import SPIN_UNITS, TIME_UNITS

_UNIX_TIMES = (5e8, 5e9)  # The plausible Unix times, in seconds, which run from 1985 to 2128.

# These are times from one row to the next, in seconds.
_SHORTEST_STEP = 1e-5
_SENSOR_STEP = 0.2  # The longest step of an ordinary sensor.
_SLOW_SENSOR_STEP = 2.0  # The longest step of a slow sensor.
_LONGEST_STEP = 600.0  # A longer step must be a count in a finer unit.

# These are angular speeds, in rad/s.
_SENSOR_SPIN = 70.0  # The speed at which gyroscopes saturate.
_TOP_SPIN = 200.0  # The speed of a fast top.

# These are angles of rotation from one row to the next, in radians.
_SUSPECT_ANGLE = 4 * pi
_ABSURD_ANGLE = 50.0

# The quaternions prove a choice of units only if they turn far enough, and agree closely enough with ω.
_LEAST_PROVING_ANGLE = 0.5  # The total angle, in radians.
_MOST_PROVING_MISFIT = 0.2  # The relative error of the angles.


class Units(NamedTuple):
    """The units of time and of ω, named like a lane's keys. None means that the unit is not known."""

    time_units: str | None = None
    units: str | None = None


NO_UNITS = Units()


class Readings(NamedTuple):
    """A log's numbers as they were written, before any conversion of units."""

    t: Floats
    q: Floats | None
    spin: Floats | None  # The size of ω.
    time_is_named_t: bool  # The manual gives this name to a time in seconds.
    spin_is_named_w: bool  # The manual gives wx, wy and wz to a spin in rad/s.


class InferredUnits(NamedTuple):
    """The units that were chosen for a log, with a note for each guess."""

    time_units: str
    units: str
    notes: tuple[str, ...] = ()
    others: tuple[Units, ...] = ()  # The other plausible units.


def infer_units(log: Readings, known: Units) -> InferredUnits:
    """Choose the units of time and ω that are not yet known."""
    step = float(np.median(np.diff(log.t)))
    epoch = _epoch_unit(float(log.t[0]))
    # A count since boot may be as large as a Unix time, but its step is then far too long for that unit.
    if epoch and not known.time_units and step * TIME_UNITS[epoch] <= _SLOW_SENSOR_STEP:
        known = known._replace(time_units=epoch)
    if log.spin is None:
        return _infer_time_unit(log, known, step, epoch)
    candidates = list(product(_known_or_all(known.time_units, TIME_UNITS), _known_or_all(known.units, SPIN_UNITS)))
    if log.q is not None and (proved := _units_matching_quaternions(log.t, log.q, log.spin, candidates)):
        return InferredUnits(*proved)

    # Nothing proves the units, so guess the time's first and then ω's.
    peak = float(log.spin.max())
    peak_in_radians = peak * SPIN_UNITS[known.units or "rad/s"]
    time_units = known.time_units or _likely_time_unit(step, peak_in_radians, log.time_is_named_t, epoch)
    step_seconds = step * TIME_UNITS[time_units]
    units = known.units or _likely_spin_unit(step_seconds, peak, log.spin_is_named_w)
    spin = peak * SPIN_UNITS[units]

    notes = []
    # A step well below 1 must be in seconds, since a finer unit would give a rate that no sensor has.
    plain_seconds = step < 1 if log.time_is_named_t else step <= _SENSOR_STEP
    if not known.time_units and not plain_seconds:
        notes.append(_time_note(time_units, step_seconds))
    angle_per_row = spin * step_seconds
    plain_radians = log.spin_is_named_w and units == "rad/s" and angle_per_row <= pi
    if not known.units and not plain_radians:
        notes.append(_guess_note("its ω", units, f"a top spin of {spin:.3g} rad/s", "units"))
    elif angle_per_row > _SUSPECT_ANGLE:
        notes.append(f"it turns {angle_per_row:.3g} radians from one row to the next. Check the units of time and ω")
    # List the other choices that would also be believable.
    others = tuple(
        Units(*candidate)
        for candidate in candidates
        if candidate != (time_units, units) and _is_plausible(*candidate, known, step, peak)
    )
    return InferredUnits(time_units, units, tuple(notes), others)


def _is_plausible(time_units: str, spin_units: str, known: Units, step: float, peak: float) -> bool:
    """Return whether these units give a believable step, and at most half a turn from one row to the next."""
    seconds = step * TIME_UNITS[time_units]
    return (
        spin_units in (known.units, "rad/s", "deg/s")
        and _SHORTEST_STEP <= seconds <= _LONGEST_STEP
        and seconds * peak * SPIN_UNITS[spin_units] <= pi
    )


def _known_or_all(known: str | None, units: dict[str, float]) -> list[str]:
    return [known] if known else list(units)


def _epoch_unit(start: float) -> str | None:
    """Return the unit in which this time is a plausible Unix timestamp, or None if there is no such unit."""
    for name, size in TIME_UNITS.items():
        if _UNIX_TIMES[0] < start * size < _UNIX_TIMES[1]:
            return name
    return None


def _infer_time_unit(log: Readings, known: Units, step: float, epoch: str | None) -> InferredUnits:
    """Decide the time unit of a log that has no ω, where the only clue is the size of the step.

    The result must still name a unit for ω, so it gives rad/s.
    """
    # A step below 1 must be in seconds, since a finer unit would give a rate that no sensor has.
    if known.time_units or step < 1:
        return InferredUnits(known.time_units or "s", "rad/s")
    if epoch in ("s", "ms") and step * TIME_UNITS[epoch] <= _LONGEST_STEP:
        unit = epoch
    elif step <= (_LONGEST_STEP if log.time_is_named_t else _SLOW_SENSOR_STEP):
        unit = "s"
    else:
        unit = _finer_unit(step, peak=np.inf)  # With no ω, nothing shows that a slow sensor would do.
    return InferredUnits(unit, "rad/s", (_time_note(unit, step * TIME_UNITS[unit]),))


def _units_matching_quaternions(
    t: Floats, q: Floats, spin: Floats, candidates: list[tuple[str, str]]
) -> tuple[str, str] | None:
    """Return the units of time and ω that agree with the quaternions, or None if no candidate does.

    The angle between two rows of q is |ω| dt, whatever the axes and whichever end of q the scalar
    is at.
    """
    angles = 2 * np.arccos(np.abs(np.sum(q[1:] * q[:-1], axis=1)).clip(max=1))
    if angles.sum() < _LEAST_PROVING_ANGLE:
        return None
    # This is the angle of each step by the trapezium rule, in the log's own units.
    logged = np.diff(t) * (spin[1:] + spin[:-1]) / 2
    misfits = {}
    for time_units, units in candidates:
        predicted = logged * TIME_UNITS[time_units] * SPIN_UNITS[units]
        # A fast top turns by more than the half turn that q can show, so the angle is folded into that range. Only the
        # first candidate, which has the known units or else SI, is given this benefit.
        if (time_units, units) == candidates[0]:
            predicted = np.abs((predicted + pi) % (2 * pi) - pi)
        misfits[time_units, units] = np.linalg.norm(predicted - angles) / np.linalg.norm(angles)
    best = min(misfits, key=misfits.__getitem__)
    return best if misfits[best] < _MOST_PROVING_MISFIT else None


def _likely_time_unit(step: float, peak: float, has_standard_name: bool, epoch: str | None) -> str:
    """Guess the time's unit from the step as written and the peak spin in rad/s. `epoch` is a Unix time's unit."""
    if epoch and step * TIME_UNITS[epoch] * peak <= pi:
        return epoch
    # The standard name, t, suggests seconds, so such a column is taken as seconds unless the result is absurd.
    greatest_angle = _ABSURD_ANGLE if has_standard_name else pi
    if step < 1 or step * peak <= greatest_angle:
        return "s"
    return _finer_unit(step, peak)


def _finer_unit(step: float, peak: float) -> str:
    """Return the coarsest unit below a second that gives a plausible sampling rate."""
    for name in ("ms", "us"):
        seconds = step * TIME_UNITS[name]
        if seconds <= _SENSOR_STEP or (seconds <= _SLOW_SENSOR_STEP and seconds * peak <= pi):
            return name
    return "ns"


def _likely_spin_unit(seconds: float, peak: float, has_standard_name: bool) -> str:
    """Guess ω's unit from the step in seconds and the peak spin as written. Degrees are chosen only if they must be."""
    angle_per_row = peak * seconds
    if has_standard_name:
        return "deg/s" if peak > _SENSOR_SPIN and angle_per_row > 2 * pi else "rad/s"
    return "deg/s" if peak > _TOP_SPIN or (peak > _SENSOR_SPIN and angle_per_row > pi) else "rad/s"


def _time_note(unit: str, seconds: float) -> str:
    return _guess_note("its time", unit, f"a row every {seconds:.3g} s", "time_units")


def _guess_note(what: str, unit: str, result: str, key: str) -> str:
    flag = key.replace("_", "-")
    return (
        f"{what} has no unit, and was taken to be in {unit}, which gives {result}. "
        f"Name the unit in the header, as {key} in its lane, or with `fit --{flag}`"
    )
