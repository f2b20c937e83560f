"""A draft that 1.2.0 wrote, which every later version must offer and open. The data files never change."""

import shutil
from hashlib import blake2b
from pathlib import Path

import pytest
from samples import write
from ui.test_editor import opened

from gyroscene.control.settings import settings_folder

PINNED = Path(__file__).parent / "1.2.0" / "draft"
DRAFT = PINNED / "talk-102fb279190d-8c3686a8bc02-fde64d2b.toml"
"""Its name holds digests of the talk's path and of the talk's text, and then a random part."""
TALK = Path("talk.toml")


@pytest.fixture(autouse=True)
def files():
    for name in ("talk.toml", "bat.toml"):
        shutil.copy(PINNED / name, name)


def leave_the_draft(same_folder):
    """1.2.0 wrote it in another folder than the test's, so only the digest of the path may need replacing."""
    here = blake2b(bytes(TALK.resolve()), digest_size=6).hexdigest()
    name = DRAFT.name.replace("102fb279190d", here) if same_folder else DRAFT.name
    write(DRAFT.read_text("utf-8"), settings_folder() / "drafts" / name)


def assert_whole(app):
    talk = app.workspace.presenter.talk
    assert talk.source == DRAFT.read_text("utf-8")
    thrown, ball, words = talk.slides
    assert (thrown.words.notes, thrown.scene.loop) == ("Ask where it will land.", 1.0)
    assert (ball.words.caption, ball.pause_at, ball.scene.loop) == ("Twice the friction", (0.5,), 1.2)
    assert ball.scene.setup["ground"].friction == 0.3
    assert (words.stage, words.words.page.title) == (False, "Never saved")


def test_it_comes_back_unasked_if_the_file_is_as_it_was(drive):
    leave_the_draft(same_folder=True)
    app = opened(drive)
    assert "never saved" in app.notices
    assert_whole(app)


def test_it_is_offered_if_the_file_has_changed(drive):
    leave_the_draft(same_folder=True)
    write(TALK.read_text("utf-8") + 'title = "Later"\n', TALK)
    app = opened(drive)
    assert len(app.workspace.presenter.talk.slides) == 1
    app.click("Use the draft")
    assert_whole(app)


def test_it_is_offered_if_the_folder_has_moved(drive):
    leave_the_draft(same_folder=False)
    app = opened(drive)
    app.click("Use for this talk")
    assert_whole(app)
