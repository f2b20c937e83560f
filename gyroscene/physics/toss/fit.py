"""Fits Euler's equations, with a little drag, to a logged ω. Only the ratios of the moments can be found."""

from math import ceil, cos, sin
from typing import NamedTuple

import numpy as np

from ..inertia import coupling_factors
from ..rotation import AXES, Vec, add, to_world, turn
from ..track import Floats

_RADIANS_A_STEP = 0.2
_THINNEST = 0.01
_MOST_DRAG = 0.2
_TOSSED_SPIN = 6.0  # rad/s. A slower body is allowed less drag, in proportion
_NUDGE = 1e-6
_MOST_ROUNDS = 40
_INDEPENDENT_ROWS = 10


class FittedBody(NamedTuple):
    """`parameters` are two for the moments, a turn of the axes, the starting ω in the log's axes, and the drag."""

    parameters: Floats
    axes_before_the_turn: Floats
    most_drag: float

    @property
    def moments(self) -> Vec:
        """Each is the sum of two squares, as a real body's are, so that no step of the fit can leave the real."""
        a, b = self.parameters[:2].tolist()
        x, y, z = (part * part + _THINNEST**2 for part in (cos(a), sin(a) * cos(b), sin(a) * sin(b)))
        most = x + y + z - min(x, y, z)
        return (max((y + z) / most, _THINNEST), max((x + z) / most, _THINNEST), max((x + y) / most, _THINNEST))

    @property
    def axes(self) -> Floats:
        """As rows."""
        x, y, z = self.parameters[2:5].tolist()
        return np.asarray(np.array([to_world(turn((x, y, z)), axis) for axis in AXES]) @ self.axes_before_the_turn)

    @property
    def omega(self) -> Floats:
        return self.parameters[5:8]

    @property
    def drag(self) -> float:
        """Over the greatest moment, in 1/s."""
        return self.most_drag * sin(self.parameters[8]) ** 2

    def spin_at(self, t: Floats, fastest: float, moments: Vec | None = None) -> Floats:
        """By RK4 on an even grid, with cubics between its points: far finer than any sensor, and quick."""
        steps = ceil(fastest * (t[-1] - t[0]) / _RADIANS_A_STEP) + 1
        axes = self.axes
        drag = self.drag
        moments = moments or self.moments
        k1, k2, k3 = coupling_factors(moments)
        d1, d2, d3 = (drag / moment for moment in moments)
        h = float(t[-1] - t[0]) / steps
        rows = []
        p, q, r = (axes @ self.omega).tolist()

        def slope(p: float, q: float, r: float) -> Vec:
            return (h * (k1 * q * r - d1 * p), h * (k2 * r * p - d2 * q), h * (k3 * p * q - d3 * r))

        for _ in range(steps + 1):
            a1, a2, a3 = slope(p, q, r)
            rows.append((p, q, r, a1, a2, a3))
            b1, b2, b3 = slope(p + a1 / 2, q + a2 / 2, r + a3 / 2)
            c1, c2, c3 = slope(p + b1 / 2, q + b2 / 2, r + b3 / 2)
            e1, e2, e3 = slope(p + c1, q + c2, r + c3)
            p = p + (a1 + 2 * (b1 + c1) + e1) / 6
            q = q + (a2 + 2 * (b2 + c2) + e2) / 6
            r += (a3 + 2 * (b3 + c3) + e3) / 6
        index = np.minimum((t - t[0]) // h, steps - 1).astype(int)
        grid = np.nan_to_num(rows).clip(-1e6, 1e6)
        s = ((t - t[0]) / h - index)[:, None]
        a, u = np.hsplit(grid[index], 2)
        b, v = np.hsplit(grid[index + 1], 2)
        return np.asarray((a + (b - a) * s * s * (3 - 2 * s) + s * (1 - s) * ((1 - s) * u - s * v)) @ axes)


def first_guess(tensor: Floats, omega: Floats, least: float = 0.02) -> FittedBody:
    """The real body nearest to a tensor that may be none. One of no thickness at all is hard to fit from."""
    moments, axes = np.linalg.eigh(tensor)
    axes *= np.sign(np.linalg.det(axes))  # In left-handed axes the cross product would change its sign.
    x, y, z = np.sqrt(np.maximum(moments.sum() - 2 * moments, least * np.abs(moments).max()))
    parameters = np.array([np.arctan2(np.hypot(y, z), x), np.arctan2(z, y), 0, 0, 0, *omega, 0.2])
    return FittedBody(parameters, axes.T, _MOST_DRAG * min(float(np.linalg.norm(omega)) / _TOSSED_SPIN, 1.0))


class Fit(NamedTuple):
    body: FittedBody
    misfit: Floats  # at each row, in rad/s
    doubt: float  # about how far the ratios of the moments could be out


def fitted(body: FittedBody, t: Floats, omega: Floats, keep_moments: bool = False) -> Fit:
    """By Levenberg and Marquardt's method."""
    fastest = float(np.linalg.norm(omega, axis=1).max())
    scales = np.array([not keep_moments] * 2 + [1, 1, 1, fastest, fastest, fastest, 1])

    def moved(change: Floats) -> FittedBody:
        return body._replace(parameters=body.parameters + scales * change)

    def misfit(trial: FittedBody, moments: Vec | None = None) -> Floats:
        return np.asarray((trial.spin_at(t, fastest, moments) - omega).ravel() / fastest)

    now = misfit(body)
    damping = 1e-3
    for _ in range(_MOST_ROUNDS):
        slopes = np.array([misfit(moved(nudge)) - now for nudge in _NUDGE * np.eye(9)]) / _NUDGE
        normal = slopes @ slopes.T
        before = now @ now
        while damping < 1e6:
            trial = moved(np.linalg.lstsq(normal + damping * len(t) * np.eye(9), -slopes @ now, rcond=None)[0])
            if (after := misfit(trial)) @ after < before:
                body = trial
                now = after
                damping = damping / 10
                break
            damping *= 10
        if now @ now > 0.9995 * before:
            break
    # The doubt is taken in the moments themselves, since the parameters lose their grip where a body grows thin.
    for row, axis in enumerate(np.argsort(body.moments)[:2].tolist()):
        slopes[row] = (misfit(body, add(body.moments, AXES[axis], _NUDGE)) - now) / _NUDGE
    # Neighbouring rows err alike, so they count as only a few. The unit matrix stands for knowing nothing.
    noise = max(float(now @ now), 1e-6 * len(t)) / _INDEPENDENT_ROWS
    doubt = np.sqrt(np.diag(np.linalg.inv(slopes @ slopes.T / noise + np.eye(9)))[:2].max())
    return Fit(body, fastest * np.linalg.norm(now.reshape(-1, 3), axis=1), float(doubt))
