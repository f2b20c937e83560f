"""Runs the `inspect` command, which prints mass properties and what theory predicts."""

import json
from argparse import Namespace
from dataclasses import replace
from math import inf
from typing import Any

from ..explain.theory import Check
from ..formats import keys
from ..formats.files import locate
from ..formats.table import Document
from ..formats.units import SPIN_UNITS
from ..kinds.combined import predict
from ..physics.changes import starting_state
from ..physics.hints import axis_names
from ..physics.state import State
from ..scene.library import is_mesh, scene_at
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..scene.tables import LaneTable
from ..scene.write import with_changes
from ..simulation.lane import Stepper, start_lane
from .terminal import print_table, print_warnings, printable

_MOST_WORK = 400_000  # This counts evaluations of the equations.
_MOST_STEPS = 1200
_STEPS_A_PERIOD = 400
_USUAL_STEP = 0.05  # The step for a motion that has no period, in s.
_LABELS = {
    "mass": "mass (kg)",
    "volume": "volume (m^3)",
    "center_of_mass": "centre of mass (m)",
    "tensor": "tensor (kg m^2), row {}",
    "principal_moments": "principal moments (kg m^2)",
    "principal_axes": "{} axis, in the file",
}


def inspect(options: Namespace) -> None:
    """Report on the scene's body and start, or on each lane's if any lane has tables of its own."""
    scene = _scene(options)
    print_warnings(scene)
    # `spec.given` holds a lane's own tables, so a lane with none stands for the scene.
    first = next((lane for lane in scene.lanes if not lane.spec.given), scene.lanes[0])
    # `given_start` is the start before the lane's own `omega` is applied, so it too stands for the scene.
    start = starting_state(first.system, first.given_start)
    lanes = scene.lanes if any(lane.spec.given for lane in scene.lanes) else ()
    if options.json:
        by_lane = {"lanes": {lane.spec.name: _facts(lane, lane.start) for lane in lanes}} if lanes else {}
        print(json.dumps(_facts(first, start) | by_lane, indent=2))
        return
    print(printable(scene.title))
    for lane in lanes:
        print(f"\n{printable(lane.spec.name)}")
        _print_report(lane, lane.start)
    if not lanes:
        print()
        _print_report(first, start)


def _scene(options: Namespace) -> Scene:
    """Open the scene, applying `--mass` to every body and `--units` to every mesh."""
    path = locate(options.subject, "scene", "scenes")
    flags = {key: value for key in ("mass", "units") if (value := getattr(options, key)) is not None}
    if is_mesh(path):
        return scene_at(path, **flags)
    scene = scene_at(path)
    document = keys.written(scene.setup)
    bodies = [holder["body"] for holder in (document, *document.get("lane", ())) if "body" in holder]
    any_mesh = any("mesh" in body for body in bodies)
    # If there is no mesh, --units is still passed on, so that the scene's reader refuses it and says why.
    for body in bodies:
        body |= {key: value for key, value in flags.items() if key == "mass" or "mesh" in body or not any_mesh}
    return with_changes(scene, document, options.subject)


def _facts(lane: LaneSetup, start: State) -> Document:
    """Return a lane's mass properties, predictions and measurements by their JSON keys, without those it lacks."""
    body = lane.body
    shape = lane.body.shape
    theory = predict(lane.system, start)
    in_own_axes = body.own_axes or body.given.tensor
    if in_own_axes:
        principal_axes: object = body.principal_axes
    else:
        principal_axes = shape and shape.axes
    facts: Document = {
        "mass": body.mass,
        "principal_moments": body.inertia,
        "volume": shape and shape.volume,
        "center_of_mass": body.center_of_mass or (shape and shape.center_of_mass),
        "principal_axes": principal_axes,
        "tensor": body.tensor.tolist() if in_own_axes else None,
    }
    if body.is_a_stand:  # A stand's own mass and moments play no part.
        facts = {}
    facts |= {fact.key: fact.value for fact in theory.facts if fact.key}
    if checks := [check for check in theory.checks if check.key]:
        facts |= {check.key: check.predicted for check in checks}
        facts["measured"] = _measurements(lane, start, checks)
    return {key: value for key, value in facts.items() if value is not None}


def _measurements(setup: LaneSetup, start: State, checks: list[Check]) -> Document:
    """Run the lane under Euler's equations, and return each check's measured value by its key.

    The run lasts three periods if a check predicts one, and otherwise a minute. A costly motion is cut short.
    """
    period = next((check.predicted for check in checks if check.key.endswith("_period")), None)
    dt = period / _STEPS_A_PERIOD if period else _USUAL_STEP
    under_euler = replace(setup, spec=LaneTable("euler"), start=start)
    lane = start_lane(key=0, setup=under_euler, with_reference=False)  # It needs no second solution to be scored by.
    steps = 0
    work = 0
    while steps < _MOST_STEPS and work < _MOST_WORK:
        lane, motion = Stepper(steps * dt, dt, _MOST_WORK).advance(lane)
        segment = motion.lane
        if not segment:  # The solver has given up, and the lane has stopped.
            break
        steps += 1
        work += segment.work
    found = {check.key: check.measure(lane.observed(steps * dt)) for check in checks if check.measure}
    return {"time": steps * dt, **{key: value for key, value in found.items() if value is not None}}


def _print_report(lane: LaneSetup, start: State) -> None:
    """Print a lane's facts, then its predictions beside their measurements, and then the theory's summary."""
    facts = _facts(lane, start)
    theory = predict(lane.system, start)
    labelled = [(label, facts.get(key)) for key, label in _LABELS.items()]
    labelled += [(fact.label, fact.value) for fact in theory.facts]
    rows = []
    for label, value in labelled:
        if value is None:
            continue
        if "{}" in label:  # The value is a matrix, with a row for each axis, and the label has a slot for its name.
            names = "xyz" if label == _LABELS["tensor"] else axis_names(lane.system)
            rows += [[label.format(name), _format_numbers(row)] for name, row in zip(names, value, strict=True)]
        else:
            rows.append([label, _format_numbers(value)])
        if label.endswith("(rad/s)"):  # Repeat a spin in the scene's own units, or else in degrees a second.
            units = "deg/s" if lane.start_table.units == "rad/s" else lane.start_table.units
            rows.append([label.replace("rad/s", units), _format_numbers(value, SPIN_UNITS[units])])
    print_table(rows, indent="  ")
    if measured := facts.get("measured"):
        rows = [_check_row(check, measured.get(check.key)) for check in theory.checks if check.key]
        print()
        print_table([["", "predicted", f"measured at {measured['time']:.4g} s"], *rows], indent="  ")
    print("", *filter(None, (theory.stability, theory.summary)), sep="\n")


def _check_row(check: Check, measured: float | None) -> list[str]:
    label = f"{check.name} ({check.unit})"
    return [label, _format_numbers(check.predicted), "" if measured is None else _format_numbers(measured)]


def _format_numbers(value: Any, unit: float = 1.0) -> str:
    numbers = value if isinstance(value, tuple | list) else [value]
    rounding_error = 1e-14 * max(map(abs, numbers), default=0.0)
    numbers = [0.0 if abs(number) < rounding_error < inf else number for number in numbers]
    return ", ".join(f"{number / unit:.9g}" for number in numbers) or "none"
