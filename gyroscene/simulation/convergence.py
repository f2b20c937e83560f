"""Measures how each lane's error shrinks as the rate rises."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf, log
from time import perf_counter

import numpy as np

from ..physics.rotation import attitude_angle
from ..scene.setup import LaneSetup, Setup
from .lane import Stepper, start_lane
from .task import Task

USABLE_ERRORS = (1e-11, 3.0)
"""Only errors in this range, in radians, show an order. A smaller one is rounding, and none can exceed π."""
_RATE_FACTORS = (1, 2, 4, 8)
_SPAN_FRACTION = 2 / 15  # The length of the study, as a fraction of the run's span: about a turn and a half.


def order_of(rates: Sequence[float], errors: Sequence[float | None]) -> float | None:
    """Return the order of convergence, which is the slope of the error against the step on log-log axes."""
    low, high = USABLE_ERRORS
    points = {
        -log(rate): log(error) for rate, error in zip(rates, errors, strict=False) if error and low < error < high
    }
    return float(np.polyfit(list(points), list(points.values()), 1)[0]) if len(points) > 1 else None


class Convergence:
    """A convergence study finds each lane's attitude error at four rates, working a little in each frame."""

    def __init__(self, setup: Setup, span: float, most_work: float) -> None:
        """Plan the study. `span` is the time that a plot usually shows, in seconds.

        `most_work` is the most evaluations of the derivative that one step may take.
        """
        steps = max(round(_SPAN_FRACTION * span * setup.rate), 1)
        self.setup = setup
        self.seconds = steps / setup.rate
        self.rates = [setup.rate * factor for factor in _RATE_FACTORS]
        self.errors: list[list[float]] = [[] for _ in setup.lanes]  # Each lane's errors, at the rates that are done.
        self.done = False
        self._task: Task[None] | None = None
        self._work = self._study_all(steps, most_work)

    def _study_all(self, steps: int, most_work: float) -> Iterator[None]:
        for lane, errors in zip(self.setup.lanes, self.errors, strict=True):
            if not (lane.spec.model.recording or lane.spec.model_name == "euler"):
                yield from self._study(lane, errors, steps, most_work)

    def _study(self, setup: LaneSetup, errors: list[float], steps: int, most_work: float) -> Iterator[None]:
        """Append a lane's attitude error at each rate to `errors`, in radians, and yield after every step."""
        truth = None  # Euler's state at the end. It is found in the first run, and serves for every rate.
        for factor, rate in zip(_RATE_FACTORS, self.rates, strict=True):
            own_rate = setup.spec.rate and factor * setup.spec.rate
            lane = start_lane(0, replace(setup, spec=replace(setup.spec, rate=own_rate)), with_reference=truth is None)
            for step in range(steps * factor):
                lane, _ = Stepper(step / rate, 1 / rate, most_work).advance(lane)
                if lane.stop:
                    return
                yield
            truth = truth or lane.euler
            if not truth:  # Euler's body could not be followed.
                return
            errors.append(attitude_angle(lane.state.q, truth.q))

    def work(self, seconds: float = inf) -> None:
        """Continue the study for about this many real seconds."""
        # A worker is a model in another process. It may be slow to answer, so a study with one runs on a thread.
        if not self.setup.workers:
            self._work_for(seconds)
        elif not self.done:
            workers_are_idle = not any(worker.busy for worker in self.setup.workers)
            if (workers_are_idle or seconds == inf) and (self._task is None or self._task.done(seconds)):
                self._task = Task(partial(self._work_for, seconds))
                self._task.done(2 * seconds)

    def _work_for(self, seconds: float) -> None:
        until = perf_counter() + seconds
        # Each item of the generator is one step, and `all` stops taking them when the time is up.
        self.done = all(perf_counter() < until for _ in self._work)
