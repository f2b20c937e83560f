"""Reloads a scene or a talk when its files are saved elsewhere, without stopping the picture."""

from pathlib import Path

from ..formats.table import Document
from ..scene.library import fit_for_picture, scene_at
from ..scene.scene import Scene
from ..scene.write import with_changes, with_code_reread
from .background import Job
from .host import Host
from .loader import Loader
from .prepared_talk import PreparedTalk, script_at


def reload_scene(workspace: Host, loader: Loader, saved: set[Path], flags: Document) -> None:
    """Read the scene again. If only Python files have changed, the sidebar's edits are kept."""
    scene = workspace.player.scene
    or_else = _if_the_code_fails(workspace)

    def take(read: Scene) -> None:
        loader.try_code([read], lambda: _go_on_as(workspace, read), or_else)

    has_code = any(lane.spec.model.code for lane in scene.lanes)
    if has_code and all(path.suffix.lower() == ".py" for path in saved):
        take(with_code_reread(scene))
    else:
        loader.load(Job("Reloading", take, _scene_with_flags, scene.path, flags, quiet=True))


def reload_talk(workspace: Host, loader: Loader) -> None:
    """Read the talk again. The editor's text is kept, unless it has no edits and the file has changed."""
    autosave = workspace.autosave
    presenter = workspace.presenter
    assert autosave and presenter
    before = presenter.talk.source
    source = autosave.on_disk if autosave.is_behind else before
    or_else = _if_the_code_fails(workspace)

    def revise(script: PreparedTalk) -> None:
        index = presenter.index
        if presenter.talk.source != before:  # It was edited meanwhile.
            reload_talk(workspace, loader)
        elif presenter.revise(script):
            autosave.editor.reloaded(before, index)
            if source != before:
                autosave.mark_in_sync()
        else:
            workspace.notices.warn(
                f"{script.talk.path.name} now ends before this slide, so the talk goes on as it was."
            )

    def take(script: PreparedTalk) -> None:
        loader.try_code(script.scenes, lambda: revise(script), or_else)

    known = set(presenter.script.recipes)
    lenient = workspace.editing or source == before
    work = (script_at, presenter.talk.path, workspace.player.most_work, known, source, lenient)
    loader.load(Job("Reloading", take, *work, quiet=True))


def _if_the_code_fails(workspace: Host) -> str:
    """Return what to say if the new code fails, or "" if no earlier version has run to fall back on."""
    coded = [lane for lane in workspace.player.run.now.lanes if lane.spec.model.code]
    never_ran = bool(coded) and all(lane.stop and not lane.stop.time for lane in coded)
    return "" if never_ran else "The last good version runs on."


def _go_on_as(workspace: Host, scene: Scene) -> None:
    camera = workspace.camera
    if scene.viewpoint != camera.home:
        camera.home = scene.viewpoint
        camera.go_home()
    workspace.player.apply_scene(scene)
    for warning in scene.warnings:
        workspace.notices.warn(warning)


def _scene_with_flags(path: Path, flags: Document) -> Scene:
    return fit_for_picture(with_changes(scene_at(path), flags, str(path)))
