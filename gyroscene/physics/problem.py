"""Differential equations as a solver takes them, and the ways in which solving can fail."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

Unknowns = Sequence[float]
Steps = Iterator[tuple[float, Unknowns, int]]
"""The time, the unknowns and the evaluations that it took, after each sub-step."""


class Stopped(Exception):
    """A step cannot be taken. The message says why, in words fit for a label."""


class OverBudget(Stopped):
    def __init__(self) -> None:
        super().__init__("the motion is too fast to follow at this rate")


class Scales(NamedTuple):
    """Each unknown has a weight in one of these, and zero in the other, so that their errors can be compared."""

    pure: tuple[float, ...]  # makes it a pure number
    rates: tuple[float, ...]  # makes it a rate, in rad/s

    def with_pure(self, *sizes: float) -> "Scales":
        """With more unknowns, each of which counts as 1 at this size."""
        return Scales((*self.pure, *(1 / size for size in sizes)), (*self.rates, *(0.0 for _ in sizes)))

    def with_rates(self, *sizes: float) -> "Scales":
        """With more unknowns, each of which counts as 1 rad/s at this size."""
        return Scales((*self.pure, *(0.0 for _ in sizes)), (*self.rates, *(1 / size for size in sizes)))


NO_SCALES = Scales((), ())
ORIENTATION = NO_SCALES.with_pure(1, 1, 1, 1)


class Problem(NamedTuple):
    rates: Callable[[float, Unknowns], Unknowns]
    scales: Scales
    pace: Callable[[Unknowns], float]  # a first guess at the fastest motion, in radians a second
    # Where extrapolation will not do, this takes the time, the unknowns, the span and the budget.
    integrate: Callable[[float, Unknowns, float, float], Steps] | None = None
