"""This module solves a system in soft contact. In the air the system is solved to rounding error, like any other.

A probe is a point or a round shape that is tested against the ground. If the friction sticks, each probe has a sideways
spring, whose stretch is solved for along with the state.
"""

from collections.abc import Iterator
from functools import partial
from math import inf, sqrt

from .. import ground
from ..contact import STANDARD_GRAVITY, USUAL_SINK, Touch
from ..drives import Cubic
from ..hints import radius_of_gyration, total_mass
from ..joints import Joint
from ..problem import ErrorScale, OverBudget, StateVector, Stopped, abandoned
from ..seating import with_footing
from ..state import Footing, State
from ..system import System
from ..tracing import bind
from .dormand_prince import DormandPrince
from .near_contacts import LEAST_PADDED, NearContacts
from .problems import characteristic_frequency, error_scales
from .smooth_solver import SmoothSolver, Steps
from .source import MOST_WORK

TOO_STIFF = "the contact is too stiff to follow; raise ground.sink or ground.creep, or lower ground.damping"
_TOLERANCE = 1e-8  # The error allowed in each step, under the smooth friction.
_STICKING_TOLERANCE = 1e-6
# This applies once the system has all but stopped, or the solver's noise would keep it moving.
_SETTLING_TOLERANCE = 1e-9
_SETTLING = 1e-4  # This and the next are fractions of the speed of a fall through the radius of gyration.
_STILL = 1e-5
# These are fractions of that fall's acceleration, by whether the friction sticks.
_BALANCED = {False: 1e-3, True: 2e-5}
_LEAST_GRAVITY = 0.02  # Under fewer m/s² than this, a system that is nearly still may not be resting on anything.
_LEAST_SOFTNESS = 0.01
_ROUNDING = 1e-9  # A time that is within this fraction of a step from its end is taken to be the end.
_TIME_TO_LOOK_AGAIN = 0.7  # The near probes are chosen again when another has closed this much of its gap.
_USUAL_SIZES = 3  # The integrator is traced in advance for this many sizes of the stretches.


