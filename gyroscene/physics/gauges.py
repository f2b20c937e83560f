"""A state's energy and momentum, and how far they have drifted."""

from math import dist
from typing import NamedTuple

from .dynamics import Dynamics
from .rotation import Vec, length
from .state import State


class Gauges(NamedTuple):
    own: State
    momentum: Vec
    kinetic: float
    potential: float
    spin: float  # the part of the kinetic energy that is not travel


def gauges_of(dynamics: Dynamics, state: State) -> Gauges:
    spin = dynamics.spin_energy(state)
    kinetic = spin + dynamics.travel_energy(state)
    return Gauges(dynamics.own(state), dynamics.momentum(state), kinetic, dynamics.potential_energy(state), spin)


def energy_change(dynamics: Dynamics, now: Gauges, start: Gauges) -> float:
    """Over the kinetic energy at the start, with a thrown body's height.

    For a body let go from rest, it is over what gravity can give, or has given.
    """
    size = start.kinetic + abs(start.potential) if dynamics.fall else start.kinetic
    size = size or dynamics.gravity_torque or now.kinetic
    return ((now.kinetic + now.potential) - (start.kinetic + start.potential)) / size if size else 0.0


def momentum_change(now: Gauges, start: Gauges) -> float:
    """How far the tip of the world's L has moved, over its length."""
    size = length(start.momentum) or length(now.momentum)
    return dist(now.momentum, start.momentum) / size if size else 0.0
