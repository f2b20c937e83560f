"""One model with its state. A lane never changes: a step gives a new one."""

from math import ceil, inf, isfinite
from typing import NamedTuple

from ..physics.angles import angles_of, follow
from ..physics.body import SPIN_LIMIT, State, Stopped, System, momentum
from ..physics.rotation import ZERO, Vec, add, angle_between, length, quotient, to_body
from ..physics.solvers.extrapolation import TOO_FAST_TO_FOLLOW
from ..physics.solvers.models import MODELS, Model
from ..scene.scene import LaneSpec
from .flips import Flips, Stride, alignment

_EULER = MODELS["euler"]
_OVER_THE_LIMIT = f"its spin passed {SPIN_LIMIT:,g} rad/s"
_WORK_BETWEEN_LOOKS = 130  # two full sub-steps, under a third of a turn of the fastest motion
_MOST_WORK = 2_000_000  # a few seconds: past this a step would seem to hang


class Stop(NamedTuple):
    time: float
    reason: str


class Baseline(NamedTuple):
    """What drift is measured from: the start of the run, or its last change."""

    time: float
    state: State
    momentum: Vec
    precession: float


class Lane(NamedTuple):
    key: int  # stays the same when the model is swapped
    spec: LaneSpec
    state: State
    baseline: Baseline
    euler: State | None  # the same body under Euler's equations, if it is followed
    flips: Flips
    angles: Vec  # followed only on a pivot
    swing: float  # the widest angle between L and the baseline's L
    tilts: tuple[float, float]  # the least and greatest θ
    stop: Stop | None = None


def begin(
    key: int, spec: LaneSpec, system: System, state: State, time: float, flips: Flips, precession: float, judged: bool
) -> Lane:
    """A lane that is measured afresh from this state."""
    angles = angles_of(state.q, precession) if system.pivoted else ZERO
    baseline = Baseline(time, state, momentum(system, state), angles[1])
    flips = flips.seeing(alignment(system, state))
    return Lane(key, spec, state, baseline, state if judged else None, flips, angles, 0.0, (angles[0], angles[0]))


def taking_over(lane: Lane, key: int, spec: LaneSpec, system: System, time: float, impulse: Vec = ZERO) -> Lane:
    """The lane after a live change. An angular impulse is given in the world frame."""
    q, omega = lane.state
    state = State(q, add(omega, quotient(to_body(q, impulse), system.inertia))) if any(impulse) else lane.state
    if lane.stop and spec == lane.spec:
        return lane._replace(key=key)
    if not length(state.omega) <= SPIN_LIMIT:
        return lane._replace(key=key, spec=spec, stop=Stop(time, _OVER_THE_LIMIT))
    return begin(key, spec, system, state, time, lane.flips, lane.angles[1], judged=True)


def checked_step(model: Model, system: System, state: State, dt: float) -> State:
    try:
        state = model.step(system, state, dt)
    except (ArithmeticError, ValueError):
        raise Stopped("its numbers stopped being finite") from None
    spin = length(state.omega)
    if not isfinite(spin + sum(state.q)):
        raise Stopped("its numbers stopped being finite")
    if spin > SPIN_LIMIT:
        raise Stopped(_OVER_THE_LIMIT)
    return state


def advanced(
    lane: Lane, system: System, time: float, dt: float, eulers: dict[State, State | None], most_work: float = inf
) -> Lane:
    """One clock step on. `eulers` shares Euler's step between the lanes that need the same one."""
    if lane.stop:
        return lane
    key, spec, state, baseline, euler, flips, angles, swing, (least, most), _ = lane
    model, parts = spec.model, spec.substeps
    try:
        work = _afford(model, system, state, dt / parts, most_work / parts)
        if model.exact:  # It can be watched inside a long step, which might hide a flip or a turn of ψ.
            parts *= ceil(work / _WORK_BETWEEN_LOOKS)
        h = dt / parts
        for part in range(parts):
            before, state = state, checked_step(model, system, state, h)
            flips = flips.seeing(alignment(system, state), Stride(model, system, before, time + part * h, h))
            if system.pivoted:
                angles = follow(angles, before, state, h)
                least, most = min(least, angles[0]), max(most, angles[0])
    except Stopped as reason:
        return lane._replace(stop=Stop(time, str(reason)))
    if model is _EULER and spec.substeps == 1:
        eulers[lane.state] = state
    if euler is not None:
        if euler not in eulers:
            eulers[euler] = _euler_step(system, euler, dt, most_work)
        euler = eulers[euler]
    swing = max(swing, angle_between(momentum(system, state), baseline.momentum))
    return Lane(key, spec, state, baseline, euler, flips, angles, swing, (least, most))


def _afford(model: Model, system: System, state: State, dt: float, most_work: float) -> int:
    work = model.work(system, state, dt)
    if work > _MOST_WORK:
        raise Stopped(TOO_FAST_TO_FOLLOW)
    if work > most_work:
        raise Stopped("one step needs more sub-steps than fit a frame; raise the rate")
    return work


def _euler_step(system: System, state: State, dt: float, most_work: float) -> State | None:
    try:
        _afford(_EULER, system, state, dt, most_work)
        return checked_step(_EULER, system, state, dt)
    except Stopped:
        return None


def partway(spec: LaneSpec, start: State, system: System, dt: float, whole: float, most_work: float = inf) -> State:
    """A throw-away step through `dt` of the `whole` step, for a picture between two steps."""
    state, h = start, whole / spec.substeps
    try:
        _afford(spec.model, system, state, h, most_work / spec.substeps)
        while dt > 1e-12 * whole:
            state, dt = checked_step(spec.model, system, state, min(h, dt)), dt - h
    except Stopped:
        return start
    return state
