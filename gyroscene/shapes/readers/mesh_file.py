"""Defines the contents of a mesh file in any format, and the functions that all the readers share."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ...formats.errors import InputError, shown
from ...formats.files import MEGABYTE, read_bytes, user_path
from ..mass import Floats
from ..material import PLAIN, Material, Texture
from ..topology import Ints

MOST_BYTES = 200 * MEGABYTE
MOST_TRIANGLES = 2_000_000
MOST_TEXTURE_BYTES = 50 * MEGABYTE
CUT_OFF = "the file is cut off. Export or copy it again."
NO_FACES = "the file holds no triangles: it is empty, or only points or lines. Export a surface mesh."
_WINDOWS_NAN = re.compile(r"1[.,]#(?:IND|INF|QNAN|SNAN|IO|QO|QNB|J|R)0*(?:[eE][+-]\d+)?(?!\w)|nan\(\w*\)")


class MeshError(Exception):
    """Raised for a mesh file that cannot be read. The message says what is wrong and how to fix it."""


def check_count(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise MeshError(f"it has {triangles:,} triangles, over the limit of 2 million. Simplify it first.")


def with_plain_nans(text: str) -> str:
    """Replace Windows' spellings of NaN, such as -1.#IND, which would otherwise pass for −1 and a comment."""
    return _WINDOWS_NAN.sub("nan", text) if "#" in text or "(" in text else text


def check_indices(indices: Ints, count: int) -> None:
    if indices.size and not 0 <= indices.min() <= indices.max() < count:
        raise MeshError("the file is damaged: a face names a vertex that is not there. Export it again.")


@dataclass(frozen=True, eq=False)
class Patch:
    """A set of triangles of one material, with the seams that the file gave them."""

    vertices: Floats
    faces: Ints
    normals: Floats | None = None
    uvs: Floats | None = None  # The texture coordinates, measured from the top left.
    colors: Floats | None = None  # The sRGB colour and opacity of each vertex, or None if the file has none.
    metallic: float = 0.0
    roughness: float = 0.5
    material: Material = PLAIN

    def reindexed(self, vertices: Ints, faces: Ints) -> "Patch":
        """Return a patch of the vertices at these indices, with new faces that index the new vertices."""
        normals, uvs, colors = (
            None if rows is None else rows[vertices] for rows in (self.normals, self.uvs, self.colors)
        )
        return replace(self, vertices=self.vertices[vertices], faces=faces, normals=normals, uvs=uvs, colors=colors)

    def without_spare_vertices(self) -> "Patch":
        check_indices(self.faces, len(self.vertices))
        used = np.zeros(len(self.vertices), bool)
        used[self.faces] = True
        new_index = np.cumsum(used) - 1
        return self.reindexed(np.flatnonzero(used), new_index[self.faces])

    def placed(self, matrix: Floats) -> "Patch":
        """Return the patch after a 4×4 transform. A mirror image has its winding reversed, to face outward."""
        linear = matrix[:3, :3]
        # Normals transform by the cofactor matrix, which exists even if the transform flattens the patch.
        cofactors = np.cross(linear[[1, 2, 0]], linear[[2, 0, 1]])
        determinant = linear[0] @ cofactors[0]
        mirrored = determinant < 0
        normals = None if self.normals is None else self.normals @ cofactors.T * (-1 if mirrored else 1)
        faces = self.faces[:, ::-1] if mirrored else self.faces
        return replace(self, vertices=self.vertices @ linear.T + matrix[:3, 3], faces=faces, normals=normals)


