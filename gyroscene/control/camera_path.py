"""Records the camera's path, one waypoint at a time."""

from ..scene.viewpoint import CAMERA_PATH, Waypoint
from .current_view import rounded
from .workspace import Workspace

_WAYPOINT_SECONDS = 3.0
_LEAST_GAP_SECONDS = 0.25


def add_waypoint(workspace: Workspace) -> None:
    """Add this view to the camera path at the present time.

    If that is not past the last waypoint, as when the run is paused, the new one goes a few seconds after it.
    """
    scene = workspace.player.scene
    at = workspace.player.run.time
    view = workspace.camera.goal
    if path := scene.camera_path:
        if at <= path[-1].at + _LEAST_GAP_SECONDS * scene.speed:
            at = path[-1].at + _WAYPOINT_SECONDS * scene.speed
        view = view.near(path[-1].view)
    workspace.player.change({"camera_path": CAMERA_PATH.write((*path, Waypoint(round(at, 5), rounded(view))), None)})
    workspace.camera.go_to(view)
    workspace.notices.shown.clear()
    workspace.notices.tell(f"Key {len(path) + 1} of the camera path is at {at:.3g} s. R flies it.")


def clear_camera_path(workspace: Workspace) -> None:
    workspace.player.change({"camera_path": None})
    workspace.notices.tell("The camera path is cleared.")
