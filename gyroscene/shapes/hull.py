"""Finds the `Round` pieces with which a mesh touches a plane, so that a mesh that looks smooth rolls smoothly.

The triangles of a smooth mesh only approximate a curved surface, which bulges a little beyond them. So a mesh that is
within that bulge of an ellipsoid, or of a solid of revolution, is replaced by that exact shape. Any other mesh is given
a ball under each smooth corner of its convex hull, and a point at each sharp corner.

A round is one such convex piece: a point, a ball, a rim or an ellipsoid. A thing's reach along a direction d is the
greatest p·d among its points p. An array of `reaches` has a row for each corner or round, and a column for each of the
fixed unit vectors in `directions()`.
"""

from collections.abc import Iterable

import numpy as np

from .mass import Floats
from .rounds import Round, ball, directions, greedy_cover, reaches_of
from .surface import Surface, unit_rows
from .topology import Ints, distinct_rows

# These four are fractions of the mesh's radius.
_TOLERANCE = 0.002
_ROLLING_TOLERANCE = 0.0003
_GREATEST_BULGE = 0.04  # A circle bulges about this far beyond a polygon of twelve sides.
_UNEVENNESS = 0.01  # A smooth ball that was scanned or modelled by hand may be this uneven.

_MOST_RIMS = 32
_ON_THE_AXIS = 0.05  # A ball is on the axis if it is off by less than this fraction of its radius.
_FACETED = 0.11  # A shape has flat sides if its normals stray from their meridians by more than this sine.
_SMOOTH = 0.995  # A corner has no crease if the mean of its unit normals is longer than this.


def _extreme_vertices(vertices: Floats) -> Ints:
    """Return the indices of the vertices that reach farthest in some direction."""
    points = vertices.astype(np.float32)
    chunks = np.array_split(directions().astype(np.float32), 30)  # Chunks limit the memory for a large mesh.
    return np.unique(np.concatenate([(chunk @ points.T).argmax(axis=1) for chunk in chunks]))


def hull_corners(vertices: Floats, most: int) -> Floats:
    """Return corners of the convex hull, chosen to within 0.2% of its size."""
    candidates = vertices[_extreme_vertices(vertices)]
    reaches = candidates @ directions().T
    return np.asarray(candidates[greedy_cover(reaches, most, _TOLERANCE * reaches.max())])


def rounds_of_mesh(surface: Surface, axes: Iterable[Floats], most: int) -> list[Round]:
    """Return up to `most` rounds for a mesh whose centre of mass is at the origin.

    `axes` are the directions to try as an axis of revolution.
    """
    extremes = _extreme_vertices(surface.vertices)
    corners = surface.vertices[extremes]
    reaches = corners @ directions().T
    bulge = _bulge(surface, extremes)
    normals = _mean_normals(surface)[extremes]
    # Try an ellipsoid first. A mesh with creases at fewer than 5% of its corners may fit one more loosely.
    has_no_edges = np.quantile(np.linalg.norm(normals, axis=1), 0.05) > _SMOOTH
    unevenness = _UNEVENNESS * reaches.max() if has_no_edges else 0.0
    if ellipsoid := _fit_ellipsoid(reaches, max(bulge, unevenness)):
        return [ellipsoid]
    # Otherwise put a ball under each corner, and sweep the balls into rims if the mesh is a solid of revolution.
    reach = reaches.max(axis=0)
    limits = reach + min(bulge, _GREATEST_BULGE * reach.max())
    balls = _balls_under(corners, normals, limits)
    for axis in axes:
        if _is_solid_of_revolution(corners, surface.normals[extremes], reach, axis, bulge):
            return _fewest_rounds([_sweep_into_rim(piece, axis) for piece in balls], min(most, _MOST_RIMS))
    return _fewest_rounds(balls, most)


def _fewest_rounds(rounds: list[Round], most: int) -> list[Round]:
    """Return the fewest rounds that still describe the shape.

    A smooth shape keeps more of them, or it would bump as it rolls from each round to the next.
    """
    reaches = reaches_of(rounds)
    is_smooth = np.median([piece.rounding for piece in rounds]) > 0
    tolerance = (_ROLLING_TOLERANCE if is_smooth else _TOLERANCE) * reaches.max()
    return [rounds[index] for index in sorted(greedy_cover(reaches, most, tolerance))]


def _bulge(surface: Surface, extremes: Ints) -> float:
    """Return how far the curved surface that the normals describe stands out from the outer triangles' edges."""
    faces = surface.faces[np.isin(surface.faces, extremes).any(axis=1)]
    following = np.roll(faces, 1, axis=1)
    edges = surface.vertices[faces] - surface.vertices[following]
    bends = surface.normals[faces] - surface.normals[following]
    # An arc stands out from its chord by an eighth of the chord's length times the angle through which it bends.
    lengths_times_angles = np.einsum("ijk,ijk->ij", edges, bends)
    # A high quantile stands in for the maximum, so that a few odd edges do not count.
    return max(float(np.quantile(lengths_times_angles, 0.98)) / 8, 0.0)


