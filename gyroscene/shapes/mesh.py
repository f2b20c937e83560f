"""A user's mesh as a shape: even density, in metres, on its principal axes."""

from pathlib import Path

import numpy as np

from ..formats.errors import InputError
from .mass import area_normals, of_shell, of_solid, principal_axes
from .mesh_file import read_triangles
from .shape import Shape, as_axes, as_vec
from .solid import Enclosure, enclose
from .surface import coarsened, shaded

METRES_PER = {"m": 1.0, "cm": 0.01, "mm": 0.001, "um": 1e-6, "in": 0.0254, "ft": 0.3048}
_ROUGH_TRIANGLES = 12_000
_CLAY = (0.8, 0.83, 0.89)


def read_mesh(path: Path, units: str | None = None) -> Shape:
    soup = read_triangles(path)
    low, high = soup.vertices.min(axis=0), soup.vertices.max(axis=0)
    middle, size = (low + high) / 2, float((high - low).max())
    # Working near the origin keeps the digits of a part that was modelled far from it.
    body = enclose((soup.vertices - middle) / max(size, 1e-18), soup.faces)
    corners = body.vertices[body.faces]
    if np.abs(area_normals(corners)).sum() < 1e-12:
        raise InputError(f"{path}: its triangles have no area. Export a surface mesh.")
    mass = of_solid(corners) if body.solid else of_shell(corners)
    gyration, axes = principal_axes(mass.gyration, keep_own=False)

    units = units or soup.units
    metres = size * METRES_PER[units]
    vertices = (body.vertices - mass.center) @ axes.T * metres
    surface = rough = shaded(vertices, body.faces, _CLAY)
    if len(body.faces) > _ROUGH_TRIANGLES:
        fewer = coarsened(vertices, body.faces, _ROUGH_TRIANGLES)
        rough = shaded(*fewer, _CLAY) if len(fewer[1]) else surface
    return Shape(
        path,
        path.stem,
        1.0,
        as_vec(gyration * metres**2),
        mass.total * metres**3 if body.solid else None,
        as_vec(middle * METRES_PER[units] + mass.center * metres),
        as_axes(axes),
        surface,
        rough,
        units=units,
        note=_note(body),
    )


def _note(body: Enclosure) -> str:
    if not body.solid:
        return "it has holes or encloses no volume, so it runs as a thin shell"
    if body.holes_filled:
        return f"it has holes ({body.holes_filled}), which were filled, so it runs as a repaired solid"
    return ""
