"""This module gives a state's energy and momentum, and how far they have drifted."""

from math import dist
from typing import NamedTuple

from .hints import gravity_torque
from .measurements import Energies, totals
from .rotation import Vec, length
from .state import State
from .system import System


class Invariants(NamedTuple):
    """The invariants are a state's L in the world and its energies, with the state itself."""

    own: State  # The state, in the user's own axes.
    momentum: Vec
    energy: Energies


def invariants_of(system: System, state: State) -> Invariants:
    whole = totals(system, state)
    return Invariants(system.own(state), whole.momentum, whole.energies)


def energy_change(system: System, now: Invariants, start: Invariants) -> float:
    """Return the change in energy, as a fraction of the starting kinetic energy.

    A thrown body's starting potential energy is counted in that too. For a body that is let go from rest, the change is
    a fraction of what gravity can give, or has given.
    """
    size = start.energy.kinetic + (abs(start.energy.potential) if system.support.travels else 0.0)
    size = size or gravity_torque(system) or now.energy.kinetic
    return (now.energy.total - start.energy.total) / size if size else 0.0


def momentum_change(now: Invariants, start: Invariants) -> float:
    """Return how far the tip of the world's L has moved, as a fraction of its length."""
    size = length(start.momentum) or length(now.momentum)
    return dist(now.momentum, start.momentum) / size if size else 0.0
