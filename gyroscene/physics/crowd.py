"""A crowd is many copies of a system, stepped together by the usual equations. Each number of its state is an array."""

from collections.abc import Callable
from math import ceil, pi, sqrt, tau
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import equations
from .changes import apply_angular_impulse, resume
from .forces import Weight
from .hints import flip_axis, force_torques, free_hinges, typical_moments
from .measurements import angular_momentum, energy, instant, traced
from .problem import StateVector, Stopped
from .rotation import Vec, dot, multiply, normalised, scale, to_body, turn
from .solvers.exact import Exact, smooth_stretches
from .solvers.extrapolation import add_scaled
from .solvers.problems import characteristic_frequency, check_stiffness, joint_rates
from .solvers.source import FixedStep, Source, blended_joints, with_translation
from .state import SPIN_LIMIT, State
from .state_vector import normalised_state, vector_of
from .strikes import apply_strikes, between_strikes, strikes_in_a_step
from .system import System, per_system
from .theory.free_body import FLIP_COSINE, is_whirling
from .tracing import bind

Array = NDArray[np.floating[Any]]

_RADIANS_A_STEP = 0.07  # The angle that the fastest motion may cover. RK4 then keeps five digits through a flip.
_DECAY_A_STEP = 0.25


class Crowd(NamedTuple):
    """A crowd holds the state and the flips of all its members. Its arrays have a value for each, and never change."""

    state: State
    energies: Array  # The energy when the run began, or was last changed.
    along: Array  # The component of L along the middle axis.
    sides: Array  # The end of the middle axis that last pointed along L, as ±1, or 0 if neither has.
    crossings: Array  # The last time that the middle axis was at right angles to L, or NaN.
    first_flips: Array  # The time of the first flip, or NaN.

    @property
    def flipped(self) -> int:
        """The number of members that have flipped."""
        return int(np.isfinite(self.first_flips).sum())

    @property
    def bytes(self) -> int:
        return sum(array.nbytes for array in _numbers(self) if isinstance(array, np.ndarray))


def _numbers(nested: Any) -> list[Any]:
    return [number for item in nested for number in _numbers(item)] if isinstance(nested, tuple) else [nested]


def map_state(function: Callable[..., Any], *states: Any) -> Any:
    """Return a state of the same shape, with the function applied to the matching numbers of all these states."""
    if isinstance(first := states[0], tuple):
        return tuple.__new__(type(first), [map_state(function, *items) for items in zip(*states, strict=True)])
    return None if first is None else function(*states)


def _sides(momentum: Vec, axis: int, before: Array) -> Array:
    """Return which end of the axis points along each member's L, as ±1. While neither is near L, `before` stands."""
    along: Any = momentum[axis]
    return np.where(along**2 > FLIP_COSINE**2 * dot(momentum, momentum), np.copysign(1.0, along), before)


def start_crowd(system: System, starts: State, count: int) -> Crowd:
    """Return a crowd at its start. The numbers of `starts` that are not arrays are the same for every member."""
    state = map_state(lambda number: np.broadcast_to(number, count).astype(float), starts)
    zeros = np.zeros(count)
    never = np.full(count, np.nan)
    return _with_new_baseline(Crowd(state, zeros, zeros, zeros, never, never), system)


def change_crowd(crowd: Crowd, system: System, earlier: System, t: float, impulse: Vec) -> Crowd:
    """Return the crowd after a live change, and after an angular impulse that is given in the world's axes."""
    state = resume(system, earlier, t, crowd.state)
    if any(impulse):
        state = apply_angular_impulse(system, state, to_body(state.q, impulse))
    return _with_new_baseline(crowd._replace(state=state), system)


def _with_new_baseline(crowd: Crowd, system: System) -> Crowd:
    crowd = crowd._replace(energies=np.asarray(energy(system, crowd.state)))
    if (axis := flip_axis(system)) is None:
        return crowd
    spin = _body_momentum(system, crowd.state)
    return crowd._replace(along=np.asarray(spin[axis]), sides=_sides(spin, axis, crowd.sides))


