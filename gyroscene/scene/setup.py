"""Reads what is simulated: each lane with its own body, system and start, and the rate of the clock that they share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ..bodies.body import Body
from ..bodies.start import StartTable
from ..explain.plots import Plot
from ..explain.staging import LimbShape, Members
from ..formats import keys
from ..formats.errors import InputError, shown, unknown
from ..formats.keys import Codec, key
from ..formats.table import Table
from ..kinds.building import BuildContext
from ..kinds.combined import PLOTS
from ..kinds.kind import Kind
from ..physics.changes import starting_state
from ..physics.crowd import can_step_a_crowd
from ..physics.hints import is_on_a_stand
from ..physics.rotation import Vec, length, scale
from ..physics.solvers.models import Live, Model
from ..physics.solvers.user import UserCode
from ..physics.state import SPIN_LIMIT, State
from ..physics.system import System
from ..shapes.figure import Figure
from ..shapes.readers import UNITLESS_SUFFIXES
from . import references
from .models import MODELS
from .sources import function_lane, load_model, recording_warnings
from .system import Holders, body_of, build_system, implied_tables, kinds_in, with_rows_from_the_part_list
from .tables import LaneTable, Tables

RATES = (1.0, 10_000.0)
_MOST_LANES_IN_A_FILE = 100_000
_NO_UNITS = (
    "{}: this kind of file has no units, so it is taken to be in metres, and is about {:.3g} m across. "
    'Under gravity its size matters. In [body], put units = "mm", or units = "m" if this is what you meant.'
)
_RESORTED = (
    "{}: its axes were re-sorted by moment, so the spin is not about the x, y and z of its file. "
    'In [body], put axes = "own" to keep them, or axes = "principal" if this is what you meant.'
)


@dataclass(frozen=True)
class LaneSetup:
    """A lane's set-up holds its body, system and start, built from its tables and ready to be simulated."""

    spec: LaneTable
    tables: Tables = field(compare=False)  # The tables that apply to the lane, whether its own or the scene's.
    body: Body
    system: System
    start: State  # The starting state, in principal axes.
    # The start in the body's own axes, before the lane's `omega` is applied and before the body is set down.
    given_start: State
    limbs: tuple[LimbShape, ...] = field(default=(), compare=False)
    build_warnings: tuple[str, ...] = ()
    recording_warnings: tuple[str, ...] = ()  # The warnings about the lane's recording.

    def __getstate__(self) -> dict[str, object]:
        """Leave the kinds out when the lane is pickled for another process, because they hold functions."""
        return {name: value for name, value in vars(self).items() if name != "kinds"}

    @property
    def start_table(self) -> StartTable:
        assert self.tables.start
        return self.tables.start

    @property
    def own_omega(self) -> Vec | None:
        return self.spec.omega

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return kinds_in(self.tables)

    @cached_property
    def events(self) -> list[tuple[float, float]]:
        """Return the times at which each pulse, force and strike begins and ends."""
        kind_events = (kind.display.times(self.tables[kind.name]) for kind in self.kinds if kind.display.times)
        return [*((pulse.start, pulse.end) for pulse in self.tables.pulse or ()), *chain.from_iterable(kind_events)]

    @cached_property
    def members(self) -> Members | None:
        """Return the members of this lane's crowd, or None if it has no crowd."""
        return self.tables["crowd"].members(self) if self.tables["crowd"] else None

    def step_length(self, rate: float) -> float:
        """Return the seconds in one step of this lane's model, when the clock runs at `rate`."""
        return 1 / self.spec.rate if self.spec.rate else 1 / rate / self.spec.substeps

    def refusal(self, model: Model) -> str | None:
        """Return why this model cannot simulate the lane, or None if it can."""
        if self.tables["crowd"] and not can_step_a_crowd(model.source):
            return "it has no rule for a crowd"
        return model.source.refusal(self.system)

    @cached_property
    def figure(self) -> Figure:
        figure = self.body.figure
        for kind in reversed(self.kinds):  # The ground may choose the trunk's shape, before the limbs scale it down.
            if kind.display.figure:
                figure = kind.display.figure(self, figure)
        return figure

    @property
    def _fixed_in_a_run(self) -> tuple[object, ...]:
        """Return the values that cannot change without restarting the run."""
        values = {kind.name: keys.restarting_values(self.tables[kind.name]) for kind in self.kinds if not kind.live}
        limb_bodies = [self.system.bodies[limb.place] for limb in self.limbs]  # A limb's shape file may have changed.
        return (self.body, self.tables.start, self.spec.omega, values, limb_bodies, self.system.watched)

    @property
    def warnings(self) -> tuple[str, ...]:
        live = self.spec.model.live
        missing_engine = (live.problem,) if live and live.problem else ()
        shape_warnings = self._shape_warnings()
        return (*self.body.warnings, *self.build_warnings, *shape_warnings, *self.recording_warnings, *missing_engine)

    def _shape_warnings(self) -> list[str]:
        """Warn of what was assumed about the shape's axes and units, where the assumption changes the motion."""
        body = self.body
        if not body.shape:
            return []
        warnings = []
        if body.turned and not (body.own_axes or body.given.axes) and any(self.start.omega):
            warnings.append(_RESORTED.format(body.shape.path.name))
        mesh = body.given.mesh
        if mesh and not body.given.units and mesh.suffix.lower() in UNITLESS_SUFFIXES and self.system.gravity:
            warnings.append(_NO_UNITS.format(body.shape.path.name, 2 * body.shape.surface.radius))
        return warnings

    @property
    def files(self) -> tuple[Path, ...]:
        model = self.spec.model
        shape = self.body.shape.files if self.body.shape else ()
        code = model.code.files if model.code else ()
        log = (model.recording.path,) if model.recording else ()
        limb_shapes = (limb.shape.path for limb in self.limbs if limb.shape)
        return (*shape, *limb_shapes, *code, *log)

    def continues(self, earlier: "LaneSetup") -> bool:
        """Return whether a run of the earlier lane can become this one without restarting.

        Torques and models may change in a run. A new body, start, log or code restarts it, as do some keys of the
        kinds.
        """
        model = self.spec.model
        before = earlier.spec.model
        if model != before and (model.recording or model.name == before.name):
            return False
        return self._fixed_in_a_run == earlier._fixed_in_a_run


