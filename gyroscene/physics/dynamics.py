"""A body with what acts on it: its equations of motion, its energy and its momentum.

States are in principal axes. The user's own axes may lie otherwise, and `own` and `principal` turn between the two.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self, TypeVar

from .angles import angles_of
from .inertia import coupling_factors, middle_axis, ranked_axes
from .rotation import (
    AXES,
    AXIS_NAMES,
    IDENTITY,
    ZERO,
    Quat,
    Vec,
    add,
    conjugate,
    dot,
    multiply,
    product,
    quotient,
    scale,
    to_body,
    to_world,
    unit,
)
from .rotor import Rotor
from .state import State
from .torques import Torque, Weight

Part = TypeVar("Part")


@dataclass(frozen=True)
class Dynamics:
    inertia: Vec  # the principal moments
    applied: tuple[Torque, ...] = ()
    axes: Quat = IDENTITY  # turns principal axes into the body's own
    rotors: tuple[Rotor, ...] = field(default=(), kw_only=True)

    def __getstate__(self) -> dict[str, object]:
        """Between processes it travels without its caches."""
        return {item.name: getattr(self, item.name) for item in fields(self)}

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
        return State(multiply(state.q, conjugate(self.axes)), to_world(self.axes, state.omega), state.extra)

    def principal(self, own: State) -> State:
        return own if self.aligned else State(multiply(own.q, self.axes), to_body(self.axes, own.omega), own.extra)

    @property
    def tensor(self) -> list[Vec]:
        """The rows of the inertia matrix, in the body's own axes."""
        return [to_world(self.axes, product(self.inertia, to_body(self.axes, axis))) for axis in AXES]

    @property
    def weight(self) -> Weight | None:
        """Gravity's torque, for a kind of body that feels one."""
        return None

    @property
    def pull(self) -> float:
        """The most that this torque can be."""
        return self.weight.most(0) if self.weight else 0.0

    @cached_property
    def terms(self) -> tuple[Torque, ...]:
        return (*self.applied, self.weight) if self.weight and any(self.weight.moment) else self.applied

    def find(self, kind: type[Part]) -> Part | None:
        """Its rotor or term of this kind."""
        return next((part for part in (*self.rotors, *self.applied) if isinstance(part, kind)), None)

    @property
    def complication(self) -> str | None:
        """What it has that a scheme for one rigid body has no rule for."""
        return self.rotors[0].noun if self.rotors else None

    @property
    def left_alone(self) -> bool:
        """Whether it is one rigid body that nothing acts on."""
        return not (self.terms or self.complication)

    @cached_property
    def jumps(self) -> list[float]:
        return sorted({*(t for term in self.applied for t in term.jumps), *(t for r in self.rotors for t in r.jumps)})

    @cached_property
    def _pieces(self) -> dict[int, Self]:
        return {}

    @cached_property
    def solvers(self) -> dict[bool, Callable[..., Any]]:
        """Where the exact solver keeps what it has prepared for these dynamics, with and without the coupling."""
        return {}

    def during(self, t: float) -> Self:
        """The smooth dynamics that hold from t until the next jump."""
        if not self.jumps:
            return self
        index = bisect_right(self.jumps, t)
        if index not in self._pieces:
            self._pieces.clear()
            applied = tuple(filter(None, (term.during(t) for term in self.applied)))
            self._pieces[index] = replace(self, applied=applied, rotors=tuple(rotor.during(t) for rotor in self.rotors))
        return self._pieces[index]

    def torque(self, t: float, q: Quat, omega: Vec) -> Vec:
        """The sum of the terms."""
        if not self.aligned:
            q, omega, _ = self.own(State(q, omega))
        x = y = z = 0.0
        for term in self.terms:
            a, b, c = term.at(t, q, omega)
            x, y, z = x + a, y + b, z + c
        return (x, y, z) if self.aligned else to_body(self.axes, (x, y, z))

    @cached_property
    def coupling(self) -> Vec:
        return coupling_factors(self.inertia)

    def rates(self, t: float, unknowns: Sequence[float], coupled: bool = True) -> Sequence[float]:
        """The derivative of a state, laid out flat. A cheap engine leaves out the coupling.

        q̇ = ½ q ⊗ (0, ω)
        I₁ω̇₁ = (I₂ − I₃)ω₂ω₃ + τ₁, and cyclically
        """
        w, x, y, z, w1, w2, w3, *extra = unknowns
        (i1, i2, i3), (k1, k2, k3) = self.inertia, self.coupling if coupled else ZERO
        t1, t2, t3 = self.torque(t, (w, x, y, z), (w1, w2, w3))
        inside: list[float] = []
        for rotor, spin in self.spins(extra) if extra else ():
            (a, b, c), rate = rotor.exchange((w1, w2, w3), spin, coupled)
            t1, t2, t3 = t1 + a, t2 + b, t3 + c
            inside += rate
        return (
            -0.5 * (x * w1 + y * w2 + z * w3),
            0.5 * (w * w1 + y * w3 - z * w2),
            0.5 * (w * w2 + z * w1 - x * w3),
            0.5 * (w * w3 + x * w2 - y * w1),
            k1 * w2 * w3 + t1 / i1,
            k2 * w3 * w1 + t2 / i2,
            k3 * w1 * w2 + t3 / i3,
            *inside,
        )

    def spins(self, extra: Sequence[float]) -> list[tuple[Rotor, Vec]]:
        """Each rotor with its share of a state."""
        return [(rotor, (extra[3 * n], extra[3 * n + 1], extra[3 * n + 2])) for n, rotor in enumerate(self.rotors)]

    def spin_of(self, rotor: Rotor, state: State) -> Vec:
        return self.spins(state.extra)[self.rotors.index(rotor)][1]

    def started(self, own: State) -> State:
        """In principal axes, with its rotors as they begin."""
        q, omega, _ = self.principal(own)
        return State(q, omega, tuple(part for rotor in self.rotors for part in rotor.begin(0.0, omega)))

    def resumed(self, earlier: "Dynamics", t: float, state: State) -> State:
        """After a live change. What a motor gives a rotor, it takes from the body."""
        if self.rotors == earlier.rotors:
            return state
        omega, spins, extra = state.omega, earlier.spins(state.extra), list[float]()
        kept = {type(rotor): spin for rotor, spin in spins if not rotor.driven}
        for rotor, spin in spins:
            omega = add(omega, self.response(rotor.momentum(spin)), rotor.driven)
        for rotor in self.rotors:
            extra += (spin := kept.get(type(rotor)) or rotor.begin(t, state.omega))
            omega = add(omega, self.response(rotor.momentum(spin)), -rotor.driven)
        return State(state.q, omega, tuple(extra))

    def response(self, push: Vec) -> Vec:
        """The change in ω from an angular impulse."""
        return quotient(push, self.inertia)

    def acceleration(self, t: float, state: State, coupled: bool = True) -> Vec:
        """ω̇"""
        x, y, z = self.during(t).rates(t, state.q + state.omega + state.extra, coupled)[4:7]
        return (x, y, z)

    def momentum(self, state: State) -> Vec:
        """L, in the world frame."""
        return to_world(state.q, self.body_momentum(state))

    def body_momentum(self, state: State) -> Vec:
        """Iω, and what the rotors hold."""
        total = product(self.inertia, state.omega)
        for rotor, spin in self.spins(state.extra) if state.extra else ():
            total = add(total, rotor.momentum(spin))
        return total

    def kinetic_energy(self, state: State) -> float:
        inside = sum(rotor.energy(spin) for rotor, spin in self.spins(state.extra)) if state.extra else 0.0
        return 0.5 * dot(state.omega, product(self.inertia, state.omega)) + inside

    def potential_energy(self, state: State) -> float:
        return 0.0

    def energy(self, state: State) -> float:
        return self.kinetic_energy(state) + self.potential_energy(state)

    @cached_property
    def flip_axis(self) -> int | None:
        """The principal axis whose flips are counted, if there is one."""
        return None

    def angles(self, state: State, near: float = 0.0) -> Vec | None:
        """Nutation, precession and spin, for a kind of body that is described by them."""
        return None

    def spin_axis(self, start: State) -> Vec:
        """The axis that a viewer follows: the principal one nearest the starting spin."""
        nearest = max((2, 1, 0), key=lambda axis: abs(start.omega[axis]))
        return scale(AXES[nearest], -1 if start.omega[nearest] < 0 else 1)

    @cached_property
    def ranks(self) -> tuple[int, int, int]:
        """The least, middle and greatest axis."""
        return ranked_axes(self.inertia)


@dataclass(frozen=True)
class FreeBody(Dynamics):
    """It turns about its centre of mass."""

    @cached_property
    def flip_axis(self) -> int | None:
        return None if any(rotor.jumps for rotor in self.rotors) else middle_axis(self.inertia)


@dataclass(frozen=True)
class Pivoted(Dynamics):
    """It turns about a fixed point, under gravity along −Z. Its moments are taken about that point."""

    center_of_mass: Vec = ZERO  # from the pivot, in the body's own axes
    mg: float = 0.0

    @cached_property
    def weight(self) -> Weight:
        return Weight(scale(self.center_of_mass, self.mg))

    def potential_energy(self, state: State) -> float:
        return self.weight.potential(self.own(state).q)

    def angles(self, state: State, near: float = 0.0) -> Vec:
        return angles_of(self.own(state).q, near)

    def spin_axis(self, start: State) -> Vec:
        """A top's axis runs through its centre of mass."""
        return unit(to_body(self.axes, self.center_of_mass)) if any(self.center_of_mass) else super().spin_axis(start)
