"""The `inspect` command: mass properties, and what theory predicts."""

import json
from argparse import Namespace
from dataclasses import replace
from math import degrees
from typing import Any

from ..formats import keys
from ..formats.files import locate
from ..formats.table import Document
from ..physics.state import State
from ..physics.theory.machines import LABELS
from ..physics.theory.prediction import predict
from ..scene.library import is_mesh, scene_at
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..scene.tables import RADIANS_A_SECOND, LaneTable
from ..scene.write import with_changes
from ..simulation.lane import Stepper, begin
from ..simulation.measure import measured
from .terminal import print_table, printable, warn_of

_MOST_WORK = 400_000
_LABELS = {
    "mass": "mass (kg)",
    "volume": "volume (m^3)",
    "center_of_mass": "centre of mass (m)",
    "tensor": "tensor (kg m^2), row {}",
    "principal_moments": "principal moments (kg m^2)",
    "principal_axes": "{} axis, in the file",
    "growth_rate": "growth rate of a nudge (1/s)",
    "flip_interval": "time between flips (s)",
    "nutation_range": "nutation range (rad)",
    "nutation_degrees": "nutation range (deg)",
    "steady_precession": "steady precession (rad/s)",
    "mean_precession": "mean precession (rad/s)",
    "sleeping_spin": "sleeps above (rad/s)",
}


def inspect(options: Namespace) -> None:
    """It reports the scene's own body and start, and each lane's too where they have tables of their own."""
    scene = _scene(options)
    warn_of(scene)
    first = next((lane for lane in scene.lanes if not lane.spec.given), scene.lanes[0])
    start = first.dynamics.started(first.start_table.state)
    lanes = scene.lanes if any(lane.spec.given for lane in scene.lanes) else ()
    if options.json:
        by_lane = {"lanes": {lane.spec.name: _facts(lane, lane.start) for lane in lanes}} if lanes else {}
        print(json.dumps(_facts(first, start) | by_lane, indent=2))
        return
    print(printable(scene.title))
    for lane in lanes:
        print(f"\n{printable(lane.spec.name)}")
        _report(lane, lane.start)
    if not lanes:
        print()
        _report(first, start)


def _scene(options: Namespace) -> Scene:
    """`--mass` applies to every body, and `--units` to every mesh."""
    path = locate(options.subject, "scene", "scenes")
    flags = {key: value for key in ("mass", "units") if (value := getattr(options, key)) is not None}
    if is_mesh(path):
        return scene_at(path, **flags)
    scene = scene_at(path)
    document = keys.written(scene.setup)
    bodies = [holder["body"] for holder in (document, *document.get("lane", ())) if "body" in holder]
    any_mesh = any("mesh" in body for body in bodies)
    for body in bodies:
        body |= {key: value for key, value in flags.items() if key == "mass" or "mesh" in body or not any_mesh}
    return with_changes(scene, document, options.subject)


def _facts(lane: LaneSetup, start: State) -> Document:
    body, shape, theory = lane.body, lane.body.shape, predict(lane.dynamics, start)
    in_own_axes = body.own_axes or body.given.tensor
    facts = {
        "mass": body.mass,
        "principal_moments": body.inertia,
        "volume": shape and shape.volume,
        "center_of_mass": body.center_of_mass or (shape and shape.center_of_mass),
        "principal_axes": body.principal_axes if in_own_axes else shape and shape.axes,
        "tensor": body.tensor.tolist() if in_own_axes else None,
        "growth_rate": theory.free and theory.free.growth_rate,
        "flip_interval": theory.free and theory.free.flip_interval,
        "nutation_range": theory.nutation and theory.nutation[:2],
        "steady_precession": theory.steady_precession,
        "sleeping_spin": theory.sleeping_spin,
    }
    if theory.values:
        facts |= dict(theory.values) | {"measured": _measurements(lane, start)}
    return {key: value for key, value in facts.items() if value is not None}


def _measurements(setup: LaneSetup, start: State) -> Document:
    """Under Euler's equations, for a minute or three periods. A costly motion is followed for less."""
    values = dict(predict(setup.dynamics, start).values)
    period = next((value for key, value in values.items() if key.endswith("_period")), None)
    dt = period / 400 if period else 0.05
    lane, steps, work = begin(0, replace(setup, spec=LaneTable("euler"), start=start), judged=False), 0, 0
    while steps < 1200 and work < _MOST_WORK and not lane.stop:
        lane, motion = Stepper(steps * dt, dt, _MOST_WORK).advance(lane)
        steps, work = steps + (not lane.stop), work + (motion.lane.work if motion.lane else 0)
    found = {key: measured(lane, steps * dt, key) for key in values}
    return {"time": steps * dt, **{key: value for key, value in found.items() if value is not None}}


def _report(lane: LaneSetup, start: State) -> None:
    facts, theory, rows = _facts(lane, start), predict(lane.dynamics, start), list[list[str]]()
    if motion := theory.nutation:
        facts |= {"nutation_degrees": tuple(map(degrees, motion[:2])), "mean_precession": motion.precession}
    for key, label in _LABELS.items():
        if (value := facts.get(key)) is None:
            continue
        if "{}" in label:
            names = "xyz" if key == "tensor" else lane.dynamics.axis_names
            rows += [[label.format(name), _numbers(row)] for name, row in zip(names, value, strict=True)]
        else:
            rows.append([label, _numbers(value)])
        if label.endswith("(rad/s)"):
            units = "deg/s" if lane.start_table.units == "rad/s" else lane.start_table.units
            rows.append([label.replace("rad/s", units), _numbers(value, RADIANS_A_SECOND[units])])
    print_table(rows, indent="  ")
    if seen := facts.get("measured"):
        rows = [
            [LABELS[key], _numbers(value), _numbers(seen[key]) if key in seen else ""] for key, value in theory.values
        ]
        print()
        print_table([["", "predicted", f"measured at {seen['time']:.4g} s"], *rows], indent="  ")
    print("", *filter(None, (theory.stability, theory.summary)), sep="\n")


def _numbers(value: Any, unit: float = 1.0) -> str:
    return ", ".join(f"{part / unit:.9g}" for part in (value if isinstance(value, tuple | list) else [value])) or "none"
