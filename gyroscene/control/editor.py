"""Edits the open talk in memory, with undo. `autosave.py` writes it to disk."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..formats import keys
from ..formats.errors import InputError
from ..formats.files import MEGABYTE, Stamps, assets, file_signature, is_bundled, reference_to
from ..formats.table import FORMAT, Document, toml_text
from ..scene.lane_overrides import tables_only_in_lanes
from ..scene.scene import Scene
from ..scene.slide_keys import slide_keys
from ..scene.tables import LaneTable
from ..scene.talk import VIEW_KEYS, Slide, Talk, read_talk, with_title, with_words
from ..scene.talk_text import TalkText, moved, with_keys
from . import lane_list
from .prepared_talk import prepare
from .presenter import Presenter

UNTITLED = assets("talks") / "untitled.toml"
"""A new talk is given this path. Like a bundled talk, it must be saved elsewhere."""
_WORDS_ONLY = '[[slide]]\nstage = false\ntitle = "A new slide"\n'
_MOST_UNDOS = 200
_MOST_UNDOS_MOVED = 10  # Fewer undos survive a move to another folder, since rewriting paths is slow.


class _Version(NamedTuple):
    source: str
    slide: int


def first_talk(view: Document) -> Talk:
    """Return a new, untitled talk that has this view as its one slide."""
    return read_talk(UNTITLED, toml_text({"format": FORMAT, "title": "My talk", "slide": [_without_blanks(view)]}))


def _without_blanks(view: Document) -> Document:
    return {key: value for key, value in view.items() if value not in ("", 0)}


def _view_of(scene: Scene, time: float, slow_flips: bool, large_plot: bool = False) -> Document:
    """Return every slide key that describes a view, with None for those that this view does not need."""
    found = dict.fromkeys(VIEW_KEYS) | _without_blanks(slide_keys(scene, time, slow_flips))
    return found | {"plot": scene.plot} if large_plot else found


def _whole_view(slide: Slide) -> Document:
    return _view_of(slide.scene, slide.start_at, slide.slow_flips, slide.large_plot)


class Editor:
    def __init__(self, presenter: Presenter, most_work: float) -> None:
        self._presenter = presenter
        self._most_work = most_work
        self._undos: list[_Version] = []
        self._redos: list[_Version] = []
        self._typing_in: object = None
        self._scenes: dict[Path, Scene] = {}
        self._scene_stamps: Stamps = {}  # The stamps of the files behind `_scenes`, when they were read.

    @property
    def talk(self) -> Talk:
        return self._presenter.talk

    @property
    def has_a_file(self) -> bool:
        return not is_bundled(self.talk.path)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def _text(self) -> TalkText:
        return TalkText.of(self.talk.source, self.talk.path)

    @property
    def _now(self) -> _Version:
        return _Version(self.talk.source, self._presenter.index)

    def check(self, source: str) -> Talk:
        """Read this text as a talk, and raise an InputError if it would not open."""
        talk = read_talk(self.talk.path, source, lenient=True, scenes=self._scenes)
        for file in talk.files[1:]:
            self._scene_stamps.setdefault(file, file_signature(file))
        return talk

    def problem_on_disk(self) -> str | None:
        """Return why the talk would not open with the files that it names as they now are, or None if it would."""
        # A large mesh is slow to read, so the scenes in memory are used unless one of their files has changed.
        unchanged = all(file_signature(file) == earlier for file, earlier in self._scene_stamps.items())
        try:
            if unchanged:
                self.check(self.talk.source)
            else:
                read_talk(self.talk.path, self.talk.source, lenient=True)
        except InputError as error:
            return str(error)
        return None

    def _show(self, source: str, index: int) -> None:
        talk = self.check(source)
        prepared = prepare(talk, self._most_work, self._presenter.prepared.digests)
        self._presenter.revise(prepared, min(index, len(talk.slides) - 1))
        self._presenter.reveal_all()

    def _change(self, source: str, index: int, text_box: object = None) -> None:
        before = self._now
        self._check_size(source)
        self._show(source, index)
        self._remember(before, text_box)

    def _reword(self, talk: Talk, text_box: object) -> None:
        before = self._now
        self._check_size(talk.source)
        self._presenter.reword(talk)
        self._remember(before, text_box)

    def _check_size(self, source: str) -> None:
        """Raise an InputError if the text has grown past the size limit. A line's end may take two bytes on disk."""
        size = len(source.encode(errors="replace")) + source.count("\n")
        if size > MEGABYTE and len(source) > len(self.talk.source):
            raise InputError("The talk would pass the limit of 1 MB, and could not be opened again. Split it in two.")

    def _remember(self, before: _Version, text_box: object = None) -> None:
        """Push a version onto the undo stack. All the typing in one box counts as one step."""
        if text_box is None or text_box != self._typing_in:
            self._undos = [*self._undos[-_MOST_UNDOS:], before]
        self._typing_in = text_box
        self._redos = []

    def undo(self) -> None:
        self._restore_from(self._undos, self._redos)

    def redo(self) -> None:
        self._restore_from(self._redos, self._undos)

    def _restore_from(self, stack: list[_Version], opposite_stack: list[_Version]) -> None:
        if stack:
            now = self._now
            self._show(*stack[-1])
            self._typing_in = None
            opposite_stack.append(now)
            stack.pop()

    def replace(self, source: str) -> None:
        self._change(source, self._presenter.index)

    def reloaded(self, source: str, index: int) -> None:
        """Note that the talk has been read again. If its text is new, undo brings back `source`."""
        self._scenes.clear()
        self._scene_stamps.clear()
        if source != self.talk.source:
            self._remember(_Version(source, index))

    def saved_as(self, path: Path, source: str) -> None:
        """Note that the talk has been saved here, and rewrite the paths in the undo history if its folder changed."""
        old_folder = self.talk.path.parent
        if (path, source) != (self.talk.path, self.talk.source):
            self._presenter.reword(replace(self.talk, path=path, source=source))
            with suppress(InputError):  # If a scene is missing or broken, the slides in memory stay.
                self._show(source, self._presenter.index)
        if path.parent == old_folder:
            return
        for versions in (self._undos, self._redos):
            versions[:] = [
                _Version(moved(text, old_folder, path.parent), index) for text, index in versions[-_MOST_UNDOS_MOVED:]
            ]

    def _with_keys(self, changes: Document) -> str:
        text = self._text
        index = self._presenter.index
        return text.replaced(index, with_keys(text.slides[index], changes)).source

    def write(self, key: str, words: str) -> None:
        """Set the words of one text key of the present slide, or remove the key if there are none."""
        index = self._presenter.index
        self._reword(with_words(self.talk, self._with_keys({key: words or None}), index), (index, key))

    def name_the_talk(self, title: str) -> None:
        self._reword(with_title(self.talk, self._text.titled(title).source), "the talk's title")

    def set(self, **changes: object) -> None:
        """Set keys of the present slide. A value of None removes its key."""
        self._change(self._with_keys(changes), self._presenter.index)

    def set_lanes(self, lanes: Sequence[LaneTable], text_box: object = None) -> None:
        """Replace the slide's lanes. Its other keys stay, so a slide that continues the one before still does."""
        index = self._presenter.index
        # A change that went only to the lanes' own tables is already in `lanes`.
        replaced = {"models", *tables_only_in_lanes(self._presenter.slide.scene.setup)}
        changes = {key: value for key, value in self._text.table(index, "set").items() if key not in replaced}
        changes["lane"] = [keys.written(lane) for lane in lanes]
        self._change(self._with_keys({"models": None, "set": changes}), index, text_box)

    def name_a_lane(self, lane_index: int, title: str) -> None:
        lanes = lane_list.with_title(tuple(lane.spec for lane in self._presenter.slide.scene.lanes), lane_index, title)
        self.set_lanes(lanes, (self._presenter.index, lane_index))

    def set_picture(self, path: Path) -> None:
        self.set(image=reference_to(path, "talks", self.talk.path.parent if self.has_a_file else None))

    def set_stage(self, shown: bool) -> None:
        """Show or hide the slide's stage. A slide that comes before the first scene is given a view of its own."""
        slide = self._presenter.slide
        index = self._presenter.index
        is_first_stage = not any(other.stage for other in self.talk.slides[:index])
        view = _whole_view(slide) if shown and is_first_stage else {}
        self.set(**view, stage=None if shown else False)

    def update_from(self, scene: Scene, time: float, slow_flips: bool) -> None:
        """Make the slide show this view. If the run has only played on, the slide keeps its starting time."""
        slide = self._presenter.slide
        has_left_the_slide = self._presenter.has_left_the_slide
        start = time if has_left_the_slide else slide.start_at
        pauses = [pause for pause in slide.pause_at if pause >= round(start, 3)] or None
        self.set(**_view_of(scene, start, slow_flips, slide.large_plot), pause_at=pauses, stage=None)

    def add_pause(self, time: float) -> None:
        if self._presenter.has_left_the_slide:
            raise InputError("This is not the slide's own run. Update the slide from the view, and then add the pause.")
        slide = self._presenter.slide
        self.set(pause_at=sorted({*slide.pause_at, max(round(time, 2), slide.start_at)}))

    def add(self, view: Document) -> None:
        """Add a slide after the present one. With an empty view, the new slide has only words."""
        index = self._presenter.index + 1
        written = toml_text({"slide": [_without_blanks(view)]}) if view else _WORDS_ONLY
        order: list[int | None] = [*range(len(self.talk.slides))]
        if view:
            order.insert(index, None)
        self._change(self._keeping_views(order).inserted(index, written).source, index)

    def duplicate(self) -> None:
        text = self._text
        index = self._presenter.index
        self._change(text.inserted(index + 1, text.slides[index]).source, index + 1)

    def delete(self) -> None:
        if len(self.talk.slides) == 1:
            raise InputError("A talk needs at least one slide.")
        index = self._presenter.index
        order = [other for other in range(len(self.talk.slides)) if other != index]
        self._change(self._keeping_views(order).removed(index).source, index)

    def move(self, index: int, to: int) -> None:
        order = [*range(len(self.talk.slides))]
        if index != to and 0 <= to < len(order):
            order.insert(to, order.pop(index))
            self._change(self._keeping_views(order).reordered(order).source, to)

    def _keeping_views(self, order: Sequence[int | None]) -> TalkText:
        """Return the text, made ready for its slides to come in this order, in which None is a new view.

        A slide that went on from another, and will no longer follow it, is given its view in full. The slides are not
        moved yet.
        """
        text = self._text
        slides = self.talk.slides
        # The leader is −1 until some slide has set a view.
        leader: int | None = -1  # The last slide that set a view.
        for index in order:
            if index is not None:
                slide = slides[index]
                if not slide.sets_the_view:
                    continue
                old_leader = next((other for other in reversed(range(index)) if slides[other].sets_the_view), -1)
                if "scene" not in slide.keys and leader != old_leader:
                    text = text.replaced(index, with_keys(text.slides[index], _whole_view(slide)))
            leader = index
        return text
