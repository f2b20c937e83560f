"""From a scene back to the keys of a slide that shows it."""

from ..formats import keys
from ..formats.files import reference_to
from ..formats.table import Document
from ..kinds import KINDS
from ..physics.torques import APPLIED
from .library import is_toml, scene_at
from .scene import KEYS, Scene
from .talk import LATEST
from .write import document_of, inherited


def slide_keys(scene: Scene, time: float, slow_flips: bool) -> Document:
    """It opens on this scene at this time, told as changes to the scene's file."""
    now = _spelt_out(scene)
    # A mesh or a log is too slow to read again, so all of its set-up is written.
    then = _spelt_out(scene_at(scene.path, known=scene.lanes)) if is_toml(scene.path) else {}
    own_keys: Document = {key: now.pop(key) for key in ("models", "show", "speed", "camera") if key in now}
    if path := now.pop("camera_path"):
        own_keys["camera_path"] = path
    slide: Document = {"scene": reference_to(scene.path, "scenes", None), "caption": "", **own_keys}
    slide |= {"start_at": round(min(time, LATEST), 3), "slow_flips": slow_flips}
    removed = {kind.name: False for kind in KINDS if kind.name in then and not kind.most_rows}
    for name in ("position", "velocity"):
        if name in then.get("start", {}) and "start" in now:
            now["start"].setdefault(name, False)
    if changes := {key: value for key, value in (removed | now).items() if value != then.get(key)}:
        slide["set"] = changes
    return slide


def _spelt_out(scene: Scene) -> Document:
    """With every default written, because `set` can replace a key but cannot remove one."""
    setup = scene.setup
    document = {**document_of(scene), **keys.written(scene, defaults=True), "rate": setup.rate}
    document["torque"] = {kind.key: kind.off for kind in APPLIED} | document.get("torque", {})
    document = {"pulse": []} | {kind.name: [] for kind in KINDS if kind.most_rows} | document
    if setup.start:
        document["start"]["units"] = setup.start.units
    if setup.body and not setup.body.mesh:
        document["body"].setdefault("shape", "")
    for kind in KINDS:
        if setup[kind.name] and not kind.most_rows:
            document[kind.name] = keys.written(setup[kind.name], defaults=True)
    return keys.merged(KEYS, document, inherited(scene))
