"""Turns the lanes into shots. It frames them, sketches their overlays, and eases every change."""

from collections.abc import Callable
from dataclasses import replace
from math import dist, exp, radians, tan, tau
from typing import NamedTuple

from ..control.camera import Camera, Eye
from ..explain.sample import LaneSample
from ..explain.sketch import Curve, Sketch
from ..explain.staging import PosedPart
from ..kinds.combined import OVERLAYS
from ..physics.hints import typical_moments
from ..physics.rotation import ZERO, Vec, add, length, rotation_vector, scale
from ..scene.scene import Scene
from .diving_board import diving_board
from .framing import DrawnExtent, drawn_extent, fit_lens, focus_on, whole_flight
from .rect import Rect
from .shared_world import SharedWorld, add_scale_lines, name_tag, shared_world, tinted, with_only_its_path
from .shot import BackdropView, Shot

_FADE_SECONDS = 0.3
_FRAMING_RATE = 9.0  # The rate at which a framing closes on its goal, in 1/s.
_NEAR_ENOUGH = 2e-3
_RAMP_MARGIN = 1.5  # In body radii.
_BLUR_ONSET = radians(50)  # The blur begins when a body turns this far in one frame.
_WHEEL_BLUR_ONSET = radians(12)
_THINNEST_PATH = 0.85  # A path's least width on the screen, as a fraction of a curve's in the home view.
_OVERLAY_OF_ROLE = {role: name for name, overlay in OVERLAYS.items() for role in overlay.roles}


Guard = Callable[[str, Callable[[LaneSample], Sketch], LaneSample], Sketch | None]
"""A guard calls an overlay for a lane. It is given the overlay's name, and returns None if the overlay fails."""


class _Framing(NamedTuple):
    """A framing is the room that a lane has in the window, and the extent of the drawing that must fit in it."""

    room: Rect
    extent: DrawnExtent

    def eased_toward(self, goal: "_Framing", seconds: float) -> "_Framing":
        if self == goal:
            return goal
        fraction = 1 - exp(-_FRAMING_RATE * seconds)
        goals = (*goal.room, *goal.extent)
        numbers = [old + fraction * (new - old) for old, new in zip((*self.room, *self.extent), goals, strict=True)]
        if dist(numbers, goals) < _NEAR_ENOUGH:
            return goal
        return _Framing(Rect(*numbers[:4]), DrawnExtent(*numbers[4:]))


