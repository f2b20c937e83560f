"""Handles the pen, with which a drag over a picture draws on it."""

from imgui_bundle import imgui

from ...control.workspace import Workspace
from ...view.rect import Rect
from ..kit.painter import Painter


def handle(workspace: Workspace, picture: Rect) -> None:
    """Add the pointer's position to the pen's stroke, if a drag that began on this picture is under way."""
    io = imgui.get_io()
    drawing = workspace.screen.pen and imgui.is_mouse_down(0) and imgui.is_mouse_pos_valid()
    if drawing and not io.want_capture_mouse and picture.contains(*(io.mouse_pos - imgui.get_mouse_drag_delta(0, 0))):
        point = ((io.mouse_pos.x - picture.left) / picture.width, (io.mouse_pos.y - picture.top) / picture.height)
        workspace.edits.add(workspace.pen.draw, point, imgui.is_mouse_clicked(0))


def draw(painter: Painter, canvas: imgui.ImDrawList, workspace: Workspace, picture: Rect) -> None:
    """Draw the pen's strokes, with a dark outline so that they show against any background."""
    width = max(picture.height / 150, 2)
    for stroke in workspace.pen.strokes:
        points = [imgui.ImVec2(picture.left + x * picture.width, picture.top + y * picture.height) for x, y in stroke]
        for color, size in ((painter.color("stage", 0.6), 1.6 * width), (painter.color("torque"), width)):
            canvas.add_polyline(points, color, thickness=size, flags=0)  # type: ignore[arg-type]
            for end in (points[0], points[-1]):
                canvas.add_circle_filled(end, size / 2, color)
    if workspace.screen.pen:
        tip = imgui.get_mouse_pos()
        if picture.contains(*tip):
            canvas.add_circle(tip, 1.8 * width, painter.color("torque"), num_segments=24, thickness=width / 2)
