"""Lists the parts and materials that the body builder offers, and maps its controls onto a part list's keys."""

from typing import NamedTuple

from ..formats.table import Document


class MaterialPreset(NamedTuple):
    label: str
    keys: Document


MATERIALS = {
    "wood": MaterialPreset("Wood", {"density": 700, "color": "#E3B783", "pattern": "wood"}),
    "steel": MaterialPreset("Steel", {"density": 7850, "color": "#C9D1DE", "metallic": 1, "roughness": 0.3}),
    "brass": MaterialPreset("Brass", {"density": 8500, "color": "#F5C463", "metallic": 1, "roughness": 0.27}),
    "aluminium": MaterialPreset(
        "Aluminium", {"density": 2700, "color": "#E6EAF0", "metallic": 1, "pattern": "brushed"}
    ),
    "plastic": MaterialPreset("Red plastic", {"density": 1100, "color": "#E5484D", "roughness": 0.35}),
    "rubber": MaterialPreset("Rubber", {"density": 1200, "color": "#3A4150", "roughness": 0.9, "pattern": "pebbled"}),
}
_MATERIAL_KEYS = ("density", "mass", "color", "metallic", "roughness", "pattern")
_PLACING_KEYS = ("position", "orientation", "around")

SHAPES = {"cylinder": "Cylinder", "taper": "Taper", "box": "Box", "ellipsoid": "Ball", "torus": "Ring"}


def solid(shape: str, size: float) -> Document:
    """Return the keys of one of the `SHAPES`, about this many metres long."""
    size = float(f"{size:.2g}")
    solids: dict[str, Document] = {
        "cylinder": {"kind": "cylinder", "radius": size / 5, "length": size},
        "taper": {"kind": "lathe", "profile": taper_profile(size / 10, size / 5, size)},
        "box": {"kind": "box", "size": [size, size / 2, size / 4]},
        "ellipsoid": {"kind": "ellipsoid", "radii": [size / 2] * 3},
        "torus": {"kind": "torus", "radius": size / 2, "tube": size / 10},
    }
    return solids[shape]


def taper_profile(bottom: float, top: float, length: float) -> list[list[float]]:
    """Return the lathe profile of a taper with these bottom and top radii, as [radius, height] pairs."""
    return [[0, -length / 2], [bottom, -length / 2], [top, length / 2], [0, length / 2]]


def taper_sizes(part: Document) -> tuple[float, float, float] | None:
    """Return a taper's two radii and its length, or None if the part is something else."""
    profile = part.get("profile", ())
    if len(profile) != 4:
        return None
    sizes = (profile[1][0], profile[2][0], 2 * profile[2][1])
    return sizes if taper_profile(*sizes) == [list(point) for point in profile] else None


def shape_of(part: Document) -> str:
    return "taper" if taper_sizes(part) else str(part["kind"]).strip().lower()


def material_of(part: Document) -> str | None:
    return next((name for name, material in MATERIALS.items() if material.keys["color"] == part.get("color")), None)


def with_shape(part: Document, shape: str, size: float) -> Document:
    return solid(shape, size) | {key: value for key, value in part.items() if key in _MATERIAL_KEYS + _PLACING_KEYS}


def with_material(part: Document, name: str) -> Document:
    return {key: value for key, value in part.items() if key not in _MATERIAL_KEYS} | MATERIALS[name].keys


def with_mass(part: Document, mass: float) -> Document:
    return {key: value for key, value in part.items() if key != "density"} | {"mass": mass}


def first_outline_of(parts: list[Document], index: int) -> int:
    """Return the index of a part's first outline in its shape. Each copy `around` the axis has its own outline."""
    return sum(int(part.get("around", 1)) for part in parts[:index])


FIRST_BODY: Document = {
    "format": 1,
    "title": "My body",
    "part": [
        {"kind": "cylinder", "radius": 0.015, "length": 0.6, **MATERIALS["wood"].keys},
        {"kind": "cylinder", "radius": 0.04, "length": 0.05, "position": [0, 0, 0.2], **MATERIALS["aluminium"].keys},
    ],
}
"""A new body is a rod with a weight, so that the first thing to try is to slide the weight along it."""
