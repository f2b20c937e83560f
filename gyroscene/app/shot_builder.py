"""Turns the lanes into shots: framed, with their overlays sketched, and everything easing."""

from math import exp

from ..control.camera import Camera, Eye, focal_length
from ..explain.overlays import OVERLAYS
from ..explain.sample import PRINCIPAL_ROLES, LaneSample
from ..explain.sketch import Sketch
from ..ui.kit.guard import Guard
from ..ui.kit.layout import Layout
from ..view.lane_view import Shot

_FADE_SECONDS = 0.3
_OVERLAY_OF_ROLE = {
    **dict.fromkeys("xyz", "axes"),
    **dict.fromkeys(("nutation", "precession", "spin"), "angles"),
    **dict.fromkeys(PRINCIPAL_ROLES, "principal-axes"),
    **{role: role for role in ("omega", "momentum", "torque", "coupling")},
}


class ShotBuilder:
    def __init__(self, camera: Camera, guard: Guard) -> None:
        self.fades: dict[str, float] = {}
        self._camera, self._guard = camera, guard
        self._framings: dict[int, tuple[float, ...]] = {}  # each lane's centre and focal length
        self._window: object = None

    def fade_toward(self, show: tuple[str, ...], lit: str | None, seconds: float) -> None:
        """A term under the pointer brings in its arrow, even one that is switched off."""
        wanted, change = {*show, _OVERLAY_OF_ROLE.get(lit or "")}, seconds / _FADE_SECONDS
        fades = {name: self.fades.get(name, 0.0) + (change if name in wanted else -change) for name in OVERLAYS}
        self.fades = {name: min(fade, 1.0) for name, fade in fades.items() if fade > 0}

    def shots(self, layout: Layout, lanes: dict[int, tuple[int, LaneSample]], seconds: float) -> list[Shot]:
        """`lanes` holds each visible lane's index and sample, by its key."""
        poses = self._camera.poses({key: sample.own.q for key, (_, sample) in lanes.items()})
        before = self._framings if layout.window == self._window else {}
        self._framings, self._window, share = {}, layout.window, 1 - exp(-9 * seconds)
        shots = []
        for (key, (index, sample)), place, pose in zip(lanes.items(), layout.lanes, poses, strict=True):
            sketches, room = self._sketches(sample), place.room
            body_size = min(
                (1 + self.fades[name] * (sketch.body_size - 1) for name, sketch in sketches.items()), default=1.0
            )
            goal = (
                (room.left + room.right) / 2,
                (room.top + room.bottom) / 2,
                focal_length(min(room.width, room.height)),
            )
            was = before.get(key, goal) if place.picture.holds(*before.get(key, goal)[:2]) else goal
            x, y, focal = self._framings[key] = tuple(a + share * (b - a) for a, b in zip(was, goal, strict=True))
            shots.append(Shot(index, place.picture, Eye(*pose, (x, y), focal), sample, sketches, max(body_size, 1e-3)))
        return shots

    def _sketches(self, sample: LaneSample) -> dict[str, Sketch]:
        sketches = {}
        for name in self.fades:
            if draw := OVERLAYS[name].draw:
                sketches[name] = Sketch()
                self._guard.run(f"{name} overlay", draw, sample, sketches[name])
        return sketches
