"""Declares the tables that say what a lane simulates, key by key, as a file gives them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar

from ..bodies.tables import CommonTables
from ..formats import keys
from ..formats.keys import Codec, key
from ..formats.log_units import Units
from ..formats.table import Document
from ..formats.units import SPIN_UNITS, TIME_UNITS
from ..kinds import KINDS
from ..physics.rotation import Vec
from ..physics.solvers.models import Model
from . import references
from .measures import CURVES, MARKERS, CurveTable, MarkerTable
from .models import MODELS

Class = TypeVar("Class", bound=type)


def _with_a_table_for_each_kind(tables: Class) -> Class:
    for kind in KINDS:
        tables.__annotations__[kind.name] = kind.table
        setattr(tables, kind.name, key(kind.codec, None))
    return tables


@dataclass(frozen=True, kw_only=True)
@_with_a_table_for_each_kind
class Tables(CommonTables):
    """A scene has these tables for all its lanes, and a lane may have any of them in place of the scene's."""

    @cached_property
    def given(self) -> Document:
        """Return the tables that are present, by name."""
        return {name: table for name in keys.keys_of(Tables) if (table := self[name]) is not None}


_SOURCE = Codec(
    lambda table, name: references.resolved(table.text(name), table.folder, table.where(name)), references.relative
)


@dataclass(frozen=True)
class LaneTable(Tables):
    """A lane table holds the keys of one [[lane]]: its model or recording, and any tables of its own."""

    model_name: str = key(_SOURCE, "", name="model")
    name: str = key(keys.TEXT, "")
    title: str = key(keys.TEXT, "")
    substeps: int = key(keys.whole_number(1, 1000), 1)
    rate: float | None = key(keys.number(1, 100_000), None, excludes=("substeps",))
    omega: Vec | None = key(keys.vector(), None)
    recording: str = key(_SOURCE, "", excludes=("model",))
    frame: str | None = key(keys.one_of("frame", ("body", "world")), None)
    time_units: str | None = key(keys.one_of("unit", TIME_UNITS), None)
    units: str | None = key(keys.one_of("unit", SPIN_UNITS), None)
    since: float | None = key(keys.number(), None, name="from")
    until: float | None = key(keys.number(), None)
    markers: tuple[MarkerTable, ...] | None = key(MARKERS, None, name="marker")
    curves: tuple[CurveTable, ...] | None = key(CURVES, None, name="curve")
    loaded: Model | None = None  # The model, if it is not built in.

    def with_source(self, reference: str) -> Self:
        """Return the lane with another model or recording, and without the keys that described its old log."""
        plain = replace(self, frame=None, time_units=None, units=None, since=None, until=None, loaded=None)
        if references.is_recording(reference):
            return replace(plain, model_name="", recording=reference)
        return replace(plain, model_name=reference, recording="")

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
