"""This module is what the physics knows of a user's own step function. `usercode` runs the function."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..rotation import normalised
from ..state import State
from ..system import System
from .source import MOST_WORK, Segment, for_one_rigid_body, interpolated, torque_at_the_start

_WORK = 40  # A call takes about as long as this many evaluations of the derivative.


class UserStep(ABC):
    """A user's step is a source that calls the user's own function once in each step."""

    exact = False
    coupled = True

    def refusal(self, system: System) -> str | None:
        return for_one_rigid_body(system)

    @abstractmethod
    def call(self, in_a_window: bool, *arguments: Any) -> Any:
        """Return q, ω and the memory after one step, or raise `Stopped`."""

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        torque = torque_at_the_start(system, t, state, dt)
        vectors = [state.q, state.omega, system.trunk.moments.plain, torque]
        q, omega, memory = self.call(budget < MOST_WORK, vectors, dt, memory)
        end = State(normalised(q), (omega[0], omega[1], omega[2]))
        return Segment(self, system, [t, t + dt], [state, end], _WORK, memory)

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)


@dataclass(frozen=True)
class UserCode(UserStep):
    """User code is a Python file as it was when it was read. Nothing runs until the first step."""

    path: Path
    function: str
    text: str
    # Each module that is imported from the file's own folder, with its text.
    imports: tuple[tuple[Path, str], ...] = ()

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, *(path for path, _ in self.imports))

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether a call is under way, so that another would have to wait."""
