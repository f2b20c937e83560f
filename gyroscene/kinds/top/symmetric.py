"""This module has the heavy symmetric top's state-space form in θ, ψ, φ, and what theory predicts for it."""

from math import acos, copysign, cos, hypot, isclose, pi, sin, sqrt
from typing import NamedTuple

from ...physics import tracing
from ...physics.angles import angles_of, rates_of
from ...physics.forces import Weight
from ...physics.hints import extra_feature, is_aligned
from ...physics.measurements import momentum
from ...physics.rotation import Vec
from ...physics.state import State
from ...physics.supports import Pivot
from ...physics.system import System

_BISECTIONS = 70
_SAMPLES = 400  # The number of points in the integrals over one nod.
_AT_A_POLE = 1e-3  # Within this many radians of the vertical, ψ has no meaning.


class Top(NamedTuple):
    """A top is the three constants that decide how a heavy symmetric top moves."""

    transverse: float  # The moment Iₒ = I₁ = I₂ about the pivot, in kg·m².
    axial: float  # The moment I₃, in kg·m².
    mgl: float  # The weight times its arm, in N·m.

    def accelerations(self, theta: float, rates: Vec) -> Vec:
        """Return θ̈, ψ̈ and φ̈, from the balance of torque τ = L̇ + Ω × L in axes that do not spin."""
        io, i3, mgl = self
        theta_dot, psi_dot, spin = rates
        s = tracing.sin(theta)
        c = tracing.cos(theta)
        n = psi_dot * c + spin
        theta_ddot = (mgl * s - i3 * n * psi_dot * s + io * psi_dot * psi_dot * s * c) / io
        psi_ddot = (i3 * n * theta_dot - 2 * io * psi_dot * theta_dot * c) / (io * s)
        return (theta_ddot, psi_ddot, psi_dot * theta_dot * s - psi_ddot * c)

    def steady_precession(self, theta: float, n: float) -> tuple[float, ...]:
        """Return the rates of steady precession, with the slow rate first.

        They are the roots of Iₒ cos θ ψ̇² − I₃nψ̇ + mgℓ = 0. A top whose axis is horizontal has only one such rate.
        """
        a = self.transverse * cos(theta)
        b = self.axial * n
        if abs(cos(theta)) < 1e-12:
            return (self.mgl / b,) if b else ()
        discriminant = b * b - 4 * a * self.mgl
        if discriminant < 0:
            return ()
        # This form of the quadratic formula never subtracts nearly equal numbers, so the slow root stays precise.
        half = (b + copysign(sqrt(discriminant), b)) / 2
        return (self.mgl / half, half / a) if half else (0.0,)

    @property
    def sleeping_spin(self) -> float:
        """The spin above which an upright top stays upright, which is 2√(Iₒ mgℓ)/I₃."""
        return 2 * sqrt(self.transverse * max(self.mgl, 0.0)) / self.axial


def weight_of(system: System) -> Weight:
    weight = system.find(Weight)
    assert weight
    return weight


def why_not_a_top(system: System) -> str | None:
    """Return why this body is not a heavy symmetric top, or None if it is one."""
    if not isinstance(system.support, Pivot):
        return "it needs a pivot"
    if extra_feature(system):
        return f"it has no rule for {extra_feature(system)}"
    if not is_aligned(system):
        return "it needs x, y and z to be principal axes"
    if not isclose(system.trunk.moments[0], system.trunk.moments[1], rel_tol=1e-12):
        return "it needs I₁ = I₂"
    if hypot(*weight_of(system).arm_direction[:2]) > 1e-12:
        return "it needs the centre of mass on the z axis"
    return None


def why_not_conservative(system: System) -> str | None:
    """Return why the three equations in θ, ψ, φ do not describe this system, or None if they do."""
    is_disturbed = system.torques or system.strikes or any(force.pushes for force in system.forces)
    return why_not_a_top(system) or ("it allows no torque or drag but gravity's" if is_disturbed else None)


def top_of(system: System) -> Top:
    trunk = system.trunk
    return Top(trunk.moments.x, trunk.moments.z, trunk.mass * system.gravity * weight_of(system).arm.z)


