"""These controls add a force or a strike from the sidebar, and change it there."""

from math import sqrt

from ...formats import keys
from ...formats.table import Document
from ...physics.contact import STANDARD_GRAVITY
from ...physics.hints import is_on_a_stand, total_mass
from ...physics.rotation import ZERO, add, cross, length, scale, to_world, unit
from ...physics.supports import Floating
from ..form import Form, LaneParts
from .table import PushTable

_MOST_ROWS = 4  # Only this many rows get sliders.


def _rounded(vector: tuple[float, ...]) -> list[float]:
    """Round a vector to two figures, with zero for each component that is small beside the greatest."""
    least = 0.05 * max(map(abs, vector))
    return [float(f"{part:.2g}") if abs(part) > least else 0.0 for part in vector]


def _first_push(lane: LaneParts, per_kg: float) -> Document:
    """Return a push across the far end of the body, or at the centre of the watched limb if the body is a stand.

    The push's size is `per_kg` times the mass, so `per_kg` is an acceleration for a force and a speed for a strike.
    """
    system = lane.system
    if is_on_a_stand(system):
        limb = system.bodies[system.watched]
        return {"on": limb.name, "world": _rounded((per_kg * limb.mass, 0.0, 0.0))}
    figure = lane.body.figure
    end = scale(figure.farthest, 0.8 * figure.radius)
    across = cross(to_world(system.own(lane.start).q, end), (0.0, 1.0, 0.0))
    direction = unit(across) if length(across) else (1.0, 0.0, 0.0)
    # This undoes the shift that `BuildContext.point` adds to every point of a table.
    at = add(add(end, lane.body.origin, -1), lane.body.center_of_mass or ZERO, -1)
    return {"at": _rounded(at), "world": _rounded(scale(direction, per_kg * total_mass(system)))}


def _with_a_row(lane: LaneParts, name: str, row: Document) -> Document:
    """Return the changes that add one row to a lane's forces or strikes."""
    changes: Document = {name: [*map(keys.written, lane.tables[name] or ()), row]}
    turns_on_the_spot = type(lane.system.support) is Floating and not lane.tables["orbit"]
    if turns_on_the_spot:
        # A push will move the body, so it has to start clear of the floor.
        height = float(f"{1.25 * lane.figure.radius:.2g}")
        changes |= {"flight": {"gravity": 0}, "start": {"position": (0.0, 0.0, height)}}
    return changes


def first_force(lane: LaneParts) -> Document:
    """Return the changes that add a gentle force, which acts for half a second."""
    return _with_a_row(lane, "force", _first_push(lane, 0.05 * STANDARD_GRAVITY) | {"from": 0.5, "until": 1.0})


def first_strike(lane: LaneParts) -> Document:
    """Return the changes that add a gentle strike."""
    speed = 0.1 * sqrt(STANDARD_GRAVITY * lane.figure.radius)
    return _with_a_row(lane, "strike", _first_push(lane, speed) | {"time": 0.5})


def controls(name: str, form: Form) -> None:
    """Draw the sliders of each [[force]] or each [[strike]]. `name` says which of the two."""
    rows = form.lane.tables[name]
    unit_name = "N" if name == "force" else "N·s"
    for index, row in enumerate(rows[:_MOST_ROWS]):
        heading = f"{name.capitalize()} {index + 1}"
        with form.ui.scope(heading):
            removed = form.ui.removable(f"{heading} ({unit_name}, m)", name)
            changes = _sliders(form, heading, row, "F" if name == "force" else "P")
        if removed or changes:
            written = list(map(keys.written, rows))
            if removed:
                del written[index]
            else:
                written[index] = written[index] | changes
            # A strike that is already past could show its change only from the start.
            form.edit({name: written}, afresh=name == "strike")


def _sliders(form: Form, heading: str, row: PushTable, symbol: str) -> Document:
    """Draw sliders for each vector that this row gives, and return the keys that were changed."""
    ui = form.ui
    changes = {}
    # Each entry has a key, its label, the least reach of its sliders, and their tip.
    vectors = (
        ("world", symbol, 1e-6, "Its part along the world's {}."),
        ("body", symbol, 1e-6, "Its part along the body's own {}."),
        ("at", "r", form.lane.figure.radius, "Where it acts, along the body's own {}."),
        ("offset", "r", form.lane.figure.radius, "Where it acts, from the centre of mass along the world's {}."),
    )
    for name, label, least, tip in vectors:
        if value := getattr(row, name):
            reach = ui.slider_limit(f"{heading} {name}", max(map(abs, value)), least)
            if changed := ui.vector(label, value, (-reach, reach), tip, in_body=name in ("body", "at")):
                changes[name] = changed
    return changes
