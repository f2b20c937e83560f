"""Moves the one camera that all the lanes share, as plain mathematics. Lengths are in body radii."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from math import asin, degrees, exp, hypot, inf, radians, sqrt
from typing import NamedTuple

from ..explain.sample import LaneSample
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
from ..scene.scene import Scene
from ..scene.viewpoint import Viewpoint, view_along

Point = tuple[float, float]

# The camera closes on its goal at these rates, in 1/s: between two views, and while the pointer steers it.
_GLIDE_RATE = 5.0
_STEERING_RATE = 18.0
_ORBIT_DEGREES_A_SECOND = 12.0
# The keys fly the camera at this many body radii a second, and its speed changes with this time constant.
_FLIGHT_SPEED = 2.8
_FLIGHT_TIME_CONSTANT = 0.16
# The camera comes no nearer than this to the body's centre, and to the floor.
_NEAREST = 1.15
_HEADROOM = 0.12
_NEAREST_IN_A_FLIGHT = 0.1
_HEADROOM_IN_A_CROWD = 0.02
_STEEPEST_DEG = 89.9
_ROUNDING = 1e-9  # An eye that is past a limit by less than this is left where it is.
# A glide ends when this little is left of the change to or from the wide view, or of a turn in radians.
_LEAST_WIDE_GAP = 1e-3
_LEAST_TURN = 1e-4


class Eye(NamedTuple):
    """An eye is a pinhole camera that looks along its own +Y, with +Z up."""

    position: Vec
    q: Quat
    center: Point  # The pixel that is straight ahead.
    focal: float  # The focal length, in pixels.

    def project(self, point: Vec) -> Point | None:
        """Return the pixel at which this point appears, or None if the point is behind the eye or very near it."""
        x, depth, z = to_body(self.q, add(point, self.position, -1))
        if depth < 0.05:
            return None
        return (self.center[0] + self.focal * x / depth, self.center[1] - self.focal * z / depth)

    def ray(self, pixel: Point) -> Vec:
        return unit(to_world(self.q, (pixel[0] - self.center[0], self.focal, self.center[1] - pixel[1])))

    def hit(self, pixel: Point, radius: float) -> Vec | None:
        """Return the nearest point under this pixel on a sphere round the origin, or None if the ray misses it."""
        ray = self.ray(pixel)
        along = -dot(self.position, ray)
        half_chord_squared = radius * radius - dot(self.position, self.position) + along * along
        if half_chord_squared < 0 or along < 0:
            return None
        return add(self.position, ray, along - sqrt(half_chord_squared))


def _orientation(view: Viewpoint) -> Quat:
    return multiply(turn((0.0, 0.0, radians(view.azimuth_deg))), turn((-radians(view.elevation_deg), 0.0, 0.0)))


def _target_to_eye(view: Viewpoint) -> Vec:
    return to_world(_orientation(view), (0.0, -view.distance, 0.0))


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def _eye_position(view: Viewpoint) -> Vec:
    return add(view.target, _target_to_eye(view))


@lru_cache(maxsize=1)
def _pose_of(view: Viewpoint) -> tuple[Vec, Quat]:
    """Return the eye's position and orientation. Every lane asks for them in every frame."""
    return _eye_position(view), _orientation(view)


def _kept_clear(view: Viewpoint, nearest: float, lowest: float) -> Viewpoint:
    """Return the view, moved aside if need be so that the eye is outside the body's sphere and above the floor."""
    x, y, z = eye = _eye_position(view)
    if length(eye) < nearest - _ROUNDING:
        # Push the eye straight out to the sphere. From the very centre, push it back along its line of sight.
        x, y, z = scale(unit(eye if any(eye) else _target_to_eye(view)), nearest)
    if z < lowest - _ROUNDING:
        # Lift the eye to the lowest height, and keep it outside the circle in which the sphere cuts that level.
        least_radius = sqrt(max(nearest**2 - lowest**2, 0))
        outward = unit((x or _ROUNDING, y, 0.0))  # On the vertical axis, this is +X.
        x, y, _ = scale(outward, max(hypot(x, y), least_radius))
        z = lowest
    if (x, y, z) == eye:
        return view
    # The target moves with the eye, so the direction of the view does not change.
    return replace(view, target=add((x, y, z), _target_to_eye(view), times=-1))


