"""The free flights in a log, without their throws and catches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..rotation import Vec
from ..track import Floats
from .fit import Fit, first_guess, fitted
from .search import LEAST_ROWS, LEAST_SECONDS, LEAST_TURN, freest, guessed_tensor, spinning, turned

MOST_ERROR = 0.1
SATURATED = "The sensor seems to have saturated at {:.3g} rad/s. Toss more gently."

_MOST_DOUBT = 0.018
_MOST_ROWS = 1500
_SLOW = 4.5  # rad/s. Below this, a tumble may dip under the spin at which a toss is looked for
_LEAST_GAP = 0.02  # between two moments, for there to be a middle axis
# the least moment of a thin body, and of one too thin to believe
_ROD = 0.05
_NEEDLE = 0.015
_USUAL_RANGES = np.radians([245, 250, 500, 1000, 2000, 4000])  # of gyroscopes
_LIKE_A_ROD = "Only a thin rod flies like this. A wheel that rolls round a bend looks the same, and is not free."
_UNFIXED = "This flight does not fix the moments. One that flips twice would."
_BORROWED = "This flight does not fix the moments, so they are those of the flight at {:.2f} s."


class Flight(NamedTuple):
    start: float
    end: float
    moments: Vec  # rising, with the greatest 1
    axes: tuple[Vec, ...]  # one for each moment, in the log's axes
    omega: Vec  # at the start
    drag: float  # over the greatest moment
    error: float  # the root mean square of the misfit, over that of ω
    decoupled_error: float  # the same, for the best constant ω
    flips: bool
    notes: tuple[str, ...]

    @property
    def tensor(self) -> Floats:
        axes = np.array(self.axes)
        return np.asarray(axes.T * self.moments @ axes)

    @property
    def driven(self) -> bool:
        """Whether it needs a body with no thickness, as any does that is turned steadily about two axes."""
        return _LIKE_A_ROD in self.notes and self.moments[0] < _NEEDLE


def best_of(flights: list[Flight] | tuple[Flight, ...]) -> Flight:
    return min(flights, key=lambda flight: (not flight.flips, len(flight.notes), flight.error))


def flights_in(t: Floats, omega: Floats) -> list[Flight]:
    if len(t) < LEAST_ROWS:
        return []
    flights = _flights_at(t, omega, float(np.linalg.norm(omega, axis=1).max()))
    flights = sorted(flights + _slower(t, omega, flights))
    flights = [_with_saturation(flight, t, omega) for flight in flights]
    if sure := [flight for flight in flights if not flight.notes]:
        return [_as_of(best_of(sure), flight, t, omega) if _UNFIXED in flight.notes else flight for flight in flights]
    return flights


def _flights_at(t: Floats, omega: Floats, spin: float) -> list[Flight]:
    return [flight for rows in spinning(t, omega, spin) for flight in _flights(*_thinned(t[rows], omega[rows]))]


def _slower(t: Floats, omega: Floats, found: list[Flight]) -> list[Flight]:
    """Tumbles between the flights that were found, far slower than the log's fastest spin.

    A body at rest or in the hand also turns slowly, so only a tumble that fixes its moments is believed.
    """
    starts = [0, *(t.searchsorted(flight.end, "right") for flight in found)]
    stops = [*(t.searchsorted(flight.start) for flight in found), len(t)]
    spins = np.linalg.norm(omega, axis=1)
    flights = []
    for rows in map(slice, starts, stops):
        if len(t[rows]) >= LEAST_ROWS and (spin := float(np.median(spins[rows]))) < min(spins.max() / 3, _SLOW):
            flights += _flights_at(t[rows], omega[rows], spin)
    return [flight for flight in flights if not flight.notes]


def _with_saturation(flight: Flight, t: Floats, omega: Floats) -> Flight:
    """It takes the whole log to tell a sensor that stuck from a steady spin about an axis of symmetry."""
    rows = slice(t.searchsorted(flight.start), t.searchsorted(flight.end, "right"))
    stuck = _stuck_axis(omega[rows])
    if stuck is None or _is_steady(omega[:, stuck]):
        return flight
    return flight._replace(notes=(*flight.notes, SATURATED.format(np.abs(omega[rows, stuck]).max())))


def _as_of(sure: Flight, flight: Flight, t: Floats, omega: Floats) -> Flight:
    """It is most likely the same body, so a flight that cannot fix the moments borrows them, if they suit it."""
    rows = slice(t.searchsorted(flight.start), t.searchsorted(flight.end, "right"))
    t, omega = _thinned(t[rows], omega[rows])
    fit = fitted(first_guess(sure.tensor, omega[0], least=0.0), t, omega, keep_moments=True)
    borrowed = _flight(t, omega, fit)
    notes = tuple(_BORROWED.format(sure.start) if note == _UNFIXED else note for note in flight.notes)
    return borrowed._replace(notes=notes) if borrowed else flight


def flight_through(t: Floats, omega: Floats) -> Flight | None:
    """All of these rows as one flight, if they are one."""
    t, omega = _thinned(t, omega)
    if len(t) < LEAST_ROWS or not 0 < np.linalg.norm(omega, axis=1).max() * (t[-1] - t[0]) < 1000:
        return None
    flight = _flight(t, omega, _fit(t, omega))
    return flight and _with_saturation(flight, t, omega)


def saturation(omega: Floats) -> float | None:
    """The value at which one axis stuck, at its very highest, while the others went on changing."""
    stuck = _stuck_axis(omega)
    return None if stuck is None or _is_steady(omega[:, stuck]) else float(np.abs(omega[:, stuck]).max())


def _is_steady(column: Floats) -> bool:
    """Whether it keeps one value throughout, which is no sensor's limit."""
    size = np.abs(column).max()
    return bool(np.ptp(column) < 1e-5 * size and np.abs(size / _USUAL_RANGES - 1).min() > 0.02)


