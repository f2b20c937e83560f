"""Grabbing, building, measuring, the shared world and slides that ask, all through the keys and the mouse."""

import re
from math import degrees
from pathlib import Path

import numpy as np
import pytest
from driver import count
from samples import write

from gyroscene import load_scene, simulate
from gyroscene.app import film
from gyroscene.kinds.combined import SECTIONS
from gyroscene.physics.angles import angles_of
from gyroscene.physics.measurements import momentum
from gyroscene.physics.points import point_motion

SIZE = (1600, 1000)
PENDULUM = Path(__file__).parents[1] / "physics/jointed/double-pendulum.toml"


def pixel_of(app, point, lane=-1):
    app.picture()
    return app.app.shots[lane].eye.project(tuple(point))


def hold(app, start, end, seconds):
    app.point(*start)
    app.hold_down("control+mouse1")
    app.frames(18)
    app.point(*end)
    app.frames(round(60 * seconds))


def release(app):
    app.release("control+mouse1")
    app.frames()


def hanging(drive):
    text = PENDULUM.read_text().replace("angle_deg = 120", "angle_deg = 0").replace("angle_deg = -30, spin = 1", "")
    return drive(write('camera = "front"\n' + text, "hanging.toml"), size=SIZE)


def test_a_pendulum_is_lifted_in_every_lane_and_a_rewind_replays_the_pull(drive):
    app = hanging(drive)
    hold(app, pixel_of(app, (0, 0, -0.9)), pixel_of(app, (0.7, 0, -0.2)), 2)
    for lane, shot in zip(app.lanes, app.app.shots, strict=True):
        held = point_motion(lane.system, lane.state, lane.hand.point)[0]
        assert np.divide(held, lane.setup.figure.radius) == pytest.approx([0.7, 0, -0.2], abs=0.12)
        assert np.divide(lane.hand.target, lane.setup.figure.radius) == pytest.approx(shot.figures[-1].position)
    release(app)
    app.frames(30)
    run = app.player.run
    end, state = run.now.time, app.lanes[1].state
    assert not any(lane.hand for lane in app.lanes) and abs(state.joints[0].speed[0]) > 0.5
    run.go_to(0.1)
    run.go_to(end)
    assert app.lanes[1].state == state


def test_a_box_is_picked_up_and_thrown_in_our_model_and_in_a_real_engine(drive):
    text = 'models = ["euler", "ode-live"]\ncamera = "front"\n[body]\ninertia = [0.02, 0.03, 0.04]\n'
    app = drive(write(text + "[start]\nomega = [0, 0, 0]\n[ground]", "box.toml"), size=SIZE)
    app.until(lambda: app.player.run.time > 0.2)
    x, y = pixel_of(app, (0, 0, 0), 0)
    hold(app, (x, y), (x + 150, y - 400), 1.5)
    release(app)
    assert all(lane.state.position[2] > 0.4 and lane.state.position[0] > 0.1 and not lane.stop for lane in app.lanes)


def test_a_quick_drag_across_a_bat_tumbles_it(drive):
    app = drive(write('camera = "front"\n[body]\ninertia = [0.06, 0.06, 0.0005]\n[start]\nomega = [0, 0, 0]', "b.toml"))
    x, y = pixel_of(app, (0, 0, 0.8))
    app.drag((x, y), (x + 150, y), "control+mouse1")
    lane = app.lanes[1]
    assert not lane.hand and lane.state.omega[1] > 0.4 > abs(lane.state.omega[2])
    assert momentum(lane.system, lane.state)[1] > 0


def retype(app, label, text):
    app.click(label, share=0.9)
    app.press("control+a")
    app.type(text)
    app.press("enter")


def save_as(app, name):
    app.frames(3)
    app.press("control+a")
    app.type(f"{name}\n")
    app.frames(2)


def build_a_bat(app):
    app.click("Build a body", "New body", "Remove", "##shape", "Taper")
    for label, value in (("Length", "0.8"), ("Bottom", "0.012"), ("Top", "0.035")):
        app.enter(label, value)


