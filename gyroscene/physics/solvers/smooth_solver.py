"""These solvers solve a system that has no soft contact, to rounding error."""

from collections.abc import Iterator

from .. import equations, rolling
from ..contact import Touch
from ..hints import total_mass
from ..problem import Problem, StateVector, Stopped
from ..state import State
from ..state_vector import normalised_state, vector_of
from ..system import System
from ..tracing import bind
from .extrapolation import Extrapolation
from .problems import characteristic_frequency, error_scales

Steps = Iterator[tuple[float, State, int]]
"""After each sub-step, a solver yields the time, the state and how many evaluations it took."""


class SmoothSolver:
    """This solver holds a system's compiled equations for one smooth interval, from one jump to the next."""

    equations = staticmethod(equations.rates)

    def __init__(self, system: System, smooth: System, coupled: bool) -> None:
        frequency = characteristic_frequency(system, coupled)
        self.method = Extrapolation(Problem(self.equations, (smooth, coupled), error_scales(system), frequency))
        self.to_vector = bind(vector_of, smooth)
        self.to_state = bind(normalised_state, smooth)

    def steps(self, t: float, state: State, dt: float, budget: float) -> Steps:
        for time, y, work in self.method.steps(t, self.to_vector(state), dt, budget):
            yield time, self.to_state(time, y), work

    def rates(self, t: float, state: State) -> StateVector:
        return self.method.rates(t, self.to_vector(state))

    def touches(self, t: float, state: State) -> list[Touch]:
        return []


class RollingSolver(SmoothSolver):
    """This solver also keeps the contact on the plane, and stops if the body could not really roll."""

    equations = staticmethod(rolling.rates)

    def __init__(self, system: System, smooth: System, coupled: bool) -> None:
        super().__init__(system, smooth, coupled)
        self._system = system
        self._support = rolling.support_of(system)
        self._touch = bind(rolling.touch, smooth, coupled)
        self._least_normal_force = -1e-9 * total_mass(system) * system.gravity

    def steps(self, t: float, state: State, dt: float, budget: float) -> Steps:
        self._support.check_tilt(state)
        for time, after, work in super().steps(t, state, dt, budget):
            self._support.check_tilt(after)
            if self.touches(time, after)[0].normal_force < self._least_normal_force:
                raise Stopped(rolling.PULLS)
            yield time, rolling.on_the_plane(self._system, after), work

    def touches(self, t: float, state: State) -> list[Touch]:
        return [self._touch(t, self.to_vector(state))]
