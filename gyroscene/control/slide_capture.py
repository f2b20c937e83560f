"""Turns the present view into a slide, for the editor or the clipboard."""

from ..formats import keys
from ..formats.table import Document, toml_text
from ..scene.scene import Scene
from ..scene.slide_keys import slide_keys
from ..scene.write import with_changes
from .current_view import scene_in_view
from .editor import first_talk
from .prepared_talk import prepare
from .workspace import Workspace


def lanes_in_view(workspace: Workspace) -> Scene:
    """Return the scene in view, with only the lanes that can be seen."""
    scene = scene_in_view(workspace.player, workspace.camera)
    if not workspace.player.solo:
        return scene
    return with_changes(scene, {"lane": [keys.written(workspace.player.lane.spec)]}, "Not changed")


def savable_view(workspace: Workspace) -> Scene:
    """Return the lanes in view, or raise an InputError if a body that is being built has no file yet."""
    workspace.files.body.require_a_saved_body()
    return lanes_in_view(workspace)


def view_as_a_slide(workspace: Workspace) -> Document:
    """Return the keys of a slide that opens on the present view."""
    if any(lane.record.baseline.time for lane in workspace.player.run.now.lanes):
        workspace.notices.warn(
            "This run was changed on the way. The slide has those changes from t = 0, and no flicks."
        )
    return slide_keys(savable_view(workspace), workspace.player.run.time, workspace.player.slow_flips)


def copy_slide(workspace: Workspace) -> None:
    copied = workspace.services.copy(toml_text({"slide": [view_as_a_slide(workspace)]}))
    workspace.notices.tell(
        "The slide is on the clipboard." if copied else "The slide is in the terminal. Install xclip to copy it."
    )


def begin_a_talk(workspace: Workspace) -> None:
    workspace.edit(prepare(first_talk(view_as_a_slide(workspace)), workspace.player.most_work))
