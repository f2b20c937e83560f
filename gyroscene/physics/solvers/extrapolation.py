"""Gragg's midpoint rule with polynomial extrapolation, for any number of unknowns.

The midpoint rule's error is a series in h². Crossing one interval with 2, 4, … 2k steps and
extrapolating to h = 0 therefore has order 2k, and the last two orders together measure the error.
"""

from itertools import repeat
from math import ceil, inf
from operator import add, mul, sub

from ..problem import OverBudget, Problem, Scales, Steps, Stopped, Unknowns

# How many radians of the fastest motion each number of crossings covers to rounding error.
REACH = {2: 0.0015, 3: 0.018, 4: 0.075, 5: 0.18, 6: 0.34, 7: 0.55, 8: 0.8}
_MOST_CROSSINGS = max(REACH)
_TOLERANCE = 1e-13  # for the order below the one that is used
_LEAST_RATE = 1e-3  # Rates under this many rad/s are held to an absolute error, so that rest is no special case.
_ABRUPT = 1e-6  # of a step. Smooth motion that needed sub-steps so short would show in its pace.
NOT_SMOOTH = "a torque changes too abruptly to follow: it is very stiff, or not smooth"


def plan(radians: float, budget: float) -> tuple[int, int]:
    """The number of sub-steps, and of crossings in each, for an interval this long."""
    if not radians < budget:  # which is also so for NaN
        raise OverBudget
    substeps = ceil(radians / REACH[_MOST_CROSSINGS]) or 1
    for crossings, reach in REACH.items():  # noqa: B007 (the one that it stops at is the answer)
        if radians <= reach * substeps:
            break
    if substeps * cost(crossings) > budget:
        raise OverBudget
    return substeps, crossings


def cost(crossings: int) -> int:
    """In evaluations of the derivative."""
    return crossings * crossings + 1


def integrate(problem: Problem, t: float, y: Unknowns, dt: float, budget: float) -> Steps:
    """A sub-step that fails its check is halved."""
    longest = inf
    shortest = _ABRUPT * dt
    while dt > 0:
        radians = problem.pace(y) * dt
        try:
            # Short sub-steps may soon be past, as they are near a pole, so only a hopeless plan is refused outright.
            substeps, least_crossings = plan(max(radians, dt / longest * REACH[_MOST_CROSSINGS]), 1e4 * budget)
        except OverBudget:
            if longest < shortest and radians < 1e3:
                raise Stopped(NOT_SMOOTH) from None
            raise
        span = dt / substeps
        change, crossings = _extrapolated(problem, t, y, span, least_crossings)
        budget -= cost(crossings)
        if change is None:
            longest = span / 2
            continue
        t = t + span
        y = list(map(add, y, change))
        dt = dt - span if substeps > 1 else 0.0
        longest *= 1.5 if crossings < _MOST_CROSSINGS else 1.0
        yield t, y, cost(crossings)


def _extrapolated(problem: Problem, t: float, y: Unknowns, span: float, least: int) -> tuple[Unknowns | None, int]:
    """The change in y, or None if even the highest order does not settle, and how many crossings that took."""
    slope = problem.rates(t, y)
    previous: list[Unknowns] = []
    for crossings in range(1, _MOST_CROSSINGS + 1):
        row = [_crossing(problem, t, y, slope, span, 2 * crossings)]
        for order, coarser in enumerate(previous, 1):  # Neville's rule
            gain = 1 / ((crossings / (crossings - order)) ** 2 - 1)
            row.append([fine + gain * (fine - coarse) for fine, coarse in zip(row[-1], coarser, strict=True)])
        if crossings >= least and _agree(problem.scales, y, row[-1], row[-2]):
            return row[-1], crossings
        previous = row
    return None, crossings


def _crossing(problem: Problem, t: float, y: Unknowns, slope: Unknowns, span: float, steps: int) -> Unknowns:
    """Two sequences leapfrog over each other. They are changes from y, which round far less than values would."""
    h = span / steps
    rates = problem.rates
    behind = [0.0] * len(y)
    ahead = [h * rate for rate in slope]
    leap = repeat(2 * h)
    for step in range(1, steps):
        slope = rates(t + step * h, list(map(add, y, ahead)))
        behind, ahead = ahead, list(map(add, behind, map(mul, leap, slope)))
    return ahead


def _agree(scales: Scales, y: Unknowns, change: Unknowns, rougher: Unknowns) -> bool:
    errors = list(map(abs, map(sub, change, rougher)))
    fastest = max(_LEAST_RATE, *map(abs, map(mul, y, scales.rates)), *map(abs, map(mul, change, scales.rates)))
    return sum(map(mul, errors, scales.pure)) + sum(map(mul, errors, scales.rates)) / fastest <= _TOLERANCE
