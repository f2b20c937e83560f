"""Talks: slides, each resolved to a whole scene before the first is shown."""

from dataclasses import dataclass, field
from pathlib import Path

from ..explain.equations import SECTIONS
from ..formats import keys
from ..formats.errors import InputError
from ..formats.files import locate, reference_to
from ..formats.table import Document, Table, read_document, toml_text
from ..physics.torques import APPLIED
from .library import fit_for_picture, is_toml, scene_at
from .scene import KEYS, TOP_KEYS, Scene
from .write import document_of, inherited, with_changes

DEFAULT_TALK = "game-physics"
LATEST = 600.0
"""The latest `start_at` or `pause_at`, in simulated seconds."""

_OVERRIDES = ("models", "show", "speed", "camera", "camera_path", "backdrop", "plot")
_SLIDE_KEYS = ("scene", "caption", "notes", "start_at", "pause_at", "slow_flips", "equations", "set", *_OVERRIDES)


@dataclass(frozen=True)
class Slide:
    scene: Scene
    fresh: bool  # False if the run of the slide before goes on
    caption: str
    notes: str
    start_at: float
    pause_at: tuple[float, ...]
    slow_flips: bool
    equations: tuple[str, ...]
    large_plot: bool
    text: str  # its table as the file gave it, by which it is found again after an edit

    @property
    def looks(self) -> tuple[object, ...]:
        """Slides that are equal in this need the same shaders, meshes and fonts."""
        lanes = tuple((id(lane.body.figure), lane.spec.reference) for lane in self.scene.lanes)
        return (lanes, self.scene.backdrop, self.scene.show, self.scene.plot, self.equations, self.large_plot)


@dataclass(frozen=True)
class Talk:
    title: str
    slides: tuple[Slide, ...]
    path: Path = field(compare=False)

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, *dict.fromkeys(file for slide in self.slides for file in slide.scene.files))


def is_talk(path: Path) -> bool:
    return "slide" in map(str.lower, read_document(path))


def read_talk(path: Path) -> Talk:
    document = read_document(path)
    if "body" in map(str.lower, document):
        raise InputError(f"{path}: this is a scene, not a talk. Open it with `run`, or name it in a [[slide]].")
    table = Table(document, str(path), ("format", "title", "slide"))
    slides: list[Slide] = []
    scenes: dict[Path, Scene] = {}
    for number, row in enumerate(table.tables("slide", _SLIDE_KEYS, 500), 1):
        if "scene" in row:
            base = _named_scene(row, path.parent, scenes)
        elif slides:
            base = slides[-1].scene
        else:
            raise row.expected("scene", 'a scene for the first slide, such as scene = "flip"')
        slides.append(_slide(row, base, f"slide {number}, ", path.parent))
    return Talk(table.text("title", path.stem), tuple(slides), path)


def _named_scene(row: Table, folder: Path, scenes: dict[Path, Scene]) -> Scene:
    path = locate(row.text("scene"), "scene", "scenes", folder, row.where("scene"))
    if path not in scenes:
        try:
            scenes[path] = scene_at(path)
        except InputError as error:
            raise row.error("scene", str(error)) from None
    return scenes[path]


def _slide(row: Table, base: Scene, prefix: str, folder: Path) -> Slide:
    row.table("set", TOP_KEYS)
    # The slide's models replace the scene's, so `set` is first checked with `euler`, which refuses nothing.
    changes = row.raw("set", {}) | ({"models": ["euler"]} if "models" in row else {})
    scene = with_changes(base, changes, row.source, prefix + "set.", folder)
    scene = with_changes(scene, {key: row.raw(key) for key in _OVERRIDES if key in row}, row.source, prefix, folder)
    start_at = row.number("start_at", 0, 0, LATEST)
    pause_at = row.numbers("pause_at", None, (), 0, LATEST)
    if any(time < start_at for time in pause_at):
        raise row.error("pause_at", f"a pause comes before start_at, {start_at:g} s. Move it later.")
    return Slide(
        scene=fit_for_picture(scene, row.where("models")),
        fresh="scene" in row or not scene.setup.continues(base.setup),
        caption=row.text("caption", ""),
        notes=row.text("notes", ""),
        start_at=start_at,
        pause_at=tuple(sorted(set(pause_at))),
        slow_flips=row.flag("slow_flips", False),
        equations=row.names("equations", "section", SECTIONS),
        large_plot="plot" in row,
        text=repr([(key, row.raw(key)) for key in _SLIDE_KEYS if key in row]),
    )


def slide_text(scene: Scene, time: float, slow_flips: bool) -> str:
    """A [[slide]] that opens on this scene at this time, told as changes to the scene's file."""
    now = _spelt_out(scene)
    # A mesh or a log is too slow to read again, so all of its set-up is written.
    then = _spelt_out(scene_at(scene.path, known=scene.lanes)) if is_toml(scene.path) else {}
    own_keys: Document = {key: now.pop(key) for key in ("models", "show", "speed", "camera") if key in now}
    if path := now.pop("camera_path"):
        own_keys["camera_path"] = path
    slide: Document = {"scene": reference_to(scene.path, "scenes", None), "caption": "", **own_keys}
    slide |= {"start_at": round(min(time, LATEST), 3), "slow_flips": slow_flips}
    removed = {name: False for name in ("damper", "orbit", "axle") if name in then}
    if changes := {key: value for key, value in (removed | now).items() if value != then.get(key)}:
        slide["set"] = changes
    return toml_text({"slide": [slide]})


def _spelt_out(scene: Scene) -> Document:
    """With every default written, because `set` can replace a key but cannot remove one."""
    setup = scene.setup
    document = {**document_of(scene), **keys.written(scene, defaults=True), "rate": setup.rate}
    document["torque"] = {kind.key: kind.off for kind in APPLIED} | document.get("torque", {})
    document = {"pulse": [], "wheel": []} | document
    if setup.start:
        document["start"]["units"] = setup.start.units
    if setup.pivot:
        document["pivot"]["gravity"] = setup.pivot.gravity
    if setup.body and not setup.body.mesh:
        document["body"].setdefault("shape", "")
    if setup.orbit:
        document["orbit"]["eccentricity"] = setup.orbit.eccentricity
    return keys.merged(KEYS, document, inherited(scene))
