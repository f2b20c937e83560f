"""Gragg's midpoint rule with polynomial extrapolation solves smooth equations to rounding error.

The midpoint rule's error is a series in h². Crossing one interval with 2, 4, … 2k steps and extrapolating to h = 0
therefore has order 2k, and the last two orders together measure the error. Each of those k passes is a crossing.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil, inf, prod

from ..problem import ErrorScale, OverBudget, Problem, StateVector, Stopped, VectorSteps
from ..tracing import Scalar, bind, fold, hypot, unpack

# This is how many radians of the fastest motion each number of crossings covers to rounding error.
REACH = {2: 0.0015, 3: 0.018, 4: 0.075, 5: 0.18, 6: 0.34, 7: 0.55, 8: 0.8}
_MOST_CROSSINGS = max(REACH)
_TOLERANCE = 1e-13  # This is the error allowed in the order below the order that is used.
_LEAST_RATE = 1e-3  # Rates under this many rad/s are held to an absolute error, so that rest is no special case.
# This is a fraction of a step. Smooth motion that needed sub-steps so short would show in its frequency.
_ABRUPT = 1e-6
# A need for short sub-steps may soon pass, so a plan is refused only if it would cost this many times the budget.
_HOPELESS = 1e4
_MOST_ORDINARY_RADIANS = 1e3  # Above this angle in a step, short sub-steps are blamed on speed, not on a torque.
NOT_SMOOTH = "a torque changes too abruptly to follow: it is very stiff, or not smooth"


def _lagrange_weights(crossings: int) -> list[Fraction]:
    """Return the weight of each crossing in the polynomial in h² through them all, at h = 0."""
    squares = [number * number for number in range(1, crossings + 1)]
    return [prod((Fraction(n, n - m) for m in squares if m != n), start=Fraction(1)) for n in squares]


def _weights(crossings: int) -> list[tuple[float, float]]:
    """Return each crossing's weight in the result, and in the result's difference from the order below."""
    pairs = zip(_lagrange_weights(crossings), [*_lagrange_weights(crossings - 1), Fraction(0)], strict=True)
    return [(float(weight), float(weight - rougher)) for weight, rougher in pairs]


_WEIGHTS = {crossings: _weights(crossings) for crossings in REACH}
_LEAPS = {crossings: [float(leap) for leap in range(1, 2 * crossings)] for crossings in range(1, _MOST_CROSSINGS + 1)}


def _cost(crossings: int) -> int:
    """Return how many evaluations of the rates a sub-step with so many crossings takes."""
    return crossings * crossings + 1


def _plan(radians: float, budget: float) -> tuple[int, int]:
    """Return the number of sub-steps, and of crossings in each, for an interval this long."""
    if not radians < budget:  # This refuses NaN too.
        raise OverBudget
    substeps = ceil(radians / REACH[_MOST_CROSSINGS]) or 1
    for crossings, reach in REACH.items():  # noqa: B007 (the one that it stops at is the answer)
        if radians <= reach * substeps:
            break
    if substeps * _cost(crossings) > budget:
        raise OverBudget
    return substeps, crossings


class Extrapolation:
    """This solver holds the traced pieces of the method for one problem."""

    def __init__(self, problem: Problem) -> None:
        self._frequency = problem.frequency
        self._zeros = (0.0,) * len(problem.error_scales)
        self._cross = bind(_cross, problem.rates, problem.constants, len(problem.error_scales))
        self._extrapolate = bind(_extrapolate, problem.error_scales)

    def rates(self, t: float, y: StateVector) -> StateVector:
        """Return ẏ, as one leap of length 1 from nowhere, which saves tracing the equations a second time."""
        return self._cross(t, y, self._zeros, 0.5, (0.0,))

    def steps(self, t: float, y: StateVector, dt: float, budget: float) -> VectorSteps:
        """Cross dt in sub-steps, and yield the time, y and the cost after each. One that fails its check is halved.

        The cost and the `budget` count evaluations of the rates.
        """
        remaining = dt
        longest = inf  # No sub-step may be longer than this. It falls whenever one fails.
        while remaining > 0:
            radians = self._frequency(y) * remaining
            # The plan is made for whichever needs more sub-steps: the motion's angle, or the limit on their length.
            radians_for_the_limit = remaining / longest * REACH[_MOST_CROSSINGS]
            try:
                substeps, least_crossings = _plan(max(radians, radians_for_the_limit), _HOPELESS * budget)
            except OverBudget:
                if longest < _ABRUPT * dt and radians < _MOST_ORDINARY_RADIANS:
                    raise Stopped(NOT_SMOOTH) from None
                raise
            span = remaining / substeps
            after, crossings = self._substep(t, y, span, least_crossings)
            cost = _cost(crossings)
            budget -= cost
            if after is None:
                longest = span / 2
                continue
            t = t + span
            y = after
            remaining = remaining - span if substeps > 1 else 0.0
            if crossings < _MOST_CROSSINGS:  # That sub-step was easy, so the limit relaxes.
                longest *= 1.5
            yield t, y, cost

    def _substep(self, t: float, y: StateVector, span: float, least: int) -> tuple[StateVector | None, int]:
        """Return y after the span, or None if even the highest order does not settle, and the crossings taken.

        The error is first checked after `least` crossings.
        """
        slope = self.rates(t, y)
        changes = []
        for crossings, leaps in _LEAPS.items():
            changes.append(self._cross(t, y, slope, span / (2 * crossings), leaps))
            if crossings >= least:
                after, error = self._extrapolate(y, zip(changes, _WEIGHTS[crossings]))  # noqa: B905 (it is slower)
                if error <= _TOLERANCE:
                    return after, crossings
        return None, _MOST_CROSSINGS


def _cross(
    rates: Callable[..., StateVector],
    constants: tuple[object, ...],
    size: int,
    t: Scalar,
    y: StateVector,
    slope: StateVector,
    h: Scalar,
    leaps: Sequence[float],
) -> StateVector:
    """Return the change in y by the midpoint rule, in which two sequences leapfrog over each other.

    They are kept as changes from y, which round far less than values would.

    `slope` is ẏ at the start. Each of the `leaps` is the time of one evaluation of the rates, in steps of h from t.
    """
    zeros = (0.0,) * size
    y = unpack(y, like=zeros)

    def leapfrog(pair: tuple[StateVector, StateVector], leap: Scalar) -> tuple[StateVector, StateVector]:
        behind, ahead = pair
        return ahead, add_scaled(behind, rates(*constants, t + leap * h, add_scaled(y, ahead, 1.0)), 2.0 * h)

    return fold(leapfrog, (zeros, add_scaled(zeros, unpack(slope, like=zeros), h)), leaps)[1]


def _extrapolate(
    scales: tuple[ErrorScale, ...], y: StateVector, weighted_changes: Sequence[tuple[StateVector, tuple[float, float]]]
) -> tuple[StateVector, Scalar]:
    """Return y after the sub-step, and the error of the order below."""
    zeros = (0.0,) * len(scales)

    def accumulate(sums: tuple[StateVector, StateVector], row: object) -> tuple[StateVector, StateVector]:
        change, (weight, error_weight) = unpack(row, like=(zeros, (0.0, 0.0)))
        return add_scaled(sums[0], change, weight), add_scaled(sums[1], change, error_weight)

    change, errors = fold(accumulate, (zeros, zeros), weighted_changes)
    y = unpack(y, like=zeros)
    return add_scaled(y, change, 1.0), relative_error(scales, errors, _LEAST_RATE, y, change)


def add_scaled(a: StateVector, b: StateVector, factor: Scalar) -> StateVector:
    """Return a + factor · b."""
    return tuple(first + second * factor for first, second in zip(a, b, strict=True))


def relative_error(
    scales: Sequence[ErrorScale], errors: StateVector, least_rate: Scalar, *sizes: StateVector
) -> Scalar:
    """Return one number for all the errors. Those of rates are taken relative to the rates in `sizes`."""

    def scaled(vector: StateVector, of_rates: bool) -> list[Scalar]:
        pairs = zip(vector, scales, strict=True)
        return [number * scale.factor for number, scale in pairs if scale.is_a_rate == of_rates]

    fastest = hypot(least_rate, *(rate for vector in sizes for rate in scaled(vector, True)))
    return hypot(*scaled(errors, False), hypot(*scaled(errors, True)) / fastest)
