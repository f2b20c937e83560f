"""A talk that has two versions, a draft that was left behind, and a disk that is full."""

import errno
import os
from hashlib import blake2b
from pathlib import Path

import pytest
from samples import FLIP_TOML, write
from ui.test_editor import answer, captions, opened

from gyroscene.control.editor import UNTITLED
from gyroscene.control.notices import Notices
from gyroscene.control.settings import settings_folder
from gyroscene.control.unclaimed_drafts import UnclaimedDrafts
from gyroscene.scene.talk import read_talk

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


def shown(app):
    return " ".join(app.texts)


def open_talk(app, name):
    app.click("Open…")
    answer(app, name)
    app.until(lambda: app.workspace.editing)
    app.frames(2)


@pytest.mark.parametrize("name", ["lecture.toml", "moved/talk.toml"])
def test_the_draft_of_a_renamed_talk_is_offered_to_it(edited, drive, name):
    app = drive(size=(1600, 900))
    Path("moved").mkdir()
    renamed = FILE.rename(name)
    open_talk(app, name)
    assert captions(app) == ["One"] and "renamed or moved" in shown(app)
    app.click("Use for this talk")
    assert captions(app) == ["One!"] and "Use for this talk" not in app.spots
    app = drive(size=(1600, 900))
    open_talk(app, name)
    assert captions(app) == ["One!"] and len(drafts()) == 1
    app.press("control+s")
    assert "One!" in renamed.read_text() and not drafts()


def test_a_draft_whose_talk_has_gone_opens_as_a_new_talk(edited, drive):
    old_draft(UNTITLED, LONGER)
    app = drive(size=(1600, 900))
    FILE.unlink()
    app.click("Talk")
    assert "talk, edited on" in shown(app)
    app.click("Open as new")
    assert captions(app) == ["One!"] and len(drafts()) == 2
    app.click("Save")
    answer(app, "found.toml")
    assert "One!" in Path("found.toml").read_text() and drafts() == [LONGER]


def test_other_drafts_are_listed_beside_an_open_talk_and_can_be_set_aside(drive):
    write(TALK, FILE)
    old_draft(Path("week-1.toml"), LONGER)
    app = opened(drive)
    app.click("###other drafts")
    assert "week-1, edited on" in shown(app)
    app.click("Set aside")
    assert (settings_folder() / "kept/week-1-kept-1.toml").read_text() == LONGER
    assert not drafts() and "week-1, edited on" not in shown(app)


def test_a_listed_draft_that_needs_its_folder_says_so_and_stays(drive):
    old_draft(Path("gone/talk.toml"), text := '[[slide]]\nscene = "beside.toml"\n')
    app = drive(size=(1600, 900))
    app.click("Talk", "Open as new")
    assert "Use for this talk" in app.notices and "beside.toml" in app.notices
    assert drafts() == [text] and "Open as new" in app.spots


def test_a_draft_that_a_window_holds_is_not_listed(edited):
    assert UnclaimedDrafts(Notices()).listed() == []
    edited.click("Close")
    assert "talk, edited on" in shown(edited)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("oops")], ids=["missing", "broken"])
@pytest.mark.parametrize("read_by_the_editor", [False, True])
def test_a_talk_is_saved_with_a_warning_when_its_scene_is_lost(drive, damage, read_by_the_editor):
    scene = write(FLIP_TOML, "mine.toml")
    write(TALK.replace("flip", "mine.toml"), FILE)
    app = opened(drive)
    if read_by_the_editor:
        app.click("Reveal")
    app.click("##Caption box", share=0.9)
    app.type("!")
    damage(scene)
    app.click("Save")
    assert "One!" in FILE.read_text() and not app.workspace.autosave.unsaved
    assert "The talk is saved, but" in app.notices and "mine.toml" in app.notices
    app.workspace.notices.shown.clear()
    Path("copy").mkdir()
    app.click("Save as…")
    answer(app, "copy/talk.toml")
    assert "The talk is saved, but" in app.notices and app.workspace.presenter.talk.path.parent.name == "copy"
    write(FLIP_TOML, scene)
    assert read_talk(Path("copy/talk.toml")).slides[0].words.caption == "One!"
