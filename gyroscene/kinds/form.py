"""A section of controls is given a form. The form names no toolkit, so the window and a web page can both use it."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from ..bodies.body import Body
from ..bodies.start import StartTable
from ..bodies.tables import CommonTables
from ..explain.staging import LimbShape
from ..formats.table import Document
from ..physics.rotation import UP, Vec, scale, turn_between
from ..physics.state import State
from ..physics.system import System
from ..shapes.figure import Figure

Span = tuple[float, float]


class LaneParts(Protocol):
    """These are the parts of a lane's set-up that a kind may read."""

    @property
    def tables(self) -> CommonTables: ...
    @property
    def body(self) -> Body: ...
    @property
    def system(self) -> System: ...
    @property
    def limbs(self) -> tuple[LimbShape, ...]: ...
    @property
    def figure(self) -> Figure: ...
    @property
    def start(self) -> State: ...
    @property
    def start_table(self) -> StartTable: ...
    @property
    def own_omega(self) -> Vec | None:
        """The lane's own `omega` key, which overrides the spin in its [start]."""


class Controls(Protocol):
    """These are the widgets that a kind may use.

    Each shows one control, and returns its new value only when that has just changed.
    """

    def later(self, edit: Callable[..., object], /, *arguments: Any) -> None: ...
    def heading(self, text: str) -> None: ...
    def removable(self, heading: str, noun: str) -> bool: ...
    def words(self, text: str, role: str = ...) -> None: ...
    def label(self, text: str, role: str = ..., width: float = ..., bold: bool = ...) -> None: ...
    def buttons(self, tips: Mapping[str, str], across: int = ...) -> int | None: ...
    def checkbox(self, label: str, value: bool, tip: str) -> bool: ...
    def choice(self, name: str, current: str, options: Mapping[str, tuple[str, str]], tip: str) -> str | None: ...
    def vector(self, symbol: str, value: Vec, reach: Span, tip: str, in_body: bool = ...) -> Vec | None: ...
    def slider_limit(self, name: str, size: float, least: float = ...) -> float: ...
    def scope(self, name: str) -> AbstractContextManager[None]: ...

    def number(
        self, label: str, value: float, span: Span, tip: str, role: str = ..., log: bool = ..., indent: float = ...
    ) -> float | None: ...


class Form(Protocol):
    """A form gives a kind's controls their widgets, the selected lane, and a way to edit that lane."""

    @property
    def ui(self) -> Controls: ...
    @property
    def lane(self) -> LaneParts: ...
    @property
    def time(self) -> float: ...

    def edit(self, changes: Document, afresh: bool = False) -> None:
        """Change the lane's tables. With `afresh`, the run restarts."""

    def heading_with_units(self, heading: str) -> None:
        """Show a heading beside a choice of units for the starting spin."""


def starting_spin(lane: LaneParts) -> Vec:
    """Return a lane's starting spin, in the body's own axes and in the units of its [start] table."""
    table = lane.start_table
    return lane.own_omega or table.omega or scale(table.state.omega, 1 / table.unit)


def with_spin(lane: LaneParts, omega: Vec, upright: Vec | None = None) -> Document:
    """Return the changes that give a lane this starting spin.

    `upright` is a direction in the body that should stand vertical. A lane with its own `omega` changes only that.
    """
    if lane.own_omega:
        return {"omega": omega, "title": None}  # The title spoke of the old spin.
    return {"start": {"omega": omega} | ({"orientation": turn_between(upright, UP)} if upright else {})}
