"""A talk that has two versions, a draft that was left behind, and a disk that is full."""

import errno
import os
from hashlib import blake2b
from pathlib import Path

import pytest
from samples import write
from ui.test_editor import captions, opened

from gyroscene.control.editor import UNTITLED
from gyroscene.control.settings import settings_folder

TALK = '[[slide]]\nscene = "flip"\ncaption = "One"\n'
LONGER = TALK + '\n[[slide]]\ncaption = "Two"\n'
FILE = Path("talk.toml")
KEPT = Path("talk-kept-1.toml")


def drafts():
    return [path.read_text() for path in settings_folder().glob("drafts/*.toml")]


def old_draft(talk, text):
    """As release 1.1.0 left it."""
    digest = blake2b(bytes(talk.resolve()), digest_size=6).hexdigest()
    write(text, settings_folder() / "drafts" / f"{talk.stem}-{digest}.toml")


@pytest.fixture
def edited(drive):
    write(TALK, FILE)
    app = opened(drive)
    app.click("##Caption box", share=0.9)
    app.type("!")
    app.until(drafts)
    return app


@pytest.fixture
def full_disk(edited):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        edited.type("?")
        edited.until(lambda: "only in this window" in edited.notices)
        yield patch


def test_unsaved_work_comes_back(edited, drive):
    app = opened(drive)
    assert captions(app) == ["One!"] and "never saved" in app.notices and FILE.read_text() == TALK
    app.click("Undo")
    assert captions(app) == ["One"]


@pytest.mark.parametrize(
    ("choice", "wins", "loses"), [("Use the draft", "One!", "Two"), ("Use this one", "Two", "One!")]
)
def test_a_stale_draft_waits_for_a_choice_and_the_loser_is_kept(edited, drive, choice, wins, loses):
    write(LONGER, FILE)
    app = opened(drive)
    app.press("control+s")
    assert FILE.read_text() == LONGER and "draft is waiting" in app.notices
    app.click(choice)
    assert KEPT.name in app.notices
    app.press("control+s")
    assert wins in FILE.read_text() and loses in KEPT.read_text() and not drafts()


def test_a_broken_outside_edit_is_not_saved_over_unasked(edited):
    write(LONGER + "oops", FILE)
    edited.press("control+s")
    assert FILE.read_text() == LONGER + "oops" and "Not saved" in edited.notices
    edited.frames(2)
    edited.click("Use the file")
    assert "not valid TOML" in edited.notices and captions(edited) == ["One!"] and not KEPT.exists()
    edited.click("Save my edits")
    assert "One!" in FILE.read_text() and KEPT.read_text() == LONGER + "oops"


def test_the_file_can_win(edited):
    write(LONGER, FILE)
    edited.until(lambda: "Use the file" in edited.spots)
    edited.click("Use the file")
    assert captions(edited) == ["One", "Two"] and "One!" in KEPT.read_text() and not drafts()


def test_undoing_the_edits_lets_the_file_in(edited):
    write(LONGER, FILE)
    edited.until(lambda: "Use the file" in edited.spots)
    edited.click("Undo")
    edited.until(lambda: captions(edited) == ["One", "Two"])


def test_a_touch_changes_nothing(edited):
    FILE.touch()
    watcher = edited.workspace.files.loader.watcher
    before = dict(watcher._taken)
    edited.until(lambda: watcher._taken != before and not edited.workspace.files.loader.busy)
    assert captions(edited) == ["One!"] and not edited.notices and "Use the file" not in edited.spots


@pytest.mark.parametrize("key", ['scene = "renamed.toml"', 'scene = "flip"\nmodels = ["mine.py"]'])
def test_a_draft_that_cannot_be_opened_is_left_whole(drive, key):
    text = f'[[slide]]\n{key}\ncaption = "A week of work"\n'
    old_draft(UNTITLED, text)
    app = drive(size=(1600, 900))
    app.click("Talk", "Go on with the unsaved talk", "Duplicate")
    app.until(lambda: len(drafts()) == 2)
    assert text in drafts() and "cannot be opened" in " ".join(app.texts)
    app.click("Use this one")
    assert (settings_folder() / "kept/untitled-kept-1.toml").read_text() == text


def test_drafts_of_release_1_1_open(drive):
    old_draft(UNTITLED, LONGER)
    app = drive(size=(1600, 900))
    app.click("Talk", "Go on with the unsaved talk")
    assert captions(app) == ["One", "Two"]
    write(TALK, FILE)
    old_draft(FILE, LONGER)
    app = opened(drive)
    app.click("Use the draft")
    assert captions(app) == ["One", "Two"]


def test_saving_while_presenting_leaves_the_draft(edited, drive):
    app = drive(talk=FILE)
    app.press("control+s")
    assert "Saved" not in app.notices and FILE.read_text() == TALK and "One!" in drafts()[0]


def test_a_draft_is_tried_again_when_there_is_room(edited, full_disk):
    assert "One!?" not in drafts()[0]
    full_disk.undo()
    edited.until(lambda: "One!?" in drafts()[0])


def test_with_a_full_disk_nothing_closes_quietly(edited, full_disk):
    edited.click("Close")
    edited.press("control+q")
    assert edited.workspace.editing and not edited.workspace.quitting and "quit again" in edited.notices
    edited.press("control+q")
    terminal = []
    edited.workspace.files.close(terminal.append)
    assert edited.workspace.quitting and "One!?" in terminal[-1] and "are kept" not in " ".join(terminal)
