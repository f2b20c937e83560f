"""Solids joined and cut."""

from collections.abc import Sequence

import numpy as np

from .mass import Floats
from .solid import enclose
from .topology import Ints

Mesh = tuple[Floats, Ints]


def combined(adds: Sequence[Mesh], cuts: Sequence[Mesh]) -> Mesh | None:
    """The union of some, less the others. None if one of them is not a sound, closed solid."""
    from manifold3d import Error, Manifold, Mesh64, OpType

    solids = []
    for vertices, faces in (*adds, *cuts):
        if not np.isfinite(vertices).all():
            return None
        middle = vertices.mean(axis=0)
        size = float(np.ptp(vertices, axis=0).max()) or 1.0
        body = enclose((vertices - middle) / size, faces)
        solids.append(
            Manifold(
                Mesh64(np.ascontiguousarray(body.vertices * size + middle), body.faces.astype(np.uint64, order="C"))
            )
        )
        if not body.solid or body.holes_filled or solids[-1].status() != Error.NoError:
            return None
    whole = Manifold.batch_boolean(solids[: len(adds)], OpType.Add)
    mesh = Manifold.batch_boolean([whole, *solids[len(adds) :]], OpType.Subtract).to_mesh64()
    return np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, np.int64)