def test_a_bat_is_built_struck_marked_plotted_and_put_on_a_slide_that_asks(drive):
    app = drive(size=SIZE)
    build_a_bat(app)
    body = app.lanes[0].setup.body
    assert body.mass == pytest.approx(700 * np.pi * 0.8 / 3 * (0.012**2 + 0.012 * 0.035 + 0.035**2))
    app.click("Done")
    save_as(app, "bat")
    assert Path("bat.toml").exists() and not app.workspace.builder.shape
    center = body.shape.center_of_mass[2]
    app.click("Measure", "Place a marker")
    app.drag(*[pixel_of(app, (0, 0, (-0.3 - center) / body.figure.radius))] * 2)
    (marker,) = app.player.scene.markers
    assert marker.at[2] == pytest.approx(-0.3, abs=0.01)
    retype(app, "marker 1 name box", "grip")
    app.click("Add a curve", "Add a curve", "Dashed##2", "Large number##1")
    retype(app, "curve 2 formula box", "0 * tt")
    app.picture()
    assert any("nknown name 'tt'" in text for text in app.texts) and app.player.scene.curves[1].formula == "0 * t"
    retype(app, "curve 2 formula box", "0")
    app.click("Add physics", "Strike")
    sweet_spot = center + max(body.inertia) / (body.mass * (center - marker.at[2]))
    app.player.change({"strike": [{"time": 0.5, "at": [0, 0, sweet_spot], "world": [0.05, 0, 0]}]}, afresh=True)
    app.player.run.go_to(0.52)
    app.picture()
    sample = app.app.shots[0].sample
    assert sample.history(0)["curve1"][-1] < 0.06 * sample.state.velocity[0] and "curve1 (m/s)" in app.texts
    app.player.clock.playing = False
    app.player.run.go_to(0)
    app.click("Talk", "Begin a talk with this view")
    app.click("##Text box")
    app.type("- The grip stays still")
    app.player.clock.playing = False
    app.player.run.go_to(0)
    app.click("Pause here")
    app.player.run.go_to(1)
    app.click("Pause here", "Answer after the run", "Still here")
    slide = app.workspace.presenter.slide
    assert (slide.pause_at, slide.reveals_after, slide.still_at) == ((0, 1), True, 1)
    assert [curve.dashed for curve in slide.scene.curves] == [False, True] and slide.scene.plot == "curves"
    assert slide.scene.readouts == ("curve1",) and slide.scene.lanes[0].system.strikes


def test_a_part_is_picked_by_a_click_and_sliding_it_moves_the_centre_of_mass_and_is_undone(drive):
    app = drive(size=SIZE)
    app.click("Build a body", "New body")
    builder = app.workspace.builder
    first = builder.shape
    app.drag(*[pixel_of(app, (0, 0, -0.7))] * 2)
    assert builder.picked == 0
    app.drag(*[pixel_of(app, (0, 0, (0.2 - first.center_of_mass[2]) / first.surface.radius))] * 2)
    assert builder.picked == 1 and count(app.picture(), "momentum") > 100
    app.enter("r₃", "-0.1")
    weight = 2700 * np.pi * 0.04**2 * 0.05
    assert builder.shape.center_of_mass[2] == pytest.approx(-0.1 * weight / first.mass)
    app.click("Copy")
    assert builder.shape.center_of_mass[2] == pytest.approx(0) and builder.shape.mass == pytest.approx(
        first.mass + weight
    )
    app.press("control+z", "control+z")
    assert builder.shape == first
    app.press("control+y")
    assert builder.parts[1]["position"] == [0, 0, -0.1]


def test_a_body_with_no_mass_left_is_refused_and_an_unsaved_one_is_offered_again(drive):
    app = drive(size=SIZE)
    build_a_bat(app)
    mass = app.workspace.builder.shape.mass
    app.click("Remove")
    app.enter("Length", "-1")
    assert app.workspace.builder.shape.mass == mass and "at least one part" in app.notices
    app.workspace.files.open("flip")
    app.workspace.builder.close()
    app.until(lambda: "Go on with it" in app.spots)
    app.click("Go on with it")
    assert app.workspace.builder.shape.mass == mass


def test_a_slide_cannot_name_a_body_that_has_no_file(drive):
    app = drive(size=SIZE)
    app.click("Build a body", "New body", "Talk", "Begin a talk with this view")
    assert app.screen.dialog == "save body" and not app.workspace.presenter
    save_as(app, "rod")
    app.click("Begin a talk with this view")
    assert (
        "body-drafts" not in app.workspace.presenter.talk.source and "rod.toml" in app.workspace.presenter.talk.source
    )


