"""Turns a user's mesh into a shape of uniform density, in metres and on its principal axes.

The mass properties come from one welded solid. The file's own triangles are drawn, with their seams
and materials.

A patch is a set of the file's triangles that share one material. To weld is to merge the vertices that coincide.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..formats.errors import InputError, missing_extra
from .mass import Floats, area_normals, of_shell, of_solid, principal_axes
from .readers import read_mesh_file
from .readers.mesh_file import MeshFile, Patch
from .shape import METRES_PER, Shape, as_axes, as_vec
from .solid import Enclosure, enclose
from .surface import Finish, Surface, coarsened, joined, shaded, smoothed, unit_rows

_LOW_POLY_TRIANGLES = 12_000
_CLAY = (0.8, 0.83, 0.89)  # The colour of a mesh that has no colours.


def read_mesh(path: Path, units: str | None = None) -> Shape:
    try:
        return _build_shape(read_mesh_file(path), units)
    except ImportError:
        raise missing_extra("mesh", f"{path}: reading this mesh") from None


def _build_shape(file: MeshFile, units: str | None) -> Shape:
    """Build the shape of a mesh file. `units`, if given, overrides the file's own unit of length."""
    # Weld all the patches into one body that is 1 across, and find its mass properties.
    vertices = np.concatenate([patch.vertices for patch in file.patches])
    starts = np.cumsum([0] + [len(patch.vertices) for patch in file.patches])
    faces = np.concatenate([patch.faces + start for patch, start in zip(file.patches, starts, strict=False)])
    low = vertices.min(axis=0)
    high = vertices.max(axis=0)
    middle = (low + high) / 2
    size = max(float((high - low).max()), 1e-18)
    # Working near the origin keeps the digits of a part that was modelled far from it.
    body = enclose((vertices - middle) / size, faces)
    corners = body.vertices[body.faces]
    if np.abs(area_normals(corners)).sum() < 1e-12:
        raise InputError(f"{file.path}: its triangles have no area. Export a surface mesh.")
    mass = of_solid(corners) if body.solid else of_shell(corners)
    gyration, axes = principal_axes(mass.gyration, keep_own=False)

    # Build the surfaces that are drawn, in metres and on the principal axes.
    units = units or file.units
    metres = size * METRES_PER[units]  # The length of one unit of the welded body.
    painted = any(patch.colors is not None for patch in file.patches)
    if painted or all(patch.normals is not None for patch in file.patches):
        surface = joined([_patch_surface(patch, (patch.vertices - middle) / size) for patch in file.patches])
    else:
        surface = shaded(body.vertices, body.faces, _CLAY)
    surface = surface.mapped(axes * metres, -axes @ mass.center * metres)
    low_poly = surface
    if len(surface.faces) > _LOW_POLY_TRIANGLES:
        in_body_axes = (body.vertices - mass.center) @ axes.T * metres
        coarse_vertices, coarse_faces = coarsened(in_body_axes, body.faces, _LOW_POLY_TRIANGLES)
        if len(coarse_faces):
            low_poly = shaded(coarse_vertices, coarse_faces, _CLAY)
    return Shape(
        path=file.path,
        title=file.path.stem,
        mass=1.0,
        gyration=as_vec(gyration * metres**2),
        volume=mass.total * metres**3 if body.solid else None,
        center_of_mass=as_vec(middle * METRES_PER[units] + mass.center * metres),
        axes=as_axes(axes),
        surface=surface,
        low_poly=low_poly,
        units=units,
        notes=(*_notes(body), *dict.fromkeys(file.warnings)),
        painted=painted,
        beside=tuple(dict.fromkeys(file.beside)),
    )


def _patch_surface(patch: Patch, vertices: Floats) -> Surface:
    """Build a patch's surface, with the file's normals if it has them, or else smoothed across gentle edges.

    `vertices` are the patch's own vertices, after they have been centred and scaled.
    """
    if patch.normals is None or not (np.abs(patch.normals).sum(axis=1) > 0).all():
        origins, normals, faces = smoothed(vertices, patch.faces, across_seams=True)
        patch = replace(patch.reindexed(origins, faces), normals=normals)
        vertices = vertices[origins]
    assert patch.normals is not None
    colors = np.tile((*_CLAY, 1.0), (len(vertices), 1)) if patch.colors is None else np.nan_to_num(patch.colors)
    finish = np.tile(Finish(patch.metallic, patch.roughness), (len(vertices), 1))
    uses_opacity = patch.material.blended or patch.material.cutoff
    finish[:, 3] = colors[:, 3] if uses_opacity else 1.0  # The opacity is the last column of both.
    uvs = np.zeros((len(vertices), 2)) if patch.uvs is None else np.nan_to_num(patch.uvs)
    normals = unit_rows(np.nan_to_num(patch.normals, posinf=1, neginf=-1))
    spans = ((patch.material, len(patch.faces)),)
    return Surface(vertices, normals, colors[:, :3], finish, uvs, patch.faces, spans)


def _notes(body: Enclosure) -> list[str]:
    if not body.solid:
        return ["it has holes or encloses no volume, so it runs as a thin shell"]
    if body.holes_filled:
        return [f"it has holes ({body.holes_filled}), which were filled, so it runs as a repaired solid"]
    return []