class ShotBuilder:
    """The builder makes each frame's shots. It remembers the last frame, so that nothing jumps."""

    def __init__(self, camera: Camera, guard: Guard = lambda _, draw, lane: draw(lane)) -> None:
        self.fades: dict[str, float] = {}  # How far each overlay has eased in, from 0 to 1.
        self._camera = camera
        self._guard = guard
        self._window: Rect | None = None
        self._framings: dict[int, _Framing] = {}  # Each lane's framing in the last frame, by the lane's key.
        self._times: dict[int, float] = {}  # Each lane's simulated time in the last frame, by the lane's key.
        self._riding = float(camera.goal.follow == "stand")  # How far the lights have eased on to the stand.

    def fade_toward(self, show: tuple[str, ...], highlighted: str | None, seconds: float) -> None:
        """Ease the overlays in and out. A term under the pointer brings in its arrow, even if that is switched off."""
        wanted = set(show)
        if highlighted in _OVERLAY_OF_ROLE:
            wanted.add(_OVERLAY_OF_ROLE[highlighted])
        if self.fades == dict.fromkeys(wanted, 1.0):
            return
        change = seconds / _FADE_SECONDS
        fades = {name: self.fades.get(name, 0.0) + (change if name in wanted else -change) for name in OVERLAYS}
        self.fades = {name: min(fade, 1.0) for name, fade in fades.items() if fade > 0}
        if "shared-world" in wanted:  # A layout changes at once, and its names come with it.
            self.fades["shared-world"] = 1.0

    def shots(
        self,
        window: Rect,
        rects: list[tuple[Rect, Rect]],
        lanes: dict[int, tuple[int, LaneSample]],
        seconds: float,
        exposure: float,
        scene: Scene,
        layout: str,
    ) -> list[Shot]:
        """Return a shot for each visible lane.

        `lanes` has each lane's index and sample, by the lane's key. `rects` has each one's picture, and the room in it
        that is clear of text. `seconds` is the real time since the last frame, and `exposure` the simulated time.
        """
        samples = [sample for _, sample in lanes.values()]
        self._ease_the_framings(window, dict(zip(lanes, rects, strict=True)), scene, samples, seconds)
        self._ease_the_lights(seconds)
        shots = []
        for (key, (index, sample)), (picture, _) in zip(lanes.items(), rects, strict=True):
            elapsed = sample.time - self._times.get(key, sample.time)
            # A jump in time is blurred over no more than one exposure, with 1% to spare for rounding.
            blur = _motion_blur(sample, min(elapsed, 1.01 * exposure))
            shots.append(self._shot(key, index, sample, picture, blur, scene))
        self._times = {key: sample.time for key, (_, sample) in lanes.items()}

        framings = list(self._framings.values())
        if shots and layout != "split":
            room, extent = framings[0]  # Every lane of a shared world has the same framing.
            world = shared_world(samples, layout == "abreast", room, extent, self._camera.wide, scene.period)
            return _in_a_shared_world(shots, world, is_overlaid=layout == "overlaid")
        if flight := whole_flight(samples, scene.period):
            return [self._following(shot, flight, framing) for shot, framing in zip(shots, framings, strict=True)]
        return shots

    def _ease_the_framings(
        self, window: Rect, rects: dict[int, tuple[Rect, Rect]], scene: Scene, lanes: list[LaneSample], seconds: float
    ) -> None:
        """Ease each lane's room and extent. The lens itself does not ease, since it must keep up with the camera."""
        extent = drawn_extent(scene.overlays, lanes)
        earlier = self._framings if window == self._window else {}
        self._window = window
        self._framings = {}
        for key, (picture, room) in rects.items():
            goal = _Framing(room, extent)
            is_in_the_same_place = key in earlier and picture.overlaps(earlier[key].room)
            self._framings[key] = earlier[key].eased_toward(goal, seconds) if is_in_the_same_place else goal

    def _ease_the_lights(self, seconds: float) -> None:
        direction = 1 if self._camera.goal.follow == "stand" else -1
        self._riding = min(max(self._riding + direction * seconds / _FADE_SECONDS, 0.0), 1.0)

    def _shot(self, key: int, index: int, sample: LaneSample, picture: Rect, blur: Vec, scene: Scene) -> Shot:
        """Return a lane's shot as it would be if the body stayed on one spot, in a picture of its own."""
        sketches = self._sketches(sample)
        body_size = self._body_size(sketches)
        figures = _posed_body(sample, body_size, blur)
        if not any(sketch.holds_the_body for sketch in sketches.values()):
            figures += sample.staging.props
        if scene.backdrop == "pool":
            figures += diving_board(sample)
        x, y, focal = fit_lens(*self._framings[key], self._camera.view.distance)
        position, q = self._camera.pose(key)
        eye = Eye(position, q, (x, y), focal)
        backdrop = BackdropView(position, sample.staging.floor)
        lights = scale(rotation_vector(sample.frame("stand")), self._riding) if self._riding else ZERO
        return Shot(index, picture, eye, sample, sketches, body_size, figures, backdrop, light_rotation=lights)

    def _sketches(self, sample: LaneSample) -> dict[str, Sketch]:
        if sample.camera_frame != self._camera.goal.follow:
            sample = sample._replace(camera_frame=self._camera.goal.follow)
        drawn = (name for name in self.fades if OVERLAYS[name].draw)
        return {name: self._guard(f"{name} overlay", OVERLAYS[name].sketch, sample) or Sketch() for name in drawn}

    def _body_size(self, sketches: dict[str, Sketch]) -> float:
        """Return the scale at which the body is drawn. A construction shrinks the body as it fades in."""
        sizes = [1 + self.fades[name] * (sketch.body_size - 1) for name, sketch in sketches.items()]
        return max(min(sizes, default=1.0), 1e-3)

    def _following(self, shot: Shot, flight: tuple[Vec, Vec], framing: _Framing) -> Shot:
        """Return the shot with its camera moved to follow a body that travels, or to take in the whole flight."""
        travel = shot.sample.staging.travel
        if not travel:
            return shot
        is_riding = self._camera.goal.follow == "body"
        focus = focus_on(travel, flight, *framing, self._camera.wide, is_riding)
        x, y, z = focus.point
        slope = tan(travel.slope)
        from_the_focus = scale(shot.eye.position, focus.scale)
        backdrop = BackdropView(from_the_focus, -z - slope * x, (x, y), focus.scale, slope, endless=True)
        if slope and (start := shot.sample.first.position):  # The ramp must reach back to where the body began.
            backdrop = backdrop._replace(least_length=abs(x - start[0] / travel.radius) + _RAMP_MARGIN)
        focus_on_the_stage = add(focus.point, travel.position, -1 / travel.radius)
        eye = shot.eye._replace(position=add(focus_on_the_stage, from_the_focus))
        if "path" in shot.sketches:
            shot.sketches["path"] = _widened(shot.sketches["path"], _THINNEST_PATH * focus.scale)
        return shot._replace(eye=eye, backdrop=backdrop)


