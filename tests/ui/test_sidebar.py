from dataclasses import replace
from pathlib import Path

import pytest
import trimesh
from driver import count
from samples import FLIP_TOML, write

import gyroscene
from gyroscene.control.current_view import scene_in_view
from gyroscene.control.slide_capture import copy_slide
from gyroscene.explain.overlays import AUTOMATIC_OVERLAYS
from gyroscene.formats.files import assets, bundled
from gyroscene.kinds.combined import OVERLAYS, PLOTS
from gyroscene.kinds.top.symmetric import nutation
from gyroscene.scene.models import OWN_MODELS
from gyroscene.scene.talk import read_talk


def test_a_typed_nudge_restarts_all_lanes_and_keys_wait_for_it(drive):
    app = drive()
    app.wait(2)
    app.enter("ω₁", "1e-6")
    assert [lane.record.baseline.state.omega for lane in app.lanes] == [(1e-6, 5, 0.05)] * 2
    assert app.player.run.time < 0.2
    assert app.camera.settled  # The 1 went to the field, not to the front view.
    app.enter("ω₃", "−0,25")
    assert app.player.scene.setup.start.omega == (1e-6, 5, -0.25)


@pytest.mark.parametrize(
    ("field", "text", "words"), [("ω₁", "nan", "not a number"), ("ω₂", "2e4", "limit"), ("I₁", "0", "positive")]
)
def test_a_bad_value_is_a_notice_and_changes_nothing(drive, field, text, words):
    app = drive()
    run = app.player.run
    app.enter(field, text)
    assert words in app.notices
    assert app.player.run is run


def test_sliders_move_the_moments_and_the_unstable_axis_follows(drive):
    app = drive()
    app.frames()
    assert "y is the middle axis: unstable" in app.texts
    app.drag(app.spot("##I₁", 0.4), app.spot("##I₁", 0.68))
    assert 3 < app.player.scene.lanes[0].body.inertia[0] < 4
    assert "x is the middle axis: unstable" in app.texts
    for button, omega in (("Least", (0.05, 5, 0.05)), ("Middle", (5, 0.05, 0.05)), ("Greatest", (0.05, 0.05, 5))):
        app.click(button)
        assert app.player.scene.setup.start.omega == omega


def test_torque_acts_at_once_without_a_restart(drive):
    app = drive()
    app.wait(1)
    app.enter("τ₃", "2")
    app.click("More torques")
    app.enter("τ X", "1.5")
    app.enter("Drag", "0.1")
    assert [term.value for term in app.lanes[0].system.torques] == [(0, 0, 2), (1.5, 0, 0), 0.1]
    assert app.player.run.time > 1


def test_the_coupling_checkbox_swaps_the_selected_lane_and_keeps_its_state(drive):
    app = drive()
    app.wait(3.5)
    app.click("###pause")
    state = app.lanes[1].state
    app.click("Coupling")
    assert (app.models, app.lanes[1].state) == (["decoupled", "decoupled"], state)
    app.click("Step")
    assert app.lanes[1].state.omega == state.omega
    app.click("Coupling", "Side by side")
    assert (app.models, app.player.visible) == (["decoupled", "euler"], [1])
    app.click("Reset")
    assert app.player.run.time == 0


def test_lanes_integrator_and_rate(drive):
    app = drive()
    app.click("Integration", "##integrator", "RK4 by hand")
    assert app.models == ["decoupled-rk4", "euler-rk4"]
    app.enter("Rate (Hz)", "240")
    app.enter("Speed", "0.5")
    assert (app.player.run.now.rate, app.player.speed) == (240, 0.5)
    app.click("Lanes", "Add a lane", "Add a lane", "Add a lane", "##lane 2", "ODE")
    assert app.models == ["decoupled-rk4", "ode", "euler", "bullet"]
    app.click("##lane 1")
    assert "Euler angles" not in app.spots and "ODE" in app.spots  # It needs a pivot.
    app.press("escape")
    app.click("\uf00d##lane 1")
    assert app.models == ["ode", "euler", "bullet"]


