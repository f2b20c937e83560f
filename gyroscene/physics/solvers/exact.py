"""The equations of motion solved to rounding error, however long the step."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import cos, hypot, sin, sqrt

from ..angles import angles_of, rates_of, state_from
from ..dynamics import Dynamics, FreeBody, Pivoted
from ..rotation import ZERO
from ..state import State
from ..theory.top import top_of, why_not_conservative
from . import extrapolation, unrolled
from .extrapolation import Problem, Unknowns
from .source import MOST_WORK, Segment, Stopped

GIMBAL_LOCK = "gimbal lock"

_Solver = Callable[[float, Unknowns, float, float], Iterator[tuple[float, Unknowns, int]]]


@dataclass(frozen=True)
class Exact:
    """Solves q and ω together, and ends a sub-step wherever a torque jumps."""

    coupled: bool = True
    exact = True

    def refusal(self, dynamics: Dynamics) -> str | None:
        return None

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        times, states, work, y = [t], [state], 0, state.q + state.omega + state.extra
        for start, span in _smooth_stretches(dynamics.jumps, t, dt) if dynamics.jumps else ((t, dt),):
            solve = _solver(dynamics.during(start), self.coupled)
            for time, end, cost in solve(start, y, span, budget - work):
                y, work = tuple(end), work + cost
                size = hypot(y[0], y[1], y[2], y[3])
                times.append(time)
                states.append(State((y[0] / size, y[1] / size, y[2] / size, y[3] / size), (y[4], y[5], y[6]), y[7:]))
        return Segment(self, dynamics, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        return self.advance(piece.dynamics, piece.times[0], piece.states[0], None, t - piece.times[0]).end


def _smooth_stretches(jumps: list[float], t: float, dt: float) -> Iterator[tuple[float, float]]:
    """The start and the length of each."""
    for jump in jumps[bisect_right(jumps, t) : bisect_left(jumps, t + dt)]:
        yield t, jump - t
        t, dt = jump, dt - (jump - t)
    yield t, dt


def _solver(dynamics: Dynamics, coupled: bool) -> _Solver:
    """Made once, and kept with the dynamics.

    q turns at ½|ω|, and a spin ω₁ stirs the other two components at √|k₂k₃| ω₁, with k the coupling factors.
    Gravity sets a pendulum's rate, √(τ/I). Any other torque is left to the check of the error.
    """
    if solve := dynamics.solvers.get(coupled):
        return solve
    for rotor in dynamics.rotors:
        if reason := rotor.check(dynamics.inertia):
            raise Stopped(reason)
    k1, k2, k3 = coupling = dynamics.coupling if coupled else ZERO
    c1, c2, c3 = (sqrt(0.25 + abs(k)) for k in (k2 * k3, k3 * k1, k1 * k2))
    gravity = dynamics.weight
    swing = 2 * sqrt(max(c1, c2, c3) * gravity.most(0) / min(dynamics.inertia)) if gravity else 0.0
    problem = Problem(
        partial(dynamics.rates, coupled=coupled), 4, lambda y: hypot(c1 * y[4], c2 * y[5], c3 * y[6], swing, *y[7:])
    )
    plain = (
        type(dynamics) in (FreeBody, Pivoted)
        and not (dynamics.applied or dynamics.rotors)
        and (dynamics.aligned or not gravity)
    )
    dynamics.solvers[coupled] = (
        partial(unrolled.integrate, problem, dynamics.inertia, coupling, gravity)
        if plain
        else partial(extrapolation.integrate, problem)
    )
    return dynamics.solvers[coupled]


@dataclass(frozen=True)
class InAngles:
    """Solves a symmetric top's state-space form, x₁…x₆ = (θ, ψ, φ, θ̇, ψ̇, φ̇)."""

    exact = coupled = True

    def refusal(self, dynamics: Dynamics) -> str | None:
        return why_not_conservative(dynamics)

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        top = top_of(dynamics)

        def rates(_: float, x: Unknowns) -> Unknowns:
            return (*x[3:], *top.accelerations(x[0], (x[3], x[4], x[5])))

        def pace(x: Unknowns) -> float:
            theta, _, _, nod, precess, spin = x
            if sin(theta) < 1e-6:
                raise Stopped(GIMBAL_LOCK)
            wobble = top.axial * (precess * cos(theta) + spin) / top.transverse
            # θ̇/sin θ shrinks the sub-steps toward a pole, so that none can jump across it.
            return 2 * hypot(wobble, precess, nod / sin(theta), sqrt(abs(top.mgl) / top.transverse / sin(theta)))

        angles, times, states, work = angles_of(state.q), [t], [state], 0
        start = (*angles, *rates_of(angles, state.omega))
        for time, x, cost in extrapolation.integrate(Problem(rates, 3, pace), t, start, dt, budget):
            pace(x)
            times.append(time)
            states.append(state_from((x[0], x[1], x[2]), (x[3], x[4], x[5])))
            work += cost
        return Segment(self, dynamics, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        return self.advance(piece.dynamics, piece.times[0], piece.states[0], None, t - piece.times[0]).end
