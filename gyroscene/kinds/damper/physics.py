"""Kane's damper: a ball at the centre of mass, in a viscous fluid. It keeps L, and drains energy at c|Ω − ω|²."""

from dataclasses import dataclass

from ...physics.rigid import Rigid
from ...physics.rotation import Vec, add, cross, dot, scale
from ...physics.rotor import Rotor

_STIFFEST = 20_000.0  # in 1/s. The solver's work grows with it, to minutes for each simulated second.


@dataclass(frozen=True)
class Damper(Rotor):
    """Its share of a state is its own spin, Ω."""

    noun = "a damper"
    inertia: float  # J
    friction: float  # c

    @property
    def idle_moment(self) -> float:
        return self.inertia

    def begin(self, t: float, omega: Vec) -> Vec:
        return omega

    def momentum(self, share: Vec) -> Vec:
        return scale(share, self.inertia)

    def energy(self, share: Vec) -> float:
        return 0.5 * self.inertia * dot(share, share)

    def exchange(self, omega: Vec, share: Vec, coupled: bool) -> tuple[Vec, Vec]:
        """J Ω̇ + J ω × Ω = −c(Ω − ω)"""
        torque = scale(add(share, omega, -1), self.friction)
        slowing = scale(torque, -1 / self.inertia)
        return torque, add(slowing, cross(share, omega)) if coupled else slowing

    def relaxation(self, inertia: Vec) -> float:
        return self.friction * (1 / self.inertia + 1 / min(inertia))

    def why_too_stiff(self, inertia: Vec) -> str | None:
        if self.relaxation(inertia) > _STIFFEST:
            return "the damper is too stiff to follow; lower its friction"
        return None


def energy_floor(body: Rigid, momentum: Vec) -> float:
    """The least energy for this L: L²/(2(C + J))."""
    return dot(momentum, momentum) / (2 * max(body.locked_inertia))
