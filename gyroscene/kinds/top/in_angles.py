"""The `euler-angles` model."""

from dataclasses import dataclass
from math import cos, hypot, sin, sqrt

from ...physics.angles import angles_of, rates_of, state_from
from ...physics.dynamics import Dynamics
from ...physics.problem import NO_SCALES, Problem, Stopped, Unknowns
from ...physics.solvers import extrapolation
from ...physics.solvers.models import Model
from ...physics.solvers.source import MOST_WORK, Segment
from ...physics.state import State
from .symmetric import top_of, why_not_conservative

GIMBAL_LOCK = "gimbal lock"
_SCALES = NO_SCALES.with_pure(1, 1, 1).with_rates(1, 1, 1)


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

        angles = angles_of(state.q)
        times = [t]
        states = [state]
        work = 0
        start = (*angles, *rates_of(angles, state.omega))
        for time, x, cost in extrapolation.integrate(Problem(rates, _SCALES, pace), t, start, dt, budget):
            pace(x)
            times.append(time)
            states.append(state_from((x[0], x[1], x[2]), (x[3], x[4], x[5])))
            work += cost
        return Segment(self, dynamics, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        return self.advance(piece.dynamics, piece.times[0], piece.states[0], None, t - piece.times[0]).end


MODEL = Model(
    "euler-angles",
    "Euler angles",
    "solved in θ, ψ, φ",
    "The symmetric top in θ, ψ, φ. It stops at the pole, where the angles fail.",
    InAngles(),
    takes_torques=False,
    method="solves for θ, ψ and φ with a step that adapts, and builds q from them.",
)