@traced
def _body_momentum(system: System, state: State) -> Vec:
    """Return L in the trunk's axes. On arrays, this is much quicker than working out all the totals."""
    return angular_momentum(instant(system, state)).plain


def can_step_a_crowd(source: Source) -> bool:
    return isinstance(source, Exact | FixedStep)


def step_crowd(
    crowd: Crowd, source: Source, system: System, t: float, dt: float, substeps: int, budget: float
) -> Crowd:
    """Return the crowd one step on, or raise `Stopped`. A member that passes the spin limit stops where it was."""
    with np.errstate(all="ignore"):
        state = crowd.state
        if isinstance(source, FixedStep):
            state = _step_by_scheme(state, source, system, t, dt, substeps, budget)
        else:
            for strikes, after, seconds in between_strikes(system, t, dt, exact=True):
                state = apply_strikes(system, state, strikes)
                for start, span in smooth_stretches(system.jumps, after, seconds):
                    turned = _step_by_rk4(state, system, source.coupled, start, span, budget)
                    state = _with_translation(source, system, start, state, turned, span)
        # A comparison with NaN is false. Adding a part of q, which is at most 1, catches a NaN there as well.
        is_sound: Any = dot(state.omega, state.omega) + state.q[0] <= SPIN_LIMIT**2
        if not is_sound.all():
            state = map_state(lambda new, old: np.where(is_sound, new, old), state, crowd.state)
    return _with_flips(crowd, state, system, t, dt)


def _with_translation(source: Source, system: System, t: float, start: State, turned: State, dt: float) -> State:
    return with_translation(source, system, t, start, turned, dt) if start.position and not turned.position else turned


def _swung_angles(system: System, state: State) -> list[Array]:
    """Return each free hinge's angle from its zero. It includes its parent's if they swing in the same plane."""
    angles: dict[int, Any] = {}
    for index in free_hinges(system):
        part = system.parts[index]
        angles[index] = state.joints[index].position[0]
        if part.parent - 1 in angles and system.parts[part.parent - 1].joint.freedoms == part.joint.freedoms:
            angles[index] = angles[index] + angles[part.parent - 1]
    return list(angles.values())


def _with_limb_flips(crowd: Crowd, state: State, system: System, t: float, dt: float) -> Crowd:
    """Return a crowd of mechanisms with its new state. A member flips when one of its limbs passes over the top."""
    first_flips = crowd.first_flips
    for before, after in zip(_swung_angles(system, crowd.state), _swung_angles(system, state), strict=True):
        # The top is half a turn from the bottom, so the nearest whole number of turns changes there.
        turns_before = np.round(before / tau)
        turns_after = np.round(after / tau)
        flipping = (turns_before != turns_after) & np.isnan(crowd.first_flips)
        if flipping.any():
            top = pi * (turns_before + turns_after)  # This is the angle of the top that was passed.
            fraction = (top - before) / np.where(flipping, after - before, 1.0)
            first_flips = np.fmin(first_flips, np.where(flipping, t + dt * fraction, np.nan))
    return crowd._replace(state=state, first_flips=first_flips)


def _with_flips(crowd: Crowd, state: State, system: System, t: float, dt: float) -> Crowd:
    """Return the crowd with its new state. As in a lane, a flip is timed when the middle axis stood square to L."""
    axis = flip_axis(system)
    if axis is None:
        return _with_limb_flips(crowd, state, system, t, dt)
    spin = _body_momentum(system, state)
    before = crowd.along
    after: Any = spin[axis]

    # Note when L's part along the middle axis last passed through zero.
    crossings = crowd.crossings
    crossed = (before > 0) != (after > 0)
    if crossed.any():
        crossings = crossings.copy()
        crossings[crossed] = t + dt * before[crossed] / (before - after)[crossed]

    # That crossing counts as a flip once L has gone on to lie near the axis's other end.
    sides = _sides(spin, axis, crowd.sides)
    first_flips = crowd.first_flips
    flipping = (sides * crowd.sides < 0) & np.isnan(first_flips)
    if flipping.any():
        flipping &= np.logical_not(is_whirling(typical_moments(system), state.omega))
        first_flips = np.where(flipping, crossings, first_flips)
    return Crowd(state, crowd.energies, after, sides, crossings, first_flips)


