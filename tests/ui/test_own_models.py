"""A speaker's code, log and toss, in the window."""

from pathlib import Path

import pytest
from driver import count
from samples import FLIP_TOML, write
from tosses import FLIPPING, STEADY, save, toss


def pick_for_the_first_lane(app, name):
    app.click("Lanes", "##lane 1", "Your code or log…")
    app.type(name)
    app.press("enter")
    app.until(lambda: not app.lanes[0].spec.model.built_in)


def test_mending_a_model_live(drive, command):
    command("new", "model", "mine.py")
    app, cheap = drive(), Path("mine.py").read_text()
    pick_for_the_first_lane(app, "mine.py")
    app.enter("ω₁", "0.2")
    app.wait(4)
    assert [lane.record.flips.total for lane in app.lanes] == [0, 1]

    write(cheap.replace("# torque =", "torque = ="), "mine.py")
    app.until(lambda: "mine.py, line 12: SyntaxError" in app.notices)
    assert app.player.run.time > 4 and not app.lanes[0].stop

    write(cheap.replace("# torque =", "torque ="), "mine.py")
    app.until(lambda: app.player.run.time < 1)
    app.wait(4)
    assert [lane.record.flips.total for lane in app.lanes] == [1, 1]
    assert app.lanes[0].setup.start.omega[0] == 0.2
    app.press("t")
    app.frames(2)
    assert "    torque = torque - np.cross(omega, inertia * omega)" in app.texts


def test_a_scene_that_names_python_is_refused_by_the_dialog(drive):
    write("open('ran', 'w')", "theirs.py")
    write(f"models = ['theirs.py']\n{FLIP_TOML}")
    app = drive()
    app.click("Open…")
    app.type("scene.toml")
    app.press("enter")
    app.until(lambda: "--allow-code" in app.notices)
    assert not Path("ran").exists()


def test_edits_and_flicks_leave_a_recording_alone(drive, command):
    command("simulate", "flip", "--models", "jolt", "--duration", 2, "-o", "run.csv")
    app = drive()
    pick_for_the_first_lane(app, "run.csv")
    app.enter("τ₁", "3")
    x, y = app.app.shots[0].eye.center
    app.drag((x, y), (x + 90, y), "control+mouse1")
    assert app.lanes[0].state.omega == (0.05, 5, 0.05) != app.lanes[1].state.omega
    app.wait(2.5)
    assert app.lanes[0].state.omega == (0.05, 5, 0.05)
    assert "Stopped at 2 s: the recording ends here" in app.texts


def test_a_toss_plays_slowly_in_three_lanes_and_its_flights_can_be_picked(drive):
    app = drive(save(*toss(STEADY, FLIPPING)))
    app.wait(6)
    cheap, logged, euler = (lane.own for lane in app.lanes)
    assert app.player.run.time < 0.9 and euler.omega == pytest.approx(logged.omega, abs=0.5)
    assert cheap.omega != pytest.approx(logged.omega, abs=10)
    # The cheap engine's ω₁ is a flat line, so its colour is elsewhere in that plot only as the log's dots.
    left, top, right, bottom = map(int, app.app.layout.lanes[0].plot)
    plot = app.picture()[top + 30 : bottom, left:right]
    assert sum(count(row, "x") > 0 for row in plot) > 20
    app.wait(4)
    assert app.player.run.time < 0.3
    app.click("##flight")
    app.click(next(label for label in app.spots if label.startswith("1 of 2")))
    assert app.lanes[1].spec.since == pytest.approx(1, abs=0.1) and "does not fix the moments" in " ".join(app.texts)


def test_the_convergence_plot_is_worked_out_over_many_frames(drive):
    app = drive(write(f"models = ['jolt', 'bullet', 'splitting']\n{FLIP_TOML}"))
    app.player.change({"plot": "convergence"})
    app.frames()
    assert not app.player.convergence.done
    app.until(lambda: app.player.convergence.done)
    assert {"Jolt, order 0.00", "Bullet, order 1.02", "Splitting, order 2.00"} <= set(app.texts)
