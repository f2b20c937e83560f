"""Reads Wavefront OBJ files and their MTL materials."""

import re
from array import array
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...formats.files import MEGABYTE, decode
from ..mass import Floats
from ..material import PLAIN, Material, to_srgb
from ..topology import Ints, distinct_rows
from .mesh_file import (
    CUT_OFF,
    MOST_TRIANGLES,
    MeshError,
    MeshFile,
    Patch,
    check_count,
    opaque,
    triangulated,
    with_plain_nans,
)

_VERTEX_LISTS = ("v", "vt", "vn")
_MATERIAL_COLUMN = 3  # In a polygon's context, the material follows the lengths of the three vertex lists.
_REFUSED = {
    "surf": "it has free-form surfaces (surf). Export it as polygons.",
    "call": "it includes another file (call). Export it as one file.",
    "csh": "it asks to run a command (csh). Export it as plain polygons.",
}
_UNFINISHED_LAST_LINE = re.compile(r"(?:^|\n)[ \t]*[fv](?:[ \t]+\S+){0,2}$")
_TEXTURES = {"map_kd": "color", "map_ke": "emission", "norm": "normal"}
_TEXTURE_OPTIONS = re.compile(r"^(?:-(?:[ost]|mm)(?:\s+-?[\d.]+){1,3}\s+|-\w+\s+\S+\s+)*")


class _MtlMaterial(NamedTuple):
    color: Floats
    metallic: float
    roughness: float
    material: Material


def read(data: bytes, file: MeshFile) -> None:
    """Sort the file's lines into vertices, polygons and materials, and add a patch for each material."""
    text = with_plain_nans(decode(data)).replace("\\\n", " ")
    # A polygon of n corners makes n − 2 triangles. Each corner takes two characters, so a short text needs no check.
    if len(text) > 2 * MOST_TRIANGLES:
        check_count(sum(len(face[1].split()) - 2 for face in re.finditer(r"(?m)^[ \t]*f[ \t]([^#\n]*)", text)))
    rows: dict[str, list[str]] = {name: [] for name in _VERTEX_LISTS}
    polygons: list[str] = []
    # Each polygon has four numbers: the lengths of the three vertex lists at its line, and its material.
    contexts = array("q")
    materials: dict[str, int] = {"": 0}  # The number of each material, by name. Number 0 is for faces with none.
    libraries: list[str] = []
    material = 0
    for line in text.split("\n"):
        word, *others = line.split(None, 1) or [""]
        word = word.lower()
        rest = others[0] if others else ""
        if word in rows:
            rows[word].append(rest)
        elif word in ("f", "fo"):
            polygons.append(rest.partition("#")[0])
            contexts.extend((len(rows["v"]), len(rows["vt"]), len(rows["vn"]), material))
        elif word == "usemtl":
            material = materials.setdefault(rest.strip(), len(materials))
        elif word == "mtllib":
            libraries += _library_names(rest.strip())
        elif word in _REFUSED:
            raise MeshError(_REFUSED[word])
    if _UNFINISHED_LAST_LINE.search(text[-200:].rstrip()):
        raise MeshError(CUT_OFF)
    if polygons:
        table = np.array(contexts).reshape(-1, 4)
        used_numbers = set(table[:, _MATERIAL_COLUMN].tolist())
        used = {name for name, index in materials.items() if name and index in used_numbers}
        blocks = _material_blocks(libraries, used, file)
        _add_patches(rows, polygons, table, [blocks.get(name) for name in materials], file)


def _numbers(rows: list[str], count: int) -> Floats:
    """Parse the first `count` numbers of each row, accepting decimal commas."""
    return np.loadtxt([row.replace(",", ".") for row in rows], usecols=range(count), ndmin=2)


def _optional_numbers(rows: list[str], count: int) -> Floats | None:
    """Parse numbers that affect only the look. Return None if they are malformed, so that the file still opens."""
    try:
        return _numbers(rows, count) if rows else None
    except ValueError:
        return None


def _corners(polygons: list[str]) -> tuple[Ints, Ints]:
    """Return each corner's three indices as written, with zero for any left out, and each polygon's size.

    A corner is written as v, v/vt, v//vn or v/vt/vn. Its indices count from 1, so zero is never a real index.
    """
    sizes = np.array([len(polygon.split()) for polygon in polygons])
    text = " ".join(polygons)
    text = re.sub(r"/(?=[/\s]|$)", "/0", text)
    words = text.split()
    slashes = words[0].count("/")
    # The corners may differ in how many indices they have, so each is padded to three. Counting the slashes cannot rule
    # this out if the first corner has one, because corners with none and with two would make the same total.
    if slashes == 1 or text.count("/") != slashes * len(words):
        text = " ".join(word + "/0" * (2 - word.count("/")) for word in words)
        slashes = 2
    indices = np.array(text.replace("/", " ").split(), np.int64).reshape(len(words), slashes + 1)
    return np.pad(indices, ((0, 0), (0, 2 - slashes))), sizes


