"""A scene: a set-up, and how to show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from ..explain.plots import Plot
from ..formats import keys
from ..formats.errors import choose
from ..formats.keys import Codec, key
from ..formats.table import Document, Table
from ..kinds.combined import OVERLAYS, PLOTS
from ..physics.toss.flights import Flight
from .setup import LaneSetup, Setup, read_setup
from .viewpoint import CAMERA, CAMERA_PATH, VIEWS, CameraPath, Viewpoint

MOST_LANES = 4
_USUAL_OVERLAYS = ("axes", "omega", "momentum", "torque", "trail", "plots", "floor")
BACKDROPS = ("studio", "table", "orbit", "saturn", "stars")
FLOORLESS = ("orbit", "saturn", "stars")
SPEEDS = (0.001, 1000.0)
PLOT_SPANS = (0.01, 100_000.0)


def _read_plot_span(table: Table, name: str) -> float:
    if isinstance(word := table.raw(name), str):
        return {"auto": 0.0, "all": inf}[choose("span", word, ("all", "auto"), table.where(name))]
    return table.number(name, None, *PLOT_SPANS)


_PLOT_SPAN = Codec(_read_plot_span, lambda span, _: {0.0: "auto", inf: "all"}.get(span, span))


@dataclass(frozen=True)
class Scene:
    """Bodies, their starts, and how to show them. Only `title` and `description` are public."""

    setup: Setup
    path: Path = field(compare=False)
    title: str = key(keys.TEXT)
    description: str = key(keys.TEXT, "")
    group: str = key(keys.TEXT, "")
    topics: str = key(keys.TEXT, "")  # the words of a syllabus, for the gallery's search
    speed: float = key(keys.number(*SPEEDS), 1.0)
    loop: float | None = key(keys.number(0.01, 1e6), None)  # the simulated seconds after which it plays again
    show: tuple[str, ...] = key(keys.some_of("overlay", OVERLAYS), _USUAL_OVERLAYS)
    plot: str = key(keys.one_of("plot", PLOTS), "omega")
    plot_span: float = key(_PLOT_SPAN, 0.0)  # zero lets the motion decide
    camera: str | Viewpoint = key(CAMERA, "home", displaces=("camera_path",))
    camera_path: CameraPath = key(CAMERA_PATH, ())
    backdrop: str = key(keys.one_of("backdrop", BACKDROPS), "studio")
    flights: tuple[Flight, ...] = field(default=(), compare=False)  # if it was made from the log of a toss
    original: "Scene | None" = field(default=None, compare=False, repr=False)  # as described, if edits have changed it

    @property
    def lanes(self) -> tuple[LaneSetup, ...]:
        return self.setup.lanes

    @property
    def viewpoint(self) -> Viewpoint:
        return VIEWS[self.camera] if isinstance(self.camera, str) else self.camera

    @property
    def shown_plot(self) -> Plot:
        return self.setup.plots[self.plot]

    @property
    def has_a_floor(self) -> bool:
        return "floor" in self.show and self.backdrop not in FLOORLESS

    @property
    def period(self) -> float | None:
        """The simulated seconds after which it starts again. A logged toss is over in seconds, so it does too."""
        flight = self.flight
        return self.loop or (1.15 * (flight.end - flight.start) if flight else None)

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, *dict.fromkeys(file for lane in self.lanes for file in lane.files))

    @property
    def flight(self) -> Flight | None:
        """The one that is shown."""
        starts = {lane.spec.since for lane in self.lanes}
        return next((flight for flight in self.flights if flight.start in starts), None)

    @property
    def warnings(self) -> tuple[str, ...]:
        notes = self.flight.notes if self.flight else ()
        return (*dict.fromkeys(warning for lane in self.lanes for warning in lane.warnings), *notes)


KEYS = keys.keys_of(Scene) | keys.keys_of(Setup)
TOP_KEYS = ("format", *KEYS)


def read_scene(table: Table, path: Path, known: Sequence[LaneSetup] = (), flights: tuple[Flight, ...] = ()) -> Scene:
    """Files, flags, slides and sliders all come through here. The files of a `known` lane are not read again."""
    setup = read_setup(table, known)
    return keys.read(Scene, table, setup=setup, path=path, title=path.stem, flights=flights, **suited_to(setup))


def suited_to(setup: Setup) -> Document:
    """The defaults that its kinds change, so that they are seen."""
    kinds = dict.fromkeys(kind for lane in setup.lanes for kind in lane.kinds)
    defaults: Document = {}
    for lane in reversed(setup.lanes):  # The first lane has the last word.
        for kind in lane.kinds:
            defaults |= kind.display.defaults(lane) if kind.display.defaults else {}
    if shown := sorted({name for kind in kinds for name in kind.display.shown}):
        usual = ("floor",) if any(kind.display.hides_the_usual for kind in kinds) else _USUAL_OVERLAYS
        defaults["show"] = (*usual, *shown)
    return defaults
