"""Something that turns inside a body, and trades momentum with it."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

from .rotation import Vec


class Rotor(ABC):
    """It keeps three numbers in the state, its `share`, in principal axes."""

    noun: ClassVar[str]
    driven: ClassVar[bool] = False  # whether a motor sets its share, against the body

    @abstractmethod
    def begin(self, t: float, omega: Vec) -> Vec:
        """Its share, when it is first put in."""

    @abstractmethod
    def momentum(self, share: Vec) -> Vec: ...

    @abstractmethod
    def exchange(self, omega: Vec, share: Vec, coupled: bool) -> tuple[Vec, Vec]:
        """Its torque on the body, and the rate of its share, while nothing jumps."""

    def sizes(self, inertia: Vec) -> Vec:
        """How much of each of its numbers is like 1 rad/s of the body's spin."""
        return (1.0, 1.0, 1.0)

    @property
    def idle_moment(self) -> float:
        """What it adds to each of the body's moments, once it turns with the body."""
        return 0.0

    def energy(self, share: Vec) -> float:
        return 0.0

    @property
    def greatest_momentum(self) -> float:
        """The greatest momentum that it can give a body at rest, which sets the scale of the arrows."""
        return 0.0

    @property
    def jumps(self) -> tuple[float, ...]:
        return ()

    def during(self, t: float) -> Self:
        return self

    def relaxation(self, inertia: Vec) -> float:
        """How fast it and this body settle to one another, in 1/s."""
        return 0.0

    def why_too_stiff(self, inertia: Vec) -> str | None:
        """Why it cannot be followed in this body, or None if it can."""
        return None
