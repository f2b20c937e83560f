"""Many copies of one body, stepped together by the same code as one: each number of their state is an array."""

from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .dynamics import Dynamics
from .problem import Stopped
from .rigid import Rigid, as_rigid
from .rotation import Vec, dot, multiply, normalised, scale, to_body, turn
from .solvers.exact import Exact, smooth_stretches
from .solvers.source import FixedStep, Source
from .state import SPIN_LIMIT, State
from .theory.free_body import FLIP_COSINE, is_whirling

Array = NDArray[np.floating[Any]]

_RADIANS_A_STEP = 0.07  # of the fastest motion. RK4 then keeps five digits through a flip.
_DECAY_A_STEP = 0.25


class Crowd(NamedTuple):
    """Its arrays never change, and have a column for each member."""

    values: Array  # q, ω and what moves inside, in rows
    energies: Array  # when it began, or was last changed
    sides: Array  # which end of the middle axis last pointed along L
    crossings: Array  # when the middle axis last stood square to L, or NaN
    first_flips: Array  # their times, or NaN

    @property
    def state(self) -> State:
        return _state(self.values)

    @property
    def flipped(self) -> int:
        return int(np.isfinite(self.first_flips).sum())

    @property
    def bytes(self) -> int:
        return sum(array.nbytes for array in self)


def _state(values: Array) -> State:
    w, x, y, z, w1, w2, w3, *extra = values
    return State((w, x, y, z), (w1, w2, w3), tuple(extra))


def _values(state: State) -> Array:
    return np.array(np.broadcast_arrays(*state.q, *state.omega, *state.extra))


def _sides(dynamics: Dynamics, state: State, before: Array) -> Array:
    if dynamics.flip_axis is None:
        return before
    momentum = dynamics.body_momentum(state)
    along: Any = momentum[dynamics.flip_axis]
    return np.where(along**2 > FLIP_COSINE**2 * dot(momentum, momentum), np.copysign(1.0, along), before)


def gathered(dynamics: Dynamics, start: State, spins: Array) -> Crowd:
    """Each member starts as the lane does, but with its own row of `spins`, in the body's own axes."""
    x, y, z = spins.T
    state = dynamics.started(State(dynamics.own(start).q, (x, y, z)))
    sides = _sides(dynamics, state, np.zeros(len(spins)))
    never = np.full(len(spins), np.nan)
    return Crowd(_values(state), np.asarray(dynamics.energy(state)), sides, never, never)


def changed(crowd: Crowd, dynamics: Dynamics, impulse: Vec) -> Crowd:
    """After a live change. An angular impulse is given in the world frame."""
    state = crowd.state
    state = dynamics.struck(state, to_body(state.q, impulse))
    return crowd._replace(values=_values(state), energies=np.asarray(dynamics.energy(state)))


def can_step_a_crowd(source: Source) -> bool:
    return isinstance(source, Exact | FixedStep)


def advanced(
    crowd: Crowd, source: Source, dynamics: Dynamics, t: float, dt: float, substeps: int, budget: float
) -> Crowd:
    """A member that passes the spin limit stops where it was, and the rest go on. Raises `Stopped`."""
    with np.errstate(all="ignore"):
        if isinstance(source, FixedStep):
            values = _by_its_scheme(crowd.values, source, dynamics, t, dt, substeps, budget)
        else:
            values = crowd.values
            for start, span in smooth_stretches(dynamics.jumps, t, dt):
                values = _by_rk4(values, as_rigid(dynamics.during(start)), source.coupled, start, span, budget)
        if not np.abs(values[:7]).max() < SPIN_LIMIT / 2:
            sound = np.isfinite(values).all(axis=0) & (np.linalg.norm(values[4:7], axis=0) <= SPIN_LIMIT)
            values = np.where(sound, values, crowd.values)
    return _with_flips(crowd, values, dynamics, t, dt)


