"""This module fits Euler's equations, with a little drag, to a logged ω. Only the moments' ratios can be found."""

from math import ceil, cos, sin
from typing import NamedTuple

import numpy as np

from ..inertia import coupling_factors
from ..rotation import AXES, Vec, add, to_world, turn
from ..track import Floats

_RADIANS_A_STEP = 0.2
_THINNEST = 0.01
_MOST_DRAG = 0.2
_TOSSED_SPIN = 6.0  # A body that spins at fewer rad/s than this is allowed less drag, in proportion.
_FINITE_DIFFERENCE = 1e-6
_PARAMETERS = 9
_MOST_ITERATIONS = 40
_FIRST_DAMPING = 1e-3
_MOST_DAMPING = 1e6
_CONVERGED = 0.9995  # The fit ends when an iteration leaves more than this fraction of the squared error.
_INDEPENDENT_ROWS = 10


class FittedBody(NamedTuple):
    """A fitted body is described by the nine `parameters` that the fit adjusts.

    Two angles give the moments. They are followed by a rotation vector that turns the axes, the
    starting ω in the log's axes, and an angle that gives the drag.
    """

    parameters: Floats
    initial_axes: Floats
    most_drag: float

    @property
    def moments(self) -> Vec:
        """The principal moments, scaled so that the greatest is 1.

        Each is a sum of two squares, as a real body's is, so that no step of the fit can reach an
        impossible body.
        """
        a, b = self.parameters[:2].tolist()
        x, y, z = (part * part + _THINNEST**2 for part in (cos(a), sin(a) * cos(b), sin(a) * sin(b)))
        most = x + y + z - min(x, y, z)
        return (max((y + z) / most, _THINNEST), max((x + z) / most, _THINNEST), max((x + y) / most, _THINNEST))

    @property
    def axes(self) -> Floats:
        """The principal axes as rows, in the log's axes."""
        x, y, z = self.parameters[2:5].tolist()
        return np.asarray(np.array([to_world(turn((x, y, z)), axis) for axis in AXES]) @ self.initial_axes)

    @property
    def omega(self) -> Floats:
        return self.parameters[5:8]

    @property
    def drag(self) -> float:
        """The drag coefficient divided by the greatest moment, in 1/s."""
        return self.most_drag * sin(self.parameters[8]) ** 2

    def spin_at(self, t: Floats, fastest: float, moments: Vec | None = None) -> Floats:
        """Return the body's ω at these times, in the log's axes. `fastest` is the peak spin, which sets the step.

        Euler's equations are stepped by RK4 on an even grid, with cubic Hermite interpolation
        between its points. That is quick, and far more accurate than any sensor.
        """
        steps = ceil(fastest * (t[-1] - t[0]) / _RADIANS_A_STEP) + 1
        h = float(t[-1] - t[0]) / steps
        axes = self.axes
        grid = _integrate(moments or self.moments, self.drag, axes @ self.omega, h, steps)
        return np.asarray(_interpolate(grid, t - t[0], h) @ axes)


def _integrate(moments: Vec, drag: float, omega: Floats, h: float, steps: int) -> Floats:
    """Step Euler's equations with linear drag by RK4, and return a row of ω and h·ω̇ at each point of the grid."""
    k1, k2, k3 = coupling_factors(moments)
    d1, d2, d3 = (drag / moment for moment in moments)

    def slope(p: float, q: float, r: float) -> Vec:
        return (h * (k1 * q * r - d1 * p), h * (k2 * r * p - d2 * q), h * (k3 * p * q - d3 * r))

    rows = []
    p, q, r = omega.tolist()
    for _ in range(steps + 1):
        a1, a2, a3 = slope(p, q, r)
        rows.append((p, q, r, a1, a2, a3))
        b1, b2, b3 = slope(p + a1 / 2, q + a2 / 2, r + a3 / 2)
        c1, c2, c3 = slope(p + b1 / 2, q + b2 / 2, r + b3 / 2)
        e1, e2, e3 = slope(p + c1, q + c2, r + c3)
        p += (a1 + 2 * (b1 + c1) + e1) / 6
        q += (a2 + 2 * (b2 + c2) + e2) / 6
        r += (a3 + 2 * (b3 + c3) + e3) / 6
    # A wild trial of the fit may blow up. It must then score badly, and not as NaN.
    return np.asarray(np.nan_to_num(rows).clip(-1e6, 1e6))


