"""At some limits an engine silently stops following its usual rule. This module has the notes that say so."""

from dataclasses import dataclass

from ..central import central_bodies
from ..rotation import ZERO, Vec, length
from ..system import System
from .engines import bullet_solves

_NEAR_THE_CAP = 0.98
"""An engine applies the gyroscopic term after its cap, so a capped spin can end a step a little below the cap."""


@dataclass(frozen=True)
class Limits:
    """The limits are the cases in which one engine departs from its usual rule."""

    drops_small_bodies: bool = False  # Whether the engine drops a small body's gyroscopic term, as Bullet does.
    spin_cap: float | None = None  # A faster spin is cut down to this many radians a step.
    exact_turn_limit: float | None = None  # Above this many radians a step, a body keeps its spin but turns too little.
    about_center_of_mass: bool = False  # Whether the engine takes a pivoted body's moments about its centre of mass.

    def drops_coupling(self, system: System, omega: Vec = ZERO, dt: float = 0.0) -> bool:
        """Return whether this body is too small for the engine's gyroscopic term, at a spin in principal axes."""
        if not self.drops_small_bodies:
            return False
        trunk = central_bodies(system)[system.watched] if self.about_center_of_mass else system.trunk
        return not bullet_solves(trunk.moments, trunk.axes.T @ omega, dt)

    def notes(self, system: System, start: Vec, omega: Vec, dt: float) -> list[str]:
        """Return a phrase for each limit that applies to a lane which began with the spin `start` and has `omega`."""
        notes = []
        if self.drops_coupling(system, omega, dt):
            notes.append("too small: no gyroscopic term")
        angle = max(length(start), length(omega)) * dt
        if self.spin_cap and angle > _NEAR_THE_CAP * self.spin_cap:
            notes.append(f"spin capped at {self.spin_cap / dt:,.0f} rad/s")
        if self.exact_turn_limit and angle > self.exact_turn_limit:
            notes.append(f"turns too little above {self.exact_turn_limit / dt:,.0f} rad/s")
        return notes
