"""Every plot, listed once, with the numbers that it records at each step."""

from collections.abc import Callable
from math import atan2, degrees, hypot, log10, pi, remainder
from typing import NamedTuple

from ..physics.angles import angles_of, rates_of
from ..physics.dynamics import Dynamics
from ..physics.gauges import Gauges, energy_change, momentum_change
from ..physics.orbit import Orbit
from ..physics.rotation import AXES, Quat, Vec, angle_between, attitude_angle, length, to_world
from ..physics.state import State

LOG_OF_ZERO = -18.0


class Reading(NamedTuple):
    """What a plot measures a lane from."""

    dynamics: Dynamics
    state: State
    now: Gauges
    start: Gauges
    floor: float  # the least energy that the L of the start allows
    spin_axis: Vec
    last: Quat  # the last lane's orientation
    time: float


class Panel(NamedTuple):
    unit: str
    series: tuple[tuple[str, str], ...]  # each line's label and role
    least_range: float = 0.0
    log: bool = False  # its values are powers of ten


class Plot(NamedTuple):
    label: str
    description: str
    panels: tuple[Panel, ...]
    measure: Callable[[Reading], tuple[float, ...]]
    spans: int = 2  # how many natural spans it grows to before it scrolls, unless the scene says otherwise


def _log(value: float) -> tuple[float]:
    return (log10(value) if value > 10**LOG_OF_ZERO else LOG_OF_ZERO,)


def _drift(lane: Reading) -> tuple[float, ...]:
    return (100 * energy_change(lane.dynamics, lane.now, lane.start), 100 * momentum_change(lane.now, lane.start))


def _nudge(lane: Reading) -> tuple[float, ...]:
    least, _, greatest = lane.dynamics.ranks
    return _log(hypot(lane.state.omega[least], lane.state.omega[greatest]))


def _tilt(lane: Reading) -> tuple[float, ...]:
    return (degrees(angle_between(to_world(lane.state.q, lane.spin_axis), lane.now.momentum)),)


def _separation(lane: Reading) -> tuple[float, ...]:
    return _log(degrees(attitude_angle(lane.now.own.q, lane.last)))


def _angles(lane: Reading) -> tuple[float, ...]:
    q, omega, _ = lane.now.own
    angles = angles_of(q)
    return (degrees(angles[0]), *rates_of(angles, omega)[1:])


def _energies(lane: Reading) -> tuple[float, ...]:
    kinetic, potential = lane.now.kinetic - lane.start.kinetic, lane.now.potential - lane.start.potential
    return (kinetic, potential, kinetic + potential)


def _damping(lane: Reading) -> tuple[float, ...]:
    if not (energy := lane.start.kinetic):
        return (0.0, 0.0, 0.0)
    kept = length(lane.now.momentum) / (length(lane.start.momentum) or 1.0)
    return (100 * kept, 100 * lane.now.kinetic / energy, 100 * lane.floor / energy)


def _pitch(lane: Reading) -> tuple[float, ...]:
    """Either end of the axis will do."""
    if not (orbit := lane.dynamics.find(Orbit)):
        return (0.0,)
    x, y, _ = to_world(lane.state.q, AXES[lane.dynamics.ranks[0]])
    return (degrees(remainder(atan2(y, x) - orbit.anomaly(lane.time), pi)),)


PLOTS = {
    "omega": Plot(
        "Spin ω",
        "ω in the body frame.",
        (Panel("rad/s", (("ω₁", "x"), ("ω₂", "y"), ("ω₃", "z"))),),
        lambda lane: lane.now.own.omega,
    ),
    "momentum": Plot(
        "Momentum L",
        "L in the world frame. With no torque, all three lines must be flat.",
        (Panel("kg·m²/s, world", (("L·X", "quiet"), ("L·Y", "text"), ("L·Z", "momentum"))),),
        lambda lane: lane.now.momentum,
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
        (Panel("rad/s", (("nudge", "omega"),), 2.0, log=True),),
        _nudge,
    ),
    "tilt": Plot(
        "Tilt from L",
        "The angle between L and the axis that the body began to spin about.",
        (Panel("degrees", (("spin axis from L", "momentum"),), 1.0),),
        _tilt,
        spans=4,
    ),
    "separation": Plot(
        "Separation",
        "The angle between each lane's body and the last lane's, on a log scale.",
        (Panel("degrees", (("separation", "text"),), 2.0, log=True),),
        _separation,
        spans=8,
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
    "damping": Plot(
        "Energy and L",
        "The energy beside the least that this L allows, and the size of L.",
        (Panel("% of start", (("|L|", "momentum"), ("energy", "omega"), ("floor", "quiet")), 1.0),),
        _damping,
        spans=8,
    ),
    "pitch": Plot(
        "Pitch",
        "The angle of the least axis from the line to the planet, in the orbit's plane.",
        (Panel("degrees", (("pitch", "nutation"),), 1.0),),
        _pitch,
        spans=4,
    ),
    "potential": Plot(
        "Effective potential", "The well in which a top's tilt swings, with its turning points.", (), lambda _: ()
    ),
    "convergence": Plot(
        "Convergence", "Each lane's error against the rate, on log-log axes. The slope is its order.", (), lambda _: ()
    ),
}


def measure_all(lane: Reading) -> list[float]:
    return [value for plot in PLOTS.values() for value in plot.measure(lane)]


def _first_columns() -> tuple[dict[str, int], int]:
    first, count = {}, 0
    for name, plot in PLOTS.items():
        first[name] = count
        count += sum(len(panel.series) for panel in plot.panels)
    return first, count


FIRST_COLUMN, COLUMNS = _first_columns()