@dataclass
class MeshFile:
    """The patches that a reader has found in a mesh file, with the units and any warnings."""

    path: Path
    patches: list[Patch] = field(default_factory=list)
    units: str = "m"
    beside: list[Path] = field(default_factory=list)  # The other files that the mesh names.
    warnings: list[str] = field(default_factory=list)

    def read_beside(self, name: str, limit: int = MOST_BYTES) -> bytes:
        """Read a file that the mesh names, such as a texture.

        Only files under the mesh's own folder are allowed, and never a URL, so that opening a mesh
        can reach nothing else.
        """
        folder = Path(os.path.realpath(self.path.parent))
        outside = MeshError(
            f"it names {shown(name)}, which is not in its own folder. Put that beside it, and name it so."
        )
        if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]*:|[/\\~]", name):  # Even looking at a network path would reach out.
            raise outside
        path = user_path(name, self.path.parent)
        if not Path(os.path.realpath(path)).is_relative_to(folder) or (path.exists() and not path.is_file()):
            raise outside
        self.beside.append(path)
        if not path.exists():
            raise MeshError(f"it needs {shown(name)}, which is missing. Copy that beside it.")
        try:
            return read_bytes(path, limit)
        except InputError as error:
            raise MeshError(f"it needs {error}") from None

    def texture(self, name: str, data: bytes | None = None) -> Texture | None:
        """Load a texture.

        A missing or unreadable texture gives None and a warning, since it does not change the solid.
        """
        try:
            texture = Texture(self.read_beside(name, MOST_TEXTURE_BYTES) if data is None else data)
            problem = "it is over the limit of 50 MB" if len(texture.data) > MOST_TEXTURE_BYTES else texture.problem()
        except MeshError as refusal:
            problem = str(refusal).rstrip(".")
        if problem:
            self.warnings.append(f"the texture {shown(name)} is left out: {problem}")
            return None
        return texture


def triangulated(vertices: Floats, corners: Ints, sizes: Ints) -> Ints:
    """Triangulate polygons, convex or concave, and return triangles of indices into `corners`.

    `corners` lists the vertices of every polygon in turn, and `sizes` says how many each polygon
    has.
    """
    check_indices(corners, len(vertices))
    check_count(int(np.maximum(sizes - 2, 0).sum()))
    starts = np.cumsum(sizes) - sizes
    triangles: list[Ints] = [np.empty((0, 3), np.int64)]
    # A fan is the triangles that join a polygon's first corner to each of its other sides. Polygons of one size are
    # fanned together, which is fast. Any that cannot be fanned have their ears clipped.
    for size in np.unique(sizes[sizes > 2]).tolist():
        polygons = starts[sizes == size, None] + np.arange(size)
        for first in range(min(size - 2, 2)):  # A quadrilateral can always be fanned from one of two corners.
            polygons = np.roll(polygons, -first, axis=1)
            fits = _can_be_fanned(vertices[corners[polygons]]) if size > 3 else np.ones(len(polygons), bool)
            triangles.append(_fans(polygons[fits]))
            polygons = polygons[~fits]
        triangles += [polygon[_clip_ears(vertices[corners[polygon]])] for polygon in polygons]
    return np.concatenate(triangles)


def _fans(polygons: Ints) -> Ints:
    return np.stack(np.broadcast_arrays(polygons[:, :1], polygons[:, 1:-1], polygons[:, 2:]), axis=2).reshape(-1, 3)


def _fan_normals(outlines: Floats) -> Floats:
    spokes = outlines[..., 1:, :] - outlines[..., :1, :]
    return np.cross(spokes[..., :-1, :], spokes[..., 1:, :])


def _can_be_fanned(outlines: Floats) -> np.ndarray:
    """Return whether each polygon can be fanned from its first corner, with no triangle folding back."""
    normals = _fan_normals(outlines)
    folds_back = np.einsum("ijk,ik->ij", normals, normals.sum(axis=1)) < 0
    return np.asarray(~folds_back.any(axis=1))


def _clip_ears(outline: Floats) -> Ints:
    """Triangulate a polygon in space by ear clipping, keeping its winding."""
    import mapbox_earcut

    normal = _fan_normals(outline).sum(axis=0)
    dominant_axis = np.abs(normal).argmax()
    flat = np.ascontiguousarray(np.delete(outline - outline[0], dominant_axis, axis=1), float)
    ring_ends = np.array([len(flat)], np.uint32)
    faces = mapbox_earcut.triangulate_float64(flat, ring_ends).reshape(-1, 3).astype(np.int64)
    keeps_winding = _fan_normals(outline[faces]).sum(axis=(0, 1)) @ normal >= 0
    return np.asarray(faces if keeps_winding else faces[:, ::-1])


def strip_faces(indices: Ints) -> Ints:
    """Return the triangles of a strip, reversing every other one so that all are wound alike."""
    faces = np.column_stack([indices[:-2], indices[1:-1], indices[2:]])
    faces[1::2] = faces[1::2, ::-1]
    return faces


def opaque(colors: Floats) -> Floats:
    """Convert colours that run from 0 to 1, or from 0 to 255, into opaque RGBA from 0 to 1."""
    colors = np.nan_to_num(colors[:, :3])
    full_scale = 255 if colors.max(initial=0) > 1.001 else 1
    return np.column_stack([np.clip(colors / full_scale, 0, 1), np.ones(len(colors))])