def _stuck_axis(omega: Floats) -> int | None:
    for axis, column in enumerate(np.abs(omega.T)):
        stuck = column > column.max() * (1 - 1e-5)
        if column.max() > 4 and (stuck[2:] & stuck[1:-1] & stuck[:-2]).any():
            others = np.delete(omega[stuck], axis, axis=1)
            if np.ptp(others, axis=0).max() > 0.02 * column.max():
                return axis
    return None


def _thinned(t: Floats, omega: Floats) -> tuple[Floats, Floats]:
    rows = np.unique(np.linspace(0, len(t) - 1, min(len(t), _MOST_ROWS)).round().astype(int))
    return t[rows], omega[rows]


def _flights(t: Floats, omega: Floats) -> Iterator[Flight]:
    """One stretch of spin may hold several."""
    if rows := freest(t, omega):
        yield from _flights(t[: rows.start], omega[: rows.start])
        if flight := _trimmed(t[rows], omega[rows]):
            yield flight
        yield from _flights(t[rows.stop :], omega[rows.stop :])


def _error(misfit: Floats, omega: Floats) -> float:
    return float(np.linalg.norm(misfit) / np.linalg.norm(omega))


def _fit(t: Floats, omega: Floats) -> Fit:
    """Near a flip a small error in the start leads far astray, so a poor fit is tried again, a stretch at a time."""
    guess = first_guess(guessed_tensor(t, omega), omega[0])
    best = fitted(guess, t, omega)
    if _error(best.misfit, omega) > 0.03:
        for share in (0.25, 0.5, 0.75, 1):
            rows = max(round(share * len(t)), LEAST_ROWS)
            guess = (gradual := fitted(guess, t[:rows], omega[:rows])).body
        best = min(best, gradual, key=lambda fit: _error(fit.misfit, omega))
    return best


def _trimmed(t: Floats, omega: Floats) -> Flight | None:
    """What is left of the throw and the catch shows as a misfit at the ends, far above that of the middle."""
    fit = _fit(t, omega)
    for _ in range(4):
        good = np.flatnonzero(fit.misfit <= max(2.5 * np.median(fit.misfit), 0.05 * np.abs(omega).max()))
        if good[-1] - good[0] + 1 == len(t):
            break
        t = t[good[0] : good[-1] + 1]
        omega = omega[good[0] : good[-1] + 1]
        if len(t) < LEAST_ROWS or t[-1] - t[0] < LEAST_SECONDS or turned(t, omega)[-1] < LEAST_TURN:
            return None
        fit = _fit(t, omega)
    return _flight(t, omega, fit)


def _flight(t: Floats, omega: Floats, fit: Fit) -> Flight | None:
    if not (error := _error(fit.misfit, omega)) < MOST_ERROR:
        return None
    order = np.argsort(fit.body.moments)
    moments = np.array(fit.body.moments)[order]
    _, middle, greatest = fit.body.axes[order]
    middle, greatest = (axis * np.sign(axis[np.abs(axis).argmax()]) for axis in (middle, greatest))
    axes = np.array([np.cross(middle, greatest), middle, greatest])
    momenta = omega @ axes.T * moments
    cosines = momenta[:, 1] / np.maximum(np.linalg.norm(momenta, axis=1), 1e-300)
    has_middle_axis = np.diff(moments).min() > _LEAST_GAP
    notes: tuple[str, ...] = ()
    if fit.doubt > _MOST_DOUBT:
        notes = (_UNFIXED,)
    elif moments[0] < _ROD and not has_middle_axis:
        notes = (_LIKE_A_ROD,)
    vectors = [(x, y, z) for x, y, z in np.vstack([moments, fit.body.omega, axes]).tolist()]
    return Flight(
        start=float(t[0]),
        end=float(t[-1]),
        moments=vectors[0],
        axes=tuple(vectors[2:]),
        omega=vectors[1],
        drag=fit.body.drag,
        error=error,
        decoupled_error=_error(omega - omega.mean(axis=0), omega),
        flips=bool(has_middle_axis and cosines.max() > 0.75 and cosines.min() < -0.75),
        notes=notes,
    )
