"""Decides what solid a soup of triangles encloses, by rules that a few bad edges cannot upset.

Gaps are closed first, so that a ray can tell inside from outside. Then each patch is turned to face its empty
side, and a shell that lies wholly inside another is a cavity.

A side is one triangle's use of an edge, so side 3f + k runs from corner k of face f to the next corner. A patch is a
set of faces that are joined by edges with exactly two sides. A shell is a closed surface made of patches, except that a
"thin shell" is a mesh that encloses no solid.
"""

from typing import NamedTuple

import numpy as np

from ..physics.rotation import normalised
from .mass import Floats, area_normals, signed_volumes
from .parts import rotation_matrix
from .rays import inside
from .topology import Edges, Ints, components, distinct_rows, edges_of, weld

_MOST_PATCHED_AREA = 0.05  # A mesh is a thin shell if closing it adds more than this fraction of its area.
_VOTES = 2000  # The number of faces that vote on which side is empty, besides each patch's largest face.
# Rays go along z in these axes, which no modelled edge is likely to line up with.
_SKEW = rotation_matrix(normalised((0.83, 0.31, -0.41, 0.19)))
_OFF_CENTRE = np.array([0.31, 0.33, 0.36])  # The barycentric coordinates of the point from which a face's rays start.


class Enclosure(NamedTuple):
    """A welded mesh, which is either a closed solid or a thin shell."""

    vertices: Floats
    faces: Ints  # The faces, which point outward if the mesh is solid.
    solid: bool
    holes_filled: int = 0


def enclose(vertices: Floats, faces: Ints) -> Enclosure:
    """Find the solid that these triangles enclose. The vertices must be centred on the origin and about 1 across."""
    for grid in (1e-9, 1e-6):  # The coarser grid closes seams whose two sides were rounded differently.
        vertices, faces = weld(vertices, faces, grid)
        if not len(faces):
            return Enclosure(vertices, faces, solid=False)
        faces = _without_duplicates(faces)
        edges = edges_of(faces)
        if edges.closed:
            break
    oriented, patch = _orient_consistently(faces, edges)
    sheet = Enclosure(vertices, oriented, solid=False)  # This is the result if no solid is found.
    area = _areas(vertices, faces).sum()
    # Fill any holes. A sliver with almost no area is filled too, but is not counted.
    holes = 0
    if not edges.closed:
        vertices, faces, hole_areas = _with_gaps_closed(vertices, faces, edges)
        if hole_areas.sum() > _MOST_PATCHED_AREA * (area + hole_areas.sum()):
            return sheet
        holes = int(np.count_nonzero(hole_areas > 1e-7 * area))
        edges = edges_of(faces)
        oriented, patch = _orient_consistently(faces, edges)
    # Join the patches into closed shells.
    as_stored = (oriented == faces).all(axis=1)
    vertices, faces, shell, added_area = _closed_shells(vertices, oriented, patch, as_stored)
    if not len(faces) or added_area > _MOST_PATCHED_AREA * area:
        return sheet
    corners = (vertices @ _SKEW)[faces]
    inside_out = np.bincount(shell, signed_volumes(corners)) < 0
    needs_flipping = inside_out != _cavities(corners, shell)  # A cavity, and only a cavity, should be inside out.
    faces = _flipped(faces, needs_flipping[shell])
    has_volume = signed_volumes(vertices[faces]).sum() > 1e-12
    return Enclosure(vertices, faces, solid=True, holes_filled=holes) if has_volume else sheet


def _areas(vertices: Floats, faces: Ints) -> Floats:
    return np.asarray(np.linalg.norm(area_normals(vertices[faces]), axis=1))


def _flipped(faces: Ints, mask: np.ndarray) -> Ints:
    return np.where(mask[:, None], faces[:, ::-1], faces)


