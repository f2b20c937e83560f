"""Turns real time into whole physics steps."""

from dataclasses import dataclass
from math import inf
from time import perf_counter

from .run import Run
from .snapshot import steps_in

_STALL = 0.5  # A gap between frames of more than this many seconds means that the computer slept.
_AFTER_A_STALL = 0.1  # Such a gap counts as only this many seconds.
_LAGGING = 0.85  # The clock lags when it reaches less than this fraction of the wanted speed.
_ROUNDING = 1e-6  # The allowance for rounding, as a fraction of a step.
_SMOOTHING = 0.1  # The weight of the latest frame in `speed_reached`.


@dataclass
class Clock:
    """A clock plays, pauses and seeks a run, and limits how long the stepping may take in each frame."""

    budget: float = 0.010  # The real seconds allowed for stepping in one frame.
    playing: bool = True
    hold_at: float = inf  # The simulated time at which the clock pauses.
    speed_reached: float = 1.0  # The smoothed fraction of the wanted speed that the computer keeps up.
    spent: float = 0.0  # The real seconds that the last tick took.
    waited: float = 0.0  # The real seconds for which a user's code has held the clock up.
    _hurry_to: float = -inf  # The simulated time that a hurry is heading for, or −inf if there is no hurry.
    _hurry_speed: float = 0.0
    _seek_target: float | None = None  # The simulated time that an unfinished seek is heading for.

    @property
    def moving(self) -> bool:
        return self.playing or self.hurrying

    @property
    def seeking(self) -> bool:
        return self._seek_target is not None

    @property
    def lagging(self) -> bool:
        return self.playing and self.speed_reached < _LAGGING

    def seek(self, run: Run, time: float) -> None:
        """Pause at another time. What does not fit one frame's budget is left for the next ticks."""
        self.playing = False
        self._hurry_to = -inf
        self._seek_target = None if run.go_to(time, perf_counter() + self.budget) else time

    def hurry(self, run: Run, time: float, within: float = 0.6) -> None:
        """Run ahead to a later time, fast, but without a jump."""
        self._seek_target = None
        self._hurry_to = time
        self._hurry_speed = (time - run.time) / within

    def stop_hurrying(self) -> None:
        self._hurry_to = -inf
        self._seek_target = None

    @property
    def hurrying(self) -> bool:
        return self._hurry_to > -inf

    def tick(self, run: Run, elapsed: float, speed: float) -> None:
        """Advance the run for `elapsed` real seconds at this speed, or go on with a seek that is under way."""
        began = perf_counter()
        before = run.now
        if self._seek_target is not None:
            self.seek(run, self._seek_target)
        else:
            if self._hurry_to <= run.time + 1e-6:
                self.stop_hurrying()
            if not self.moving:
                self.spent = self.waited = 0.0
                return
            self._play(run, elapsed, speed)
        self.spent = perf_counter() - began
        # The clock is held up if it took no step, and the next step is still being worked out on another thread.
        held_up = run.now is before and not run.ready(0.0)
        self.waited = self.waited + elapsed if held_up else 0.0

    def _play(self, run: Run, elapsed: float, speed: float) -> None:
        """Advance the run for `elapsed` real seconds, as far as the budget allows, and pause at `hold_at`."""
        start = run.time
        counted_fraction = _AFTER_A_STALL / elapsed if elapsed > _STALL else 1.0
        counted = elapsed * counted_fraction
        if self.hurrying:
            goal = min(start + counted * max(speed, self._hurry_speed), self._hurry_to, self.hold_at)
        else:
            goal = min(start + counted * speed, self.hold_at)
        goal = max(goal, start)
        # A slow computer has few frames to step in, so each may take longer, and longer still in a hurry.
        budgets_a_second, most_budgets = (60, 5) if self.hurrying else (30, 3)
        # `allowance` is how many times the usual budget this frame may use.
        allowance = min(budgets_a_second * counted, most_budgets)
        budget = self.budget * max(allowance, 1)
        arrived = _advance(run, goal, budget)
        if goal > start and not self.hurrying:
            reached = counted_fraction * (run.time - start) / (goal - start)
            self.speed_reached += _SMOOTHING * (reached - self.speed_reached)
        if arrived and goal >= self.hold_at:
            self.playing = False
            self.hold_at = inf
            self.stop_hurrying()


def _advance(run: Run, goal: float, budget: float) -> bool:
    """Step toward a time for at most `budget` real seconds, and return whether the run got there.

    The run stands still, even within a step, until a user's code has answered for that step.
    """
    began = perf_counter()
    last_step = steps_in(goal, run.now.rate)
    spent = 0.0
    while run.now.step < last_step:
        if spent >= budget or not run.ready(budget - spent):
            return False
        run.step()
        run.fraction = 0.0
        spent = perf_counter() - began
    fraction = max(goal * run.now.rate - last_step, 0.0)
    if fraction > _ROUNDING and not run.ready(budget - spent):
        return False
    run.fraction = fraction
    return True
