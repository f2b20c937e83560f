"""The mouse on the stage: orbit, pan, look, zoom, select, flick, and pick a spin from the sphere."""

from math import dist
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from ...control import scene_edits
from ...control.camera import Camera, Point
from ...control.edits import Edits
from ...control.player import Player
from ...explain.constructions import SPHERE_RADIUS
from ...kinds.crowd.table import member_as_the_start
from ...physics.hints import typical_moments
from ...physics.rotation import Vec, cross, length, scale, to_body, to_world
from ...view.shot import Shot
from ..kit.layout import Layout
from ..kit.painter import Painter

_DEGREES_PER_WINDOW_HEIGHT = 220.0
_CLICK_SLACK = 5.0


class _Drag(NamedTuple):
    gesture: str  # orbit, pan, look or flick
    button: int
    start: Point
    shot: Shot
    on_title: bool


class Pointer:
    """It points at the picture that was drawn last, which is the one that the speaker sees."""

    def __init__(self, player: Player, camera: Camera, edits: Edits) -> None:
        self._player = player
        self._camera = camera
        self._edits = edits
        self._seen: tuple[Layout, list[Shot]] | None = None
        self._drag: _Drag | None = None

    def handle(self, pen_is_out: bool) -> None:
        if self._seen is None or not self._seen[1]:
            return
        io = imgui.get_io()
        layout, shots = self._seen
        point = (io.mouse_pos.x, io.mouse_pos.y)
        if not io.want_capture_mouse:
            if io.mouse_wheel:
                self._camera.zoom(io.mouse_wheel)
            self._drag = self._drag or (None if pen_is_out and imgui.is_mouse_down(0) else _begun(point, layout, shots))
        drag = self._drag
        if drag is None:
            return
        if not imgui.is_mouse_down(drag.button):
            self._drag = None
            if imgui.is_mouse_pos_valid():
                self._edits.add(_finish, drag, point, self._player)
        elif not imgui.is_mouse_clicked(drag.button):
            degrees = _DEGREES_PER_WINDOW_HEIGHT / layout.window.height
            _steer(drag, self._camera, io.mouse_delta.x, io.mouse_delta.y, degrees)

    def draw(self, painter: Painter, layout: Layout, shots: list[Shot]) -> None:
        """The line of a flick that is being aimed."""
        self._seen = (layout, shots)
        if self._drag and self._drag.gesture == "flick" and imgui.is_mouse_pos_valid():
            canvas = imgui.get_foreground_draw_list()
            color = painter.color("torque")
            canvas.add_line(self._drag.start, imgui.get_mouse_pos(), color, painter.px(5))
            canvas.add_circle_filled(self._drag.start, painter.px(10), color)


def _begun(point: Point, layout: Layout, shots: list[Shot]) -> _Drag | None:
    io = imgui.get_io()
    button = next((button for button in range(3) if imgui.is_mouse_clicked(button)), None)
    if button is None or not layout.stage.holds(*point):
        return None
    shot, lane = next(
        (pair for pair in zip(shots, layout.lanes, strict=False) if pair[0].rect.holds(*point)),
        (shots[-1], layout.lanes[-1]),
    )
    gesture = ("flick" if io.key_ctrl else "pan" if io.key_shift else "orbit", "look", "pan")[button]
    if gesture == "flick" and not shot.eye.hit(point, shot.body_size):
        return None
    return _Drag(gesture, button, point, shot, lane.header.holds(*point))


def _steer(drag: _Drag, camera: Camera, right: float, down: float, degrees: float) -> None:
    if not (right or down):
        return
    if drag.gesture == "orbit":
        camera.orbit(-right * degrees, down * degrees)
    elif drag.gesture == "look":
        camera.look(right * degrees / 4, -down * degrees / 4)
    elif drag.gesture == "pan":
        camera.move(scale((-right, 0.0, down), camera.view.distance / drag.shot.eye.focal))


def _finish(drag: _Drag, point: Point, player: Player) -> None:
    shot = drag.shot
    clicked = dist(drag.start, point) < _CLICK_SLACK
    if shot.lane_index >= len(player.lineup):  # The lanes changed during the drag.
        return
    if drag.gesture == "flick" and not clicked:
        player.flick(_impulse(shot, drag.start, point), shot.lane_index)
    elif drag.gesture == "orbit" and clicked:
        sphere = shot.sketches.get("sphere")
        if sphere and sphere.marks and (spot := shot.eye.hit(point, SPHERE_RADIUS)):
            player.select(shot.lane_index)
            player.change_lane(
                scene_edits.spin_along(player.lane.setup, to_body(shot.sample.state.q, spot)), afresh=True
            )
        elif drag.on_title:
            player.select(shot.lane_index)
        elif (member := _member_under(shot, point)) is not None:
            player.select(shot.lane_index)
            lane = player.lane.setup
            assert lane.members
            player.change_lane(member_as_the_start(lane, lane.members, member), afresh=True)


def _member_under(shot: Shot, point: Point) -> int | None:
    """Return the nearest member of a crowd that is under this pixel."""
    if not (crowd := shot.sample.staging.crowd):
        return None
    ray = shot.eye.ray(point)
    offsets = crowd.members.positions - shot.eye.position
    depths = offsets @ ray
    misses = np.linalg.norm(np.cross(offsets, ray), axis=1)
    under = (depths > 0) & (misses < crowd.members.size)
    if not under.any():
        return None
    return int(np.where(under, depths + 4 * misses, np.inf).argmin())


def _impulse(shot: Shot, start: Point, end: Point) -> Vec:
    """r × J for a blow where the drag began. A drag of one body radius changes L by about a third."""
    eye = shot.eye
    sample = shot.sample
    arm = eye.hit(start, shot.body_size) or eye.position
    blow = to_world(eye.q, scale((end[0] - start[0], 0.0, start[1] - end[1]), length(eye.position) / eye.focal))
    size = max(sample.scales.momentum, 3 * min(typical_moments(sample.system)))
    return scale(cross(arm, blow), size / 3 / shot.body_size / max(length(blow) / 3, 1))
