"""Opens, reloads, saves and exports for a workspace, without holding up its picture."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..formats import keys
from ..formats.errors import InputError
from ..formats.files import is_path
from ..formats.table import Document
from ..formats.writing import protect_inputs
from ..scene import consent
from ..scene.library import fit_for_picture, is_toml, open_scene
from ..scene.references import code_in
from ..scene.scene import Scene
from ..scene.talk import Slide, talk_named
from ..scene.write import save_scene, with_changes
from . import lane_list
from .autosave import Autosave
from .background import Job
from .body_file import BodyFile
from .current_view import scene_in_view
from .export_formats import FORMATS, ExportOptions
from .exports import Exports
from .host import Host
from .loader import Loader
from .prepared_talk import PreparedTalk, read_and_prepare_talk
from .reloading import reload_scene, reload_talk
from .watcher import Watcher
from .workspace_copy import copy_workspace


class Files:
    def __init__(self, workspace: Host) -> None:
        self.flags: Document = {}  # The scene keys from the command line, which outlast a reload.
        self.loader = Loader(workspace.player.scene.files)
        self.body = BodyFile(workspace, self.loader)
        self._workspace = workspace
        self._player = workspace.player
        self._notices = workspace.notices
        self.exports = Exports(workspace.notices)

    @property
    def jobs(self) -> list[Job]:
        return [job for job in (self.loader.job, *self.exports.jobs.values()) if job]

    @property
    def inputs(self) -> tuple[Path, ...]:
        """Return the files that the scene and the talk were read from, which no output may overwrite."""
        presenter = self._workspace.presenter
        return (*self._player.scene.files, *(presenter.talk.files if presenter else ()))

    def _watched(self) -> tuple[Path, ...]:
        return self._workspace.presenter.talk.files if self._workspace.presenter else self._player.scene.files

    def watch(self) -> None:
        """Drop any loading that is under way, and watch the files of the talk or scene that is now open."""
        self.loader.load(None)
        self.loader.watcher = Watcher(self._watched())

    def open(self, reference: str) -> None:
        """Open a scene or a talk. A talk or a user's file is read in the background, while the picture goes on."""
        if is_path(reference) or talk_named(reference):
            work = (_scene_or_talk, reference, self._player.most_work)
            self._read_in_background(f"Opening {Path(reference).name}", reference, self._show_opened, *work)
        else:
            self.loader.load(None)
            self._show_opened(open_scene(reference))

    def put_in_lane(self, reference: str) -> None:
        """Load a user's code or log as the model of the selected lane."""

        def put(scene: Scene) -> None:
            # The new lanes take the place of --models among the flags, so that they outlast a reload.
            self.flags = {key: value for key, value in self.flags.items() if key != "models"} | changes
            self._player.restart(scene)
            self.announce(scene)

        lanes = lane_list.with_model(self._player.lane_list, self._player.selected, reference)
        changes = {"lane": list(map(keys.written, lanes))}
        work = (with_changes, self._player.scene, changes, "Not changed")
        self._read_in_background(f"Opening {Path(reference).name}", reference, put, *work)

    def _read_in_background(self, label: str, picked: str, then: Callable[[Any], None], *work: Any) -> None:
        """Read a picked file in the background. Picking a Python file gives consent to run it."""
        consent.given.set(consent.given.get().to(code_in([picked])))

        def try_then_apply(result: Scene | PreparedTalk) -> None:
            self.loader.try_code(_scenes(result), lambda: then(result))

        self.loader.load(Job(label, try_then_apply, *work))

    def _show_opened(self, opened: Scene | PreparedTalk) -> None:
        """Open a talk in the editor, or put a scene on the stage. The command line's flags no longer apply."""
        workspace = self._workspace
        self.flags = {}
        if isinstance(opened, PreparedTalk):
            workspace.edit(opened)
            return
        self._player.open(fit_for_picture(opened))
        workspace.camera.home = opened.viewpoint
        workspace.camera.go_home()
        self.announce(opened)
        if not workspace.presenter:
            self.watch()

    def announce(self, scene: Scene) -> None:
        """Show the scene's warnings as notices."""
        for warning in scene.warnings:
            self._notices.warn(warning)

    def poll(self) -> bool:
        """Apply finished jobs and reload changed files. Return whether there was anything to do."""
        busy = self.exports.poll() or self.loader.busy
        with self._notices.catching():
            self.loader.finish(self._watched)
        with self._notices.catching():
            if saved := self.loader.saved():
                self._reload(saved)
        autosave = self._workspace.autosave
        if autosave and autosave.draft_is_due:
            self._after_an_edit(autosave)
        return busy or self.loader.busy

    def _reload(self, saved: set[Path]) -> None:
        """Reload the open scene or talk, after these files were saved by another program."""
        if not (autosave := self._workspace.autosave):
            reload_scene(self._workspace, self.loader, saved, self.flags)
            return
        path = autosave.editor.talk.path
        clashed = autosave.clashes
        autosave.read_the_file()
        if autosave.clashes and not clashed:
            self._notices.warn(f"{path.name} has changed, and so has this talk. Choose a version in the Talk tab.")
        # If only the talk's own file was saved, it is taken up only when the editor has no unsaved edits.
        if autosave.is_behind or saved != {path}:
            reload_talk(self._workspace, self.loader)

    def _after_an_edit(self, autosave: Autosave) -> None:
        autosave.write_draft()
        self.loader.watcher.follow(self._watched(), {}, forget=False)
        if autosave.is_behind and not self.loader.busy:  # The edits that held the file back have been undone.
            reload_talk(self._workspace, self.loader)

    def save(self, path: Path) -> None:
        """Save the scene, with the camera's present view, as a scene file."""
        self.body.require_a_saved_body()
        scene_path = self._player.scene.path
        lane_files = [file for lane in self._player.scene.lanes for file in lane.files]
        # The scene may be saved over its own file, but not over a mesh, a log or a part list that it was made from.
        is_a_scene_file = is_toml(scene_path) and scene_path not in lane_files
        protect_inputs(path, (file for file in self.inputs if file != scene_path or not is_a_scene_file))
        save_scene(scene_in_view(self._player, self._workspace.camera), path)
        self.loader.watcher.ignore(path)
        self._notices.tell(f"Saved {path}")

    def save_talk(self, path: Path | None = None) -> None:
        """Save the talk to this path. With no path, use the talk's own file, or ask for one."""
        if not (autosave := self._workspace.autosave):
            return
        if not (path or autosave.editor.has_a_file):
            self._workspace.arrange(dialog="save talk")
            return
        old_path = autosave.editor.talk.path
        autosave.save(path or old_path)
        if autosave.editor.talk.path != old_path:
            self.watch()
            autosave.recover()

    def export(self, path: Path, options: ExportOptions | None = None) -> None:
        """Start an export in the format that the path's suffix names. Later edits do not reach it."""
        workspace = self._workspace
        protect_inputs(path, self.inputs)
        format = FORMATS[path.suffix.lower()]
        format.check_installed(path)
        whole_talk = format.subject == "talk" or bool(format.subject == "either" and workspace.presenter)
        slides: tuple[Slide, ...] = ()
        if whole_talk:
            if not workspace.presenter:
                raise InputError(f"{path.name} would hold a talk, and none is open. Begin one in the Talk tab.")
            slides = workspace.presenter.talk.slides
        elif format.subject == "view" and workspace.slide:
            slides = (workspace.slide,)
        if problems := [problem for slide in slides for problem in slide.words.problems]:
            raise InputError(f"{problems[0].key}: {problems[0].problem}")
        copy = copy_workspace(workspace, with_talk=bool(slides), with_view=not whole_talk)
        self.exports.start(format, copy, path, options or ExportOptions())

    def close(self, tell: Callable[[str], None]) -> None:
        try:
            if self._workspace.autosave:
                _leave_the_talk(self._workspace.autosave, tell)
            self.exports.finish(tell)
        finally:
            for job in self.jobs:
                job.cancel(wait=True)


def _leave_the_talk(autosave: Autosave, tell: Callable[[str], None]) -> None:
    try:
        autosave.close()
    except InputError:
        tell("gyroscene: the talk's unsaved edits could not be written to disk. Copy the talk from here:")
        tell(autosave.editor.talk.source)
    else:
        if autosave.unsaved:
            tell("gyroscene: the talk's unsaved edits are kept. They come back when you next edit it.")


def _scenes(read: Scene | PreparedTalk) -> list[Scene]:
    return read.scenes if isinstance(read, PreparedTalk) else [read]


def _scene_or_talk(reference: str, most_work: float) -> Scene | PreparedTalk:
    if path := talk_named(reference):
        return read_and_prepare_talk(path, most_work, lenient=True)
    return open_scene(reference)
