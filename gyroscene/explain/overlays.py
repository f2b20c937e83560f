"""Every overlay, listed once. The Show menu, `--show`, scenes and talks all read this table."""

from collections.abc import Callable
from typing import NamedTuple

from . import constructions, machine_overlays, strobe, top_overlays, vectors
from .sample import LaneSample
from .sketch import REACH, Sketch


class Overlay(NamedTuple):
    label: str
    description: str
    draw: Callable[[LaneSample, Sketch], None] | None = None  # None where the stage or a panel draws it
    reach: float = REACH  # how far from the centre it draws, which the framing allows for


OVERLAYS = {
    "axes": Overlay("Body axes", "The x, y and z that are fixed in the body.", vectors.axes, 1.06),
    "principal-axes": Overlay(
        "Principal axes", "The three lines that the body can spin steadily about.", vectors.principal_axes, 1.35
    ),
    "omega": Overlay("Spin ω", "The axis that the body turns about at this instant.", vectors.omega, 1.3),
    "momentum": Overlay(
        "Momentum L", "With no torque, L must stand still in the world.", vectors.angular_momentum, 1.47
    ),
    "torque": Overlay("Torque τ", "All applied torques together. L moves along it.", vectors.applied_torque, 1.45),
    "trail": Overlay("Axis trail", "Where the tip of the spin axis has just been.", vectors.trail, 1.14),
    "momentum-trail": Overlay("L trail", "Where the tip of L has just been.", vectors.momentum_trail, 1.42),
    "plots": Overlay("Plots", "A plot under each lane, on shared scales.", reach=0),
    "floor": Overlay("Floor", "The floor and the body's shadow on it.", reach=0),
    "poinsot": Overlay("Poinsot", "The inertia ellipsoid rolls on the invariable plane.", constructions.poinsot),
    "sphere": Overlay("L sphere", "L's path in the body. Click the sphere to spin from there.", constructions.sphere),
    "cones": Overlay("Cones", "A symmetric body's cone rolls on the space cone.", constructions.cones),
    "coupling": Overlay("−ω × Iω", "−ω × Iω, the term that a cheap engine drops.", vectors.coupling),
    "ghost": Overlay("Ghost", "Euler's body, translucent, over every other lane.", vectors.ghost, 1.05),
    "strobe": Overlay(
        "Strobe", "Fading copies of the body, so that a still picture shows the flip.", strobe.strobe, 1.58
    ),
    "weight": Overlay("Weight", "Gravity's pull on the centre of mass.", top_overlays.weight, 1.25),
    "angles": Overlay("Angles", "Nutation, precession and spin, with the line of nodes.", top_overlays.angles),
    "trace": Overlay("Tip trace", "The path of the axis on a sphere round the pivot.", top_overlays.trace, 1.25),
    "wheels": Overlay(
        "Wheels", "The wheels, and their momentum h, which adds to Iω to make L.", machine_overlays.wheels, 1.45
    ),
    "orbit-frame": Overlay(
        "Orbit frame", "The way to the planet, and the way ahead.", machine_overlays.orbit_frame, 1.35
    ),
    "bearing": Overlay("Bearing torque", "What the axle's bearings must supply.", machine_overlays.bearing, 1.35),
}
