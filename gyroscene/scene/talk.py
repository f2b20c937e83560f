"""Reads talks. Every slide is resolved to a whole scene before the first is shown."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..formats.errors import InputError, choose
from ..formats.files import assets, bundled, is_path, locate, user_path
from ..formats.table import Table, parse_toml, read_document, read_toml
from ..kinds.combined import SECTIONS
from ..words.checks import NO_EXTRA
from ..words.macros import Macros, defined_in
from ..words.markup import has_maths, is_simple
from .lane_overrides import override_warnings, routed_to_lanes
from .library import fit_for_picture, is_toml, open_scene, scene_at
from .scene import TOP_KEYS, Scene
from .slide_words import SlideWords, read_words
from .write import with_changes

DEFAULT_TALK = "game-physics"
LATEST = 600.0
"""No `start_at` or `pause_at` may be later than this many simulated seconds."""

_OVERRIDES = ("models", "show", "speed", "camera", "camera_path", "backdrop", "plot", "watch", "layout", "readouts")
VIEW_KEYS = ("scene", "start_at", "slow_flips", "set", *_OVERRIDES)
WORD_KEYS = ("title", "text", "caption", "notes", "image")
SLIDE_KEYS = (*VIEW_KEYS, *WORD_KEYS, "pause_at", "still_at", "equations", "reveal", "stage", "headings")
MOST_SLIDES = 500


@dataclass(frozen=True)
class Slide:
    scene: Scene
    fresh: bool  # Whether the slide starts a new run, and does not continue the previous slide's.
    words: SlideWords
    start_at: float
    pause_at: tuple[float, ...]
    still_at: float | None  # The simulated time of the slide's picture in a handout.
    slow_flips: bool
    equations: tuple[str, ...]
    reveal: bool
    reveals_after: bool  # Whether nothing is revealed until the last pause.
    headings: bool
    keys: frozenset[str]  # The keys that the slide gives.
    written: str  # The slide's table as the file gave it, by which the slide is found again after an edit.
    set_warnings: tuple[str, ...]  # The warnings about lanes that the slide's `set` does not reach.

    @property
    def stage(self) -> bool:
        """Return whether the slide shows the 3D stage, and not only words."""
        return not self.words.page.alone

    @property
    def large_plot(self) -> bool:
        return "plot" in self.keys

    @property
    def sets_the_view(self) -> bool:
        """Return False for a slide that has only words, and so leaves the view as it was."""
        return self.stage or bool(self.keys.intersection((*VIEW_KEYS, "equations")))

    @property
    def resource_key(self) -> tuple[object, ...]:
        """Return a key that is equal for slides that need the same shaders, meshes, fonts and pictures."""
        lanes = tuple((id(lane.body.figure), lane.spec.reference) for lane in self.scene.lanes)
        # A caption counts only if it needs text shaping or has a formula.
        shaped = not is_simple(self.words.caption) or has_maths(self.words.caption)
        words = (self.words.page[:4], self.words.picture, shaped and self.words.caption)
        return (
            lanes,
            self.scene.backdrop,
            self.scene.overlays,
            self.scene.plot,
            self.equations,
            self.large_plot,
            words,
        )


@dataclass(frozen=True)
class Talk:
    title: str
    slides: tuple[Slide, ...]
    path: Path = field(compare=False)
    source: str = field(compare=False)  # The talk's TOML text.

    @property
    def files(self) -> tuple[Path, ...]:
        pictures = (slide.words.picture.path for slide in self.slides if slide.words.picture)
        scene_files = (file for slide in self.slides for file in slide.scene.files)
        return (self.path, *dict.fromkeys((*scene_files, *pictures)))

    @property
    def warnings(self) -> tuple[str, ...]:
        """Return all the slides' warnings. The one about a missing optional package is given only once."""
        found = [warning for slide in self.slides for warning in (*slide.words.warnings, *slide.set_warnings)]
        about_the_extra = [warning for warning in found if warning.endswith(NO_EXTRA)]
        return (*about_the_extra[:1], *(warning for warning in found if not warning.endswith(NO_EXTRA)))


def talk_named(reference: str) -> Path | None:
    """Return the path of the talk that this reference names, or None if it names a scene."""
    if is_path(reference):
        path = user_path(reference)
        could_be_a_talk = path.suffix.lower() in (".toml", ".txt", "") and is_toml(path)
        return path if could_be_a_talk and "slide" in map(str.lower, read_document(path)) else None
    name = choose("scene or talk", reference, bundled("scenes") + bundled("talks"))
    return assets("talks") / f"{name}.toml" if name in bundled("talks") else None


def read_talk(
    path: Path, source: str | None = None, lenient: bool = False, scenes: dict[Path, Scene] | None = None
) -> Talk:
    """Read a talk from its file, or from `source` if that is given.

    With `lenient`, the talk opens despite problems with its words. A file in `scenes` is not read again.
    """
    source = read_toml(path) if source is None else source
    scenes = {} if scenes is None else scenes
    table = _read_top_table(source, path)
    macros = _read_macros(table)
    slides: list[Slide] = []
    base: Scene | None = None  # The scene that the next slide changes. It is None until a slide names a scene.
    for number, row in enumerate(table.tables("slide", SLIDE_KEYS, MOST_SLIDES), 1):
        if "scene" in row:
            base = _named_scene(row, scenes)
        elif base is None and row.flag("stage", True):
            raise row.expected("scene", 'a scene for the first slide with a stage, such as scene = "flip"')
        # A slide of words that comes before the first scene is given a stand-in scene, which is never shown.
        slide = _read_slide(row, base or open_scene("flip"), f"slide {number}, ", macros, first=not slides)
        if slide.words.problems and not lenient:
            raise slide.words.problems[0]
        slides.append(slide)
        if base:
            base = slide.scene
    return Talk(table.text("title", path.stem), tuple(slides), path, source)


