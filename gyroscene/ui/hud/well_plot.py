"""A top's effective potential, with its turning points."""

from math import degrees, pi

import numpy as np

from ...explain.sample import LaneSample
from ...physics.theory.prediction import predict
from ...physics.theory.top import effective_potential, top_of
from ...view.rect import Rect
from ..kit.chart import Axis, Chart, explain
from ..kit.painter import Painter

_NO_WELL = "An effective potential needs a symmetric top on a pivot, with no torque but gravity's."


def draw(painter: Painter, key: int, sample: LaneSample, rect: Rect, pixels: int) -> None:
    """The potential is that of the start, so a wrong model strays from its turning points."""
    dynamics, start = sample.dynamics, sample.start
    motion = predict(dynamics, start).nutation
    if motion is None:
        explain(painter, rect, _NO_WELL, pixels)
        return
    top, vertical = top_of(dynamics), dynamics.momentum(start)[2]

    def height(theta: float) -> float:
        return effective_potential(top, vertical, start.omega[2], theta)

    margin = max(0.45 * (motion.most - motion.least), 0.03)
    thetas = np.linspace(max(motion.least - margin, 1e-4), min(motion.most + margin, pi - 1e-4), 60)
    well = np.array([height(theta) for theta in thetas.tolist()])
    base, level = float(well.min()), height(motion.most if motion.most < pi - 1e-4 else max(motion.least, 1e-4))
    depth = max(2 * (level - base), 0.5 * float(np.median(well) - base), 1e-150)
    chart = Chart(painter, pixels, rect, Axis(degrees(thetas[0]), degrees(thetas[-1]), "°"), Axis(-0.12 * depth, depth))
    chart.legend("J, against θ", (("V(θ)", "nutation"), ("energy", "text")))
    with chart.plotting(f"{key} well"):
        chart.line(np.degrees(thetas), (well - base).clip(None, 10 * depth), "nutation")
        chart.line(np.degrees(motion[:2]), np.full(2, level - base), "text", 1.6)
    for turning_point in motion[:2]:
        chart.dot(degrees(turning_point), level - base, "text", 6)
    chart.dot(degrees(sample.angles[0]), height(sample.angles[0]) - base, "nutation", 11)
