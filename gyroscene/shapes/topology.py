"""Finds how triangles join: their shared vertices, shared edges and connected components."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .mass import Floats

Ints = NDArray[np.integer]


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """Return the index of one copy of each distinct row, and for every row the number of its distinct row."""
    order = np.lexsort(rows.T)
    ordered = rows[order]
    is_new = np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)])
    inverse = np.empty(len(rows), np.int64)
    inverse[order] = np.cumsum(is_new) - 1
    return order[is_new], inverse


def weld(vertices: Floats, faces: Ints, grid: float) -> tuple[Floats, Ints]:
    """Merge the vertices in each cell of a grid, and drop the triangles that collapse."""
    # The odd offset keeps round coordinates away from the cell walls.
    first, inverse = distinct_rows(np.floor(vertices / grid + 0.4142).astype(np.int64))
    faces = inverse[faces]
    return vertices[first], faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def components(count: int, a: Ints, b: Ints) -> Ints:
    """Label each of `count` nodes with the lowest node in its connected component, given the links a[i]–b[i]."""
    root = np.arange(count)
    while True:
        # Each pass hangs the higher root of each link under the lower, and then points every node at its root.
        a = root[a]
        b = root[b]
        apart = a != b
        if not apart.any():
            return root
        a = a[apart]
        b = b[apart]
        np.minimum.at(root, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(grandparent := root[root], root):
            root = grandparent


class Edges(NamedTuple):
    """The edges of a mesh, and the sides of faces that lie on them.

    Side 3f + k runs from corner k of face f to the next corner.
    """

    start: Ints  # The vertex at which each side starts.
    end: Ints
    edge: Ints  # The edge that each side lies on.
    uses: Ints  # The number of sides that lie on each edge.
    first_side: Ints  # With `second_side`, the two sides of each edge that has exactly two.
    second_side: Ints

    @property
    def closed(self) -> bool:
        return not (self.uses % 2).any()


def edges_of(faces: Ints) -> Edges:
    """Find the edges of a mesh, by grouping the sides that join the same two vertices."""
    start = faces.ravel().astype(np.int64)
    end = np.roll(faces, -1, axis=1).ravel().astype(np.int64)
    keys = np.minimum(start, end) << 32 | np.maximum(start, end)  # The two sides of an edge get the same key.
    order = np.argsort(keys)
    is_new = np.diff(keys[order], prepend=-1) != 0
    edge = np.empty(len(keys), np.int64)
    edge[order] = np.cumsum(is_new) - 1
    uses = np.bincount(edge)
    first = np.flatnonzero(is_new)[uses == 2]
    return Edges(start, end, edge, uses, order[first], order[first + 1])
