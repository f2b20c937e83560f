"""From a lane's tables to its body, and to what acts on it."""

from collections.abc import Sequence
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


def refuse_clashes(tables: Tables, holders: Holders) -> None:
    for kind in kinds_in(tables):
        for other, reason in kind.clashes.items():
            if tables[other]:
                raise holders[kind.name].error(kind.name, f"{reason}. Remove {kind.name} or {other}.")


def build_dynamics(body: Body, tables: Tables, holders: Holders) -> Dynamics:
    terms = (*(tables.torque or ()), *pulse_terms(tables.pulse or (), holders["pulse"]))
    dynamics: Dynamics = FreeBody(body.inertia, terms, turn_onto(*body.principal_axes))
    for kind in kinds_in(tables):
        dynamics = kind.build(tables[kind.name], Site(dynamics, body, tables, holders[kind.name]))
    return dynamics
