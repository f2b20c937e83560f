"""This module is the public Python API."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .explain.measures import TRAVEL_COLUMNS
from .formats.errors import InputError
from .formats.table import Table
from .physics.angles import ANGLE_NAMES
from .scene import consent
from .scene.library import open_scene
from .scene.scene import Scene
from .scene.write import with_changes
from .simulation.compare import FlipLog
from .simulation.export import COLUMNS, Row, rows, steps_between_rows
from .simulation.lane import Lane
from .simulation.snapshot import first_snapshot, snapshots

__all__ = ["LONGEST", "InputError", "Scene", "Trajectory", "load_scene", "simulate"]

LONGEST = 1e9
"""The longest duration, in seconds."""


@dataclass(frozen=True, eq=False)
class Trajectory:
    """A trajectory is one lane's run. Each array has a row for each time, and ends early if the lane stopped."""

    t: NDArray[np.float64]  # The times, in seconds.
    q: NDArray[np.float64]  # The quaternions (w, x, y, z) that turn body axes into world axes.
    omega: NDArray[np.float64]  # The angular velocity in the body frame, in rad/s.
    momentum: NDArray[np.float64]  # The angular momentum in the world frame, in kg·m²/s.
    energy: NDArray[np.float64]  # The sum of the kinetic and potential energy, in J.
    angles: NDArray[np.float64] | None  # The nutation, precession and spin of a body on a pivot, in radians.
    flips: tuple[float, ...]  # The time of each flip, in seconds.
    stopped_at: float | None  # The time at which the lane stopped, or None if it ran to the end.
    reason: str | None  # Why the lane stopped.
    # The centre of mass in the world, if the body is free to move, in metres.
    position: NDArray[np.float64] | None = None
    velocity: NDArray[np.float64] | None = None
    columns: dict[str, NDArray[np.float64]] = field(default_factory=dict)  # Every column of the CSV, by its name.


def load_scene(scene: str | os.PathLike[str], *, allow_code: bool = False) -> Scene:
    """Load a bundled scene by name, or a scene, mesh or log by path. Bad input raises `InputError`.

    A scene that names a Python model is refused without `allow_code`.
    """
    if not isinstance(scene, str | os.PathLike):
        raise InputError(f"load_scene: expected a name or a path, not {type(scene).__name__}.")
    with consent.giving(consent.Consent(everything=allow_code)):
        return open_scene(scene if isinstance(scene, str) else os.path.abspath(scene))  # noqa: PTH100


def simulate(
    scene: Scene | str | os.PathLike[str],
    *,
    duration: float = 10.0,
    every: float | None = None,
    models: Sequence[str | os.PathLike[str] | Callable[..., Any]] | None = None,
    rate: float | None = None,
) -> dict[str, Trajectory]:
    """Run a scene from t = 0 to `duration` inclusive, and return each lane's trajectory by its name.

    The numbers are those of `gyroscene simulate`, and the keywords are its flags. A model may also be a step function.
    """
    given = {"duration": duration, "every": every, "rate": rate}
    numbers = {key: value.item() if isinstance(value, np.generic) else value for key, value in given.items()}
    checked = Table(numbers, "simulate", numbers)
    if isinstance(models, list | tuple):
        models = [os.path.abspath(model) if isinstance(model, os.PathLike) else model for model in models]  # noqa: PTH100
    changes = {"rate": numbers["rate"], "models": models}
    scene = scene if isinstance(scene, Scene) else load_scene(scene)
    with consent.giving(consent.Consent(everything=True)):  # The caller has named these models, so they may run.
        scene = with_changes(scene, {key: value for key, value in changes.items() if value is not None}, "simulate")
    interval = None if every is None else checked.number("every", None, 1e-9, LONGEST)
    stride = steps_between_rows(interval, scene.setup.rate)

    tables: dict[str, list[Row]] = {lane.spec.name: [] for lane in scene.lanes}
    logs = {lane.spec.name: FlipLog() for lane in scene.lanes}
    for snapshot in snapshots(
        first_snapshot(scene.setup, with_reference=False), checked.number("duration", None, 0, LONGEST)
    ):
        for lane, values in rows(snapshot, scene.measures):
            logs[lane.spec.name].watch(lane)
            if snapshot.step % stride == 0:
                tables[lane.spec.name].append(values)

    return {lane.spec.name: _trajectory(lane, tables[lane.spec.name], logs[lane.spec.name]) for lane in snapshot.lanes}


def _trajectory(lane: Lane, table: list[Row], flips: FlipLog) -> Trajectory:
    common, angles, travel = map(np.array, zip(*(row[:3] for row in table), strict=True))
    columns = {
        name: column
        for names, group in ((COLUMNS[1:], common), (ANGLE_NAMES, angles), (TRAVEL_COLUMNS, travel))
        for name, column in zip(names, group.T, strict=False)
    }
    columns |= {name: np.array([row.named[name] for row in table]) for name in table[0].named}
    t, q, omega, momentum, energy = np.split(common, (1, 5, 8, 11), axis=1)
    stopped_at, reason = lane.stop or (None, None)
    position, velocity = np.split(travel, 2, axis=1) if travel.size else (None, None)
    return Trajectory(
        t=t[:, 0],
        q=q,
        omega=omega,
        momentum=momentum,
        energy=energy[:, 0],
        angles=angles if angles.size else None,
        flips=tuple(flips.times),
        stopped_at=stopped_at,
        reason=reason,
        position=position,
        velocity=velocity,
        columns=columns,
    )
