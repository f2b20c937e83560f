"""This module has differential equations as a solver takes them, and the ways in which solving can fail."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from threading import Event
from typing import Any, NamedTuple

StateVector = tuple[Any, ...]
VectorSteps = Iterator[tuple[float, StateVector, int]]
"""After each sub-step, a method yields the time, the state vector and how many evaluations it took."""


abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)
"""A thread sets this to an event that says when nobody is waiting for its step any more. A long step then gives up."""


class Stopped(Exception):
    """A step cannot be taken. The message says why, in words fit for a label."""


class OverBudget(Stopped):
    def __init__(self) -> None:
        super().__init__("the motion is too fast to follow at this rate")


class ErrorScale(NamedTuple):
    """An error scale converts one number of a state vector to a pure number or to rad/s, so that errors can add."""

    factor: float = 1.0
    is_a_rate: bool = False


PURE = ErrorScale()
RATE = ErrorScale(is_a_rate=True)


class Problem(NamedTuple):
    """A problem is a set of ordinary differential equations, with what a solver needs to choose its steps."""

    rates: Callable[..., StateVector]  # This is traced. It takes the constants, then t and the state vector.
    constants: tuple[object, ...]
    error_scales: tuple[ErrorScale, ...]  # A scale for each number of the state vector.
    frequency: Callable[[StateVector], float]  # This guesses the fastest motion, in rad/s.
