"""Gragg's midpoint rule with polynomial extrapolation, for seven unknowns.

The midpoint rule's error is a series in h². Crossing one interval with 2, 4, … 2k steps and
extrapolating to h = 0 therefore has order 2k, and needs no table of coefficients.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, prod

from ..body import Rates, Seven, Stopped

Pace = Callable[[Seven], float]
"""The fastest rate in the motion at this point, in radians a second."""

# How many radians of the fastest motion each number of crossings covers to rounding error.
_REACH = {2: 0.0015, 3: 0.018, 4: 0.075, 5: 0.18, 6: 0.34, 7: 0.55, 8: 0.8}
_MOST_CROSSINGS = max(_REACH)
_MOST_SUBSTEPS = 30_000
_HOPELESS = 1e9
TOO_FAST_TO_FOLLOW = "the motion is too fast to follow at this rate"


def _weights(crossings: int) -> list[tuple[int, float]]:
    """Each crossing's number of steps, and its Lagrange weight at h² = 0."""
    counts = range(2, 2 * crossings + 1, 2)
    return [(n, float(prod(Fraction(n * n, n * n - m * m) for m in counts if m != n))) for n in counts]


_WEIGHTS = {crossings: _weights(crossings) for crossings in _REACH}


def _plan(radians: float) -> tuple[int, int]:
    """The number of sub-steps, and of crossings in each, for an interval this long."""
    substeps = ceil(min(_HOPELESS, radians) / _REACH[_MOST_CROSSINGS]) or 1
    for crossings, reach in _REACH.items():
        if radians <= reach * substeps:
            return substeps, crossings
    return substeps, _MOST_CROSSINGS


def evaluations(radians: float) -> int:
    """How often `integrate` evaluates the derivative over an interval this long."""
    substeps, crossings = _plan(radians)
    return substeps * (crossings * crossings + 1)


def integrate(rates: Rates, pace: Pace, y: Seven, dt: float) -> Seven:
    """Advance y by dt. The pace is read again at each sub-step, so the step adapts."""
    for _ in range(_MOST_SUBSTEPS):
        radians = pace(y) * dt
        if not radians < _HOPELESS:
            break
        substeps, crossings = _plan(radians)
        y = _extrapolate(rates, y, dt / substeps, crossings)
        if substeps == 1:
            return y
        dt -= dt / substeps
    raise Stopped(TOO_FAST_TO_FOLLOW)


def _extrapolate(rates: Rates, start: Seven, span: float, crossings: int) -> Seven:
    """One sub-step. It is unrolled, since loops over seven numbers take three times as long.

    `a` and `b` leapfrog over each other. They are changes from the start, not values,
    so that the weights, which alternate in sign, magnify only the rounding of small numbers.
    """
    y0, y1, y2, y3, y4, y5, y6 = start
    s0, s1, s2, s3, s4, s5, s6 = rates(y0, y1, y2, y3, y4, y5, y6)
    d0 = d1 = d2 = d3 = d4 = d5 = d6 = 0.0
    # fmt: off
    for steps, weight in _WEIGHTS[crossings]:
        h = span / steps
        a0 = a1 = a2 = a3 = a4 = a5 = a6 = 0.0
        b0, b1, b2, b3, b4, b5, b6 = h * s0, h * s1, h * s2, h * s3, h * s4, h * s5, h * s6
        h += h
        for _ in range(steps - 1):
            f0, f1, f2, f3, f4, f5, f6 = rates(y0 + b0, y1 + b1, y2 + b2, y3 + b3, y4 + b4, y5 + b5, y6 + b6)
            a0, b0 = b0, a0 + h * f0
            a1, b1 = b1, a1 + h * f1
            a2, b2 = b2, a2 + h * f2
            a3, b3 = b3, a3 + h * f3
            a4, b4 = b4, a4 + h * f4
            a5, b5 = b5, a5 + h * f5
            a6, b6 = b6, a6 + h * f6
        d0, d1, d2 = d0 + weight * b0, d1 + weight * b1, d2 + weight * b2
        d3, d4, d5, d6 = d3 + weight * b3, d4 + weight * b4, d5 + weight * b5, d6 + weight * b6
    # fmt: on
    return (y0 + d0, y1 + d1, y2 + d2, y3 + d3, y4 + d4, y5 + d5, y6 + d6)
