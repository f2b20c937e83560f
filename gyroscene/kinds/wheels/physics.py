"""Wheels that motors turn inside a body. Their momentum h is set against the body, whatever the body does."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from ...physics.rotation import ZERO, Vec, add, cross, length, scale
from ...physics.rotor import Rotor


class Wheel(NamedTuple):
    axis: Vec  # of length 1, in principal axes
    momentum: float
    spin_up: tuple[float, float] | None = None  # it rises evenly from zero between these times

    def at(self, t: float) -> float:
        if not self.spin_up:
            return self.momentum
        start, end = self.spin_up
        return self.momentum * min(max((t - start) / (end - start), 0.0), 1.0)

    def rate(self, t: float) -> float:
        start, end = self.spin_up or (0.0, 0.0)
        return self.momentum / (end - start) if start <= t < end else 0.0

    def integral(self, t: float) -> float:
        """Of its momentum, which the angle that it has turned goes by."""
        start, end = self.spin_up or (0.0, 0.0)
        return self.at(t) * ((min(t, end) - start) / 2 + max(t - end, 0.0))


@dataclass(frozen=True)
class Wheels(Rotor):
    """Their share of a state is h."""

    noun = "a wheel"
    driven = True
    wheels: tuple[Wheel, ...]
    rate: Vec = ZERO  # ḣ, in the stretch of time that `during` was asked for

    def at(self, t: float) -> Vec:
        """h"""
        return self._sum([wheel.at(t) for wheel in self.wheels])

    def _sum(self, sizes: list[float]) -> Vec:
        total = ZERO
        for wheel, size in zip(self.wheels, sizes, strict=True):
            total = add(total, wheel.axis, size)
        return total

    def begin(self, t: float, omega: Vec) -> Vec:
        return self.at(t)

    def momentum(self, share: Vec) -> Vec:
        return share

    def sizes(self, inertia: Vec) -> Vec:
        return inertia

    def exchange(self, omega: Vec, share: Vec, coupled: bool) -> tuple[Vec, Vec]:
        """The body feels −ḣ − ω × h."""
        torque = scale(self.rate, -1)
        return add(torque, cross(share, omega)) if coupled else torque, self.rate

    @cached_property
    def greatest_momentum(self) -> float:
        return max(length(self.at(time)) for time in (0.0, *self.jumps))

    @property
    def jumps(self) -> tuple[float, ...]:
        return tuple(time for wheel in self.wheels for time in wheel.spin_up or ())

    def during(self, t: float) -> Self:
        return replace(self, rate=self._sum([wheel.rate(t) for wheel in self.wheels]))
