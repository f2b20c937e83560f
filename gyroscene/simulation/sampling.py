"""The lanes as they look at one instant, which may lie between two steps."""

from functools import partial

from ..explain.sample import LaneSample, Scales
from ..physics.angles import angles_of
from ..physics.body import State, System
from ..physics.rotation import Vec, length, product
from ..scene.scene import LaneSpec
from .lane import partway
from .run import Run

_EULERS_OWN = LaneSpec("euler", "euler")


def samples_of(run: Run) -> list[LaneSample]:
    system, lanes, whole = run.now.system, run.now.lanes, 1 / run.now.rate
    onward = partial(partway, system=system, dt=run.fraction * whole, whole=whole, most_work=run.most_work)
    states = [lane.state if lane.stop else onward(lane.spec, lane.state) for lane in lanes]
    running = [(lane, state) for lane, state in zip(lanes, states, strict=True) if not lane.stop]
    scales = _scales(system, [state for _, state in running] or states, [lane.baseline.state for lane in lanes])
    eulers = {lane.state: state for lane, state in running if lane.spec.model_name == "euler"}
    samples = []
    for lane, state in zip(lanes, states, strict=True):
        if lane.euler and lane.euler not in eulers:
            eulers[lane.euler] = lane.euler if lane.stop else onward(_EULERS_OWN, lane.euler)
        trace, until = run.trace(lane), lane.stop.time if lane.stop else run.time
        samples.append(
            LaneSample(
                title=lane.spec.heading,
                model=lane.spec.model,
                system=system,
                state=state,
                start=lane.baseline.state,
                age=until - lane.baseline.time,
                euler=lane.euler and eulers[lane.euler],
                angles=angles_of(state.q, lane.angles[1]),
                figure=run.figure,
                spin_axis=trace.spin_axis,
                scales=scales,
                span=run.span,
                path=partial(trace.path, system, state, until),
            )
        )
    return samples


def _scales(system: System, states: list[State], starts: list[State]) -> Scales:
    """Arrows keep the scale of the start, until one would outgrow its lane."""

    def full(weights: Vec) -> float:
        now, then = (max(length(product(weights, state.omega)) for state in some) for some in (states, starts))
        return max(then, now / 1.06, 1e-150)

    return Scales(full((1.0, 1.0, 1.0)), full(system.inertia))
