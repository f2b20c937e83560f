"""Handles the mouse on the stage: orbiting, panning, looking, zooming, grabbing, flicking and clicking on a body."""

from math import dist
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from ...control import grabbing, scene_edits
from ...control.camera import Camera, Point
from ...control.measuring import place_a_marker
from ...control.workspace import Workspace
from ...explain.constructions import SPHERE_RADIUS
from ...physics.hints import typical_moments
from ...physics.rotation import Vec, cross, length, product, scale, to_body, to_world
from ...view.picked_part import part_under
from ...view.picking import Pick, picked, shift_across_the_view
from ...view.shot import Shot
from ..kit.layout import Layout
from ..kit.painter import Painter

_DEGREES_PER_WINDOW_HEIGHT = 220.0
_CLICK_SLACK = 5.0  # A drag shorter than this many pixels is a click.
_LONGEST_FLICK = 0.25  # A flick that is held for longer than this many seconds becomes a grab.
_SLENDER = 0.2  # A moment under this fraction of the middle one belongs to the long axis of something like a bat.


class _Drag(NamedTuple):
    gesture: str  # One of "orbit", "pan", "look", "flick" and "grab".
    button: int
    start: Point
    shot: Shot
    on_title: bool
    pick: Pick | None = None
    seconds: float = 0.0


class Pointer:
    """The pointer acts on the picture that was drawn last, because that is the picture that the speaker sees."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._last_drawn: tuple[Layout, list[Shot]] | None = None
        self._drag: _Drag | None = None

    def handle(self) -> None:
        """Zoom with the wheel, and begin, continue or finish a drag."""
        workspace = self._workspace
        if self._last_drawn is None:
            return
        layout, shots = self._last_drawn
        if not (shots or self._drag):
            return
        io = imgui.get_io()
        point = (io.mouse_pos.x, io.mouse_pos.y)
        if not io.want_capture_mouse:
            if io.mouse_wheel:
                workspace.camera.zoom(io.mouse_wheel)
            is_drawing = workspace.screen.pen and imgui.is_mouse_down(0)
            if not (self._drag or is_drawing):
                self._drag = _begin_drag(point, layout, shots)
        drag = self._drag
        if drag is None:
            return
        if not imgui.is_mouse_down(drag.button):
            self._drag = None
            if drag.gesture == "grab":
                workspace.edits.add(grabbing.release, workspace.player)
            elif imgui.is_mouse_pos_valid():
                workspace.edits.add(_finish_drag, drag, point, shots, workspace)
        elif drag.pick:
            self._hold(drag._replace(seconds=drag.seconds + io.delta_time), drag.pick, point)
        # In the frame of the press, the mouse's movement came before the drag.
        elif not imgui.is_mouse_clicked(drag.button):
            degrees_per_pixel = _DEGREES_PER_WINDOW_HEIGHT / layout.window.height
            _steer(drag, workspace.camera, io.mouse_delta.x, io.mouse_delta.y, degrees_per_pixel)

    def _hold(self, drag: _Drag, pick: Pick, point: Point) -> None:
        """Continue a drag that began on a body, and turn a flick into a grab once it has been held.

        While the scene is paused there is nothing to pull against, so the drag stays a flick.
        """
        player = self._workspace.player
        edits = self._workspace.edits
        index = pick.shot.lane_index
        is_still_there = index < len(player.lane_list) and player.run.now.lanes[index].system == pick.shot.sample.system
        if drag.gesture == "flick" and drag.seconds > _LONGEST_FLICK and player.clock.moving and is_still_there:
            drag = drag._replace(gesture="grab")
            edits.add(grabbing.grab, player, index, pick.point)
        if drag.gesture == "grab" and imgui.is_mouse_pos_valid():
            edits.add(grabbing.pull, player, shift_across_the_view(pick, drag.start, point))
        self._drag = drag

    def draw(self, painter: Painter, layout: Layout, shots: list[Shot]) -> None:
        """Draw the line of a flick that is being aimed."""
        self._last_drawn = (layout, shots)
        if self._drag and self._drag.gesture == "flick" and imgui.is_mouse_pos_valid():
            canvas = imgui.get_foreground_draw_list()
            color = painter.color("torque")
            canvas.add_line(self._drag.start, imgui.get_mouse_pos(), color, painter.px(5))
            canvas.add_circle_filled(self._drag.start, painter.px(10), color)


def _gesture_for(button: int) -> str:
    if button == imgui.MouseButton_.right:
        return "look"
    if button == imgui.MouseButton_.middle:
        return "pan"
    io = imgui.get_io()
    if io.key_ctrl:
        return "flick"
    return "pan" if io.key_shift else "orbit"


def _begin_drag(point: Point, layout: Layout, shots: list[Shot]) -> _Drag | None:
    """Return the drag that a press in this frame begins, or None. A flick must begin on or near a body."""
    button = next((button for button in range(3) if imgui.is_mouse_clicked(button)), None)
    if button is None or not layout.stage.contains(*point):
        return None
    titled = next((shot for shot, lane in zip(shots, layout.lanes, strict=False) if lane.header.contains(*point)), None)
    shot = titled or next((shot for shot in shots if shot.rect.contains(*point)), shots[-1])
    gesture = _gesture_for(button)
    pick = picked(shots, point) if gesture == "flick" else None
    if gesture == "flick" and not (pick or shot.eye.hit(point, shot.body_size)):
        return None
    return _Drag(gesture, button, point, pick.shot if pick else shot, on_title=titled is not None, pick=pick)


def _steer(drag: _Drag, camera: Camera, right: float, down: float, degrees_per_pixel: float) -> None:
    """Move the camera as the drag's gesture asks, for a movement of the mouse by `right` and `down` pixels."""
    if not (right or down):
        return
    if drag.gesture == "orbit":
        camera.orbit(-right * degrees_per_pixel, down * degrees_per_pixel)
    elif drag.gesture == "look":
        camera.look(right * degrees_per_pixel / 4, -down * degrees_per_pixel / 4)
    elif drag.gesture == "pan":
        camera.move(scale((-right, 0.0, down), camera.view.distance / drag.shot.eye.focal))


