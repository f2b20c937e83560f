"""Every torque, as one term of the time and the state, in the body's own axes.

The solvers, the τ arrow and the live equations all read these terms. One that is listed in `APPLIED`
also gets its key in [torque] and its sliders.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from math import inf
from typing import Any, ClassVar

from .rotation import ZERO, Quat, Vec, add, length, scale, to_body, to_world


class Torque(ABC):
    label: ClassVar[str]
    formula: ClassVar[str]  # in the markup of the Equations tab

    @abstractmethod
    def at(self, t: float, q: Quat, omega: Vec) -> Vec: ...

    @abstractmethod
    def most(self, spin: float) -> float:
        """Its greatest size at this rate of spin, which sets the scale of its arrow and its slider."""

    @property
    def jumps(self) -> tuple[float, ...]:
        """The times at which it changes in an instant."""
        return ()

    def during(self, t: float) -> "Torque | None":
        """The smooth term that it equals from t until its next jump, or None while it is off."""
        return self


@dataclass(frozen=True)
class Applied(Torque):
    """A torque that one key sets: a vector if `off` is one, and otherwise a number from zero up."""

    key: ClassVar[str]
    off: ClassVar[Vec | float]
    tip: ClassVar[str]  # a vector's has a {} for the axis
    in_body: ClassVar[bool] = True  # whether a vector is along the body's axes or the world's
    value: Any


class BodyTorque(Applied):
    key, label, formula, off = "body", "Thruster", r"𝝉_{\text{body}}", ZERO
    tip = "A thruster fixed to the body, turning it about {}. It acts at once."
    value: Vec

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return self.value

    def most(self, spin: float) -> float:
        return length(self.value)


class WorldTorque(Applied):
    key, label, formula, off = "world", "World torque", r"𝐑^{\text{T}}𝝉_{\text{world}}", ZERO
    tip = "A torque about the world's {} axis. L drifts along it."
    in_body = False
    value: Vec

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return to_body(q, self.value)

    def most(self, spin: float) -> float:
        return length(self.value)


class Drag(Applied):
    key, label, formula, off = "drag", "Drag", "−c𝝎", 0.0
    tip = "Adds a torque of −drag·ω, in N·m·s, as thick air would."
    value: float

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return scale(omega, -self.value)

    def most(self, spin: float) -> float:
        return self.value * spin


APPLIED: list[type[Applied]] = [BodyTorque, WorldTorque, Drag]


@dataclass(frozen=True)
class Pulse(Torque):
    """It acts while start ≤ t < end."""

    label, formula = "Pulse", r"𝝉_{\text{pulse}}"
    start: float
    end: float
    body: Vec = ZERO
    world: Vec = ZERO

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return add(self.body, to_body(q, self.world)) if self.start <= t < self.end else ZERO

    def most(self, spin: float) -> float:
        return length(self.body) + length(self.world)

    @property
    def jumps(self) -> tuple[float, ...]:
        return tuple(time for time in (self.start, self.end) if abs(time) < inf)

    def during(self, t: float) -> "Pulse | None":
        return replace(self, start=-inf, end=inf) if self.start <= t < self.end else None


@dataclass(frozen=True)
class Weight(Torque):
    """Gravity on a pivoted body."""

    label, formula = "Weight", r"𝐫 × m𝐠"
    moment: Vec  # mg r, with r from the pivot to the centre of mass

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        """Rᵀ(0, 0, 1) × mg r, on bare floats because a top's inner loop calls it."""
        (w, x, y, z), (r1, r2, r3) = q, self.moment
        up1, up2, up3 = 2.0 * (x * z - w * y), 2.0 * (y * z + w * x), 1.0 - 2.0 * (x * x + y * y)
        return (up2 * r3 - up3 * r2, up3 * r1 - up1 * r3, up1 * r2 - up2 * r1)

    def most(self, spin: float) -> float:
        return length(self.moment)

    def potential(self, q: Quat) -> float:
        """Zero when the centre of mass is level with the pivot."""
        return to_world(q, self.moment)[2]
