"""This module says what theory predicts for a body and its start, and how each prediction is measured."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.hints import axis_names, extra_feature, has_torques, is_free_body
from ..physics.measurements import energy, momentum
from ..physics.observers import AngleRange, Signal
from ..physics.rotation import length
from ..physics.solvers.source import Source
from ..physics.state import State
from ..physics.system import System
from ..physics.theory.free_body import Forecast, forecast, stable_spins
from .blocks import format_number


class Observed(NamedTuple):
    """An observation is a lane's present state, with what has been measured since the lane began or last changed."""

    source: Source
    system: System
    time: float
    state: State
    start: State
    age: float
    flips: tuple[float, ...]
    angle_range: AngleRange | None
    period: float | None  # The measured period of the theory's signal, in seconds.


class Fact(NamedTuple):
    """A fact is a predicted value that `inspect` prints on one line."""

    key: str  # The fact's key in the JSON output, or "" if it is left out of that.
    label: str
    value: float | tuple[float, ...] | None


class Check(NamedTuple):
    """A check pairs a predicted value with a way to measure it in a running lane."""

    label: str
    predicted: float
    measure: Callable[[Observed], float | None] | None = None
    key: str = ""  # With a key, `inspect` runs the lane and reports the measurement beside the prediction.
    unit: str = ""
    written: Callable[[float], str] = format_number

    @property
    def heading(self) -> str:
        """Return the label with its unit, as a slide shows it."""
        unit = self.unit.replace(" ", "·").replace("^2", "²").replace("^3", "³")
        return f"{self.label} ({unit})" if unit else self.label

    @property
    def name(self) -> str:
        """Return the label without its opening capital, unless the label begins with a symbol."""
        is_a_symbol = not self.label[1:2].islower()
        return self.label if is_a_symbol else self.label[0].lower() + self.label[1:]


class Theory(NamedTuple):
    """A theory is all that is predicted for one system from its start."""

    summary: str
    facts: tuple[Fact, ...] = ()
    checks: tuple[Check, ...] = ()
    stability: str = ""  # The sentences that say which steady spins are stable.
    free: Forecast | None = None
    signal: Signal | None = None  # The quantity that oscillates with a predicted period.


NO_CLOSED_FORM = Theory("With all of this acting together there is no closed form.")


def measure_energy(lane: Observed) -> float:
    return energy(lane.system, lane.state)


def kept_momentum(system: System, start: State) -> Check:
    """Return a check that |L| keeps its starting value."""

    def measure(lane: Observed) -> float:
        return length(momentum(lane.system, lane.state))

    return Check("|L|", length(momentum(system, start)), measure, "momentum", "kg m^2/s")


def period(label: str, seconds: float, key: str) -> Check:
    """Return a check of the period of the theory's signal."""
    return Check(label, seconds, lambda lane: lane.period, key, "s")


def general_theory(system: System, start: State) -> Theory:
    """Return the theory for a system that none of the kinds has a theory for."""
    if is_free_body(system) and not extra_feature(system):
        return _free_body(system, start)
    if has_torques(system):
        return NO_CLOSED_FORM
    summary = "The body and what turns inside it trade momentum, and their total L is kept."
    return Theory(summary, checks=(kept_momentum(system, start),))


def _flip_to_flip(lane: Observed) -> float | None:
    return lane.flips[-1] - lane.flips[-2] if len(lane.flips) > 1 else None


def _free_body(system: System, start: State) -> Theory:
    """Return the theory of one free, rigid body: its stable spins and, if no torque acts, how it flips."""
    stability = stable_spins(system.trunk.moments, axis_names(system))
    if has_torques(system):
        return Theory("Under a torque there is no closed form to predict flips from.", stability=stability)
    free = forecast(system.trunk.moments, start.omega, axis_names(system))
    facts = (
        Fact("growth_rate", "growth rate of a nudge (1/s)", free.growth_rate),
        Fact("flip_interval", "time between flips (s)", free.flip_interval),
    )
    checks = []
    if free.growth_rate:
        checks.append(Check("Growth λ (1/s)", free.growth_rate, written="{:.5g}".format))
    if free.flip_interval:
        checks.append(Check("Flip to flip (s)", free.flip_interval, _flip_to_flip, written="{:.7g}".format))
    return Theory(free.summary, facts, tuple(checks), stability, free)