def with_words(talk: Talk, source: str, index: int) -> Talk:
    """Return the talk after an edit to one slide's words alone. This is quick enough to follow each keystroke."""
    table = _read_top_table(source, talk.path)
    row = table.tables("slide", SLIDE_KEYS, MOST_SLIDES)[index]
    old = talk.slides[index]
    slide = replace(
        old, words=read_words(row, old.scene, bool(old.equations), _read_macros(table)), written=_written(row)
    )
    return replace(talk, slides=(*talk.slides[:index], slide, *talk.slides[index + 1 :]), source=source)


def with_title(talk: Talk, source: str) -> Talk:
    """Return the talk after an edit to its title alone."""
    return replace(talk, title=_read_top_table(source, talk.path).text("title", talk.path.stem), source=source)


def _read_top_table(source: str, path: Path) -> Table:
    document = parse_toml(source, path)
    if "body" in map(str.lower, document):
        raise InputError(f"{path}: this is a scene, not a talk. Open it with `run`, or name it in a [[slide]].")
    return Table(document, str(path), ("format", "title", "macros", "slide"), folder=path.parent)


def _read_macros(table: Table) -> Macros:
    preamble = table.text("macros", "")
    try:
        return defined_in(preamble)
    except InputError as error:
        raise table.error("macros", f"{error}.") from None


def _named_scene(row: Table, scenes: dict[Path, Scene]) -> Scene:
    path = locate(row.text("scene"), "scene", "scenes", row.folder, row.where("scene"))
    if path not in scenes:
        try:
            scenes[path] = scene_at(path)
        except InputError as error:
            raise row.error("scene", str(error)) from None
    return scenes[path]


def _written(row: Table) -> str:
    return repr([(key, row.raw(key)) for key in SLIDE_KEYS if key in row])


def _with_set(row: Table, base: Scene, prefix: str) -> tuple[Scene, tuple[str, ...]]:
    """Return the scene after the slide's `set`, and a warning for each change that does not reach some lane."""
    row.table("set", TOP_KEYS)  # This is called only to refuse a `set` that is not a table of known keys.
    # The slide's models replace the scene's, so `set` is first checked with the default models.
    changes = dict(row.raw("set", {}))
    if "models" in row and "set" in row:
        changes["models"] = None
    if not changes:
        return base, ()
    changed = partial(with_changes, base, source=row.source, prefix=prefix + "set.", folder=row.folder)
    problems = {f"set.{key}": problem for key, problem in override_warnings(base.setup, changes).items()}
    try:
        scene = changed(routed_to_lanes(base.setup, changes))
    except InputError as error:
        scene = changed(changes)  # This fails too, unless the change suits the scene and only the lanes refuse it.
        problems["set"] = (
            "the lanes keep their own tables, because they cannot run with this change. To replace the lanes, give "
            f"models or set.lane. With the change: {error.key.removeprefix(prefix)}: {error.problem or error}"
        )
    return scene, tuple(str(row.error(key, problem)) for key, problem in problems.items())


def _read_reveal(row: Table) -> str:
    """Read a slide's `reveal` key, and return "no", "first" or "after"."""
    given = row.raw("reveal", False)
    if isinstance(given, str) and given.strip().lower() == "after":
        return "after"
    if not isinstance(given, bool):
        raise row.expected("reveal", 'true, false or "after"')
    return "first" if given else "no"


def _needs_headings(scene: Scene) -> bool:
    """Return False for a lone, untitled lane under Euler's equations, which is being compared with nothing."""
    (first, *others) = (lane.spec for lane in scene.lanes)
    return bool(others or first.title or first.model_name != "euler")


def _read_slide(row: Table, base: Scene, prefix: str, macros: Macros, first: bool) -> Slide:
    """Read a slide, whose scene is `base` with the slide's changes. `prefix` begins each key in an error message."""
    scene, set_warnings = _with_set(row, base, prefix)
    scene = with_changes(scene, {key: row.raw(key) for key in _OVERRIDES if key in row}, row.source, prefix, row.folder)
    start_at = row.number("start_at", default=0, low=0, high=LATEST)
    pause_at = row.numbers("pause_at", count=None, default=(), low=0, high=LATEST)
    if any(time < start_at for time in pause_at):
        raise row.error("pause_at", f"a pause comes before start_at, {start_at:g} s. Move it later.")
    still_at = row.number("still_at", low=start_at, high=LATEST) if "still_at" in row else None
    equations = row.names("equations", "section", SECTIONS)
    reveal = _read_reveal(row)
    return Slide(
        scene=fit_for_picture(scene, row.where("models")),
        fresh=first or "scene" in row or not scene.setup.continues(base.setup),
        words=read_words(row, scene, bool(equations), macros),
        start_at=start_at,
        pause_at=tuple(sorted(set(pause_at))) if row.flag("stage", True) else (),
        still_at=still_at,
        slow_flips=row.flag("slow_flips", False),
        equations=equations,
        reveal=reveal != "no",
        reveals_after=reveal == "after",
        headings=row.flag("headings", _needs_headings(scene)),
        keys=frozenset(key for key in SLIDE_KEYS if key in row),
        written=_written(row),
        set_warnings=set_warnings,
    )