def _fit_tolerance(bulge: float, radius: float) -> float:
    """Return how far an exact shape may lie from a mesh with this bulge and radius, and still take its place."""
    return float(np.clip(1.5 * bulge, 2 * _TOLERANCE * radius, _GREATEST_BULGE * radius))


def _fit_ellipsoid(reaches: Floats, bulge: float) -> Round | None:
    """Fit c·d + √(d·Ad), which is how far an ellipsoid reaches along d. Return None if that fits badly."""
    unit_vectors = directions()
    ahead = reaches.max(axis=0)
    behind = -reaches.min(axis=0)
    # Half the difference of two opposite reaches is c·d, and half their sum is √(d·Ad). Each gives a linear fit.
    center = np.linalg.lstsq(unit_vectors, (ahead - behind) / 2, rcond=None)[0]
    products = np.einsum("ij,ik->ijk", unit_vectors, unit_vectors).reshape(-1, 9)
    spread = np.linalg.lstsq(products, ((ahead + behind) / 2) ** 2, rcond=None)[0].reshape(3, 3)
    squares, axes = np.linalg.eigh(spread)
    radii = np.sqrt(np.maximum(squares, 0.0))
    tolerance = _fit_tolerance(bulge, radii.max())
    if np.abs(Round(center, axes * radii).reach(unit_vectors) - ahead).max() > tolerance:
        return None
    # A tiny offset comes only from the triangles' unevenness, and would make a ball wobble.
    is_off_centre = np.linalg.norm(center) > tolerance / 2
    center *= is_off_centre
    is_a_ball = np.ptp(radii) < tolerance / 2
    return Round(center, np.eye(3) * radii.mean() if is_a_ball else axes * radii)


def _is_solid_of_revolution(corners: Floats, normals: Floats, reach: Floats, axis: Floats, bulge: float) -> bool:
    """Return whether both the normals and the corners of a mesh fit a solid of revolution about this axis."""
    tangents = np.cross(axis, corners)
    # On a solid of revolution, no normal has a component round the axis. A tenth of them are allowed to.
    if np.quantile(np.abs(np.einsum("ij,ij->i", unit_rows(tangents), normals)), 0.9) > _FACETED:
        return False
    # Sweeping each corner into a circle round the axis must not make the mesh reach much further.
    radii = np.linalg.norm(tangents, axis=1)
    radial_reaches = np.outer(radii, np.linalg.norm(np.cross(axis, directions()), axis=1))
    axial_reaches = np.outer(corners @ axis, directions() @ axis)
    swept_reach = (radial_reaches + axial_reaches).max(axis=0)
    return bool((swept_reach - reach).max() <= _fit_tolerance(bulge, radii.max()))


def _sweep_into_rim(piece: Round, axis: Floats) -> Round:
    """Return the rim that a ball sweeps out round an axis. A ball that is all but on the axis stays a ball."""
    center = axis * (piece.center @ axis)
    outward = piece.center - center
    radius = float(np.linalg.norm(outward))
    if radius <= _ON_THE_AXIS * piece.rounding:
        return ball(center, piece.rounding + radius)
    return Round(center, np.column_stack([outward, np.cross(axis, outward), np.zeros(3)]), piece.rounding)


def _mean_normals(surface: Surface) -> Floats:
    """Return each vertex's normal, averaged over the vertices at the same position. On a crease the mean is short."""
    _, position_ids = distinct_rows(np.round(surface.vertices / surface.radius * 1e6).astype(np.int64))
    sums = np.column_stack([np.bincount(position_ids, component) for component in surface.normals.T])
    return np.asarray((sums / np.bincount(position_ids)[:, None])[position_ids])


def _balls_under(corners: Floats, normals: Floats, limits: Floats) -> list[Round]:
    """Return, for each corner, the largest ball that touches the corner from inside and stays within the limits.

    `limits` is the farthest that a ball may reach along each of the `directions`. `normals` are the mean normals, which
    are shorter than 1 at a sharp corner.
    """
    is_smooth = np.linalg.norm(normals, axis=1) > _SMOOTH
    normals = unit_rows(normals)
    room = limits - corners @ directions().T
    # A ball of radius r reaches r(1 − n·d) beyond its corner along d. A sharp corner gets a radius of zero.
    radii = is_smooth * (room / np.maximum(1 - normals @ directions().T, 1e-9)).min(axis=1)
    return [
        ball(corner - radius * normal, radius)
        for corner, normal, radius in zip(corners, normals, radii.tolist(), strict=True)
    ]