def test_every_overlay_has_a_switch_in_the_kind_of_scene_that_it_suits(drive):
    switches = {}
    for name in (
        "flip",
        "top",
        "dumbbell",
        "boom",
        "dual-spin",
        "coin",
        "skater",
        "slerp",
        "crowd",
        "bat",
        "turntable",
    ):
        app = drive(name)
        before = set(app.player.scene.show)
        app.click("Show")
        switches[name] = {name for name, overlay in OVERLAYS.items() if overlay.label in app.spots}
        app.click(*(OVERLAYS[overlay].label for overlay in switches[name]))
        assert set(app.player.scene.show) == switches[name] - before
    assert set().union(*switches.values()) == set(OVERLAYS) - set(AUTOMATIC_OVERLAYS)
    assert ("weight" in switches["flip"], "poinsot" in switches["top"]) == (False, False)


def test_the_pickers_swap_the_scene_and_the_body(drive):
    app = drive()
    app.click("##body", "Tennis racket")
    own = app.player.scene.lanes[0].body.inertia
    assert own[0] < own[1] / 5
    app.enter("I₁", "0.002")
    app.frames()
    assert any("moments overridden" in text for text in app.texts)
    app.click("Use the shape's own moments")
    assert app.player.scene.lanes[0].body.inertia == own
    app.click("##scene")
    app.type("wobble")
    app.click("##wobble")
    assert app.player.scene == gyroscene.load_scene("wobble")


def test_the_tops_controls(drive):
    app = drive("top")
    for button in ("Loops", "Waves", "Cusps"):
        app.click(button)
        assert nutation(app.lanes[0].system, app.lanes[0].record.baseline.state).pattern == button.lower()
    app.enter("dφ/dt", "20")
    app.click("Sleeping")
    assert "needs a spin above 39.19" in app.notices
    for field, text in (
        ("θ nutation", "50"),
        ("Mass", "0.5"),
        ("Arm ℓ", "0.06"),
        ("Gravity", "1.62"),
        ("I₁ = I₂", "0.003"),
    ):
        app.enter(field, text)
    system = app.lanes[0].system
    assert (system.trunk.mass * system.gravity, system.forces[0].arm, system.trunk.moments[:2]) == (
        0.81,
        (0, 0, 0.06),
        (0.003, 0.003),
    )
    assert app.player.scene.setup.start.angles_deg[0] == 50
    app.click("##body", "Book")
    assert app.player.scene.lanes[0].body.shape.title == "Book"


def test_the_state_section_shows_theory_beside_measurement(drive):
    app = drive(size=(800, 2400))
    app.click("State")
    app.player.run.go_to(12)
    app.frames()
    assert app.texts.count("6.615282") == 3  # predicted in both lanes, and measured in one
    assert "0.54°" in app.texts


def test_equations_fold_enlarge_and_light_their_arrows(drive):
    app = drive("coupling")
    app.press("t")
    assert app.screen.tab == "equations"
    left, _, _, bottom = app.spots["1   State###state"]
    app.point(left + 14, bottom + 14)
    assert app.app.highlighted == "omega"
    app.click("\uf065##law")
    assert not any("stretches" in text for text in app.texts)
    assert any("because the axes rotate" in text for text in app.texts)
    app.click("All sections", "###state")
    assert not any("stretches" in text for text in app.texts)


def test_every_models_update_rule_can_be_typeset(drive):
    app = drive("top", tab="equations", alone="orientation")
    for name, model in OWN_MODELS.items():
        app.workspace.files.open("slerp" if name in ("turns", "slerp", "angle-lerp") else "top")
        app.player.change({"models": [name]})
        app.frames()
        assert any(f"“{model.title}”" in text for text in app.texts)


def choose_file(app, button, name):
    app.click(button)
    app.type(name)
    app.press("enter")


