"""This module solves the equations to rounding error, however long the step. Soft contact has its own tolerance."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from .. import features
from ..contact import Touch
from ..hints import limbs
from ..problem import Stopped
from ..rolling import Rolling
from ..rotation import Vec
from ..state import State
from ..state_vector import from_vector
from ..system import System, per_system, smooth_from
from .contact_solver import ContactSolver
from .problems import check_stiffness
from .smooth_solver import RollingSolver, SmoothSolver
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
        """Advance a state by dt, with a solver for each stretch between jumps. The segment holds every sub-step."""
        times = [t]
        states = [state]
        work = 0
        stretches = smooth_stretches(system.jumps, t, dt) if system.jumps else ((t, dt),)
        for start, span in stretches:
            solver = solver_for(system, start, self.coupled)
            for time, end, cost in solver.steps(start, states[-1], span, budget - work):
                work += cost
                times.append(time)
                states.append(end)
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


Solver = SmoothSolver | ContactSolver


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
    stretches = []
    if system.jumps:
        stride = len(system.jumps) // _MOST_SAMPLES + 1
        for t in (0.0, *system.jumps[::stride]):
            stretches += [smooth_from(system, t, may_hold) for may_hold in (True, False)]
    if limbs(system):
        stretches.append(smooth_from(system, 0.0, may_hold=False))
    # One stretch of each form is enough, since the others differ from it only in their numbers.
    forms = {(bool(one.torques), *(type(part.joint.drive) for part in one.parts)): one for one in stretches}
    try:
        return [_build_solver(system, smooth, coupled) for smooth in forms.values()]
    except Stopped:  # The lane says so at its first step.
        return []


def _build_solver(system: System, smooth: System, coupled: bool) -> Solver:
    if features.SCRIPT in system.features:
        raise Stopped("its motion is scripted")
    check_stiffness(system)
    if isinstance(system.support, Rolling):
        return RollingSolver(system, smooth, coupled)
    return ContactSolver(system, smooth, coupled) if system.ground else SmoothSolver(system, smooth, coupled)


def angular_acceleration(system: System, t: float, state: State, coupled: bool = True) -> Vec:
    """Return the trunk's ω̇, in principal axes."""
    return from_vector(system, t, solver_for(system, t, coupled).rates(t, state)).omega


def touches(system: System, t: float, state: State, coupled: bool) -> list[Touch]:
    """Return where the system touches the ground, and the forces there."""
    try:
        return solver_for(system, t, coupled).touches(t, state)
    except Stopped:
        return []
