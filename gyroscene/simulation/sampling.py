"""The lanes as they look at one instant, which may lie between two steps."""

from functools import partial

from ..explain.sample import LaneSample, Scales
from ..physics.rotation import Vec, length, product
from ..physics.solvers.source import Segment
from ..physics.state import State
from .lane import Lane, Motion
from .run import Run


def samples_of(run: Run) -> list[LaneSample]:
    lanes, time = run.now.lanes, run.time
    motions = run.ahead()[1] if run.fraction else (Motion(),) * len(lanes)
    found: dict[int, State] = {}  # Lanes share Euler's segment, so it is read once.

    def at(segment: Segment) -> State:
        if id(segment) not in found:
            found[id(segment)] = segment.at(time)
        return found[id(segment)]

    pairs = [
        (lane, at(motion.lane) if motion.lane else lane.state) for lane, motion in zip(lanes, motions, strict=True)
    ]
    full_omega, samples = _full_scale((1.0, 1.0, 1.0), pairs), []
    for (lane, state), motion in zip(pairs, motions, strict=True):
        dynamics, trace, until = lane.dynamics, run.trace(lane), lane.stop.time if lane.stop else time
        alike = [pair for pair in pairs if pair[0].dynamics.inertia == dynamics.inertia]
        samples.append(
            LaneSample(
                title=lane.spec.heading,
                model=lane.spec.model,
                dynamics=dynamics,
                time=until,
                state=state,
                start=lane.record.baseline.state,
                age=until - lane.record.baseline.time,
                euler=at(motion.euler) if motion.euler else lane.euler,
                precession=lane.record.precession,
                figure=lane.setup.body.figure,
                spin_axis=trace.spin_axis,
                scales=Scales(full_omega, _full_scale(dynamics.inertia, alike)),
                span=run.span,
                path=partial(trace.path, dynamics, state, until),
            )
        )
    return samples


def _full_scale(weights: Vec, pairs: list[tuple[Lane, State]]) -> float:
    """Arrows keep the scale of the start, until one would outgrow its lane."""
    now = max((length(product(weights, state.omega)) for lane, state in pairs if not lane.stop), default=0.0)
    then = max(length(product(weights, lane.record.baseline.state.omega)) for lane, _ in pairs)
    return max(then, now / 1.06, 1e-150)
