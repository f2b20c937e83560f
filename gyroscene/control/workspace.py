"""Everything that the speaker works with: the player, camera, talk and files, and how they work together."""

from pathlib import Path
from typing import Any, Protocol

from ..formats.files import is_path
from ..scene.library import fit_for_picture, open_scene, scene_at
from ..scene.scene import VIEWS, Scene
from ..scene.talk import slide_text
from ..scene.write import save_scene, with_changes
from ..simulation.export import save_csv
from ..simulation.run import Replay
from .background import Job
from .camera import Camera
from .edits import Edits
from .notices import Notices
from .player import Player
from .presenter import Presenter, Script, prepare
from .screen import Screen
from .settings import Settings
from .watcher import Watcher


class Desktop(Protocol):
    """What only the app around a workspace can do."""

    def take_screenshot(self) -> None: ...

    def copy(self, text: str) -> bool:
        """Whether it reached the clipboard."""


class Workspace:
    desktop: Desktop  # set by the app

    def __init__(self, player: Player, screen: Screen, settings: Settings) -> None:
        self.player, self.screen, self.settings = player, screen, settings
        self.camera = Camera(player.scene.viewpoint)
        self.notices = Notices()
        self.edits = Edits()
        self.quitting = False
        self.presenter: Presenter | None = None
        self.flags: dict[str, object] = {}  # scene keys from the command line, which outlast a reload
        self._loading: Job | None = None
        self._exports: list[Job] = []
        self._watcher = Watcher(player.scene.files)

    @property
    def jobs(self) -> list[Job]:
        return [self._loading, *self._exports] if self._loading else list(self._exports)

    def arrange(self, **changes: Any) -> None:
        self.screen = self.screen._replace(**changes)

    def prefer(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)

    def quit(self) -> None:
        self.quitting = True

    def present(self, script: Script, index: int) -> None:
        self.presenter = Presenter(script, self.player, self.camera, index)
        self.camera.arrive()
        self.arrange(sidebar=False)
        self._watcher = Watcher(script.talk.files)

    def tick(self, seconds: float) -> None:
        if self.presenter:
            self.presenter.tick(seconds)
        if not self.screen.blank:
            self.player.tick(seconds)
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

    def open(self, reference: str) -> None:
        """A user's file is read in the background, and the present scene runs on until it is ready."""
        if is_path(reference):
            self._load(Job(f"Opening {Path(reference).name}", self._opened, open_scene, reference))
        else:
            self._load(None)
            self._opened(open_scene(reference))

    def _load(self, job: Job | None) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = job

    def _opened(self, scene: Scene) -> None:
        self.player.open(fit_for_picture(scene))
        self.flags = {}
        self.camera.home = scene.viewpoint
        self.camera.go_home()
        self.announce(scene)
        if not self.presenter:
            self._watcher = Watcher(scene.files)

    def announce(self, scene: Scene) -> None:
        for warning in scene.warnings:
            self.notices.warn(warning)

    def attend_to_files(self) -> bool:
        """Take up finished jobs and saved edits. Returns whether there was anything."""
        finished = [job for job in self.jobs if job.done]
        for job in finished:
            self._exports = [other for other in self._exports if other is not job]
            self._loading = None if job is self._loading else self._loading
            with self.notices.catching():
                job.finish()
        if self._watcher.due and not self._loading and self._watcher.look():
            self._reload()
        return bool(finished or self.jobs)

    def _reload(self) -> None:
        if self.presenter:
            path = self.presenter.talk.path
            self._load(Job("Reloading", self._talk_reloaded, prepare, path, self.player.most_work, quiet=True))
        else:
            self._load(Job("Reloading", self._scene_reloaded, scene_at, self.player.scene.path, quiet=True))

    def _talk_reloaded(self, script: Script) -> None:
        assert self.presenter
        self.presenter.revise(script)
        self._watcher.follow(script.talk.files)

    def _scene_reloaded(self, scene: Scene) -> None:
        scene = fit_for_picture(with_changes(scene, self.flags, str(scene.path)))
        if scene.viewpoint != self.camera.home:
            self.camera.home = scene.viewpoint
            self.camera.go_home()
        self.player.apply_scene(scene)
        self.announce(scene)
        self._watcher.follow(scene.files)

    @property
    def scene_in_view(self) -> Scene:
        """The player's scene, as the camera now sees it."""
        goal = self.camera.goal
        azimuth = (goal.azimuth_deg + 180) % 360 - 180
        view = {
            "azimuth_deg": round(azimuth, 3),
            "elevation_deg": round(goal.elevation_deg, 3),
            "distance": round(goal.distance, 3),
        }
        view_table = {"target": [round(part, 3) for part in goal.target], **view, "follow": goal.follow}
        scene = with_changes(self.player.scene, {"camera": view_table}, "camera")
        name = next((name for name, known in VIEWS.items() if known == scene.camera), None)
        return with_changes(scene, {"camera": name}, "camera") if name else scene

    def save(self, path: Path) -> None:
        save_scene(self.scene_in_view, path)
        self._watcher.look()  # Our own save is no edit to reload.
        self.notices.tell(f"Saved {path}")

    def export(self, path: Path) -> None:
        def exported(_: None) -> None:
            self.notices.tell(f"Exported {path}")

        self._exports.append(Job(f"Exporting {path.name}", exported, _export, self.player.run.replay(), path))

    def copy_slide(self) -> None:
        if any(lane.record.baseline.time for lane in self.player.run.now.lanes):
            self.notices.warn("This run was changed on the way. The slide has those changes from t = 0, and no flicks.")
        copied = self.desktop.copy(slide_text(self.scene_in_view, self.player.run.time, self.player.slow_flips))
        self.notices.tell(
            "The slide is on the clipboard." if copied else "The slide is in the terminal. Install xclip to copy it."
        )

    def close(self) -> None:
        for job in self.jobs:
            job.cancel()


def _export(replay: Replay, path: Path) -> None:
    save_csv(replay.snapshots(), path)
