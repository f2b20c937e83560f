"""What is simulated: each lane with its own body, dynamics and start, and the rate of the clock that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..formats import keys
from ..formats.errors import shown
from ..formats.keys import Codec, key
from ..formats.table import Table
from ..physics.dynamics import Dynamics, FreeBody, Pivoted
from ..physics.rotation import length, scale, turn_onto
from ..physics.solvers.models import MODELS
from ..physics.state import SPIN_LIMIT, State
from .body import Body, build_body
from .tables import LaneTable, StartTable, Tables

RATES = (1.0, 10_000.0)
_MOST_LANES_IN_A_FILE = 100_000
_RESORTED = (
    "{}: its axes were re-sorted by moment, so the spin is not about the x, y and z of its file. "
    'In [body], put axes = "own" to keep them, or axes = "principal" if this is what you meant.'
)


@dataclass(frozen=True)
class LaneSetup:
    spec: LaneTable
    tables: Tables = field(compare=False)  # those that hold for it, its own or the scene's
    body: Body
    dynamics: Dynamics
    start: State  # in principal axes

    @property
    def start_table(self) -> StartTable:
        assert self.tables.start
        return self.tables.start

    @property
    def warnings(self) -> tuple[str, ...]:
        body = self.body
        misled = body.turned and not (body.own_axes or body.given.axes) and any(self.start.omega)
        return (*body.warnings, _RESORTED.format(body.shape.path.name)) if body.shape and misled else body.warnings

    def continues(self, earlier: "LaneSetup") -> bool:
        """Torques and models may change in a run, but not the body or its start."""
        now, then = ((lane.body, lane.tables.start, lane.spec.omega) for lane in (self, earlier))
        return now == then


def _read_lanes(table: Table, name: str) -> tuple[LaneTable, ...]:
    lanes = (keys.read(LaneTable, row) for row in _rows(table))
    return tuple(lane if lane.name else replace(lane, name=lane.model_name) for lane in lanes)


def _rows(table: Table) -> list[Table]:
    return table.tables("lane", keys.keys_of(LaneTable), _MOST_LANES_IN_A_FILE)


_MODEL_NAMES = Codec(lambda table, name: table.names(name, "model", MODELS), lambda names, _: list(names))
_LANES = keys.tables_of(LaneTable, _MOST_LANES_IN_A_FILE)._replace(read=_read_lanes)


@dataclass(frozen=True)
class Setup(Tables):
    """Its tables are the scene's, which each lane takes unless it has its own."""

    models: tuple[str, ...] | None = key(_MODEL_NAMES, None, compare=False)
    specs: tuple[LaneTable, ...] | None = key(_LANES, None, name="lane", excludes=("models",), compare=False)
    rate: float = key(keys.number(*RATES), 60.0)
    lanes: tuple[LaneSetup, ...] = ()

    @property
    def bodies(self) -> list[Body]:
        return list({id(lane.body): lane.body for lane in self.lanes}.values())

    def same_as(self, other: "Setup") -> bool:
        """Equal, and with the very same triangles, which equality overlooks."""
        return self == other and all(a.body.shape is b.body.shape for a, b in zip(self.lanes, other.lanes, strict=True))

    def predecessors(self, earlier: "Setup") -> list[int]:
        """Which earlier lane each takes over from: its namesake, or the one in its place, or the last."""
        by_name = {lane.spec.name: index for index, lane in enumerate(earlier.lanes)}
        as_many = len(self.lanes) == len(earlier.lanes)
        return [by_name.get(lane.spec.name, index if as_many else -1) for index, lane in enumerate(self.lanes)]

    def continues(self, earlier: "Setup") -> bool:
        """Whether a run of the earlier set-up can become this one without starting again."""
        pairs = zip(self.lanes, self.predecessors(earlier), strict=True)
        return self.rate == earlier.rate and all(lane.continues(earlier.lanes[index]) for lane, index in pairs)


