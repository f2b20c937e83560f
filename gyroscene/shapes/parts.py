"""Reads part lists, which are TOML files that build a body from simple solids, each in a [[part]] table.

The triangles and the mass come from the same description, so what is drawn is what is simulated.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..formats.files import assets
from ..formats.table import Document, Table, read_document
from ..physics.rotation import AXES, ZERO, Quat, Vec, to_body, turn
from . import polygon, primitives
from .globe import Region, globe
from .mass import Floats, Mass, combined, principal_axes
from .primitives import Solid
from .shape import Outline, Shape, as_axes, as_vec
from .surface import PATTERNS, SATIN, Color, Finish, Surface, joined, shaded

_SMALLEST = 1e-9
_LARGEST = 1e9
_MOST_PARTS = 500
_MOST_POINTS = 200
_MOST_CRATERS = 300
_MOST_PATCHES = 50
_MOST_TRIANGLES = 500_000
_LOW_POLY_TOLERANCE = 0.004  # A fraction of the body's radius that is about a pixel on screen.
_UNSTRETCHED: Vec = (1.0, 1.0, 1.0)


def _size(part: Table, key: str) -> float:
    return part.number(key, None, _SMALLEST, _LARGEST)


def _sizes(part: Table, key: str) -> Floats:
    return np.array(part.vector(key, None, _SMALLEST, _LARGEST))


def _bevel(part: Table) -> float:
    return part.number("bevel", 0.0, 0, _LARGEST)


def _outline(part: Table, key: str) -> Floats:
    """Read a key's points as an anticlockwise outline, which must enclose an area and must not cross itself."""
    outline = polygon.anticlockwise(np.array(part.points(key, _MOST_POINTS)))
    least_area = max(1e-9 * float(np.abs(outline).max(initial=0)) ** 2, _SMALLEST**2)
    if len(outline) < 3 or polygon.integral(outline, 0, 0) < least_area or polygon.crosses_itself(outline):
        raise part.error(key, "the points must enclose an area without crossing. List them in order round it.")
    return outline


def _torus(part: Table, tolerance: float) -> Solid:
    radius = _size(part, "radius")
    return primitives.torus(radius, part.number("tube", None, _SMALLEST, radius), tolerance)


def _lathe(part: Table, tolerance: float) -> Solid:
    profile = _outline(part, "profile")
    if profile[:, 0].min() < 0:
        raise part.error("profile", "each point is [radius, z], and no radius may be negative.")
    return primitives.lathe(profile, np.radians(part.number("sweep_deg", default=360, low=0.1, high=360)), tolerance)


# Each kind of part has its own keys, and a function that builds the solid to a tolerance.
_KINDS: dict[str, tuple[tuple[str, ...], Callable[[Table, float], Solid]]] = {
    "box": (("size", "bevel"), lambda part, _: primitives.box(_sizes(part, "size"), _bevel(part))),
    "cylinder": (
        ("radius", "length", "bevel"),
        lambda part, tolerance: primitives.cylinder(
            _size(part, "radius"), _size(part, "length"), _bevel(part), tolerance
        ),
    ),
    "ellipsoid": (
        ("radii", "craters", "patch"),
        lambda part, tolerance: primitives.ellipsoid(_sizes(part, "radii"), tolerance),
    ),
    "torus": (("radius", "tube"), _torus),
    "lathe": (("profile", "sweep_deg"), _lathe),
    "extrude": (
        ("outline", "length", "bevel"),
        lambda part, _: primitives.extrude(_outline(part, "outline"), _size(part, "length"), _bevel(part)),
    ),
}
_TOP_KEYS = ("format", "title", "pivot", "part", "contact", "limb")
_FINISH_KEYS = ("metallic", "roughness", "pattern")
_COMMON_KEYS = ("kind", "position", "orientation", "stretch", "around", "color", "density", "mass", *_FINISH_KEYS)
_ALL_KEYS = _COMMON_KEYS + tuple(key for keys, _ in _KINDS.values() for key in keys)


class Piece(NamedTuple):
    """A single copy of a part, in the axes of the part list."""

    surface: Surface
    mass: Mass | None  # The mass properties, or None for decoration.
    volume: float
    outline: Outline


def rotation_matrix(q: Quat) -> Floats:
    return np.array([to_body(q, axis) for axis in AXES])


def _color(part: Table) -> Color:
    found = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", part.text("color", "#C9D1DE").strip().lower())
    if not found:
        raise part.expected("color", 'a colour such as "#FF7A45"')
    digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
    red, green, blue = bytes.fromhex(digits)
    return (red / 255, green / 255, blue / 255)


def _finish(part: Table) -> Finish:
    pattern = PATTERNS.index(part.name("pattern", "pattern", PATTERNS)) if "pattern" in part else 0
    metallic = part.number("metallic", default=0.0, low=0, high=1)
    roughness = part.number("roughness", default=SATIN.roughness, low=0, high=1)
    return Finish(metallic, roughness, pattern)


def _globe(part: Table, low_poly: bool) -> Surface:
    rows = part.tables("patch", ("color", "outline"), _MOST_PATCHES) if "patch" in part else []
    patches = [Region(_color(row), _outline(row, "outline")) for row in rows]
    craters = part.whole_number("craters", default=0, low=0, high=_MOST_CRATERS)
    return globe(_sizes(part, "radii"), craters, patches, _color(part), _finish(part), low_poly)