def _finish_drag(drag: _Drag, point: Point, shots: list[Shot], workspace: Workspace) -> None:
    """Apply a drag that has just been released: as a flick, or as a click if the pointer hardly moved."""
    player = workspace.player
    shot = drag.shot
    clicked = dist(drag.start, point) < _CLICK_SLACK
    if shot.lane_index >= len(player.lane_list):  # The lanes changed during the drag.
        return
    if drag.gesture == "flick" and not clicked:
        player.flick(_impulse(shot, drag, point), shot.lane_index)
    elif drag.gesture == "orbit" and clicked and workspace.screen.placing_a_marker:
        if pick := picked(shots, point):
            workspace.arrange(placing_a_marker=False)
            place_a_marker(player, pick.shot.lane_index, pick.point)
    elif drag.gesture == "orbit" and clicked:
        _click(drag, point, workspace)


def _click(drag: _Drag, point: Point, workspace: Workspace) -> None:
    """Handle a click on the momentum sphere, a part that is being built, a lane's title or a member of a crowd."""
    player = workspace.player
    shot = drag.shot
    sphere = shot.sketches.get("sphere")
    if sphere and sphere.marks and (spot := shot.eye.hit(point, SPHERE_RADIUS)):
        player.select(shot.lane_index)
        direction = to_body(shot.sample.state.q, spot)
        player.change_lane(scene_edits.spin_along(player.lane.setup, direction), afresh=True)
    elif (part := part_under(workspace.builder, player.scene.lanes[shot.lane_index], shot, point)) is not None:
        workspace.builder.pick(part)
    elif drag.on_title:
        player.select(shot.lane_index)
    elif (member := _member_under(shot, point)) is not None:
        player.select(shot.lane_index)
        lane = player.lane.setup
        player.change_lane(lane.tables["crowd"].member_as_the_start(lane, lane.members, member), afresh=True)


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
    # A member that is well centred under the pointer wins over one that is only a little nearer.
    return int(np.where(under, depths + 4 * misses, np.inf).argmin())


def _impulse(shot: Shot, drag: _Drag, end: Point) -> Vec:
    """Return r × J for a blow where the drag began. A drag of one body radius changes L by about a third.

    A slender body is spared most of the part about its long axis, or it would only twirl.
    """
    eye = shot.eye
    sample = shot.sample
    start = drag.start
    moments = typical_moments(sample.system)
    middle = sorted(moments)[1]
    is_slender = min(moments) < _SLENDER * middle
    # A slender body is hit where it was picked. Any other is hit on the sphere round it.
    arm = drag.pick.place if drag.pick and is_slender else (eye.hit(start, shot.body_size) or eye.position)
    pixels_dragged = (end[0] - start[0], 0.0, start[1] - end[1])  # In the camera's axes: right, ahead and up.
    blow = to_world(eye.q, scale(pixels_dragged, length(eye.position) / eye.focal))  # In body radii.
    least_momentum = 3 * (middle if is_slender else min(moments))  # A body at rest is hit as if it spun at 3 rad/s.
    momentum = max(sample.scales.momentum, least_momentum)
    excess = max(length(blow) / 3, 1)  # A drag of more than three body radii hits no harder.
    impulse = scale(cross(arm, blow), momentum / 3 / shot.body_size / excess)
    if not is_slender:
        return impulse
    # The fraction that is kept about each axis.
    x, y, z = (min(moment / (_SLENDER * middle), 1.0) for moment in moments)
    return to_world(sample.state.q, product(to_body(sample.state.q, impulse), (x, y, z)))
