"""A kind of physics adds its bodies, joints or forces to a lane's system, and explains them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..bodies.tables import CommonTables
from ..explain.equations import Section
from ..explain.overlays import Overlay
from ..explain.plots import Plot
from ..explain.sample import LaneSample
from ..explain.staging import Staging
from ..explain.theory import Theory
from ..formats import keys
from ..formats.table import Document
from ..physics.solvers.models import Model
from ..physics.state import State
from ..physics.system import System
from ..shapes.figure import Figure
from .building import BuildContext, Implied, Refuse
from .form import Form, LaneParts


@dataclass(frozen=True)
class Display:
    """A display is what a kind shows the audience."""

    overlays: Mapping[str, Overlay] = field(default_factory=dict)  # These three are by the names that scenes use.
    plots: Mapping[str, Plot] = field(default_factory=dict)
    sections: Mapping[str, Section] = field(default_factory=dict)  # of the Equations tab
    theory: Callable[[System, State], Theory | None] | None = None  # predicts from a start, or has nothing to say
    stage: Callable[[LaneSample], Staging] | None = None  # changes what stands on the stage at an instant
    figure: Callable[[LaneParts, Figure], Figure] | None = None  # changes how the trunk is drawn
    shown: tuple[str, ...] = ()  # the overlays that are on unless the scene says otherwise
    hides_the_usual: bool = False  # whether the overlays that are usually on are then off
    defaults: Callable[[LaneParts], Document] | None = None  # other keys of the scene that suit it, such as `camera`
    views: Mapping[str, str] = field(default_factory=dict)  # a button's label for each of its camera actions
    times: Callable[[Any], list[tuple[float, float]]] | None = None  # when its table acts, for the timeline


@dataclass(frozen=True)
class Sidebar:
    """A sidebar is how a speaker adds a kind and changes it."""

    add: Callable[[LaneParts], Document] | None = None  # returns the changes that add it with one click
    tip: str = ""  # of the button that adds it
    controls: Callable[[Form], None] | None = None  # in place of the sliders that its keys declare
    sets_the_start: bool = False  # whether its controls take the place of the starting spin's


@dataclass(frozen=True, eq=False)
class Kind:
    name: str  # of its table in a scene
    title: str
    table: type  # a dataclass of keys
    build: Callable[[Any, BuildContext], BuildContext]  # adds what its table describes
    most_rows: int = 0  # how many [[tables]] a lane may have, or zero for one [table]
    holds: str = ""  # says how it supports the system, if it does. A lane can have only one support.
    live: bool = False  # whether it can be put in or taken out while a run goes on
    implies: Callable[[CommonTables], list[Implied]] | None = None  # returns the missing tables that it fills in
    check_start: Callable[[System, State, Refuse], State] | None = None  # returns a start that suits it, or refuses
    models: tuple[Model, ...] = ()  # that exist for this kind
    display: Display = Display()
    sidebar: Sidebar = Sidebar()

    @property
    def codec(self) -> keys.Codec:
        return keys.tables_of(self.table, self.most_rows) if self.most_rows else keys.table_of(self.table)
