"""This module has a throw's path, plots, equations, framing and theory."""

from collections.abc import Sequence
from functools import partial
from math import inf, sqrt

import numpy as np

from ...explain.blocks import Block, Formula, Words
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import ORIENTATION, POSITION, LaneSample
from ...explain.sketch import Curve, Sketch
from ...explain.staging import Staging, Travel
from ...explain.theory import Check, Fact, Observed, Theory, general_theory
from ...formats.table import Document
from ...physics.contact import STANDARD_GRAVITY
from ...physics.hints import hidden_support
from ...physics.parabola import fall
from ...physics.rotation import ZERO, Vec, add, length, to_body
from ...physics.state import State
from ...physics.system import System
from ...physics.track import in_world
from ..form import LaneParts

_DRIFT_SHOWN = 6.0  # How much is framed of a flight that never comes down, in body radii.
_MOST_LAG = 0.4  # The farthest that the camera's target trails the body, in body radii.
_LAG_DURATION = 4.0  # The time that the camera averages over, in units of a fall through half the body's radius.
_LAG_FRACTIONS = np.linspace(0, 1, 9)  # The instants within that time over which the position is averaged.


def _seconds_aloft(system: System, start: State, radius: float) -> float:
    """Return how long the body takes to come down to the floor, which is infinite if there is no gravity."""
    assert start.position and start.velocity
    gravity = system.gravity
    if not gravity:
        return inf
    vertical_speed = start.velocity[2]
    return (
        vertical_speed + sqrt(vertical_speed * vertical_speed + 2 * gravity * max(start.position[2] - radius, 0.0))
    ) / gravity


def _bounds_until(system: System, start: State, radius: float, seconds: float) -> tuple[Vec, Vec]:
    """Return the corners of a box round the first seconds of the flight."""
    assert start.position and start.velocity
    gravity = system.gravity
    apex_time = min(max(start.velocity[2] / gravity, 0.0), seconds) if gravity else 0.0
    points = [fall(start, start, gravity, time).position or ZERO for time in (0.0, apex_time, seconds)]
    xs, ys, zs = zip(*points, strict=True)
    low = (min(xs) - radius, min(ys) - radius, min(zs) - radius)
    return low, (max(xs) + radius, max(ys) + radius, max(zs) + radius)


def _bounds(system: System, start: State, radius: float) -> tuple[Vec, Vec]:
    """Return the corners of a box round the parabola and the floor, or round the first stretch of an endless drift."""
    seconds = _seconds_aloft(system, start, radius)
    if seconds == inf:
        speed = length(start.velocity or ZERO)
        return _bounds_until(system, start, radius, _DRIFT_SHOWN * radius / speed if speed else 0.0)
    (left, front, bottom), high = _bounds_until(system, start, radius, seconds)
    return (left, front, min(bottom, 0.0)), high


def scene_defaults(lane: LaneParts) -> Document:
    """Frame the whole flight of a high throw. The camera follows a body that stays near the floor."""
    radius = lane.body.figure.radius
    low, high = _bounds(lane.system, lane.start, radius)
    return {"camera": "flight"} if high[2] - low[2] > 4 * radius else {}


def stage(lane: LaneSample) -> Staging:
    """Add the body's travel to the staging. The stage moves with the body, so the floor drops as the body rises."""
    position = lane.state.position
    assert position
    radius = lane.figure.radius
    travel = Travel(
        position,
        _camera_target(lane, position, radius),
        _bounds(lane.system, lane.first, radius),
        radius,
        seconds_aloft=_seconds_aloft(lane.system, lane.first, radius),
        bounds_until=partial(_bounds_until, lane.system, lane.first, radius),
    )
    return lane.staging._replace(travel=travel, floor=-position[2] / radius)


def _camera_target(lane: LaneSample, position: Vec, radius: float) -> Vec:
    """Return the point that a following camera looks at.

    It is the body's recent mean position, kept close to the body. It depends only on the time, so a rewind shows the
    same picture.
    """
    seconds = _LAG_DURATION * sqrt(radius / STANDARD_GRAVITY)
    path = lane.path(2 * seconds)
    times = lane.time - seconds * _LAG_FRACTIONS
    x, y, z = (sum(np.interp(times, path[:, 0], column).tolist()) / len(times) for column in path[:, POSITION].T)
    lag = add((x, y, z), position, -1)
    # A small lag is kept almost whole, and a large lag levels off smoothly at `_MOST_LAG`.
    return add(position, lag, 1 / sqrt(1 + (length(lag) / (_MOST_LAG * radius)) ** 2))


