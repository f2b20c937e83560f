"""The one camera of all the lanes, as plain mathematics. Lengths are in body radii."""

from dataclasses import replace
from math import exp, radians, remainder, sqrt
from typing import NamedTuple

from ..explain.sketch import REACH
from ..physics.rotation import (
    IDENTITY,
    ZERO,
    Quat,
    Vec,
    add,
    conjugate,
    dot,
    length,
    multiply,
    rotation_vector,
    scale,
    to_body,
    to_world,
    turn,
    unit,
)
from ..scene.scene import VIEWS, Viewpoint

Point = tuple[float, float]

_HOME_DISTANCE = VIEWS["home"].distance
_GLIDE, _SNAP = 5.0, 18.0  # how fast the camera closes on its goal: between views, and under the hand
_ORBIT_DEGREES_A_SECOND = 12.0


class Eye(NamedTuple):
    """A pinhole camera. It looks along its own +Y, with +Z up."""

    position: Vec
    q: Quat
    center: Point  # the pixel straight ahead
    focal: float  # in pixels

    def project(self, point: Vec) -> Point | None:
        x, depth, z = to_body(self.q, add(point, self.position, -1))
        if depth < 0.05:
            return None
        return (self.center[0] + self.focal * x / depth, self.center[1] - self.focal * z / depth)

    def ray(self, pixel: Point) -> Vec:
        return unit(to_world(self.q, (pixel[0] - self.center[0], self.focal, self.center[1] - pixel[1])))

    def hit(self, pixel: Point, radius: float) -> Vec | None:
        """The nearest point under this pixel on a sphere round the origin."""
        ray = self.ray(pixel)
        along = -dot(self.position, ray)
        half_chord_squared = radius * radius - dot(self.position, self.position) + along * along
        if half_chord_squared < 0 or along < 0:
            return None
        return add(self.position, ray, along - sqrt(half_chord_squared))


def focal_length(room: float) -> float:
    """From home, everything that a lane draws just fits this many pixels."""
    return max(room, 1.0) / 2 * sqrt(_HOME_DISTANCE**2 - REACH**2) / REACH


def _heading(view: Viewpoint) -> Quat:
    return multiply(turn((0.0, 0.0, radians(view.azimuth_deg))), turn((-radians(view.elevation_deg), 0.0, 0.0)))


def _back(view: Viewpoint) -> Vec:
    """From the target to the eye."""
    return to_world(_heading(view), (0.0, -view.distance, 0.0))


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


class Camera:
    def __init__(self, view: Viewpoint) -> None:
        self.home = self.goal = self.view = view
        self.auto_orbit = False
        self._pace = _GLIDE
        # When the camera gets on or off a body, each lane's leftover turn dies away instead of jumping.
        self._leftovers: dict[int, Vec] = {}
        self._frames: dict[int, Quat] = {}
        self._riding = view.follow == "body"

    def go_to(self, view: Viewpoint) -> None:
        nearest = self.view.azimuth_deg + remainder(view.azimuth_deg - self.view.azimuth_deg, 360)
        self.goal, self._pace, self.auto_orbit = replace(view, azimuth_deg=nearest), _GLIDE, False

    def go_home(self) -> None:
        self.go_to(self.home)

    def _steer(self, view: Viewpoint) -> None:
        x, y, z = (_clamp(part, -100, 100) for part in view.target)
        self.goal, self._pace = replace(view, target=(x, y, z)), _SNAP

    def _turned(self, right_deg: float, up_deg: float) -> Viewpoint:
        elevation = _clamp(self.goal.elevation_deg + up_deg, -89.9, 89.9)
        return replace(self.goal, azimuth_deg=self.goal.azimuth_deg + right_deg, elevation_deg=elevation)

    def orbit(self, right_deg: float, up_deg: float) -> None:
        self._steer(self._turned(right_deg, up_deg))

    def look(self, right_deg: float, up_deg: float) -> None:
        """Turn the head: the eye stays, and the target moves."""
        view = self._turned(-right_deg, -up_deg)
        self._steer(replace(view, target=add(add(self.goal.target, _back(self.goal)), _back(view), -1)))

    def zoom(self, notches: float) -> None:
        self._steer(
            replace(self.goal, distance=_clamp(self.goal.distance * exp(-0.12 * _clamp(notches, -50, 50)), 0.3, 60))
        )

    def move(self, step: Vec) -> None:
        """Right, forward and up, as the camera sees them."""
        self._steer(replace(self.goal, target=add(self.goal.target, to_world(_heading(self.goal), step))))

    @property
    def settled(self) -> bool:
        return self.view == self.goal and not self.auto_orbit and not any(map(any, self._leftovers.values()))

    def update(self, seconds: float) -> None:
        if self.auto_orbit:
            self.goal = self._turned(_ORBIT_DEGREES_A_SECOND * seconds, 0)
        share = 1 - exp(-self._pace * seconds)
        now, goal = (
            (*view.target, view.azimuth_deg, view.elevation_deg, view.distance) for view in (self.view, self.goal)
        )
        x, y, z, azimuth, elevation, distance = (a + share * (b - a) for a, b in zip(now, goal, strict=True))
        close = max(abs(b - a) for a, b in zip(now, goal, strict=True)) < 1e-3
        self.view = self.goal if close else Viewpoint((x, y, z), azimuth, elevation, distance, self.goal.follow)
        for key, leftover in self._leftovers.items():
            self._leftovers[key] = scale(leftover, exp(-_GLIDE * seconds)) if length(leftover) > 1e-4 else ZERO

    def arrive(self) -> None:
        """At once, for a still picture."""
        self.view, self._leftovers, self._frames = self.goal, {}, {}

    def poses(self, bodies: dict[int, Quat]) -> list[tuple[Vec, Quat]]:
        """The eye's position and orientation in each lane, given each lane's key and its body's orientation."""
        riding = self.goal.follow == "body"
        carriers = {key: q if riding else IDENTITY for key, q in bodies.items()}
        if riding != self._riding:
            self._riding = riding
            self._leftovers = {
                key: rotation_vector(multiply(conjugate(q), self._frames.get(key, q))) for key, q in carriers.items()
            }
        self._frames = {key: multiply(q, turn(self._leftovers.get(key, ZERO))) for key, q in carriers.items()}
        position, heading = add(self.view.target, _back(self.view)), _heading(self.view)
        return [(to_world(frame, position), multiply(frame, heading)) for frame in self._frames.values()]
