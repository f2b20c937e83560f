"""Decides what solid a soup of triangles encloses, trusting nothing about their winding."""

from typing import NamedTuple

import numpy as np

from ..physics.rotation import normalised
from .mass import Floats, area_normals, signed_volumes
from .parts import rotation_matrix
from .topology import Edges, Ints, components, distinct_rows, edges_of, weld

_MOST_PATCHED_AREA = 0.05
_MOST_TANGLED_PATCHES = 5000
# Rays go along z in these axes, which no modelled edge is likely to line up with.
_SKEW = rotation_matrix(normalised((0.83, 0.31, -0.41, 0.19)))


class Enclosure(NamedTuple):
    vertices: Floats
    faces: Ints  # facing outward, if solid
    solid: bool
    holes_filled: int = 0


def enclose(vertices: Floats, faces: Ints) -> Enclosure:
    """The vertices must be centred on the origin and about one unit across."""
    for grid in (1e-9, 1e-6):  # The coarser grid closes seams whose two sides were rounded differently.
        vertices, faces = weld(vertices, faces, grid)
        if not len(faces):
            return Enclosure(vertices, faces, False)
        faces, edges = _without_doubles(faces)
        if edges.closed:
            break
    sheet = Enclosure(vertices, _wound_alike(faces, edges)[0], False) if not edges.closed else None
    holes = 0
    if sheet:
        vertices, faces, holes = _with_holes_filled(vertices, faces, edges)
        edges = edges_of(faces)
        areas = np.linalg.norm(area_normals(vertices[faces]), axis=1)
        if not edges.closed or areas[len(sheet.faces) :].sum() > _MOST_PATCHED_AREA * areas.sum():
            return sheet
    outward = _facing_outward(vertices, faces, edges)
    if outward is None or signed_volumes(vertices[outward]).sum() < 1e-12:
        return sheet or Enclosure(vertices, faces, False)
    return Enclosure(vertices, outward, True, holes)


def _without_doubles(faces: Ints) -> tuple[Ints, Edges]:
    """A doubled triangle is either an exporter's slip, or the wall between two bodies that touch."""
    first, which = distinct_rows(np.sort(faces, axis=1))
    if len(first) == len(faces):
        return faces, edges_of(faces)
    once, no_walls = faces[first], faces[first[np.bincount(which) % 2 == 1]]
    edges = edges_of(once)
    if not edges.closed and len(no_walls) and (merged := edges_of(no_walls)).closed:
        return no_walls, merged
    return once, edges


def _with_holes_filled(vertices: Floats, faces: Ints, edges: Edges) -> tuple[Floats, Ints, int]:
    """Each hole gets a fan of triangles from the middle of its rim."""
    on_rim = edges.uses[edges.edge] == 1
    start, end = edges.start[on_rim], edges.end[on_rim]
    holes, hole = np.unique(components(len(vertices), start, end)[start], return_inverse=True)
    midpoints = (vertices[start] + vertices[end]) / 2
    middles = np.column_stack([np.bincount(hole, part) / np.bincount(hole) for part in midpoints.T])
    fans = np.column_stack([end, start, len(vertices) + hole])
    return np.concatenate([vertices, middles]), np.concatenate([faces, fans]), len(holes)


