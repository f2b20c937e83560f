"""Declares a file's keys as fields of a dataclass, each with its limits and how it is read and
written.
"""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..physics.rotation import Vec, length
from .table import HUGE, Document, Table

Keyed = TypeVar("Keyed")


class Codec(NamedTuple):
    read: Callable[[Table, str], Any]
    write: Callable[[Any, Path | None], Any] = lambda value, _: value  # given the folder that paths start from
    of: type | None = None  # the dataclass, for a table of keys
    is_a_row: bool = False  # whether the value is an array of tables


class Slider(NamedTuple):
    """The slider that sets a key. A vector has a slider for each axis, and its tip has a {} for the
    axis's name.
    """

    label: str
    tip: str
    unit: str = ""
    span: tuple[float, float] = (0.0, 1.0)
    # Returns a typical size for the value, given the lane and the table. If it is set, `span` is in multiples of
    # a round number that suits both that size and the value.
    natural: Callable[[Any, Any], float] | None = None
    role: str = "quiet"
    picks_an_axis: bool = False  # a direction is then chosen from x, y and z


class Key(NamedTuple):
    name: str
    attribute: str
    codec: Codec
    default: Any
    excludes: tuple[str, ...]  # keys that cannot stand beside it
    displaces: tuple[str, ...]  # keys that a change to it also drops
    # Whether a change to the key restarts the run. A function picks out the part of the value that does.
    restarts: bool | Callable[[Any], object]
    slider: Slider | None


_declared: dict[type, dict[str, Key]] = {}


def key(
    codec: Codec,
    default: Any = MISSING,
    *,
    name: str = "",
    excludes: tuple[str, ...] = (),
    displaces: tuple[str, ...] = (),
    compare: bool = True,
    restarts: bool | Callable[[Any], object] = False,
    slider: Slider | None = None,
) -> Any:
    """Declare a dataclass field that a file sets. A key with no default is required."""
    declared = Key(name, "", codec, default, excludes, displaces, restarts, slider)
    return field(default=default, compare=compare, metadata={Key: declared})


def keys_of(kind: type) -> dict[str, Key]:
    if kind not in _declared:
        found = [(item.name, item.metadata[Key]) for item in fields(kind) if Key in item.metadata]
        _declared[kind] = {key.name or name: key._replace(name=key.name or name, attribute=name) for name, key in found}
    return _declared[kind]


def read(kind: type[Keyed], table: Table, **others: Any) -> Keyed:
    """Build a dataclass from a table. `others` gives the fields that no key sets, and values for
    absent keys.
    """
    for key in keys_of(kind).values():
        for other in key.excludes:
            table.exclude(key.name, other)
        if key.name in table or (key.default is MISSING and key.attribute not in others):
            others[key.attribute] = key.codec.read(table, key.name)
    return kind(**others)


def written(item: object, folder: Path | None = None, defaults: bool = False) -> Document:
    """Return a dataclass's keys as a document, leaving out None values and, unless asked, defaults.

    Paths are written relative to `folder`, or in full if there is no folder.
    """
    values = ((key, getattr(item, key.attribute)) for key in keys_of(type(item)).values())
    return {
        key.name: key.codec.write(value, folder)
        for key, value in values
        if value is not None and (defaults or value != key.default)
    }


def restarting_values(item: object) -> tuple[object, ...]:
    """Return the values in a table, or a tuple of tables, that restart a run when they change."""
    if isinstance(item, tuple):
        return tuple(filter(None, map(restarting_values, item)))
    values = ((key.restarts, getattr(item, key.attribute)) for key in keys_of(type(item)).values() if key.restarts)
    return tuple(restarts(value) if callable(restarts) else value for restarts, value in values)


def tidied(document: Document) -> Document:
    """Return the document with its keys stripped and in lower case, since keys match in any letter
    case.
    """
    return {name.strip().lower(): value for name, value in document.items()}


def merged(keys: dict[str, Key], document: Document, changes: Document) -> Document:
    """Return the document with these changes applied, merging nested tables key by key.

    A value of None removes its key. A value of false removes an optional key.
    """
    changes = tidied(changes)
    dropped = {other for name in changes.keys() & keys for other in keys[name].excludes + keys[name].displaces}
    dropped |= {key.name for key in keys.values() if changes.keys() & key.excludes}
    result = {name: value for name, value in document.items() if name not in dropped}
    for name, value in changes.items():
        if isinstance(value, dict) and name in keys and isinstance(old := result.get(name, {}), dict):
            inner = keys[name].codec.of
            value = merged(keys_of(inner) if inner else {}, old, value)
        optional = name in keys and (keys[name].codec.of or keys[name].default is None)
        if value is False and optional:
            value = [] if keys[name].codec.is_a_row else None  # An empty row also overrides a part list's.
        result[name] = value
    return {name: value for name, value in result.items() if value is not None}


TEXT = Codec(Table.text)
FLAG = Codec(lambda table, name: table.flag(name, False))
POSITIVE = Codec(Table.positive)
ORIENTATION = Codec(Table.orientation)
MATRIX = Codec(Table.matrix)


def _read_direction(table: Table, name: str) -> Vec:
    if not length(axis := table.vector(name)) > 1e-60:
        raise table.error(name, "zero has no direction. Give one, such as [0, 0, 1].")
    return axis


DIRECTION = Codec(_read_direction)


def number(low: float = -HUGE, high: float = HUGE) -> Codec:
    return Codec(lambda table, name: table.number(name, None, low, high))


def whole_number(low: int, high: int) -> Codec:
    return Codec(lambda table, name: table.whole_number(name, low, low, high))


def vector(low: float = -HUGE, high: float = HUGE) -> Codec:
    return Codec(lambda table, name: table.vector(name, None, low, high))


def one_of(kind: str, known: Iterable[str]) -> Codec:
    return Codec(lambda table, name: table.name(name, kind, known))


def some_of(kind: str, known: Iterable[str]) -> Codec:
    return Codec(lambda table, name: tuple(dict.fromkeys(table.names(name, kind, known))), lambda names, _: list(names))


def table_of(kind: type) -> Codec:
    return Codec(lambda table, name: read(kind, table.table(name, keys_of(kind))), written, kind)


def tables_of(kind: type, most: int) -> Codec:
    return Codec(
        lambda table, name: tuple(read(kind, row) for row in table.tables(name, keys_of(kind), most, least=0)),
        lambda items, folder: [written(item, folder) for item in items],
        is_a_row=True,
    )
