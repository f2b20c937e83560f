"""The tables that say what a lane simulates, key by key, as a file gives them."""

from dataclasses import dataclass, replace
from math import degrees, radians, tau
from pathlib import Path
from typing import Self

from ..formats import keys
from ..formats.files import locate, reference_to, user_path
from ..formats.keys import Codec, key
from ..formats.log_columns import SPIN_UNITS, TIME_UNITS
from ..formats.log_units import Units
from ..formats.table import HUGE, Document, Table
from ..physics.angles import ANGLE_NAMES, angles_of, orientation_from, rates_of, state_from
from ..physics.rotation import IDENTITY, ZERO, Quat, Vec, length, scale
from ..physics.solvers.models import MODELS, Model
from ..physics.state import State
from ..physics.torques import APPLIED, Applied, Pulse
from ..shapes.shape import METRES_PER
from . import references

MOST_PULSES, MOST_WHEELS = 1000, 8
RADIANS_A_SECOND = {"rad/s": 1.0, "deg/s": tau / 360, "rpm": tau / 60, "rev/s": tau}


def _shape_path(table: Table, name: str) -> Path | None:
    text = table.text(name)
    return locate(text, "shape", "models", table.folder, table.where(name)) if text else None


def _reference(path: Path, folder: Path | None) -> str:
    return reference_to(path, "models", folder)


_SHAPE = Codec(_shape_path, _reference)
_MESH = Codec(lambda table, name: user_path(table.text(name), table.folder), _reference)
_OF_THE_OLD_SHAPE = ("units", "inertia", "tensor", "products")


@dataclass(frozen=True)
class BodyTable:
    inertia: Vec | None = key(keys.vector(1 / HUGE), None, displaces=("products",))
    tensor: tuple[Vec, Vec, Vec] | None = key(keys.MATRIX, None, excludes=("inertia",))
    products: str | None = key(keys.one_of("convention", ("tensor", "integrals")), None)
    # One file has many paths, so it is the shapes that are compared, once they are read.
    shape: Path | None = key(_SHAPE, None, displaces=_OF_THE_OLD_SHAPE, compare=False)
    mesh: Path | None = key(_MESH, None, excludes=("shape",), displaces=_OF_THE_OLD_SHAPE, compare=False)
    units: str | None = key(keys.one_of("unit", METRES_PER), None)
    axes: str | None = key(keys.one_of("choice of axes", ("principal", "own", "tensor")), None)
    mass: float | None = key(keys.POSITIVE, None)


def _read_angles(table: Table, name: str) -> Vec:
    parts = table.table(name, ANGLE_NAMES)
    theta, psi, phi = (parts.number(angle, 0, -1e9, 1e9) for angle in ANGLE_NAMES)
    return (theta, psi, phi)


def named_angles(triple: Vec, _: object = None) -> Document:
    return dict(zip(ANGLE_NAMES, triple, strict=True))


_ANGLES = Codec(_read_angles, named_angles)


@dataclass(frozen=True)
class StartTable:
    omega: Vec | None = key(keys.vector(), None)
    rates: Vec | None = key(_ANGLES, None, excludes=("omega", "orientation"))
    orientation: Quat | None = key(keys.ORIENTATION, None)
    angles_deg: Vec | None = key(_ANGLES, None, excludes=("orientation",))
    units: str = key(keys.one_of("unit of spin", RADIANS_A_SECOND), "rad/s")

    @property
    def unit(self) -> float:
        """In rad/s."""
        return RADIANS_A_SECOND[self.units]

    @property
    def angles(self) -> Vec:
        theta, psi, phi = map(radians, self.angles_deg or ZERO)
        return (theta, psi, phi)

    @property
    def state(self) -> State:
        """In the body's own axes."""
        if self.omega is None:
            return state_from(self.angles, scale(self.rates or ZERO, self.unit))
        q = orientation_from(self.angles) if self.angles_deg else self.orientation or IDENTITY
        return State(q, scale(self.omega, self.unit))

    def in_angles(self, omega: Vec | None = None) -> tuple[Vec, Vec]:
        """As `angles_deg` and `rates`, however it was given. A lane's `omega` takes the place of its spin."""
        angles = self.angles if self.angles_deg else angles_of(self.state.q)
        theta, psi, phi = map(degrees, angles)
        spin = omega or self.omega
        return self.angles_deg or (theta, psi, phi), rates_of(angles, spin) if spin else self.rates or ZERO


def _read_torques(table: Table, name: str) -> tuple[Applied, ...]:
    given = table.table(name, [kind.key for kind in APPLIED])
    terms = (
        kind(given.vector(kind.key, kind.off) if isinstance(kind.off, tuple) else given.number(kind.key, kind.off, 0))
        for kind in APPLIED
    )
    return tuple(term for term in terms if term.value != term.off)


