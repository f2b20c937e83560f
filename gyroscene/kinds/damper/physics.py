"""Kane's damper: a ball at the centre of mass, in a viscous fluid. It keeps L, and drains energy at c|Ω − ω|²."""

from dataclasses import dataclass

from ...physics.rigid import Rigid
from ...physics.rotation import Vec, dot, scale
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
        """J Ω̇ + J ω × Ω = −c(Ω − ω), on bare floats because the solver's inner loop calls it."""
        w1, w2, w3 = omega
        b1, b2, b3 = share
        c = self.friction
        t1, t2, t3 = torque = (c * (b1 - w1), c * (b2 - w2), c * (b3 - w3))
        j = self.inertia
        if not coupled:
            return torque, (-t1 / j, -t2 / j, -t3 / j)
        return torque, (b2 * w3 - b3 * w2 - t1 / j, b3 * w1 - b1 * w3 - t2 / j, b1 * w2 - b2 * w1 - t3 / j)

    def relaxation(self, inertia: Vec) -> float:
        return self.friction * (1 / self.inertia + 1 / min(inertia))

    def why_too_stiff(self, inertia: Vec) -> str | None:
        if self.relaxation(inertia) > _STIFFEST:
            return "the damper is too stiff to follow; lower its friction"
        return None


def energy_floor(body: Rigid, momentum: Vec) -> float:
    """The least energy for this L: L²/(2(C + J))."""
    return dot(momentum, momentum) / (2 * max(body.locked_inertia))
