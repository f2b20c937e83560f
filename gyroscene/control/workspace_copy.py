"""What a workspace shows at one moment, packed so that another process can show it too."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..physics.solvers.source import MOST_WORK
from ..scene.scene import Scene
from ..simulation.run import Run
from .camera import Camera
from .player import Player
from .screen import Screen
from .script import script_at
from .settings import Settings

if TYPE_CHECKING:
    from .workspace import Workspace


class _TalkCopy(NamedTuple):
    path: Path
    source: str  # as it stands in the editor
    slide: int


class _ViewCopy(NamedTuple):
    scene: Scene
    run: Run
    camera: Camera
    selected: int
    solo: bool
    slow_flips: bool


class WorkspaceCopy(NamedTuple):
    theme: str
    quality: str
    talk: _TalkCopy | None
    view: _ViewCopy | None


def packed(workspace: "Workspace", with_talk: bool, with_view: bool) -> WorkspaceCopy:
    """It shares the live run and camera, so it must be sent before the next frame."""
    player = workspace.player
    talk = view = None
    if with_talk and (presenter := workspace.presenter):
        talk = _TalkCopy(presenter.talk.path, presenter.talk.source, presenter.index)
    if with_view:
        view = _ViewCopy(player.scene, player.run, workspace.camera, player.selected, player.solo, player.slow_flips)
    return WorkspaceCopy(workspace.settings.theme, workspace.screen.quality or "best", talk, view)


def unpacked(copy: WorkspaceCopy) -> "Workspace":
    """With no panels."""
    from .workspace import Workspace

    talk, view = copy.talk, copy.view
    script = script_at(talk.path, MOST_WORK, source=talk.source, lenient=True) if talk else None
    scene = view.scene if view else script and script.scenes[0]
    assert scene
    workspace = Workspace(Player(scene), Screen(sidebar=False, quality=copy.quality), Settings(copy.theme))
    player = workspace.player
    if talk and script:
        if view:  # The slide opens on the view's run, so that its words stay with it.
            script.openings[script.recipes[talk.slide]] = view.run
        workspace.present(script, talk.slide)
        workspace.keeper = None  # It would leave a draft of the unsaved edits.
        workspace.go_to_slide(talk.slide)
    if view:
        player.open(view.scene, player.run if talk else view.run)
        player.select(view.selected)
        player.solo = view.solo
        player.slow_flips = view.slow_flips
        workspace.camera = view.camera
    return workspace
