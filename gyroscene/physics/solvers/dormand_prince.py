"""Dormand and Prince's pair of orders 5 and 4 solves equations with kinks, where a higher order gains nothing."""

from collections.abc import Callable, Iterator

from ..problem import ErrorScale, OverBudget, StateVector
from ..tracing import Scalar, bind, call, unpack
from .extrapolation import add_scaled, relative_error

Rates = Callable[[float, StateVector], StateVector]

# Each row is a stage's time and the weights of the slopes before it. The last stage is the result.
_STAGES = (
    (1 / 5, (1 / 5,)),
    (3 / 10, (3 / 40, 9 / 40)),
    (4 / 5, (44 / 45, -56 / 15, 32 / 9)),
    (8 / 9, (19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729)),
    (1.0, (9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656)),
    (1.0, (35 / 384, 0.0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84)),
)
_ERROR_WEIGHTS = (71 / 57600, 0.0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40)
_LEAST_FACTOR = 0.2  # The next step is at least this fraction of the last.
_GREATEST_FACTOR = 5.0
_SAFETY = 0.9


def _step_factor(error: float, may_grow: bool) -> float:
    """Return how much longer the next step should be, from this step's error as a fraction of the tolerance."""
    if not error < 1e30:
        return _LEAST_FACTOR
    factor = _SAFETY * (error + 1e-10) ** -0.2  # The error grows as the fifth power of the step.
    return min(max(factor, _LEAST_FACTOR), _GREATEST_FACTOR if may_grow else 1.0)


class DormandPrince:
    def __init__(self, scales: tuple[ErrorScale, ...], least_rate: float) -> None:
        """Rates under `least_rate` are held to an absolute error."""
        self._step = bind(_step, scales, least_rate)

    def steps(
        self, rates: Rates, t: float, y: StateVector, end: float, h: float, tolerance: float, budget: float
    ) -> Iterator[tuple[float, StateVector, int, float]]:
        """Yield the time, y, the evaluations that it took and the next step to try, after each step. The first is h."""
        slope = rates(t, y)
        work = 1
        was_rejected = False
        while t < end:
            is_last = t + 1.05 * h >= end  # A step is stretched a little, rather than leave a sliver after it.
            span = end - t if is_last else h
            after, slope_after, error = self._step(rates, t, y, slope, span)
            error /= tolerance
            work += len(_STAGES)
            budget -= len(_STAGES)
            if budget < 0:
                raise OverBudget
            factor = _step_factor(error, may_grow=not was_rejected)
            was_rejected = not error <= 1  # This rejects NaN too.
            if was_rejected:
                h = span * factor
                continue
            # The last step may have been cut short, which is no reason to shorten the next one.
            h = max(h, span * factor) if is_last else span * factor
            t = end if is_last else t + span
            y = after
            slope = slope_after
            yield t, y, work, h
            work = 0


def _step(
    scales: tuple[ErrorScale, ...],
    least_rate: float,
    rates: Rates,
    t: Scalar,
    y: StateVector,
    slope: StateVector,
    h: Scalar,
) -> tuple[StateVector, StateVector, Scalar]:
    """Return y after one step, its slope there, and the difference between the two orders."""
    zeros = (0.0,) * len(scales)
    y = unpack(y, like=zeros)
    slopes = [unpack(slope, like=zeros)]

    def weighted(start: StateVector, weights: tuple[float, ...]) -> StateVector:
        for earlier, weight in zip(slopes, weights, strict=True):
            start = add_scaled(start, earlier, h * weight)
        return start

    for fraction, weights in _STAGES:
        stage = weighted(y, weights)
        slopes.append(call(rates, t + h * fraction, stage, like=zeros))
    return stage, slopes[-1], relative_error(scales, weighted(zeros, _ERROR_WEIGHTS), least_rate, y)
