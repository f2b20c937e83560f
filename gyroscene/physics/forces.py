"""These forces act on a system's bodies, and simply add. `torques.py` has those that only turn the trunk."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import atan2, copysign, inf, remainder, tau
from typing import ClassVar, NamedTuple, Self

from . import features
from .motion import Instant, Load
from .rotation import dot, length
from .tracing import Scalar, call, cos, folded, opaque, sin
from .vectors import Vec3, Z, cross, total


class Force(ABC):
    """A force puts loads on a system's bodies.

    Each subclass is a frozen dataclass. `loads` and `potential` are traced, so they must not branch on a number.
    """

    label: ClassVar[str]
    formula: ClassVar[str]  # The force's torque, in the markup of the Equations tab.
    feature: ClassVar[str | None] = None  # Only the models that list this feature accept the force.
    pushes: ClassVar[bool] = False  # Whether the force can take a flying system off its parabola.

    @abstractmethod
    def loads(self, now: Instant) -> Iterator[tuple[int, Load]]:
        """Yield pairs of a body's index in `now.motions` and the load on that body."""

    @abstractmethod
    def greatest_torque(self, now: Instant) -> float:
        """Return about the greatest torque that the force can give in this pose, which scales its arrow."""

    def potential(self, now: Instant) -> Scalar:
        return 0.0

    @property
    def jumps(self) -> tuple[float, ...]:
        """The times at which the force changes in an instant."""
        return ()

    def during(self, t: float) -> Self:
        """Return the smooth force that this force equals from t until its next jump."""
        return self


@dataclass(frozen=True)
class Weight(Force):
    """Gravity pulls on every body of a system that is held. A pivoted trunk's weight acts at an arm from the pivot."""

    label = "Weight"
    formula = r"𝐫 × m𝐠"
    arm_direction: Vec3 = folded(0.0, 1.0, -1.0, default=Z)
    arm_length: float = 0.0

    @property
    def arm(self) -> Vec3:
        return self.arm_direction * self.arm_length

    def loads(self, now: Instant) -> Iterator[tuple[int, Load]]:
        yield 0, Load(torque=cross(self.arm * now.motions[0].mass, now.gravity))
        for index, motion in enumerate(now.motions):
            yield index, Load(force=now.gravity * motion.mass)

    def potential(self, now: Instant) -> Scalar:
        first_moment = self.arm * now.motions[0].mass + total(motion.position * motion.mass for motion in now.motions)
        return -dot(first_moment, now.gravity)

    def greatest_torque(self, now: Instant) -> float:
        of_the_parts = sum(motion.mass * length(motion.position) for motion in now.motions)
        return float(length(now.gravity) * (now.motions[0].mass * self.arm_length + of_the_parts))


@dataclass(frozen=True)
class Push:
    """A push is a force or an impulse at one point of a body. Both the point and the push have two parts, which add.

    One part turns with the body, and is given as the system's bodies are. The other is fixed in the world's axes.
    """

    on: int  # The body's index in `System.bodies`.
    at: Vec3  # The part of the arm from the body's centre that turns with the body.
    offset: Vec3  # The part of the arm that is fixed in the world's axes.
    body: Vec3  # The part of the push that turns with the body.
    world: Vec3  # The part of the push that is fixed in the world's axes.

    @property
    def size(self) -> float:
        """The greatest that the push can be, however the body is turned."""
        return length(self.body) + length(self.world)


class Strike(NamedTuple):
    time: float
    push: Push  # The impulse, in N·s.


@dataclass(frozen=True)
class PointForce(Force):
    """A steady force acts at one point of a body, from one time until another."""

    label = "Force"
    formula = r"𝐫 × 𝐅"
    feature = features.FORCE
    pushes = True
    push: Push
    times: tuple[float, float] = opaque((0.0, inf))
    strength: float = 1.0  # This is zero while the force is off, so that switching the force needs no new trace.

    def is_on(self, t: float) -> bool:
        return self.times[0] <= t < self.times[1]

    @property
    def jumps(self) -> tuple[float, ...]:
        return tuple(time for time in self.times if 0 < time < inf)

    def during(self, t: float) -> Self:
        return replace(self, strength=float(self.is_on(t)))

    def loads(self, now: Instant) -> Iterator[tuple[int, Load]]:
        push = self.push
        rotation = now.motions[push.on].rotation
        arm = rotation @ push.at + now.attitude.undo(push.offset)
        force = (rotation @ push.body + now.attitude.undo(push.world)) * self.strength
        yield push.on, Load(force, cross(arm, force))

    def greatest_torque(self, now: Instant) -> float:
        push = self.push
        return push.size * (length(now.motions[push.on].position) + length(push.at) + length(push.offset))


def true_anomaly(t: float, period: float, eccentricity: float) -> float:
    """Return the angle f from an orbit's nearest point, from Kepler's equation M = E − e sin E by Newton's method."""
    e = eccentricity
    mean = tau * remainder(t / period, 1)
    eccentric = mean + copysign(0.85 * e, mean)  # This is Danby's first guess, which converges for any ellipse.
    for _ in range(30):
        step = (eccentric - e * math.sin(eccentric) - mean) / (1 - e * math.cos(eccentric))
        eccentric -= step
        if abs(step) < 1e-9:  # The next correction would be about the square of this one.
            break
    return 2 * atan2(math.sqrt(1 + e) * math.sin(eccentric / 2), math.sqrt(1 - e) * math.cos(eccentric / 2))


@dataclass(frozen=True)
class Orbit(Force):
    """A planet pulls harder on whatever is nearer to it, which is the gravity gradient.

    The orbit lies in the world's XY plane and runs round +Z. It starts at its nearest point, with the planet toward −X.
    """

    label = "Gravity gradient"
    formula = r"𝝉_{\text{orbit}}"
    feature = features.ORBIT
    period: float
    eccentricity: float

    def anomaly(self, t: Scalar) -> Scalar:
        return call(true_anomaly, t, self.period, self.eccentricity, like=0.0)

    def nearness(self, anomaly: Scalar) -> Scalar:
        """Return a/r, the semi-major axis over the distance."""
        return (1 + self.eccentricity * cos(anomaly)) / (1 - self.eccentricity * self.eccentricity)

    def outward(self, t: Scalar) -> Vec3:
        """Return the unit vector u that points away from the planet, in the world."""
        anomaly = self.anomaly(t)
        return Vec3(cos(anomaly), sin(anomaly), 0.0)

    def _gradient(self, anomaly: Scalar) -> Scalar:
        """Return n² (a/r)³, where n is the mean motion."""
        mean_motion = tau / self.period
        nearness = self.nearness(anomaly)
        return mean_motion * mean_motion * nearness * nearness * nearness

    def loads(self, now: Instant) -> Iterator[tuple[int, Load]]:
        gradient = self._gradient(self.anomaly(now.time))
        u = now.attitude.undo(self.outward(now.time))
        for index, motion in enumerate(now.motions):
            tide = (u * (3 * dot(u, motion.position)) - motion.position) * (motion.mass * gradient)
            yield index, Load(tide, cross(u, motion.inertia @ u) * (3 * gradient))

    def greatest_torque(self, now: Instant) -> float:
        spread = 0.0
        for motion in now.motions:
            moments = [row[axis] for axis, row in enumerate(motion.inertia)]
            spread += max(moments) - min(moments) + motion.mass * dot(motion.position, motion.position)
        return float(1.5 * self._gradient(0.0) * spread)
