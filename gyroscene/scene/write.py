"""Writes a scene back as a document, for saving it or for changing it through the reader."""

from dataclasses import replace
from pathlib import Path

from ..formats import keys
from ..formats.table import FORMAT, Document, Table, toml_text
from ..formats.writing import write_text
from .description import with_valid_description
from .scene import KEYS, TOP_KEYS, Scene, defaults_for, read_scene


def document_of(scene: Scene, folder: Path | None = None) -> Document:
    """Return the scene as a TOML document. Paths are relative to `folder`, or whole if there is none."""
    # A key whose default the kinds choose is always written, since leaving it out would bring back their choice.
    spelt_out = {name: KEYS[name].codec.write(getattr(scene, name), folder) for name in defaults_for(scene.setup)}
    if any(measures.curves for measures in scene.measures.values()):  # With no `plot`, the curves would be plotted.
        spelt_out["plot"] = scene.plot
    return {"format": FORMAT, **keys.written(scene, folder), **spelt_out, **keys.written(scene.setup, folder)}


def save_scene(scene: Scene, path: Path) -> None:
    write_text(path, toml_text(document_of(scene, path.parent)))


def with_changes(
    scene: Scene, changes: Document, source: str, prefix: str = "", folder: Path = Path(), reread: bool = False
) -> Scene:
    """Return the scene with some keys changed, and checked like a file. A value of None removes its key.

    The files that its lanes name are not read again, unless `reread` is set.
    """
    document = document_of(scene)
    changes = keys.tidied(changes)
    # New models replace the lanes, so a table that only the lanes had is taken from the first lane.
    if "models" in changes:
        first = keys.written(scene.lanes[0].spec)
        document = {name: first[name] for name in ("body", "start") if name in first} | document
    # A new shape keeps the mass and the pivot that the old shape supplied, so those are first written out as keys.
    if isinstance(body := changes.get("body"), dict) and keys.tidied(body).keys() & {"shape", "mesh"}:
        document = keys.merged(KEYS, document, keys_from_the_shape(scene))
    table = Table(keys.merged(KEYS, document, changes), source, TOP_KEYS, prefix, folder)
    known_lanes = () if reread else scene.lanes
    edited = read_scene(table, scene.path, known_lanes, scene.flights)
    return edited if "description" in changes else with_valid_description(edited, scene)


def with_code_reread(scene: Scene) -> Scene:
    """Return the scene with its Python models read again from their files."""
    known = [
        replace(lane, spec=replace(lane.spec, loaded=None)) if lane.spec.model.code else lane for lane in scene.lanes
    ]
    reread = read_scene(Table(document_of(scene), str(scene.path), TOP_KEYS), scene.path, known, scene.flights)
    return replace(reread, original=scene.original)


def keys_from_the_shape(scene: Scene) -> Document:
    """Return the mass and any pivot that the scene's shape supplied, which stay when the shape is swapped."""
    sharing = [lane for lane in scene.lanes if not lane.spec.body]
    found: Document = {"body": {"mass": sharing[0].body.mass}} if sharing else {}
    if len(sharing) == len(scene.lanes):
        for lane in sharing:
            if lane.tables["pivot"] and not lane.spec["pivot"]:
                found.setdefault("pivot", {"center_of_mass": lane.body.center_of_mass})
    return found
