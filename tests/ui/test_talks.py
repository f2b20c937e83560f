import numpy as np
import pytest
from samples import FLIP_TOML, write

from gyroscene.formats.files import bundled

TALK = """
[[slide]]
scene = "flip"
caption = "100% ##sure"
notes = "Ask first."
start_at = 2
pause_at = [3.01, 8]
[[slide]]
models = ["euler", "bullet", "decoupled"]
camera = "top"
[[slide]]
scene = "top"
"""


@pytest.fixture
def app(drive):
    return drive(talk=write(TALK, "talk.toml"), fullscreen=True)


def where(app):
    return app.workspace.presenter.index, round(app.player.run.time, 6), app.player.clock.moving


def test_clicks_hold_resume_run_ahead_and_go_on(app):
    app.wait(3)
    assert where(app) == (0, 3.01, False)
    assert "100% ##sure" in app.texts
    app.press("page_down", "arrow_right")
    app.wait(1)
    assert where(app) == (0, 8, False)
    app.press("page_down", "page_down")
    assert app.workspace.presenter.index == 1
    assert 8 <= app.lanes[1].record.baseline.time < 8.3
    assert app.lanes[1].record.flips.total == 1  # Bullet took over Euler's run.
    assert app.camera.view.elevation_deg < 60 < app.camera.goal.elevation_deg


def test_going_back_restores_the_slide_exactly(app):
    app.player.run.go_to(9.5)
    app.events.button("page_down", True)
    app.frames(1, 0)
    began, picture = app.player.run.now, app.picture()
    app.events.button("page_down", False)
    app.wait(1)
    app.player.flick((3, 0, 0))
    app.press("page_down")
    app.events.button("page_up", True)
    app.frames(1, 0)
    assert app.player.run.now == began
    assert np.abs(app.picture().astype(int) - picture).mean() < 0.01


def test_opened_directly_a_slide_starts_from_the_last_pause_before_it(app):
    app.workspace.presenter.open(1)
    assert where(app) == (1, 8, True)


def test_a_remotes_other_keys_do_no_harm_and_blank_holds_the_show(app):
    app.press("f5", "shift+f5", "escape")
    assert app.screen.fullscreen and not app.workspace.quitting
    app.press("b")
    before = where(app)
    app.wait(0.5)
    assert not app.picture().any()
    assert where(app) == before
    app.press("page_down")
    assert app.picture().any() and not app.player.clock.hurrying
    app.press("p")
    assert any("Slide 1 of 3" in text and "Ask first." in text for text in app.texts)


def test_after_breaking_off_the_next_click_resumes_the_talk(app):
    app.press("h")
    app.click("##scene", "##wobble")
    app.drag((700, 300), (900, 300))
    app.press("page_down")
    assert (app.workspace.presenter.index, app.screen.sidebar, app.player.scene.title) == (
        0,
        False,
        "The tennis-racket flip",
    )
    assert app.camera.goal == app.workspace.presenter.slide.scene.viewpoint


def test_the_click_that_closes_the_sidebar_skips_nothing(app):
    app.workspace.presenter.open(1)
    app.press("h", "page_down")
    assert (app.workspace.presenter.index, app.screen.sidebar) == (1, False)


def test_an_impatient_click_stays_within_the_frames_budget(app):
    app.wait(3)
    app.player.clock.budget = 1e-9
    app.press("page_down", "page_down", "page_down")
    assert app.player.run.time < 3.5
    app.until(lambda: where(app) == (0, 8, False))


def test_lingering_on_a_slide_does_not_lose_the_next_ones_pause(drive):
    app = drive(talk=write('[[slide]]\nscene = "flip"\n[[slide]]\npause_at = [1]\n', "talk.toml"))
    app.wait(2)
    app.press("page_down")
    app.wait(2)
    assert where(app) == (1, 1, False)


def test_a_talk_reloads_once_it_stops_naming_a_deleted_file(drive):
    scene = write(FLIP_TOML)
    app = drive(talk=write('[[slide]]\nscene = "scene.toml"\n', "talk.toml"))
    scene.unlink()
    write(TALK, "talk.toml")
    app.until(lambda: len(app.workspace.presenter.talk.slides) == 3)


def test_a_hidden_cursor_lights_no_term(drive):
    app = drive(talk=write('[[slide]]\nscene = "flip"\nequations = ["components"]\n', "talk.toml"))
    for y in range(100, 500, 15):
        app.point(300, y)
        if app.app.highlighted:
            break
    assert app.app.highlighted
    app.events.hide_pointer()
    app.point(300, y)
    assert not app.app.highlighted
    app.point(301, y)
    assert app.app.highlighted


def test_an_edited_talk_reloads_in_place(app):
    app.wait(3)
    write(TALK.replace("100% ##sure", "Better"), "talk.toml")
    app.until(lambda: "Better" in app.texts)
    write(TALK.replace('"top"', '"tpo"'), "talk.toml")
    app.until(lambda: "slide 2, camera" in app.notices)
    assert "Better" in app.texts
    assert where(app) == (0, 3.01, False)


@pytest.mark.parametrize("talk", bundled("talks"))
def test_a_bundled_talk_can_be_given_with_one_button(drive, talk):
    app = drive(talk=talk)
    slides = app.workspace.presenter.talk.slides
    for _ in range(sum(1 + 3 * len(slide.pause_at) + 8 * slide.reveal for slide in slides)):
        app.press("page_down")
    assert app.workspace.presenter.index == len(slides) - 1
    assert all(slide.words.heading and slide.words.notes for slide in slides)
    assert not app.notices
