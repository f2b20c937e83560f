"""The gravity gradient on a Kepler orbit.

The orbit lies in the world's XY plane and runs round +Z. It starts at its nearest point, with the planet toward −X.
"""

from dataclasses import dataclass
from math import atan2, copysign, cos, remainder, sin, sqrt, tau

from ...physics.rotation import Quat, Vec, cross, dot, multiply, scale, to_body, turn, turn_onto
from ...physics.torques import Torque

_PLANET_BELOW = turn_onto((0.0, -1.0, 0.0), (0.0, 0.0, -1.0), (1.0, 0.0, 0.0))


@dataclass(frozen=True)
class Orbit(Torque):
    label = "Gravity gradient"
    formula = r"𝝉_{\text{orbit}}"
    beyond_engines = "an orbit"
    period: float
    eccentricity: float
    tensor: tuple[Vec, Vec, Vec]  # the body's, in its own axes
    spread: float  # its greatest moment less its least

    def anomaly(self, t: float) -> float:
        """The true one, f, from Kepler's equation M = E − e sin E by Newton's method."""
        e = self.eccentricity
        mean = tau * remainder(t / self.period, 1)
        eccentric = mean + copysign(0.85 * e, mean)
        for _ in range(30):
            step = (eccentric - e * sin(eccentric) - mean) / (1 - e * cos(eccentric))
            eccentric -= step
            if abs(step) < 1e-9:  # The next would be its square.
                break
        return 2 * atan2(sqrt(1 + e) * sin(eccentric / 2), sqrt(1 - e) * cos(eccentric / 2))

    def nearness(self, anomaly: float) -> float:
        """The semi-major axis over the distance."""
        return (1 + self.eccentricity * cos(anomaly)) / (1 - self.eccentricity**2)

    def outward(self, t: float) -> Vec:
        """From the planet, in the world."""
        return (cos(f := self.anomaly(t)), sin(f), 0.0)

    def frame(self, t: float) -> Quat:
        """Its z points away from the planet, its x astern, and its y against the orbit's normal."""
        return multiply(turn((0.0, 0.0, self.anomaly(t))), _PLANET_BELOW)

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        """3n² (a/r)³ u × Iu"""
        f = self.anomaly(t)
        first, second, third = self.tensor
        u = to_body(q, (cos(f), sin(f), 0.0))
        strength = 3 * (tau / self.period) ** 2 * self.nearness(f) ** 3
        return scale(cross(u, (dot(first, u), dot(second, u), dot(third, u))), strength)

    def bound(self, spin: float) -> float:
        return 1.5 * (tau / self.period) ** 2 * self.nearness(0) ** 3 * self.spread
