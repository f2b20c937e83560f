"""The fast path for a plain free body or top, whose fastest motion is known in advance.

It is the rule of `extrapolation`, with the order chosen from the pace instead of by trial, and with
`Rigid.rates` written into the loop. That makes it about five times as fast.
"""

from fractions import Fraction
from math import prod

from ..problem import Problem, Steps, Unknowns
from ..rotation import ZERO, Vec
from ..torques import Torque
from .extrapolation import REACH, cost, plan


def _weights(crossings: int) -> list[tuple[int, float]]:
    """Each crossing's number of steps, and its Lagrange weight at h² = 0."""
    counts = range(2, 2 * crossings + 1, 2)
    return [(n, float(prod(Fraction(n * n, n * n - m * m) for m in counts if m != n))) for n in counts]


_WEIGHTS = {crossings: _weights(crossings) for crossings in REACH}


def integrate(
    problem: Problem,
    inertia: Vec,
    coupling: Vec,
    gravity: Torque | None,
    t: float,
    y: Unknowns,
    dt: float,
    budget: float,
) -> Steps:
    while dt > 0:
        substeps, crossings = plan(problem.pace(y) * dt, budget)
        span, budget = dt / substeps, budget - cost(crossings)
        y = _extrapolated(inertia, coupling, gravity, y, span, crossings)
        t, dt = t + span, dt - span if substeps > 1 else 0.0
        yield t, y, cost(crossings)


def _extrapolated(
    inertia: Vec, coupling: Vec, gravity: Torque | None, start: Unknowns, span: float, crossings: int
) -> Unknowns:
    (i1, i2, i3), (k1, k2, k3), torque = inertia, coupling, gravity.at if gravity else None
    w, x, y, z, p, q, r = w0, x0, y0, z0, p0, q0, r0 = start
    t1, t2, t3 = torque(0.0, (w, x, y, z), ZERO) if torque else ZERO
    s0, s1, s2, s3 = -(x * p + y * q + z * r), w * p + y * r - z * q, w * q + z * p - x * r, w * r + x * q - y * p
    s4, s5, s6 = k1 * q * r + t1 / i1, k2 * r * p + t2 / i2, k3 * p * q + t3 / i3
    d0 = d1 = d2 = d3 = d4 = d5 = d6 = 0.0
    for steps, weight in _WEIGHTS[crossings]:
        h = span / steps
        half, leap = 0.5 * h, h + h
        c1, c2, c3 = leap * k1, leap * k2, leap * k3
        a0 = a1 = a2 = a3 = a4 = a5 = a6 = 0.0
        b0, b1, b2 = half * s0, half * s1, half * s2
        b3, b4, b5, b6 = half * s3, h * s4, h * s5, h * s6
        for _ in range(steps - 1):
            w, x = w0 + b0, x0 + b1
            y, z = y0 + b2, z0 + b3
            p, q, r = p0 + b4, q0 + b5, r0 + b6
            a0, b0 = b0, a0 - h * (x * p + y * q + z * r)
            a1, b1 = b1, a1 + h * (w * p + y * r - z * q)
            a2, b2 = b2, a2 + h * (w * q + z * p - x * r)
            a3, b3 = b3, a3 + h * (w * r + x * q - y * p)
            a4, b4 = b4, a4 + c1 * q * r
            a5, b5 = b5, a5 + c2 * r * p
            a6, b6 = b6, a6 + c3 * p * q
            if torque:
                t1, t2, t3 = torque(0.0, (w, x, y, z), ZERO)
                b4, b5, b6 = b4 + leap * t1 / i1, b5 + leap * t2 / i2, b6 + leap * t3 / i3
        d0, d1, d2 = d0 + weight * b0, d1 + weight * b1, d2 + weight * b2
        d3, d4, d5, d6 = d3 + weight * b3, d4 + weight * b4, d5 + weight * b5, d6 + weight * b6
    return (w0 + d0, x0 + d1, y0 + d2, z0 + d3, p0 + d4, q0 + d5, r0 + d6)
