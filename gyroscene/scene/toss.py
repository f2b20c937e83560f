"""Turns the log of a toss into a scene, with the cheap engine, the recording and Euler on the body that fits it."""

from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.log_units import NO_UNITS, Units
from ..formats.table import Document, Table
from ..physics.rotation import UP, length, turn_between
from ..physics.toss.flights import SATURATED, Flight, best_of, flight_through, flights_in, saturation
from ..physics.track import DISAGREEING, Track, in_body
from ..shapes.library import bundled_shape
from ..shapes.shape import as_vec
from .references import split
from .scene import FLIGHT_MARGIN, PLOT_SPANS, SPEEDS, TOP_KEYS, Scene, read_scene
from .sources import LoadedLog, load_log, log_warnings

_SECONDS_ON_SCREEN = 8.0  # A flight is played at the speed that makes it last about this long.
_RATE = 240  # The steps in each simulated second, unless the flight is sped up.
_GENTLE_SPIN = 3.0  # A slow tumble is sped up to this spin, in rad/s.
_CLOSE_FIT = 0.06
_NEARLY_A_SPHERE = 0.9  # A body is nearly a sphere if its least moment is over this fraction of its greatest.
_NO_FLIGHT = "A flight is a quarter second or more of free spin, about a whole turn."
_SPHERE = "Any body fits as nearly a sphere if ω or the time is in a smaller unit than was assumed. Name the units."
_DRIVEN = (
    "Only a rod of no thickness could turn like this by itself, so something drives it, as the road does a wheel "
    "that rolls round a bend. Log the body while nothing touches it."
)


class Toss(NamedTuple):
    """A toss holds the free flights that were found in a log."""

    log: Path
    track: Track
    units: Units  # The units that a lane must be given to read the log in the same way.
    flights: tuple[Flight, ...]
    warnings: tuple[str, ...]  # The warnings about the log.
    why_none: str  # The message to show if there are no flights.


def find_toss(log: Path, since: float = -inf, until: float = inf, units: Units = NO_UNITS) -> Toss:
    """Search a log for free flights. If both ends are given, all that lies between is first tried as one flight.

    If the fit leaves the log's units in doubt, the other units that it might be in are tried too.
    """
    loaded = _load(log, units)
    if len(loaded.track.t[_rows(loaded.track, since, until)]) < 2:
        first, last = loaded.track.t[[0, -1]]
        problem = f"it runs from {first:.12g} to {last:.12g} s. Put --from and --until inside that, in order."
        raise InputError(f"{log}: {problem}")
    toss = _search_for_flights(log, loaded, units, since, until)
    if _proves_units(toss):
        return toss
    # Euler's equations tie ω to the time. In the wrong units a real body fits badly, or as nearly a sphere.
    for other in loaded.other_units:
        trial = _search_for_flights(log, _load(log, other), other, since, until)
        if _proves_units(trial) and _least_error(trial) < _as_good_as(_least_error(toss)):
            note = (
                f"The log fits a free body with its time in {other.time_units} and ω in {other.units}, as it was read."
            )
            return _with_note(trial, note)
    # A flight's moments are in rising order, and are scaled so that the greatest is 1.
    if loaded.other_units and toss.flights and best_of(toss.flights).moments[0] > _NEARLY_A_SPHERE:
        return _with_note(toss, _SPHERE)
    return toss


def _with_note(toss: Toss, note: str) -> Toss:
    return toss._replace(flights=tuple(flight._replace(notes=(*flight.notes, note)) for flight in toss.flights))


def _load(log: Path, units: Units) -> LoadedLog:
    """Load a log. If it has both q and ω, their agreement decides whether ω is in body or world axes."""
    named = split(str(log))
    loaded = load_log(named, None, units)
    misfits = loaded.track.disagreement
    frame = loaded.track.frame
    other = "world" if frame == "body" else "body"
    if misfits and misfits[other] < misfits[frame] and misfits[other] < max(DISAGREEING, misfits[frame] / 3):
        return load_log(named, other, units)
    return loaded


def _rows(track: Track, since: float, until: float) -> slice:
    return slice(track.t.searchsorted(since), track.t.searchsorted(until, "right"))


