"""From a lane's tables to its body, and to what acts on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..bodies.body import Body, build_body
from ..bodies.torques import pulse_terms
from ..formats.table import Table
from ..kinds import KINDS
from ..kinds.kind import Kind, Site
from ..physics.dynamics import Dynamics
from ..physics.rigid import FreeBody
from ..physics.rotation import turn_onto
from .tables import Tables

Holders = dict[str, Table]
"""Which table of the file holds each of the lane's, for the messages."""


def kinds_in(tables: Tables) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if tables[kind.name])


def body_of(tables: Tables, holders: Holders, known: Sequence[Body]) -> Body:
    assert tables.body
    offsets = (partial(kind.offset, tables[kind.name], holders[kind.name]) for kind in kinds_in(tables) if kind.offset)
    return build_body(tables.body, next(offsets, None), holders["body"], known)


def with_the_part_lists(tables: Tables, holders: Holders, body: Body) -> Tables:
    """With the rows of tables that the body's part list holds, unless the scene has its own. It notes their holder."""
    listed = body.shape.table if body.shape else None
    for kind in KINDS:
        if listed and kind.most_rows and kind.name in listed and tables[kind.name] is None:
            tables = replace(tables, **{kind.name: kind.codec.read(listed, kind.name)})
            holders[kind.name] = listed
    return tables


def with_implied(tables: Tables, holders: Holders, body: Body) -> Tables:
    """With the tables of the kinds that other keys bring. It refuses kinds that clash."""
    causes = {kind: kind.name for kind in kinds_in(tables)}
    implied = {}
    for kind in KINDS:
        if kind not in causes and kind.implied_by and (cause := kind.implied_by(tables)):
            causes[kind] = cause
            implied[kind.name] = kind.table()
    for kind, cause in causes.items():
        for other, reason in kind.clashes.items():
            if not tables[other]:
                continue
            if body.shape and holders[kind.name] is body.shape.table:
                raise holders[other].error(other, f"{reason}. Remove {other}, or put {kind.name} = [] in the scene.")
            raise holders[cause.partition(".")[0]].error(cause, f"{reason}. Remove {cause} or {other}.")
    return replace(tables, **implied)


def build_dynamics(body: Body, tables: Tables, holders: Holders) -> Dynamics:
    terms = (*(tables.torque or ()), *pulse_terms(tables.pulse or (), holders["pulse"]))
    dynamics: Dynamics = FreeBody(body.inertia, terms, turn_onto(*body.principal_axes))
    for kind in kinds_in(tables):
        dynamics = kind.build(tables[kind.name], Site(dynamics, body, tables, holders))
    return dynamics
