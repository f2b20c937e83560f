"""One-click edits to a lane's body and start, each as changes to scene keys."""

from math import degrees, radians

from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document
from ..physics.angles import state_from
from ..physics.rotation import (
    AXES,
    UP,
    Vec,
    length,
    multiply,
    product,
    quotient,
    scale,
    to_world,
    turn_between,
    unit,
    with_component,
)
from ..physics.theory.top_starts import Impossible, start_for
from ..scene.setup import LaneSetup, Setup
from ..scene.tables import RADIANS_A_SECOND, LaneTable, PivotTable, Tables, named_angles
from ..shapes.figure import box_sides
from ..shapes.library import bundled_shape

_SHARED = keys.keys_of(Tables)


def routed(setup: Setup, index: int, changes: Document, alone: bool = False) -> Document:
    """Each table's changes go to this lane's own copy if it has one, and else to the scene's, which lanes share.

    With `alone`, the lane is given them all.
    """
    lane = setup.lanes[index]
    own = set(changes) if alone else lane.spec.given.keys() | (changes.keys() - _SHARED)
    document = keys.written(lane.spec)
    if lane.spec.body and {"body", "pivot"} <= changes.keys():  # A new shape's pivot would not suit the other lanes.
        own, document = own | {"pivot"}, document | {"pivot": keys.written(lane.tables.pivot)}
    if not (mine := {name: value for name, value in changes.items() if name in own}):
        return changes
    lanes = [keys.written(other.spec) for other in setup.lanes]
    lanes[index] = keys.merged(keys.keys_of(LaneTable), document, mine)
    return {name: value for name, value in changes.items() if name not in own} | {"lane": lanes}


def with_own(setup: Setup, index: int, name: str, own: bool) -> Document:
    """The lane gets a copy of one of the scene's tables, or gives up its own."""
    lane, lanes = setup.lanes[index], [keys.written(other.spec) for other in setup.lanes]
    if not own:
        del lanes[index][name]
    elif name == "pivot" and not lane.tables.pivot:
        lanes[index][name] = keys.written(PivotTable(_hanging_point(lane)))
    else:
        lanes[index][name] = keys.written(lane.tables).get(name, [] if name in ("pulse", "wheel") else {})
    return {"lane": lanes}


def _hanging_point(lane: LaneSetup) -> Vec | None:
    """A centre of mass for a body that has had no pivot: the shape's own, or a little way up its z axis."""
    body = lane.body
    if body.shape and body.shape.pivot:
        return None
    return (0.0, 0.0, float(f"{0.3 * min(box_sides(scale(body.inertia, 1 / body.mass))):.2g}"))


def starting_spin(lane: LaneSetup) -> Vec:
    """In the body's own axes, and in the units of its start."""
    table = lane.start_table
    return lane.spec.omega or table.omega or scale(table.state.omega, 1 / table.unit)


def with_spin(lane: LaneSetup, omega: Vec, upright: Vec | None = None) -> Document:
    """`upright` is a direction in the body to stand vertical. A lane with its own `omega` changes only that."""
    if lane.spec.omega:
        return {"omega": omega, "title": None}  # The title spoke of the old spin.
    return {"start": {"omega": omega} | ({"orientation": turn_between(upright, UP)} if upright else {})}


def with_axle(lane: LaneSetup, axis: Vec, spin: float) -> Document:
    """The body is turned on it, so that the axle stays where it is in the world."""
    assert lane.tables.axle
    q = multiply(lane.start_table.state.q, turn_between(axis, lane.tables.axle.axis)) if any(axis) else None
    changes = with_spin(lane, scale(unit(axis), spin))
    return changes | {"axle": {"axis": axis}, "start": changes.get("start", {}) | {"orientation": q}}


