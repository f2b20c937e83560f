"""Panels that rest for a few frames look the same, and wake at once."""

from itertools import product

import numpy as np
import pytest


def playing_live(drive):
    app = drive()
    app.app.throttle_redraws()
    app.frames(40)
    return app


def test_left_alone_the_panels_still_show_and_keep_up_with_the_time(drive):
    app = playing_live(drive)
    app.frames(12)
    rested = app.app.display.draw_and_capture()
    fresh = app.picture()
    assert np.array_equal(rested[:, :290], fresh[:, :290])
    assert (rested != fresh).mean() < 0.02


@pytest.mark.parametrize(("scene", "section"), [("flip", "State"), ("skater", None)])
def test_a_sidebar_with_moving_numbers_is_never_more_than_a_tenth_of_a_second_old(drive, scene, section):
    app = drive(scene, size=(1280, 2400))
    if section:
        app.click(section)
    app.point(900, 300)
    app.player.run.go_to(2)
    app.app.throttle_redraws()
    app.frames(40)
    for _ in range(5):
        before = app.app.display.draw_and_capture()[:, :290]
        app.frames(7)
        assert not np.array_equal(before, app.app.display.draw_and_capture()[:, :290])


def test_a_click_or_a_pause_wakes_them(drive):
    app = drive()
    place = app.spot("Side by side", 0.1)
    app.app.throttle_redraws()
    app.frames(40)
    app.drag(place, place)
    app.frames()
    assert len(app.player.visible) == 1
    app.point(900, 300)
    app.frames(40)
    app.player.clock.playing = False
    for _ in range(40):
        app.frames()
        assert "Coupling" in app.spots and f"{app.player.run.time:.2f} s" in app.texts


@pytest.mark.parametrize("from_the_presenters_window", [False, True])
def test_a_term_under_a_still_pointer_stays_lit(drive, from_the_presenters_window):
    app = drive(talk="game-physics", tab="equations")
    app.workspace.go_to_slide(1)
    app.app.throttle_redraws()
    if from_the_presenters_window:
        app.open_the_presenters_window()
    app.workspace.arrange(sidebar=True)
    app.player.clock.playing = True
    next(
        place
        for place in product(range(130, 500, 12), range(40, 400, 30))
        if app.point(*place[::-1]) or app.app.highlighted
    )
    for _ in range(45):
        app.frames()
        assert app.app.highlighted