def _read_lane(row: Table) -> LaneTable:
    spec = keys.read(LaneTable, row)
    if not spec.reference:
        raise row.expected("model", 'a model, such as model = "euler", or a recording')
    if spec.recording and not references.is_recording(spec.recording):
        raise row.expected("recording", 'the path of a log, such as "run.csv"')
    return replace(spec, model_name="", recording=spec.reference) if references.is_recording(spec.reference) else spec


def _read_models(table: Table, name: str) -> tuple[LaneTable, ...]:
    """Read the `models` list, in which a program may give a function in place of a name."""
    models = table.raw(name)
    if not isinstance(models, list) or not all(isinstance(model, str) or callable(model) for model in models):
        raise table.expected(name, 'a list of names, such as ["euler"]')
    return tuple(
        function_lane(model)
        if callable(model)
        else _default_spec(references.resolved(model, table.folder, table.where(name)))
        for model in models
    )


def _default_spec(reference: str) -> LaneTable:
    return LaneTable().with_source(reference)


def _with_names(specs: Sequence[LaneTable]) -> tuple[LaneTable, ...]:
    """Name each unnamed lane after its model, or by the shortest name for its file that is free."""
    # Each unnamed lane reserves its whole reference, so that no other lane takes that as a short name.
    taken = {spec.name or spec.reference for spec in specs}
    named = []
    for spec in specs:
        *short, whole = references.lane_names(spec.reference)
        name = spec.name or next((name for name in short if name not in taken), whole)
        taken.add(name)
        named.append(replace(spec, name=name))
    return tuple(named)


def _rows(table: Table) -> list[Table]:
    return table.tables("lane", keys.keys_of(LaneTable), _MOST_LANES_IN_A_FILE)


_MODELS = Codec(_read_models, lambda specs, folder: [references.relative(spec.reference, folder) for spec in specs])
_LANES = keys.tables_of(LaneTable, _MOST_LANES_IN_A_FILE)._replace(
    read=lambda table, _: tuple(map(_read_lane, _rows(table)))
)


