"""A body with what acts on it: its equations of motion, its energy and its momentum.

States are in principal axes. The user's own axes may lie otherwise, and `own` and `principal` turn between the two.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, TypeVar

from .fall import Fall
from .problem import Problem, Unknowns
from .rig import Rig
from .rotation import AXES, AXIS_NAMES, IDENTITY, Quat, Vec, conjugate, length, multiply, scale, to_body, to_world
from .state import State
from .torques import Torque

Part = TypeVar("Part")


class Dynamics(ABC):
    """Each subclass is a frozen dataclass."""

    applied: tuple[Torque, ...]
    axes: Quat  # turns principal axes into the body's own
    fall: Fall | None  # if it is free to move

    def __getstate__(self) -> dict[str, object]:
        """Between processes it travels without its caches."""
        return {name: value for name, value in vars(self).items() if name in self.__dataclass_fields__}  # type: ignore[attr-defined]

    # Axes

    @cached_property
    def aligned(self) -> bool:
        """Whether the body's own axes are its principal axes."""
        return self.axes == IDENTITY

    @property
    def axis_names(self) -> str:
        """What the principal axes are called. Apart from x, y and z they are sorted, and named like their moments."""
        return AXIS_NAMES if self.aligned else "ABC"

    def own(self, state: State) -> State:
        if self.aligned:
            return state
        return state._replace(q=multiply(state.q, conjugate(self.axes)), omega=to_world(self.axes, state.omega))

    def principal(self, own: State) -> State:
        if self.aligned:
            return own
        return own._replace(q=multiply(own.q, self.axes), omega=to_body(self.axes, own.omega))

    # What acts on it

    @property
    def weight(self) -> Torque | None:
        """Gravity's torque, for a body that feels one."""
        return None

    @property
    def gravity_torque(self) -> float:
        """The greatest torque that gravity can give it."""
        return self.weight.bound(0) if self.weight else 0.0

    @cached_property
    def terms(self) -> tuple[Torque, ...]:
        return (*self.applied, self.weight) if self.weight and self.gravity_torque else self.applied

    @cached_property
    def _terms_need_own_axes(self) -> bool:
        return not (self.aligned or all(term.isotropic for term in self.terms))

    def torque(self, t: float, q: Quat, omega: Vec) -> Vec:
        """The sum of the terms."""
        turned = self._terms_need_own_axes
        if turned:
            q = multiply(q, conjugate(self.axes))
            omega = to_world(self.axes, omega)
        x = y = z = 0.0
        for term in self.terms:
            a, b, c = term.at(t, q, omega)
            x, y, z = x + a, y + b, z + c
        return to_body(self.axes, (x, y, z)) if turned else (x, y, z)

    @property
    def parts(self) -> tuple[object, ...]:
        return self.applied

    def find(self, kind: type[Part]) -> Part | None:
        """Its part or its term of this class."""
        return next((part for part in self.parts if isinstance(part, kind)), None)

    @property
    def extra_part(self) -> str | None:
        """What it has beyond one rigid body under torques, as a noun. Most models have no rule for that."""
        return None

    @property
    def support(self) -> str | None:
        """What holds it with a torque that is no term, as a noun."""
        return None

    @property
    def makeup(self) -> object:
        """What its parts are made of, where that is read from files. A run cannot go on through a change to it."""
        return None

    @property
    def rolls(self) -> bool:
        """Whether its velocity follows from its spin."""
        return False

    @property
    def fixed_axis(self) -> Vec | None:
        """The only one that it can turn about, if it is held so."""
        return None

    @property
    def is_torque_free(self) -> bool:
        """Whether it is one rigid body that nothing acts on."""
        return not (self.terms or self.extra_part)

    # Jumps

    @cached_property
    def jumps(self) -> list[float]:
        """The times at which its equations change in an instant."""
        return sorted({t for part in self.parts for t in getattr(part, "jumps", ())})

    @abstractmethod
    def smooth_from(self, t: float) -> Self: ...

    @cached_property
    def _stretch(self) -> dict[int, Self]:
        return {}

    def during(self, t: float) -> Self:
        """The smooth dynamics that hold from t until the next jump. The latest are kept."""
        if not self.jumps:
            return self
        index = bisect_right(self.jumps, t)
        stretch = self._stretch.get(index)
        if stretch is None:
            self._stretch.clear()
            stretch = self._stretch[index] = self.smooth_from(t)
        return stretch

    def applied_during(self, t: float) -> tuple[Torque, ...]:
        return tuple(filter(None, (term.during(t) for term in self.applied)))

    # Its equations. A cheap engine's are not `coupled`.

    @property
    def why_no_equations(self) -> str | None:
        """For a body whose motion is given, and not solved for."""
        return None

    @abstractmethod
    def problem(self, coupled: bool) -> Problem:
        """Raises `Stopped` if it cannot be followed."""

    @cached_property
    def solvers(self) -> dict[bool, Callable[..., Any]]:
        """Where the exact solver keeps what it has prepared for these dynamics, with and without the coupling."""
        return {}

    @abstractmethod
    def unknowns(self, t: float, state: State, coupled: bool) -> Unknowns:
        """The state, laid out flat for its problem."""

    @abstractmethod
    def state_of(self, t: float, unknowns: Unknowns, coupled: bool) -> State: ...

    @property
    def interpolates(self) -> bool:
        """Whether a picture inside a sub-step is interpolated, because solving for it would cost too much."""
        return False

    @abstractmethod
    def started(self, own: State) -> State:
        """In principal axes, with its parts as they begin."""

    def taking_over(self, earlier: "Dynamics", t: float) -> "Dynamics":
        """These dynamics as they go on from others in a live change, if that takes time."""
        return self

    @abstractmethod
    def resumed(self, earlier: "Dynamics", t: float, state: State) -> State:
        """After a live change from other dynamics."""

    @abstractmethod
    def struck(self, state: State, impulse: Vec) -> State:
        """After an angular impulse, in principal axes."""

    def rig(self) -> Rig | str:
        """For a real engine, or else why none can take it."""
        return f"it has no rule for {self.extra_part}"

    # Its measures

    @property
    @abstractmethod
    def typical_moments(self) -> Vec:
        """Its principal moments, or those that it starts with. They set the scales of arrows and sliders."""

    @abstractmethod
    def body_momentum(self, state: State) -> Vec: ...

    def momentum(self, state: State) -> Vec:
        """L, in the world frame."""
        return to_world(state.q, self.body_momentum(state))

    @abstractmethod
    def spin_energy(self, state: State) -> float:
        """The kinetic energy of all but the motion of its centre of mass."""

    def travel_energy(self, state: State) -> float:
        return self.fall.kinetic_energy(state.velocity) if self.fall and state.velocity else 0.0

    def kinetic_energy(self, state: State) -> float:
        return self.spin_energy(state) + self.travel_energy(state)

    def potential_energy(self, state: State) -> float:
        return self.fall.potential_energy(state.position) if self.fall and state.position else 0.0

    def energy(self, state: State) -> float:
        return self.kinetic_energy(state) + self.potential_energy(state)

    @property
    def stored_momentum(self) -> float:
        """The most that its parts can give it from rest, which the scales of its arrows allow for."""
        return 0.0

    @cached_property
    def flip_axis(self) -> int | None:
        """The principal axis whose flips are counted, if there is one."""
        return None

    def fastest_spin(self, state: State) -> float:
        """Return the rate, in rad/s, of the fastest turning or wobbling that a plot must follow."""
        return max(length(state.omega), length(self.body_momentum(state)) / sorted(self.typical_moments)[1])

    def angles(self, state: State, near: float = 0.0) -> Vec | None:
        """Nutation, precession and spin, for a body that is described by them."""
        return None

    def spin_axis(self, start: State) -> Vec:
        """The axis that a viewer follows: the principal one nearest the starting spin."""
        nearest = max((2, 1, 0), key=lambda axis: abs(start.omega[axis]))
        return scale(AXES[nearest], -1 if start.omega[nearest] < 0 else 1)
