"""Turns the lanes into shots: framed, with their overlays sketched, and everything easing."""

from collections.abc import Callable
from dataclasses import replace
from math import dist, exp, radians, tan, tau

from ..control.camera import Camera, Eye
from ..explain.sample import LaneSample
from ..explain.sketch import Curve, Sketch
from ..explain.staging import PosedPart, Travel
from ..kinds.combined import OVERLAYS
from ..physics.hints import typical_moments
from ..physics.rotation import ZERO, Vec, add, length, rotation_vector, scale
from .framing import DrawnExtent, Focus, drawn_extent, focus_on, framed, whole_flight
from .rect import Rect
from .shared_world import SharedWorld, add_the_scale, name_tag, shared_world, tinted, with_only_its_path
from .shot import BackdropView, Shot

_FADE_SECONDS = 0.3
_THINNEST_PATH = 0.85  # as a fraction of the width that a curve has on the screen in the home view
_OVERLAY_OF_ROLE = {role: name for name, overlay in OVERLAYS.items() for role in overlay.roles}


def _blur(sample: LaneSample, seconds: float) -> Vec:
    """The shutter opens as a frame's turn nears half of what the body's pattern repeats in, where it would alias.

    Over a whole frame, a pattern that would seem to stand still or run backwards averages away.
    """
    omega = sample.own.omega
    inertia = sorted(typical_moments(sample.system))
    like_a_wheel = min(inertia[1] / inertia[0], inertia[2] / inertia[1]) < 1.03
    turn = length(omega) * seconds
    onset = radians(12 if like_a_wheel else 50)
    if turn <= onset:
        return ZERO
    return scale(omega, seconds * min(turn / onset - 1, 1) * min(tau / turn, 1))


Guarded = Callable[[str, Callable[[LaneSample], Sketch], LaneSample], Sketch | None]
"""Calls an overlay of this name, and may take its failure."""


class ShotBuilder:
    def __init__(self, camera: Camera, guarded: Guarded = lambda _, draw, lane: draw(lane)) -> None:
        self.fades: dict[str, float] = {}
        self._camera = camera
        self._guarded = guarded
        self._framings: dict[int, tuple[float, ...]] = {}  # each lane's room and reach
        self._window: object = None
        self._shown: tuple[str, ...] = ()
        self._times: dict[int, float] = {}  # each lane's, in the last frame
        self._riding = float(camera.goal.follow == "stand")  # how far the lights have eased on to the stand

    def fade_toward(self, show: tuple[str, ...], highlighted: str | None, seconds: float) -> None:
        """Ease the overlays in and out. A term under the pointer brings in its arrow, even if that is switched off."""
        self._shown = show
        wanted = {*show, _OVERLAY_OF_ROLE.get(highlighted or "")}
        change = seconds / _FADE_SECONDS
        if self.fades == dict.fromkeys(filter(None, wanted), 1.0):
            return
        fades = {name: self.fades.get(name, 0.0) + (change if name in wanted else -change) for name in OVERLAYS}
        self.fades = {name: min(fade, 1.0) for name, fade in fades.items() if fade > 0}
        if "shared-world" in wanted:  # A layout changes at once, and its names come with it.
            self.fades["shared-world"] = 1.0

    def shots(
        self,
        window: Rect,
        places: list[tuple[Rect, Rect]],
        lanes: dict[int, tuple[int, LaneSample]],
        seconds: float,
        exposure: float,
        period: float | None,
        layout: str = "split",
    ) -> list[Shot]:
        """`places` has each visible lane's picture and room, and `lanes` its index and sample, by its key.

        `exposure` is in simulated seconds. So is `period`, after which the scene starts again, if it does.
        """
        reach = drawn_extent(self._shown, [sample for _, sample in lanes.values()])
        before = self._framings if window == self._window else {}
        self._framings = {}
        self._window = window
        share = 1 - exp(-9 * seconds)
        times = self._times
        self._times = {key: sample.time for key, (_, sample) in lanes.items()}
        flight = whole_flight([sample for _, sample in lanes.values()], period)
        change = seconds / _FADE_SECONDS if self._camera.goal.follow == "stand" else -seconds / _FADE_SECONDS
        self._riding = min(max(self._riding + change, 0.0), 1.0)
        shots: list[Shot] = []
        world = None
        for (key, (index, sample)), (picture, room) in zip(lanes.items(), places, strict=True):
            sketches = self._sketches(sample)
            body_size = min(
                (1 + self.fades[name] * (sketch.body_size - 1) for name, sketch in sketches.items()), default=1.0
            )
            # What eases is the room and the reach, since the lens must keep in step with the camera.
            goal = (*room, *reach)
            was = before[key] if key in before and picture.meets(Rect(*before[key][:4])) else goal
            now = tuple(a + share * (b - a) for a, b in zip(was, goal, strict=True))
            now = self._framings[key] = goal if dist(now, goal) < 2e-3 else now
            x, y, focal = framed(Rect(*now[:4]), DrawnExtent(*now[4:]), self._camera.view.distance)
            blur = _blur(sample, min(sample.time - times.get(key, sample.time), 1.01 * exposure))
            position, q = self._camera.pose(key)
            surroundings = BackdropView(position, sample.staging.floor)
            if layout != "split":
                samples = [one for _, one in lanes.values()]
                framing = (Rect(*now[:4]), DrawnExtent(*now[4:]), self._camera.wide, period)
                world = world or shared_world(samples, layout == "abreast", *framing)
                position, q = self._camera.pose(next(iter(lanes)))
                position, surroundings = _in_a_shared_world(position, world, len(shots), sample)
                sketches["shared-world"] = name_tag(sample, index)
                if "path" in sketches:
                    sketches["path"] = with_only_its_path(sketches["path"], index, surroundings.scale)
                if not shots:
                    add_the_scale(sketches["shared-world"], world, sample)
            elif (travel := sample.staging.travel) and flight:
                riding = self._camera.goal.follow == "body"
                focus = focus_on(travel, flight, Rect(*now[:4]), DrawnExtent(*now[4:]), self._camera.wide, riding)
                surroundings = _round_the_focus(position, focus, travel)
                position = add(add(focus.point, travel.position, -1 / travel.radius), surroundings.eye)
                if "path" in sketches:
                    sketches["path"] = _widened(sketches["path"], _THINNEST_PATH * focus.scale)
            body_size = max(body_size, 1e-3)
            figures = _figures(sample, body_size, blur, not any(one.holds_the_body for one in sketches.values()))
            if layout == "overlaid":
                count = 1 + len(sample.limbs)
                figures = (
                    *(one._replace(figure=tinted(one.figure, index)) for one in figures[:count]),
                    *figures[count:],
                )
            eye = Eye(position, q, (x, y), focal)
            lights = scale(rotation_vector(sample.frame("stand")), self._riding) if self._riding else ZERO
            guest = bool(world and shots)
            shots.append(Shot(index, picture, eye, sample, sketches, body_size, figures, surroundings, guest, lights))
        return shots

    def _sketches(self, sample: LaneSample) -> dict[str, Sketch]:
        sample = sample._replace(camera_frame=self._camera.goal.follow)
        drawn = (name for name in self.fades if OVERLAYS[name].draw)
        return {name: self._guarded(f"{name} overlay", OVERLAYS[name].sketch, sample) or Sketch() for name in drawn}


