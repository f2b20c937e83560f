"""This module says what theory predicts of a top, and how that is measured."""

from math import degrees

from ...explain.theory import Check, Fact, Observed, Theory
from ...physics.angles import angles_of
from ...physics.state import State
from ...physics.supports import Pivot
from ...physics.system import System
from .symmetric import nutation, top_of, why_not_a_top, why_not_conservative

_PATTERNS = {
    "steady": "The axis keeps its tilt.",
    "cusps": "The tip draws cusps.",
    "loops": "The tip draws loops.",
    "waves": "The tip draws waves.",
}


def _least_tilt(lane: Observed) -> float | None:
    return degrees(lane.angle_range.least) if lane.angle_range else None


def _greatest_tilt(lane: Observed) -> float | None:
    return degrees(lane.angle_range.greatest) if lane.angle_range else None


def _mean_precession(lane: Observed) -> float | None:
    seen = lane.angle_range
    return (seen.angles[1] - seen.first_precession) / lane.age if seen and lane.age else None


def theory(system: System, start: State) -> Theory | None:
    """Predict a top's steady precession, sleeping spin and nutation. Return None unless it is one body on a pivot."""
    if not isinstance(system.support, Pivot) or system.parts:
        return None
    if reason := why_not_a_top(system):
        return Theory(f"The symmetric top's theory does not apply: {reason}.")
    top = top_of(system)
    theta, _, _ = angles_of(start.q)
    rates = top.steady_precession(theta, n=start.omega[2])
    steady = Fact("steady_precession", "steady precession (rad/s)", rates)
    sleeping = Fact("sleeping_spin", "sleeps above (rad/s)", top.sleeping_spin)
    sleeps = Check("Sleeps above", top.sleeping_spin, unit="rad/s")
    if reason := why_not_conservative(system):
        return Theory(f"No nutation range is predicted: {reason}.", (steady, sleeping), (sleeps,))
    motion = nutation(system, start)
    least, greatest = motion.least, motion.most
    facts = (  # A fact with no key is printed, but left out of the JSON.
        Fact("nutation_range", "nutation range (rad)", (least, greatest)),
        Fact("", "nutation range (deg)", (degrees(least), degrees(greatest))),
        steady,
        Fact("", "mean precession (rad/s)", motion.precession),
        sleeping,
    )
    tilts = (
        Check("Least θ", degrees(least), _least_tilt, unit="degrees", written="{:.3f}°".format),
        Check("Greatest θ", degrees(greatest), _greatest_tilt, unit="degrees", written="{:.3f}°".format),
    )
    if motion.precession is None:
        return Theory("The axis meets the vertical.", facts, (*tilts, sleeps))
    mean = Check("Mean dψ/dt", motion.precession, _mean_precession, unit="rad/s")
    return Theory(_PATTERNS[motion.pattern], facts, (*tilts, mean, sleeps))
