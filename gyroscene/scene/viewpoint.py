"""Describes where the camera stands, and the path that it may fly."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from math import remainder
from typing import NamedTuple

from ..formats import keys
from ..formats.keys import Codec, key
from ..formats.table import Document, Table
from ..physics.rotation import ZERO, Vec

MOST_WAYPOINTS = 1000
_LEAST_SECONDS_APART = 1e-6  # Two waypoints must be at least this far apart in time.


@dataclass(frozen=True)
class Viewpoint:
    """A viewpoint places the camera round its target, in body radii. At azimuth 0 the camera looks along +Y."""

    target: Vec = key(keys.vector(-100, 100), ZERO)
    azimuth_deg: float = key(keys.number(-1e6, 1e6), 30.0)
    elevation_deg: float = key(keys.number(-90, 90), 15.0)
    distance: float = key(keys.number(0.1, 100), 5.0)
    follow: str = key(keys.one_of("frame", ("world", "body", "orbit", "flight", "stand")), "world")

    @property
    def numbers(self) -> tuple[float, ...]:
        return (*self.target, self.azimuth_deg, self.elevation_deg, self.distance)

    def with_numbers(self, numbers: list[float]) -> "Viewpoint":
        x, y, z, azimuth, elevation, distance = numbers
        return Viewpoint((x, y, z), azimuth, elevation, distance, self.follow)

    def near(self, other: "Viewpoint") -> "Viewpoint":
        """Return the same view, with whole turns added to bring its azimuth nearest to the other's."""
        return replace(self, azimuth_deg=other.azimuth_deg + remainder(self.azimuth_deg - other.azimuth_deg, 360))


VIEWS = {
    "home": Viewpoint(),
    "front": Viewpoint(azimuth_deg=0.0, elevation_deg=0.0),
    "side": Viewpoint(azimuth_deg=90.0, elevation_deg=0.0),
    "top": Viewpoint(azimuth_deg=0.0, elevation_deg=89.9),
    "ride": Viewpoint(azimuth_deg=148.0, elevation_deg=24.0, follow="body"),
    "orbit": Viewpoint(azimuth_deg=12.0, elevation_deg=21.0, follow="orbit"),
    "flight": Viewpoint(azimuth_deg=14.0, elevation_deg=12.0, follow="flight"),
    "stand": Viewpoint(elevation_deg=35.0, follow="stand"),
    "field": Viewpoint(azimuth_deg=0.0, elevation_deg=52.0),
}


class Waypoint(NamedTuple):
    at: float  # The simulated time, in s.
    view: Viewpoint


CameraPath = tuple[Waypoint, ...]


def view_along(path: CameraPath, time: float) -> Viewpoint:
    """Return the view at this time on a monotone cubic, which meets every waypoint and never overshoots one."""
    after = bisect_right(path, time, key=lambda waypoint: waypoint.at)
    if not 0 < after < len(path):  # Before the path or after it, the camera waits at the nearer end.
        return path[max(after - 1, 0)].view
    start, end = path[after - 1], path[after]
    seconds = end.at - start.at
    s = (time - start.at) / seconds
    rows = zip(start.view.numbers, end.view.numbers, _slopes(path, after - 1), _slopes(path, after), strict=True)
    # Each number follows the cubic Hermite curve from a with slope u to b with slope v, as s goes from 0 to 1.
    return start.view.with_numbers(
        [a + (b - a) * s * s * (3 - 2 * s) + seconds * s * (1 - s) * ((1 - s) * u - s * v) for a, b, u, v in rows]
    )


def _slopes(path: CameraPath, index: int) -> list[float]:
    """Return the slopes at a waypoint: the harmonic mean of those on either side, or zero at an end or an extreme."""
    if index in (0, len(path) - 1):
        return [0.0] * len(path[0].view.numbers)
    before, after = (
        [(b - a) / (end.at - start.at) for a, b in zip(start.view.numbers, end.view.numbers, strict=True)]
        for start, end in pairwise(path[index - 1 : index + 2])
    )
    return [2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in zip(before, after, strict=True)]


def _read_camera(table: Table, name: str) -> str | Viewpoint:
    if isinstance(table.raw(name), dict):
        return keys.read(Viewpoint, table.table(name, keys.keys_of(Viewpoint)))
    return table.name(name, "view", VIEWS)


def _write_camera(camera: str | Viewpoint, _: object) -> str | Document:
    return camera if isinstance(camera, str) else keys.written(camera, defaults=True)


def _read_path(table: Table, name: str) -> CameraPath:
    """Read a camera's waypoints. Each starts from its named view or the default one, and its own keys override that."""
    path: list[Waypoint] = []
    for row in table.tables(name, ("at", "view", *keys.keys_of(Viewpoint)), MOST_WAYPOINTS, least=0):
        at = row.number("at", low=0, high=1e9)
        view = Viewpoint()
        if path and at < path[-1].at + _LEAST_SECONDS_APART:
            raise row.error("at", f"each key must come after the one before, at {path[-1].at:g} s. Put them in order.")
        if "view" in row:  # A named view is reached the short way round, and an azimuth as it is written.
            view = VIEWS[row.name("view", "view", VIEWS)]
            view = view.near(path[-1].view) if path else view
        path.append(Waypoint(at, keys.read(Viewpoint, row, **vars(view))))
    return tuple(path)


CAMERA = Codec(_read_camera, _write_camera)
CAMERA_PATH = Codec(_read_path, lambda path, _: [{"at": at, **keys.written(view)} for at, view in path])
