"""What theory predicts for a body and its start, gathered in one place."""

from functools import lru_cache
from typing import NamedTuple

from ..angles import angles_of
from ..dynamics import Dynamics, FreeBody
from ..state import State
from .free_body import Forecast, forecast, stable_spins
from .machines import outlook
from .top import Nutation, nutation, top_of, why_not_a_top, why_not_conservative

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
    stability: str = ""  # which steady spins last
    values: tuple[tuple[str, float], ...] = ()  # for a machine, by their keys in `machines.LABELS`


@lru_cache(maxsize=16)
def predict(dynamics: Dynamics, start: State) -> Theory:
    if machine := outlook(dynamics, start):
        return Theory(machine.summary, values=machine.values)
    return _free_body(dynamics, start) if isinstance(dynamics, FreeBody) else _top(dynamics, start)


def _free_body(body: FreeBody, start: State) -> Theory:
    stability = stable_spins(body.inertia, body.axis_names)
    if body.applied:
        return Theory("Under a torque there is no closed form to predict flips from.", stability=stability)
    free = forecast(body.inertia, start.omega, body.axis_names)
    return Theory(free.summary, free, stability=stability)


def _top(dynamics: Dynamics, start: State) -> Theory:
    if reason := why_not_a_top(dynamics):
        return Theory(f"The symmetric top's theory does not apply: {reason}.")
    top = top_of(dynamics)
    steady = top.steady_precession(angles_of(start.q)[0], start.omega[2])
    if reason := why_not_conservative(dynamics):
        return Theory(f"No nutation range is predicted: {reason}.", None, None, steady, top.sleeping_spin)
    motion = nutation(dynamics, start)
    summary = _PATTERNS[motion.pattern] if motion.precession is not None else "The axis meets the vertical."
    return Theory(summary, None, motion, steady, top.sleeping_spin)
