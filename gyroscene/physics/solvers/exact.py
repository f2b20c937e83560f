"""The equations of motion solved to rounding error, however long the step."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ..dynamics import Dynamics
from ..problem import Steps, Unknowns
from ..rigid import Rigid
from ..rotation import ZERO
from ..state import State
from . import extrapolation, unrolled
from .source import MOST_WORK, Segment, interpolated

_Solver = Callable[[float, Unknowns, float, float], Steps]


@dataclass(frozen=True)
class Exact:
    """Solves q and ω together, and ends a sub-step wherever a torque jumps."""

    coupled: bool = True
    exact = True

    def refusal(self, dynamics: Dynamics) -> str | None:
        return dynamics.why_no_equations

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        times = [t]
        states = [state]
        work = 0
        y = dynamics.unknowns(t, state, self.coupled)
        for start, span in smooth_stretches(dynamics.jumps, t, dt) if dynamics.jumps else ((t, dt),):
            smooth = dynamics.during(start)
            for time, end, cost in _solver(smooth, self.coupled)(start, y, span, budget - work):
                y = end
                work += cost
                times.append(time)
                states.append(smooth.state_of(time, y, self.coupled))
        return Segment(self, dynamics, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        if piece.dynamics.interpolates:
            return interpolated(piece.times, piece.states, t)
        return self.advance(piece.dynamics, piece.times[0], piece.states[0], None, t - piece.times[0]).end


def smooth_stretches(jumps: list[float], t: float, dt: float) -> Iterator[tuple[float, float]]:
    """The start and the length of each."""
    for jump in jumps[bisect_right(jumps, t) : bisect_left(jumps, t + dt)]:
        yield t, jump - t
        t, dt = jump, dt - (jump - t)
    yield t, dt


def _solver(dynamics: Dynamics, coupled: bool) -> _Solver:
    """Made once, and kept with the dynamics."""
    solve: _Solver | None = dynamics.solvers.get(coupled)
    if solve:
        return solve
    problem = dynamics.problem(coupled)
    if isinstance(dynamics, Rigid) and dynamics.has_plain_rates:
        coupling = dynamics.coupling if coupled else ZERO
        solve = partial(unrolled.integrate, problem, dynamics.inertia, coupling, dynamics.weight)
    else:
        solve = problem.integrate or partial(extrapolation.integrate, problem)
    dynamics.solvers[coupled] = solve
    return solve
