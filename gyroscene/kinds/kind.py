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

    # This and the next two are keyed by the names that scenes use.
    overlays: Mapping[str, Overlay] = field(default_factory=dict)
    plots: Mapping[str, Plot] = field(default_factory=dict)
    sections: Mapping[str, Section] = field(default_factory=dict)  # The sections of the Equations tab.
    # This predicts the motion from a start, or returns None if the kind has nothing to say.
    theory: Callable[[System, State], Theory | None] | None = None
    stage: Callable[[LaneSample], Staging] | None = None  # This changes what stands on the stage at an instant.
    figure: Callable[[LaneParts, Figure], Figure] | None = None  # This changes how the trunk is drawn.
    shown: tuple[str, ...] = ()  # The overlays that are on unless the scene says otherwise.
    hides_the_usual: bool = False  # Whether the overlays that are usually on are then off.
    # This returns the values that suit the kind for other keys of the scene, such as `camera`.
    defaults: Callable[[LaneParts], Document] | None = None
    views: Mapping[str, str] = field(default_factory=dict)  # The button's label for each of the kind's camera actions.
    # This returns when the table acts, for the timeline.
    times: Callable[[Any], list[tuple[float, float]]] | None = None


@dataclass(frozen=True)
class Sidebar:
    """A sidebar is how a speaker adds a kind and changes it."""

    add: Callable[[LaneParts], Document] | None = None  # This returns the changes that add the kind with one click.
    tip: str = ""  # The tooltip of the button that adds the kind.
    controls: Callable[[Form], None] | None = None  # This replaces the sliders that the kind's keys declare.
    sets_the_start: bool = False  # Whether the kind's controls replace those of the starting spin.


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind is a piece of physics that a scene can add with one table, such as [damper]."""

    name: str  # The name of the kind's table in a scene.
    title: str
    table: type  # The dataclass of the table's keys.
    build: Callable[[Any, BuildContext], BuildContext]  # This adds what the table describes to the system.
    most_rows: int = 0  # How many [[tables]] a lane may have, or zero for a single [table].
    # A clause that says how the kind supports the system, if it does. A lane can have only one support.
    holds: str = ""
    live: bool = False  # Whether the kind can be added or removed while a run goes on.
    # This returns the missing tables that the kind fills in.
    implies: Callable[[CommonTables], list[Implied]] | None = None
    # This returns a start that suits the kind, or refuses the given start.
    check_start: Callable[[System, State, Refuse], State] | None = None
    models: tuple[Model, ...] = ()  # The models that exist only for this kind.
    display: Display = Display()
    sidebar: Sidebar = Sidebar()

    @property
    def codec(self) -> keys.Codec:
        return keys.tables_of(self.table, self.most_rows) if self.most_rows else keys.table_of(self.table)