def _widened(sketch: Sketch, least: float) -> Sketch:
    """Return a sketch whose curves are at least this thick, so that they still show when the camera stands back."""
    marks = [
        mark._replace(thickness=max(mark.thickness, least)) if isinstance(mark, Curve) else mark
        for mark in sketch.marks
    ]
    return replace(sketch, marks=marks)


def _figures(sample: LaneSample, size: float, blur: Vec, propped: bool) -> tuple[PosedPart, ...]:
    """Return the posed parts and props. Only a body of one part is blurred, since a blur is about its own origin."""
    parts = sample.staging.parts
    blur = blur if len(parts) == 1 else ZERO
    sized = (PosedPart(part.figure, part.q, scale(part.position, size), part.size * size, blur) for part in parts)
    return (*sized, *(sample.staging.props if propped else ()))


def _in_a_shared_world(eye: Vec, world: SharedWorld, place: int, lane: LaneSample) -> tuple[Vec, BackdropView]:
    """Return where the one camera is on this lane's stage, and the view of the backdrop from there."""
    per_metre = 1 / lane.figure.radius
    x, y, z = scale(world.center, per_metre)
    zoom = world.unit * per_metre
    slope = tan(lane.staging.travel.slope) if lane.staging.travel else 0.0
    half_width = 0.55 * (world.high[1] - world.low[1]) * per_metre
    half_length = 0.55 * (world.high[0] - world.low[0]) * per_metre
    surroundings = BackdropView(scale(eye, zoom), -z - slope * x, (x, y), zoom, slope, True, half_width, half_length)
    return add(scale(add(world.center, world.origins[place], -1), per_metre), surroundings.eye), surroundings


def _round_the_focus(eye: Vec, focus: Focus, travel: Travel) -> BackdropView:
    x, y, z = focus.point
    slope = tan(travel.slope)
    return BackdropView(scale(eye, focus.scale), -z - slope * x, (x, y), focus.scale, slope, endless=True)