@dataclass(frozen=True)
class Setup(Tables):
    """A set-up holds the lanes, and the scene's tables, which each lane takes unless it has its own."""

    models: tuple[LaneTable, ...] | None = key(_MODELS, None, compare=False)
    specs: tuple[LaneTable, ...] | None = key(_LANES, None, name="lane", excludes=("models",), compare=False)
    rate: float = key(keys.number(*RATES), 60.0)
    watch: str = key(keys.TEXT, "")
    lanes: tuple[LaneSetup, ...] = ()

    def __getstate__(self) -> dict[str, object]:
        """Leave the plots out when the set-up is pickled for another process, because they hold functions."""
        return {name: value for name, value in vars(self).items() if name != "plots"}

    @cached_property
    def plots(self) -> dict[str, Plot]:
        """Return every plot by its name, each fitted to these lanes."""
        systems = [lane.system for lane in self.lanes]
        return {name: plot.made_for(plot, systems) if plot.made_for else plot for name, plot in PLOTS.items()}

    @property
    def bodies(self) -> list[Body]:
        return list({id(lane.body): lane.body for lane in self.lanes}.values())

    @cached_property
    def workers(self) -> tuple[UserCode | Live, ...]:
        """Return the models that step in other processes, which a frame must not wait for."""
        return tuple(worker for lane in self.lanes if (worker := lane.spec.model.code or lane.spec.model.live))

    @cached_property
    def may_be_slow(self) -> bool:
        """Return whether one step may take longer than a frame, as another process or a costly contact can."""
        return bool(self.workers) or any(lane.system.ground and lane.system.ground.law for lane in self.lanes)

    def same_as(self, other: "Setup") -> bool:
        """Return whether two set-ups are equal and also share their shapes, which equality overlooks."""
        return self == other and all(a.body.shape is b.body.shape for a, b in zip(self.lanes, other.lanes, strict=True))

    def predecessors(self, earlier: "Setup") -> list[int]:
        """Return the index of the earlier lane that each lane takes over from.

        That is the lane with the same name. Failing that, it is the lane at the same index if the number of lanes is
        unchanged, and otherwise the last lane.
        """
        by_name = {lane.spec.name: index for index, lane in enumerate(earlier.lanes)}
        same_count = len(self.lanes) == len(earlier.lanes)
        return [by_name.get(lane.spec.name, index if same_count else -1) for index, lane in enumerate(self.lanes)]

    def continues(self, earlier: "Setup") -> bool:
        """Return whether a run of the earlier set-up can become this one without restarting."""
        pairs = zip(self.lanes, self.predecessors(earlier), strict=True)
        return self.rate == earlier.rate and all(lane.continues(earlier.lanes[index]) for lane, index in pairs)


def read_setup(table: Table, known: Sequence[LaneSetup]) -> Setup:
    """Read a scene's tables, and build and check each of its lanes. The files of a `known` lane are not read again."""
    setup = keys.read(Setup, table)
    specs = _lane_specs(setup, table)
    lanes = _build_lanes(setup, specs, table, known)
    _check_watch(setup.watch, lanes, table)
    # Lanes that give nothing but a model are written back as the shorter `models` list.
    if not setup.specs or specs == _with_names([_default_spec(spec.reference) for spec in specs]):
        return replace(setup, models=specs, specs=None, lanes=lanes)
    return replace(setup, models=None, specs=specs, lanes=lanes)


def _lanes_key(table: Table) -> str:
    """Return the key with which this scene lists its lanes."""
    return "lane" if "lane" in table else "models"


def _lane_specs(setup: Setup, table: Table) -> tuple[LaneTable, ...]:
    """Return a named table for each lane, from [[lane]], from `models`, or by default."""
    if setup.specs:
        return _with_names(setup.specs)
    if setup.models is None:
        default_models = ("turns",) if setup["turn"] else ("decoupled", "euler")
        return _with_names([_default_spec(model) for model in default_models])
    if not setup.models:
        raise table.expected(_lanes_key(table), 'at least one model, such as ["euler"]')
    return _with_names(setup.models)


def _build_lanes(
    setup: Setup, specs: Sequence[LaneTable], table: Table, known: Sequence[LaneSetup]
) -> tuple[LaneSetup, ...]:
    """Build and check a lane for each spec. Bodies and models are reused from the `known` lanes where they can be."""
    known_bodies = list({id(lane.body): lane.body for lane in known}.values())  # Each body is listed once.
    known_specs = [lane.spec for lane in known]
    # A lane's row is the table that its errors point to: its [[lane]], or the scene's if it has none.
    rows = _rows(table) if setup.specs else [table] * len(specs)
    lanes: dict[str, LaneSetup] = {}
    built: dict[tuple[Any, ...], LaneSetup] = {}  # Lanes with the same tables share what is built from them.
    for spec, row in zip(specs, rows, strict=True):
        if spec.name in lanes:
            problem = f"two lanes are named {shown(spec.name)}. Give each [[lane]] its own name."
            raise table.error(_lanes_key(table), problem)
        inputs = _build_inputs(spec)
        if inputs not in built:
            # A table's holder is the lane's row if the lane has its own copy, and otherwise the scene.
            holders = {name: row if name in spec.given else table for name in keys.keys_of(Tables)}
            built[inputs] = _build_lane(spec, Tables(**setup.given | spec.given), holders, known_bodies, setup.watch)
        lane = replace(built[inputs], spec=spec)
        lane = _with_start(lane, row, holder=row if spec.start else table)
        lane = _with_model(lane, row, _where_the_model_is_named(row, table), known_specs)
        _check_model(lane, row, table)
        lanes[spec.name] = lane
    return tuple(lanes.values())


