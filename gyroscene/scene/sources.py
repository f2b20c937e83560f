"""Loads a user's code or log as the model of a lane."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import degrees
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.errors import InputError
from ..formats.files import MEGABYTE, decode, file_signature, note_read, read_bytes
from ..formats.log_units import Units
from ..formats.table import Table
from ..physics.rotation import add, attitude_angle, conjugate, length, multiply
from ..physics.solvers.models import Model
from ..physics.solvers.recording import Recording
from ..physics.state import SPIN_LIMIT, State
from ..physics.track import DISAGREEING, Track, track_of
from ..usercode.imports import local_imports
from ..usercode.sources import UserFile, UserFunction
from . import consent
from .models import MODELS
from .references import EXAMPLE, SourceReference, split
from .tables import LaneTable

_NO_CONSENT = "{} is Python, and opening a file never runs code. If you trust it, add --allow-code."
_TIME_ROUNDING = 1e-6  # `from` may come this many seconds before a log's first row.
# A log's first spin may differ from the scene's by these fractions without a warning. A start that was cut from the
# middle of a log is allowed more, because it has the sensor's noise in it.
_SPIN_ALLOWANCE = 0.002
_CUT_SPIN_ALLOWANCE = 0.2
_ANGLE_ALLOWANCE_DEG = 0.5  # A log's first orientation may differ from the scene's by this much.


class LoadedLog(NamedTuple):
    """A loaded log holds the motion that was read from a log file."""

    track: Track
    notes: tuple[str, ...]  # What the reader assumed or left out.
    other_units: tuple[Units, ...] = ()  # The other units that the log might be in.


def function_lane(function: Callable[..., Any]) -> LaneTable:
    """Return a lane whose model is a function that a program has passed in."""
    name = getattr(function, "__name__", "step")
    return LaneTable(name, loaded=Model(name, name, "your function", "Your own function.", UserFunction(function)))


def load_model(spec: LaneTable, start: State, row: Table, where: str, known: Sequence[LaneTable]) -> Model | None:
    """Load the lane's code or log, or return None for a built-in model. A `known` lane's file is not read again."""
    if not spec.recording:
        for name in ("frame", "time_units", "units", "from", "until"):
            if name in row:
                raise row.error(name, "only a recording has this. Remove it.")
    if spec.loaded or spec.reference in MODELS:
        return spec.loaded
    earlier = next((old.loaded for old in known if old.loaded and _read_options(old) == _read_options(spec)), None)
    try:
        if spec.recording:
            return _load_recording(spec, start, earlier)
        return earlier or _load_code(spec.reference)
    except InputError as error:
        if row.source in (str(split(spec.reference).path), spec.reference):
            # The file is the whole scene, and the message already names it.
            raise
        raise InputError(f"{where}: {error}") from None


def _read_options(spec: LaneTable) -> tuple[object, ...]:
    """Return which file a lane reads and how, so that two lanes can be compared."""
    return (spec.reference, spec.frame, spec.log_units)


def _load_code(reference: str) -> Model:
    named = split(reference)
    path, function = named
    if reference != EXAMPLE and not consent.given.get().covers(path):
        raise InputError(_NO_CONSENT.format(path.name))
    text = decode(read_bytes(path, MEGABYTE))
    source = UserFile(path, function or "step", text, tuple(local_imports(path, text).items()))
    if reference == EXAMPLE:
        return Model(reference, "Your model", "a few lines of Python", "What `gyroscene new model` writes.", source)
    return Model(reference, named.after(path.name), "your code", f"Your own code. Save {path} to reload it.", source)


def load_log(named: SourceReference, frame: str | None, units: Units) -> LoadedLog:
    note_read(named.path)
    return _read_log_cached(named.path, named.part, frame, units, file_signature(named.path))


@lru_cache(maxsize=2)
def _read_log_cached(path: Path, part: str, frame: str | None, units: Units, _: object) -> LoadedLog:
    from ..formats.log import read_log  # It is imported late, to keep the start quick.

    log = read_log(path, part, units)
    track = track_of(log.t, log.q, log.omega, frame or ("world" if log.world else "body"))
    return LoadedLog(track, log.notes, log.other_units)


def _load_recording(spec: LaneTable, start: State, earlier: Model | None) -> Model:
    """Return a model that plays the lane's log. If an `earlier` model has read the log, its rows are reused."""
    named = split(spec.reference)
    old = earlier.recording if earlier else None
    if old:
        track, notes, version = old.track, old.notes, old.version
    else:
        track, notes, _ = load_log(named, spec.frame, spec.log_units)
        version = (file_signature(named.path), _read_options(spec))
    first, last = track.t[[0, -1]].tolist()
    since = first if spec.since is None else spec.since
    until = min(last, last if spec.until is None else spec.until)
    if not first - _TIME_ROUNDING <= since < until:
        problem = f"it runs from {first:.12g} to {last:.12g} s. Put from and until inside that, in order."
        raise InputError(f"{named.path}: {problem}")
    recording = Recording(named.path, version, track, since, until, notes=notes)
    logged_start = recording.at(0)
    if not length(logged_start.omega) <= SPIN_LIMIT:
        raise InputError(f"{named.path}: its spin is over the limit of {SPIN_LIMIT:,g} rad/s. Name the units of ω.")
    if not track.has_q:  # A log with no orientation starts in the scene's orientation.
        # The anchor is the fixed rotation that takes the log's first orientation to the scene's.
        inverse = conjugate(logged_start.q)
        anchor = multiply(start.q, inverse) if track.frame == "body" else multiply(inverse, start.q)
        recording = replace(recording, anchor=anchor)
    title = named.after(named.path.name)
    return Model(spec.reference, title, "recorded", f"The log in {named.path}, played as it was recorded.", recording)


def log_warnings(track: Track) -> list[str]:
    """Return a warning if a log's q and ω disagree."""
    # `disagreement` has the relative misfit between q and ω for each frame that ω might be in.
    misfit = track.disagreement.get(track.frame, 0.0)
    other = "world" if track.frame == "body" else "body"
    if misfit > DISAGREEING / 10 and track.disagreement[other] < misfit / 3:
        return [f'its q and ω disagree, as they do when ω is in {other} axes. Put frame = "{other}" in its lane']
    if misfit > DISAGREEING:
        checks = "the units of ω, which column is q's scalar, and that q turns body to world"
        return [f"its q and ω disagree by {misfit:.0%}. Check {checks}"]
    return []


def recording_warnings(spec: LaneTable, start: State) -> list[str]:
    """Return warnings where a recording disagrees with itself or with `start`, which is in the body's own axes."""
    if not (recording := spec.model.recording):
        return []
    logged_start = recording.at(0)
    q = logged_start.q
    omega = logged_start.omega
    warnings = [*recording.notes, *log_warnings(recording.track)]
    fraction = _SPIN_ALLOWANCE if spec.since is None else _CUT_SPIN_ALLOWANCE
    allowance = fraction * max(length(start.omega), length(omega))
    if length(add(omega, start.omega, times=-1)) > allowance:
        logged, wanted = (", ".join(f"{part:.4g}" for part in spin) for spin in (omega, start.omega))
        warnings.append(f"it starts with ω = ({logged}), and the scene with ({wanted})")
    if (angle := degrees(attitude_angle(q, start.q))) > _ANGLE_ALLOWANCE_DEG:
        warnings.append(f"it starts turned {angle:.0f}° from the scene's start")
    return [f"{recording.path.name}: {warning}." for warning in warnings]
