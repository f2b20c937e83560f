"""Holds everything that the speaker works with, and makes the player, camera, talk and files work together."""

from enum import Enum, auto
from math import inf
from typing import Any, Protocol

from ..formats.errors import InputError
from ..scene.talk import Slide
from .autosave import Autosave
from .builder import Builder
from .camera import Camera
from .editor import Editor
from .edits import Edits
from .files import Files
from .notices import Notices
from .pen import Pen
from .player import Player
from .prepared_talk import PreparedTalk
from .presenter import Presenter
from .screen import Screen
from .settings import Settings
from .slide_number_entry import SlideNumberEntry
from .talk_session import TalkSession
from .unclaimed_drafts import UnclaimedDrafts

# A slow frame counts as no longer than this, so that the camera does not jump and notices can still be read.
_LONGEST_CAMERA_STEP = 0.1
_LONGEST_NOTICE_STEP = 0.5


class Mode(Enum):
    """The mode says what the speaker is doing. It follows from the talk session and the sidebar."""

    EXPLORING = auto()  # No talk is open.
    PRESENTING = auto()  # A talk is open, and the sidebar is hidden.
    EDITING = auto()  # A talk is open, and the sidebar shows the Talk tab.
    DIGRESSING = auto()  # A talk is open, and the sidebar shows another tab.


class Services(Protocol):
    """The services are what only the app around a workspace can do."""

    def take_screenshot(self) -> None: ...

    def warm_up(self) -> None:
        """Draw every slide once, unseen, when the window has its place."""

    def next_display(self) -> bool:
        """Move the window to the next display, and return whether there was one."""

    def copy(self, text: str) -> bool:
        """Put the text on the clipboard, and return whether that worked."""

    def thumbnail(self, index: int) -> bytes:
        """Return a slide's thumbnail as a JPEG, which is empty until it has been drawn."""

    @property
    def has_another_display(self) -> bool: ...


