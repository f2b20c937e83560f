"""Declares a file's keys as fields of a dataclass, each with limits and a way to be read and written."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..physics.rotation import Vec, length
from .table import HUGE, Document, Table

Keyed = TypeVar("Keyed")


class Codec(NamedTuple):
    """A pair of functions that read a key's value from a table and convert the value back for writing."""

    read: Callable[[Table, str], Any]
    # The second argument is the folder that paths are relative to.
    write: Callable[[Any, Path | None], Any] = lambda value, _: value
    dataclass: type | None = None  # The dataclass of a value that is itself a table of keys.
    is_an_array: bool = False  # Whether the value is an array of tables.


class Slider(NamedTuple):
    """The slider that sets a key. A vector has a slider for each axis, and `tip` has a {} for the axis's name."""

    label: str
    tip: str
    unit: str = ""
    span: tuple[float, float] = (0.0, 1.0)
    # This function returns a typical size for the value, given the lane and the table. If it is set, `span` is in
    # multiples of a round number that suits both that size and the value.
    typical_size: Callable[[Any, Any], float] | None = None
    role: str = "quiet"  # The slider's colour in the palette.
    picks_an_axis: bool = False  # Whether a direction is chosen from x, y and z, instead of by sliders.


class Key(NamedTuple):
    """The declaration of one key: the name in a file, the dataclass's attribute, and how the key is handled."""

    name: str
    attribute: str
    codec: Codec
    default: Any
    excludes: tuple[str, ...]  # The keys that cannot be given together with this key.
    displaces: tuple[str, ...]  # The other keys that are dropped when this key changes.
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
    # The attribute's name is not known yet, so `keys_of` fills it in.
    declared = Key(name, "", codec, default, excludes, displaces, restarts, slider)
    return field(default=default, compare=compare, metadata={Key: declared})


def keys_of(kind: type) -> dict[str, Key]:
    """Return the keys that a dataclass declares, by their names in a file."""
    if kind not in _declared:
        keys = {}
        for item in fields(kind):
            if declared := item.metadata.get(Key):
                name = declared.name or item.name
                keys[name] = declared._replace(name=name, attribute=item.name)
        _declared[kind] = keys
    return _declared[kind]


def read(kind: type[Keyed], table: Table, **others: Any) -> Keyed:
    """Build a dataclass from a table. `others` gives the fields that no key sets, and values for absent keys."""
    for key in keys_of(kind).values():
        for other in key.excludes:
            table.exclude(key.name, other)
        is_required = key.default is MISSING and key.attribute not in others
        if key.name in table or is_required:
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
    """Return the document with its keys stripped and in lower case, since keys match in any letter case."""
    return {name.strip().lower(): value for name, value in document.items()}


def merged(keys: dict[str, Key], document: Document, changes: Document) -> Document:
    """Return the document with these changes applied, merging nested tables key by key.

    A value of None removes its key. A value of false removes an optional key.

    `keys` holds the declarations of the keys that this table may have, as `keys_of` returns them.
    """
    changes = tidied(changes)
    # Drop the old keys that a changed key excludes or displaces, and those that themselves exclude a changed key.
    dropped = {other for name in changes.keys() & keys for other in keys[name].excludes + keys[name].displaces}
    dropped |= {key.name for key in keys.values() if changes.keys() & key.excludes}
    result = {name: value for name, value in document.items() if name not in dropped}
    for name, value in changes.items():
        if isinstance(value, dict) and name in keys and isinstance(old := result.get(name, {}), dict):
            inner_kind = keys[name].codec.dataclass
            value = merged(keys_of(inner_kind) if inner_kind else {}, old, value)
        optional = name in keys and (keys[name].codec.dataclass or keys[name].default is None)
        if value is False and optional:
            # An empty array also overrides the tables of a part list.
            value = [] if keys[name].codec.is_an_array else None
        result[name] = value
    return {name: value for name, value in result.items() if value is not None}


TEXT = Codec(Table.text)
FLAG = Codec(lambda table, name: table.flag(name, default=False))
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
    return Codec(lambda table, name: table.whole_number(name, default=low, low=low, high=high))


def vector(low: float = -HUGE, high: float = HUGE) -> Codec:
    return Codec(lambda table, name: table.vector(name, None, low, high))


def one_of(kind: str, known: Iterable[str]) -> Codec:
    """Return the codec of a key whose value is a single known name. `kind` says what such a name is, in errors."""
    return Codec(lambda table, name: table.name(name, kind, known))


def some_of(kind: str, known: Iterable[str]) -> Codec:
    """Return the codec of a key whose value is a list of known names. Repeated names are dropped."""
    return Codec(lambda table, name: tuple(dict.fromkeys(table.names(name, kind, known))), lambda names, _: list(names))


def table_of(kind: type) -> Codec:
    """Return the codec of a key whose value is a table that is read into this dataclass."""
    return Codec(lambda table, name: read(kind, table.table(name, keys_of(kind))), written, kind)


def tables_of(kind: type, most: int) -> Codec:
    """Return the codec of a key whose value is an array of up to `most` tables, each read into this dataclass."""
    return Codec(
        lambda table, name: tuple(read(kind, row) for row in table.tables(name, keys_of(kind), most, least=0)),
        lambda items, folder: [written(item, folder) for item in items],
        is_an_array=True,
    )
