"""A scene: a set-up, and how to show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from ..explain.overlays import OVERLAYS
from ..explain.plots import PLOTS
from ..formats import keys
from ..formats.errors import choose
from ..formats.keys import Codec, key
from ..formats.table import Document, Table
from ..physics.rotation import ZERO, Vec
from .body import Body
from .setup import LaneSetup, Setup, read_setup

MOST_LANES = 4
SPEEDS = (0.001, 1000.0)
PLOT_SPANS = (0.01, 100_000.0)


@dataclass(frozen=True)
class Viewpoint:
    """Lengths are in body radii. At azimuth 0 the camera looks along +Y."""

    target: Vec = key(keys.vector(-100, 100), ZERO)
    azimuth_deg: float = key(keys.number(-1e6, 1e6), 30.0)
    elevation_deg: float = key(keys.number(-90, 90), 15.0)
    distance: float = key(keys.number(0.1, 100), 5.0)
    follow: str = key(keys.one_of("frame", ("world", "body")), "world")


VIEWS = {
    "home": Viewpoint(),
    "front": Viewpoint(azimuth_deg=0.0, elevation_deg=0.0),
    "side": Viewpoint(azimuth_deg=90.0, elevation_deg=0.0),
    "top": Viewpoint(azimuth_deg=0.0, elevation_deg=89.9),
    "ride": Viewpoint(azimuth_deg=148.0, elevation_deg=24.0, follow="body"),
}


def _read_camera(table: Table, name: str) -> str | Viewpoint:
    if isinstance(table.raw(name), dict):
        return keys.read(Viewpoint, table.table(name, keys.keys_of(Viewpoint)))
    return table.name(name, "view", VIEWS)


def _write_camera(camera: str | Viewpoint, _: object) -> str | Document:
    return camera if isinstance(camera, str) else keys.written(camera, defaults=True)


def _read_plot_span(table: Table, name: str) -> float:
    if isinstance(word := table.raw(name), str):
        return {"auto": 0.0, "all": inf}[choose("span", word, ("all", "auto"), table.where(name))]
    return table.number(name, None, *PLOT_SPANS)


_CAMERA = Codec(_read_camera, _write_camera)
_PLOT_SPAN = Codec(_read_plot_span, lambda span, _: {0.0: "auto", inf: "all"}.get(span, span))


@dataclass(frozen=True)
class Scene:
    """Bodies, their starts, and how to show them. Only `title` and `description` are public."""

    setup: Setup
    path: Path = field(compare=False)
    title: str = key(keys.TEXT)
    description: str = key(keys.TEXT, "")
    group: str = key(keys.TEXT, "")
    speed: float = key(keys.number(*SPEEDS), 1.0)
    show: tuple[str, ...] = key(
        keys.some_of("overlay", OVERLAYS), ("axes", "omega", "momentum", "torque", "trail", "plots", "floor")
    )
    plot: str = key(keys.one_of("plot", PLOTS), "omega")
    plot_span: float = key(_PLOT_SPAN, 0.0)  # zero lets the motion decide
    camera: str | Viewpoint = key(_CAMERA, "home")

    @property
    def lanes(self) -> tuple[LaneSetup, ...]:
        return self.setup.lanes

    @property
    def viewpoint(self) -> Viewpoint:
        return VIEWS[self.camera] if isinstance(self.camera, str) else self.camera

    @property
    def files(self) -> tuple[Path, ...]:
        return (
            self.path,
            *dict.fromkeys(file for body in self.setup.bodies if body.shape for file in body.shape.files),
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(warning for lane in self.lanes for warning in lane.warnings))


KEYS = keys.keys_of(Scene) | keys.keys_of(Setup)
TOP_KEYS = ("format", *KEYS)


def read_scene(table: Table, path: Path, known: Sequence[Body] = ()) -> Scene:
    """Files, flags, slides and sliders all come through here. The file of a `known` body is not read again."""
    return keys.read(Scene, table, setup=read_setup(table, known), path=path, title=path.stem)