def _draw_path(lane: LaneSample, sketch: Sketch) -> None:
    """Draw the paths of the centre of mass, and of the end of the body that loops round it."""
    if not (travel := lane.staging.travel):
        sketch.notes.append("No path: this body stays on one spot.")
        return
    path = lane.path(lane.span)
    center = (path[:, POSITION] - travel.position) / travel.radius
    # A higher flight is seen from farther away, so its lines are drawn thicker.
    (_, _, bottom), (_, _, top) = travel.bounds
    width = sqrt(max(top - bottom, 0.0) / travel.radius / 3)
    sketch.add(Curve("text", center, thickness=max(1.3 * width, 1.0)))
    sketch.dot("text", ZERO, radius=0.06)
    if not hidden_support(lane.system):
        end = lane.figure.farthest
        tips = in_world(path[:, ORIENTATION], to_body(lane.system.own_axes, end))
        sketch.add(Curve("omega", center + tips, thickness=max(0.9 * width, 0.8), opacity=0.9))


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words(
            "Gravity pulls on the centre of mass p, so it gives no torque about it. The fall and the spin never meet."
        ),
        Formula(r"m\ddot{𝐩} = m𝐠 |\quad 𝐩 = 𝐩_0 + 𝐯_0 t + \frac{1}{2} 𝐠 t^2"),
    ]
    state = lane.state
    if not (state.position and state.velocity):
        return [*blocks, Words(f"“{lane.title}” stays on one spot.", "text")]
    if hidden_support(lane.system):
        blocks = [Words("Its centre of mass, in the world:")]
    elif lane.model.engine:
        blocks.append(
            Words(f"“{lane.title}” updates v and then p in each step, and so falls a little too far.", "text")
        )
    return [*blocks, Formula("𝐩 = (#, #, #)", state.position), Formula("𝐯 = (#, #, #)", state.velocity)]


def _apex_height(lane: Observed) -> float | None:
    """Return the height of the apex, from the present height and vertical speed."""
    assert lane.state.position and lane.state.velocity
    return lane.state.position[2] + lane.state.velocity[2] ** 2 / (2 * lane.system.gravity)


def theory(system: System, start: State) -> Theory | None:
    """Return the theory of the body's spin, with the height and the duration of its parabola added."""
    if not (system.gravity and start.position and start.velocity and start.velocity[2] > 0):
        return None
    vertical_speed = start.velocity[2]
    apex = start.position[2] + vertical_speed**2 / (2 * system.gravity)
    of_the_spin = general_theory(system, start)
    facts = (
        Fact("apex", "highest point (m)", apex),
        Fact("flight_time", "back at its height (s)", 2 * vertical_speed / system.gravity),
    )
    return of_the_spin._replace(
        facts=(*of_the_spin.facts, *facts), checks=(*of_the_spin.checks, Check("Highest (m)", apex, _apex_height))
    )


def _energies(lane: Reading) -> tuple[float, ...]:
    now = lane.now.energy
    return (now.potential, now.translational, now.rotational, now.total)


def _speed_and_height(lane: Reading) -> tuple[float, ...]:
    return (length(lane.state.velocity or ZERO), (lane.state.position or ZERO)[2])


def _moves(system: System) -> bool:
    return system.support.travels


_ENERGY_SERIES = (("potential", "nutation"), ("translational", "coupling"), ("rotational", "omega"), ("total", "text"))

OVERLAYS = {
    "path": Overlay("Path", "The path of the centre of mass, and of an end that loops round it.", _draw_path, 1.0)
}
SECTIONS = {"flight": Section("The flight", _equations)}
PLOTS = {
    "energies": Plot(
        "Height, travel and spin",
        "The energy in each of its three forms, and their sum.",
        (Panel("J", _ENERGY_SERIES, 1e-9),),
        _energies,
        measurable=_moves,
    ),
    "travel": Plot(
        "Speed and height",
        "The speed and the height of the centre of mass.",
        (Panel("", (("speed (m/s)", "coupling"),), 1e-3), Panel("", (("height (m)", "nutation"),), 1e-3)),
        _speed_and_height,
        measurable=_moves,
    ),
}
