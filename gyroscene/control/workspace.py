"""Everything that the speaker works with: the player, camera, talk and files, and how they work together."""

from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, Protocol

from ..formats import keys
from ..formats.errors import InputError
from ..formats.table import Document, toml_text
from ..scene.scene import Scene
from ..scene.slide_keys import slide_keys
from ..scene.talk import Slide, read_talk
from ..scene.viewpoint import CAMERA_PATH, VIEWS, Viewpoint, Waypoint
from ..scene.write import with_changes
from .builder import Builder
from .camera import Camera
from .dial import Dial
from .drafts import Draft
from .editor import UNTITLED, Editor, first_talk
from .edits import Edits
from .files import Files
from .keeper import Keeper
from .notices import Notices
from .pen import Pen
from .player import Player
from .presenter import Presenter
from .screen import Screen
from .script import Script, prepare
from .settings import Settings
from .unclaimed_drafts import UnclaimedDrafts
from .watcher import Watcher

_WAYPOINT_SECONDS = 3.0


class Services(Protocol):
    """What only the app around a workspace can do."""

    def take_screenshot(self) -> None: ...

    def rehearse(self) -> None:
        """Draw every slide once, unseen, when the window has its place."""

    def next_display(self) -> bool:
        """Whether there was another to move to."""

    def copy(self, text: str) -> bool:
        """Whether it reached the clipboard."""

    def thumbnail(self, index: int) -> bytes:
        """Of a slide, as a JPEG. It is empty until it has been drawn."""

    @property
    def has_another_display(self) -> bool: ...


