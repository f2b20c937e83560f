"""Reads what a 3MF file would print, allowing for parts that slicers add, cut away or use only as settings.

The word "part" has two meanings here. To the 3MF specification, and in every variable named `part` that is a string, it
is a file inside the zip archive. To a slicer it is a piece of an object, whose role says whether the piece is printed,
is cut away, or only marks a region for some setting.
"""

import io
import zipfile
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from ..booleans import union_minus_cuts
from ..mass import Floats
from ..shape import METRES_PER
from .mesh_file import MOST_BYTES, MeshError, MeshFile, Patch, check_count

_UNITS = {"micron": "um", "millimeter": "mm", "centimeter": "cm", "inch": "in", "foot": "ft", "meter": "m"}
_HARMLESS_EXTENSIONS = ("/core/", "/production/", "/material/", "/trianglesets/")
_HARMLESS_ELEMENTS = {
    *("mesh", "vertices", "vertex", "triangles", "triangle", "components", "component", "metadatagroup", "metadata"),
    *("trianglesets", "triangleset", "ref", "refrange", "alternatives", "alternative"),
}
# These are the roles that slicers give to parts, first in PrusaSlicer's spelling and then in Bambu Studio's.
_PRUSA_PART = "ModelPart"
_BAMBU_PART = "normal_part"
_PRUSA_MODIFIER = "ParameterModifier"
_ADDS = (_PRUSA_PART, _BAMBU_PART)
_CUTS = ("NegativeVolume", "negative_part")
_SETTINGS = (
    _PRUSA_MODIFIER,
    "SupportEnforcer",
    "SupportBlocker",
    "modifier_part",
    "support_enforcer",
    "support_blocker",
)
_CURA_SETTINGS = ("cura:infill_mesh", "cura:cutting_mesh", "cura:anti_overhang_mesh", "cura:support_mesh")
_MOST_PLACEMENTS = 200_000
_MOST_DEPTH = 100  # Components that are nested deeper than this are taken to contain themselves.


class _Placement(NamedTuple):
    """A placement of an object, as a build item or as a component of another object."""

    part: str  # The file in the archive that holds the object.
    number: str  # The object's id.
    matrix: Floats


@dataclass
class _Object:
    vertices: "array[float]" = field(default_factory=lambda: array("d"))
    corners: "array[int]" = field(default_factory=lambda: array("q"))
    components: list[_Placement] = field(default_factory=list)
    printed: bool = True
    refusal: str | None = None


class _Model(NamedTuple):
    units: str
    objects: dict[str, _Object]
    items: list[_Placement]