def _check_budget(steps: int, state: State, budget: float) -> None:
    """Raise `Stopped` if so many steps on arrays would pass the budget, which is in evaluations for one body."""
    if steps > 1 and steps * (60 + np.size(state.q[0]) / 30) > budget:
        raise Stopped("the crowd is too fast to follow; raise the rate, or lower its count")


def _step_by_scheme(
    state: State, scheme: FixedStep, system: System, t: float, dt: float, substeps: int, budget: float
) -> State:
    """Cross dt in `substeps` equal steps of a fixed-step scheme, with each strike applied as its step begins."""
    _check_budget(substeps, state, budget)
    h = dt / substeps
    for index in range(substeps):
        start = t + index * h
        state = apply_strikes(system, state, strikes_in_a_step(system, start, h))
        state = _with_translation(scheme, system, start, state, scheme.step(system, start, state, h), h)
    return state


def _steps_needed(y: StateVector, system: System, t: float, coupled: bool, span: float) -> int:
    """Return how many steps of RK4 the span needs, to follow the fastest member and to stay stable under damping."""
    least_moment = min(typical_moments(system))
    torques = system.during(t).torques
    # A torque τ sets a body swinging at about √(τ/I). The characteristic frequency already counts the weight's.
    torque_sizes = [term.bound(0) for term in torques]
    forces = zip(system.forces, force_torques(system), strict=True)
    torque_sizes += [size for force, size in forces if type(force) is not Weight]
    swing_rate = sum(sqrt(size / least_moment) for size in torque_sizes)
    # Each number of the state is taken at its greatest over all the members, to allow for the fastest.
    greatest = tuple(np.abs(row).max() for row in y)
    turning_rate = characteristic_frequency(system, coupled)(greatest) + swing_rate
    # The part of a torque that grows with the spin is a drag, which damps the spin at the rate c/I.
    decay_rate = sum(rate for _, rate, _ in joint_rates(system))
    decay_rate += sum(term.bound(1) - term.bound(0) for term in torques) / least_moment
    return max(ceil(span * max(turning_rate / _RADIANS_A_STEP, decay_rate / _DECAY_A_STEP)), 1)


@per_system
def _on_arrays(smooth: System, coupled: bool) -> tuple[Callable[..., Any], ...]:
    rates = bind(equations.rates, smooth, coupled, on_arrays=True)
    return rates, bind(vector_of, smooth), bind(normalised_state, smooth, on_arrays=True)


def _step_by_rk4(state: State, system: System, coupled: bool, t: float, span: float, budget: float) -> State:
    """Cross a smooth stretch of time by RK4.

    Each number of the state is summed as its own array. Sums of whole tables would take fresh memory from the operating
    system each time, and are half as fast.
    """
    check_stiffness(system)
    rates, to_vector, to_state = _on_arrays(system.during(t), coupled)
    y = to_vector(state)
    steps = _steps_needed(y, system, t, coupled, span)
    _check_budget(steps, state, budget)
    h = span / steps
    for index in range(steps):
        now = t + index * h
        k1 = rates(now, y)
        k2 = rates(now + h / 2, add_scaled(y, k1, h / 2))
        k3 = rates(now + h / 2, add_scaled(y, k2, h / 2))
        k4 = rates(now + h, add_scaled(y, k3, h))
        y = add_scaled(y, tuple(a + d + 2 * (b + c) for a, b, c, d in zip(k1, k2, k3, k4, strict=True)), h / 6)
    return to_state(t + span, y)


def crowd_between(before: Crowd, after: Crowd, fraction: float, dt: float) -> Crowd:
    """Return the crowd for a picture inside a step. Each member turns on by its mean ω."""
    first = before.state
    x, y, z = (one + fraction / 2 * (other - one) for one, other in zip(first.omega, after.state.omega, strict=True))
    q = normalised(multiply(first.q, turn(scale((x, y, z), fraction * dt))))
    return before._replace(state=first._replace(q=q, joints=blended_joints(first, after.state, fraction)))
