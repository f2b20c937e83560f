"""Limbs, turns and crowds in the window."""

import numpy as np
import pytest
from driver import count
from samples import write

from gyroscene import load_scene
from gyroscene.physics.rotation import AXES, dot, to_world
from gyroscene.shapes.detail import levels_of


def test_the_skaters_arms_are_pulled_in_with_a_slider(drive):
    app = drive("skater", size=(1600, 900))
    app.enter("Whole pose", "4")
    app.wait(0.8)
    cheap, euler = (lane.own.omega[2] for lane in app.lanes)
    assert app.player.run.time < 2 and cheap == pytest.approx(2.5) and euler > 12.5
    app.click("Equations")
    assert any("The limbs" in spot for spot in app.spots)


def test_a_slides_click_starts_a_move(drive):
    app = drive(talk=write("[[slide]]\nscene = 'skater'\n[[slide]]\nset = { pose = { time = 4 } }", "talk.toml"))
    app.wait(0.3)
    app.press("page_down")
    app.wait(0.7)
    assert app.player.run.time > 1 and app.lanes[1].own.omega[2] > 12.5


def test_h_and_i_omega_add_up_to_l(drive):
    app = drive("stool-wheel")
    app.player.change({"axle": None, "show": ["limbs", "momentum"]})
    app.player.run.go_to(5)
    app.picture()
    sketches = app.app.shots[1].sketches
    own, limbs = sketches["limbs"].marks
    total = np.add(own.tip, limbs.tip) - limbs.base
    assert (
        total == pytest.approx(sketches["momentum"].marks[0].tip)
        and np.linalg.norm(np.subtract(limbs.tip, limbs.base)) > 0.1
    )


def test_two_rings_fall_into_one_plane_at_gimbal_lock(drive):
    turn = "show = ['gimbals']\n[body]\ninertia = [2, 3, 4]\n[[turn]]\naxis = [0, 1, 0]\ndegrees = 90"
    app = drive(str(write(turn)))
    for time, alike in ((0, 0), (1, 1)):
        app.player.run.go_to(time)
        assert count(app.picture(), "precession") > 300
        sketch = app.app.shots[0].sketches["gimbals"]
        outer, middle = (to_world(ring.q, AXES[1]) for ring in sketch.marks[1:3])
        assert abs(dot(outer, middle)) == pytest.approx(alike, abs=1e-6) and len(sketch.notes) == alike


def test_a_click_on_a_member_makes_it_the_start(drive):
    app = drive("crowd")
    assert count(app.picture(), "y") > 2000
    shot = app.app.shots[1]
    members = shot.sample.staging.crowd.members
    spot = shot.eye.project(tuple(members.positions[95]))
    app.drag(spot, spot)
    assert app.lanes[1].setup.start.omega == pytest.approx(members.spins[95])


def test_a_crowd_is_added_and_coloured_and_the_camera_flies_among_it(drive):
    app = drive(size=(1600, 900))
    app.click("Add physics", "Crowd")
    app.player.change({"crowd": {"colouring": "first-flip"}})
    app.player.run.go_to(3.5)
    app.picture()
    cheap, euler = (shot.sample.staging.crowd for shot in app.app.shots)
    assert cheap.flipped == 0 and 100 < euler.flipped < 900 and len(np.unique(euler.tints, axis=0)) > 20
    app.workspace.camera.zoom(40)
    app.workspace.camera.jump_to_goal()
    app.picture()
    assert np.linalg.norm(app.app.shots[0].eye.position) < 0.5


def test_a_small_member_has_fewer_triangles_and_keeps_its_size_and_paint():
    figure = load_scene("flip").lanes[0].figure
    coarsest = levels_of(figure)[0].surface
    assert len(coarsest.faces) == 12 and np.array(coarsest.bounds) == pytest.approx(np.array(figure.extent), abs=0.06)
    red, green, _ = coarsest.colors[coarsest.normals[:, 1] > 0.9].mean(axis=0)
    assert green > 2 * red


def test_a_scene_does_not_start_again_under_the_speakers_hand(drive):
    app = drive("skater")
    app.player.change({"loop": 0.5, "pose": {"time": 4}})
    app.wait(1)
    assert app.player.run.time > 0.9


def test_the_cats_scoreboard_makes_sense_although_its_l_is_zero(drive):
    app = drive("cat")
    app.player.run.go_to(0.3)
    app.picture()
    shares = [float(text[:-1].replace("−", "-")) for text in app.texts if text.endswith("%")]
    assert 1 < max(map(abs, shares)) <= 100


def test_slides_add_a_turn_and_take_limbs_away_and_a_plot_says_when_it_does_not_suit(drive):
    stripped = "[[slide]]\nscene = 'skater'\nset = { limb = false }\n"
    turned = "[[slide]]\nscene = 'flip'\nmodels = ['turns']\nset = { turn = [{ axis = [1, 0, 0], degrees = 90 }] }"
    app = drive(talk=write(stripped + turned, "talk.toml"))
    app.picture()
    assert len(app.app.shots[0].sample.staging.parts) == 1 and any("another kind of body" in text for text in app.texts)
    app.press("page_down")
    assert app.models == ["turns"]
