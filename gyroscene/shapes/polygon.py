"""Computes the geometry of the flat outlines that are revolved or extruded into solids."""

import numpy as np

from .mass import Floats
from .topology import Ints

_GAUSS_NODES = 0.5 + np.sqrt(0.15) * np.array([-1, 0, 1])
_GAUSS_WEIGHTS = np.array([5, 8, 5]) / 18


def integral(outline: Floats, a: int, b: int) -> float:
    """Return ∬ xᵃyᵇ dA by Green's theorem. Three Gauss points on each side make it exact up to a + b = 4."""
    sides = np.roll(outline, -1, axis=0) - outline
    x, y = (outline[:, None] + _GAUSS_NODES[:, None] * sides[:, None]).transpose(2, 0, 1)
    return float((x ** (a + 1) * y**b) @ _GAUSS_WEIGHTS @ sides[:, 1]) / (a + 1)


def anticlockwise(outline: Floats) -> Floats:
    """Return the outline wound anticlockwise, with no point repeated."""
    outline = outline[(outline != np.roll(outline, 1, axis=0)).any(axis=1)]
    return np.asarray(outline if integral(outline, 0, 0) >= 0 else outline[::-1])


def _orientation(a: Floats, b: Floats, c: Floats) -> Floats:
    """Return the cross product (b − a) × (c − a), which is positive where a → b → c turns left."""
    u = b - a
    v = c - a
    return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]


def convex_corners(points: Floats) -> Floats:
    """Return the corners of the convex hull of points in a plane, by Andrew's monotone chain."""
    ordered = np.unique(points, axis=0)
    least_turn = 1e-12 * float(np.abs(points).max()) ** 2

    # One chain is half of the hull. Its last point is left out, because the other chain begins there.
    def chain(rows: Floats) -> list[Floats]:
        corners: list[Floats] = []
        for point in rows:
            while len(corners) > 1 and _orientation(corners[-2], corners[-1], point) <= least_turn:
                corners.pop()
            corners.append(point)
        return corners[:-1]

    return np.array([*chain(ordered), *chain(ordered[::-1])])


def crosses_itself(outline: Floats) -> bool:
    start = outline[:, None]
    end = np.roll(outline, -1, axis=0)[:, None]
    # Side i straddles side j if j's ends lie on opposite sides of i's line. Two sides cross if each straddles the
    # other.
    straddles = _orientation(start, end, start[:, 0]) * _orientation(start, end, end[:, 0]) < 0
    return bool((straddles & straddles.T).any())


def triangulated(outline: Floats) -> Ints:
    """Triangulate an anticlockwise outline by ear clipping."""
    remaining = list(range(len(outline)))
    triangles = []
    while len(remaining) > 2:
        here = outline[remaining]
        before = np.roll(here, 1, axis=0)
        after = np.roll(here, -1, axis=0)
        bends = _orientation(before, here, after)
        reflex = here[bends <= 0]

        # A corner is an ear if its triangle holds no reflex corner. The default argument binds this pass's corners.
        def is_ear(a: Floats, b: Floats, c: Floats, reflex: Floats = reflex) -> bool:
            inside = (_orientation(a, b, reflex) > 0) & (_orientation(b, c, reflex) > 0)
            return not (inside & (_orientation(c, a, reflex) >= 0)).any()

        convex = np.flatnonzero(bends > 0)
        # If no corner is an ear, as when the rest lie on one line, the first is clipped so that the loop still ends.
        ear = next((int(k) for k in convex if is_ear(before[k], here[k], after[k])), 0)
        triangles.append((remaining[ear - 1], remaining[ear], remaining[(ear + 1) % len(remaining)]))
        del remaining[ear]
    return np.array(triangles)


def inset(outline: Floats, distance: float) -> Floats:
    """Return an anticlockwise outline with each side moved inward by this distance, and with mitred corners."""
    sides = np.roll(outline, -1, axis=0) - outline
    inward = sides[:, ::-1] * (-1, 1) / np.maximum(np.linalg.norm(sides, axis=1, keepdims=True), 1e-300)
    previous = np.roll(inward, 1, axis=0)
    # The floor stops a very sharp corner from moving far inward.
    mitre = np.maximum(1 + (inward * previous).sum(axis=1, keepdims=True), 0.5)
    return np.asarray(outline + distance * (inward + previous) / mitre)


def arc(start: float, end: float, points: int) -> Floats:
    """Return evenly spaced points on the unit circle, from the angle `start` to the angle `end`, in radians."""
    angles = np.linspace(start, end, points)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def rounded_rectangle(width: float, height: float, radius: float) -> Floats:
    """Return the outline of a rounded rectangle, anticlockwise from the top right corner."""
    corners = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * (width / 2 - radius, height / 2 - radius)
    if not radius:
        return np.asarray(corners)
    quarter = np.pi / 2
    return np.concatenate(
        [center + radius * arc(k * quarter, (k + 1) * quarter, 5) for k, center in enumerate(corners)]
    )