def read(data: bytes, file: MeshFile) -> None:
    """Add the printed objects of a 3MF file to `file`, merged into one solid, or separately if any has holes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > MOST_BYTES:
            raise MeshError("unpacked, the file is over the limit of 200 MB. Simplify it first.")
        package = _Package(archive, file)
        root = package.model(package.root)
        solids = [solid for item in root.items for solid in package.solids(item)]
    # The specification fills whatever is inside any object, so an overlap counts once.
    file.units = root.units
    file.patches = _merged(solids, []) or solids


def _merged(adds: list[Patch], cuts: list[Patch]) -> list[Patch] | None:
    """Return the union of `adds` with `cuts` subtracted, or None if that needs a closed mesh and a patch has holes."""
    if len(adds) < 2 and not cuts:
        return adds
    add_meshes = [(patch.vertices, patch.faces) for patch in adds]
    cut_meshes = [(patch.vertices, patch.faces) for patch in cuts]
    whole = union_minus_cuts(add_meshes, cut_meshes)
    return [Patch(*whole)] if whole else None


class _Package:
    """The zip archive of a 3MF file, with the models and the slicers' settings inside."""

    def __init__(self, archive: zipfile.ZipFile, file: MeshFile) -> None:
        self._archive = archive
        self._file = file
        self._names = {unquote(name).lower(): name for name in archive.namelist()}
        self._models: dict[str, _Model] = {}
        self._placement_count = 0
        self._triangle_count = 0
        # The archive's relationships say which file holds the main model.
        links = (link for link in self._xml("_rels/.rels") if link.get("Type", "").endswith("/3dmodel"))
        self.root = next((link.attrib["Target"] for link in links), "3D/3dmodel.model")
        drain_files = (actual for name, actual in self._names.items() if "drain_holes" in name)
        if any(b"object_id" in archive.read(name) for name in drain_files):
            raise MeshError(
                "it has a slicer's drain holes, which are not in its mesh. Export the hollowed part as STL."
            )
        # PrusaSlicer divides an object's triangles into volumes, and Bambu Studio gives each component a role.
        self._volumes = {row.get("id"): row.findall("volume") for row in self._xml("Metadata/Slic3r_PE_model.config")}
        self._roles = {
            (row.get("id"), part.get("id")): part.get("subtype", _BAMBU_PART)
            for row in self._xml("Metadata/model_settings.config")
            for part in row.findall("part")
        }

    def _name(self, part: str) -> str | None:
        return self._names.get(unquote(part).lstrip("/").lower())

    def _xml(self, part: str) -> Element:
        name = self._name(part)
        return ElementTree.fromstring(self._archive.read(name)) if name else Element("absent")

    def model(self, part: str) -> _Model:
        name = self._name(part)
        if name is None:
            raise MeshError(f"the file is damaged: it has no part {part[:60]}. Export it again.")
        if name not in self._models:
            with self._archive.open(name) as stream:
                self._models[name] = _parse(stream, part, self._file)
        return self._models[name]

    def solids(self, item: _Placement) -> list[Patch]:
        """Return the solids of a build item. A negative part cuts only its own object."""
        adds: list[Patch] = []
        cuts: list[Patch] = []
        for role, patch in self._parts(item, _PRUSA_PART, depth=0):
            if role not in _ADDS + _CUTS + _SETTINGS:
                raise MeshError(f"it has a part of the type {role[:40]}, which may change the solid. Export it as STL.")
            if role not in _SETTINGS and len(patch.faces):
                patches = adds if role in _ADDS else cuts
                patches.append(patch.without_spare_vertices())
        if not (adds and cuts):
            return adds
        if (whole := _merged(adds, cuts)) is None:
            raise MeshError("it has a negative part, which cannot be cut from a mesh with holes. Export it as STL.")
        return whole

    def _parts(self, placement: _Placement, role: str, depth: int) -> Iterator[tuple[str, Patch]]:
        """Yield the role and the placed triangles of each part of an object, including its components.

        A part has the given `role` unless the slicer's settings give it another. `depth` counts the enclosing objects.
        """
        model = self.model(placement.part)
        self._placement_count += 1
        if depth > _MOST_DEPTH or self._placement_count > _MOST_PLACEMENTS:
            raise MeshError(
                f"its components contain themselves, or are over the limit of {_MOST_PLACEMENTS:,}. Export STL."
            )
        placed_object = model.objects[placement.number]
        if not placed_object.printed:
            return
        if placed_object.refusal:
            raise MeshError(placed_object.refusal)
        self._triangle_count += len(placed_object.corners) // 3
        check_count(self._triangle_count)
        # Yield the object's own triangles, in the main model's units, and divided into volumes if it has them.
        scale = METRES_PER[model.units] / METRES_PER[self.model(self.root).units]
        vertices = scale * np.array(placed_object.vertices).reshape(-1, 3)
        faces = np.array(placed_object.corners).reshape(-1, 3)
        volumes = self._volumes.get(placement.number) if model is self.model(self.root) else None
        if not volumes:
            yield role, Patch(vertices, faces).placed(placement.matrix)
        elif len(faces):
            for volume in volumes:
                span = faces[int(volume.attrib["firstid"]) : int(volume.attrib["lastid"]) + 1]
                yield _volume_role(volume), Patch(vertices, span).placed(placement.matrix)
        for component in placed_object.components:
            component_role = self._roles.get((placement.number, component.number), role)
            yield from self._parts(
                component._replace(matrix=placement.matrix @ component.matrix), component_role, depth + 1
            )


