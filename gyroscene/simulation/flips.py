"""Counts and times flips."""

from typing import NamedTuple

from ..physics.body import State, System
from ..physics.rotation import length, product
from ..physics.solvers.models import Model
from ..physics.theory.free_body import FLIP_COSINE, middle_axis

_REMEMBERED = 512


def counts_flips(system: System) -> bool:
    return not system.pivoted and middle_axis(system.inertia) is not None


def alignment(system: System, state: State) -> float:
    """The cosine between the middle axis and L; zero where flips are not counted."""
    middle = middle_axis(system.inertia)
    if middle is None or system.center_of_mass is not None:
        return 0.0
    spin = product(system.inertia, state.omega)
    return spin[middle] / (length(spin) or 1.0)


class Stride(NamedTuple):
    """One step of one model, which can be taken again in part."""

    model: Model
    system: System
    state: State
    time: float
    dt: float

    def zero_crossing(self) -> float:
        """When in this step the middle axis stood square to L, by the Illinois method."""

        def value(dt: float) -> float:
            return alignment(self.system, self.model.step(self.system, self.state, dt))

        a, at_a, b, at_b = 0.0, alignment(self.system, self.state), self.dt, value(self.dt)
        for _ in range(40):
            if abs(at_b) < 1e-14 or at_a == at_b:
                break
            c = min(max(b - at_b * (b - a) / (at_b - at_a), 0.0), self.dt)
            at_c = value(c)
            a, at_a = (b, at_b) if at_c * at_b < 0 else (a, at_a / 2)
            b, at_b = c, at_c
        return self.time + b


class Flips(NamedTuple):
    total: int = 0
    times: tuple[float, ...] = ()  # the latest few hundred
    cosine: float = 0.0
    side: int = 0  # which end of the middle axis last pointed along L
    crossing: Stride | None = None

    def seeing(self, cosine: float, stride: Stride | None = None) -> "Flips":
        """After a stride, or after a jump that took no time."""
        total, times, before, side, crossing = self
        if (cosine > 0) != (before > 0):
            crossing = stride
        now = 1 if cosine > FLIP_COSINE else -1 if cosine < -FLIP_COSINE else side
        if now == -side != 0 and crossing:
            total, times = total + 1, (*times[1 - _REMEMBERED :], crossing.zero_crossing())
        return Flips(total, times, cosine, now, crossing)