def test_a_part_list_opens_directly_and_flips():
    path = write("[[part]]\nkind = 'box'\nsize = [0.3, 0.1, 0.2]\nmass = 1", "brick.toml")
    runs = simulate(load_scene(path), duration=6)
    assert runs["euler"].flips and not runs["decoupled"].flips and runs["euler"].omega[0, 2] == 5


def test_pointing_at_a_plot_reads_off_its_values(drive):
    app = drive(size=SIZE)
    app.player.run.go_to(3)
    app.player.clock.playing = False
    plot = app.app.layout.lanes[0].plot
    app.point(plot.left + 0.2 * plot.width, (plot.top + plot.bottom) / 2)
    app.picture()
    assert {"5", "0.05"} <= set(app.texts) and any(re.fullmatch(r"\d\.\d+ s", text) for text in app.texts)


def test_theory_beside_measurement_goes_on_a_slide(drive):
    app = drive(talk=write("[[slide]]\nscene = 'flip'\nstart_at = 11\nequations = ['theory']", "talk.toml"))
    app.picture()
    samples = [shot.sample for shot in app.app.shots]
    assert SECTIONS["theory"].write(samples[1], samples)[3].numbers == pytest.approx((6.615282, 6.615282))
    assert {"Flip to flip (s)", "It flips every 6.61528 s."} <= set(app.texts)


def test_a_tops_theory_is_on_the_slide_in_degrees(drive):
    app = drive(talk=write("[[slide]]\nscene = 'top'\nstart_at = 2\nequations = ['theory']", "talk.toml"))
    app.picture()
    sample = app.app.shots[-1].sample
    heading, numbers, *_ = SECTIONS["theory"].write(sample, [sample])
    tilt_at_the_start = degrees(angles_of(sample.first.q)[0])
    assert heading.text == "Least θ (degrees)" and heading.text in app.texts
    assert numbers.numbers == pytest.approx((tilt_at_the_start, tilt_at_the_start), abs=0.01)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_key_cycles_the_layouts_and_one_camera_shows_who_leads(drive, size):
    app = drive("race", size=size, sidebar=False)
    app.player.run.go_to(1)
    app.picture()
    places = [shot.eye.project((0, 0, 0)) for shot in app.app.shots]
    assert len({shot.rect for shot in app.app.shots}) == 1 and "0.4 m" in [
        label.text for label in app.app.shots[0].sketches["shared-world"].labels
    ]
    assert all(app.app.layout.lanes[0].room.contains(*place) for place in places) and places[0][0] > places[2][0]
    app.press("y")
    app.player.run.go_to(1)
    picture = app.picture()
    assert app.player.scene.layout == "overlaid" and all(count(picture, f"lane {n}") > 1000 for n in (1, 2, 3))
    app.press("y")
    app.picture()
    assert len({shot.rect for shot in app.app.shots}) == 3


ASKS = "[[slide]]\nscene = 'flip'\npause_at = [0, 1]\nreveal = 'after'\ntext = '- It flips'\n"
ASKS += "[[slide]]\npause_at = [0]\nscene = 'flip'"


@pytest.mark.parametrize("keys", [("1", "enter"), ("home",)])
def test_a_jump_does_not_give_the_answer_away(drive, keys):
    app = drive(talk=write(ASKS, "talk.toml"), sidebar=False)
    app.press("end")
    for key in keys:
        app.type(key) if key.isdigit() else app.press(key)
    assert (app.workspace.presenter.index, app.workspace.presenter.revealed) == (0, 0)


def test_a_slide_asks_runs_and_only_then_answers(drive):
    app = drive(talk=write(ASKS, "talk.toml"))
    presenter = app.workspace.presenter
    app.press("page_down")
    app.wait(1.5)
    assert (presenter.revealed, app.player.run.time) == (0, 1)
    app.press("page_down")
    assert (presenter.revealed, presenter.index, app.player.run.time) == (1, 0, 1)
    film.slide_still(app.app, 1)
    assert app.player.run.time > 1  # Its plots would be empty at its only pause.
