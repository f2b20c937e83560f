"""Builds a lane's body and its system from the lane's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ..bodies.body import Body, build_body, build_stand
from ..bodies.pivot import center_from_the_pivot
from ..bodies.torques import pulse_terms
from ..formats.table import Table
from ..kinds import KINDS
from ..kinds.building import BuildContext, Implied
from ..kinds.kind import Kind
from ..physics import system as physics
from ..physics.rotation import turn_onto
from ..physics.vectors import Vec3
from .tables import Tables

Holders = dict[str, Table]
"""For each of a lane's tables, this gives the part of the file that holds it, so that an error can name it."""


def kinds_in(tables: Tables) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if tables[kind.name])


def body_of(tables: Tables, holders: Holders, known: Sequence[Body]) -> Body:
    assert tables.body
    if tables["stand"]:
        return build_stand(tables.body, holders["body"], known)
    offset = partial(center_from_the_pivot, tables["pivot"], holders["pivot"]) if tables["pivot"] else None
    return build_body(tables.body, offset, holders["body"], known)


def with_rows_from_the_part_list(tables: Tables, holders: Holders, body: Body) -> Tables:
    """Return the tables with the rows that the body's part list holds, unless the scene has its own."""
    part_list = body.shape.table if body.shape else None
    for kind in KINDS:
        if part_list and kind.most_rows and kind.name in part_list and tables[kind.name] is None:
            tables = replace(tables, **{kind.name: kind.codec.read(part_list, kind.name)})
            holders[kind.name] = part_list
    return tables


def implied_tables(tables: Tables) -> list[Implied]:
    return [implied for kind in KINDS if kind.implies for implied in kind.implies(tables)]


def build_system(body: Body, tables: Tables, holders: Holders, causes: Mapping[str, str]) -> BuildContext:
    """Begin with a free body under its torques, and let each kind in the tables add to it.

    An implied table is one that the file does not give, but another table brings in. `causes` has the key that brought
    in each, so that an error can name a key that the user wrote.
    """
    torques = (*(tables.torque or ()), *pulse_terms(tables.pulse or (), holders["pulse"]))
    trunk = physics.Body(Vec3(*body.inertia), body.mass)
    free = physics.System(trunk, torques=torques, own_axes=turn_onto(*body.principal_axes))
    assert tables.start
    context = BuildContext(free, body, tables, holders, tables.start.state)
    kinds = kinds_in(tables)
    # A kind's `holds` says in words how it supports the body, and is empty if it is not a support.
    for first, second in pairwise(kind for kind in kinds if kind.holds):
        reason = f"a lane can have only one support, but {first.holds}, and {second.holds}"
        raise context.clash(causes.get(second.name, second.name), causes.get(first.name, first.name), reason)
    for kind in kinds:
        context = kind.build(tables[kind.name], context)
    return context
