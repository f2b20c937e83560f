"""From a scene back to a document, for saving it or for changing it through the reader."""

from pathlib import Path

from ..formats.files import reference_to, write_text
from ..formats.table import FORMAT, Document, Table, toml_text
from ..physics.angles import ANGLE_NAMES
from .read import TOP_KEYS, read_scene
from .scene import Body, LaneSpec, Scene, Torque

# Setting a key drops those that could not stand beside it.
_DISPLACES = {
    "models": ("lane",),
    "lane": ("models",),
    "omega": ("rates",),
    "rates": ("omega", "orientation"),
    "orientation": ("angles_deg", "rates"),
    "angles_deg": ("orientation",),
    "shape": ("mesh", "units", "inertia"),
    "mesh": ("shape", "units", "inertia"),
}


def document_of(scene: Scene, folder: Path | None = None) -> Document:
    """Paths are written relative to `folder`, or in full."""
    plain = all(lane == LaneSpec(lane.model_name, lane.model_name) for lane in scene.lanes)
    start = {
        key: dict(zip(ANGLE_NAMES, value, strict=True)) if key in ("angles_deg", "rates") else value
        for key, value in scene.start._asdict().items()
        if value is not None
    }
    center = scene.body.center_of_mass
    document = {
        "format": FORMAT,
        "title": scene.title,
        "description": scene.description or None,
        "group": scene.group or None,
        "models": [lane.name for lane in scene.lanes] if plain else None,
        "rate": scene.rate,
        "speed": scene.speed,
        "show": list(scene.show),
        "plot": scene.plot,
        "camera": scene.camera if isinstance(scene.camera, str) else scene.camera._asdict(),
        "body": _body(scene.body, folder),
        "start": start,
        "torque": None if scene.torque == Torque() else scene.torque._asdict(),
        "pivot": None if center is None else {"center_of_mass": center, "gravity": scene.gravity},
        "lane": None if plain else list(map(lane_document, scene.lanes)),
    }
    return _given(document)


def _given(document: Document) -> Document:
    return {key: value for key, value in document.items() if value is not None}


def _body(body: Body, folder: Path | None) -> Document:
    document: Document = {"inertia": body.given_inertia}
    if shape := body.shape:
        reference = reference_to(shape.path, "models", folder)
        document |= {"mesh": reference, "units": shape.units} if shape.is_mesh else {"shape": reference}
    return _given(document | {"mass": body.mass})


def lane_document(lane: LaneSpec) -> Document:
    substeps = lane.substeps if lane.substeps > 1 else None
    return _given(
        {
            "model": lane.model_name,
            "name": lane.name,
            "title": lane.title or None,
            "substeps": substeps,
            "omega": lane.omega,
        }
    )


def save_scene(scene: Scene, path: Path) -> None:
    write_text(path, toml_text(document_of(scene, path.parent)))


def with_changes(scene: Scene, changes: Document, source: str, prefix: str = "", folder: Path = Path()) -> Scene:
    """The scene with some keys changed, and checked like a file. A value of None removes its key."""
    table = Table(_merged(document_of(scene), changes), source, TOP_KEYS, prefix)
    return read_scene(table, scene.path, folder, scene.body)


def _merged(document: Document, changes: Document) -> Document:
    changes = {key.strip().lower(): value for key, value in changes.items()}
    displaced = {other for key in changes for other in _DISPLACES.get(key, ())}
    merged = {key: value for key, value in document.items() if key not in displaced}
    for key, value in changes.items():
        old = merged.get(key)
        merged[key] = _merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return _given(merged)
