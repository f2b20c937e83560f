"""This module defines a plot, and lists the plots that any body may have."""

from collections.abc import Callable, Sequence
from itertools import cycle
from math import degrees, hypot, log10
from typing import NamedTuple

from ..physics.hints import is_free_body, is_rigid
from ..physics.inertia import ranked_axes
from ..physics.invariants import Invariants, energy_change, momentum_change
from ..physics.rotation import Quat, Vec, angle_between, attitude_angle, to_world
from ..physics.state import State
from ..physics.system import System
from ..physics.watching import watched
from ..shapes.mass import Floats
from .measures import Quantity
from .sample import LaneSample, any_system

LOG_OF_ZERO = -18.0
_NO_CURVES = "There are no curves yet. Add one under Measure, or with a [[curve]] in the scene."
_CURVE_ROLES = ("nutation", "text", "coupling", "omega", "momentum", "x", "precession", "torque")
_MOST_PANELS = 3


class Reading(NamedTuple):
    """A reading holds the values of one lane that a plot's curves are calculated from."""

    system: System
    state: State
    now: Invariants
    start: Invariants
    spin_axis: Vec
    last: Quat  # The last lane's orientation.
    time: float


class Panel(NamedTuple):
    """A panel is one set of axes in a plot."""

    unit: str
    series: tuple[tuple[str, str], ...]  # Each line's label and colour role.
    least_range: float = 0.0
    log: bool = False  # Whether the values are base-ten logarithms.
    from_zero: bool = False
    dashed: frozenset[str] = frozenset()  # The labels of the dashed lines.


class Line(NamedTuple):
    x: Floats
    y: Floats
    role: str
    width: float = 3.0
    dashed: bool = False


class Dot(NamedTuple):
    x: float
    y: float
    role: str
    radius: float


class Graph(NamedTuple):
    """A graph is a plot whose horizontal axis is not time."""

    across: tuple[float, float, str]  # The two ends of the horizontal axis, and its unit.
    up: tuple[float, float]  # The two ends of the vertical axis.
    panel: Panel
    lines: tuple[Line, ...]
    dots: tuple[Dot, ...]


class Plot(NamedTuple):
    """A plot says what is measured of a lane as it runs, and in which panels the values are drawn."""

    label: str
    description: str
    panels: tuple[Panel, ...] = ()
    measure: Callable[[Reading], tuple[float, ...]] = lambda _: ()
    spans: int = 2  # The plot grows to this many natural spans and then scrolls, unless the scene says otherwise.
    suits: Callable[[System], bool] = any_system  # Whether the plot is offered for a system.
    measurable: Callable[[System], bool] = any_system  # Whether the plot is recorded for a system.
    # This returns a graph to draw in place of the panels, or a sentence that says why there is none.
    graph: Callable[[LaneSample], Graph | str] | None = None
    made_for: Callable[["Plot", Sequence[System]], "Plot"] | None = None  # This fits the plot to a scene's systems.

    @property
    def why_empty(self) -> str:
        return f"The plot “{self.label}” is for another kind of body. Pick one that suits this."

    @property
    def columns(self) -> int:
        return sum(len(panel.series) for panel in self.panels)


def _safe_log10(value: float) -> tuple[float]:
    return (log10(value) if value > 10**LOG_OF_ZERO else LOG_OF_ZERO,)


def _watched_state(lane: Reading) -> State:
    return watched(lane.system, lane.state) if lane.system.watched else lane.now.own


def _energies(lane: Reading) -> tuple[float, ...]:
    kinetic = lane.now.energy.kinetic - lane.start.energy.kinetic
    potential = lane.now.energy.potential - lane.start.energy.potential
    return (kinetic, potential, kinetic + potential)


def _drift(lane: Reading) -> tuple[float, ...]:
    return (100 * energy_change(lane.system, lane.now, lane.start), 100 * momentum_change(lane.now, lane.start))


def _nudge(lane: Reading) -> tuple[float, ...]:
    least, _, greatest = ranked_axes(lane.system.trunk.moments)
    return _safe_log10(hypot(lane.state.omega[least], lane.state.omega[greatest]))


def _tilt(lane: Reading) -> tuple[float, ...]:
    return (degrees(angle_between(to_world(lane.state.q, lane.spin_axis), lane.now.momentum)),)


def _separation(lane: Reading) -> tuple[float, ...]:
    return _safe_log10(degrees(attitude_angle(_watched_state(lane).q, lane.last)))


COMMON_PLOTS = {
    "omega": Plot(
        "Spin ω",
        "ω in the body frame.",
        (Panel("rad/s", (("ω₁", "x"), ("ω₂", "y"), ("ω₃", "z"))),),
        lambda lane: _watched_state(lane).omega,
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
        (Panel("% change", (("energy", "text"), ("|ΔL|", "momentum")), least_range=0.01),),
        _drift,
        spans=8,
    ),
    "energy": Plot(
        "Energy",
        "The change in kinetic and potential energy, and in their sum.",
        (Panel("J, change", (("kinetic", "omega"), ("potential", "nutation"), ("total", "text")), least_range=1e-9),),
        _energies,
        suits=lambda system: bool(system.forces or system.free_limbs),
    ),
    "growth": Plot(
        "Growth of the nudge",
        "The spin about the least and greatest axes, on a log scale, beside the predicted slope.",
        (Panel("rad/s", (("nudge", "omega"),), least_range=2.0, log=True),),
        _nudge,
        suits=is_free_body,
        measurable=is_rigid,
    ),
    "tilt": Plot(
        "Tilt from L",
        "The angle between L and the axis that the body began to spin about.",
        (Panel("degrees", (("spin axis from L", "momentum"),), least_range=1.0),),
        _tilt,
        spans=4,
    ),
    "separation": Plot(
        "Separation",
        "The angle between each lane's body and the last lane's, on a log scale.",
        (Panel("degrees", (("separation", "text"),), least_range=2.0, log=True),),
        _separation,
        spans=8,
    ),
    "curves": Plot("Your curves", "The formulas that you add under Measure.", graph=lambda _: _NO_CURVES),
    "convergence": Plot("Convergence", "Each lane's error against the rate, on log-log axes. The slope is its order."),
}


def plot_of_curves(curves: Sequence[Quantity]) -> Plot:
    """Return the plot of a scene's curves, with a panel for each unit. Any extra units share the last panel."""
    plot = COMMON_PLOTS["curves"]
    by_name = {curve.name: curve for curve in curves}
    roles = dict(zip(by_name, cycle(_CURVE_ROLES), strict=False))
    units = list(dict.fromkeys(curve.unit for curve in by_name.values()))
    dashed = frozenset(curve.name for curve in curves if curve.dashed)
    panels = []
    for index in range(min(len(units), _MOST_PANELS)):
        panel_units = units[index:] if index == _MOST_PANELS - 1 else [units[index]]
        series = tuple((name, roles[name]) for name, curve in by_name.items() if curve.unit in panel_units)
        panels.append(Panel(", ".join(panel_units), series, least_range=1e-9, dashed=dashed))
    if not panels:
        return plot  # Its `graph` says that there are no curves yet.
    return plot._replace(panels=tuple(panels), graph=None)
