"""Samples the lanes at one instant, which may lie between two steps."""

from collections.abc import Callable
from functools import lru_cache, partial

from ..explain.sample import ArrowScales, LaneSample
from ..explain.staging import Members, PosedPart, Staging, posed_parts, stretched
from ..physics.crowd import Crowd, crowd_between
from ..physics.hand import Hand
from ..physics.hints import extra_feature, stored_momentum, typical_moments
from ..physics.measurements import body_momentum
from ..physics.points import point_motion
from ..physics.rotation import ZERO, Vec, add, length, product, scale
from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System
from ..physics.theory.free_body import is_whirling
from ..physics.watching import watched
from ..shapes.hardware import brass_ball, coil_spring
from .lane import Lane, StepMotion
from .run import Run

_LONGEST_WAIT = 0.003  # The seconds for which a frame waits for a user's code.
_COSTLY = 100  # Inside a step that took more evaluations than this, a state is interpolated instead of solved for.
_ARROW_OVERSHOOT = 1.06  # An arrow may grow to this multiple of its full length before the scale changes.
_is_whirling = lru_cache(maxsize=16)(is_whirling)  # The answer for a lane is the same in every frame.


def samples_of(run: Run) -> list[LaneSample]:
    """Return a sample of each lane at the run's present time."""
    lanes = run.now.lanes
    time = run.time
    if run.fraction and run.ready(_LONGEST_WAIT):
        ahead, motions = run.ahead()
    else:
        ahead = run.now
        motions = (StepMotion(),) * len(lanes)
    found: dict[int, State] = {}  # Lanes share Euler's segment, so it is read once.

    def state_in(segment: Segment) -> State:
        if id(segment) not in found:
            costly = extra_feature(segment.system) and segment.work > _COSTLY
            found[id(segment)] = segment.roughly_at(time) if costly else segment.at(time)
        return found[id(segment)]

    states = (state_in(motion.lane) if motion.lane else lane.state for lane, motion in zip(lanes, motions, strict=True))
    pairs = list(zip(lanes, states, strict=True))

    # All the lanes share the scales of their arrows, but only lanes with the same moments share the scale of L.
    full_omega = _full_scale(_spin_size, pairs)
    by_moments: dict[Vec, list[tuple[Lane, State]]] = {}
    for lane, state in pairs:
        by_moments.setdefault(typical_moments(lane.system), []).append((lane, state))
    full_momentum = {moments: _full_scale(_momentum_size, group) for moments, group in by_moments.items()}
    full_speed = max(run.trace(lane).history.fastest for lane in lanes)

    samples = []
    for (lane, state), motion, later in zip(pairs, motions, ahead.lanes, strict=True):
        euler = state_in(motion.euler) if motion.euler else lane.euler
        scales = ArrowScales(full_omega, full_momentum[typical_moments(lane.system)], full_speed)
        samples.append(_sample(run, lane, later, state, euler, scales))
    return samples


def _sample(run: Run, lane: Lane, later: Lane, state: State, euler: State | None, scales: ArrowScales) -> LaneSample:
    """Describe one lane in this state, for drawing. `later` is the same lane at the end of the present step."""
    system = lane.system
    trace = run.trace(lane)
    until = lane.stop.time if lane.stop else run.time
    figure = lane.setup.figure
    in_top_angles = bool(lane.record.angle_range or lane.setup.start_table.angles_deg)
    whirls = _is_whirling(typical_moments(system), lane.record.baseline.state.omega)
    shows_flips = bool(lane.record.flips.total) or not whirls
    sample = LaneSample(
        title=lane.spec.heading,
        model=lane.spec.model,
        system=system,
        time=until,
        state=state,
        start=lane.record.baseline.state,
        first=lane.setup.start,
        age=until - lane.record.baseline.time,
        euler=euler,
        precession=lane.record.precession,
        figure=figure,
        limbs=lane.setup.limbs,
        tables=lane.setup.tables,
        spin_axis=trace.spin_axis,
        scales=scales,
        span=run.span,
        path=partial(trace.path, system, state, until),
        measures=trace.history.measures,
        history=partial(trace.history.columns, system, state, until),
        observed=partial(lane.observed, run.now.time),
        staging=Staging(
            posed_parts(system, figure, lane.setup.limbs, state),
            shows_flips=shows_flips,
            in_top_angles=in_top_angles,
        ),
        crowd=_sample_crowd(lane, later, run),
    )
    for kind in lane.setup.kinds:
        if kind.display.stage:
            sample = sample._replace(staging=kind.display.stage(sample))
    if lane.hand:
        sample = sample._replace(staging=_with_the_hand(sample, lane.hand))
    return sample


def _with_the_hand(lane: LaneSample, hand: Hand) -> Staging:
    """Return the staging with a spring from the point that is held to the hand, and a ball at each end."""
    held, _ = point_motion(lane.system, lane.state, hand.point)
    # The stage measures from the body's centre, in body radii.
    start, end = (
        scale(add(point, lane.state.position or ZERO, -1), 1 / lane.figure.radius) for point in (held, hand.target)
    )
    ends = (PosedPart(brass_ball(), position=point, size=size) for point, size in ((start, 0.035), (end, 0.06)))
    return lane.staging._replace(parts=(*lane.staging.parts, *stretched(coil_spring, 0.05, start, end), *ends))


def _sample_crowd(lane: Lane, later: Lane, run: Run) -> tuple[Members, Crowd] | None:
    if not (lane.crowd and later.crowd and lane.setup.members):
        return None
    if later.crowd is lane.crowd:
        return lane.setup.members, lane.crowd
    return lane.setup.members, crowd_between(lane.crowd, later.crowd, run.fraction, 1 / run.now.rate)


def _spin_size(system: System, state: State) -> float:
    if system.watched:
        return length(watched(system, state).omega)
    return max(length(state.omega), stored_momentum(system) / max(typical_moments(system)))


def _momentum_size(system: System, state: State) -> float:
    """Return the size of L for scaling arrows: the greatest of the total, the body's own and what its parts store."""
    whole = length(body_momentum(system, state))
    if not stored_momentum(system):
        return whole
    return max(whole, length(product(typical_moments(system), state.omega)), stored_momentum(system))


def _full_scale(size: Callable[[System, State], float], pairs: list[tuple[Lane, State]]) -> float:
    """Return the size that a full-length arrow stands for, which is the starting size until an arrow outgrows that."""
    now = max((size(lane.system, state) for lane, state in pairs if not lane.stop), default=0.0)
    at_the_start = max(size(lane.system, lane.record.baseline.state) for lane, _ in pairs)
    return max(at_the_start, now / _ARROW_OVERSHOOT, 1e-150)
