"""Closed forms for a damper, a wheel, an orbit and an axle."""

from collections.abc import Callable
from functools import partial
from math import sqrt, tau
from typing import NamedTuple

from ..axle import OnAxle
from ..damper import Damper
from ..dynamics import Dynamics
from ..orbit import Orbit
from ..rotation import AXES, cross, dot, length, product, to_world
from ..state import State
from ..wheels import Wheels

Signal = Callable[[float, State], float]
_NEAR = 0.9  # the cosine within which a body counts as lying along an axis


class Outlook(NamedTuple):
    summary: str
    values: tuple[tuple[str, float], ...] = ()  # each by its key in LABELS
    signal: Signal | None = None  # what swings with the predicted period


LABELS = {
    "momentum": "|L| (kg m^2/s)",
    "energy_floor": "final energy (J)",
    "least_unstable_wheel": "unstable from h (N m s)",
    "greatest_unstable_wheel": "unstable up to h (N m s)",
    "wobble_period": "one wobble (s)",
    "rocking_period": "one small rocking (s)",
    "bearing_torque": "bearing torque (N m)",
}


def energy_floor(dynamics: Dynamics, state: State) -> float:
    """The least energy for this L: L²/(2(C + J))."""
    damper = dynamics.find(Damper)
    return length(dynamics.momentum(state)) ** 2 / (2 * (max(dynamics.inertia) + (damper.inertia if damper else 0)))


def outlook(dynamics: Dynamics, start: State) -> Outlook | None:
    """None for a body that has none of the four."""
    damper, wheels, orbit = dynamics.find(Damper), dynamics.find(Wheels), dynamics.find(Orbit)
    if isinstance(dynamics, OnAxle):
        return _axle(dynamics, start)
    if not (damper or wheels or orbit):
        return None
    if orbit and dynamics.terms == (orbit,) and not dynamics.rotors:
        return _orbit(dynamics, orbit, start)
    if dynamics.terms:
        return Outlook("With all of this acting together there is no closed form.")
    kept = (("momentum", length(dynamics.momentum(start))),)
    if wheels and not (damper or wheels.jumps):
        return _steady_wheel(dynamics, wheels, start, kept)
    if damper and damper.friction and not wheels:
        summary = "The damper keeps L and drains the energy, so the spin ends about the greatest axis."
        return Outlook(summary, (*kept, ("energy_floor", energy_floor(dynamics, start))))
    return Outlook("The body and what turns inside it trade momentum, and their total L is kept.", kept)


def _axle(dynamics: OnAxle, start: State) -> Outlook:
    imbalance = length(cross(dynamics.axle, product(dynamics.inertia, dynamics.axle)))
    balanced = imbalance < 1e-12 * max(dynamics.inertia)
    summary = "is a principal axis: it is balanced" if balanced else "is no principal axis, so L cones round it"
    values = () if dynamics.terms else (("bearing_torque", imbalance * dot(start.omega, start.omega)),)
    return Outlook(f"The axle {summary}.", values)


def _spin_about(axis: int, _: float, state: State) -> float:
    return state.omega[axis]


def _steady_wheel(dynamics: Dynamics, wheels: Wheels, start: State, kept: tuple[tuple[str, float], ...]) -> Outlook:
    """A spin q about the axis of moment B, with h along it, is stable if (q(B − A) + h)(q(B − C) + h) > 0."""
    axis, h = max(range(3), key=lambda axis: abs(start.omega[axis])), wheels.at(0)
    if not abs(start.omega[axis]) > _NEAR * length(start.omega) or abs(h[axis]) < (1 - 1e-9) * length(h):
        return Outlook("The total L is kept. The wheel and the spin are not along one principal axis.", kept)
    q, (b, a, c) = start.omega[axis], (dynamics.inertia[(axis + turn) % 3] for turn in range(3))
    low, high = sorted((q * (a - b), q * (c - b)))
    values = (*kept, ("least_unstable_wheel", low), ("greatest_unstable_wheel", high))
    if (stiffness := (h[axis] - low) * (h[axis] - high)) <= 0:
        return Outlook(f"With h = {h[axis]:.4g} this spin is unstable.", values)
    values += (("wobble_period", tau * sqrt(a * c / stiffness)),)
    return Outlook(f"With h = {h[axis]:.4g} this spin is stable.", values, partial(_spin_about, (axis + 1) % 3))


def _pitch(orbit: Orbit, axis: int, t: float, state: State) -> float:
    return cross(orbit.outward(t), to_world(state.q, AXES[axis]))[2]


def _orbit(dynamics: Dynamics, orbit: Orbit, start: State) -> Outlook:
    """On a circle it rocks in pitch at n√(3(B − A)/C), with A about the vertical and C about the orbit's normal."""
    if orbit.eccentricity:
        return Outlook("On an ellipse there is no closed form, and a lopsided body can tumble chaotically.")
    normal = max(range(3), key=lambda axis: abs(to_world(start.q, AXES[axis])[2]))
    upright, ahead = sorted({0, 1, 2} - {normal}, key=dynamics.inertia.__getitem__)
    a, b, c = (dynamics.inertia[axis] for axis in (upright, ahead, normal))
    if abs(to_world(start.q, AXES[normal])[2]) < _NEAR or not a < b <= c * (1 + 1e-9):
        return Outlook("It would rock about the vertical if its greatest axis were square to the orbit.")
    values = (("rocking_period", orbit.period / sqrt(3 * (b - a) / c)),)
    return Outlook(
        "Unless it is spun too hard, it rocks with its least axis toward the planet.",
        values,
        partial(_pitch, orbit, upright),
    )
