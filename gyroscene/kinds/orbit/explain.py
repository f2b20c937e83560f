"""This module has an orbit's overlay, plot, equations, planet and theory."""

from collections.abc import Sequence
from functools import partial
from math import atan2, degrees, pi, remainder, sqrt, tau

import numpy as np

from ...explain.blocks import TRIPLE, Block, Formula, Words
from ...explain.equations import Section
from ...explain.overlays import Overlay
from ...explain.plots import Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...explain.sketch import Arrow, Curve, Sketch
from ...explain.staging import Planet, Staging
from ...explain.theory import NO_CLOSED_FORM, Fact, Theory, period
from ...physics.forces import Orbit
from ...physics.inertia import ranked_axes, symmetry_axis
from ...physics.measurements import torque_of
from ...physics.rotation import (
    AXES,
    UP,
    ZERO,
    Quat,
    Vec,
    cross,
    length,
    multiply,
    scale,
    to_body,
    to_world,
    turn,
    turn_onto,
)
from ...physics.state import State
from ...physics.system import System

_ALIGNED_COSINE = 0.9  # Above this cosine, an axis counts as lying along the orbit's normal.
_LOW_ORBIT = 0.92  # The planet's radius divided by its least distance.
_GROUND_DETAIL = 1.5
_PLANET_BELOW = turn_onto((0.0, -1.0, 0.0), (0.0, 0.0, -1.0), (1.0, 0.0, 0.0))


def _draw(lane: LaneSample, sketch: Sketch) -> None:
    if orbit := lane.system.find(Orbit):
        outward = orbit.outward(lane.time)
        ahead = cross(UP, outward)
        sketch.add(Curve("quiet", np.array([ZERO, scale(outward, 1.3)]), 0.5))
        sketch.arrow(Arrow("quiet", scale(outward, -1.3), 0.6), "planet")
        sketch.arrow(Arrow("quiet", scale(ahead, 1.15), 0.6), "ahead")


def _equations(lane: LaneSample, _: Sequence[LaneSample]) -> list[Block]:
    blocks: list[Block] = [
        Words(
            "The planet pulls the near end harder. The unit vector u points away from it, and n is 2π over the period."
        ),
        Formula(r"\torque{𝝉} = 3n^2 (\frac{a}{r})^3 𝐮 × 𝐈𝐮 |\quad \frac{a}{r} = \frac{1 + e \text{cos} f}{1 − e^2}"),
    ]
    if not (orbit := lane.system.find(Orbit)):
        return [*blocks, Words(f"“{lane.title}” is not in orbit.", "text")]
    own = lane.own
    anomaly = orbit.anomaly(lane.time)
    return [
        *blocks,
        Formula(r"f = #° |\quad a/r = #", (degrees(anomaly) % 360, orbit.nearness(anomaly))),
        Formula(f"𝐮 = {TRIPLE}", to_body(own.q, orbit.outward(lane.time))),
        Formula(rf"\torque{{𝝉}} = {TRIPLE}", lane.in_own_axes(torque_of(orbit, lane.system, lane.time, lane.state))),
    ]


def _frame(orbit: Orbit, t: float) -> Quat:
    """Return the frame with z away from the planet, x astern, and y against the orbit's normal."""
    return multiply(turn((0.0, 0.0, orbit.anomaly(t))), _PLANET_BELOW)


def stage(lane: LaneSample) -> Staging:
    """Place the planet, and stop marking flips, since turning once in each orbit is not a flip."""
    orbit = lane.system.find(Orbit)
    assert orbit
    size = _LOW_ORBIT * orbit.nearness(orbit.anomaly(lane.time)) / orbit.nearness(0)
    planet = Planet(scale(orbit.outward(lane.time), -1), size, _GROUND_DETAIL)
    return lane.staging._replace(planet=planet, frames={"orbit": _frame(orbit, lane.time)}, shows_flips=False)


