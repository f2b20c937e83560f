"""These plots show a top's angles, and the effective potential in which its tilt swings."""

from math import degrees, pi

import numpy as np

from ...explain.plots import Dot, Graph, Line, Panel, Plot, Reading
from ...explain.sample import LaneSample
from ...physics.angles import angles_of, rates_of
from ...physics.measurements import momentum
from .symmetric import effective_potential, nutation, top_of, why_not_conservative

_NO_POTENTIAL = "An effective potential needs a symmetric top on a pivot, with no torque but gravity's."
_OFF_THE_POLE = 1e-4  # The potential can be infinite at a pole, so θ stays this many radians from each.
_WELL_POINTS = 60
_LEAST_DEPTH = 1e-150  # This keeps the graph's range above zero when the potential is flat.


def _angles(lane: Reading) -> tuple[float, ...]:
    angles = angles_of(lane.now.own.q)
    return (degrees(angles[0]), *rates_of(angles, lane.now.own.omega)[1:])


def _potential_graph(lane: LaneSample) -> Graph | str:
    """Graph the effective potential of the starting state, so that a wrong model strays from the turning points.

    If the system has no such potential, return a message that says why.
    """
    if why_not_conservative(lane.system):
        return _NO_POTENTIAL
    motion = nutation(lane.system, lane.start)
    top = top_of(lane.system)
    vertical = momentum(lane.system, lane.start)[2]

    def potential(theta: float) -> float:
        return effective_potential(top, vertical, lane.start.omega[2], theta)

    # Sample the well between the turning points, and a margin beyond each.
    least, greatest = motion.least, motion.most
    margin = max(0.45 * (greatest - least), 0.03)
    thetas = np.linspace(max(least - margin, _OFF_THE_POLE), min(greatest + margin, pi - _OFF_THE_POLE), _WELL_POINTS)
    well = np.array([potential(theta) for theta in thetas.tolist()])
    base = float(well.min())

    # The energy equals the potential at either turning point, so take one that is not on a pole.
    turning_point = greatest if greatest < pi - _OFF_THE_POLE else max(least, _OFF_THE_POLE)
    energy_level = potential(turning_point) - base
    # The graph is twice as tall as the energy. A steady top has almost none, so then the well's own walls decide.
    depth = max(2 * energy_level, 0.5 * float(np.median(well) - base), _LEAST_DEPTH)
    theta = lane.angles[0]
    return Graph(
        across=(degrees(thetas[0]), degrees(thetas[-1]), "°"),
        up=(-0.12 * depth, depth),
        panel=Panel("J, against θ", (("V(θ)", "nutation"), ("energy", "text"))),
        lines=(
            Line(np.degrees(thetas), (well - base).clip(None, 10 * depth), "nutation"),
            Line(np.degrees([least, greatest]), np.full(2, energy_level), "text", width=1.6),
        ),
        dots=(
            Dot(degrees(least), energy_level, "text", radius=6),
            Dot(degrees(greatest), energy_level, "text", radius=6),
            Dot(degrees(theta), potential(theta) - base, "nutation", radius=11),
        ),
    )


PLOTS = {
    "angles": Plot(
        "Tilt and rates",
        "The nutation angle, and the rates of precession and spin.",
        (
            Panel("", (("θ (°)", "nutation"),), 1.0),
            Panel("", (("dψ/dt (rad/s)", "precession"),), 0.1),
            Panel("", (("dφ/dt (rad/s)", "spin"),), 0.1),
        ),
        _angles,
        spans=4,
    ),
    "potential": Plot(
        "Effective potential", "The well in which a top's tilt swings, with its turning points.", graph=_potential_graph
    ),
}
