"""What a kind of physics declares. Only its name, its table and how it builds are needed."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..bodies.body import Body
from ..bodies.body_table import BodyTable
from ..bodies.tables import CommonTables
from ..explain.equations import Section
from ..explain.overlays import Overlay
from ..explain.plots import Plot
from ..explain.sample import LaneSample
from ..explain.staging import Members, Staging
from ..explain.theory import Theory
from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document, Table
from ..physics.dynamics import Dynamics
from ..physics.rotation import Vec
from ..physics.solvers.models import Model
from ..physics.state import State
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.shape import Shape
from .form import Form, LaneParts


class Site(NamedTuple):
    """What a kind builds on."""

    dynamics: Dynamics  # a free body's, with what the kinds before it have made of that
    body: Body
    tables: CommonTables
    holders: Mapping[str, Table]  # the part of the file that holds each table, for errors

    def axes_of(self, name: str) -> Floats:
        """Turns the vectors of this table into the body's own axes. A part list's are in those of its file."""
        listed = self.body.shape and self.holders[name] is self.body.shape.table
        return self.body.from_the_file if listed else np.eye(3)

    def error(self, key: str, problem: str) -> InputError:
        return self.holders[re.split("[. ]", key)[0]].error(key, problem)


Refuse = Callable[[str, str], InputError]
"""Makes the error about a key of the lane's start, such as "position", from the problem."""


@dataclass(frozen=True, eq=False)
class Kind:
    # Its table
    name: str
    title: str
    table: type  # a dataclass of keys
    build: Callable[[Any, Site], Dynamics]  # given its table
    most_rows: int = 0  # of its [[tables]], if it has a row of them
    clashes: Mapping[str, str] = field(default_factory=dict)  # why it cannot stand with each of these others
    live: bool = False  # whether it can be put in or taken out while a run goes on
    stops_the_loop: bool = False  # whether a body that stays put then plays on, because a hand is on it

    files: Callable[[Any], Iterable[Path]] | None = None  # that its table names
    default_models: tuple[str, ...] = ()  # With these, a lane needs no [start] either.
    implied_by: Callable[[CommonTables], str | None] | None = None  # the key, if any, that brings it without its table

    # Its part in the body and the start
    figure: Callable[[Any, Body], Figure | None] | None = None  # in place of the body's, given its dynamics
    offset: Callable[[Any, Table, BodyTable, Shape | None], Vec] | None = None  # from a fixed point to the centre
    started: Callable[[Any, State, Refuse], State] | None = None  # given its dynamics
    for_a_new_shape: Callable[[LaneParts, Shape | None], Document] | None = None  # changes to its table
    from_the_shape: Callable[[LaneParts], Document] | None = None  # its keys that the present shape supplies

    # What it shows
    warnings: Callable[[Any], Iterable[str]] | None = None  # about its physics, given its dynamics
    overlays: Mapping[str, Overlay] = field(default_factory=dict)
    plots: Mapping[str, Plot] = field(default_factory=dict)
    sections: Mapping[str, Section] = field(default_factory=dict)
    models: tuple[Model, ...] = ()
    theory: Callable[[Dynamics, State], Theory | None] | None = None  # None where it has nothing to say
    stage: Callable[[LaneSample], Staging] | None = None  # changes the sample's staging
    members: Callable[[Any, LaneParts], Members] | None = None  # of a crowd, given its table
    hides_the_usual: bool = False  # whether the overlays that are usually on are off
    shown: tuple[str, ...] = ()  # the overlays that are on unless the scene says otherwise
    backdrop: str | None = None
    camera: Callable[[LaneParts], str | None] | None = None  # the view, unless the scene says otherwise
    views: Mapping[str, str] = field(default_factory=dict)  # the label of a button for each of these camera actions

    # In the sidebar
    tip: str = ""
    first: Callable[[LaneParts], Document] | None = None  # the changes that add it, with one click
    controls: Callable[[Form], None] | None = None  # in place of the sliders of its keys
    sets_the_start: bool = False  # whether its controls take the place of the starting spin's

    @property
    def codec(self) -> keys.Codec:
        return keys.tables_of(self.table, self.most_rows) if self.most_rows else keys.table_of(self.table)
