"""This module makes a kind's section of the sidebar from the sliders that its keys declare."""

from typing import Any

from ..formats import keys
from ..formats.keys import Slider
from ..formats.table import Document
from ..physics.rotation import AXES, AXIS_NAMES, Vec
from .form import Form
from .kind import Kind

_AXES = {name: (name, f"Along {name}.") for name in AXIS_NAMES}
_MOST_ROWS = 8  # Only this many rows get sliders.
_SHORT_LABEL = 2  # A label of up to this many letters needs little room.


def section(kind: Kind, form: Form) -> None:
    """Draw a kind's section of the sidebar, with the kind's own controls if it has any."""
    if kind.sidebar.controls:
        kind.sidebar.controls(form)
    else:
        key_sliders(kind, form)


def key_sliders(kind: Kind, form: Form) -> None:
    """Draw the sliders that a kind's keys declare, for its table or for each of its rows."""
    tables = form.lane.tables[kind.name]
    if not kind.most_rows:  # The kind is a single table, so `tables` is that table and not a tuple of rows.
        if form.ui.removable(_heading(kind, kind.title), kind.name):
            form.edit({kind.name: None})
        if changes := _sliders(form, kind.name, tables):
            form.edit({kind.name: changes})
        return
    for index, table in enumerate(tables[:_MOST_ROWS]):
        name = f"{kind.title} {index + 1}"
        with form.ui.scope(name):
            removed = form.ui.removable(_heading(kind, name), kind.name)
            changes = _sliders(form, name, table)
        if removed or changes:
            rows = list(map(keys.written, tables))
            if removed:
                del rows[index]
            else:
                rows[index] = keys.merged(keys.keys_of(kind.table), rows[index], changes)
            form.edit({kind.name: rows})


def _heading(kind: Kind, name: str) -> str:
    units = [key.slider.unit for key in keys.keys_of(kind.table).values() if key.slider and key.slider.unit]
    return f"{name} ({', '.join(units)})" if units else name


def _sliders(form: Form, name: str, table: Any) -> Document:
    """Draw a table's sliders, with its `note` if it has one, and return the keys that were changed."""
    changes = {}
    for key in keys.keys_of(type(table)).values():
        value = getattr(table, key.attribute)
        if key.slider and isinstance(value, int | float | tuple):
            changed = _slider(form, f"{name} {key.name}", key.slider, value, table)
            if changed is not None:
                changes[key.name] = changed
    if note := getattr(table, "note", ""):
        form.ui.words(note, "quiet")
    return changes


def _slider(form: Form, name: str, slider: Slider, value: Any, table: Any) -> float | Vec | None:
    """Draw the control for one key. Return the key's new value, or None if it was not changed."""
    ui = form.ui
    if slider.picks_an_axis:
        ui.label(slider.label)
        current = AXIS_NAMES[AXES.index(value)] if value in AXES else ", ".join(f"{part:.3g}" for part in value)
        picked = ui.choice(name, current, _AXES, slider.tip)
        return AXES[AXIS_NAMES.index(picked)] if picked else None
    low, high = slider.span
    if slider.typical_size:  # The span is then in multiples of a reach that suits the value.
        size = max(map(abs, value)) if isinstance(value, tuple) else abs(value)
        reach = ui.slider_limit(name, size, slider.typical_size(form.lane, table))
        low, high = low * reach, high * reach
    if isinstance(value, tuple):
        return ui.vector(slider.label, value, (low, high), slider.tip)
    indent = 44 if len(slider.label) <= _SHORT_LABEL else 120
    return ui.number(slider.label, value, (low, high), slider.tip, slider.role, indent=indent)
