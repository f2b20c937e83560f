"""Edits the talk that is open. Until it is saved, a draft of it is kept with the settings."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import monotonic

from ..formats.errors import InputError
from ..formats.files import assets, is_bundled, reference_to
from ..formats.table import FORMAT, Document, read_toml, toml_text
from ..formats.writing import spare_inputs, write_text
from ..scene.scene import Scene
from ..scene.slide_keys import slide_keys
from ..scene.talk import VIEW_KEYS, Talk, read_talk, with_words
from ..scene.talk_text import TalkText, moved, with_keys
from .presenter import Presenter
from .script import prepare
from .settings import settings_folder

UNTITLED = assets("talks") / "untitled.toml"
"""Where a new talk is taken to be. Like a bundled one, it must be saved elsewhere."""
_WORDS_ONLY = '[[slide]]\nstage = false\ntitle = "A new slide"\n'
_MOST_UNDOS, _DRAFT_SECONDS = 200, 0.5


def draft_of(path: Path) -> Path:
    digest = blake2b(bytes(path.resolve()), digest_size=6).hexdigest()
    return settings_folder() / "drafts" / f"{path.stem[:40]}-{digest}.toml"


def first_talk(view: Document) -> Talk:
    """With this view as its one slide, unless an earlier one was never saved."""
    with suppress(InputError):
        return read_talk(UNTITLED, read_toml(draft_of(UNTITLED)), lenient=True)
    return read_talk(UNTITLED, toml_text({"format": FORMAT, "title": "My talk", "slide": [_without_blanks(view)]}))


def _without_blanks(view: Document) -> Document:
    return {key: value for key, value in view.items() if value not in ("", 0)}


class Editor:
    def __init__(self, presenter: Presenter, most_work: float) -> None:
        self._presenter, self._most_work = presenter, most_work
        self._saved = "" if presenter.talk.path == UNTITLED else presenter.talk.source
        self._drafted, self._drafted_at = self._saved, 0.0
        self._undos: list[tuple[str, int]] = []  # each source, and the slide that it was on
        self._redos: list[tuple[str, int]] = []
        self._typing_in: object = None
        self._looked = False  # for a draft
        self._scenes: dict[Path, Scene] = {}

    @property
    def talk(self) -> Talk:
        return self._presenter.talk

    @property
    def unsaved(self) -> bool:
        return self.talk.source != self._saved

    @property
    def has_a_file(self) -> bool:
        return not is_bundled(self.talk.path)

    @property
    def _text(self) -> TalkText:
        return TalkText.of(self.talk.source, self.talk.path)

    def recover(self) -> bool:
        """Takes up the draft of an earlier run, if there is one. Undo goes back to the file."""
        draft, first_time, self._looked = draft_of(self.talk.path), not self._looked, True
        if not (first_time and draft.is_file()) or (source := read_toml(draft)) == self.talk.source:
            return False
        self._change(source, self._presenter.index)
        return True

    def _show(self, source: str, index: int, path: Path | None = None) -> None:
        talk = read_talk(path or self.talk.path, source, lenient=True, scenes=self._scenes)
        self._presenter.revise(
            prepare(talk, self._most_work, self._presenter.script.recipes), min(index, len(talk.slides) - 1)
        )
        self._presenter.reveal_all()

    def _change(self, source: str, index: int, typing_in: object = None) -> None:
        """Typing in one box is one step to undo."""
        before = (self.talk.source, self._presenter.index)
        if typing_in:
            self._presenter.reword(with_words(self.talk, source, index))
        else:
            self._show(source, index)
        if typing_in is None or typing_in != self._typing_in:
            self._undos = [*self._undos[-_MOST_UNDOS:], before]
        self._typing_in, self._redos = typing_in, []

    def undo(self) -> None:
        self._travel(self._undos, self._redos)

    def redo(self) -> None:
        self._travel(self._redos, self._undos)

    def _travel(self, there: list[tuple[str, int]], back: list[tuple[str, int]]) -> None:
        if there:
            now, self._typing_in = (self.talk.source, self._presenter.index), None
            self._show(*there[-1])
            back.append(now)
            there.pop()

    def _with_keys(self, changes: Document) -> str:
        text, index = self._text, self._presenter.index
        slides = (*text.slides[:index], with_keys(text.slides[index], changes), *text.slides[index + 1 :])
        return text._replace(slides=slides).source

    def write(self, key: str, words: str) -> None:
        index = self._presenter.index
        self._change(self._with_keys({key: words or None}), index, (index, key))

    def set(self, **changes: object) -> None:
        self._change(self._with_keys(changes), self._presenter.index)

    def set_picture(self, path: Path) -> None:
        self.set(image=reference_to(path, "talks", self.talk.path.parent if self.has_a_file else None))

    def set_stage(self, shown: bool) -> None:
        """A slide from before the first scene needs one of its own."""
        slide, index = self._presenter.slide, self._presenter.index
        before_any = not any(other.stage for other in self.talk.slides[:index])
        view = self._view_of(slide.scene, slide.start_at, slide.slow_flips) if shown and before_any else {}
        self.set(**view, stage=None if shown else False)

    def _view_of(self, scene: Scene, time: float, slow_flips: bool, large_plot: bool = False) -> Document:
        """All the keys of a view, with None for those that it has no need of."""
        found = dict.fromkeys(VIEW_KEYS) | _without_blanks(slide_keys(scene, time, slow_flips))
        return found | {"plot": scene.plot} if large_plot else found

    def update_from(self, scene: Scene, time: float, slow_flips: bool) -> None:
        """If the view has only played on, the slide still starts when it did."""
        slide, strayed = self._presenter.slide, self._presenter.strayed
        start = time if strayed else slide.start_at
        pauses = [pause for pause in slide.pause_at if pause >= round(start, 3)] or None
        self.set(**self._view_of(scene, start, slow_flips, slide.large_plot), pause_at=pauses, stage=None)

    def add_pause(self, time: float) -> None:
        if self._presenter.strayed:
            raise InputError("This is not the slide's own run. Update the slide from the view, and then add the pause.")
        slide = self._presenter.slide
        self.set(pause_at=sorted({*slide.pause_at, max(round(time, 2), slide.start_at)}))

    def add(self, view: Document) -> None:
        """After the present slide. With no view, it is one of words alone."""
        index = self._presenter.index + 1
        order: list[int | str] = [*range(len(self.talk.slides))]
        order.insert(index, toml_text({"slide": [_without_blanks(view)]}) if view else _WORDS_ONLY)
        self._reorder(order, index)

    def duplicate(self) -> None:
        text, index = self._text, self._presenter.index
        self._change(text.with_slides([*text.slides[: index + 1], *text.slides[index:]]).source, index + 1)

    def delete(self) -> None:
        if len(self.talk.slides) == 1:
            raise InputError("A talk needs at least one slide.")
        index = self._presenter.index
        self._reorder([other for other in range(len(self.talk.slides)) if other != index], index)

    def move(self, index: int, to: int) -> None:
        order: list[int | str] = [*range(len(self.talk.slides))]
        if index != to and 0 <= to < len(order):
            order.insert(to, order.pop(index))
            self._reorder(order, to)

    def _reorder(self, order: list[int | str], index: int) -> None:
        """Each is an old slide's place or a new slide's text. One that went on from another, and no longer
        follows it, is given its view in full.
        """
        text, old = self._text, self.talk.slides
        slides: list[str] = []
        giver: int | str = -1  # the last slide that set a view
        for item in order:
            if isinstance(item, str):
                slides.append(item)
                giver = giver if item == _WORDS_ONLY else item
                continue
            slide, written = old[item], text.slides[item]
            wanted = next((other for other in range(item - 1, -1, -1) if old[other].sets_the_view), -1)
            if slide.sets_the_view and "scene" not in slide.keys and giver != wanted:
                written = with_keys(
                    written, self._view_of(slide.scene, slide.start_at, slide.slow_flips, slide.large_plot)
                )
            slides.append(written)
            giver = item if slide.sets_the_view else giver
        self._change(text.with_slides(slides).source, index)

    def reloaded(self, before: str, index: int, from_the_file: bool) -> None:
        """The talk has been read again. If its file was saved elsewhere, undo brings back what was here."""
        self._scenes.clear()
        if from_the_file:
            self._saved = self._drafted = self.talk.source
            self._typing_in = None
            self._undos += [(before, index)] * (before != self.talk.source)

    def save(self, path: Path) -> None:
        old = self.talk.path
        if is_bundled(path):
            raise InputError(f"{path}: a bundled talk is saved as a copy. Choose another folder.")
        spare_inputs(path, self.talk.files[1:])
        source = moved(self.talk.source, old.parent, path.parent)
        write_text(path, source)
        if path != old:
            self._undos, self._redos = (
                [(moved(text, old.parent, path.parent), index) for text, index in steps[-10:]]
                for steps in (self._undos, self._redos)
            )
        self._show(source, self._presenter.index, path)
        self._saved = self._drafted = source
        for draft in (draft_of(old), draft_of(path)):
            draft.unlink(missing_ok=True)

    def discard_draft(self) -> None:
        self._saved = self._drafted = self.talk.source
        draft_of(self.talk.path).unlink(missing_ok=True)

    @property
    def draft_is_due(self) -> bool:
        return self.talk.source != self._drafted

    def keep_draft(self, now: bool = False) -> None:
        if not self.draft_is_due or not (now or monotonic() - self._drafted_at > _DRAFT_SECONDS):
            return
        self._drafted, self._drafted_at, draft = self.talk.source, monotonic(), draft_of(self.talk.path)
        with suppress(OSError):  # If the folder cannot be made, writing says why.
            draft.parent.mkdir(parents=True, exist_ok=True)
            if not self.unsaved:
                draft.unlink()
        if self.unsaved:
            write_text(draft, self.talk.source)
