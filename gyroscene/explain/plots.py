"""Every plot, listed once, with the numbers that it records at each step."""

from collections.abc import Callable
from math import degrees, hypot, log10
from typing import NamedTuple

from ..physics.angles import angles_of, rates_of
from ..physics.body import State, System, energy, kinetic_energy, momentum, potential_energy
from ..physics.rotation import add, length
from ..physics.theory.free_body import ranked_axes


class Panel(NamedTuple):
    unit: str
    series: tuple[tuple[str, str], ...]  # each line's label and role
    least_range: float = 0.0


class Plot(NamedTuple):
    label: str
    description: str
    panels: tuple[Panel, ...]
    measure: Callable[[System, State, State], tuple[float, ...]]  # from the system, the state and the start
    spans: int = 2  # how many natural spans it grows to before it scrolls


def energy_change(system: System, state: State, start: State) -> float:
    """Over the kinetic energy at the start, or the present one for a body let go from rest."""
    size = kinetic_energy(system, start) or length(system.weight_moment) or kinetic_energy(system, state)
    return (energy(system, state) - energy(system, start)) / size if size else 0.0


def momentum_change(system: System, state: State, start: State) -> float:
    """How far the tip of the world's L has moved, over its length."""
    now, then = momentum(system, state), momentum(system, start)
    size = length(then) or length(now)
    return length(add(now, then, -1)) / size if size else 0.0


def _drift(system: System, state: State, start: State) -> tuple[float, ...]:
    return (100 * energy_change(system, state, start), 100 * momentum_change(system, state, start))


def _nudge(system: System, state: State, _: State) -> tuple[float, ...]:
    least, _middle, greatest = ranked_axes(system.inertia)
    return (log10(max(hypot(state.omega[least], state.omega[greatest]), 1e-18)),)


def _angles(_: System, state: State, __: State) -> tuple[float, ...]:
    angles = angles_of(state.q)
    return (degrees(angles[0]), *rates_of(angles, state.omega)[1:])


def _energies(system: System, state: State, start: State) -> tuple[float, ...]:
    kinetic = kinetic_energy(system, state) - kinetic_energy(system, start)
    potential = potential_energy(system, state) - potential_energy(system, start)
    return (kinetic, potential, kinetic + potential)


PLOTS = {
    "omega": Plot(
        "Spin ω",
        "ω in the body frame.",
        (Panel("rad/s", (("ω₁", "x"), ("ω₂", "y"), ("ω₃", "z"))),),
        lambda _, state, __: state.omega,
    ),
    "momentum": Plot(
        "Momentum L",
        "L in the world frame. With no torque, all three lines must be flat.",
        (Panel("kg·m²/s, world", (("L·X", "quiet"), ("L·Y", "text"), ("L·Z", "momentum"))),),
        lambda system, state, _: momentum(system, state),
    ),
    "drift": Plot(
        "Drift",
        "The change in the energy, and in the vector L, since the start.",
        (Panel("% change", (("energy", "text"), ("|ΔL|", "momentum")), 0.01),),
        _drift,
        spans=8,
    ),
    "growth": Plot(
        "Growth of the nudge",
        "The spin off the middle axis on a log scale, beside the predicted slope.",
        (Panel("rad/s", (("nudge", "omega"),), 2.0),),
        _nudge,
    ),
    "angles": Plot(
        "Tilt and rates",
        "The nutation angle, and the rates of precession and spin.",
        (
            Panel("", (("θ (°)", "nutation"),), 1.0),
            Panel("", (("dψ/dt (rad/s)", "precession"),), 0.1),
            Panel("", (("dφ/dt (rad/s)", "spin"),), 0.1),
        ),
        _angles,
        spans=4,
    ),
    "energy": Plot(
        "Energy",
        "The change in kinetic and potential energy, and in their sum.",
        (Panel("J, change", (("kinetic", "omega"), ("potential", "nutation"), ("total", "text")), 1e-9),),
        _energies,
    ),
    "potential": Plot(
        "Effective potential", "The well in which a top's tilt swings, with its turning points.", (), lambda *_: ()
    ),
}


def measure_all(system: System, state: State, start: State) -> list[float]:
    return [value for plot in PLOTS.values() for value in plot.measure(system, state, start)]


def _first_columns() -> tuple[dict[str, int], int]:
    first, count = {}, 0
    for name, plot in PLOTS.items():
        first[name] = count
        count += sum(len(panel.series) for panel in plot.panels)
    return first, count


FIRST_COLUMN, COLUMNS = _first_columns()