def _interpolate(grid: Floats, elapsed: Floats, h: float) -> Floats:
    """Return ω at these times since the first row of the grid, by cubic Hermite interpolation."""
    index = np.minimum(elapsed // h, len(grid) - 2).astype(int)
    s = (elapsed / h - index)[:, None]
    start, start_slope = np.hsplit(grid[index], 2)
    end, end_slope = np.hsplit(grid[index + 1], 2)
    return start + (end - start) * s * s * (3 - 2 * s) + s * (1 - s) * ((1 - s) * start_slope - s * end_slope)


def first_guess(tensor: Floats, omega: Floats, least: float = 0.02) -> FittedBody:
    """Return the real body nearest to an estimated inertia tensor, which may itself be impossible.

    `least` gives the body some thickness, because a fit starts badly from a flat body.
    """
    moments, axes = np.linalg.eigh(tensor)
    axes *= np.sign(np.linalg.det(axes))  # In left-handed axes the cross product would change its sign.
    # Each moment is a sum of two of x², y² and z², as in `FittedBody.moments`. This solves for x, y and z.
    # Only their ratios matter.
    x, y, z = np.sqrt(np.maximum(moments.sum() - 2 * moments, least * np.abs(moments).max()))
    parameters = np.array([np.arctan2(np.hypot(y, z), x), np.arctan2(z, y), 0, 0, 0, *omega, 0.2])
    return FittedBody(parameters, axes.T, _MOST_DRAG * min(float(np.linalg.norm(omega)) / _TOSSED_SPIN, 1.0))


class Fit(NamedTuple):
    body: FittedBody
    misfit: Floats  # The size of the error in ω at each row, in rad/s.
    uncertainty: float  # About how far the ratios of the moments could be out.


def fit_toss(body: FittedBody, t: Floats, omega: Floats, keep_moments: bool = False) -> Fit:
    """Fit the moments, the axes, the starting spin and the drag to a flight, by Levenberg–Marquardt."""
    fastest = float(np.linalg.norm(omega, axis=1).max())
    # A change of 1 should matter about equally for each parameter of `FittedBody`. A scale of 0 holds one fixed.
    of_the_moments = 0.0 if keep_moments else 1.0
    scales = np.array([of_the_moments, of_the_moments, 1, 1, 1, fastest, fastest, fastest, 1])

    def moved(change: Floats) -> FittedBody:
        return body._replace(parameters=body.parameters + scales * change)

    def residuals(trial: FittedBody, moments: Vec | None = None) -> Floats:
        return np.asarray((trial.spin_at(t, fastest, moments) - omega).ravel() / fastest)

    current = residuals(body)
    damping = _FIRST_DAMPING
    for _ in range(_MOST_ITERATIONS):
        differences = [residuals(moved(offset)) - current for offset in _FINITE_DIFFERENCE * np.eye(_PARAMETERS)]
        jacobian = np.array(differences) / _FINITE_DIFFERENCE
        normal = jacobian @ jacobian.T
        before = current @ current
        while damping < _MOST_DAMPING:  # Shorten the step until it improves the fit.
            damped = normal + damping * len(t) * np.eye(_PARAMETERS)
            step, *_ = np.linalg.lstsq(damped, -jacobian @ current, rcond=None)
            trial = moved(step)
            after = residuals(trial)
            if after @ after < before:
                body = trial
                current = after
                damping = damping / 10
                break
            damping *= 10
        if current @ current > _CONVERGED * before:
            break
    # The uncertainty is found from the moments themselves, which hardly vary with the parameters of a thin body.
    for row, axis in enumerate(np.argsort(body.moments)[:2].tolist()):
        nudged = add(body.moments, AXES[axis], _FINITE_DIFFERENCE)
        jacobian[row] = (residuals(body, nudged) - current) / _FINITE_DIFFERENCE
    # Neighbouring rows have correlated errors, so they count as only a few. The unit matrix is a weak prior.
    noise = max(float(current @ current), 1e-6 * len(t)) / _INDEPENDENT_ROWS
    covariance = np.linalg.inv(jacobian @ jacobian.T / noise + np.eye(_PARAMETERS))
    uncertainty = np.sqrt(np.diag(covariance)[:2].max())
    return Fit(body, fastest * np.linalg.norm(current.reshape(-1, 3), axis=1), float(uncertainty))