class Camera:
    """The camera eases its `view` toward its `goal`, which the keys, the pointer and the scene's path all move."""

    def __init__(self, view: Viewpoint) -> None:
        self.home = self.goal = self.view = view
        self.auto_orbit = False
        self.thrust = ZERO  # The direction in which the keys push the camera, in its own axes.
        self._velocity = ZERO
        self._easing_rate = _GLIDE_RATE
        self._lowest = -inf
        self._on_path = True  # Whether the camera follows the scene's path. Steering it ends that.
        self._last_on_path: Viewpoint | None = None
        # When the camera gets on or off a body, each lane's residual turn dies away instead of jumping.
        self._residual_turns: dict[int, Vec] = {}
        self._frames: dict[int, Quat] = {}
        self._following = view.follow
        # This goes from 0, which follows a moving body, to 1, which shows its whole flight.
        self.wide = self._wide_goal
        self._travelling = False
        self._nearest = _NEAREST

    @property
    def _wide_goal(self) -> float:
        return float(self.goal.follow == "flight")

    def go_to(self, view: Viewpoint) -> None:
        self.goal = view.near(self.view)
        self._easing_rate = _GLIDE_RATE
        self._velocity = ZERO
        self.auto_orbit = False
        self._on_path = False

    def go_home(self) -> None:
        self.go_to(self.home)
        self.rejoin_path()

    def rejoin_path(self) -> None:
        self._on_path = True
        self._last_on_path = None

    def track(self, scene: Scene, time: float, lanes: Mapping[int, LaneSample]) -> None:
        """Update the camera's limits, its place on the scene's path, and the frame that it rides in each lane.

        `lanes` holds each lane's sample by the lane's key.
        """
        floor = max((lane.staging.floor for lane in lanes.values()), default=-inf)
        self._travelling = any(lane.staging.travel for lane in lanes.values())
        if self._travelling and floor > 0:  # The body has fallen through the floor.
            floor = -inf
        crowded = any(lane.staging.crowd for lane in lanes.values())
        self._nearest = 0.0 if crowded else _NEAREST
        headroom = _HEADROOM_IN_A_CROWD if crowded else _HEADROOM
        self._lowest = floor + headroom if scene.has_a_floor else -inf
        self._keep_to_the_path(scene, time)
        self._ride({key: lane.frame(self.goal.follow) for key, lane in lanes.items()})

    def _keep_to_the_path(self, scene: Scene, time: float) -> None:
        """Follow the scene's camera path. Only the gap from the path eases, so the camera never lags behind it."""
        last = self._last_on_path
        self._last_on_path = None
        if scene.camera_path and self._on_path and not self.auto_orbit:
            self.goal = self._last_on_path = view_along(scene.camera_path, time)
            rows = zip(self.view.numbers, (last or self.goal).numbers, self.goal.numbers, strict=True)
            self.view = self.goal.with_numbers([now - was + goal for now, was, goal in rows]).near(self.goal)

    def _limits(self, view: Viewpoint) -> tuple[float, float]:
        """Return the eye's least distance from the centre, and its least height, for this view."""
        if view.follow == "flight" and self._travelling:  # The view's lengths are then in units of the flight's size.
            return _NEAREST_IN_A_FLIGHT, -1.0
        return self._nearest, self._lowest if view.follow == "world" else -inf

    def _steer(self, view: Viewpoint) -> None:
        x, y, z = (_clamp(part, -100, 100) for part in view.target)
        self.goal = _kept_clear(replace(view, target=(x, y, z)), *self._limits(view))
        self._easing_rate = _STEERING_RATE
        self._on_path = False

    def _turned(self, right_deg: float, up_deg: float) -> Viewpoint:
        elevation = _clamp(self.goal.elevation_deg + up_deg, -_STEEPEST_DEG, _STEEPEST_DEG)
        return replace(self.goal, azimuth_deg=self.goal.azimuth_deg + right_deg, elevation_deg=elevation)

    def orbit(self, right_deg: float, up_deg: float) -> None:
        self._steer(self._above_the_floor(self._turned(right_deg, up_deg)))

    def _above_the_floor(self, view: Viewpoint) -> Viewpoint:
        """Return the view raised along its orbit until it clears the floor, still looking at its target."""
        _, lowest = self._limits(view)
        sine = _clamp((lowest - view.target[2]) / view.distance, -1, 1)
        least_deg = min(degrees(asin(sine)), _STEEPEST_DEG)
        return replace(view, elevation_deg=max(view.elevation_deg, least_deg))

    def look(self, right_deg: float, up_deg: float) -> None:
        """Turn the head: the eye stays, and the target moves."""
        view = self._turned(-right_deg, -up_deg)
        self._steer(replace(view, target=add(_eye_position(self.goal), _target_to_eye(view), -1)))

    def zoom(self, notches: float) -> None:
        """Move the camera toward its target by this many notches of the wheel, stopping short of the body."""
        goal = self.goal
        back = unit(_target_to_eye(self.goal))
        distance = _clamp(goal.distance * exp(-0.12 * _clamp(notches, -50, 50)), 0.3, 60)
        # The line of sight leaves the sphere round the body at √(half_chord_squared) − along from the target.
        along = dot(goal.target, back)
        half_chord_squared = self._limits(goal)[0] ** 2 - dot(goal.target, goal.target) + along**2
        if half_chord_squared > 0 and goal.distance > -along:  # The body is in the way.
            distance = max(distance, sqrt(half_chord_squared) - along)
        self._steer(self._above_the_floor(replace(goal, distance=distance)))

    def move(self, step: Vec) -> None:
        """Move the camera by a step that is given as right, forward and up in its own axes."""
        self._steer(replace(self.goal, target=add(self.goal.target, to_world(_orientation(self.goal), step))))

    @property
    def settled(self) -> bool:
        """Return whether the camera has stopped moving."""
        moving = self.auto_orbit or any(self._velocity) or any(map(any, self._residual_turns.values()))
        return self.view == self.goal and self.wide == self._wide_goal and not moving

    def _fly(self, seconds: float) -> None:
        """Ease the camera's velocity toward the keys' thrust, and move the camera at that velocity."""
        self._velocity = add(self.thrust, add(self._velocity, self.thrust, -1), exp(-seconds / _FLIGHT_TIME_CONSTANT))
        if length(self._velocity) < 0.01 and not any(self.thrust):
            self._velocity = ZERO
            return
        fraction = _clamp((length(_eye_position(self.goal)) - 0.8) / 3.2, 0.12, 1)  # The camera slows near the body.
        self.move(scale(self._velocity, _FLIGHT_SPEED * fraction * seconds))

    def update(self, seconds: float) -> None:
        """Move the camera on by this much real time: fly it, orbit it, and ease it toward its goals."""
        self._fly(seconds)
        if self.auto_orbit:
            self.goal = self._turned(_ORBIT_DEGREES_A_SECOND * seconds, 0)
        if self.view is not self.goal:
            self._ease_the_view(seconds)
        gap = (self.wide - self._wide_goal) * exp(-_GLIDE_RATE * seconds)
        self.wide = self._wide_goal + gap if abs(gap) > _LEAST_WIDE_GAP else self._wide_goal
        for key, residual in self._residual_turns.items():
            has_died_away = length(residual) <= _LEAST_TURN
            self._residual_turns[key] = ZERO if has_died_away else scale(residual, exp(-_GLIDE_RATE * seconds))

    def _ease_the_view(self, seconds: float) -> None:
        fraction = 1 - exp(-self._easing_rate * seconds)
        pairs = list(zip(self.view.numbers, self.goal.numbers, strict=True))
        if max(abs(goal - now) for now, goal in pairs) < 1e-3:
            self.view = self.goal
        else:
            # The views on the way keep clear too, unless a file has asked for a view that does not.
            nearest, lowest = self._limits(self.goal)
            ends = (_eye_position(self.view), _eye_position(self.goal))
            nearest = min(nearest, *map(length, ends))
            lowest = min(lowest, *(end[2] for end in ends))
            eased = self.goal.with_numbers([now + fraction * (goal - now) for now, goal in pairs])
            self.view = _kept_clear(eased, nearest, lowest)

    def jump_to_goal(self) -> None:
        """Jump to the goal with no easing, as a still picture needs."""
        self.wide = self._wide_goal
        self.view = self.goal
        self._residual_turns = {}
        self._frames = {}
        self._velocity = ZERO

    def _ride(self, carriers: dict[int, Quat]) -> None:
        """Fix the camera to each lane's carrier frame. When the carrier changes, the difference is eased out.

        `carriers` has, by the lane's key, the orientation of the frame that the camera follows, such as the body's.
        """
        if self.goal.follow != self._following:
            self._following = self.goal.follow
            self._residual_turns = {
                key: rotation_vector(multiply(conjugate(q), self._frames.get(key, q))) for key, q in carriers.items()
            }
        self._frames = carriers
        for key in self._residual_turns.keys() & carriers.keys():
            self._frames[key] = multiply(carriers[key], turn(self._residual_turns[key]))

    def pose(self, key: int) -> tuple[Vec, Quat]:
        """Return the eye's position and orientation in the lane with this key."""
        frame = self._frames[key]
        position, orientation = _pose_of(self.view)
        return (
            (position, orientation) if frame == IDENTITY else (to_world(frame, position), multiply(frame, orientation))
        )
