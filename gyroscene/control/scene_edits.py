"""Works out the changes to scene keys for each one-click edit of a lane's body or start."""

from ..bodies.pivot import center_for_a_new_shape
from ..bodies.start import named_angles
from ..explain.blocks import denoised
from ..formats import keys
from ..formats.table import Document
from ..formats.units import SPIN_UNITS
from ..kinds.form import with_spin
from ..kinds.kind import Kind
from ..physics.hints import is_aligned
from ..physics.inertia import ranked_axes
from ..physics.rotation import AXES, Vec, length, product, quotient, scale, to_world, with_component
from ..scene.scene import Scene
from ..scene.setup import LaneSetup, Setup
from ..scene.tables import LaneTable, Tables
from ..scene.write import with_changes
from ..shapes.library import bundled_shape

_SHARED = keys.keys_of(Tables)
_DEFAULT_SPIN = 5.0  # The spin that is given to a body at rest, in rad/s.


def routed_to_the_lane(setup: Setup, index: int, changes: Document, alone: bool = False) -> Document:
    """Return the changes, each aimed at this lane's own copy of its table if there is one, or else at the scene's.

    With `alone`, the lane is given them all.
    """
    lane = setup.lanes[index]
    # `own` names the keys that go to the lane: its own tables, and any key that is not a table that lanes can share.
    own = set(changes) if alone else lane.spec.given.keys() | (changes.keys() - _SHARED)
    document = keys.written(lane.spec)
    if lane.spec.body and "body" in changes:  # What goes with a new shape would not suit the other lanes.
        own = set(changes)
        # The lane first takes its own copy of each shared table that is about to change.
        document = {name: table for name, table in keys.written(lane.tables).items() if name in own} | document
    if not (lane_changes := {name: value for name, value in changes.items() if name in own}):
        return changes
    lanes = [keys.written(other.spec) for other in setup.lanes]
    lanes[index] = keys.merged(keys.keys_of(LaneTable), document, lane_changes)
    return {name: value for name, value in changes.items() if name not in own} | {"lane": lanes}


def with_own_table(setup: Setup, index: int, name: str, own: bool) -> Document:
    """Return the changes that give the lane its own copy of a table, or that remove that copy."""
    lane = setup.lanes[index]
    lanes = [keys.written(other.spec) for other in setup.lanes]
    if not own:
        del lanes[index][name]
    else:
        lanes[index][name] = keys.written(lane.tables).get(name, [] if name == "pulse" else {})
    return {"lane": lanes}


def with_kind(scene: Scene, index: int, kind: Kind, alone: bool) -> Document:
    """Return the changes that add a kind to this lane and, unless `alone`, to the lanes that share its tables."""
    assert kind.sidebar.add
    added = kind.sidebar.add(scene.lanes[index])
    # Keys other than the tables that lanes share go to the scene, and only the rest are routed to the lane.
    changes = {name: added.pop(name) for name in list(added) if name not in _SHARED}
    if alone:  # The lane's own copy of a table starts from the table that it shared.
        tables = keys.written(scene.lanes[index].tables)
        added = keys.merged(_SHARED, {name: tables[name] for name in added if name in tables}, added)
    changes |= routed_to_the_lane(scene.setup, index, added, alone)
    kept_overlays = ("floor",) if kind.display.hides_the_usual else scene.show
    changes["show"] = [*kept_overlays, *kind.display.shown]
    if kind.display.defaults:
        lane = with_changes(scene, changes, "").lanes[index]
        changes |= {name: value for name, value in kind.display.defaults(lane).items() if name != "camera"}
    return changes


def with_units(setup: Setup, index: int, units: str) -> Document:
    """Return the changes that give the same spins in other units, in every lane that uses this start's units."""
    chosen = setup.lanes[index]
    table = chosen.start_table

    def converted(spin: Vec) -> list[float]:
        return [float(f"{part * table.unit / SPIN_UNITS[units]:.15g}") for part in spin]

    start: Document = {"units": units}
    if table.omega:
        start["omega"] = converted(table.omega)
    if table.rates:
        start["rates"] = dict(zip(named_angles(table.rates), converted(table.rates), strict=True))
    changes: Document = {"lane": [keys.written(lane.spec) for lane in setup.lanes]}
    changes |= routed_to_the_lane(setup, index, {"start": start})
    # A lane's own `omega` is in the units of the [start] that it uses, so it is converted too.
    for lane, document in zip(setup.lanes, changes["lane"], strict=True):
        if lane.spec.omega and (lane is chosen or not (lane.spec.start or chosen.spec.start)):
            document["omega"] = converted(lane.spec.omega)
    return changes


def spin_about(lane: LaneSetup, rank: int) -> Document:
    """Return the changes that spin the body upright about its least, middle or greatest axis, with a 1% nudge."""
    system = lane.system
    unit = lane.start_table.unit
    axis = ranked_axes(system.trunk.moments)[rank]
    spin = max(map(abs, lane.start.omega)) or _DEFAULT_SPIN
    speed = float(f"{spin / unit:.12g}")
    omega = with_component((speed / 100,) * 3, axis, speed)
    return with_spin(lane, to_world(system.own_axes, omega), to_world(system.own_axes, AXES[axis]))


def spin_along(lane: LaneSetup, direction: Vec) -> Document:
    """Return the changes that point L along this direction in principal axes, upright and at its present size."""
    system = lane.system
    size = length(product(system.trunk.moments, lane.start.omega)) / lane.start_table.unit
    omega = quotient(scale(direction, size / length(direction)), system.trunk.moments)
    return with_spin(lane, to_world(system.own_axes, omega), to_world(system.own_axes, direction))


def with_shape(lane: LaneSetup, name: str | None) -> Document:
    """Return the changes that choose a bundled shape with its own mass, or for None a box with the present moments."""
    changes: Document = {"title": None} if lane.spec.body else {}  # The title spoke of the old shape.
    shape = bundled_shape(name) if name else None
    if name:  # A value of None removes its key, so the shape's own mass is used.
        changes["body"] = {"shape": name, "mass": None}
    else:
        moments = {"inertia": lane.body.inertia} if is_aligned(lane.system) else {"tensor": lane.body.tensor.tolist()}
        changes["body"] = {"shape": "", "mass": lane.body.mass, **moments}
    if lane.tables["pivot"]:
        changes["pivot"] = {"center_of_mass": center_for_a_new_shape(shape) if shape else lane.body.center_of_mass}
    return changes


def with_tensor_entry(lane: LaneSetup, row: int, column: int, value: float) -> Document:
    """Return the changes that set one entry of the inertia tensor, and its mirror image."""
    rows = [list(entries) for entries in typed_tensor(lane)]
    rows[row][column] = rows[column][row] = value
    return {"body": {"tensor": rows}}


def typed_tensor(lane: LaneSetup) -> list[list[float]]:
    """Return the inertia tensor as the scene's file would give it, in the file's own convention."""
    given = lane.body.given.tensor
    if given:
        return [list(row) for row in given]
    return [list(denoised(tuple(row), 1e-6 * max(lane.body.inertia))) for row in lane.body.tensor.tolist()]
