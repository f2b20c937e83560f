"""Kane's damper: a ball at the centre of mass, in a viscous fluid. It keeps L, and drains energy at c|Ω − ω|²."""

from dataclasses import dataclass

from .rotation import Vec, add, cross, dot, scale
from .rotor import Rotor

_STIFFEST = 20_000.0  # in 1/s. The solver's work grows with it, to minutes for each simulated second.


@dataclass(frozen=True)
class Damper(Rotor):
    noun = "a damper"
    inertia: float  # J
    friction: float  # c

    def begin(self, t: float, omega: Vec) -> Vec:
        return omega

    def momentum(self, spin: Vec) -> Vec:
        return scale(spin, self.inertia)

    def energy(self, spin: Vec) -> float:
        return 0.5 * self.inertia * dot(spin, spin)

    def exchange(self, omega: Vec, spin: Vec, coupled: bool) -> tuple[Vec, Vec]:
        """J Ω̇ + J ω × Ω = −c(Ω − ω)"""
        torque = scale(add(spin, omega, -1), self.friction)
        slowing = scale(torque, -1 / self.inertia)
        return torque, add(slowing, cross(spin, omega)) if coupled else slowing

    def check(self, inertia: Vec) -> str | None:
        if self.friction * (1 / self.inertia + 1 / min(inertia)) > _STIFFEST:
            return "the damper is too stiff to follow; lower its friction"
        return None
