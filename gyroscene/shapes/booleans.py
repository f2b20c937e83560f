"""Boolean operations on solids."""

from collections.abc import Sequence

import numpy as np

from .mass import Floats
from .solid import enclose
from .topology import Ints

Mesh = tuple[Floats, Ints]


def union_minus_cuts(adds: Sequence[Mesh], cuts: Sequence[Mesh]) -> Mesh | None:
    """Return the union of `adds` with `cuts` subtracted, or None if any mesh is not a sound, closed solid."""
    from manifold3d import Error, Manifold, Mesh64, OpType

    solids = []
    for vertices, faces in (*adds, *cuts):
        if not np.isfinite(vertices).all():
            return None
        # `enclose` needs a mesh that is centred on the origin and about 1 across.
        middle = vertices.mean(axis=0)
        size = float(np.ptp(vertices, axis=0).max()) or 1.0
        body = enclose((vertices - middle) / size, faces)
        points = np.ascontiguousarray(body.vertices * size + middle)
        solids.append(Manifold(Mesh64(points, body.faces.astype(np.uint64, order="C"))))
        if not body.solid or body.holes_filled or solids[-1].status() != Error.NoError:
            return None
    whole = Manifold.batch_boolean(solids[: len(adds)], OpType.Add)
    mesh = Manifold.batch_boolean([whole, *solids[len(adds) :]], OpType.Subtract).to_mesh64()
    return np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, np.int64)