def _with_flips(crowd: Crowd, values: Array, dynamics: Dynamics, t: float, dt: float) -> Crowd:
    """Return the crowd with its new values. As in a lane, a flip is timed when the middle axis stood square to L."""
    axis = dynamics.flip_axis
    if axis is None:
        return crowd._replace(values=values)
    state = _state(values)
    before: Any = dynamics.body_momentum(crowd.state)[axis]
    after: Any = dynamics.body_momentum(state)[axis]
    crossings = crowd.crossings
    if (crossed := (before > 0) != (after > 0)).any():
        crossings = crossings.copy()
        crossings[crossed] = t + dt * before[crossed] / (before - after)[crossed]
    sides = _sides(dynamics, state, crowd.sides)
    first_flips = crowd.first_flips
    if (flipping := (sides * crowd.sides < 0) & np.isnan(first_flips)).any():
        flipping &= np.logical_not(is_whirling(dynamics.typical_moments, state.omega))
        first_flips = np.where(flipping, crossings, first_flips)
    return Crowd(values, crowd.energies, sides, crossings, first_flips)


def _afford(steps: int, values: Array, budget: float) -> None:
    """The budget is in evaluations for one body. A step on arrays costs about as much as these many."""
    if steps > 1 and steps * (60 + values.shape[1] / 30) > budget:
        raise Stopped("the crowd is too fast to follow; raise the rate, or lower its count")


def _by_its_scheme(
    values: Array, scheme: FixedStep, dynamics: Dynamics, t: float, dt: float, substeps: int, budget: float
) -> Array:
    _afford(substeps, values, budget)
    state = _state(values)
    h = dt / substeps
    for index in range(substeps):
        now = t + index * h
        state = scheme.step(as_rigid(scheme.acting(dynamics, now, h)), now, state, h)
    return _values(state)


def _steps_needed(values: Array, body: Rigid, coupled: bool, span: float) -> int:
    least = min(body.inertia)
    swinging = sum(sqrt(term.bound(0) / least) for term in body.applied)
    turning = body.problem(coupled).pace(tuple(np.abs(values).max(axis=1))) + swinging
    settling = sum(rotor.relaxation(body.inertia) for rotor in body.rotors)
    settling += sum(term.bound(1) - term.bound(0) for term in body.applied) / least
    return max(ceil(span * max(turning / _RADIANS_A_STEP, settling / _DECAY_A_STEP)), 1)


def _moved(rows: Any, slopes: Any, h: float) -> Any:
    return [row + h * slope for row, slope in zip(rows, slopes, strict=True)]


def _by_rk4(values: Array, body: Rigid, coupled: bool, t: float, span: float, budget: float) -> Array:
    """Row by row. Sums of whole arrays take fresh memory from the system each time, and are half as fast."""
    steps = _steps_needed(values, body, coupled, span)
    _afford(steps, values, budget)
    h = span / steps
    rows = list(values)
    for index in range(steps):
        now = t + index * h
        k1 = body.rates(now, rows, coupled)
        k2 = body.rates(now + h / 2, _moved(rows, k1, h / 2), coupled)
        k3 = body.rates(now + h / 2, _moved(rows, k2, h / 2), coupled)
        k4 = body.rates(now + h, _moved(rows, k3, h), coupled)
        weighted = (a + d + 2 * (b + c) for a, b, c, d in zip(k1, k2, k3, k4, strict=True))
        rows = _moved(rows, weighted, h / 6)
    values = np.array(rows)
    values[:4] /= np.sqrt(np.einsum("ij,ij->j", values[:4], values[:4]))
    return values


def between(before: Crowd, after: Crowd, share: float, dt: float) -> Crowd:
    """For a picture inside a step. Each member turns on by its mean ω."""
    x, y, z = before.values[4:7] + share / 2 * (after.values[4:7] - before.values[4:7])
    q = normalised(multiply(before.state.q, turn(scale((x, y, z), share * dt))))
    return before._replace(values=np.vstack([q, before.values[4:]]))
