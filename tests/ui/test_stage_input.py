import numpy as np
import pytest
from driver import count

from gyroscene.kinds.combined import OVERLAYS
from gyroscene.physics.measurements import momentum
from gyroscene.scene.viewpoint import VIEWS


def test_time_keys(drive):
    app = drive()
    app.press("space", "r", "n", "n", "n", "shift+n")
    assert (app.player.run.now.step, app.player.clock.playing) == (2, False)
    app.type("]]][")
    assert app.player.speed == 2
    app.press("j")
    app.wait(1)
    assert 2.5 < app.player.run.time < 3.8


def test_switch_keys(drive):
    app = drive()
    app.press("c", "v", "h", "f", "f1")
    assert (app.models[1], app.player.solo, app.screen.sidebar) == ("decoupled", True, False)
    assert "Jump to the next flip" in app.texts
    app.press("escape")
    assert (app.screen.help, app.screen.fullscreen) == (False, True)
    app.press("escape", "escape")
    assert (app.screen.fullscreen, app.workspace.quitting) == (False, False)
    app.press("control+q")
    assert app.workspace.quitting


def test_the_mouse_and_keys_fly_the_camera_and_zero_brings_it_home(drive):
    app, home = drive(), VIEWS["home"]
    app.drag((700, 300), (800, 350))
    assert app.camera.goal.azimuth_deg < home.azimuth_deg and app.camera.goal.elevation_deg > home.elevation_deg
    app.press("wheel_up")
    assert app.camera.goal.distance < home.distance
    for gesture in ("shift+mouse1", "mouse3"):
        before = app.camera.goal.target
        app.drag((700, 300), (800, 300), gesture)
        assert app.camera.goal.target != before
    app.type("1")
    app.events.position_key("w", True)
    app.wait(1)
    app.events.position_key("w", False)
    assert app.camera.goal.target[::2] == (0, 0) and app.camera.goal.target[1] > 2
    app.type("0")
    app.wait(4)
    assert app.camera.view == home


def test_a_drag_that_starts_on_a_panel_never_moves_the_camera(drive):
    app = drive()
    app.drag((5, 300), (800, 400))
    app.point(100, 300)
    app.press("wheel_up")
    assert app.camera.goal == VIEWS["home"]


def test_a_click_on_a_title_selects_its_lane(drive):
    app = drive()
    app.drag((380, 30), (380, 30))
    app.press("c")
    assert (app.player.selected, app.models) == (0, ["euler", "euler"])


def test_a_flick_across_the_top_tips_every_body_that_way(drive):
    app = drive()
    app.press("space")
    app.type("1")
    app.wait(3)
    before = momentum(app.lanes[0].system, app.lanes[0].state)
    app.drag((540, 200), (640, 200), "control+mouse1")
    cheap, euler = (np.subtract(momentum(lane.system, lane.state), before) for lane in app.lanes)
    assert cheap == pytest.approx(euler, abs=0.01)
    assert cheap[1] > 1
    assert app.camera.goal == VIEWS["front"]


def test_a_click_on_the_sphere_restarts_from_that_spin(drive):
    app = drive("sphere")
    app.wait(1)
    size = np.linalg.norm(momentum(app.lanes[0].system, app.lanes[0].state))
    app.drag(*[app.app.shots[0].eye.center] * 2)
    spin = np.multiply(app.player.scene.setup.start.omega, (2, 3, 4))
    azimuth, elevation = np.radians([VIEWS["ride"].azimuth_deg, VIEWS["ride"].elevation_deg])
    toward_eye = (np.sin(azimuth) * np.cos(elevation), -np.cos(azimuth) * np.cos(elevation), np.sin(elevation))
    assert spin / size == pytest.approx(toward_eye, abs=0.03)
    assert app.player.run.time < 0.1


def test_the_timeline_scrubs_back(drive):
    app = drive()
    app.wait(12)
    app.click("timeline", share=0.2)
    assert app.player.run.time == pytest.approx(3, abs=0.05)
    assert (app.lanes[1].record.flips.total, app.player.run.latest.lanes[1].record.flips.total) == (0, 2)


def test_one_lane_flips_its_green_face_and_the_other_does_not(drive):
    app = drive(sidebar=False)
    app.player.change({"show": []})
    app.camera.go_to(VIEWS["top"])
    app.player.run.go_to(7.1)
    picture = app.picture()
    cheap, euler = count(picture[:, :640], "y"), count(picture[:, 640:], "y")
    assert cheap > 15_000
    assert 0.3 * cheap < euler < 0.6 * cheap  # plain against striped


def test_edges_are_smooth(drive):
    app = drive(sidebar=False)
    app.player.change({"show": []})
    brightness = app.picture()[120:, :600].max(axis=2).astype(int)
    rows = brightness[(brightness > 150).any(axis=1)]
    first_lit = rows[np.arange(len(rows)), (rows > rows[0, 0] + 5).argmax(axis=1)]
    assert (first_lit < 150).mean() > 0.3


@pytest.mark.parametrize(
    ("overlay", "role"), [("momentum", "momentum"), ("omega", "omega"), ("torque", "torque"), ("coupling", "coupling")]
)
def test_each_arrow_is_drawn_in_its_own_colour(drive, overlay, role):
    app = drive("precession", sidebar=False)
    app.player.change({"start": {"omega": (3, 0, 3)}, "show": []})
    before = count(app.picture(), role)
    app.player.toggle_overlay(overlay)
    assert count(app.picture(), role) > before + 500


def test_an_error_in_one_overlay_switches_it_off_and_the_show_goes_on(drive, monkeypatch, caplog):
    monkeypatch.setitem(OVERLAYS, "trail", OVERLAYS["trail"]._replace(draw=lambda *_: 1 / 0))
    app = drive(strict=False)
    app.wait(1)
    assert "trail overlay failed and is switched off" in app.notices
    assert caplog.text.count("ZeroDivisionError") == 1
    assert count(app.picture(), "momentum") > 500
    app.workspace.files.open("wobble")
    app.player.change({"show": ["trail"]})
    app.wait(1)
    assert caplog.text.count("ZeroDivisionError") == 2


def test_tests_still_see_an_error_in_an_overlay(drive, monkeypatch):
    app = drive()
    monkeypatch.setitem(OVERLAYS, "trail", OVERLAYS["trail"]._replace(draw=lambda *_: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        app.frames()


def test_an_error_deep_in_a_panel_leaves_the_rest_working(drive, monkeypatch):
    from imgui_bundle import imgui

    from gyroscene.ui.sidebar import body_sections

    def moments(*_):
        imgui.push_id("unbalanced")
        imgui.push_style_color(imgui.Col_.text, 0)
        imgui.begin_child("left open")
        raise RuntimeError

    monkeypatch.setattr(body_sections, "moments", moments)
    app = drive(strict=False)
    app.click("Coupling")
    assert "moments section failed" in app.notices
    assert app.models[1] == "decoupled"


def test_a_chord_counts_though_its_modifier_is_let_go_within_the_frame(drive):
    app = drive()
    app.events.button("control", True)
    app.frames()
    for name, down in (("q", True), ("control", False), ("q", False)):
        app.events.button(name, down)
    app.frames(2)
    assert app.workspace.quitting
