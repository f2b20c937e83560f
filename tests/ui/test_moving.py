"""Throwing and dropping a body in the window."""

import numpy as np
import pytest
from driver import count
from samples import write

from gyroscene.physics.rotation import ZERO
from gyroscene.physics.solvers.exact import solver_for, touches
from gyroscene.scene.talk import read_talk


def test_a_body_is_thrown_dropped_tipped_and_put_back_with_the_sidebar(drive):
    app = drive(size=(1600, 900))
    app.click("Add physics", "Throw")
    app.wait(0.5)
    assert app.lanes[1].state.position[2] > 4 and app.player.scene.loop
    app.click("Ground")
    app.wait(1)
    app.enter("Slope (°)", "10")
    assert app.player.run.time > 1 and app.lanes[0].system.ground.slope == pytest.approx(np.radians(10))
    app.click("Slide")
    assert read_talk(write(app.clipboard)).slides[0].scene.lanes[0].system == app.lanes[0].system
    app.click("Remove##throw")
    assert app.lanes[0].state.position is None and "Not changed" not in app.notices


def test_a_scene_that_loops_plays_again_on_a_slide_too(drive):
    app = drive(talk=write("[[slide]]\nscene = 'hammer'\nspeed = 1", "talk.toml"))
    app.wait(1.3)
    assert 0 < app.player.run.time < 0.5 and not app.workspace.presenter.has_left_the_slide


def test_the_camera_takes_in_the_whole_flight_or_follows_the_body(drive):
    app = drive("hammer")
    app.press("space")

    def places():
        for time in np.linspace(0, 0.93, 5):
            app.player.run.go_to(time)
            app.picture()
            (shot,) = app.app.shots
            assert shot.rect.contains(*shot.eye.project(ZERO))
            yield shot.eye.project(ZERO)[0]

    assert np.ptp(list(places())) > 400
    app.type("1")
    assert np.ptp(list(places())) < 100


def test_the_strobe_leaves_its_copies_on_the_parabola(drive):
    app = drive("hammer")
    app.player.run.go_to(0.9)
    app.picture()
    (shot,) = app.app.shots
    travel = shot.sample.staging.travel
    x, _, z = (np.array([copy.position for copy in shot.sketches["strobe"].marks]) * travel.radius + travel.position).T
    assert len(x) > 5 and z == pytest.approx(0.35 + 4.6 * x / 3.4 - 9.81 / 2 * (x / 3.4) ** 2, abs=1e-9)


def test_the_contacts_forces_are_what_moves_the_body(drive):
    app = drive("backspin", size=(1600, 900))
    app.player.run.go_to(0.4)
    assert count(app.picture(), "coupling") > 30
    lane = app.lanes[0]
    (touch,) = touches(lane.system, 0.4, lane.state, True)
    solver = solver_for(lane.system, 0.4, True)
    rates = solver.rates(0.4, lane.state)
    force = np.add(touch.friction, [0, 0, touch.normal_force - 9.81 * lane.system.trunk.mass])
    assert force == pytest.approx(lane.system.trunk.mass * np.array(rates[-3:]), abs=1e-9)
    app.click("Equations")
    assert any("The ground" in spot for spot in app.spots)


def test_a_click_at_the_end_of_a_fall_goes_to_the_next_slide(drive):
    app = drive(
        talk=write("[[slide]]\nscene = 'hammer'\nspeed = 2\npause_at = [0.92]\n[[slide]]\nscene = 'flip'", "t.toml")
    )
    app.wait(0.8)
    app.press("page_down")
    assert app.workspace.presenter.index == 1


def test_a_body_that_tumbles_on_after_its_flight_stays_in_the_picture(drive):
    app = drive("drop", sidebar=False)
    app.player.run.go_to(3)
    app.picture()
    assert all(shot.rect.inset(20).contains(*shot.eye.project(ZERO)) for shot in app.app.shots)


def test_a_scoreboard_keeps_the_case_of_a_symbol(drive):
    app = drive("engines-tippe-top")
    app.picture()
    assert "−L·r (Jellett)" in app.texts
