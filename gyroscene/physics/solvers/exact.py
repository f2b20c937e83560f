"""The equations of motion solved to rounding error, however long the step. Soft contact has a tolerance of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .. import features, ground, rolling
from ..contact import Touch
from ..hints import limbs, total_mass
from ..problem import StateVector, Steps, Stopped
from ..rotation import Vec
from ..state import State
from ..state_vector import example_state, from_vector, normalised_state, to_vector
from ..system import System, per_system, smooth_from
from ..tracing import bind, unpack
from .contact_solver import ContactSolver
from .extrapolation import Extrapolation
from .problems import check_stiffness, smooth_problem
from .source import MOST_WORK, Segment, interpolated

_MOST_SAMPLES = 8


@dataclass(frozen=True)
class Exact:
    """This source solves the whole state together, and ends a sub-step wherever the equations jump."""

    coupled: bool = True
    exact = True

    def refusal(self, system: System) -> str | None:
        return features.refusal(system.features, set(system.features) - {features.SCRIPT})

    def advance(
        self, system: System, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        times = [t]
        states = [state]
        work = 0
        for start, span in smooth_stretches(system.jumps, t, dt) if system.jumps else ((t, dt),):
            solver = solver_for(system, start, self.coupled)
            for time, y, cost in solver.steps(start, solver.to_vector(states[-1]), span, budget - work):
                work += cost
                times.append(time)
                states.append(solver.to_state(time, y))
        return Segment(self, system, times, states, work)

    def within(self, piece: Segment, t: float) -> State:
        if piece.system.ground:  # Solving for each picture would cost too much.
            return interpolated(piece.times, piece.states, t)
        return self.advance(piece.system, piece.times[0], piece.states[0], None, t - piece.times[0]).end


def smooth_stretches(jumps: list[float], t: float, dt: float) -> Iterator[tuple[float, float]]:
    """Yield the start and the length of each stretch between jumps."""
    for jump in jumps[bisect_right(jumps, t) : bisect_left(jumps, t + dt)]:
        yield t, jump - t
        t, dt = jump, dt - (jump - t)
    yield t, dt


class Solver(NamedTuple):
    """A solver is a system's compiled equations from one jump to the next, with the method that suits them."""

    rates: Callable[[float, StateVector], StateVector]
    steps: Callable[[float, StateVector, float, float], Steps]  # given the time, y, the span and the budget
    to_vector: Callable[[State], StateVector]
    to_state: Callable[[float, StateVector], State]
    rolling_touch: Callable[[float, StateVector], Touch] | None = None


def solver_for(system: System, t: float, coupled: bool) -> Solver:
    """Return the solver that holds from t until the next jump. Raises `Stopped` if the system is too stiff."""
    smooth = system.during(t)
    solver: Solver | None = smooth.cache.get(coupled)
    if solver is None:
        solver = smooth.cache[coupled] = _build_solver(system, smooth, coupled)
    return solver


@per_system
def prepare(system: System, coupled: bool) -> list[Solver]:
    """Trace each form that the equations take in a run, so that none has to be traced while it plays.

    The forms differ in whether a torque is on, and in whether the limbs are moving, which a hand may make them do.
    """
    times = [0.0, *system.jumps[:: len(system.jumps) // _MOST_SAMPLES + 1]]
    stretches = [smooth_from(system, t, may_hold) for t in times for may_hold in (True, False)] if system.jumps else []
    stretches += [smooth_from(system, 0.0, may_hold=False)] if limbs(system) else []
    forms = {(bool(one.torques), *(type(part.joint.drive) for part in one.parts)): one for one in stretches}
    try:
        return [_build_solver(system, smooth, coupled) for smooth in forms.values()]
    except Stopped:  # The lane says so at its first step.
        return []


def vector_of(system: System, state: State) -> StateVector:
    return to_vector(system, unpack(state, like=example_state(system)))


def _build_solver(system: System, smooth: System, coupled: bool) -> Solver:
    if features.SCRIPT in system.features:
        raise Stopped("its motion is scripted")
    check_stiffness(system)
    is_soft = system.ground and system.ground.law
    method = (
        ContactSolver(system, smooth, coupled) if is_soft else Extrapolation(smooth_problem(system, smooth, coupled))
    )
    solver = Solver(method.rates, method.steps, bind(vector_of, smooth), bind(normalised_state, smooth))
    support = system.support
    if not isinstance(support, rolling.Rolling):
        return solver
    touch = bind(rolling.touch, smooth, coupled)

    def to_rolling_vector(state: State) -> StateVector:
        support.check_tilt(state)
        return solver.to_vector(state)

    def to_rolling_state(time: float, y: StateVector) -> State:
        state = solver.to_state(time, y)
        support.check_tilt(state)
        if touch(time, y).normal_force < -1e-9 * total_mass(system) * system.gravity:
            raise Stopped(rolling.PULLS)
        return rolling.on_the_plane(system, state)

    return solver._replace(to_vector=to_rolling_vector, to_state=to_rolling_state, rolling_touch=touch)


def angular_acceleration(system: System, t: float, state: State, coupled: bool = True) -> Vec:
    """Return the trunk's ω̇, in principal axes."""
    solver = solver_for(system, t, coupled)
    return from_vector(system, t, solver.rates(t, solver.to_vector(state))).omega


def touches(system: System, t: float, state: State, coupled: bool) -> list[Touch]:
    """Return where the system touches the ground, and the forces there."""
    if not isinstance(system.support, rolling.Rolling):
        return list(ground.touches(system, state))
    try:
        solver = solver_for(system, t, coupled)
        assert solver.rolling_touch
        return [solver.rolling_touch(t, solver.to_vector(state))]
    except Stopped:
        return []
