"""This module has the keys of [[force]] and [[strike]]."""

from dataclasses import dataclass
from math import inf

from ...bodies.tables import CommonTables
from ...formats import keys
from ...formats.keys import key
from ...physics.central import central_bodies
from ...physics.forces import PointForce, Push, Strike
from ...physics.rotation import ZERO, Vec, length
from ...physics.state import SPIN_LIMIT, State
from ...physics.strikes import apply_strikes
from ...physics.system import System
from ...physics.vectors import Vec3
from ..building import BuildContext, Implied, Refuse, snap_to_integers
from ..flight import table as flight

_POINT = keys.vector(-1e9, 1e9)
_TIME = keys.number(0, 1e9)
_OTHER_SUPPORTS = ("pivot", "axle", "orbit", "stand", "turn", "flight")


@dataclass(frozen=True, kw_only=True)
class PushTable:
    """A push table has the keys that a force and a strike share: where the push acts, and its vector."""

    on: str = key(keys.TEXT, "")
    at: Vec | None = key(_POINT, None)
    offset: Vec | None = key(_POINT, None, excludes=("at",))
    world: Vec | None = key(keys.vector(-1e12, 1e12), None)
    body: Vec | None = key(keys.vector(-1e12, 1e12), None)


@dataclass(frozen=True, kw_only=True)
class ForceTable(PushTable):
    start: float = key(_TIME, 0.0, name="from")
    end: float | None = key(_TIME, None, name="until")


@dataclass(frozen=True, kw_only=True)
class StrikeTable(PushTable):
    time: float = key(_TIME, 0.0)


def implies(tables: CommonTables) -> list[Implied]:
    """Supply a [flight] with no gravity for a body that is pushed, unless it is held, thrown or on a ground."""
    cause = next((name for name in ("force", "strike") if tables[name]), None)
    if not cause or any(tables[name] for name in _OTHER_SUPPORTS) or flight.implies(tables):
        return []
    return [Implied("flight", flight.FlightTable(gravity=0.0), cause)]


def _push(row: PushTable, name: str, number: int, context: BuildContext) -> Push:
    """Build the push of a row. `name` is the table's name, and `number` counts its rows from 1."""
    if not (row.world or row.body):
        problem = f"this is missing. Add the {name}, such as world = [1, 0, 0] or body = [0, 0, 1]."
        raise context.error(f"{name} {number}, world", problem)
    on = context.body_named(row.on, f"{name} {number}, on")
    is_on_the_trunk = on == 0
    if is_on_the_trunk and context.tables["stand"]:
        raise context.error(f"{name} {number}, on", "nothing can move a stand. Name the limb that this acts on.")
    point = context.point(name, row.at) if row.at else central_bodies(context.system)[on].center
    in_the_body = snap_to_integers(context.to_principal_axes(name) @ (row.body or ZERO))
    arm = point - context.system.bodies[on].center
    return Push(on, arm, Vec3(*row.offset or ZERO), in_the_body, Vec3(*row.world or ZERO))


def build_forces(rows: tuple[ForceTable, ...], context: BuildContext) -> BuildContext:
    forces = []
    for number, row in enumerate(rows, 1):
        if row.end is not None and row.end <= row.start:
            raise context.error(f"force {number}, until", f"it must be later than from, which is {row.start:g} s.")
        forces.append(PointForce(_push(row, "force", number, context), (row.start, row.end or inf)))
    return context.with_system(forces=(*context.system.forces, *forces))


def build_strikes(rows: tuple[StrikeTable, ...], context: BuildContext) -> BuildContext:
    strikes = [Strike(row.time, _push(row, "strike", number, context)) for number, row in enumerate(rows, 1)]
    return context.with_system(strikes=tuple(sorted(strikes, key=lambda strike: strike.time)))


def check_strikes(system: System, start: State, refuse: Refuse) -> State:
    """Refuse a first strike that spins the body too fast. Trying it also traces its code, so no frame has to wait."""
    if length(apply_strikes(system, start, system.strikes[:1]).omega) > SPIN_LIMIT:
        raise refuse("omega", f"the first strike would take the spin over {SPIN_LIMIT:,g} rad/s. Strike more gently.")
    return start


def force_times(rows: tuple[ForceTable, ...]) -> list[tuple[float, float]]:
    """Return when each force acts, for the timeline. A force that is always on is left out."""
    return [(row.start, row.end or inf) for row in rows if row.start or row.end]


def strike_times(rows: tuple[StrikeTable, ...]) -> list[tuple[float, float]]:
    return [(row.time, row.time) for row in rows]
