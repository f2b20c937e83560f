"""This module finds the free flights in a log, trims off their throws and catches, and fits a body to each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..rotation import Vec
from ..track import Floats
from .fit import Fit, first_guess, fit_toss
from .search import (
    LEAST_ROWS,
    LEAST_SECONDS,
    LEAST_TURN,
    angle_turned,
    find_freest_stretch,
    guessed_tensor,
    spinning_stretches,
)

MOST_ERROR = 0.1
SATURATED = "The sensor seems to have saturated at {:.3g} rad/s. Toss more gently."

_MOST_UNCERTAINTY = 0.018
_GOOD_ERROR = 0.03
_MOST_TRIMS = 4
_NEAR_AN_END = 0.75  # This is the cosine between L and the middle axis.
_MOST_ROWS = 1500
_SLOW = 4.5  # Below this many rad/s, a tumble may dip under the spin at which a toss is looked for.
_LEAST_GAP = 0.02  # The moments must differ by this much for there to be a middle axis.
# These are the least moments of a thin body, and of a body that is too thin to believe.
_ROD = 0.05
_NEEDLE = 0.015
_USUAL_RANGES = np.radians([245, 250, 500, 1000, 2000, 4000])  # The usual limits of gyroscopes, in rad/s.
_LIKE_A_ROD = "Only a thin rod flies like this. A wheel that rolls round a bend looks the same, and is not free."
_UNFIXED = "This flight does not fix the moments. One that flips twice would."
_BORROWED = "This flight does not fix the moments, so they are those of the flight at {:.2f} s."


class Flight(NamedTuple):
    """A flight is a stretch of a log in which the body flew free, with the body that was fitted to it."""

    start: float
    end: float
    moments: Vec  # The principal moments in rising order, scaled so that the greatest is 1.
    axes: tuple[Vec, ...]  # The axis of each moment, in the log's axes.
    omega: Vec  # The starting spin, in the log's axes.
    drag: float  # The drag coefficient divided by the greatest moment, in 1/s.
    error: float  # The root mean square of the misfit, divided by that of ω.
    decoupled_error: float  # The same error, for the best constant ω.
    flips: bool
    notes: tuple[str, ...]

    @property
    def tensor(self) -> Floats:
        axes = np.array(self.axes)
        return np.asarray(axes.T * self.moments @ axes)

    @property
    def driven(self) -> bool:
        """Whether the fit needs a body with no thickness, as it does for anything driven steadily about two axes."""
        return _LIKE_A_ROD in self.notes and self.moments[0] < _NEEDLE


def best_of(flights: list[Flight] | tuple[Flight, ...]) -> Flight:
    """Return the most trustworthy flight: first by whether it flips, then by its fewest notes, then by its error."""
    return min(flights, key=lambda flight: (not flight.flips, len(flight.notes), flight.error))


def flights_in(t: Floats, omega: Floats) -> list[Flight]:
    """Return the free flights in a log of ω, in order of time."""
    if len(t) < LEAST_ROWS:
        return []
    flights = _flights_at(t, omega, float(np.linalg.norm(omega, axis=1).max()))
    flights = sorted(flights + _slow_flights(t, omega, flights))
    flights = [_with_saturation(flight, t, omega) for flight in flights]
    sure = [flight for flight in flights if not flight.notes]
    if not sure:
        return flights
    # It is the same body in every flight, so one that cannot fix the moments takes those of the best that can.
    best = best_of(sure)
    return [_borrow_moments(best, flight, t, omega) if _UNFIXED in flight.notes else flight for flight in flights]


def _flights_at(t: Floats, omega: Floats, spin: float) -> list[Flight]:
    return [
        flight
        for rows in spinning_stretches(t, omega, spin)
        for flight in _split_into_flights(*_downsample(t[rows], omega[rows]))
    ]


def _slow_flights(t: Floats, omega: Floats, found: list[Flight]) -> list[Flight]:
    """Find the tumbles between the known flights that are far slower than the log's fastest spin.

    A body at rest or in the hand also turns slowly, so only a tumble that fixes its moments is believed.
    """
    starts = [0, *(t.searchsorted(flight.end, "right") for flight in found)]
    stops = [*(t.searchsorted(flight.start) for flight in found), len(t)]
    spins = np.linalg.norm(omega, axis=1)
    flights = []
    for rows in map(slice, starts, stops):
        if len(t[rows]) < LEAST_ROWS:
            continue
        spin = float(np.median(spins[rows]))
        if spin < min(spins.max() / 3, _SLOW):
            flights += _flights_at(t[rows], omega[rows], spin)
    return [flight for flight in flights if not flight.notes]


def _with_saturation(flight: Flight, t: Floats, omega: Floats) -> Flight:
    """Return the flight with a note added if the sensor saturated during it.

    The whole log is needed to tell a stuck sensor from a steady spin about an axis of symmetry.
    """
    rows = slice(t.searchsorted(flight.start), t.searchsorted(flight.end, "right"))
    stuck = _stuck_axis(omega[rows])
    if stuck is None or _is_steady(omega[:, stuck]):
        return flight
    return flight._replace(notes=(*flight.notes, SATURATED.format(np.abs(omega[rows, stuck]).max())))


def _borrow_moments(sure: Flight, flight: Flight, t: Floats, omega: Floats) -> Flight:
    """Refit a flight that cannot fix the moments with those of the `sure` flight, if they suit it.

    Two flights in one log are most likely of the same body.
    """
    rows = slice(t.searchsorted(flight.start), t.searchsorted(flight.end, "right"))
    t, omega = _downsample(t[rows], omega[rows])
    fit = fit_toss(first_guess(sure.tensor, omega[0], least=0.0), t, omega, keep_moments=True)
    borrowed = _describe_flight(t, omega, fit)
    notes = tuple(_BORROWED.format(sure.start) if note == _UNFIXED else note for note in flight.notes)
    return borrowed._replace(notes=notes) if borrowed else flight


def flight_through(t: Floats, omega: Floats) -> Flight | None:
    """Fit all of these rows as a single flight, or return None if they are not one."""
    t, omega = _downsample(t, omega)
    if len(t) < LEAST_ROWS or not 0 < np.linalg.norm(omega, axis=1).max() * (t[-1] - t[0]) < 1000:
        return None
    flight = _describe_flight(t, omega, _fit(t, omega))
    return flight and _with_saturation(flight, t, omega)


def saturation(omega: Floats) -> float | None:
    """Return the peak value at which one axis stuck while the others went on changing, or None if none did."""
    stuck = _stuck_axis(omega)
    return None if stuck is None or _is_steady(omega[:, stuck]) else float(np.abs(omega[:, stuck]).max())


def _is_steady(column: Floats) -> bool:
    """Return whether a column keeps one value throughout, and that value is not a usual limit of a gyroscope."""
    size = np.abs(column).max()
    return bool(np.ptp(column) < 1e-5 * size and np.abs(size / _USUAL_RANGES - 1).min() > 0.02)


def _stuck_axis(omega: Floats) -> int | None:
    """Return an axis that stays at its peak for three rows in a row while the others change, or None.

    That is how a saturated gyroscope looks. A peak of 4 rad/s or less is ignored.
    """
    for axis, column in enumerate(np.abs(omega.T)):
        stuck = column > column.max() * (1 - 1e-5)
        if column.max() > 4 and (stuck[2:] & stuck[1:-1] & stuck[:-2]).any():
            others = np.delete(omega[stuck], axis, axis=1)
            if np.ptp(others, axis=0).max() > 0.02 * column.max():
                return axis
    return None


def _downsample(t: Floats, omega: Floats) -> tuple[Floats, Floats]:
    rows = np.unique(np.linspace(0, len(t) - 1, min(len(t), _MOST_ROWS)).round().astype(int))
    return t[rows], omega[rows]


def _split_into_flights(t: Floats, omega: Floats) -> Iterator[Flight]:
    """Yield the flights in one stretch of spin, by taking its freest part and then searching on each side."""
    if rows := find_freest_stretch(t, omega):
        yield from _split_into_flights(t[: rows.start], omega[: rows.start])
        if flight := _trim_and_fit(t[rows], omega[rows]):
            yield flight
        yield from _split_into_flights(t[rows.stop :], omega[rows.stop :])


def _relative_error(misfit: Floats, omega: Floats) -> float:
    return float(np.linalg.norm(misfit) / np.linalg.norm(omega))


def _fit(t: Floats, omega: Floats) -> Fit:
    """Fit a body to a flight, trying again on growing parts of the flight if the first fit is poor.

    Near a flip, a small error in the starting spin grows quickly, so a fit of the whole flight can
    go astray.
    """
    guess = first_guess(guessed_tensor(t, omega), omega[0])
    best = fit_toss(guess, t, omega)
    if _relative_error(best.misfit, omega) > _GOOD_ERROR:
        for fraction in (0.25, 0.5, 0.75, 1):
            rows = max(round(fraction * len(t)), LEAST_ROWS)
            gradual = fit_toss(guess, t[:rows], omega[:rows])
            guess = gradual.body
        best = min(best, gradual, key=lambda fit: _relative_error(fit.misfit, omega))
    return best


def _trim_and_fit(t: Floats, omega: Floats) -> Flight | None:
    """Fit a flight, and cut off what is left of the throw and the catch, which shows as a large misfit at the ends."""
    fit = _fit(t, omega)
    for _ in range(_MOST_TRIMS):
        # A row is good if its misfit is near the usual one, or is small beside the spin.
        allowed = max(2.5 * np.median(fit.misfit), 0.05 * np.abs(omega).max())
        good = np.flatnonzero(fit.misfit <= allowed)
        if good[-1] - good[0] + 1 == len(t):
            break
        t = t[good[0] : good[-1] + 1]
        omega = omega[good[0] : good[-1] + 1]
        if len(t) < LEAST_ROWS or t[-1] - t[0] < LEAST_SECONDS or angle_turned(t, omega)[-1] < LEAST_TURN:
            return None
        fit = _fit(t, omega)
    return _describe_flight(t, omega, fit)


def _as_vec(row: Floats) -> Vec:
    x, y, z = row.tolist()
    return (x, y, z)


def _describe_flight(t: Floats, omega: Floats, fit: Fit) -> Flight | None:
    """Return the flight that a fit describes, or None if the fit is too poor for the body to have been free."""
    error = _relative_error(fit.misfit, omega)
    if not error < MOST_ERROR:
        return None
    order = np.argsort(fit.body.moments)
    moments = np.array(fit.body.moments)[order]
    _, middle, greatest = fit.body.axes[order]
    # An axis has no sign of its own, so each is given the one that makes its largest part positive.
    middle, greatest = (axis * np.sign(axis[np.abs(axis).argmax()]) for axis in (middle, greatest))
    axes = np.array([np.cross(middle, greatest), middle, greatest])
    momenta = omega @ axes.T * moments
    # It flips if L lies near each end of the middle axis in turn.
    cosines = momenta[:, 1] / np.maximum(np.linalg.norm(momenta, axis=1), 1e-300)
    has_middle_axis = np.diff(moments).min() > _LEAST_GAP
    notes: tuple[str, ...] = ()
    if fit.uncertainty > _MOST_UNCERTAINTY:
        notes = (_UNFIXED,)
    elif moments[0] < _ROD and not has_middle_axis:
        notes = (_LIKE_A_ROD,)
    return Flight(
        start=float(t[0]),
        end=float(t[-1]),
        moments=_as_vec(moments),
        axes=tuple(map(_as_vec, axes)),
        omega=_as_vec(fit.body.omega),
        drag=fit.body.drag,
        error=error,
        decoupled_error=_relative_error(omega - omega.mean(axis=0), omega),
        flips=bool(has_middle_axis and cosines.max() > _NEAR_AN_END and cosines.min() < -_NEAR_AN_END),
        notes=notes,
    )