def _build_inputs(spec: LaneTable) -> tuple[Any, ...]:
    """Return a lane's own tables and the shape files that they name, which the equality of tables overlooks."""
    body_files = spec.body and (spec.body.shape, spec.body.mesh)
    limb_files = [limb.shape for limb in spec["limb"] or ()]
    return (*spec.given.items(), (body_files, *limb_files))


def _where_the_model_is_named(row: Table, table: Table) -> str:
    if row is table:
        return row.where("models")
    return row.where("recording" if "recording" in row else "model")


def _check_model(lane: LaneSetup, row: Table, table: Table) -> None:
    """Raise an InputError if the lane's model cannot step its system."""
    if lane.spec.rate and lane.members:
        raise row.error("rate", "a crowd steps with the clock. Use substeps in its place, or the scene's own rate.")
    if reason := lane.refusal(lane.spec.model):
        model = references.lane_names(lane.spec.reference)[0]
        alternative = next((name for name, other in MODELS.items() if not lane.refusal(other)), "euler")
        raise table.error(
            _lanes_key(table), f"{model} cannot describe this scene: {reason}. Use {alternative} instead."
        )


def _check_watch(watch: str, lanes: Sequence[LaneSetup], table: Table) -> None:
    limb_names = [lane.system.bodies[limb.place].name for lane in lanes for limb in lane.limbs]
    if watch.strip().lower() not in ("", "body", *limb_names):
        raise table.error("watch", unknown("limb", watch, ["body", *dict.fromkeys(limb_names)]))


def _build_lane(spec: LaneTable, tables: Tables, holders: Holders, known: Sequence[Body], watch: str) -> LaneSetup:
    """Build a lane's body, system and starting state. `holders` says where each table was written, for errors."""
    implied = implied_tables(tables)
    tables = replace(tables, **{implication.name: implication.table for implication in implied})  # type: ignore[arg-type]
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
    body = body_of(tables, holders, known)
    tables = with_rows_from_the_part_list(tables, holders, body)
    context = build_system(body, tables, holders, {implication.name: implication.cause for implication in implied})
    context = context.with_system(watched=_watched_body_index(context, watch))
    initial_state = starting_state(context.system, context.start)
    return LaneSetup(spec, tables, body, context.system, initial_state, context.start, context.limbs, context.warnings)


def _watched_body_index(context: BuildContext, name: str) -> int:
    """Return the index of the limb with this name. A lane without it watches its body, or a stand's last limb."""
    bodies = context.system.bodies
    if named := [limb.place for limb in context.limbs if bodies[limb.place].name == name.strip().lower()]:
        return named[-1]
    if is_on_a_stand(context.system):
        with_mass = [limb.place for limb in context.limbs if bodies[limb.place].mass]
        return with_mass[-1]
    return 0


def _with_start(lane: LaneSetup, row: Table, holder: Table) -> LaneSetup:
    """Return the lane with its own `omega` applied and its start checked. `holder` is the table that has [start]."""
    table = lane.start_table
    start = lane.start

    def refuse(key: str, problem: str) -> InputError:
        if key == "omega" and lane.spec.omega:
            return row.error(key, problem)
        return holder.error("start.rates" if key == "omega" and not table.omega else f"start.{key}", problem)

    if lane.spec.omega:
        lane_start = lane.given_start._replace(omega=scale(lane.spec.omega, table.unit))
        _check_spin(row, "omega", lane_start)
        start = starting_state(lane.system, lane_start)
    for kind in lane.kinds:
        if kind.check_start:
            start = kind.check_start(lane.system, start, refuse)
    return replace(lane, start=start)


def _with_model(lane: LaneSetup, row: Table, where: str, known: Sequence[LaneTable]) -> LaneSetup:
    """Return the lane with the user's code or log loaded, if it names one. A recording starts as it was logged.

    `where` is the key that an error names. The file of a `known` lane is not read again.
    """
    start = lane.system.own(lane.start)
    if not (model := load_model(lane.spec, start, row, where, known)):
        return lane
    spec = replace(lane.spec, loaded=model)
    logged = lane.start
    if model.recording:
        logged = lane.system.principal(model.recording.at(0))._replace(position=start.position, velocity=start.velocity)
    return replace(lane, spec=spec, start=logged, recording_warnings=tuple(recording_warnings(spec, start)))


def _check_spin(table: Table, name: str, start: State) -> None:
    if (spin := length(start.omega)) > SPIN_LIMIT:
        raise table.error(name, f"a spin of {spin:,.6g} rad/s is over the limit of {SPIN_LIMIT:,g} rad/s. Lower it.")