def _add_patches(
    rows: dict[str, list[str]], polygons: list[str], contexts: Ints, blocks: list[str | None], file: MeshFile
) -> None:
    """Add a patch to the file for each material that the polygons use.

    `rows` holds the text of the v, vt and vn lines. `contexts` has a row for each polygon: the lengths of those three
    lists at the polygon's line, and its material's number. `blocks` holds each material's MTL text by that number, or
    None if it has no text.
    """
    written, sizes = _corners(polygons)
    contexts = np.repeat(contexts, sizes, axis=0)  # There is now a row for each corner.
    # A negative index counts back from the line that it is on.
    indices = np.where(written < 0, contexts[:, :3] + written, written - 1)
    vertices = _numbers(rows["v"], 3)
    colored = _optional_numbers(rows["v"], 6)  # A vertex may have a colour after its position.
    all_uvs = _optional_numbers(rows["vt"], 2)
    all_normals = _optional_numbers(rows["vn"], 3)
    triangles = triangulated(vertices, indices[:, 0], sizes)
    if not len(triangles):
        return
    material = contexts[triangles[:, 0], _MATERIAL_COLUMN]
    order = np.argsort(material, kind="stable")
    for group in np.split(triangles[order], np.flatnonzero(np.diff(material[order])) + 1):
        corners = indices[group.ravel()]
        # Each distinct combination of a position, texture coordinates and a normal becomes one vertex of the patch.
        first, faces = distinct_rows(corners)
        vertex_index, uv_index, normal_index = corners[first].T
        uvs = _look_up(all_uvs, uv_index)
        if uvs is not None:  # OBJ measures v from the bottom of a texture.
            uvs = uvs * (1, -1) + (0, 1)
        colors = None if colored is None else opaque(colored[vertex_index, 3:])
        patch = Patch(vertices[vertex_index], faces.reshape(-1, 3), _look_up(all_normals, normal_index), uvs, colors)
        file.patches.append(_with_material(patch, blocks[contexts[group[0, 0], _MATERIAL_COLUMN]], file))


def _look_up(values: Floats | None, indices: Ints) -> Floats | None:
    """Return the values at these indices, or None if any of them is missing."""
    if values is not None and 0 <= indices.min() <= indices.max() < len(values):
        return values[indices]
    return None


def _with_material(patch: Patch, block: str | None, file: MeshFile) -> Patch:
    if block is None:
        return patch
    parsed = _parse_material(block, file, textured=patch.uvs is not None)
    colors = np.tile(parsed.color, (len(patch.vertices), 1)) if patch.colors is None else patch.colors
    return replace(patch, colors=colors, metallic=parsed.metallic, roughness=parsed.roughness, material=parsed.material)


def _library_names(line: str) -> list[str]:
    several = re.findall(r"(?i)\S.*?\.mtl(?=\s|$)", line)  # A name may have spaces in it.
    return several if len(several) > 1 else [line]


def _material_blocks(libraries: list[str], used: set[str], file: MeshFile) -> dict[str, str]:
    """Return the text of each material, by name.

    A missing library is reported only if a face needs a material from it.
    """
    blocks: dict[str, str] = {}
    warnings = []
    for name in libraries:
        try:
            text = decode(file.read_beside(name, 10 * MEGABYTE))
        except MeshError as refusal:
            warnings.append(f"its colours are left out: {str(refusal).rstrip('.')}")
            continue
        found = re.findall(r"(?ims)^[ \t]*newmtl[ \t]+([^\n]*)(.*?)(?=^[ \t]*newmtl|\Z)", text)
        blocks |= {title.strip(): block for title, block in found}
    if used - blocks.keys():
        file.warnings += warnings
    return blocks


def _parse_material(block: str, file: MeshFile, textured: bool) -> _MtlMaterial:
    """Parse an MTL material. Its textures are loaded only if `textured`, when the faces have texture coordinates."""
    given = {word.lower(): rest.strip() for word, rest in re.findall(r"(?m)^[ \t]*(\w+)[ \t]+(.*)", block)}

    def numbers(word: str, *default: float) -> Floats:
        """Return the numbers after a keyword, or the defaults if they are missing or malformed."""
        found = _optional_numbers([given[word]] if word in given else [], len(default))
        return np.array(default) if found is None else np.nan_to_num(found[0]).clip(0, 1e4)

    names = {role: _TEXTURE_OPTIONS.sub("", given[word]) for word, role in _TEXTURES.items() if word in given}
    textures = {role: texture for role, name in names.items() if textured and (texture := file.texture(name))}
    color = np.ones(3) if "color" in textures else to_srgb(numbers("kd", 0.8, 0.8, 0.8))
    opacity = min(float(numbers("d", 1)[0]), 1) or 1.0  # Zero would hide the body, so it is taken as opaque.
    shininess = float(numbers("ns", 30)[0])
    phong_roughness = (2 / (shininess + 2)) ** 0.25  # This gives a highlight as wide as Phong's.
    roughness = min(float(numbers("pr", phong_roughness)[0]), 1)
    metallic = min(float(numbers("pm", 0)[0]), 1)
    glow = 1.0 if "emission" in textures else 0.0
    emission = tuple(numbers("ke", glow, glow, glow).tolist())
    material = replace(PLAIN, textures=textures, emission=emission, blended=opacity < 1)
    return _MtlMaterial(np.r_[color, opacity], metallic, roughness, material)
