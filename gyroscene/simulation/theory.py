"""What theory predicts for a system and a start, gathered in one place."""

from functools import lru_cache
from typing import NamedTuple

from ..physics.angles import angles_of
from ..physics.body import State, System
from ..physics.theory.free_body import Forecast, forecast
from ..physics.theory.top import Nutation, nutation, top_of, why_not_a_top, why_not_conservative

_PATTERNS = {
    "steady": "The axis keeps its tilt.",
    "cusps": "The tip draws cusps.",
    "loops": "The tip draws loops.",
    "waves": "The tip draws waves.",
}


class Theory(NamedTuple):
    summary: str
    free: Forecast | None = None
    nutation: Nutation | None = None
    steady_precession: tuple[float, ...] | None = None
    sleeping_spin: float | None = None


@lru_cache(maxsize=16)
def predict(system: System, start: State) -> Theory:
    if not system.pivoted:
        if system.driven:
            return Theory("Under a torque there is no closed form to predict flips from.")
        free = forecast(system.inertia, start.omega)
        return Theory(free.summary, free)
    if reason := why_not_a_top(system):
        return Theory(f"The symmetric top's theory does not apply: {reason}.")
    top = top_of(system)
    steady = top.steady_precession(angles_of(start.q)[0], start.omega[2])
    if reason := why_not_conservative(system):
        return Theory(f"No nutation range is predicted: {reason}.", None, None, steady, top.sleeping_spin)
    motion = nutation(system, start)
    summary = _PATTERNS[motion.pattern] if motion.precession is not None else "The axis meets the vertical."
    return Theory(summary, None, motion, steady, top.sleeping_spin)