def _search_for_flights(log: Path, loaded: LoadedLog, units: Units, since: float, until: float) -> Toss:
    """Return the free flights between two times of a log, with the advice to give if there are none."""
    track = loaded.track
    rows = _rows(track, since, until)
    t = track.t[rows]
    omega = track.omega[rows] if track.frame == "body" else in_body(track.q[rows], track.omega[rows])
    # If the user gave both ends of the stretch, first try all of it as one flight.
    has_both_ends = until - since < inf
    whole = flight_through(t, omega) if has_both_ends else None
    found = [whole] if whole else flights_in(t, omega)
    flights = tuple(flight for flight in found if not flight.driven)
    if found:  # The advice is shown only if `flights` is empty, and then all that were found are driven.
        advice = _DRIVEN
    elif stuck := saturation(track.omega):
        advice = SATURATED.format(stuck)
    else:
        advice = _NO_FLIGHT
    name = split(str(log)).path.name
    warnings = tuple(f"{name}: {warning}." for warning in (*loaded.notes, *log_warnings(track)))
    return Toss(log, track, units, flights, warnings, f"{log}: no free flight was found in this log. {advice}")


def _proves_units(toss: Toss) -> bool:
    """Return whether most of the well-fitted flights are of a body that is far from a sphere."""
    well_fitted = [flight for flight in toss.flights if not flight.notes and flight.error < _CLOSE_FIT]
    return sum(flight.moments[0] < _NEARLY_A_SPHERE for flight in well_fitted) > len(well_fitted) / 2


def _as_good_as(error: float) -> float:
    """Return the largest error that counts as no worse than this one.

    Wrong units cut a flight into short pieces, which fit a little more closely than the whole can.
    """
    return 1.5 * error + 1e-4


def _least_error(toss: Toss) -> float:
    """Return the least error among the flights whose fit says something about the units."""
    return min((flight.error for flight in toss.flights if flight.flips or not flight.notes), default=inf)


def toss_scene(toss: Toss) -> Scene:
    """Return a scene that shows the toss's best flight."""
    if not toss.flights:
        raise InputError(" ".join([toss.why_none, *toss.warnings]))
    document = {
        "title": split(str(toss.log)).path.name,
        "show": ["axes", "momentum", "trail", "plots", "floor"],
        **changes_for_flight(toss.log, toss.track, toss.units, best_of(toss.flights)),
    }
    return read_scene(Table(document, str(toss.log), TOP_KEYS), toss.log, flights=toss.flights)


def changes_for_flight(log: Path, track: Track, units: Units, flight: Flight) -> Document:
    """Return the scene keys for one flight. A fit gives only the moments' ratios, so they are sized as a phone's."""
    phone = bundled_shape("phone")
    seconds = flight.end - flight.start
    size = phone.mass * max(phone.gyration)
    tensor = size * (flight.tensor + flight.tensor.T) / 2
    q = track.q[track.t.searchsorted(flight.start)].tolist()
    upright = turn_between(as_vec(tensor @ flight.omega), UP)  # A log with no orientation starts with L pointing up.
    errors = f"Euler's equations are {flight.error:.1%} from the log, and a constant ω is {flight.decoupled_error:.0%}"
    logged = {"recording": log.absolute().as_posix(), "frame": track.frame, "from": flight.start, "until": flight.end}
    logged |= {name: unit for name, unit in units._asdict().items() if unit}
    # A slow tumble is sped up, to no more than a gentle toss's spin, and needs that many fewer steps.
    least_speed, most_speed = SPEEDS
    fastest = min(max(_GENTLE_SPIN / length(flight.omega), 1.0), most_speed)
    speed = min(max(seconds / _SECONDS_ON_SCREEN, least_speed), fastest)
    return {
        "description": f"{errors} from it. The dots are the log.",
        "rate": ceil(_RATE / max(speed, 1)),
        "speed": float(f"{speed:.2g}"),
        "plot_span": min(round(FLIGHT_MARGIN * seconds, 3), max(PLOT_SPANS)),
        "body": {"shape": "phone", "tensor": tensor.tolist(), "axes": "tensor"},
        "start": {"omega": flight.omega, "orientation": q if track.has_q else upright},
        "torque": {"drag": size * flight.drag},
        "lane": [{"model": "decoupled"}, {**logged, "name": "recording", "title": "Recorded"}, {"model": "euler"}],
    }
