"""Runs the `fit` command, which finds the free flights in a log and fits a body to each."""

import json
from argparse import Namespace
from pathlib import Path

from ..formats.files import user_path
from ..formats.log_units import Units
from ..formats.table import Document
from ..formats.writing import protect_inputs
from ..physics.toss.flights import Flight
from ..scene.toss import find_toss, toss_scene
from ..scene.write import save_scene
from .terminal import print_table, say

_HEADINGS = ["from (s)", "until (s)", "moments", "Euler's error", "cheap engine's", ""]


def fit(options: Namespace) -> None:
    """Print the free flights that are found in a log. With --output, also save the toss as a scene."""
    log = user_path(options.subject)
    since = getattr(options, "from")  # `from` is a keyword, so it cannot follow a dot.
    toss = find_toss(log, since, options.until, Units(options.time_units, options.units))
    flights = toss.flights
    if options.output:
        scene = toss_scene(toss)
        protect_inputs(Path(options.output), scene.files)
        save_scene(scene, Path(options.output))
    if options.json:
        print(json.dumps({"flights": list(map(_flight_json, flights))}, indent=2))
    elif flights:
        print_table([_HEADINGS, *map(_row, flights)], right=(0, 1, 3, 4))
    for warning in toss.warnings:
        say(f"warning: {warning}")
    for flight in flights:
        for note in flight.notes:
            say(f"at {flight.start:.2f} s: {note}")
    if not flights:
        report = say if options.json else print  # With --json, standard output must hold nothing else.
        report(toss.why_none)


def _flight_json(flight: Flight) -> Document:
    return {
        "from": flight.start,
        "until": flight.end,
        "principal_moments": flight.moments,
        "principal_axes": flight.axes,
        "omega": flight.omega,
        "error": flight.error,
        "decoupled_error": flight.decoupled_error,
        "notes": flight.notes,
    }


def _row(flight: Flight) -> list[str]:
    moments = ", ".join(f"{moment:.3f}" for moment in flight.moments)
    errors = (f"{error:.1%}" for error in (flight.error, flight.decoupled_error))
    return [f"{flight.start:.2f}", f"{flight.end:.2f}", moments, *errors, "flips" if flight.flips else ""]