def test_a_saved_scene_reopens_identically_and_never_overwrites_unasked(drive):
    app = drive()
    app.enter("τ₁", "0.3")
    app.drag((700, 300), (800, 330))
    write("precious", "mine.toml")
    choose_file(app, "Save…", "mine")
    app.press("enter")
    assert Path("mine.toml").read_text() == "precious"
    app.click("Replace")
    assert gyroscene.load_scene("mine.toml") == scene_in_view(app.workspace.player, app.workspace.camera)
    assert scene_in_view(app.workspace.player, app.workspace.camera).setup.torque[0].value == (0.3, 0, 0)
    assert scene_in_view(app.workspace.player, app.workspace.camera).viewpoint.azimuth_deg < 10


def test_the_run_is_exported_as_simulate_would_write_it(drive, command):
    app = drive()
    app.wait(1)
    app.press("space")
    choose_file(app, "Export…", "run.csv")
    app.until(lambda: "Exported" in app.notices)
    assert Path("run.csv").read_text() == command("simulate", "flip", "--duration", app.player.run.now.time)[1]


def test_a_mesh_opens_in_the_background_and_a_failure_leaves_the_scene_running(drive):
    app = drive()
    run = app.player.run
    write("junk", "bad.stl")
    choose_file(app, "Open…", "bad.stl")
    assert any("Opening bad.stl" in text for text in app.texts)
    app.until(lambda: "cut off" in app.notices)
    assert app.player.run is run
    trimesh.creation.box((3, 2, 1)).export("100% ##a.stl")
    choose_file(app, "Open…", "100% ##a.stl")
    app.until(lambda: app.player.run is not run)
    assert app.player.scene.lanes[0].body.shape.volume == pytest.approx(6)


@pytest.mark.parametrize("name", ["torque", "book", "top"])
def test_a_copied_slide_opens_on_the_same_view(drive, name):
    app = drive(name)
    app.player.change({"torque": {"body": (0, 0, 0)}, "rate": 100, "body": {"shape": "", "inertia": (2, 2, 3)}})
    app.wait(0.5)
    app.press("space")
    app.click("Slide")
    (slide,) = read_talk(write(app.clipboard, "talk.toml")).slides
    shown = scene_in_view(app.workspace.player, app.workspace.camera)
    assert (slide.scene.lanes, slide.scene) == (shown.lanes, replace(shown, setup=slide.scene.setup))
    assert slide.start_at == pytest.approx(app.player.run.time, abs=1e-3)


def test_a_saved_edit_reloads_in_place_and_a_broken_one_is_a_notice(drive):
    app = drive(write(FLIP_TOML))
    run = app.player.run
    write("speed = 0.5\n" + FLIP_TOML)
    app.until(lambda: app.player.scene.speed == 0.5)
    write("speed = \n" + FLIP_TOML)
    app.until(lambda: "not valid TOML" in app.notices)
    assert (app.player.run, app.player.scene.speed) == (run, 0.5)


def test_a_part_lists_new_colour_shows_without_a_restart(drive):
    part = '[[part]]\nkind = "box"\nsize = [3, 2, 1]\nmass = 1\ncolor = "{}"\n'
    write(part.format("#FF7A45"), "brick.toml")
    app = drive(write('show = []\n[body]\nshape = "brick.toml"\n[start]\nomega = [0, 0, 1]\n'), sidebar=False)
    run = app.player.run
    write(part.format("#3DDC97"), "brick.toml")
    app.until(lambda: count(app.picture(), "y") > 5000)
    assert app.player.run is run


def test_a_scene_with_more_lanes_can_be_picked_on_the_equations_tab(drive):
    app = drive(tab="equations", size=(1280, 3000))
    app.click("##scene")
    app.type("engines")
    app.click("##engines")
    assert len(app.lanes) == 4


def test_copying_a_slide_says_when_it_cannot_repeat_the_run(drive):
    app = drive()
    app.wait(0.5)
    copy_slide(app.workspace)
    assert "changed on the way" not in app.notices
    app.press("c")
    copy_slide(app.workspace)
    assert "changed on the way" in app.notices


def test_an_error_between_frames_is_a_notice_too(drive, monkeypatch):
    app = drive(strict=False)
    monkeypatch.setattr(app.workspace.services, "copy", lambda _: 1 / 0)
    app.click("Slide")
    assert "The change failed" in app.notices


