"""Writes a scene as the keys of a slide that shows it."""

from ..formats import keys
from ..formats.files import reference_to
from ..formats.table import Document
from ..kinds import KINDS
from ..physics.torques import APPLIED
from .lane_overrides import override_warnings, routed_to_lanes
from .library import is_toml, scene_at
from .scene import KEYS, Scene
from .talk import LATEST
from .write import document_of, keys_from_the_shape

_OWN_KEYS = ("models", "show", "speed", "camera")
"""A slide gives these keys directly, and not in its `set`."""
_REPLACED_WHOLE = (*_OWN_KEYS, "camera_path", "lane")
"""A slide never has to remove these keys, because one of its other keys takes their place."""


def slide_keys(scene: Scene, time: float, slow_flips: bool) -> Document:
    """Return the keys of a slide that opens on this scene at this time, as changes to the scene's file."""
    edited = _spelt_out(scene)
    # A mesh or a log is too slow to read again, so all of its set-up is written.
    original = _spelt_out(scene_at(scene.path, known=scene.lanes)) if is_toml(scene.path) else {}
    own_keys: Document = {key: edited.pop(key) for key in _OWN_KEYS if key in edited}
    if path := edited.pop("camera_path"):
        own_keys["camera_path"] = path
    slide: Document = {"scene": reference_to(scene.path, "scenes", None), "caption": "", **own_keys}
    slide |= {"start_at": round(min(time, LATEST), 3), "slow_flips": slow_flips}
    if changes := _differences(original, edited):
        if "lane" in edited and _would_meet_an_override(scene, changes):
            changes["lane"] = edited["lane"]  # The lanes then stay exactly as the view has them.
        slide["set"] = changes
    return slide


def _differences(original: Document, edited: Document) -> Document:
    """Return the `set` that turns one scene into the other. It gives `false` for each key that was removed."""
    changes: Document = {}
    for name, value in edited.items():
        if value == (old := original.get(name)):
            continue
        changes[name] = value
        if isinstance(value, dict) and isinstance(old, dict):
            changes[name] = value | {key: False for key in old if key not in value}
    return changes | {name: False for name in original if name not in edited and name not in _REPLACED_WHOLE}


def _would_meet_an_override(scene: Scene, changes: Document) -> bool:
    """Return whether any lane has its own value for something that these changes set."""
    return routed_to_lanes(scene.setup, changes) != changes or bool(override_warnings(scene.setup, changes))


def _spelt_out(scene: Scene) -> Document:
    """Return the scene's keys with every default written, because `set` can remove only a key that has none."""
    setup = scene.setup
    document = {**document_of(scene), **keys.written(scene, defaults=True), "rate": setup.rate}
    document["description"] = (scene.original or scene).description  # The slide drops it by the same rule as the view.
    document["torque"] = {kind.key: kind.off for kind in APPLIED} | document.get("torque", {})
    # A kind with `most_rows` is written as a list of tables, whose default is the empty list.
    no_rows: Document = {"pulse": []} | {kind.name: [] for kind in KINDS if kind.most_rows}
    document = no_rows | document
    if setup.start:
        document["start"]["units"] = setup.start.units
    if setup.body and not setup.body.mesh:
        document["body"].setdefault("shape", "")
    for kind in KINDS:
        if setup[kind.name] and not kind.most_rows:
            document[kind.name] = keys.written(setup[kind.name], defaults=True)
    return keys.merged(KEYS, document, keys_from_the_shape(scene))
