"""From the log of a toss to a scene: the cheap engine, the recording and Euler, on the body that fits it."""

from math import inf
from pathlib import Path

from ..formats.errors import InputError
from ..formats.table import Document, Table
from ..physics.rotation import UP, turn_between
from ..physics.toss.flights import SATURATED, Flight, best_of, flight_through, flights_in, saturation
from ..physics.track import Track, in_body
from ..shapes.library import bundled_shape
from ..shapes.shape import as_vec
from .references import split
from .scene import SPEEDS, TOP_KEYS, Scene, read_scene
from .sources import load_track

_SECONDS_ON_SCREEN = 8.0


def _track(log: Path) -> Track:
    """If it has both q and ω, they say in which axes ω is."""
    track = load_track(named := split(str(log)), None)
    frame = min(track.disagreement, key=lambda frame: (track.disagreement[frame], frame != track.frame), default=None)
    return track if frame in (None, track.frame) else load_track(named, frame)


def find_flights(log: Path, since: float = -inf, until: float = inf) -> tuple[Flight, ...]:
    """With both ends given, all that lies between them is first tried as one flight."""
    track = _track(log)
    rows = slice(track.t.searchsorted(since), track.t.searchsorted(until, "right"))
    t, omega = track.t[rows], track.omega[rows] if track.frame == "body" else in_body(track.q[rows], track.omega[rows])
    if len(t) < 2:
        problem = (
            f"it runs from {track.t[0]:.12g} to {track.t[-1]:.12g} s. Put --from and --until inside that, in order."
        )
        raise InputError(f"{log}: {problem}")
    whole = flight_through(t, omega) if until - since < inf else None
    return (whole,) if whole else tuple(flights_in(t, omega))


def why_no_flight(log: Path) -> str:
    stuck = saturation(_track(log).omega)
    advice = (
        SATURATED.format(stuck) if stuck else "A flight is a quarter second or more of free spin, about a whole turn."
    )
    return f"{log}: no free flight was found in this log. {advice}"


def toss_scene(log: Path, flights: tuple[Flight, ...]) -> Scene:
    """Of the best flight."""
    if not flights:
        raise InputError(why_no_flight(log))
    document = {
        "title": split(str(log)).path.name,
        "show": ["axes", "momentum", "trail", "plots", "floor"],
        **flight_keys(log, _track(log), best_of(flights)),
    }
    return read_scene(Table(document, str(log), TOP_KEYS), log, flights=flights)


def flight_keys(log: Path, track: Track, flight: Flight) -> Document:
    """Only the ratios of the moments are known, so their size is that of the phone which is drawn."""
    phone, seconds = bundled_shape("phone"), flight.end - flight.start
    size = phone.mass * max(phone.gyration)
    tensor = size * (flight.tensor + flight.tensor.T) / 2
    q, upright = track.q[track.t.searchsorted(flight.start)].tolist(), turn_between(as_vec(tensor @ flight.omega), UP)
    errors = f"Euler's equations miss the logged ω by {flight.error:.1%}"
    logged = {"recording": log.absolute().as_posix(), "frame": track.frame, "from": flight.start, "until": flight.end}
    return {
        "description": f"{errors}, and the best constant ω by {flight.decoupled_error:.0%}. Dots are the log.",
        "rate": 240,
        "speed": min(max(float(f"{seconds / _SECONDS_ON_SCREEN:.2g}"), SPEEDS[0]), 1.0),
        "plot_span": round(1.15 * seconds, 3),
        "body": {"shape": "phone", "tensor": tensor.tolist(), "axes": "tensor"},
        "start": {"omega": flight.omega, "orientation": q if track.has_q else upright},
        "torque": {"drag": size * flight.drag},
        "lane": [{"model": "decoupled"}, {**logged, "name": "recording", "title": "Recorded"}, {"model": "euler"}],
    }