def _face_components(edges: Edges, among: np.ndarray) -> Ints:
    """Label each face with its connected component, where only the faces in the mask `among` are joined by edges."""
    sides = np.flatnonzero(np.repeat(among, 3))
    count = len(among)
    # The graph has a node for each face and then one for each edge, and each side links its face to its edge.
    return components(count + len(edges.uses), sides // 3, count + edges.edge[sides])[:count]


def _without_duplicates(faces: Ints) -> Ints:
    """Remove duplicate triangles.

    An exporter's accidental copy counts once, and a wall between two bodies is dropped.
    """
    first, which = distinct_rows(np.sort(faces, axis=1))
    if len(first) == len(faces):
        return faces
    faces = faces[first]
    copies = np.bincount(which)
    edges = edges_of(faces)
    # Every face has at least one copy, so this labels the connected pieces of the whole mesh.
    piece = _face_components(edges, copies > 0)
    divisor = np.zeros(len(faces), np.int64)
    np.gcd.at(divisor, piece, copies)  # A body may be there twice over, walls and all.
    doubled = copies // divisor[piece] % 2 == 0
    # For each side of each face, count the faces on the same edge that are not doubled.
    singles = np.bincount(edges.edge, np.repeat(~doubled, 3))[edges.edge].reshape(-1, 3)
    # Without an accidental copy the other faces leave a gap, and without a wall they still close up.
    # So each edge of a doubled face votes to keep the face if it would be left open, and to drop the face if not.
    votes = np.select([singles % 2 == 1, singles > 0], [1, -1], 0).sum(axis=1)
    group = _face_components(edges, doubled)
    return np.asarray(faces[~doubled | (np.bincount(group, votes)[group] >= 0)])


def _loops(count: int, start: Ints, end: Ints) -> Ints:
    """Label each side with its loop.

    Loops that only touch at a point are kept apart, so that a flat loop closes flat.
    """
    ends = np.r_[start, end]
    sides = np.tile(np.arange(len(start)), 2)
    # Link the sides into chains, through the vertices at which exactly two sides meet.
    is_unbranched = np.bincount(ends)[ends] == 2
    chain = components(len(start) + count, sides[is_unbranched], len(start) + ends[is_unbranched])[: len(start)]
    # A chain is unclosed if it meets some vertex an odd number of times. Unclosed chains that touch make one loop.
    first, which = distinct_rows(np.column_stack([chain[sides], ends]))
    unclosed = np.isin(chain, chain[sides[first]][np.bincount(which) % 2 == 1])
    joined = len(start) + components(count, start[unclosed], end[unclosed])[start]
    return np.unique(np.where(unclosed, joined, chain), return_inverse=True)[1]


def _fans(vertices: Floats, start: Ints, end: Ints) -> tuple[Floats, Ints, Ints]:
    """Close each loop of these sides with a fan of triangles from its middle.

    Return the vertices with the middles added, the new triangles, and the loop of each triangle.
    """
    loop = _loops(len(vertices), start, end)
    midpoints = (vertices[start] + vertices[end]) / 2
    middles = np.column_stack([np.bincount(loop, part) / np.bincount(loop) for part in midpoints.T])
    return np.concatenate([vertices, middles]), np.column_stack([end, start, len(vertices) + loop]), loop


def _with_gaps_closed(vertices: Floats, faces: Ints, edges: Edges) -> tuple[Floats, Ints, Floats]:
    """Add faces until every edge has an even number of faces.

    The edges that have an odd number of faces join into loops, and a fan of triangles closes each loop. Return the
    vertices, the faces, and an area for each loop, which is zero unless the loop is a hole. A loop may also run round
    a sheet of no thickness, such as an inner wall. Its fan then lies on that sheet, and the two enclose no volume.
    """
    # A side is one triangle's use of an edge. Take one side for each edge that has an odd number of them.
    _, side_of_edge = np.unique(edges.edge, return_index=True)
    sides = side_of_edge[edges.uses % 2 == 1]
    vertices, fans, loop = _fans(vertices, edges.start[sides], edges.end[sides])
    # An edge with one face borders a hole. One with three or more is where a sheet joins the surface.
    face_counts = edges.uses[edges.edge[sides]]
    hole_areas = np.bincount(loop, _areas(vertices, fans) * (face_counts == 1)).astype(float)
    return vertices, np.concatenate([faces, fans]), hole_areas


def _orient_consistently(faces: Ints, edges: Edges) -> tuple[Ints, Ints]:
    """Return the faces with neighbours wound the same way, and the patch that each face belongs to.

    Node 2f is face f as it stands, and 2f + 1 is its mirror image. Neighbours agree
    when they run along their shared edge in opposite directions.
    """
    first_side = edges.first_side // 3 * 2
    second_side = edges.second_side // 3 * 2
    disagree = edges.start[edges.first_side] == edges.start[edges.second_side]
    root = components(
        2 * len(faces), np.r_[first_side, first_side + 1], np.r_[second_side + disagree, second_side + 1 - disagree]
    )[::2]
    # A face's root is the lowest node that it agrees with. That node's face stands for the patch, and an odd root means
    # that this face agrees with the mirror image, and must be flipped.
    return _flipped(faces, root % 2 == 1), np.unique(root // 2, return_inverse=True)[1]


def _boundary_sides(faces: Ints, group: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the starts, ends and groups of the sides on the boundary of each group of faces.

    A side is on the boundary if no face of the same group runs back along it.
    """
    start = faces.ravel()
    end = np.roll(faces, -1, axis=1).ravel()
    group = np.repeat(group, 3)
    low = np.minimum(start, end).astype(np.int64)
    high = np.maximum(start, end)
    # Sides on the same edge of the same group cancel if they run opposite ways, and `net` counts those left over.
    first, which = distinct_rows(np.column_stack([low << 32 | high, group]))
    net = np.bincount(which, np.where(start < end, 1, -1)).astype(np.int64)
    side = np.repeat(first, np.abs(net))
    forward = np.repeat(net > 0, np.abs(net))
    return np.where(forward, low[side], high[side]), np.where(forward, high[side], low[side]), group[side]


class _Shells(NamedTuple):
    vertices: Floats
    faces: Ints
    shell: Ints  # The shell that each face belongs to.
    added_area: float  # The area of the faces that were added to close the shells.


def _close_boundaries(vertices: Floats, faces: Ints, shell: Ints) -> _Shells:
    """Close the boundary of each shell, if it has one, with fans of triangles."""
    if len(faces):
        start, end, boundary_shells = _boundary_sides(faces, shell)
        if len(start):
            points, fans, _ = _fans(vertices, start, end)
            return _Shells(points, np.r_[faces, fans], np.r_[shell, boundary_shells], float(_areas(points, fans).sum()))
    return _Shells(vertices, faces, shell, 0.0)


def _closed_shells(vertices: Floats, faces: Ints, patch: Ints, as_stored: np.ndarray) -> _Shells:
    """Assemble patches into closed shells, adding faces where they do not quite close.

    Bodies that touch cut each other's surfaces into open patches, which together make one shell. Rays decide which way
    each patch faces. Where bodies also cut through each other, the file's own winding is used if it closes better.
    `as_stored` marks the faces that still have that winding.
    """
    _, _, patches_with_a_boundary = _boundary_sides(faces, patch)
    is_open = np.isin(patch, patches_with_a_boundary)
    if not is_open.any():
        return _Shells(vertices, faces, patch, added_area=0.0)
    open_faces = faces[is_open]
    _, open_patch = np.unique(patch[is_open], return_inverse=True)  # This renumbers the open patches from zero.
    # Open patches that touch form a cluster. Clusters are numbered after the patches, so that no labels clash.
    cluster = _face_components(edges_of(open_faces), np.ones(len(open_faces), bool)) + patch.max() + 1

    def close(facing: Floats) -> _Shells:
        """Close the clusters, given 1 for each patch to keep as it is, −1 to flip and 0 to drop."""
        kept = facing[open_patch] != 0
        outward = _flipped(open_faces, facing[open_patch] < 0)
        return _close_boundaries(vertices, outward[kept], cluster[kept])

    best = close(_facing(vertices @ _SKEW, open_faces, open_patch))
    if best.added_area:
        # Each patch faces the way that most of its area faced in the file.
        stored_facing = np.sign(np.bincount(open_patch, _areas(vertices, open_faces) * (as_stored[is_open] - 0.5)))
        best = min(best, close(stored_facing), key=lambda shells: shells.added_area)
    _, shell = np.unique(np.r_[patch[~is_open], best.shell], return_inverse=True)
    return _Shells(best.vertices, np.r_[faces[~is_open], best.faces], shell, best.added_area)


def _facing(vertices: Floats, faces: Ints, patch: Ints) -> Floats:
    """Return 1 for each patch that faces outward, −1 for inward, and 0 for a wall, whose two sides are alike."""
    corners = vertices[faces]
    normals = area_normals(corners)
    areas = _areas(vertices, faces)
    # The voters are each patch's largest face, and a sample that is spread evenly by area.
    order = np.lexsort((areas, patch))
    by_area = np.searchsorted(np.cumsum(areas), (np.arange(_VOTES) + 0.5) / _VOTES * areas.sum())
    largest_of_each_patch = order[np.diff(patch[order], append=-1) != 0]
    voters = np.union1d(largest_of_each_patch, by_area.clip(0, len(faces) - 1))
    # Each voter tests a point just ahead of it and a point just behind it. Its vote is weighted by its area.
    points = _OFF_CENTRE @ corners[voters]
    step = 1e-6 * normals[voters] / np.maximum(areas[voters, None], 1e-300)
    ahead, behind = np.split(inside(corners, np.r_[points + step, points - step]).astype(int), 2)
    votes = np.zeros((patch.max() + 1, 3))  # The columns are for inward, a wall and outward.
    np.add.at(votes, (patch[voters], 1 + behind - ahead), areas[voters] + 1e-300)
    return np.asarray(votes.argmax(axis=1) - 1.0)


def _cavities(corners: Floats, shell: Ints) -> np.ndarray:
    """Return a mask of the shells that lie wholly inside an odd number of others.

    From the smallest up, each shell claims the unclaimed shells inside it, so that each shell is tested about once.
    """
    order = np.argsort(shell, kind="stable")
    starts = np.flatnonzero(np.diff(shell[order], prepend=-1))
    cavity = np.zeros(len(starts), bool)
    if len(starts) == 1:
        return cavity
    from rtree import index

    corners = corners[order]
    shells = np.split(corners, starts[1:])
    lows = np.minimum.reduceat(corners.min(axis=1), starts)
    highs = np.maximum.reduceat(corners.max(axis=1), starts)
    boxes = np.hstack([lows, highs])
    # This R-tree holds the bounding boxes of the unclaimed shells. Its settings affect only the speed.
    unclaimed = index.Index(
        properties=index.Property(
            dimension=3,
            variant=index.RT_Quadratic,
            fill_factor=0.4,
            near_minimum_overlap_factor=4,
            leaf_capacity=12,
            index_capacity=12,
        )
    )
    claims = []
    for outer in np.argsort((highs - lows).sum(axis=1)).tolist():
        if boxed := list(unclaimed.contains(boxes[outer])):
            # A shell counts as enclosed if all six of its extreme points are.
            extremes = np.concatenate([_extremes(shells[inner].reshape(-1, 3)) for inner in boxed])
            is_enclosed = inside(shells[outer], extremes).reshape(-1, 6).all(axis=1)
            for inner in np.array(boxed)[is_enclosed].tolist():
                unclaimed.delete(inner, boxes[inner])
                claims.append((inner, outer))
        unclaimed.insert(outer, boxes[outer])
    # From the outside in, solids and cavities alternate.
    for inner, outer in reversed(claims):
        cavity[inner] = not cavity[outer]
    return cavity


def _extremes(points: Floats) -> Floats:
    """Return the six points that are lowest and highest along x, y and z."""
    return np.asarray(points[np.r_[points.argmin(axis=0), points.argmax(axis=0)]])
