"""Runs the commands that print: simulate, compare and list."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from math import degrees
from pathlib import Path
from typing import Any

from ..desktop.monitors import list_monitors
from ..formats.errors import InputError
from ..formats.writing import protect_inputs
from ..kinds.combined import OVERLAYS, PLOTS
from ..physics import features
from ..physics.solvers.engines import LEFT_OUT
from ..scene.library import catalogue, talk_catalogue
from ..scene.models import MODELS, OWN_MODELS
from ..scene.scene import Scene
from ..scene.tables import LaneTable
from ..scene.write import with_changes
from ..shapes.library import shape_titles
from ..simulation.compare import scores
from ..simulation.convergence import order_of
from ..simulation.export import save_csv, steps_between_rows, write_csv
from ..simulation.snapshot import Snapshot, first_snapshot, snapshots, steps_in
from .terminal import print_table, printable, say, scene_of, with_progress


def _snapshots(
    scene: Scene, options: Namespace, with_reference: bool, quiet: bool = False, crowds: bool = False
) -> Iterable[Snapshot]:
    run = snapshots(first_snapshot(scene.setup, with_reference, crowds), options.duration)
    return run if quiet else with_progress(run, steps_in(options.duration, scene.setup.rate), "Simulating")


def simulate(options: Namespace) -> None:
    """Run a scene and write it as CSV, to a file or to standard output."""
    scene = scene_of(options)
    if options.crowd and not any(lane.members for lane in scene.lanes):
        raise InputError(f"--crowd: {scene.path} has no crowd. Add a [crowd] table, or leave the flag out.")
    to_file = options.output not in (None, "-")
    rows_go_to_the_terminal = not to_file and sys.stdout.isatty()  # A progress bar would be mixed up with them.
    run = _snapshots(scene, options, with_reference=False, quiet=rows_go_to_the_terminal, crowds=options.crowd)
    stride = steps_between_rows(options.every, scene.setup.rate)
    if to_file:
        protect_inputs(Path(options.output), scene.files)
        last = save_csv(run, Path(options.output), stride, options.crowd, scene.measures)
    else:
        protect_inputs(1, scene.files)  # Descriptor 1 is standard output, which the shell may have sent to a file.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        last = write_csv(run, sys.stdout, stride, options.crowd, scene.measures)
    for lane in last.lanes:
        if lane.stop:
            say(f"{lane.spec.name} stopped at {lane.stop.time:g} s, and has no later rows: {lane.stop.reason}.")


def compare(options: Namespace) -> None:
    """Score each lane against `euler`. With --rates, run at each rate and also find each model's order of accuracy."""
    if options.rate and options.rates:
        raise InputError("--rate: --rates already says which rates to use. Leave one of them out.")
    scene = scene_of(options)
    if options.models is None and scene.setup.models:
        # No models were asked for, so compare every one of our own that can run the scene, after the scene's others.
        applicable = [name for name, model in OWN_MODELS.items() if not scene.lanes[0].refusal(model)]
        others = [lane.spec.reference for lane in scene.lanes if lane.spec.reference not in OWN_MODELS]
        scene = with_changes(scene, {"models": [*others, *applicable]}, options.subject)
    scenes = [with_changes(scene, {"rate": rate}, options.subject) for rate in options.rates or [scene.setup.rate]]
    runs: list[dict[str, Any]] = [scores(_snapshots(scene, options, with_reference=True)) for scene in scenes]

    # The table of scores is for the first rate.
    scene = scenes[0]
    results = runs[0]
    if options.rates:
        for name, score in results.items():
            score["attitude_errors"] = [run[name]["attitude_error"] for run in runs]
            score["order"] = order_of(options.rates, score["attitude_errors"])
    if options.json:
        print(json.dumps(results, indent=2))
        return

    _print_scores(scene, results, options.duration)
    if options.rates:
        _print_orders(results, options.rates)


def _cell(value: float | None, form: str, factor: float = 100) -> str:
    """Format a value for a table, after multiplying it by `factor`. A missing value is shown as a dash."""
    return "-" if value is None else form.format(round(value * factor, 9) + 0.0)


def _print_orders(results: dict[str, Any], rates: list[float]) -> None:
    rows = [["from Euler (deg)", *(f"{rate:g} Hz" for rate in rates), "order"]]
    for name, score in results.items():
        errors = (_cell(error, "{:.3g}", degrees(1)) for error in score["attitude_errors"])
        rows.append([printable(name), *errors, _cell(score["order"] and round(score["order"], 2), "{:.2f}", 1)])
    print()
    print_table(rows, right=range(1, len(rates) + 2))
    print("\nAn order means nothing for errors at rounding, or near 180 degrees. There, try a shorter --duration.")


def _score_row(lane: LaneTable, score: dict[str, Any], distance_keys: list[str]) -> list[str]:
    """Return the cells of a lane's row in the table of scores. Each of the `distance_keys` adds a cell in metres."""
    flips = score["flips"]
    notes = []
    if "reason" in score:
        notes.append(f"stopped at {score['stopped_at']:g} s: {score['reason']}")
    if engine := lane.model.engine:
        notes.append(f"checked against {engine.checked_against}")
    return [
        printable(lane.name),
        "-" if flips is None else str(len(flips)),
        f"{flips[0]:.4f}" if flips else "-",
        _cell(score["energy_drift"], "{:+.3g}%"),
        _cell(score["momentum_drift"], "{:.3g}%"),
        _cell(score["attitude_error"], "{:.3g} deg", factor=degrees(1)),
        *(_cell(score.get(key), "{:.3g} m", factor=1) for key in distance_keys),
        "; ".join(notes),
    ]


def _print_scores(scene: Scene, results: dict[str, Any], duration: float) -> None:
    distance_keys = ["position_error"] if any("position_error" in score for score in results.values()) else []
    numbered = ["flips", "first (s)", "energy drift", "L drift", "from Euler", *("apart" for _ in distance_keys)]
    rows = [["model", *numbered, ""]]  # The last column holds the notes.
    rows += [_score_row(lane.spec, results[lane.spec.name], distance_keys) for lane in scene.lanes]
    print(f"{scene.title}: {duration:g} s at {scene.setup.rate:g} Hz, against euler\n")
    print_table(rows, right=range(1, 1 + len(numbered)))
    if any(features.SCRIPT in lane.system.features for lane in scene.lanes):
        print("\nA scripted motion follows no equations, so there is nothing to score it against.")
    if any(lane.spec.model.engine for lane in scene.lanes):
        print(f"\nApart from the live ones, each engine is our rendition of its rotation step.\n{LEFT_OUT}")


def list_bundled(_: Namespace) -> None:
    sections = {
        "Scenes": [[entry.name, entry.description] for entry in catalogue()],
        "Talks": [[entry.name, entry.title] for entry in talk_catalogue()],
        "Shapes": list(map(list, shape_titles().items())),
        "Models": [[name, model.description] for name, model in MODELS.items()],
        "Overlays": [[name, overlay.description] for name, overlay in OVERLAYS.items()],
        "Plots": [[name, plot.description] for name, plot in PLOTS.items()],
        "Displays": [[str(number), str(monitor)] for number, monitor in enumerate(list_monitors(), 1)] or [["none"]],
    }
    for heading, rows in sections.items():
        print(heading if heading == "Scenes" else f"\n{heading}")
        print_table(rows, indent="  ")
