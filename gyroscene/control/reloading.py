"""Reloads a scene or a talk when its files are saved elsewhere, without stopping the picture."""

from pathlib import Path

from ..formats.table import Document
from ..scene.library import fit_for_picture, scene_at
from ..scene.scene import Scene
from ..scene.write import with_changes, with_code_reread
from .background import Job
from .host import Host
from .loader import Loader
from .prepared_talk import PreparedTalk, read_and_prepare_talk


def reload_scene(workspace: Host, loader: Loader, saved: set[Path], flags: Document) -> None:
    """Read the scene again. If only Python files have changed, the sidebar's edits are kept."""
    scene = workspace.player.scene
    fallback_message = _fallback_message(workspace)

    def try_then_apply(new_scene: Scene) -> None:
        loader.try_code([new_scene], lambda: _continue_as(workspace, new_scene), fallback_message)

    has_code = any(lane.spec.model.code for lane in scene.lanes)
    if has_code and all(path.suffix.lower() == ".py" for path in saved):
        try_then_apply(with_code_reread(scene))
    else:
        loader.load(Job("Reloading", try_then_apply, _scene_with_flags, scene.path, flags, quiet=True))


def reload_talk(workspace: Host, loader: Loader) -> None:
    """Read the talk again. The editor's text is kept, unless it has no edits and the file has changed."""
    autosave = workspace.autosave
    presenter = workspace.presenter
    assert autosave and presenter
    old_source = presenter.talk.source
    source = autosave.on_disk if autosave.is_behind else old_source
    fallback_message = _fallback_message(workspace)

    def revise(prepared: PreparedTalk) -> None:
        index = presenter.index
        if presenter.talk.source != old_source:  # The talk was edited while it was being read.
            reload_talk(workspace, loader)
        elif presenter.revise(prepared):
            autosave.editor.reloaded(old_source, index)
            if source != old_source:
                autosave.mark_in_sync()
        else:
            workspace.notices.warn(
                f"{prepared.talk.path.name} now ends before this slide, so the talk goes on as it was."
            )

    def try_then_apply(prepared: PreparedTalk) -> None:
        loader.try_code(prepared.scenes, lambda: revise(prepared), fallback_message)

    known = set(presenter.prepared.digests)
    # Problems with the words refuse only a new text, and only if the speaker is not editing.
    lenient = workspace.editing or source == old_source
    work = (read_and_prepare_talk, presenter.talk.path, workspace.player.most_work, known, source, lenient)
    loader.load(Job("Reloading", try_then_apply, *work, quiet=True))


def _fallback_message(workspace: Host) -> str:
    """Return what to say if the new code fails, or "" if no earlier version has run to fall back on."""
    coded = [lane for lane in workspace.player.run.now.lanes if lane.spec.model.code]
    never_ran = bool(coded) and all(lane.stop and not lane.stop.time for lane in coded)
    return "" if never_ran else "The last good version runs on."


def _continue_as(workspace: Host, scene: Scene) -> None:
    camera = workspace.camera
    if scene.viewpoint != camera.home:
        camera.home = scene.viewpoint
        camera.go_home()
    workspace.player.apply_scene(scene)
    for warning in scene.warnings:
        workspace.notices.warn(warning)


def _scene_with_flags(path: Path, flags: Document) -> Scene:
    return fit_for_picture(with_changes(scene_at(path), flags, str(path)))
