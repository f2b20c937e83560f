"""These starts give a top each of its classic motions, at its present tilt and axial spin."""

from math import cos, radians, sin

from ...physics.angles import state_from
from ...physics.rotation import Vec
from ...physics.state import SPIN_LIMIT
from ...physics.system import System
from .symmetric import nutation, top_of, why_not_a_top

MOTIONS = {
    "slow": "Steady precession at the slow rate: gravity's torque just turns L.",
    "fast": "Steady precession at the fast rate, which hardly depends on gravity.",
    "sleeping": "Upright, and spinning fast enough to stay there.",
    "cusps": "Let go from rest: the tip stops dead at the top of each nod.",
    "loops": "Pushed backwards: the precession reverses in each nod.",
    "waves": "Pushed gently forwards: the precession never stops.",
}
# Each motion's starting ψ̇ is tried at these multiples of mgℓ/(I₃n), in turn.
_PUSHES = {"cusps": (0.0,), "loops": (-1.0, -0.5, -0.1), "waves": (0.5, 1.5, 3.0)}
_SLEEPING_TILT = radians(0.5)  # A sleeping top starts a little off the vertical, to show that it stays up.


class ImpossibleStart(Exception):
    """A top cannot move in the way that was asked for. The message says why."""


def start_for(motion: str, system: System, theta: float, n: float) -> tuple[float, Vec]:
    """Return the tilt θ and the rates θ̇, ψ̇, φ̇ that start this motion, given the axial spin n."""
    if reason := why_not_a_top(system):
        raise ImpossibleStart(reason)
    top = top_of(system)

    def start(tilt: float, psi_dot: float) -> tuple[float, Vec]:
        if not abs(psi_dot) <= SPIN_LIMIT:  # This form refuses NaN too.
            raise ImpossibleStart(f"it would have to precess at over {SPIN_LIMIT:,.0f} rad/s")
        return tilt, (0.0, psi_dot, n - psi_dot * cos(tilt))

    if motion == "sleeping":
        if abs(n) <= top.sleeping_spin:
            raise ImpossibleStart(f"it needs a spin above {top.sleeping_spin:.4g} rad/s, and has {abs(n):.4g}")
        return start(_SLEEPING_TILT, psi_dot=0.0)
    if abs(sin(theta)) < 1e-3:
        raise ImpossibleStart("the axis is vertical, so tilt it first")
    steady = top.steady_precession(theta, n)
    if motion in ("slow", "fast"):
        if not steady:
            raise ImpossibleStart("the spin is too slow for steady precession at this tilt")
        if motion == "fast" and len(steady) == 1:
            raise ImpossibleStart("at this tilt there is only one steady rate")
        slow_rate, fast_rate = steady[0], steady[-1]
        return start(theta, fast_rate if motion == "fast" else slow_rate)
    if not (top.axial * n and top.mgl):
        raise ImpossibleStart("it needs both spin and gravity")
    for push in _PUSHES[motion]:
        tilt, rates = start(theta, push * top.mgl / (top.axial * n))
        if nutation(system, state_from((tilt, 0.0, 0.0), rates)).pattern == motion:
            return tilt, rates
    raise ImpossibleStart(f"the spin is too slow for {motion} at this tilt")
