"""Something that turns inside a body, and trades momentum with it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from .rotation import Vec


class Rotor(ABC):
    """It keeps three numbers in the state, its `spin`, in rad/s and principal axes."""

    noun: ClassVar[str]
    driven: ClassVar[bool] = False  # whether a motor sets its spin, against the body

    @abstractmethod
    def begin(self, t: float, omega: Vec) -> Vec:
        """Its spin, when it is first put in."""

    @abstractmethod
    def momentum(self, spin: Vec) -> Vec: ...

    @abstractmethod
    def exchange(self, omega: Vec, spin: Vec, coupled: bool) -> tuple[Vec, Vec]:
        """Its torque on the body, and the rate of its spin, while nothing jumps."""

    def energy(self, spin: Vec) -> float:
        return 0.0

    @property
    def most(self) -> float:
        """The greatest momentum that it can give a body at rest, which sets the scale of the arrows."""
        return 0.0

    @property
    def jumps(self) -> tuple[float, ...]:
        return ()

    def during(self, t: float) -> Self:
        return self

    def check(self, inertia: Vec) -> str | None:
        """Why it cannot be followed in this body, or None if it can."""
        return None