def test_the_room_controls(drive):
    app = drive()
    app.click("Room", "Light theme", "##text size", "130%", "##resolution", "Low", "##quality", "Best")
    assert (app.workspace.settings, app.app.quality) == (("light", 1.3), (True, 3))
    assert app.picture().mean() > 180


def test_the_dialog_is_browsed_with_the_mouse(drive):
    write(FLIP_TOML.replace("[2, 3, 4]", "[1, 2, 2.5]"), "talks/mine.toml")
    write("", "talks/notes.odt")
    app = drive()
    app.click("Open…", "##entry 1")
    assert ("mine.toml" in app.texts, "notes.odt" in app.texts) == (True, False)
    app.wait(1)
    app.click("##entry 1", "Open")
    app.until(lambda: app.player.scene.lanes[0].body.inertia == (1, 2, 2.5))


def test_a_save_that_fails_keeps_the_dialog_open_and_says_why(drive):
    app = drive()
    choose_file(app, "Save…", "no such folder/a")
    assert app.screen.dialog == "save"
    assert any("no such folder" in text and "cannot" in text for text in app.texts)
    app.click("Cancel")
    assert app.screen.dialog is None


def test_the_rooms_switches(drive):
    app = drive()
    app.click("Room", "Pointer halo", "Fullscreen", "Frame time", "Integration", "Slow motion through flips")
    assert (app.screen.halo, app.screen.fullscreen, app.screen.frame_time, app.player.slow_flips) == (True,) * 4


def test_a_plot_says_why_it_has_nothing_to_show(drive):
    app = drive()
    app.click("Show", "##plot", PLOTS["separation"].label, "Side by side")
    assert any("needs another beside it" in text for text in app.texts)
    app.player.change({"plot": "potential"})
    app.frames()
    assert any("symmetric top" in text for text in app.texts)


def test_the_picker_is_searched_by_any_words_of_a_description(drive):
    app = drive()
    app.click("##scene")
    app.type("PLANE ellipsoid")
    assert [label for label in app.spots if label in ("##poinsot", "##flip")] == ["##poinsot"]
    app.press("enter")
    app.frames()
    assert app.player.scene.path.stem == "poinsot"


@pytest.mark.parametrize(
    ("query", "found", "absent"),
    [
        ("angular momentum", {"skater", "stool", "gyroscope"}, "slerp"),
        ("Moments of inertia", {"race", "skater", "tensor"}, "slerp"),
        ("nutation", {"top", "top-loops", "top-waves"}, "race"),
        ("incline", {"race", "engines-race"}, "top"),
        ("intermediate-axis", {"flip", "book", "t-handle"}, "top"),
        ("center of mass", {"hammer"}, "flip"),
        ("Euler’s equations", {"flip", "coupling"}, "race"),
    ],
)
def test_the_picker_is_searched_by_the_words_of_a_syllabus(drive, query, found, absent):
    app = drive(size=(1920, 1080))
    app.click("##scene")
    app.type(query)
    cards = {label.removeprefix("##") for label in app.spots}
    assert found <= cards and absent not in cards


def test_the_gallery_has_a_picture_of_everything_and_begins_with_the_flip(drive):
    assert {path.stem for path in assets("pictures").iterdir()} == {*bundled("scenes"), *bundled("talks")}
    app = drive(size=(1600, 900))
    app.click("##scene")
    cards = [label for label in app.spots if label.removeprefix("##") in bundled("scenes")]
    assert cards[:2] == ["##flip", "##thrown-racket"] and count(app.picture(), "spin") > 500


def test_a_scene_whose_body_is_changed_stops_describing_the_old_one(drive):
    app = drive("racket")
    old = app.player.scene.description
    app.player.change_lane({"body": {"shape": "book"}})
    app.frames()
    assert app.player.heading[0] == app.lanes[0].setup.body.shape.title and old not in " ".join(app.texts)
    assert app.player.scene.description == ""