def _motion_blur(sample: LaneSample, seconds: float) -> Vec:
    """Return the rotation that the body is smeared over, in its own axes, for a frame of this many seconds.

    A body that turns far in one frame would seem to stand still or to run backwards. The blur sets in before that, and
    sooner for a wheel, whose spokes repeat.
    """
    omega = sample.own.omega
    angle = length(omega) * seconds
    if angle <= _WHEEL_BLUR_ONSET:
        return ZERO
    least, middle, greatest = sorted(typical_moments(sample.system))
    is_like_a_wheel = min(middle / least, greatest / middle) < 1.03  # Two moments are within 3% of each other.
    onset = _WHEEL_BLUR_ONSET if is_like_a_wheel else _BLUR_ONSET
    if angle <= onset:
        return ZERO
    shutter = min(angle / onset - 1, 1)
    at_most_one_turn = min(tau / angle, 1)
    return scale(omega, seconds * shutter * at_most_one_turn)


def _widened(sketch: Sketch, least: float) -> Sketch:
    """Return a sketch whose curves are at least this thick, so that they still show when the camera stands back."""
    marks = [
        mark._replace(thickness=max(mark.thickness, least)) if isinstance(mark, Curve) else mark
        for mark in sketch.marks
    ]
    return replace(sketch, marks=marks)


def _posed_body(sample: LaneSample, size: float, blur: Vec) -> tuple[PosedPart, ...]:
    """Return the body's parts at this size. Only a body of one part is blurred, since a blur is about its origin."""
    parts = sample.staging.parts
    blur = blur if len(parts) == 1 else ZERO
    return tuple(PosedPart(part.figure, part.q, scale(part.position, size), part.size * size, blur) for part in parts)


def _in_a_shared_world(shots: list[Shot], world: SharedWorld, is_overlaid: bool) -> list[Shot]:
    """Return the shots as they are seen by one camera, which is the first lane's."""
    camera = shots[0].eye
    shared: list[Shot] = []
    for shot, origin in zip(shots, world.origins, strict=True):
        backdrop = _shared_backdrop(camera.position, world, shot.sample)
        center_on_the_stage = scale(add(world.center, origin, -1), 1 / shot.sample.figure.radius)
        eye = camera._replace(position=add(center_on_the_stage, backdrop.eye))
        shot.sketches["shared-world"] = name_tag(shot.sample, shot.lane_index)
        if "path" in shot.sketches:
            shot.sketches["path"] = with_only_its_path(shot.sketches["path"], shot.lane_index, backdrop.scale)
        figures = _in_the_lanes_color(shot) if is_overlaid else shot.figures
        shared.append(shot._replace(eye=eye, figures=figures, backdrop=backdrop, shares_first_picture=bool(shared)))
    add_scale_lines(shared[0].sketches["shared-world"], world, shared[0].sample)
    return shared


def _in_the_lanes_color(shot: Shot) -> tuple[PosedPart, ...]:
    """Return the shot's figures with the trunk and the limbs tinted. Hardware and props keep their own colours."""
    count = 1 + len(shot.sample.limbs)
    body = (part._replace(figure=tinted(part.figure, shot.lane_index)) for part in shot.figures[:count])
    return (*body, *shot.figures[count:])


def _shared_backdrop(eye: Vec, world: SharedWorld, lane: LaneSample) -> BackdropView:
    """Return the view of a shared world's backdrop, in this lane's body radii."""
    per_metre = 1 / lane.figure.radius
    x, y, z = scale(world.center, per_metre)
    zoom = world.unit * per_metre
    slope = tan(lane.staging.travel.slope) if lane.staging.travel else 0.0
    half_width = 0.55 * (world.high[1] - world.low[1]) * per_metre
    half_length = 0.55 * (world.high[0] - world.low[0]) * per_metre
    floor = -z - slope * x
    return BackdropView(
        scale(eye, zoom), floor, (x, y), zoom, slope, endless=True, least_width=half_width, least_length=half_length
    )
