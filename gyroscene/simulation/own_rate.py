"""Steps a lane at a rate of its own, which may differ from the clock's."""

from collections.abc import Callable
from typing import NamedTuple

from ..physics.solvers.source import Segment
from ..physics.state import State
from ..physics.system import System

Step = Callable[[float, State, object, float], Segment]
"""A step function takes a time, a state, the source's memory and the length of the step."""

_ROUNDING = 1e-6  # The allowance for rounding, as a fraction of a step.


class _Memory(NamedTuple):
    since: float  # The time from which the lane's own steps are counted.
    taken: int  # The number of those steps so far.
    latest: Segment  # The last of those steps, which may run on past the clock's step.
    shown: State  # The state at the end of the clock's last step.


def at_its_own_rate(
    step: Step, rate: float, system: System, t: float, state: State, memory: object, dt: float
) -> Segment:
    """Return the segment for one step of the clock, which is covered by the lane's own steps of 1 / `rate` seconds.

    After a live change, the lane's own steps are counted from that moment.
    """
    if isinstance(memory, _Memory) and memory.shown == state and memory.latest.system == system:
        since, taken, latest, _ = memory
    else:  # This is the first step, or a live change has made the remembered step useless.
        since = t
        taken = 1
        source_memory = memory.latest.memory if isinstance(memory, _Memory) else None
        latest = step(t, state, source_memory, 1 / rate)
    end = t + dt
    times = [t]
    states = [state]
    work = 0
    # `boundary` is the time at which `latest` ends. Steps are taken until it reaches the end of the clock's step.
    while (boundary := since + taken / rate) < end - _ROUNDING / rate:
        if boundary > t + _ROUNDING / rate:
            times.append(boundary)
            states.append(latest.end)
        latest = step(boundary, latest.end, latest.memory, 1 / rate)
        taken += 1
        work += latest.work
    ends_with_the_clock = boundary < end + _ROUNDING / rate
    shown = latest.end if ends_with_the_clock else latest.at(end)
    return Segment(latest.source, system, [*times, end], [*states, shown], work, _Memory(since, taken, latest, shown))
