"""Whatever is done to a talk, in whatever order, every word that someone wrote can still be found."""

import errno
import gc
import os
import re
import shutil
from pathlib import Path
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from gyroscene.control import autosave, reloading, watcher
from gyroscene.control.player import Player
from gyroscene.control.prepared_talk import prepare
from gyroscene.control.screen import Screen
from gyroscene.control.settings import Settings, settings_folder
from gyroscene.control.workspace import Workspace
from gyroscene.formats.errors import InputError
from gyroscene.scene.talk import read_talk

WINDOWS = st.integers(0, 1)


class InlineJob:
    """It works in this process, and its result waits to be taken up."""

    done = True
    quiet = True

    def __init__(self, label, then, work, *arguments, quiet):
        self.reads = {}
        self._then = then
        try:
            self._result = work(*arguments)
        except InputError as error:
            self._result = error

    def finish(self):
        if isinstance(self._result, InputError):
            raise self._result
        self._then(self._result)

    def cancel(self, wait=False):
        pass


def words_in(text):
    return set(re.findall(r"word\d+", text))


class Desk(RuleBasedStateMachine):
    """Each thing that is written is a word of its own. Only an undo may take one away."""

    def __init__(self):
        super().__init__()
        for folder in (Path("show"), settings_folder()):
            shutil.rmtree(folder, ignore_errors=True)
        self.path = Path("show/talk.toml").absolute()
        self.path.parent.mkdir()
        self.path.write_text('[[slide]]\nstage = false\ntitle = "word0"\n')
        self.written = {"word0"}
        self.count = 0
        self.told = ""
        self.windows = []
        self.full_disk = None
        self.open_a_window()

    def new_word(self):
        self.count += 1
        self.written.add(word := f"word{self.count}")
        return word

    def window(self, number):
        return self.windows[number % len(self.windows)]

    def do(self, window, action, *arguments):
        with window.notices.catching():
            action(*arguments)
        self.told += " ".join(notice.text for notice in window.notices.shown)

    def on_disk(self):
        """A version that was set aside counts only if the user was told where."""
        kept = [path for path in self.path.parent.glob("*-kept-*") if path.name in self.told]
        files = [self.path, *kept, *settings_folder().glob("drafts/*.toml")]
        return set().union(*(words_in(path.read_text()) for path in files))

    def in_windows(self):
        return set().union(*(words_in(window.editor.talk.source) for window in self.windows))

    @precondition(lambda self: len(self.windows) < 2 and "= =" not in self.path.read_text())
    @rule()
    def open_a_window(self):
        script = prepare(read_talk(self.path))
        window = Workspace(Player(script.scenes[0]), Screen(), Settings())
        self.windows.append(window)
        self.do(window, window.edit, script)

    @precondition(lambda self: self.windows)
    @rule(number=WINDOWS, key=st.sampled_from(["title", "notes"]))
    def type(self, number, key):
        editor = self.window(number).editor
        words = editor.talk.slides[0].words
        editor.write(key, f"{words.page.title if key == 'title' else words.notes} {self.new_word()}")

    @precondition(lambda self: self.windows)
    @rule(number=WINDOWS, way=st.sampled_from(["undo", "redo"]))
    def undo(self, number, way):
        editor = self.window(number).editor
        before = words_in(editor.talk.source)
        getattr(editor, way)()
        self.written -= before - words_in(editor.talk.source)

    @precondition(lambda self: self.windows)
    @rule(number=WINDOWS)
    def save(self, number):
        window = self.window(number)
        window.notices.shown.clear()
        self.do(window, window.files.save_talk)
        if any(notice.text.startswith("Saved") for notice in window.notices.shown):
            assert self.path.read_text() == window.editor.talk.source

    @precondition(lambda self: any(window.autosave.clashes or window.autosave.other_drafts for window in self.windows))
    @rule(number=WINDOWS, mine=st.booleans())
    def choose(self, number, mine):
        window = self.window(number)
        kept = window.autosave
        if kept.clashes:
            self.do(window, kept.save_over_the_file if mine else kept.use_the_file)
        elif kept.other_drafts:
            self.do(window, kept.decline_draft if mine else kept.use_draft, kept.other_drafts[0])

    @rule(line=st.sampled_from(["# {}\n", "{} = =\n"]))
    def edit_or_break_the_file(self, line):
        with self.path.open("a") as file:
            file.write(line.format(self.new_word()))

    @precondition(lambda self: "= =" in self.path.read_text())
    @rule()
    def mend_the_file(self):
        self.path.write_text(re.sub(r"(word\d+) = =", r"# \1", self.path.read_text()))

    @rule()
    def touch(self):
        self.path.touch()

    @rule()
    def fill_or_clear_the_disk(self):
        if self.full_disk:
            self.full_disk.stop()
            self.full_disk = None
        else:
            self.full_disk = mock.patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "No space left"))
            self.full_disk.start()

    @rule(frames=st.integers(1, 4))
    def wait(self, frames):
        for window in self.windows * frames:
            self.do(window, window.files.poll)

    @precondition(lambda self: self.windows)
    @rule(number=WINDOWS, killed=st.booleans())
    def end(self, number, killed):
        window = self.window(number)
        words = words_in(window.editor.talk.source)
        if killed:
            self.do(window, window.files.poll)
            if window.autosave.fault:  # The user has been told that these are only in the window.
                self.written -= words - self.on_disk()
        else:
            terminal = []
            window.files.close(terminal.append)
            self.written -= words_in(" ".join(terminal)) - self.on_disk()
        self.windows.remove(window)
        del window
        gc.collect()  # Its locks go with it.

    @invariant()
    def nothing_is_lost(self):
        assert self.written <= self.on_disk() | self.in_windows()

    def teardown(self):
        if self.full_disk:
            self.full_disk.stop()


def test_no_word_is_ever_lost(monkeypatch):
    monkeypatch.setattr(reloading, "Job", InlineJob)
    monkeypatch.setattr(watcher, "_SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(autosave, "_SECONDS_BETWEEN_DRAFTS", 0)
    gc.freeze()  # so that each collection is quick
    try:
        run_state_machine_as_test(Desk, settings=settings(max_examples=150, stateful_step_count=40))
    finally:
        gc.unfreeze()
