"""Everything that the speaker works with: the player, camera, talk and files, and how they work together."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from ..formats import keys
from ..formats.errors import InputError
from ..formats.files import is_path
from ..formats.table import Document
from ..formats.writing import replacing, spare_inputs
from ..scene import consent
from ..scene.library import fit_for_picture, is_toml, open_scene, scene_at
from ..scene.references import code_in
from ..scene.scene import Scene
from ..scene.talk import slide_text
from ..scene.viewpoint import CAMERA_PATH, VIEWS, Viewpoint, Waypoint
from ..scene.write import save_scene, with_changes, with_code_reread
from ..simulation.export import write_csv
from ..simulation.run import Replay
from . import lineup
from .background import Job
from .camera import Camera
from .edits import Edits
from .loader import Loader
from .notices import Notices
from .player import Player
from .presenter import Presenter
from .screen import Screen
from .script import Script, reloaded
from .settings import Settings
from .watcher import Watcher

_WAYPOINT_SECONDS = 3.0
_AS_IT_WAS = "The last good version runs on."


class Services(Protocol):
    """What only the app around a workspace can do."""

    def take_screenshot(self) -> None: ...

    def next_display(self) -> bool:
        """Whether there was another to move to."""

    def copy(self, text: str) -> bool:
        """Whether it reached the clipboard."""


class Workspace:
    services: Services  # set by the app

    def __init__(self, player: Player, screen: Screen, settings: Settings) -> None:
        self.player, self.screen, self.settings = player, screen, settings
        self.camera = Camera(player.scene.viewpoint)
        self.notices = Notices()
        self.edits = Edits()
        self.quitting = False
        self.presenter: Presenter | None = None
        self.flags: dict[str, object] = {}  # scene keys from the command line, which outlast a reload
        self._exports: list[Job] = []
        self._loader = Loader(player.scene.files)

    @property
    def jobs(self) -> list[Job]:
        return [self._loader.job, *self._exports] if self._loader.job else list(self._exports)

    def arrange(self, **changes: Any) -> None:
        self.screen = self.screen._replace(**changes)

    def prefer(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)

    def quit(self) -> None:
        self.quitting = True

    def next_display(self) -> None:
        if not self.services.next_display():
            self.notices.tell("There is no other display.")

    @property
    def showing_a_slide(self) -> bool:
        """In a talk, with nothing of the speaker's own on the screen."""
        return bool(self.presenter) and not (self.screen.sidebar or self.screen.notes)

    @property
    def before_an_audience(self) -> bool:
        return self.showing_a_slide and (self.screen.fullscreen or self.screen.borderless)

    @property
    def files(self) -> tuple[Path, ...]:
        return (*self.player.scene.files, *(self.presenter.talk.files if self.presenter else ()))

    def present(self, script: Script, index: int) -> None:
        self.presenter = Presenter(script, self.player, self.camera, index)
        self.camera.arrive()
        self.arrange(sidebar=False)
        self._loader.watcher = Watcher(script.talk.files)

    def tick(self, seconds: float) -> None:
        if self.presenter:
            self.presenter.tick(seconds)
        if not self.screen.blank:
            self.player.tick(seconds)
        if not self.presenter:
            self.player.loop_a_toss()
        self.camera.update(min(seconds, 0.1))
        self.notices.age(min(seconds, 0.5))

    def forward(self) -> None:
        if self.presenter and not self._resume():
            self.presenter.forward()

    def back(self) -> None:
        if self.presenter and not self._resume():
            self.presenter.back()

    def _resume(self) -> bool:
        """Whether a click is spent on bringing the slide back, from a blank screen or from behind the panels."""
        screen = self.screen
        self.arrange(blank=False, sidebar=False, help=False)
        if self.presenter and (screen.sidebar or screen.help):
            self.presenter.come_back()
        return screen.blank or screen.sidebar or screen.help

    def reset(self) -> None:
        if self.presenter and not self.presenter.strayed and not self.screen.sidebar:
            self.presenter.open(self.presenter.index)
        else:
            self.player.restart()
            self.camera.rejoin_path()

    def open(self, reference: str) -> None:
        """A user's file is read in the background, and the present scene runs on until it is ready."""
        if is_path(reference):
            self._read(f"Opening {Path(reference).name}", reference, self._opened, open_scene, reference)
        else:
            self._loader.load(None)
            self._opened(open_scene(reference))

    def put_in_lane(self, reference: str) -> None:
        """The user's code or log takes the selected lane."""

        def put(scene: Scene) -> None:
            self.flags = {key: value for key, value in self.flags.items() if key != "models"} | changes
            self.player.restart(scene)
            self.announce(scene)

        changes = {
            "lane": list(map(keys.written, lineup.with_model(self.player.lineup, self.player.selected, reference)))
        }
        work = (with_changes, self.player.scene, changes, "Not changed")
        self._read(f"Opening {Path(reference).name}", reference, put, *work)

    def _read(self, label: str, picked: str, then: Callable[[Scene], None], *work: Any) -> None:
        """To pick Python is to consent to it."""
        consent.given.set(consent.given.get().to(code_in([picked])))
        self._loader.load(Job(label, lambda scene: self._loader.try_code([scene], lambda: then(scene)), *work))

    def _opened(self, scene: Scene) -> None:
        self.player.open(fit_for_picture(scene))
        self.flags = {}
        self.camera.home = scene.viewpoint
        self.camera.go_home()
        self.announce(scene)
        if not self.presenter:
            self._loader.watcher = Watcher(scene.files)

    def announce(self, scene: Scene) -> None:
        for warning in scene.warnings:
            self.notices.warn(warning)

    def attend_to_files(self) -> bool:
        """Take up finished jobs and saved edits. Returns whether there was anything."""
        busy = self._loader.busy or bool(self._exports)
        for job in [job for job in self._exports if job.done]:
            self._exports.remove(job)
            with self.notices.catching():
                job.finish()
        with self.notices.catching():
            self._loader.finish(lambda: self.presenter.talk.files if self.presenter else self.player.scene.files)
        if not self._loader.busy and (saved := self._loader.watcher.saved()):
            with self.notices.catching():
                self._reload(saved)
        return busy or self._loader.busy

    def _reload(self, saved: set[Path]) -> None:
        """If only code has changed, the sidebar's edits stay."""
        loader, scene = self._loader, self.player.scene
        coded = [lane for lane in self.player.run.now.lanes if lane.spec.model.code]
        or_else = "" if coded and all(lane.stop and not lane.stop.time for lane in coded) else _AS_IT_WAS

        def take_talk(script: Script) -> None:
            loader.try_code([slide.scene for slide in script.talk.slides], lambda: self._revise(script), or_else)

        def take_scene(scene: Scene) -> None:
            loader.try_code([scene], lambda: self._scene_reloaded(scene), or_else)

        if self.presenter:
            work = (reloaded, self.presenter.talk.path, self.player.most_work, set(self.presenter.script.recipes))
            loader.load(Job("Reloading", take_talk, *work, quiet=True))
        elif all(path.suffix.lower() == ".py" for path in saved) and coded:
            take_scene(with_code_reread(scene))
        else:
            loader.load(Job("Reloading", take_scene, _scene_with_flags, scene.path, self.flags, quiet=True))

    def _revise(self, script: Script) -> None:
        assert self.presenter
        if not self.presenter.revise(script):
            self.notices.warn(f"{script.talk.path.name} now ends before this slide, so the talk goes on as it was.")

    def _scene_reloaded(self, scene: Scene) -> None:
        if scene.viewpoint != self.camera.home:
            self.camera.home = scene.viewpoint
            self.camera.go_home()
        self.player.apply_scene(scene)
        self.announce(scene)

    @property
    def scene_in_view(self) -> Scene:
        """The player's scene, as the camera now sees it."""
        view = _rounded(self.camera.goal.near(VIEWS["front"]))
        return replace(self.player.scene, camera=next((name for name in VIEWS if VIEWS[name] == view), view))

    def add_waypoint(self) -> None:
        """At the present time. If that is not past the last key, as when paused, a few seconds after it."""
        scene, at, view = self.player.scene, self.player.run.time, self.camera.goal
        if path := scene.camera_path:
            at = at if at > path[-1].at + 0.25 * scene.speed else path[-1].at + _WAYPOINT_SECONDS * scene.speed
            view = view.near(path[-1].view)
        self.player.change({"camera_path": CAMERA_PATH.write((*path, Waypoint(round(at, 5), _rounded(view))), None)})
        self.camera.go_to(view)
        self.notices.shown.clear()
        self.notices.tell(f"Key {len(path) + 1} of the camera path is at {at:.3g} s. R flies it.")

    def clear_camera_path(self) -> None:
        self.player.change({"camera_path": None})
        self.notices.tell("The camera path is cleared.")

    def save(self, path: Path) -> None:
        own = self.player.scene.path
        spare_inputs(path, (file for file in self.files if file != own or not is_toml(own)))
        save_scene(self.scene_in_view, path)
        self._loader.watcher.ignore(path)
        self.notices.tell(f"Saved {path}")

    def export(self, path: Path) -> None:
        def exported(_: None) -> None:
            self.notices.tell(f"Exported {path}")

        spare_inputs(path, self.files)
        holding = ExitStack()
        work = (_export, self.player.run.replay(), holding.enter_context(replacing(path)))
        self._exports.append(Job(f"Exporting {path.name}", exported, *work, holding=holding))

    def copy_slide(self) -> None:
        if any(lane.record.baseline.time for lane in self.player.run.now.lanes):
            self.notices.warn("This run was changed on the way. The slide has those changes from t = 0, and no flicks.")
        copied = self.services.copy(slide_text(self.scene_in_view, self.player.run.time, self.player.slow_flips))
        self.notices.tell(
            "The slide is on the clipboard." if copied else "The slide is in the terminal. Install xclip to copy it."
        )

    def close(self, tell: Callable[[str], None]) -> None:
        """Exports are finished first, unless the program is being interrupted."""
        try:
            for job in self._exports if sys.exception() is None else ():
                tell(f"gyroscene: {job.label}, before quitting. Ctrl+C drops it.")
                try:
                    job.finish()
                except InputError as error:
                    tell(f"gyroscene: {error}")
        finally:
            for job in self.jobs:
                job.cancel(wait=True)


def _scene_with_flags(path: Path, flags: Document) -> Scene:
    return fit_for_picture(with_changes(scene_at(path), flags, str(path)))


def _rounded(view: Viewpoint) -> Viewpoint:
    return view.with_numbers([round(number, 3) for number in view.numbers])


def _export(replay: Replay, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(replay.snapshots(), file)
