"""Defines and reads a scene, which is a set-up together with how to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from pathlib import Path

from ..explain.measures import Measures, column_names
from ..explain.plots import Plot, plot_of_curves
from ..formats import keys
from ..formats.errors import choose, unknown
from ..formats.keys import Codec, key
from ..formats.table import Document, Table
from ..kinds.combined import OVERLAYS, PLOTS
from ..physics.toss.flights import Flight
from .measures import CURVES, MARKERS, CurveTable, MarkerTable, read_curves, read_markers
from .setup import LaneSetup, Setup, read_setup
from .viewpoint import CAMERA, CAMERA_PATH, VIEWS, CameraPath, Viewpoint

MOST_LANES = 4
_USUAL_OVERLAYS = ("axes", "omega", "momentum", "torque", "trail", "plots", "floor")
BACKDROPS = ("studio", "table", "ice", "pool", "orbit", "saturn", "stars")
FLOORLESS = ("orbit", "saturn", "stars")
FLIGHT_MARGIN = 1.15  # A logged toss is played and plotted for this many times the length of its flight.
LAYOUTS = ("split", "abreast", "overlaid")
SPEEDS = (0.001, 1000.0)
PLOT_SPANS = (0.01, 100_000.0)


def _read_plot_span(table: Table, name: str) -> float:
    if isinstance(word := table.raw(name), str):
        return {"auto": 0.0, "all": inf}[choose("span", word, ("all", "auto"), table.where(name))]
    return table.number(name, None, *PLOT_SPANS)


def _read_names(table: Table, name: str) -> tuple[str, ...]:
    names = table.raw(name)
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not all(isinstance(entry, str) for entry in names):
        raise table.expected(name, 'a list of the names of curves, such as ["speed"]')
    return tuple(dict.fromkeys(entry.strip() for entry in names))


_NAMES = Codec(_read_names, lambda names, _: list(names))
_PLOT_SPAN = Codec(_read_plot_span, lambda span, _: {0.0: "auto", inf: "all"}.get(span, span))


@dataclass(frozen=True)
class Scene:
    """A scene holds bodies, their starts, and how to show them. Only `title` and `description` are public."""

    setup: Setup
    path: Path = field(compare=False)
    title: str = key(keys.TEXT)
    description: str = key(keys.TEXT, "")
    group: str = key(keys.TEXT, "")
    topics: str = key(keys.TEXT, "")  # The words of a syllabus, for the gallery's search.
    speed: float = key(keys.number(*SPEEDS), 1.0)
    loop: float | None = key(keys.number(0.01, 1e6), None)  # The simulated seconds after which the scene restarts.
    show: tuple[str, ...] = key(keys.some_of("overlay", OVERLAYS), _USUAL_OVERLAYS)
    plot: str = key(keys.one_of("plot", PLOTS), "omega")
    plot_span: float = key(_PLOT_SPAN, 0.0)  # The plot's span, in s. Zero lets the motion decide.
    camera: str | Viewpoint = key(CAMERA, "home", displaces=("camera_path",))
    camera_path: CameraPath = key(CAMERA_PATH, ())
    backdrop: str = key(keys.one_of("backdrop", BACKDROPS), "studio")
    layout: str = key(keys.one_of("layout", LAYOUTS), "split")
    markers: tuple[MarkerTable, ...] = key(MARKERS, (), name="marker")
    curves: tuple[CurveTable, ...] = key(CURVES, (), name="curve")
    readouts: tuple[str, ...] = key(_NAMES, ())  # The names of the curves that are shown as large numbers.
    # The markers and curves, by lane name.
    measures: Mapping[str, Measures] = field(default_factory=dict, compare=False)
    flights: tuple[Flight, ...] = field(default=(), compare=False)  # The flights, if the scene was made from a log.
    # The scene that the description was written for, if edits have changed what is simulated.
    original: "Scene | None" = field(default=None, compare=False, repr=False)

    @property
    def lanes(self) -> tuple[LaneSetup, ...]:
        return self.setup.lanes

    @property
    def viewpoint(self) -> Viewpoint:
        return VIEWS[self.camera] if isinstance(self.camera, str) else self.camera

    @property
    def shown_plot(self) -> Plot:
        if self.plot == "curves":
            return plot_of_curves([curve for measures in self.measures.values() for curve in measures.curves])
        return self.setup.plots[self.plot]

    @cached_property
    def overlays(self) -> tuple[str, ...]:
        """Return the overlays in `show`, and those that the scene's markers and layout always bring."""
        overlays = list(self.show)
        if any(measures.markers for measures in self.measures.values()):
            overlays.append("markers")
        if self.layout != "split":
            overlays.append("shared-world")
        return tuple(overlays)

    @property
    def has_a_floor(self) -> bool:
        return "floor" in self.show and self.backdrop not in FLOORLESS

    @property
    def period(self) -> float | None:
        """Return the simulated seconds after which the scene starts again, if it loops or replays a logged toss."""
        flight = self.flight
        return self.loop or (FLIGHT_MARGIN * (flight.end - flight.start) if flight else None)

    @property
    def files(self) -> tuple[Path, ...]:
        return (self.path, *dict.fromkeys(file for lane in self.lanes for file in lane.files))

    @property
    def flight(self) -> Flight | None:
        """Return the logged flight that the scene shows, if there is one."""
        starts = {lane.spec.since for lane in self.lanes}
        return next((flight for flight in self.flights if flight.start in starts), None)

    @property
    def warnings(self) -> tuple[str, ...]:
        notes = self.flight.notes if self.flight else ()
        return (*dict.fromkeys(warning for lane in self.lanes for warning in lane.warnings), *notes)


