"""These torques act on the trunk. Each is a function of the time and the state, in the trunk's own axes.

The solvers, the τ arrow and the live equations all read these terms. A term that is listed in `APPLIED` also gets its
key in [torque] and its sliders. Terms are called, and not traced, so they can come and go without a new trace.

A term must be smooth in t, q and ω, apart from the `jumps` that it declares. At a step, such as dry friction's, the
exact solver stops. At a kink, such as a clamp's, its check of the error can be fooled.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from math import inf
from typing import Any, ClassVar

from .rotation import IDENTITY, ZERO, Quat, Vec, add, conjugate, length, multiply, scale, to_body, to_world


class Torque(ABC):
    label: ClassVar[str]
    formula: ClassVar[str]  # The term in the markup of the Equations tab.
    is_isotropic: ClassVar[bool] = False  # Whether the formula is the same in any axes of the body, which saves work.

    @abstractmethod
    def at(self, t: float, q: Quat, omega: Vec) -> Vec: ...

    @abstractmethod
    def bound(self, spin: float) -> float:
        """Return the torque's greatest size at this rate of spin, which scales its arrow and its slider."""

    @property
    def jumps(self) -> tuple[float, ...]:
        """The times at which the torque changes in an instant."""
        return ()

    def during(self, t: float) -> "Torque | None":
        """Return the smooth term that this torque equals from t until its next jump, or None while it is off."""
        return self


def total_torque(terms: tuple[Torque, ...], axes: Quat, t: float, q: Quat, omega: Vec) -> Vec:
    """Return the sum of the terms, in principal axes like the state. `axes` turns those into the trunk's own."""
    x = y = z = 0.0
    for term in terms:
        if term.is_isotropic or axes == IDENTITY:
            a, b, c = term.at(t, q, omega)
        else:
            own_q = multiply(q, conjugate(axes))
            own_omega = to_world(axes, omega)
            a, b, c = to_body(axes, term.at(t, own_q, own_omega))
        x, y, z = x + a, y + b, z + c
    return (x, y, z)


@dataclass(frozen=True)
class Applied(Torque):
    """An applied torque is set by one key of [torque].

    The key's value is a vector if `off` is a vector, and otherwise a number from zero up.
    """

    key: ClassVar[str]
    off: ClassVar[Vec | float]  # The value at which the torque is zero.
    tip: ClassVar[str]  # The slider's tooltip. For a vector, it has a {} for the axis.
    in_body: ClassVar[bool] = True  # Whether a vector is along the body's axes, and not the world's.
    value: Any


class BodyTorque(Applied):
    key = "body"
    label = "Thruster"
    formula = r"𝝉_{\text{body}}"
    off = ZERO
    tip = "A thruster fixed to the body, turning it about {}. It acts at once."
    value: Vec

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return self.value

    def bound(self, spin: float) -> float:
        return length(self.value)


class WorldTorque(Applied):
    key = "world"
    label = "World torque"
    formula = r"𝐑^{\text{T}}𝝉_{\text{world}}"
    off = ZERO
    tip = "A torque about the world's {} axis. L drifts along it."
    in_body = False
    is_isotropic = True
    value: Vec

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return to_body(q, self.value)

    def bound(self, spin: float) -> float:
        return length(self.value)


class Drag(Applied):
    key = "drag"
    label = "Drag"
    formula = "−c𝝎"
    is_isotropic = True
    off = 0.0
    tip = "Adds a torque of −drag·ω, in N·m·s, as thick air would."
    value: float

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return scale(omega, -self.value)

    def bound(self, spin: float) -> float:
        return self.value * spin


APPLIED: list[type[Applied]] = [BodyTorque, WorldTorque, Drag]


@dataclass(frozen=True)
class Pulse(Torque):
    """A pulse is a torque that acts while start ≤ t < end."""

    label = "Pulse"
    formula = r"𝝉_{\text{pulse}}"
    start: float
    end: float
    body: Vec = ZERO
    world: Vec = ZERO

    def at(self, t: float, q: Quat, omega: Vec) -> Vec:
        return add(self.body, to_body(q, self.world)) if self.start <= t < self.end else ZERO

    def bound(self, spin: float) -> float:
        return length(self.body) + length(self.world)

    @property
    def jumps(self) -> tuple[float, ...]:
        return tuple(time for time in (self.start, self.end) if abs(time) < inf)

    def during(self, t: float) -> "Pulse | None":
        return replace(self, start=-inf, end=inf) if self.start <= t < self.end else None