def with_units(setup: Setup, index: int, units: str) -> Document:
    """The same spins, in other units. Every lane that counts in this start's units is converted."""
    chosen = setup.lanes[index]
    table = chosen.start_table

    def converted(spin: Vec) -> list[float]:
        return [float(f"{part * table.unit / RADIANS_A_SECOND[units]:.15g}") for part in spin]

    start: Document = {"units": units, "omega": converted(table.omega)} if table.omega else {"units": units}
    if table.rates:
        start["rates"] = dict(zip(named_angles(table.rates), converted(table.rates), strict=True))
    changes = {"lane": [keys.written(lane.spec) for lane in setup.lanes]} | routed(setup, index, {"start": start})
    for lane, document in zip(setup.lanes, changes["lane"], strict=True):
        if lane.spec.omega and (lane is chosen or not (lane.spec.start or chosen.spec.start)):
            document["omega"] = converted(lane.spec.omega)
    return changes


def spin_about(lane: LaneSetup, rank: int) -> Document:
    """About the least, middle or greatest axis, stood upright, with a nudge of a hundredth."""
    dynamics, size = lane.dynamics, lane.start_table.unit
    axis, speed = dynamics.ranks[rank], float(f"{(max(map(abs, lane.start.omega)) or 5.0) / size:.12g}")
    omega = with_component((speed / 100,) * 3, axis, speed)
    return with_spin(lane, to_world(dynamics.axes, omega), to_world(dynamics.axes, AXES[axis]))


def spin_along(lane: LaneSetup, direction: Vec) -> Document:
    """With L of the same size as before, along this direction in principal axes, and upright in the world."""
    dynamics = lane.dynamics
    size = length(product(dynamics.inertia, lane.start.omega)) / lane.start_table.unit
    omega = quotient(scale(direction, size / length(direction)), dynamics.inertia)
    return with_spin(lane, to_world(dynamics.axes, omega), to_world(dynamics.axes, direction))


def with_top_start(lane: LaneSetup, angles_deg: Vec, rates: Vec) -> Document:
    if lane.spec.omega:
        theta, psi, phi = map(radians, angles_deg)
        return {"start": {"angles_deg": named_angles(angles_deg)}, "omega": state_from((theta, psi, phi), rates).omega}
    return {"start": {"angles_deg": named_angles(angles_deg), "rates": named_angles(rates)}}


def top_motion(lane: LaneSetup, motion: str) -> Document:
    angles_deg = lane.start_table.in_angles()[0]
    try:
        tilt, rates = start_for(motion, lane.dynamics, radians(angles_deg[0]), lane.start.omega[2])
    except Impossible as reason:
        raise InputError(f"Not possible: {reason}.") from None
    angles_deg = with_component(angles_deg, 0, round(degrees(tilt), 10))
    return with_top_start(lane, angles_deg, scale(rates, 1 / lane.start_table.unit))


def with_shape(lane: LaneSetup, name: str | None) -> Document:
    """A bundled shape with its own mass, or with None the box that has the present moments."""
    changes: Document = {"title": None} if lane.spec.body else {}  # The title spoke of the old shape.
    if name is None:
        moments = {"inertia": lane.body.inertia} if lane.dynamics.aligned else {"tensor": lane.body.tensor.tolist()}
        changes["body"] = {"shape": "", "mass": lane.body.mass, **moments}
        center = lane.body.center_of_mass
    else:
        shape, changes["body"] = bundled_shape(name), {"shape": name, "mass": None}
        below = -float(shape.surface.bounds[0][2]) + 0.25 * shape.surface.radius_about((0, 0, 0))
        center = None if shape.pivot else (0.0, 0.0, below)
    return changes | {"pivot": {"center_of_mass": center}} if lane.tables.pivot else changes


def with_tensor_entry(lane: LaneSetup, row: int, column: int, value: float) -> Document:
    """Its mirror image changes with it."""
    rows = [list(entries) for entries in typed_tensor(lane)]
    rows[row][column] = rows[column][row] = value
    return {"body": {"tensor": rows}}


def typed_tensor(lane: LaneSetup) -> list[list[float]]:
    """As the file would give it, in its own convention."""
    given = lane.body.given.tensor
    return [list(row) for row in given] if given else lane.body.tensor.tolist()