class Workspace:
    services: Services  # set by the app

    def __init__(self, player: Player, screen: Screen, settings: Settings) -> None:
        self.player = player
        self.screen = screen
        self.settings = settings
        self.camera = Camera(player.scene.viewpoint)
        self.notices = Notices()
        self.edits = Edits()
        self.quitting = False
        self.presenter: Presenter | None = None
        self.keeper: Keeper | None = None  # of the presenter's talk
        self.unclaimed_drafts = UnclaimedDrafts(self.notices)
        self.builder = Builder(player)
        self.pen = Pen()
        self.dial = Dial()
        self.files = Files(self)
        self._pen_is_for: object = None
        self._refused_to_quit_with = ""  # the talk's text

    def arrange(self, **changes: Any) -> None:
        self.screen = self.screen._replace(**changes)

    def prefer(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)

    def quit(self) -> None:
        """If edits would be lost, it must be asked twice."""
        if self.keeper:
            self.keeper.keep_draft()
            if self.keeper.fault and self._refused_to_quit_with != self.keeper.editor.talk.source:
                self._refused_to_quit_with = self.keeper.editor.talk.source
                self.arrange(sidebar=True, tab="talk")
                raise InputError("These edits could not be written to disk. Save them elsewhere, or quit again.")
        self.quitting = True

    def next_display(self) -> None:
        if not self.services.next_display():
            self.notices.tell("There is no other display.")

    @property
    def editor(self) -> Editor | None:
        return self.keeper.editor if self.keeper else None

    @property
    def slide(self) -> Slide | None:
        """Unless the speaker has left it for another run."""
        return self.presenter.slide if self.presenter and not self.presenter.strayed else None

    @property
    def editing(self) -> bool:
        return bool(self.presenter) and self.screen.sidebar and self.screen.tab == "talk"

    @property
    def slide_in_full(self) -> Slide | None:
        """The slide, if no sidebar takes the place of its words."""
        return self.slide if self.editing or not self.screen.for_the_room.sidebar else None

    @property
    def staged(self) -> bool:
        """Whether the bodies can be seen. Time passes only then."""
        slide = self.slide_in_full
        return not self.screen.blank and (not slide or slide.stage)

    @property
    def lagging(self) -> bool:
        return self.staged and self.player.clock.lagging

    @property
    def showing_a_slide(self) -> bool:
        """In a talk, with nothing of the speaker's own on the screen."""
        room = self.screen.for_the_room
        return bool(self.presenter) and not (room.sidebar or room.notes)

    @property
    def before_an_audience(self) -> bool:
        return self.showing_a_slide and (self.screen.fullscreen or self.screen.borderless)

    def present(self, script: Script, index: int) -> None:
        if self.keeper:
            self.keeper.close()
        self.presenter = Presenter(script, self.player, self.camera, index)
        self.keeper = Keeper(Editor(self.presenter, self.player.most_work), self.notices)
        self.camera.arrive()
        self.arrange(sidebar=False)
        self.files.watch()

    def edit(self, script: Script | None = None) -> None:
        """Open the Talk tab, on this talk or on the present one."""
        if script:
            self.present(script, 0)
        self.arrange(sidebar=True, tab="talk")
        if self.presenter and self.keeper:
            self.presenter.reveal_all()
            self.keeper.recover()
        self.unclaimed_drafts.refresh()

    def open_draft(self, draft: Draft) -> None:
        """Open an unclaimed draft as a new talk, which has no file until it is saved."""
        with self.unclaimed_drafts.claiming(draft):
            try:
                talk = read_talk(UNTITLED, draft.read(), lenient=True)
            except InputError as error:
                raise InputError(
                    f"{draft.path} does not open by itself. If it names files beside its talk, open that talk and "
                    f"choose “Use for this talk”. The problem is: {error.problem or error}"
                ) from None
            self.present(prepare(talk, self.player.most_work), 0)
        assert self.keeper
        self.keeper.adopt(draft)
        self.edit()

    def use_draft(self, draft: Draft) -> None:
        """Put an unclaimed draft in place of the open talk's text, as when that talk has been renamed."""
        if self.keeper:
            with self.unclaimed_drafts.claiming(draft):
                self.keeper.use_draft(draft)

    def begin_a_talk(self) -> None:
        self.edit(prepare(first_talk(self.view_as_a_slide()), self.player.most_work))

    def close_the_talk(self, discard: bool = False) -> None:
        if self.keeper:
            self.keeper.close(discard)
        self.presenter = self.keeper = None
        self.unclaimed_drafts.refresh()
        self.player.clock.hold_at = inf
        self.files.watch()

    def give_the_talk(self) -> None:
        """As `present` does, from this slide."""
        if not (presenter := self.presenter):
            return
        for index, slide in enumerate(presenter.talk.slides):
            if slide.words.problems:
                self.go_to_slide(index)
                raise slide.words.problems[0]
        presenter.open(presenter.index)
        presenter.elapsed = 0.0
        self.arrange(sidebar=False, tab="simulation", fullscreen=not self.screen.borderless, presenter_wanted=True)
        self.services.rehearse()

    def tick(self, seconds: float) -> None:
        if self.presenter:
            self.presenter.tick(seconds)
        if self.staged:
            self.player.tick(seconds)
        if self.player.is_over:
            self._play_again()
        if (shown := (self.player.scene.path, self.presenter and self.presenter.index)) != self._pen_is_for:
            self._pen_is_for = shown
            self.pen.wipe()
        self.dial.tick(seconds)
        self.camera.update(min(seconds, 0.1))
        self.notices.age(min(seconds, 0.5))

    def _play_again(self) -> None:
        if self.presenter and not self.presenter.strayed:
            self.presenter.play_again()
        else:
            self.player.restart()

    def forward(self) -> None:
        if self.presenter and self.editing and not self.screen.presenter_open:
            self.go_to_slide(min(self.presenter.index + 1, len(self.presenter.talk.slides) - 1))
        elif self.presenter and not self._resume():
            self.presenter.forward()

    def back(self) -> None:
        if self.presenter and self.editing and not self.screen.presenter_open:
            self.go_to_slide(max(self.presenter.index - 1, 0))
        elif self.presenter and not self._resume():
            self.presenter.back()

    def _resume(self) -> bool:
        """Whether a click is spent on bringing the slide back, from a blank screen or from behind the panels."""
        room = self.screen.for_the_room
        self.arrange(blank=False, help=False, grid=False, sidebar=self.screen.sidebar and not room.sidebar)
        if self.presenter and (room.sidebar or room.help):
            self.presenter.come_back()
        return room.blank or room.sidebar or room.help or room.grid

    def go_to_slide(self, index: int) -> None:
        """A slide that is jumped to is shown whole. −1 is the last."""
        if self.presenter:
            self.presenter.open(index % len(self.presenter.talk.slides))
            self.presenter.reveal_all()
            self.arrange(blank=False, grid=False)

    def go_to_the_typed_slide(self) -> None:
        if self.presenter and (number := self.dial.take()) is not None:
            if not (count := len(self.presenter.talk.slides)) >= number >= 1:
                raise InputError(f"This talk has slides 1 to {count}, not {number}.")
            self.go_to_slide(number - 1)

    def reset(self) -> None:
        if self.presenter and not self.presenter.strayed and (self.editing or not self.screen.sidebar):
            self.presenter.open(self.presenter.index)
        else:
            self.player.restart()
            self.camera.rejoin_path()

    @property
    def scene_in_view(self) -> Scene:
        """The player's scene, as the camera now sees it."""
        view = _rounded(self.camera.goal.near(VIEWS["front"]))
        return replace(self.player.scene, camera=next((name for name in VIEWS if VIEWS[name] == view), view))

    @property
    def lanes_in_view(self) -> Scene:
        """The scene in view, with only the lanes that can be seen."""
        if not self.player.solo:
            return self.scene_in_view
        return with_changes(self.scene_in_view, {"lane": [keys.written(self.player.lane.spec)]}, "Not changed")

    def require_a_saved_body(self) -> None:
        """A scene or a slide names its body's file, so a body that is being built needs one first."""
        if self.builder.is_unsaved and self.builder.saved_as:
            self.save_the_body()
        if self.builder.is_unsaved:
            self.arrange(dialog="save body")
            raise InputError("Save your body first, so that there is a file to name. Then try again.")

    @property
    def savable_view(self) -> Scene:
        """The lanes in view, once their bodies all have files."""
        self.require_a_saved_body()
        return self.lanes_in_view

    def build_a_new_body(self, draft: Draft | None = None) -> None:
        self.builder.begin_a_new_body(draft)
        self.camera.home = self.player.scene.viewpoint
        self.camera.go_home()
        if not self.presenter:
            self.files.loader.watcher = Watcher(())  # The file of the scene before must not come back over it.

    def save_the_body(self, path: Path | None = None) -> None:
        """With no path it goes to the file that it was last saved in, or the dialog asks for one."""
        if not (path := path or self.builder.saved_as):
            self.arrange(dialog="save body")
            return
        self.builder.save(path)
        self.files.loader.watcher.ignore(path)
        self.notices.tell(f"Saved {path}")

    def finish_building(self) -> None:
        self.require_a_saved_body()
        self.builder.close()

    def add_waypoint(self) -> None:
        """At the present time. If that is not past the last key, as when paused, a few seconds after it."""
        scene = self.player.scene
        at = self.player.run.time
        view = self.camera.goal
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

    def copy_slide(self) -> None:
        copied = self.services.copy(toml_text({"slide": [self.view_as_a_slide()]}))
        self.notices.tell(
            "The slide is on the clipboard." if copied else "The slide is in the terminal. Install xclip to copy it."
        )

    def view_as_a_slide(self) -> Document:
        if any(lane.record.baseline.time for lane in self.player.run.now.lanes):
            self.notices.warn("This run was changed on the way. The slide has those changes from t = 0, and no flicks.")
        return slide_keys(self.savable_view, self.player.run.time, self.player.slow_flips)


def _rounded(view: Viewpoint) -> Viewpoint:
    return view.with_numbers([round(number, 3) for number in view.numbers])