def _join_pieces(pieces: list[Piece]) -> Surface:
    """Join the pieces' triangles, last part first.

    Decoration is listed last and lies on top. Drawing it first saves the shading of whatever it hides.
    """
    return joined([piece.surface for piece in reversed(pieces)])


def _pieces(part: Table, tolerance: float) -> list[Piece]:
    """Build one part, and its copies `around` the z axis. A `tolerance` of zero, in metres, gives full detail."""
    keys, build = _KINDS[part.name("kind", "kind", _KINDS)]
    part.allow_only(_COMMON_KEYS + keys)
    part.exclude("mass", "density")
    stretch = part.vector("stretch", _UNSTRETCHED, low=1e-3, high=1e3)
    solid = build(part, tolerance / max(stretch))
    rotation = rotation_matrix(part.orientation("orientation"))
    matrix = rotation * stretch  # Scaling the columns stretches the part along its own axes, before it is rotated.
    position = np.array(part.vector("position", ZERO, -_LARGEST, _LARGEST))
    if "craters" in part or "patch" in part:
        surface = _globe(part, low_poly=bool(tolerance)).mapped(matrix, position)
    else:
        surface = shaded(solid.vertices, solid.faces, _color(part), _finish(part)).mapped(matrix, position)
    at_unit_density = solid.mass.mapped(matrix, position)
    volume = at_unit_density.total
    total = part.number("mass", default=0.0, low=0, high=1e30)
    if not total:  # A part with no density either is decoration.
        total = part.number("density", default=0.0, low=0, high=1e18) * volume
    mass = at_unit_density._replace(total=total)
    rounds = [piece.mapped(matrix, position) for piece in solid.outline]
    outline = Outline(rounds, surface, rotation, float(total))

    copies = part.whole_number("around", default=1, low=1, high=64)
    origin = np.zeros(3)
    pieces = []
    for copy in range(copies):
        about_z = rotation_matrix(turn((0.0, 0.0, 2 * np.pi * copy / copies)))
        copy_outline = outline.mapped(about_z, origin)
        copy_mass = mass.mapped(about_z, origin) if outline.has_mass else None
        pieces.append(Piece(copy_outline.surface, copy_mass, volume, copy_outline))
    return pieces


def _read_table(path: Path) -> Table:
    return Table(read_document(path), str(path), _TOP_KEYS, folder=path.parent)


def check_part_list(document: Document) -> None:
    """Raise `InputError` if this document would be refused as a part list."""
    table = Table(document, "Not changed", _TOP_KEYS)
    _masses(_all_pieces(table, tolerance=_LARGEST), table)  # The coarsest triangles are the quickest to build.


def _masses(pieces: list[Piece], table: Table) -> list[Mass]:
    if masses := [piece.mass for piece in pieces if piece.mass]:
        return masses
    raise table.error("part", "no part has any mass. Give at least one a density or a mass.")


def _all_pieces(table: Table, tolerance: float = 0.0) -> list[Piece]:
    """Build every part in the list. With a tolerance, in metres, round parts have fewer triangles."""
    pieces: list[Piece] = []
    for part in table.tables("part", _ALL_KEYS, _MOST_PARTS):
        pieces += _pieces(part, tolerance)
        if sum(len(piece.surface.faces) for piece in pieces) > _MOST_TRIANGLES:
            raise table.error("part", f"these make over {_MOST_TRIANGLES:,} triangles, the limit. Use fewer.")
    return pieces


def read_part_list(path: Path) -> Shape:
    """Read a part list as a shape that is centred on its centre of mass and rotated to its principal axes."""
    table = _read_table(path)
    pieces = _all_pieces(table)
    mass = combined(_masses(pieces, table))
    gyration, axes = principal_axes(mass.gyration, keep_own=True)
    offset = -axes @ mass.center
    surface = _join_pieces(pieces).mapped(axes, offset)
    pivot = None
    if "pivot" in table:
        from_center = axes @ (np.array(table.vector("pivot")) - mass.center)
        # A pivot that is meant to lie on an axis is put exactly on it. The radius of gyration sets the scale.
        is_rounding_error = np.abs(from_center) < 1e-9 * np.sqrt(gyration.max())
        pivot = as_vec(np.where(is_rounding_error, 0.0, from_center))
    return Shape(
        path=path,
        title=table.text("title", path.stem),
        mass=float(mass.total),
        gyration=as_vec(gyration),
        volume=float(sum(piece.volume for piece in pieces if piece.mass)),
        center_of_mass=as_vec(mass.center),
        axes=as_axes(axes),
        surface=surface,
        low_poly=_join_pieces(_all_pieces(table, _LOW_POLY_TOLERANCE * surface.radius)).mapped(axes, offset),
        pivot=pivot,
        table=table,
        outlines=tuple(piece.outline for piece in pieces),
    )


@cache
def bundled_surface(name: str, low_poly: bool = False) -> Surface:
    """Return only the triangles of a bundled part list, in its own coordinates, which are about body radii."""
    table = _read_table(assets("models") / f"{name}.toml")
    tolerance = _LOW_POLY_TOLERANCE if low_poly else 0.0
    return _join_pieces(_all_pieces(table, tolerance))
