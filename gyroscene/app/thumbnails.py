"""Keeps small pictures of the talk's slides. Another process draws them when they are first asked for."""

from time import monotonic
from typing import NamedTuple

from ..control.background import Job
from ..control.prepared_talk import PreparedTalk
from ..control.workspace import Workspace
from ..formats import keys
from ..formats.errors import InputError
from ..scene.talk import Slide

_DRAW = "gyroscene.app.exporting:thumbnails"
_BATCH_SIZE = 12
_CALM_SECONDS = 1.0  # No thumbnail is drawn until the talk has gone unedited for this long.
_NEEDED_AHEAD = 2  # The presenter's window needs thumbnails of this many slides ahead.
_URGENT_BATCH_SIZE = 4


class ThumbnailKey(NamedTuple):
    """A key holds all that a thumbnail depends on."""

    stage: object
    words: object


def _key_of(slide: Slide, digest: bytes, theme: str) -> ThumbnailKey:
    words = slide.words
    return ThumbnailKey(
        stage=(digest, repr(keys.written(slide.scene)), slide.stage, words.page.needs_a_panel, slide.equations),
        words=(slide.written, words.page, words.caption, words.picture, theme),
    )


class Thumbnails:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._drawn: dict[ThumbnailKey, bytes] = {}
        self._keys: list[ThumbnailKey] = []
        self._being_drawn: list[ThumbnailKey] = []
        self._prepared: PreparedTalk | None = None
        self._theme = ""
        self._changed_at = 0.0
        self._wanted = False  # Whether a panel has asked for a thumbnail that is not drawn yet.
        self._job: Job | None = None

    def picture(self, index: int) -> bytes:
        """Return a slide's thumbnail. While the slide's words are being edited, its old picture stands in."""
        self._refresh_keys()
        key = self._keys[index]
        self._wanted |= key not in self._drawn
        if picture := self._drawn.get(key):
            return picture
        # Look for a picture of the same stage whose words no slide has any longer.
        for old_key, picture in self._drawn.items():
            if picture and old_key.stage == key.stage and old_key not in self._keys:
                return picture
        return b""

    def _refresh_keys(self) -> None:
        presenter = self._workspace.presenter
        theme = self._workspace.settings.theme
        assert presenter
        if presenter.prepared is not self._prepared or theme != self._theme:
            self._changed_at = monotonic() if self._prepared else 0.0
            self._prepared = presenter.prepared
            self._theme = theme
            slides = zip(presenter.prepared.digests, presenter.talk.slides, strict=True)
            self._keys = [_key_of(slide, digest, theme) for digest, slide in slides]

    def poll(self) -> bool:
        """Collect finished thumbnails or start drawing missing ones. Return whether new ones have come."""
        if (job := self._job) and job.done:
            self._job = None
            try:
                job.finish()
            except InputError:  # With no thumbnail, a slide's first words are shown in its place.
                self._store([b""] * len(self._being_drawn))
            return True
        presenter = self._workspace.presenter
        if not presenter or monotonic() - self._changed_at < _CALM_SECONDS:
            return False
        screen = self._workspace.screen
        count = len(presenter.talk.slides)

        # Thumbnails are urgent if the presenter's window or the grid of slides is waiting for them.
        urgent = []
        if screen.presenter_open and self._missing(after=presenter.index, count=_NEEDED_AHEAD):
            urgent = self._missing(after=presenter.index, count=count)
        elif screen.grid:
            urgent = self._missing(after=-1, count=count)
        if urgent:
            if job and job.low_priority:  # While the stage is running, an idle job may get no time at all.
                job.cancel()
                self._job = None
            if not self._job:
                self._start_drawing(urgent[:_URGENT_BATCH_SIZE], low_priority=False)
        elif self._wanted and not job:
            self._wanted = False
            missing = self._missing(after=-1, count=count)
            next_slide = presenter.index + 1
            missing.sort(key=lambda index: abs(index - next_slide))
            self._start_drawing(missing[:_BATCH_SIZE], low_priority=True)
        return False

    def _missing(self, after: int, count: int) -> list[int]:
        """Return which of the `count` slides that follow slide `after` have no thumbnail yet. Slide 0 follows −1."""
        self._refresh_keys()
        indices = range(len(self._keys))[after + 1 : after + 1 + count]
        return [index for index in indices if self._keys[index] not in self._drawn]

    def _start_drawing(self, indices: list[int], low_priority: bool) -> None:
        assert self._prepared
        talk = self._prepared.talk
        self._being_drawn = [self._keys[index] for index in indices]
        if indices:
            self._job = Job(
                "Drawing", self._store, _DRAW, talk.path, talk.source, self._theme, indices, low_priority=low_priority
            )

    def _store(self, pictures: list[bytes]) -> None:
        self._drawn = {key: self._drawn[key] for key in self._keys if key in self._drawn}
        self._drawn.update(zip(self._being_drawn, pictures, strict=True))

    def close(self) -> None:
        if self._job:
            self._job.cancel(wait=True)
