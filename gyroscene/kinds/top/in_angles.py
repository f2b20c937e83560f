"""The `euler-angles` model solves a symmetric top in its three angles."""

from dataclasses import dataclass
from functools import partial
from math import cos, hypot, sin, sqrt

from ...physics.angles import angles_of, rates_of, state_from
from ...physics.problem import PURE, RATE, Problem, StateVector, Stopped
from ...physics.solvers.extrapolation import Extrapolation
from ...physics.solvers.models import Model
from ...physics.solvers.source import MOST_WORK, Segment
from ...physics.state import State
from ...physics.system import System, per_system
from ...physics.tracing import unpack
from .symmetric import Top, top_of, why_not_conservative

GIMBAL_LOCK = "gimbal lock"
_SCALES = (PURE, PURE, PURE, RATE, RATE, RATE)


def _rates(top: Top, t: float, x: StateVector) -> StateVector:
    theta, _, _, theta_dot, psi_dot, spin = unpack(x, like=(0.0,) * len(_SCALES))
    return (theta_dot, psi_dot, spin, *top.accelerations(theta, (theta_dot, psi_dot, spin)))


def _frequency(top: Top, x: StateVector) -> float:
    """Return a guess at the fastest motion, in rad/s. Raise `Stopped` if the axis is at a pole."""
    theta, _, _, theta_dot, psi_dot, spin = x
    if sin(theta) < 1e-6:
        raise Stopped(GIMBAL_LOCK)
    wobble = top.axial * (psi_dot * cos(theta) + spin) / top.transverse
    # θ̇/sin θ shrinks the sub-steps toward a pole, so that none can jump across it.
    return 2 * hypot(wobble, psi_dot, theta_dot / sin(theta), sqrt(abs(top.mgl) / top.transverse / sin(theta)))


@per_system
def _solver(system: System) -> Extrapolation:
    top = top_of(system)
    return Extrapolation(Problem(_rates, (top,), _SCALES, partial(_frequency, top)))


@dataclass(frozen=True)
class InAngles:
    """This source solves a symmetric top's state-space form, x₁…x₆ = (θ, ψ, φ, θ̇, ψ̇, φ̇)."""

    exact = coupled = True

    def refusal(self, system: System) -> str | None:
        return why_not_conservative(system)

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        """Advance a state by converting it to angles, solving in those, and converting each sub-step back."""
        top = top_of(system)
        angles = angles_of(state.q)
        times = [t]
        states = [state]
        work = 0
        start = (*angles, *rates_of(angles, state.omega))
        for time, x, cost in _solver(system).steps(t, start, dt, budget):
            _frequency(top, x)  # This call stops the lane if the sub-step has ended on a pole.
            times.append(time)
            states.append(state_from((x[0], x[1], x[2]), (x[3], x[4], x[5])))
            work += cost
        return Segment(self, system, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        return self.advance(piece.system, piece.times[0], piece.states[0], None, t - piece.times[0]).end


MODEL = Model(
    "euler-angles",
    "Euler angles",
    "solved in θ, ψ, φ",
    "The symmetric top in θ, ψ, φ. It stops at the pole, where the angles fail.",
    InAngles(),
    takes_torques=False,
    method="solves for θ, ψ and φ with a step that adapts, and builds q from them.",
)