class Workspace:
    services: Services  # The app sets this.

    def __init__(self, player: Player, screen: Screen, settings: Settings) -> None:
        self.player = player
        self.screen = screen
        self.settings = settings
        self.camera = Camera(player.scene.viewpoint)
        self.notices = Notices()
        self.edits = Edits()
        self.quitting = False
        self.session: TalkSession | None = None
        self.unclaimed_drafts = UnclaimedDrafts(self.notices)
        self.builder = Builder(player)
        self.pen = Pen()
        self.slide_number_entry = SlideNumberEntry()
        self.files = Files(self)
        self._slide_under_the_pen: object = None
        self._refused_to_quit_with = ""  # The talk's text when quitting was last refused.

    def arrange(self, **changes: Any) -> None:
        """Change fields of `screen`."""
        self.screen = self.screen._replace(**changes)

    def prefer(self, **changes: Any) -> None:
        """Change fields of `settings`."""
        self.settings = self.settings._replace(**changes)

    def quit(self) -> None:
        """Ask the app to quit. If edits would be lost, the first request is refused."""
        if self.autosave:
            self.autosave.write_draft()
            if self.autosave.fault and self._refused_to_quit_with != self.autosave.editor.talk.source:
                self._refused_to_quit_with = self.autosave.editor.talk.source
                self.arrange(sidebar=True, tab="talk")
                raise InputError("These edits could not be written to disk. Save them elsewhere, or quit again.")
        self.quitting = True

    def next_display(self) -> None:
        if not self.services.next_display():
            self.notices.tell("There is no other display.")

    @property
    def mode(self) -> Mode:
        if not self.session:
            return Mode.EXPLORING
        if not self.screen.sidebar:
            return Mode.PRESENTING
        return Mode.EDITING if self.screen.tab == "talk" else Mode.DIGRESSING

    @property
    def presenter(self) -> Presenter | None:
        return self.session.presenter if self.session else None

    @property
    def autosave(self) -> Autosave | None:
        return self.session.autosave if self.session else None

    @property
    def editor(self) -> Editor | None:
        return self.autosave.editor if self.autosave else None

    @property
    def slide(self) -> Slide | None:
        """Return the present slide, or None if there is no talk or the speaker has left the slide's run for another."""
        return self.presenter.slide if self.presenter and not self.presenter.has_left_the_slide else None

    @property
    def editing(self) -> bool:
        return self.mode is Mode.EDITING

    @property
    def slide_in_full(self) -> Slide | None:
        """Return the present slide, unless a sidebar has taken the place of its words."""
        return self.slide if self.editing or not self.screen.for_the_audience.sidebar else None

    @property
    def stage_is_visible(self) -> bool:
        """Return whether the bodies can be seen. Time passes only then."""
        slide = self.slide_in_full
        return not self.screen.blank and (not slide or slide.stage)

    @property
    def lagging(self) -> bool:
        return self.stage_is_visible and self.player.clock.lagging

    @property
    def showing_a_slide(self) -> bool:
        """Return whether the audience's window shows a talk, with no sidebar or notes over it."""
        audience = self.screen.for_the_audience
        return bool(self.presenter) and not (audience.sidebar or audience.notes)

    @property
    def before_an_audience(self) -> bool:
        """Return whether a talk is showing and fills its display."""
        return self.showing_a_slide and (self.screen.fullscreen or self.screen.borderless)

    def present(self, prepared: PreparedTalk, index: int, read_only: bool = False) -> None:
        """Open a talk at this slide. A `read_only` talk has no editor, and so never writes a draft."""
        if self.autosave:
            self.autosave.close()
        presenter = Presenter(prepared, self.player, self.camera, index)
        autosave = None if read_only else Autosave(Editor(presenter, self.player.most_work), self.notices)
        self.session = TalkSession(presenter, autosave)
        self.camera.jump_to_goal()
        self.arrange(sidebar=False)
        self.files.watch()

    def edit(self, prepared: PreparedTalk | None = None) -> None:
        """Open the Talk tab, on the given talk or else on the talk that is already open."""
        if prepared:
            self.present(prepared, 0)
        self.arrange(sidebar=True, tab="talk")
        if self.presenter and self.autosave:
            self.presenter.reveal_all()
            self.autosave.recover()
        self.unclaimed_drafts.refresh()

    def close_the_talk(self, discard: bool = False) -> None:
        if self.autosave:
            self.autosave.close(discard)
        self.session = None
        self.unclaimed_drafts.refresh()
        self.player.clock.hold_at = inf
        self.files.watch()

    def give_the_talk(self) -> None:
        """Go fullscreen and present the talk from this slide, as the `present` command does."""
        if not (presenter := self.presenter):
            return
        for index, slide in enumerate(presenter.talk.slides):
            if slide.words.problems:
                self.go_to_slide(index)
                raise slide.words.problems[0]
        presenter.open(presenter.index)
        presenter.elapsed = 0.0
        self.arrange(sidebar=False, tab="simulation", fullscreen=not self.screen.borderless, presenter_wanted=True)
        self.services.warm_up()

    def tick(self, seconds: float) -> None:
        """Move the talk, the run, the camera and the notices on by this many real seconds."""
        if self.presenter:
            self.presenter.tick(seconds)
        if self.stage_is_visible:
            self.player.tick(seconds)
        if self.player.has_ended:
            self._play_again()
        self._wipe_the_pen_on_a_new_slide()
        self.slide_number_entry.tick(seconds)
        self.camera.update(min(seconds, _LONGEST_CAMERA_STEP))
        self.notices.age(min(seconds, _LONGEST_NOTICE_STEP))

    def _wipe_the_pen_on_a_new_slide(self) -> None:
        shown = (self.player.scene.path, self.presenter and self.presenter.index)
        if shown != self._slide_under_the_pen:
            self._slide_under_the_pen = shown
            self.pen.wipe()

    def _play_again(self) -> None:
        if self.presenter and not self.presenter.has_left_the_slide:
            self.presenter.play_again()
        else:
            self.player.restart()

    def go_to_slide(self, index: int) -> None:
        """Jump to a slide and reveal all of it. An index of −1 is the last slide."""
        if self.presenter:
            self.presenter.open(index % len(self.presenter.talk.slides))
            self.presenter.reveal_all()
            self.arrange(blank=False, grid=False)
