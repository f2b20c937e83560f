"""The `inspect` command: mass properties, and what theory predicts."""

import json
from argparse import Namespace
from math import degrees
from typing import Any

from ..formats import keys
from ..formats.files import locate
from ..formats.table import Document
from ..physics.state import State
from ..physics.theory.prediction import predict
from ..scene.library import is_mesh, scene_at
from ..scene.scene import Scene
from ..scene.setup import LaneSetup
from ..scene.tables import RADIANS_A_SECOND
from ..scene.write import with_changes
from .terminal import print_table, printable, warn_of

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
    start = first.dynamics.principal(first.start_table.state)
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
    return {key: value for key, value in facts.items() if value is not None}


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
    print("", *filter(None, (theory.stability, theory.summary)), sep="\n")


def _numbers(value: Any, unit: float = 1.0) -> str:
    return ", ".join(f"{part / unit:.9g}" for part in (value if isinstance(value, tuple | list) else [value])) or "none"
