"""A damper, wheels, an orbit and an axle, in the window."""

import numpy as np
import pytest
from driver import count
from samples import write

from gyroscene.explain.overlays import AUTOMATIC_OVERLAYS
from gyroscene.kinds.combined import OVERLAYS
from gyroscene.physics.measurements import energy, momentum
from gyroscene.scene.talk import read_talk

SMALL = (640, 360)


def test_a_wheels_slider_turns_the_body_the_other_way_and_rewinds(drive):
    app = drive(write("models = ['euler']\n[body]\ninertia = [2, 3, 4]\n[start]\nomega = [0, 0, 0]"))
    app.click("Add physics", "Wheel")
    app.wait(1)
    assert not app.app.shots[0].sketches["wheels"].labels and count(app.picture()[100:, 300:], "wheel") > 50
    app.click("##h", share=0.9)
    lane = app.lanes[0]
    h = lane.setup.tables.wheel[0].momentum
    assert h > 0 and lane.state.omega == pytest.approx((-h / 2, 0, 0)) and app.player.run.time > 1
    assert momentum(lane.system, lane.state) == pytest.approx((0, 0, 0))
    assert {"h", "Iω"} <= {label.text for label in app.app.shots[0].sketches["wheels"].labels}
    app.player.scrub(0.9)
    assert (app.lanes[0].setup.tables.wheel[0].momentum, app.lanes[0].state.omega) == (0, (0, 0, 0))


def test_a_damper_is_added_and_removed(drive):
    app = drive("wobble")
    app.click("Add physics", "Damper")
    before = energy(app.lanes[1].system, app.lanes[1].state)
    app.wait(3)
    assert energy(app.lanes[1].system, app.lanes[1].state) < before - 0.01
    app.click("Remove##damper")
    assert app.lanes[1].state.joints == () and app.player.run.time < 1


def test_a_copied_slide_has_lost_what_was_removed(drive):
    app = drive("damper")
    app.click("Remove##damper", "Slide")
    assert not read_talk(write(app.clipboard)).slides[0].scene.lanes[0].system.parts


def test_the_planet_lies_where_the_orbit_says_and_the_camera_can_keep_it_below(drive):
    app = drive("boom", size=SMALL, sidebar=False)
    app.player.change({"show": []})

    def ground(time):
        """Whether the planet hides the stars high in the picture, and low in it."""
        app.player.run.go_to(time)
        return [
            np.abs(np.diff(part.astype(int))).max() < 25
            for part in np.array_split(app.picture()[:, 100:230, 0], 6)[1::4]
        ]

    assert ground(2) == ground(3) == [False, True]
    app.type("2")  # It looks along −X.
    assert (ground(12), ground(6)) == ([True, True], [False, False])


def test_an_axle_keeps_its_place_through_a_flick_and_an_edit(drive):
    app = drive("dumbbell")
    assert [bool(shot.sketches["bearing"].marks) for shot in app.app.shots] == [False, True]
    x, y = app.app.shots[1].eye.center
    app.drag((x, y - 30), (x + 90, y), "control+mouse1")
    assert app.lanes[1].state.world_omega[:2] == pytest.approx((0, 0), abs=1e-12)
    assert app.lanes[1].state.world_omega[2] != pytest.approx(2.5)
    app.enter("a₁", "0")
    assert (
        app.lanes[1].state.world_omega == pytest.approx((0, 0, 2.5)) and not app.app.shots[1].sketches["bearing"].marks
    )


@pytest.mark.parametrize(
    ("scene", "title", "row"),
    [
        ("damper", "The damper", "Final energy"),
        ("wheel-threshold", "The wheels", "One wobble"),
        ("boom", "gradient", "One small rocking"),
        ("dumbbell", "The axle", "Bearing torque"),
    ],
)
def test_each_brings_its_equations_and_its_theory(drive, scene, title, row):
    app = drive(scene, size=(1280, 1600), text_size=0.8, tab="equations")
    for label in [label for label in app.spots if "###" in label and label[0].isdigit()][::-1]:
        app.click(label)
    assert next(label for label in app.spots if label.startswith("1 ")).partition("#")[0].endswith(title)
    assert row in app.texts


@pytest.mark.parametrize("tab", ["equations", "simulation"])
def test_a_damper_that_is_too_stiff_stops_its_lane_and_leaves_the_panels_up(drive, tab):
    app = drive("damper", size=(1280, 2400), tab=tab)
    app.player.change({"damper": {"friction": 1e12}, "show": list(OVERLAYS.keys() - set(AUTOMATIC_OVERLAYS))})
    app.wait(0.2)
    app.picture()
    assert "too stiff" in app.lanes[-1].stop.reason
    assert any("no numbers to show" in text for text in app.texts) == (tab == "equations")
