"""Dormand and Prince's pair of orders 5 and 4, for equations with kinks, where a higher order gains nothing."""

from collections.abc import Iterator
from math import hypot
from operator import mul

from ..problem import OverBudget, Problem, Unknowns

_EVALUATIONS = 6


def steps(
    problem: Problem, t: float, y: Unknowns, end: float, h: float, tolerance: float, least_rate: float, budget: float
) -> Iterator[tuple[float, Unknowns, int, float]]:
    """After each step: the time, the unknowns, the evaluations that it took, and the step to try next.

    `h` is the first step to try. Rates under `least_rate` are held to an absolute error.
    """
    pure, rates = problem.scales
    slope = problem.rates(t, y)
    work = 1
    while t < end:
        is_last = t + 1.05 * h >= end
        span = end - t if is_last else h
        after, slope_after, errors = _step(problem, t, y, slope, span)
        work += _EVALUATIONS
        budget -= _EVALUATIONS
        fastest = hypot(least_rate, *map(mul, y, rates))
        error = hypot(hypot(*map(mul, errors, pure)), hypot(*map(mul, errors, rates)) / fastest) / tolerance
        if budget < 0:
            raise OverBudget
        factor = min(max(0.9 * (error + 1e-10) ** -0.2, 0.2), 5.0) if error < 1e30 else 0.2
        if not error <= 1:
            h = span * factor
            continue
        h = max(h, span * factor) if is_last else span * (min(factor, 1.0) if work > _EVALUATIONS + 1 else factor)
        t = end if is_last else t + span
        y = after
        slope = slope_after
        yield t, y, work, h
        work = 0


def _step(problem: Problem, t: float, y: Unknowns, k1: Unknowns, h: float) -> tuple[Unknowns, Unknowns, Unknowns]:
    """The unknowns after it, their slope there, and the difference between the two orders."""
    f = problem.rates
    a = h / 5
    k2 = f(t + a, [y0 + a * p for y0, p in zip(y, k1, strict=False)])
    a, b = h * (3 / 40), h * (9 / 40)
    k3 = f(t + 0.3 * h, [y0 + a * p + b * q for y0, p, q in zip(y, k1, k2, strict=False)])
    a, b, c = h * (44 / 45), h * (-56 / 15), h * (32 / 9)
    k4 = f(t + 0.8 * h, [y0 + a * p + b * q + c * r for y0, p, q, r in zip(y, k1, k2, k3, strict=False)])
    a, b, c, d = h * (19372 / 6561), h * (-25360 / 2187), h * (64448 / 6561), h * (-212 / 729)
    rows = zip(y, k1, k2, k3, k4, strict=False)
    k5 = f(t + h * (8 / 9), [y0 + a * p + b * q + c * r + d * s for y0, p, q, r, s in rows])
    a, b, c, d, e = h * (9017 / 3168), h * (-355 / 33), h * (46732 / 5247), h * (49 / 176), h * (-5103 / 18656)
    wider = zip(y, k1, k2, k3, k4, k5, strict=False)
    k6 = f(t + h, [y0 + a * p + b * q + c * r + d * s + e * u for y0, p, q, r, s, u in wider])
    a, b, c, d, e = h * (35 / 384), h * (500 / 1113), h * (125 / 192), h * (-2187 / 6784), h * (11 / 84)
    wider = zip(y, k1, k3, k4, k5, k6, strict=False)
    after = [y0 + a * p + b * q + c * r + d * s + e * u for y0, p, q, r, s, u in wider]
    k7 = f(t + h, after)
    a, b, c = h * (71 / 57600), h * (-71 / 16695), h * (71 / 1920)
    d, e, g = h * (-17253 / 339200), h * (22 / 525), h * (-1 / 40)
    wider = zip(k1, k3, k4, k5, k6, k7, strict=False)
    return after, k7, [a * p + b * q + c * r + d * s + e * u + g * v for p, q, r, s, u, v in wider]
