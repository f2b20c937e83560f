"""The sidebar, where lanes have their own bodies and a body has a tensor, units or pulses."""

import numpy as np
import pytest
from driver import count
from samples import FLIP_TOML, write

from gyroscene.physics import torques
from gyroscene.physics.rotation import length, scale


def test_an_edit_goes_to_the_lanes_that_share_the_table_or_to_the_selected_lanes_own(drive):
    app = drive("racket-and-book")
    app.enter("ω₂", "3")
    app.click("##body", "Phone")
    assert [(lane.setup.body.shape.title, lane.setup.start.omega[1]) for lane in app.lanes] == [
        ("Tennis racket", 3),
        ("Phone", 3),
    ]
    app.click("Lanes", "Start##own", "Torque##own")
    app.enter("ω₂", "7")
    app.enter("τ₁", "1e-5")
    assert [(lane.setup.start.omega[1], len(lane.system.torques)) for lane in app.lanes] == [(3, 0), (7, 1)]
    app.click("Body##own")
    assert app.lanes[0].setup.body == app.lanes[1].setup.body


def test_one_lane_is_put_on_a_pivot_and_brings_its_own_sections(drive):
    app = drive()
    app.click("Add physics", "Pivot##alone")
    assert ("Cusps" in app.spots, app.notices, app.lanes[0].record.angle_range) == (True, "", None)
    app.click("##editing", "1  Cheap engine")
    assert "Cusps" not in app.spots


def test_a_new_shape_in_one_top_lane_leaves_the_others_pivot_alone(drive):
    app = drive("two-tops")
    flat = app.lanes[1].system
    app.click("##editing", "1  Long top", "##body", "Book")
    assert (app.lanes[0].setup.body.shape.title, app.lanes[1].system, app.notices) == ("Book", flat, "")


def test_the_matrix_is_typed_and_stays_symmetric(drive):
    app = drive()
    app.click("Inertia matrix")
    app.enter("Ixy", "-0.4")
    assert app.lanes[0].setup.body.tensor == pytest.approx(np.array([[2, -0.4, 0], [-0.4, 3, 0], [0, 0, 4]]))
    app.enter("Izy", "9")
    assert "row 2, column 3" in app.notices
    app.click("##products", "As +∫xy dm", "Greatest", "Least")
    app.wait(3)
    assert app.lanes[1].setup.body.tensor[0][1] == pytest.approx(0.4)
    assert app.lanes[1].own.omega == pytest.approx(app.player.scene.setup.start.omega, abs=0.2)  # a stable spin
    app.press("t")
    assert any("principal axes it is diagonal" in text for text in app.texts)


@pytest.mark.parametrize("name", ["flip", "book", "top"])
def test_changing_the_units_changes_no_spin(drive, name):
    app = drive(name)
    before = [lane.setup.start.omega for lane in app.lanes]
    app.click("##units", "rpm")
    assert app.player.scene.setup.start.units == "rpm"
    assert [lane.setup.start.omega for lane in app.lanes] == pytest.approx(np.array(before))
    app.enter("dφ/dt" if name == "top" else "ω₃", "600")
    assert app.lanes[-1].setup.start.omega[2] == pytest.approx(20 * np.pi)


def test_a_pulse_is_added_marked_on_the_timeline_felt_and_removed(drive):
    app = drive()
    app.wait(1)
    assert not count(app.picture()[-34:], "torque")
    app.click("###pulses", "Add a pulse")
    assert app.player.run.time > 1
    assert count(app.picture()[-34:], "torque") > 100
    app.enter("From (s)", "0.5")
    app.wait(1)
    assert app.lanes[1].system.jumps == [0.5, 1]
    assert app.lanes[1].record.momentum_swing > 0.05
    app.click("Remove")
    assert not app.lanes[1].system.torques


def test_the_plot_span_is_chosen_in_the_sidebar(drive):
    app = drive()
    app.player.run.go_to(100)
    app.click("Show", "##plot span", "10 s")
    assert ("96 s" in app.texts, "0 s" in app.texts) == (True, False)
    app.click("##plot span", "The whole run")
    assert "0 s" in app.texts


def test_drawing_changes_nothing_until_the_next_update(drive):
    app = drive()
    app.point(*app.spot("Coupling"))
    for down in (True, False):
        app.events.button("mouse1", down)
        app.frames()
    assert (app.models[1], bool(app.workspace.edits)) == ("euler", True)
    app.frames()
    assert app.models[1] == "decoupled"


class AirDrag(torques.Applied):
    """The example of docs/code.md."""

    key, label, formula, off = "air", "Air drag", "−k∣𝝎∣𝝎", 0.0
    tip = "Drag that grows as the square of the spin."

    def at(self, t, q, omega):
        return scale(omega, -self.value * length(omega))

    def bound(self, spin):
        return self.value * spin**2


def test_a_new_torque_is_one_term(drive, request):
    torques.APPLIED.append(AirDrag)
    request.addfinalizer(torques.APPLIED.pop)
    app = drive(write(FLIP_TOML.replace("0.05, 5, 0.05", "0, 0, 5") + "[torque]\nair = 0.1"))
    app.click("More torques")
    app.enter("Air drag", "0.4")
    app.press("space", "r", "t")
    app.player.run.go_to(2)
    assert app.lanes[1].state.omega[2] == pytest.approx(1 / (1 / 5 + 0.1 * 2), rel=1e-12)
    assert count(app.picture(), "torque") > 300
