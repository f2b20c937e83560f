"""These closed forms are for a body with no torque. Moments are sorted A < B < C, with spins p, q, r about them."""

from math import hypot, inf, pi, sqrt
from typing import NamedTuple

from ..inertia import coupling_torque, middle_axis, ranked_axes, symmetry_axis
from ..rotation import AXIS_NAMES, Vec, length, quotient, scale

FLIP_COSINE = 0.5
"""A flip takes the cosine between the middle axis and L from above this to below minus this, or back."""

_ROD = 0.25  # A body is like a rod if its least moment is under this fraction of its middle one.
_STEADY_WHIRL = 0.5  # A rod whirls if its spin about its length stays above this fraction of the peak.


def _invariants(moments: Vec, spins: Vec) -> tuple[float, float]:
    """Return the constants of the motion a = 2TC − L² and c = L² − 2TA, in forms that avoid cancellation."""
    big_a, big_b, big_c = moments
    p, q, r = spins
    a = big_a * (big_c - big_a) * p * p + big_b * (big_c - big_b) * q * q
    c = big_b * (big_b - big_a) * q * q + big_c * (big_c - big_a) * r * r
    return a, c


def is_whirling(inertia: Vec, omega: Vec) -> bool:
    """Say whether the body is a rod that keeps spinning about its own length.

    The middle axis of such a rod sweeps past L twice in each turn, which nobody would call a flip.
    The spin may be that of a crowd, and the answer is then an array.
    """
    axes = ranked_axes(inertia)
    big_a, big_b, big_c = (inertia[axis] / max(inertia) for axis in axes)
    p, q, r = (omega[axis] for axis in axes)
    a, c = _invariants((big_a, big_b, big_c), (p, q, r))
    # The spin p swings between its peak and √(1 − m) of it, where m = (C − B)c / (B − A)a.
    return big_a < _ROD * big_b and (big_c - big_b) * c < (1 - _STEADY_WHIRL**2) * (big_b - big_a) * a


def stability(inertia: Vec, names: str = AXIS_NAMES) -> str:
    """Return a short line that says whether the body has an unstable middle axis."""
    if (middle := middle_axis(inertia)) is not None:
        return f"{names[middle]} is the middle axis: unstable"
    if (axis := symmetry_axis(inertia)) is not None:
        return f"Symmetric about {names[axis]}: no middle axis"
    return "Equal moments: any spin is steady"


def stable_spins(inertia: Vec, names: str = AXIS_NAMES) -> str:
    """Return whole sentences that say which steady spins are stable."""
    least, middle, greatest = (names[axis] for axis in ranked_axes(inertia))
    if middle_axis(inertia) is not None:
        return f"Spins about {least} and {greatest} are stable. A spin about {middle}, the middle axis, is unstable."
    if (axis := symmetry_axis(inertia)) is not None:
        return f"A spin about {names[axis]} is stable. A spin about any axis at right angles to it drifts when nudged."
    return "A spin about any axis is steady."


class Forecast(NamedTuple):
    """A forecast says whether a free body flips, and how often."""

    summary: str
    growth_rate: float | None = None
    flip_interval: float | None = None
    growing_nudge: float = 0.0  # The part of the nudge that grows as e^(λt), in rad/s.


def forecast(inertia: Vec, omega: Vec, names: str = AXIS_NAMES) -> Forecast:
    """Predict whether a free body flips from this spin, and if so how often."""
    if not any(omega):
        return Forecast("With no spin, nothing moves.")
    if middle_axis(inertia) is None:
        if symmetry_axis(inertia) is None:
            return Forecast("All three moments are equal, so every spin is steady.")
        return Forecast("Two moments are equal, so the body can wobble but has no middle axis to flip.")
    axes = ranked_axes(inertia)
    speed = length(omega)
    # The moments and spins are scaled to order one, so that no choice of units can overflow.
    # They have their classical names: A < B < C are the moments, and p, q and r the spins about those axes.
    big_a, big_b, big_c = (inertia[axis] / max(inertia) for axis in axes)
    p, q, r = (omega[axis] / speed for axis in axes)
    growth = speed * abs(q) * sqrt((big_b - big_a) * (big_c - big_b) / (big_a * big_c))
    if p == r == 0:
        return Forecast("Exactly on the middle axis it balances for ever. Any nudge would flip it.", growth)

    a, c = _invariants((big_a, big_b, big_c), (p, q, r))
    toward_c = big_c * (big_c - big_b) * r * r
    toward_a = big_a * (big_b - big_a) * p * p
    d = toward_c - toward_a  # This is L² − 2TB, which is positive if ω circles C and negative if it circles A
    peak = sqrt(big_b * (a / (big_c - big_b) if d > 0 else c / (big_b - big_a)))  # This is the largest Bq.
    if peak <= FLIP_COSINE * hypot(big_a * p, big_b * q, big_c * r):
        stable = names[axes[2] if d > 0 else axes[0]]
        motion = "wobbles" if peak else "spins steadily"
        return Forecast(f"It {motion} about {stable}, a stable axis, and never flips.")

    if is_whirling(inertia, omega):
        return Forecast(f"It keeps spinning about its length, {names[axes[0]]}, and never flips.")

    nudge = _growing_nudge(inertia, omega, growth)
    if abs(d) <= 1e-14 * (toward_c + toward_a):  # d is zero, to within rounding.
        summary = "On the separatrix it creeps toward the middle axis for ever. Rounding decides any later flip."
        return Forecast(summary, growth, None, nudge)
    # The spin q is a Jacobi sn function, and a flip takes half its period: 2K(m)·√(ABC/s).
    s = (big_c - big_b) * c if d > 0 else (big_b - big_a) * a
    interval = pi * sqrt(big_a * big_b * big_c / s) / _agm(1.0, sqrt((big_c - big_a) * abs(d) / s)) / speed
    summary = f"It flips every {interval:.6g} s."
    if hypot(p, r) < 1e-3 * abs(q):
        summary += " The nudge is under a thousandth of the spin, so rounding decides the later flips."
    elif abs(d) < 1e-8 * s:
        summary += " It is so near the separatrix that rounding decides the later flips."
    return Forecast(summary, growth, interval if interval < inf else None, nudge)


def _growing_nudge(inertia: Vec, omega: Vec, growth: float) -> float:
    """Return the size of the growing part of a nudge x off the middle axis, which is ½(x + ẋ/λ)."""
    if not growth:
        return 0.0
    change = scale(quotient(coupling_torque(inertia, omega), inertia), 1 / growth)
    least, _, greatest = ranked_axes(inertia)
    return hypot(omega[least] + change[least], omega[greatest] + change[greatest]) / 2


def _agm(a: float, b: float) -> float:
    """Return the arithmetic-geometric mean, which gives the complete elliptic integral K."""
    while abs(a - b) > 1e-15 * a:
        a, b = (a + b) / 2, sqrt(a * b)
    return a