class ContactSolver:
    """This solver holds a system's compiled equations for one smooth interval, from one jump to the next."""

    def __init__(self, system: System, smooth: System, coupled: bool) -> None:
        law = ground.ground_of(system).law
        assert law
        self._system = system
        self._sticks = law.grip.has_a_stretch
        self._in_the_air = SmoothSolver(system, smooth, coupled)
        self.to_vector = self._in_the_air.to_vector
        self._rates = bind(ground.rates, smooth, coupled)
        self._scales = error_scales(system)
        self._frequency = characteristic_frequency(system, coupled)
        self._spring_rate = sqrt(law.stiffness / total_mass(system))
        self._fall_rate = sqrt(STANDARD_GRAVITY / radius_of_gyration(system))
        # A stiffer contact than usual needs its depth known more closely.
        sink = (self._fall_rate / self._spring_rate) ** 2
        self._softness = max(min(sink / USUAL_SINK, 1.0), _LEAST_SOFTNESS)
        self._is_driven = any(_is_moving(part.joint) for part in smooth.parts)
        self._resting: State | None = None
        self._integrators: dict[int, DormandPrince] = {}
        usual_sizes = [LEAST_PADDED << power for power in range(_USUAL_SIZES)] if self._sticks else [0]
        for size in usual_sizes:
            self._integrator(size)

    def _integrator(self, stretches: int) -> DormandPrince:
        if stretches not in self._integrators:
            scales = self._scales + (ErrorScale(1 / radius_of_gyration(self._system)),) * stretches
            self._integrators[stretches] = DormandPrince(scales, self._fall_rate)
        return self._integrators[stretches]

    def steps(self, t: float, state: State, dt: float, budget: float) -> Steps:
        """Cross dt in intervals, each with only the probes that can reach the ground within that interval.

        A costly contact may take longer than a frame, and then slows the playback. So only its flight has a budget.
        """
        end = t + dt
        if state is self._resting:
            yield end, state, 0
            return
        work_left = MOST_WORK
        longest = inf
        h = 0.5 / (self._frequency(self.to_vector(state)) + self._spring_rate)  # The first step tries half a radian.
        while t < end:
            near = NearContacts(self._system, state, len(self._scales))
            until = min(t + min(near.clear_for, longest), end)
            if end - until < _ROUNDING * dt:
                until = end
            longest = inf
            if self._is_at_rest(near, t, state):
                self._resting = state
                yield end, state, 1
                return
            allowed = budget if near.is_in_the_air else work_left
            for time, after, work, next_h in self._steps_with(near, t, state, until, h, allowed):
                # The task that runs this step sets the event when its result is no longer wanted.
                if (event := abandoned.get()) and event.is_set():
                    raise Stopped("nobody is waiting for this step")
                work_left -= work
                bodies = ground.placements(self._system, after)
                closed = near.closed(bodies)
                if closed > 1:  # A probe that was left out may have touched, so this step is taken again, shorter.
                    longest = (time - t) / 2
                    break
                if self._sticks and not near.is_in_the_air:
                    after = with_footing(self._system, after, bodies, after.footing.stretches if after.footing else ())
                t, state, h = time, after, next_h
                yield t, state, work
                if closed > _TIME_TO_LOOK_AGAIN:
                    break

    def _steps_with(
        self, near: NearContacts, t: float, state: State, until: float, h: float, budget: float
    ) -> Iterator[tuple[float, State, int, float]]:
        """Yield the time, the state, the work and the next step to try, after each step with these probes."""
        if near.is_in_the_air:
            for time, after, work in self._in_the_air.steps(t, state, until - t, budget):
                has_arrived = until - time < _ROUNDING * (until - t)
                yield (until if has_arrived else time), after, work, h
            return
        y = self.to_vector(state)
        tolerance = _TOLERANCE
        if self._sticks:
            is_settling = self._fastest(y) < _SETTLING * self._fall_rate
            tolerance = self._softness * (_SETTLING_TOLERANCE if is_settling else _STICKING_TOLERANCE)
        rates = partial(self._rates, near.push)
        steps = self._integrator(len(near.stretches)).steps(rates, t, y + near.stretches, until, h, tolerance, budget)
        try:
            for time, after_y, work, next_h in steps:
                after = self._in_the_air.to_state(time, after_y[: len(y)])
                if self._sticks:
                    after = after._replace(footing=Footing(near.stretches_in(after_y)))
                yield time, after, work, next_h
        except OverBudget:
            raise Stopped(TOO_STIFF) from None

    def rates(self, t: float, state: State) -> StateVector:
        near = NearContacts(self._system, state, len(self._scales))
        return self._rates(near.push, t, self.to_vector(state) + near.stretches)[: len(self._scales)]

    def touches(self, t: float, state: State) -> list[Touch]:
        near = NearContacts(self._system, state, len(self._scales))
        return near.touches(self.to_vector(state) + near.stretches)

    def _fastest(self, vector: StateVector) -> float:
        pairs = zip(vector, self._scales, strict=False)
        return max(abs(number) * scale.factor for number, scale in pairs if scale.is_a_rate)

    def _is_at_rest(self, near: NearContacts, t: float, state: State) -> bool:
        """Return whether the system has settled. It then stays exactly as it is, and costs nothing."""
        y = self.to_vector(state)
        if self._is_driven or self._system.gravity < _LEAST_GRAVITY or self._fastest(y) > _STILL * self._fall_rate:
            return False
        return (
            self._fastest(self._rates(near.push, t, y + near.stretches)) < _BALANCED[self._sticks] * self._fall_rate**2
        )


def _is_moving(joint: Joint) -> bool:
    """Return whether a drive changes anything. A wheel that keeps its momentum does not."""
    piece = joint.drive
    return isinstance(piece, Cubic) and bool(piece.acceleration if joint.is_a_rotor else not piece.is_constant)
