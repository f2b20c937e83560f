"""Copies what a workspace shows at one moment, so that another process can show it too."""

from pathlib import Path
from typing import NamedTuple

from ..scene.scene import Scene
from ..simulation.run import Run
from .camera import Camera
from .host import Host


class _TalkCopy(NamedTuple):
    path: Path
    source: str  # The talk's text, as it stands in the editor.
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


def copy_workspace(workspace: Host, with_talk: bool, with_view: bool) -> WorkspaceCopy:
    """Return what an export needs. The copy shares the live run and camera, so send it before the next frame."""
    player = workspace.player
    talk = None
    view = None
    if with_talk and (presenter := workspace.presenter):
        talk = _TalkCopy(presenter.talk.path, presenter.talk.source, presenter.index)
    if with_view:
        view = _ViewCopy(player.scene, player.run, workspace.camera, player.selected, player.solo, player.slow_flips)
    return WorkspaceCopy(workspace.settings.theme, workspace.screen.quality or "best", talk, view)
