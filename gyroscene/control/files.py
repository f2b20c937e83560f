"""Opens, reloads, saves and exports for a workspace, without holding up its picture."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats import keys
from ..formats.errors import InputError
from ..formats.files import is_path
from ..formats.table import Document
from ..formats.writing import replacing, spare_inputs
from ..scene import consent
from ..scene.library import fit_for_picture, is_toml, open_scene, scene_at
from ..scene.references import code_in
from ..scene.scene import Scene
from ..scene.talk import talk_named
from ..scene.write import save_scene, with_changes, with_code_reread
from ..simulation.export import write_csv
from ..simulation.run import Replay
from . import lineup
from .background import Job
from .loader import Loader
from .script import Script, script_at
from .watcher import Watcher

if TYPE_CHECKING:
    from .workspace import Workspace

_AS_IT_WAS = "The last good version runs on."


class Files:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._player, self._notices = workspace, workspace.player, workspace.notices
        self.flags: Document = {}  # scene keys from the command line, which outlast a reload
        self._loader = Loader(self._player.scene.files)
        self._exports: list[Job] = []
        self._talk_is_behind = False  # its file, which was saved and could not yet be taken up

    @property
    def jobs(self) -> list[Job]:
        return [self._loader.job, *self._exports] if self._loader.job else list(self._exports)

    @property
    def inputs(self) -> tuple[Path, ...]:
        presenter = self._workspace.presenter
        return (*self._player.scene.files, *(presenter.talk.files if presenter else ()))

    def _watched(self) -> tuple[Path, ...]:
        return self._workspace.presenter.talk.files if self._workspace.presenter else self._player.scene.files

    def watch(self) -> None:
        """The talk or scene that is now open."""
        self._loader.load(None)
        self._loader.watcher, self._talk_is_behind = Watcher(self._watched()), False

    def open(self, reference: str) -> None:
        """A talk or a user's file is read in the background, and the present scene runs on until it is ready."""
        if is_path(reference) or talk_named(reference):
            work = (_scene_or_talk, reference, self._player.most_work)
            self._read(f"Opening {Path(reference).name}", reference, self._opened, *work)
        else:
            self._loader.load(None)
            self._opened(open_scene(reference))

    def put_in_lane(self, reference: str) -> None:
        """The user's code or log takes the selected lane."""

        def put(scene: Scene) -> None:
            self.flags = {key: value for key, value in self.flags.items() if key != "models"} | changes
            self._player.restart(scene)
            self.announce(scene)

        lanes = lineup.with_model(self._player.lineup, self._player.selected, reference)
        changes = {"lane": list(map(keys.written, lanes))}
        work = (with_changes, self._player.scene, changes, "Not changed")
        self._read(f"Opening {Path(reference).name}", reference, put, *work)

    def _read(self, label: str, picked: str, then: Callable[[Any], None], *work: Any) -> None:
        """To pick Python is to consent to it."""
        consent.given.set(consent.given.get().to(code_in([picked])))
        self._loader.load(Job(label, lambda read: self._loader.try_code(_scenes(read), lambda: then(read)), *work))

    def _opened(self, opened: Scene | Script) -> None:
        workspace, self.flags = self._workspace, {}
        if isinstance(opened, Script):
            workspace.edit(opened)
            return
        self._player.open(fit_for_picture(opened))
        workspace.camera.home = opened.viewpoint
        workspace.camera.go_home()
        self.announce(opened)
        if not workspace.presenter:
            self.watch()

    def announce(self, scene: Scene) -> None:
        for warning in scene.warnings:
            self._notices.warn(warning)

    def attend(self) -> bool:
        """Take up finished jobs and saved edits. Returns whether there was anything."""
        editor, busy = self._workspace.editor, self._loader.busy or bool(self._exports)
        for job in [job for job in self._exports if job.done]:
            self._exports.remove(job)
            with self._notices.catching():
                job.finish()
        if self._loader.busy:
            with self._notices.catching():
                self._loader.finish(self._watched)
        elif saved := self._loader.watcher.saved():
            with self._notices.catching():
                self._reload(saved)
        if editor and editor.draft_is_due:
            self.keep_draft(now=False)
            self._loader.watcher.follow(self._watched(), {}, forget=False)
        return busy or self._loader.busy

    def keep_draft(self, now: bool = True) -> None:
        if editor := self._workspace.editor:
            with self._notices.catching():
                editor.keep_draft(now)

    def _reload(self, saved: set[Path]) -> None:
        """If only code has changed, the sidebar's edits stay. If a talk's own file has not, the editor's do."""
        loader, scene, presenter = self._loader, self._player.scene, self._workspace.presenter
        coded = [lane for lane in self._player.run.now.lanes if lane.spec.model.code]
        or_else = "" if coded and all(lane.stop and not lane.stop.time for lane in coded) else _AS_IT_WAS
        self._talk_is_behind |= bool(presenter and presenter.talk.path in saved)
        source = presenter.talk.source if presenter and not self._talk_is_behind else None

        def take(read: Scene | Script) -> None:
            def apply() -> None:
                return self._revise(read, source) if isinstance(read, Script) else self._go_on_as(read)

            loader.try_code(_scenes(read), apply, or_else)

        if presenter:
            known, lenient = set(presenter.script.recipes), self._workspace.editing or source is not None
            work = (script_at, presenter.talk.path, self._player.most_work, known, source, lenient)
            loader.load(Job("Reloading", take, *work, quiet=True))
        elif all(path.suffix.lower() == ".py" for path in saved) and coded:
            take(with_code_reread(scene))
        else:
            loader.load(Job("Reloading", take, _scene_with_flags, scene.path, self.flags, quiet=True))

    def _revise(self, script: Script, source: str | None) -> None:
        presenter, editor = self._workspace.presenter, self._workspace.editor
        assert presenter and editor
        before, index = presenter.talk.source, presenter.index
        if source not in (None, before):  # It was edited meanwhile.
            self._reload(set())
        elif presenter.revise(script):
            self._talk_is_behind = False
            editor.reloaded(before, index, from_the_file=source is None)
        else:
            self._notices.warn(f"{script.talk.path.name} now ends before this slide, so the talk goes on as it was.")

    def _go_on_as(self, scene: Scene) -> None:
        camera = self._workspace.camera
        if scene.viewpoint != camera.home:
            camera.home = scene.viewpoint
            camera.go_home()
        self._player.apply_scene(scene)
        self.announce(scene)

    def save(self, path: Path) -> None:
        own = self._player.scene.path
        spare_inputs(path, (file for file in self.inputs if file != own or not is_toml(own)))
        save_scene(self._workspace.scene_in_view, path)
        self._loader.watcher.ignore(path)
        self._notices.tell(f"Saved {path}")

    def save_talk(self, path: Path | None = None) -> None:
        """With no path it goes to its own file, or the dialog asks for one."""
        if not (editor := self._workspace.editor):
            return
        if not (path or editor.has_a_file):
            self._workspace.arrange(dialog="save talk")
            return
        editor.save(path or editor.talk.path)
        self.watch()
        self._notices.tell(f"Saved {editor.talk.path}")

    def export(self, path: Path) -> None:
        def exported(_: None) -> None:
            self._notices.tell(f"Exported {path}")

        spare_inputs(path, self.inputs)
        holding = ExitStack()
        work = (_export, self._player.run.replay(), holding.enter_context(replacing(path)))
        self._exports.append(Job(f"Exporting {path.name}", exported, *work, holding=holding))

    def close(self, tell: Callable[[str], None]) -> None:
        """Exports are finished first, unless the program is being interrupted."""
        try:
            self.keep_draft()
            if (editor := self._workspace.editor) and editor.unsaved:
                tell("gyroscene: the talk's unsaved edits are kept. They come back when you next edit it.")
            for job in self._exports if sys.exception() is None else ():
                tell(f"gyroscene: {job.label}, before quitting. Ctrl+C drops it.")
                try:
                    job.finish()
                except InputError as error:
                    tell(f"gyroscene: {error}")
        finally:
            for job in self.jobs:
                job.cancel(wait=True)


def _scenes(read: Scene | Script) -> list[Scene]:
    return [slide.scene for slide in read.talk.slides] if isinstance(read, Script) else [read]


def _scene_or_talk(reference: str, most_work: float) -> Scene | Script:
    return script_at(path, most_work, lenient=True) if (path := talk_named(reference)) else open_scene(reference)


def _scene_with_flags(path: Path, flags: Document) -> Scene:
    return fit_for_picture(with_changes(scene_at(path), flags, str(path)))


def _export(replay: Replay, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(replay.snapshots(), file)
