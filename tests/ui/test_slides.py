"""A slide's words, the presenter's window, and questions from the room."""

import numpy as np
import pytest
from driver import count
from PIL import Image
from samples import write

from gyroscene import words

TALK = (
    r"""
[[slide]]
stage = false
title = "Opening"
notes = "Say hello."
[[slide]]
scene = "flip"
show = []
headings = false
reveal = true
text = "- First $\\mathbf{L}$\n- Then $\\boldsymbol{\\omega}$"
image = "red.png"
[[slide]]
reveal = true
equations = ["components"]
caption = "θ̇ and $\\boldsymbol{\\tau}$"
"""
    + '[[slide]]\ncaption = "More"\n' * 9
)


@pytest.fixture
def app(drive):
    Image.new("RGB", (60, 40), (255, 0, 0)).save("red.png")
    return drive(talk=write(TALK, "talk.toml"), fullscreen=True)


def place(app):
    return app.workspace.presenter.index, app.workspace.presenter.revealed


def red(pixels):
    return int(np.count_nonzero((pixels == (255, 0, 0)).all(axis=-1)))


def test_words_come_click_by_click_and_go_back_the_same_way(app):
    app.wait(1)
    assert app.player.run.time == 0 and not app.app.shots and count(app.picture(), "text") > 3000
    seen = []
    for key in ("page_down", "page_down", "page_down", "page_up"):
        app.press(key)
        panel = app.picture()[:, :600]
        seen.append((count(panel, "momentum") > 20, count(panel, "omega") > 20))
    assert seen == [(False, False), (True, False), (True, True), (True, False)]
    assert red(panel) > 50_000 and "Euler" not in app.texts
    app.press("page_down", "page_down")
    terms = []
    for _ in range(4):
        terms.append(count(app.picture()[:600, :600], "coupling"))
        app.press("page_down")
    assert terms == sorted(set(terms)) and not terms[0] and place(app) == (3, 0)
    app.press("page_up")
    assert place(app) == (2, 3) and count(app.picture()[630:], "torque") > 20


def test_without_the_extra_the_words_are_shown_as_typed(monkeypatch, drive):
    monkeypatch.setattr(words, "_LIBRARIES", ("no_such_library",))
    words.available.cache_clear()
    try:
        app = drive(talk="mechanics")
        assert "How rigid bodies turn" in app.texts and '"talks" extra' in app.workspace.presenter.talk.warnings[0]
    finally:
        words.available.cache_clear()


def test_a_number_home_end_and_the_grid_jump(app):
    app.type("11\n")
    app.wait(2)
    assert place(app)[0] == 10 and app.camera.goal == app.camera.home
    app.type("99\n0\n")
    assert place(app)[0] == 10 and "slides 1 to 12" in app.notices
    app.type("3")
    app.wait(1.2)
    assert app.camera.goal.elevation_deg > 89  # By itself a digit is still a view.
    app.press("home")
    assert place(app)[0] == 0
    app.press("end", "g")
    assert place(app)[0] == 11
    app.draws_thumbnails = True
    app.until(lambda: app.app.services.thumbnail(1))
    left, top, right, bottom = map(int, app.spots["slide 2"])
    assert (np.abs(app.picture()[top:bottom, left:right] - np.array([255, 0, 0])).sum(axis=-1) < 30).sum() > 1000
    app.click("slide 2")
    assert place(app) == (1, 2) and not app.screen.grid


def test_the_pen_draws_in_place_of_orbiting_and_is_wiped(app):
    app.press("end", "i")
    for wipe in ("x", "page_up"):
        app.drag((100, 300), (400, 320))
        assert count(app.picture()[295:325, 100:400], "torque") > 800 and app.camera.goal == app.camera.home
        app.press(wipe)
        assert count(app.picture()[295:325, 100:380], "torque") < 20


def test_the_presenters_window_keeps_the_speakers_things_from_the_room(app):
    app.open_the_presenters_window()
    assert {"Say hello.", "1 of 12", "Next click: next slide"} <= set(app.texts)
    app.press("page_down", "space")
    room = app.picture()
    app.second.mirror.aim()
    app.app.display.draw()
    app.second.mirror.take()
    app.second.display.output.set_active(True)
    app.frames()
    assert red(app.second.display.draw_and_capture()) > 10_000
    app.press("h", "f1", "g")
    app.workspace.notices.warn("Only for the speaker")
    assert np.array_equal(app.picture(), room) and "Only for the speaker" not in app.texts
    app.press("escape")
    assert "Only for the speaker" in app.texts
    app.enter("τ₁", "2")
    assert app.lanes[1].system.torques
    app.press("page_down")
    assert place(app) == (1, 1) and app.screen.sidebar