_TORQUES = Codec(_read_torques, lambda terms, _: {term.key: term.value for term in terms})


@dataclass(frozen=True)
class PivotTable:
    center_of_mass: Vec | None = key(keys.vector(-1e9, 1e9), None)
    gravity: float = key(keys.number(0), 9.81)


@dataclass(frozen=True)
class PulseTable:
    start: float = key(keys.number(0, 1e9), name="from")
    end: float = key(keys.number(0, 1e9), name="until")
    body: Vec | None = key(keys.vector(), None)
    world: Vec | None = key(keys.vector(), None)

    @property
    def term(self) -> Pulse:
        return Pulse(self.start, self.end, self.body or ZERO, self.world or ZERO)


def _read_direction(table: Table, name: str) -> Vec:
    if not length(axis := table.vector(name)) > 1e-60:
        raise table.error(name, "zero has no direction. Give one, such as [0, 0, 1].")
    return axis


def _read_spin_up(table: Table, name: str) -> tuple[float, float]:
    start, end = table.numbers(name, 2, None, 0, 1e9)
    if not end >= start + 1e-6:
        raise table.error(name, f"it must end after it starts, at {start:g} s. Put the earlier time first.")
    return (start, end)


@dataclass(frozen=True)
class DamperTable:
    inertia: float = key(keys.POSITIVE)
    friction: float = key(keys.number(0))


@dataclass(frozen=True)
class WheelTable:
    axis: Vec = key(Codec(_read_direction))
    momentum: float = key(keys.number())
    spin_up: tuple[float, float] | None = key(Codec(_read_spin_up), None)


@dataclass(frozen=True)
class OrbitTable:
    period: float = key(keys.number(1e-3, 1e12))
    eccentricity: float = key(keys.number(0, 0.9), 0.0)


@dataclass(frozen=True)
class AxleTable:
    axis: Vec = key(Codec(_read_direction))


@dataclass(frozen=True, kw_only=True)
class Tables:
    """A scene has these for all its lanes, and a lane may have any of them in place of the scene's."""

    body: BodyTable | None = key(keys.table_of(BodyTable), None)
    start: StartTable | None = key(keys.table_of(StartTable), None)
    torque: tuple[Applied, ...] | None = key(_TORQUES, None)
    pivot: PivotTable | None = key(keys.table_of(PivotTable), None)
    pulse: tuple[PulseTable, ...] | None = key(keys.tables_of(PulseTable, MOST_PULSES), None)
    damper: DamperTable | None = key(keys.table_of(DamperTable), None)
    wheel: tuple[WheelTable, ...] | None = key(keys.tables_of(WheelTable, MOST_WHEELS), None)
    orbit: OrbitTable | None = key(keys.table_of(OrbitTable), None)
    axle: AxleTable | None = key(keys.table_of(AxleTable), None)

    @property
    def given(self) -> Document:
        """The tables that are there, by name."""
        return {name: table for name in keys.keys_of(Tables) if (table := getattr(self, name)) is not None}


_SOURCE = Codec(
    lambda table, name: references.resolved(table.text(name), table.folder, table.where(name)), references.relative
)


@dataclass(frozen=True)
class LaneTable(Tables):
    model_name: str = key(_SOURCE, "", name="model")
    name: str = key(keys.TEXT, "")
    title: str = key(keys.TEXT, "")
    substeps: int = key(keys.whole_number(1, 1000), 1)
    omega: Vec | None = key(keys.vector(), None)
    recording: str = key(_SOURCE, "", excludes=("model",))
    frame: str | None = key(keys.one_of("frame", ("body", "world")), None)
    time_units: str | None = key(keys.one_of("unit", TIME_UNITS), None)
    units: str | None = key(keys.one_of("unit", SPIN_UNITS), None)
    since: float | None = key(keys.number(), None, name="from")
    until: float | None = key(keys.number(), None)
    loaded: Model | None = None  # if it is not built in

    def with_source(self, reference: str) -> Self:
        model, log = ("", reference) if references.is_recording(reference) else (reference, "")
        plain = replace(self, frame=None, time_units=None, units=None, since=None, until=None, loaded=None)
        return replace(plain, model_name=model, recording=log)

    @property
    def log_units(self) -> Units:
        return Units(self.time_units, self.units)

    @property
    def reference(self) -> str:
        return self.model_name or self.recording

    @property
    def model(self) -> Model:
        return self.loaded or MODELS[self.model_name]

    @property
    def heading(self) -> str:
        return self.title or self.model.title