def _wound_alike(faces: Ints, edges: Edges) -> tuple[Ints, Ints]:
    """The faces, with neighbours wound the same way, and the patch that each belongs to.

    Node 2f is face f as it stands, and 2f + 1 is its mirror image. Neighbours agree
    when they run along their shared edge in opposite directions.
    """
    one, other = edges.one // 3 * 2, edges.other // 3 * 2
    clash = edges.start[edges.one] == edges.start[edges.other]
    root = components(2 * len(faces), np.r_[one, one + 1], np.r_[other + clash, other + 1 - clash])[::2]
    return _flipped(faces, root % 2 == 1), np.unique(root // 2, return_inverse=True)[1]


def _flipped(faces: Ints, which: np.ndarray) -> Ints:
    return np.where(which[:, None], faces[:, ::-1], faces)


def _unbalanced(faces: Ints, group: Ints) -> Ints:
    """The groups that do not run along each of their edges equally often in both directions."""
    start, end = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    # Sums of a scrambled number for each directed edge cancel exactly when the group has no boundary.
    code = (np.minimum(start, end).astype(np.uint64) << np.uint64(32)) + np.maximum(start, end).astype(np.uint64)
    for _ in range(2):
        code = (code ^ code >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15)
    totals = np.zeros(int(group.max()) + 1, np.uint64)
    np.add.at(totals, np.repeat(group, 3), np.where(start < end, code, -code))
    return np.flatnonzero(totals)


def _facing_outward(vertices: Floats, faces: Ints, edges: Edges) -> Ints | None:
    """None if no winding makes a closed surface of them."""
    faces, shell = _wound_alike(faces, edges)
    skewed = vertices @ _SKEW
    tangled = _unbalanced(faces, shell)
    if len(tangled) > _MOST_TANGLED_PATCHES:
        return None
    if len(tangled):
        faces, shell = _untangled(skewed, faces, shell, tangled)
        if not len(faces) or len(_unbalanced(faces, shell)):
            return None
    corners = skewed[faces]
    inside_out = np.bincount(shell, signed_volumes(corners)) < 0
    return _flipped(faces, (inside_out != _cavities(corners, shell))[shell])


def _untangled(vertices: Floats, faces: Ints, patch: Ints, tangled: Ints) -> tuple[Ints, Ints]:
    """Bodies that touch cut each other's surfaces into open patches, which together make one shell.

    Each patch is turned to face its empty side. One with solid on both sides is an inner wall, and goes.
    """
    corners = vertices[faces]
    rays, normals = _Rays(corners[np.isin(patch, tangled)]), area_normals(corners)
    flip, keep = np.zeros(len(faces), bool), np.ones(len(faces), bool)
    for members in (np.flatnonzero(patch == number) for number in tangled):
        largest = members[np.linalg.norm(normals[members], axis=1).argmax()]
        point = np.array([0.31, 0.33, 0.36]) @ corners[largest]
        step = 1e-6 * normals[largest] / max(float(np.linalg.norm(normals[largest])), 1e-300)
        ahead, behind = rays.inside(point + step), rays.inside(point - step)
        flip[members], keep[members] = ahead, ahead != behind
    shell = np.where(np.isin(patch, tangled), tangled[0], patch)[keep]
    return _flipped(faces, flip)[keep], np.unique(shell, return_inverse=True)[1]


def _cavities(corners: Floats, shell: Ints) -> np.ndarray:
    """Which shells lie wholly inside an odd number of others."""
    order = np.argsort(shell, kind="stable")
    starts = np.flatnonzero(np.diff(shell[order], prepend=-1))
    cavity = np.zeros(len(starts), bool)
    if len(starts) == 1:
        return cavity
    corners = corners[order]
    shells = np.split(corners, starts[1:])
    low, high = (np.minimum.reduceat(corners.min(axis=1), starts), np.maximum.reduceat(corners.max(axis=1), starts))
    by_left = np.argsort(low[:, 0])
    lefts = low[by_left, 0]
    for outer, triangles in enumerate(shells):
        near = by_left[np.searchsorted(lefts, low[outer, 0], "right") : np.searchsorted(lefts, high[outer, 0])]
        boxed = near[((low[near] > low[outer]) & (high[near] < high[outer])).all(axis=1)]
        if not len(boxed):
            continue
        rays = _Rays(triangles)
        for inner in boxed:
            points = shells[inner].reshape(-1, 3)
            extremes = points[np.r_[points.argmin(axis=0), points.argmax(axis=0)]]
            cavity[inner] ^= all(rays.inside(point) for point in extremes)
    return cavity


class _Rays:
    """A point is inside closed triangles when a ray from it crosses an odd number of them."""

    def __init__(self, corners: Floats) -> None:
        self._corners = corners
        self._low, self._high = corners.min(axis=1).T.copy(), corners.max(axis=1).T.copy()

    def inside(self, point: Floats) -> bool:
        low, high, (x, y, _) = self._low, self._high, point
        near = self._corners[(low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1])] - point
        b, c = np.roll(near, -1, axis=1), np.roll(near, -2, axis=1)
        shares = b[..., 0] * c[..., 1] - b[..., 1] * c[..., 0]
        hit = (shares > 0).all(axis=1) | (shares < 0).all(axis=1)
        above = (shares * near[..., 2]).sum(axis=1) * shares.sum(axis=1) > 0
        return bool(np.count_nonzero(hit & above) % 2)