def read_setup(table: Table, known: Sequence[Body]) -> Setup:
    setup, listed = keys.read(Setup, table), "lane" if "lane" in table else "models"
    specs = setup.specs or tuple(map(LaneTable.of, ("decoupled", "euler") if setup.models is None else setup.models))
    if not specs:
        raise table.expected(listed, 'at least one model, such as ["euler"]')
    names: set[str] = set()
    lanes: list[LaneSetup] = []
    alike: dict[tuple[Any, ...], LaneSetup] = {}  # Lanes with the same tables share what is built from them.
    for spec, row in zip(specs, _rows(table) if setup.specs else [table] * len(specs), strict=True):
        if spec.name in names:
            raise table.error(listed, f"two lanes are named {shown(spec.name)}. Give each [[lane]] its own name.")
        names.add(spec.name)
        own = (*spec.given.items(), spec.body and (spec.body.shape, spec.body.mesh))
        if own not in alike:
            holders = {name: row if name in spec.given else table for name in keys.keys_of(Tables)}
            alike[own] = _built(spec, Tables(**setup.given | spec.given), holders, known)
        lanes.append(_started(replace(alike[own], spec=spec), row))
        if reason := spec.model.source.refusal(lanes[-1].dynamics):
            raise table.error(listed, f"{spec.model_name} cannot describe this scene: {reason}. Use euler instead.")
    plain = all(spec.plain for spec in specs)
    models = tuple(spec.model_name for spec in specs)
    return replace(setup, models=models if plain else None, specs=None if plain else specs, lanes=tuple(lanes))


def _built(spec: LaneTable, tables: Tables, holders: dict[str, Table], known: Sequence[Body]) -> LaneSetup:
    """`holders` says which table of the file holds each of the lane's, for the messages."""
    if tables.body is None:
        raise holders["body"].expected("body", "a [body] table")
    if tables.start is None:
        raise holders["start"].expected("start", "a [start] table")
    start = tables.start
    if not (start.omega or start.rates or start.angles_deg):
        raise holders["start"].error(
            "start.omega", "this is missing. Add a list of 3 numbers, such as [0.05, 5, 0.05]."
        )
    _check_spin(holders["start"], "start.omega" if start.omega else "start.rates", start.state)
    for number, pulse in enumerate(tables.pulse or (), 1):
        if pulse.end <= pulse.start:
            raise holders["pulse"].error(f"pulse {number}, until", f"it must be later than from, {pulse.start:g} s.")
        if not (pulse.body or pulse.world):
            problem = "this is missing. Add a torque, such as body = [1, 0, 0] or world = [0, 0, 1]."
            raise holders["pulse"].error(f"pulse {number}, body", problem)

    body = build_body(tables.body, tables.pivot, holders, known)
    common = (
        body.inertia,
        (*(tables.torque or ()), *(pulse.term for pulse in tables.pulse or ())),
        turn_onto(*body.principal_axes),
    )
    dynamics: Dynamics = FreeBody(*common)
    if tables.pivot and body.center_of_mass:
        dynamics = Pivoted(*common, body.center_of_mass, body.mass * tables.pivot.gravity)
    return LaneSetup(spec, tables, body, dynamics, dynamics.principal(start.state))


def _started(lane: LaneSetup, row: Table) -> LaneSetup:
    """With the lane's own `omega`, if it has one."""
    if lane.spec.omega is None:
        return lane
    start = State(lane.start_table.state.q, scale(lane.spec.omega, lane.start_table.unit))
    _check_spin(row, "omega", start)
    return replace(lane, start=lane.dynamics.principal(start))


def _check_spin(table: Table, name: str, start: State) -> None:
    if (spin := length(start.omega)) > SPIN_LIMIT:
        raise table.error(name, f"a spin of {spin:,.6g} rad/s is over the limit of {SPIN_LIMIT:,g} rad/s. Lower it.")