def _volume_role(volume: Element) -> str:
    given = {entry.get("key"): entry.get("value", "") for entry in volume.findall("metadata")}
    default = _PRUSA_MODIFIER if given.get("modifier") == "1" else _PRUSA_PART
    return given.get("volume_type") or default


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _read_placement(element: Element, part: str) -> _Placement:
    given = {_local_name(key): value for key, value in element.attrib.items()}
    matrix = np.eye(4)
    if given.get("transform", "").strip():
        # 3MF lists the three axes and then the translation, which are the matrix's columns.
        matrix[:3] = np.array(given["transform"].split(), float).reshape(4, 3).T
    return _Placement(given.get("path", part), given["objectid"], matrix)


def _marks_a_cura_setting(metadata: Element) -> bool:
    """Return whether this metadata says that Cura uses its object only as a setting, and does not print it."""
    return metadata.get("name") in _CURA_SETTINGS and (metadata.text or "").strip().lower() == "true"


def _new_object(element: Element) -> _Object:
    created = _Object(printed=element.get("type") not in ("support", "solidsupport"))
    for key, value in element.attrib.items():
        if _local_name(key) in ("meshresolution", "modelresolution") and value != "fullres":
            created.refusal = "an object's mesh is only a rough stand-in (lowres). Export it at full resolution."
    return created


def _add_to_object(target: _Object, name: str, element: Element, part: str) -> None:
    """Add an XML element to its object. An unknown element is refused later, and only if the object is printed."""
    given = element.attrib
    if name == "vertex":
        target.vertices.extend((float(given["x"]), float(given["y"]), float(given["z"])))
    elif name == "triangle":
        target.corners.extend((int(given["v1"]), int(given["v2"]), int(given["v3"])))
    elif name == "component":
        target.components.append(_read_placement(element, part))
    elif name not in _HARMLESS_ELEMENTS and not target.refusal:
        target.refusal = f"an object has a <{name[:40]}>, which is not a mesh. Export it as STL."


def _check_extensions(model: Element, prefixes: dict[str, str]) -> None:
    for prefix in model.get("requiredextensions", "").split():
        uri = prefixes.get(prefix, prefix)
        if not any(known in uri for known in _HARMLESS_EXTENSIONS):
            raise MeshError(f"it requires the extension {uri[:100]}, which changes the solid. Export it as STL.")


def _parse(stream: IO[bytes], part: str, file: MeshFile) -> _Model:
    """Parse a model as a stream, since an XML tree of a million triangles would take gigabytes."""
    prefixes: dict[str, str] = {}
    model = _Model("mm", {}, [])
    current = None  # The object whose element is open.
    hidden: list[_Placement] = []  # The items that are marked as not printable, which are used only if all are.
    for event, element in ElementTree.iterparse(stream, ("start-ns", "start", "end")):
        if event == "start-ns":
            prefixes.setdefault(*element)
            continue
        name = _local_name(element.tag)
        if event == "end":
            if current and name == "metadata" and _marks_a_cura_setting(element):
                current.printed = False
            if name == "object":
                current = None
            element.clear()
        elif current:
            _add_to_object(current, name, element, part)
        elif name == "object":
            current = model.objects[element.attrib["id"]] = _new_object(element)
        elif name == "item":
            items = hidden if element.get("printable") in ("0", "false") else model.items
            items.append(_read_placement(element, part))
        elif name == "model":
            model = model._replace(units=_UNITS[element.get("unit", "millimeter")])
            _check_extensions(element, prefixes)
    if hidden and model.items:
        file.warnings.append(f"what is marked as not to be printed ({len(hidden)} of its objects) is left out")
    return model._replace(items=model.items or hidden)