KEYS = keys.keys_of(Scene) | keys.keys_of(Setup)
TOP_KEYS = ("format", *KEYS)


def read_scene(table: Table, path: Path, known: Sequence[LaneSetup] = (), flights: tuple[Flight, ...] = ()) -> Scene:
    """Read and check a scene. Files, flags, slides and sliders all come through here.

    The files of a `known` lane are not read again.
    """
    setup = read_setup(table, known)
    scene = keys.read(Scene, table, setup=setup, path=path, title=path.stem, flights=flights, **defaults_for(setup))
    a_lane_is_measured = any(lane.spec.markers or lane.spec.curves for lane in setup.lanes)
    is_measured = scene.markers or scene.curves or scene.readouts or a_lane_is_measured
    return _with_measures(scene, table) if is_measured else scene


def _with_measures(scene: Scene, table: Table) -> Scene:
    """Return the scene with each lane's markers and curves. A formula may name a column that any lane has."""
    limb_names = [lane.system.bodies[limb.place].name for lane in scene.lanes for limb in lane.limbs]
    markers = [
        read_markers(scene.markers if lane.spec.markers is None else lane.spec.markers, lane, limb_names, table)
        for lane in scene.lanes
    ]
    state_columns = [name for lane in scene.lanes for name in column_names(lane.system)]
    marker_columns = [name for lane_markers in markers for marker in lane_markers for name in marker.columns]
    columns = list(dict.fromkeys(state_columns + marker_columns))
    measures = {}
    for lane, lane_markers in zip(scene.lanes, markers, strict=True):
        curves = read_curves(scene.curves if lane.spec.curves is None else lane.spec.curves, columns, table)
        measures[lane.spec.name] = Measures(tuple(lane_markers), tuple(curves))
    curve_names = list(dict.fromkeys(curve.name for measured in measures.values() for curve in measured.curves))
    for name in scene.readouts:
        if name not in curve_names:
            raise table.error("readouts", unknown("curve", name, curve_names))
    # A scene that has curves and names no plot shows those curves.
    plots_the_curves = curve_names and "plot" not in table
    return replace(scene, measures=measures, plot="curves" if plots_the_curves else scene.plot)


def defaults_for(setup: Setup) -> Document:
    """Return the defaults that this set-up's kinds choose, such as the overlays and the camera that show them."""
    kinds = dict.fromkeys(kind for lane in setup.lanes for kind in lane.kinds)
    defaults: Document = {}
    for lane in reversed(setup.lanes):  # The first lane has the last word.
        for kind in lane.kinds:
            if kind.display.defaults:
                defaults |= kind.display.defaults(lane)
    if shown := sorted({name for kind in kinds for name in kind.display.shown}):
        usual = ("floor",) if any(kind.display.hides_the_usual for kind in kinds) else _USUAL_OVERLAYS
        defaults["show"] = (*usual, *shown)
    return defaults