def _pitch(lane: Reading) -> tuple[float, ...]:
    """Return the angle from the line to the planet to the nearer end of the least axis, in degrees."""
    orbit = lane.system.find(Orbit)
    assert orbit
    x, y, _ = to_world(lane.state.q, AXES[ranked_axes(lane.system.trunk.moments)[0]])
    return (degrees(remainder(atan2(y, x) - orbit.anomaly(lane.time), pi)),)


def _pitch_signal(orbit: Orbit, axis: int, t: float, state: State) -> float:
    """Return a value that oscillates with an axis's pitch, from which the rocking is timed."""
    return cross(orbit.outward(t), to_world(state.q, AXES[axis]))[2]


def _precession(orbit: Orbit, inertia: Vec, start: State) -> Theory | None:
    """Predict the precession of a symmetric body that spins faster than it orbits, by averaging the torque."""
    unique_axis = symmetry_axis(inertia)
    mean_motion = tau / orbit.period
    if unique_axis is None:
        return None
    # The average holds only if the spin is at least twice the orbit's rate, and nearly all about the unique axis.
    spin = start.omega[unique_axis]
    if abs(spin) < max(2 * mean_motion, 0.99 * length(start.omega)):
        return None
    # The rate is −(3/2) n² (1 − A/C) cos ε / ω, where ε is the axis's tilt from the orbit's normal.
    transverse = inertia[unique_axis - 1]  # Either of the other axes will do, so an index of −1 is fine.
    ellipticity = 1 - transverse / inertia[unique_axis]
    cos_tilt = to_world(start.q, AXES[unique_axis])[2]
    rate = -1.5 * mean_motion**2 * ellipticity * cos_tilt / spin
    summary = "Its axis precesses round the orbit's normal. The rate holds best when it spins many times in an orbit."
    return Theory(summary, (Fact("precession_rate", "mean precession (rad/s)", rate),))


def theory(system: System, start: State) -> Theory | None:
    """Predict the motion in orbit.

    On a circular orbit the body rocks in pitch at n√(3(B − A)/C), where A is the moment about the
    vertical and C is the moment about the orbit's normal.
    """
    if not (orbit := system.find(Orbit)):
        return None
    if system.parts or system.torques:
        return NO_CLOSED_FORM
    if orbit.eccentricity:
        return Theory("On an ellipse there is no closed form, and a lopsided body can tumble chaotically.")
    inertia = system.trunk.moments
    if spinning := _precession(orbit, inertia, start):
        return spinning
    # Find the principal axis nearest to the orbit's normal, which is the world's Z. Of the other two, the one with
    # the lesser moment rocks about the vertical.
    normal = max(range(3), key=lambda axis: abs(to_world(start.q, AXES[axis])[2]))
    upright, ahead = sorted({0, 1, 2} - {normal}, key=inertia.__getitem__)
    a, b, c = (inertia[axis] for axis in (upright, ahead, normal))
    if abs(to_world(start.q, AXES[normal])[2]) < _ALIGNED_COSINE or not a < b <= c * (1 + 1e-9):
        return Theory("It would rock about the vertical if its greatest axis were square to the orbit.")
    return Theory(
        "Unless it is spun too hard, it rocks with its least axis toward the planet.",
        checks=(period("One small rocking", orbit.period / sqrt(3 * (b - a) / c), "rocking_period"),),
        signal=partial(_pitch_signal, orbit, upright),
    )


OVERLAYS = {"orbit-frame": Overlay("Orbit frame", "The way to the planet, and the way ahead.", _draw, 1.35)}
SECTIONS = {"orbit": Section("The gravity gradient", _equations)}
PLOTS = {
    "pitch": Plot(
        "Pitch",
        "The angle of the least axis from the line to the planet, in the orbit's plane.",
        (Panel("degrees", (("pitch", "nutation"),), 1.0),),
        _pitch,
        spans=4,
        measurable=lambda system: bool(system.find(Orbit)),
    )
}
