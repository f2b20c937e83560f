"""A rigid body: constant principal moments, and Euler's equations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import hypot, sqrt
from operator import mul
from typing import Self

from .dynamics import Dynamics
from .fall import Fall
from .inertia import coupling_factors, middle_axis, ranked_axes
from .problem import ORIENTATION, Problem, Stopped, Unknowns
from .rig import Rig
from .rotation import AXES, IDENTITY, ZERO, Quat, Vec, add, dot, product, quotient, to_body, to_world
from .rotor import Rotor
from .state import State
from .torques import Torque


@dataclass(frozen=True)
class Rigid(Dynamics):
    inertia: Vec  # the principal moments
    applied: tuple[Torque, ...] = ()
    axes: Quat = IDENTITY
    rotors: tuple[Rotor, ...] = field(default=(), kw_only=True)
    fall: Fall | None = field(default=None, kw_only=True)

    @property
    def typical_moments(self) -> Vec:
        return self.inertia

    @property
    def tensor(self) -> list[Vec]:
        """The rows of the inertia matrix, in the body's own axes."""
        return [to_world(self.axes, product(self.inertia, to_body(self.axes, axis))) for axis in AXES]

    @cached_property
    def ranks(self) -> tuple[int, int, int]:
        """The least, middle and greatest axis."""
        return ranked_axes(self.inertia)

    @cached_property
    def coupling(self) -> Vec:
        return coupling_factors(self.inertia)

    @property
    def parts(self) -> tuple[object, ...]:
        return (*self.rotors, *self.applied)

    @property
    def extra_part(self) -> str | None:
        return self.rotors[0].noun if self.rotors else None

    def smooth_from(self, t: float) -> Self:
        return replace(self, applied=self.applied_during(t), rotors=tuple(rotor.during(t) for rotor in self.rotors))

    def rates(self, t: float, unknowns: Unknowns, coupled: bool = True) -> Unknowns:
        """The derivative of q, ω and each rotor's share.

        q̇ = ½ q ⊗ (0, ω)
        I₁ω̇₁ = (I₂ − I₃)ω₂ω₃ + τ₁, and cyclically
        """
        w, x, y, z, w1, w2, w3, *extra = unknowns
        i1, i2, i3 = self.inertia
        k1, k2, k3 = self.coupling if coupled else ZERO
        t1, t2, t3 = self.torque(t, (w, x, y, z), (w1, w2, w3)) if self.terms else ZERO
        inside: list[float] = []
        for rotor in self.rotors:
            first = len(inside)
            share = (extra[first], extra[first + 1], extra[first + 2])
            (a, b, c), rate = rotor.exchange((w1, w2, w3), share, coupled)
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

    def problem(self, coupled: bool) -> Problem:
        """Its pace comes from three motions, and any other is left to the check of the error.

        q turns at ½|ω|, a spin ω₁ stirs the other two components at √|k₂k₃| ω₁, with k the coupling factors,
        and gravity sets a pendulum's rate, √(τ/I).
        """
        scales = ORIENTATION.with_rates(1, 1, 1)
        for rotor in self.rotors:
            if reason := rotor.why_too_stiff(self.inertia):
                raise Stopped(reason)
            scales = scales.with_rates(*rotor.sizes(self.inertia))
        k1, k2, k3 = self.coupling if coupled else ZERO
        c1, c2, c3 = (sqrt(0.25 + abs(k)) for k in (k2 * k3, k3 * k1, k1 * k2))
        pendulum = 2 * sqrt(max(c1, c2, c3) * self.gravity_torque / min(self.inertia))
        inside = scales.rates[7:]

        def pace(y: Unknowns) -> float:
            return hypot(c1 * y[4], c2 * y[5], c3 * y[6], pendulum, *map(mul, inside, y[7:]))

        return Problem(self.rates if coupled else partial(self.rates, coupled=False), scales, pace)

    @property
    def has_plain_rates(self) -> bool:
        """Whether Euler's equations and a weight are all that it has, so that the solver's fast path serves."""
        return not (self.applied or self.extra_part) and (self.aligned or not self.weight)

    def unknowns(self, t: float, state: State, coupled: bool) -> Unknowns:
        return state.q + state.omega + state.extra

    def state_of(self, t: float, unknowns: Unknowns, coupled: bool) -> State:
        w, x, y, z, w1, w2, w3, *extra = unknowns
        size = hypot(w, x, y, z)
        return State((w / size, x / size, y / size, z / size), (w1, w2, w3), tuple(extra))

    def acceleration(self, t: float, state: State, coupled: bool = True) -> Vec:
        """ω̇"""
        x, y, z = self.during(t).rates(t, self.unknowns(t, state, coupled), coupled)[4:7]
        return (x, y, z)

    def shares(self, extra: Sequence[float]) -> list[tuple[Rotor, Vec]]:
        """Each rotor, with its three numbers of a state."""
        return [(rotor, (extra[3 * n], extra[3 * n + 1], extra[3 * n + 2])) for n, rotor in enumerate(self.rotors)]

    def share_of(self, rotor: Rotor, state: State) -> Vec:
        return self.shares(state.extra)[self.rotors.index(rotor)][1]

    def started(self, own: State) -> State:
        state = self.principal(own)
        return state._replace(extra=tuple(part for rotor in self.rotors for part in rotor.begin(0.0, state.omega)))

    def resumed(self, earlier: Dynamics, t: float, state: State) -> State:
        """What a motor gives a rotor, it takes from the body. The others go on as they were."""
        assert isinstance(earlier, Rigid)
        if self.rotors == earlier.rotors:
            return state
        before = earlier.shares(state.extra)
        idle = {type(rotor): share for rotor, share in before if not rotor.driven}
        after = [(rotor, idle.get(type(rotor)) or rotor.begin(t, state.omega)) for rotor in self.rotors]
        impulse = ZERO
        for sign, shares in ((1, before), (-1, after)):
            for rotor, share in shares:
                if rotor.driven:
                    impulse = add(impulse, rotor.momentum(share), sign)
        return self.struck(state, impulse)._replace(extra=tuple(part for _, share in after for part in share))

    def rig(self) -> Rig | str:
        nouns = (self.rotors[0].noun if self.rotors else None, *(term.beyond_engines for term in self.applied))
        if noun := next(filter(None, nouns), None):
            return f"it has no rule for {noun}"
        return Rig(self.inertia, *(self.fall or ()))

    def response(self, impulse: Vec) -> Vec:
        """The change in ω from an angular impulse."""
        return quotient(impulse, self.inertia)

    def struck(self, state: State, impulse: Vec) -> State:
        return state._replace(omega=add(state.omega, self.response(impulse)))

    def body_momentum(self, state: State) -> Vec:
        """Iω, and what the rotors hold."""
        total = product(self.inertia, state.omega)
        for rotor, share in self.shares(state.extra) if self.rotors else ():
            total = add(total, rotor.momentum(share))
        return total

    def spin_energy(self, state: State) -> float:
        energy = 0.5 * dot(state.omega, product(self.inertia, state.omega))
        for rotor, share in self.shares(state.extra) if self.rotors else ():
            energy += rotor.energy(share)
        return energy

    @cached_property
    def stored_momentum(self) -> float:
        return max((rotor.greatest_momentum for rotor in self.rotors), default=0.0)

    @cached_property
    def locked_inertia(self) -> Vec:
        """Its moments once every idle rotor has come to turn with it."""
        return add(self.inertia, (1.0, 1.0, 1.0), sum(rotor.idle_moment for rotor in self.rotors))


@dataclass(frozen=True)
class FreeBody(Rigid):
    """It turns about its centre of mass."""

    @cached_property
    def flip_axis(self) -> int | None:
        return None if any(rotor.jumps for rotor in self.rotors) else middle_axis(self.inertia)


def as_rigid(dynamics: Dynamics) -> Rigid:
    """For code that has refused every other body."""
    assert isinstance(dynamics, Rigid)
    return dynamics