class Nutation(NamedTuple):
    """A nutation is the motion of a top's axis, which repeats with each nod."""

    least: float  # The least tilt θ, in radians.
    most: float  # The greatest tilt θ, in radians.
    pattern: str  # The shape of the tip's path: steady, cusps, loops or waves.
    period: float | None
    precession: float | None  # The mean of ψ̇, or None if the axis meets a pole.


def effective_potential(top: Top, vertical: float, n: float, theta: float) -> float:
    """Return V(θ) = (L_Z − I₃n cos θ)² / (2Iₒ sin²θ) + mgℓ cos θ, where `vertical` is L_Z."""
    sweep = (vertical - top.axial * n * cos(theta)) / max(sin(theta), 1e-9)
    return sweep * sweep / (2 * top.transverse) + top.mgl * cos(theta)


def nutation(system: System, state: State) -> Nutation:
    """Predict a top's range of tilt, the period of its nod and its mean precession.

    With u = cos θ, u̇² is a cubic in u, and θ swings between two of its roots. The cubic is
    expanded in x = u − u₀, as f₀ + f₁x + f₂x² + βx³, so that a start on a turning point loses no
    precision.
    """
    top = top_of(system)
    theta = angles_of(state.q)[0]

    # Find the cubic's coefficients from what the top conserves.
    u0 = cos(theta)
    s2 = sin(theta) ** 2
    theta_dot = rates_of(angles_of(state.q), state.omega)[0]
    a = top.axial * state.omega[2] / top.transverse  # This is I₃n/Iₒ.
    beta = 2 * top.mgl / top.transverse
    sweep = momentum(system, state)[2] / top.transverse - a * u0  # This is ψ̇ sin²θ.
    across = state.omega[0] ** 2 + state.omega[1] ** 2  # This is θ̇² + ψ̇² sin²θ.
    f0 = theta_dot * theta_dot * s2
    f1 = 2 * a * sweep - 2 * u0 * across - beta * s2
    f2 = 2 * u0 * beta - across - a * a

    # Find the roots on each side of the start. A higher x is a smaller tilt.
    cubic = (f0, f1, f2, beta)
    low = _turning_point(cubic, -1 - u0)
    high = _turning_point(cubic, 1 - u0)

    def tilt_at(x: float) -> float:
        return acos(max(-1.0, min(1.0, u0 + x))) if x else theta

    least = tilt_at(high)
    most = tilt_at(low)
    pattern = _pattern(sweep - a * high, sweep - a * low, most - least)

    # The period is ∮ dx/√f. The cubic f is (x − low)(high − x) times a linear factor, whose values are `squares`.
    # Putting x = middle + half·cos s cancels the first two factors, and leaves a plain mean over s from 0 to π.
    samples = [(low + high) / 2 + (high - low) / 2 * cos(pi * (k + 0.5) / _SAMPLES) for k in range(_SAMPLES)]
    squares = [-f2 - beta * (low + high + x) for x in samples]
    if min(squares) <= 0:
        return Nutation(least, most, pattern, period=None, precession=None)
    times = [1 / sqrt(square) for square in squares]
    period = 2 * pi * sum(times) / len(times)
    if least < _AT_A_POLE or most > pi - _AT_A_POLE:
        return Nutation(least, most, pattern, period, precession=None)
    # Average ψ̇ = (sweep − ax)/sin²θ, weighted by the time spent at each sample.
    gained = sum(t * (sweep - a * x) / (1 - (u0 + x) ** 2) for t, x in zip(times, samples, strict=True))
    return Nutation(least, most, pattern, period, gained / sum(times))


def _turning_point(cubic: tuple[float, float, float, float], outside: float) -> float:
    """Find by bisection where the cubic stops being positive, between x = 0 and `outside`."""
    f0, f1, f2, f3 = cubic
    inside = 0.0
    for _ in range(_BISECTIONS):
        x = (inside + outside) / 2
        if f0 + x * (f1 + x * (f2 + x * f3)) > 0:
            inside = x
        else:
            outside = x
    return inside


def _pattern(at_top: float, at_bottom: float, swing: float) -> str:
    """Name the tip's path: loops if ψ̇ changes sign during a nod, cusps if it just reaches zero, or else waves."""
    if swing < 1e-6:
        return "steady"
    tolerance = 1e-6 * abs(at_top - at_bottom)
    if tolerance and min(abs(at_top), abs(at_bottom)) <= tolerance:
        return "cusps"
    return "loops" if at_top * at_bottom < 0 else "waves"
