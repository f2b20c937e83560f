"""Writes and reads a page's address, which holds the values that the student has changed in the slide's scene.

The text is JSON in the shape of a scene file. A null removes its key, and a row of tables is changed by index.
"""

import json
from typing import Any

from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document, Table
from ..scene.scene import MOST_LANES, TOP_KEYS, Scene, read_scene
from ..scene.setup import Setup
from ..scene.write import document_of

_SHARED_KEYS = {"speed", *keys.keys_of(Setup)}
_UNUSABLE = "The changes in this address do not fit this slide, so it is shown as its author made it."


def _shared_values(scene: Scene) -> Document:
    """Return the values that a student can change, in the types that JSON gives back."""
    values = {name: value for name, value in document_of(scene).items() if name in _SHARED_KEYS}
    return dict(json.loads(json.dumps(values)))


def _by_index(rows: list[Any]) -> Document:
    return {str(index): row for index, row in enumerate(rows)}


def _difference(old: Any, new: Any) -> Any:
    """Return what `_patched` needs to turn `old` into `new`.

    For two tables, that is the difference for each key that changed, with None for a key that was removed. Lists of
    equally many tables are compared as tables keyed by index. Any other value is given whole.
    """
    are_rows = isinstance(old, list) and isinstance(new, list) and all(isinstance(row, dict) for row in old + new)
    if are_rows and len(old) == len(new):
        return _difference(_by_index(old), _by_index(new))
    if isinstance(old, dict) and isinstance(new, dict):
        changed = (name for name in old | new if old.get(name) != new.get(name))
        return {name: _difference(old.get(name), new.get(name)) for name in changed}
    return new


def _patched(old: Any, difference: Any) -> Any:
    """Return `old` with a result of `_difference` applied to it."""
    if isinstance(difference, dict) and isinstance(old, list):
        return list(_patched(_by_index(old), difference).values())
    if isinstance(difference, dict) and isinstance(old, dict):
        merged = old | {name: _patched(old.get(name), value) for name, value in difference.items()}
        return {name: value for name, value in merged.items() if value is not None}
    return difference


def changes_between(original: Scene, edited: Scene) -> str:
    """Return the text for the address, which is empty if the scenes have the same values."""
    difference = _difference(_shared_values(original), _shared_values(edited))
    return json.dumps(difference, separators=(",", ":"), ensure_ascii=False) if difference else ""


def scene_with(original: Scene, changes: str) -> Scene:
    """Return the scene that an address describes. Anyone may have written the address, so it is checked like a file."""
    try:
        difference = json.loads(changes)
        if not isinstance(difference, dict) or difference.keys() - _SHARED_KEYS:
            raise InputError(_UNUSABLE)
        table = Table(_patched(document_of(original), difference), "The address", TOP_KEYS)
        scene = read_scene(table, original.path, original.lanes, original.flights)
    except (ValueError, RecursionError) as error:
        raise InputError(_UNUSABLE) from error
    if len(scene.lanes) > max(len(original.lanes), MOST_LANES):
        raise InputError(_UNUSABLE)
    return scene
