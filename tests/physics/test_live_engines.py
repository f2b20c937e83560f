"""The real engines, run for real."""

from dataclasses import replace
from math import radians, sin

import numpy as np
import pytest
from physics.test_ground import BALL, BOX, CHECKS
from samples import scene_from, write

from gyroscene import InputError, load_scene, simulate
from gyroscene.control.player import Player
from gyroscene.engines import LIVE_ENGINES, live
from gyroscene.engines.process import process_of
from gyroscene.scene.models import MODELS
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run

LIVE = [engine.model.name for engine in LIVE_ENGINES]
DROP = f"{BOX}[start]\nomega = [2, 6, 1]\nposition = [0, 0, 0.6]\nvelocity = [1, 0, 0]\n[ground]\n"


@pytest.mark.parametrize("scene", ["flip", "torque", "tensor", CHECKS / "throw.toml"], ids=str)
def test_each_follows_its_rendition_in_free_spin(scene):
    runs = simulate(scene, duration=1, models=[*LIVE, *(name.removesuffix("-live") for name in LIVE)])
    for name in LIVE:
        real, rendition = runs[name], runs[name.removesuffix("-live")]
        tolerance = 1e-12 if name == "mujoco-live" else 1e-3  # The others have single precision.
        assert real.omega == pytest.approx(rendition.omega, abs=tolerance)
        assert real.position is None or real.position == pytest.approx(rendition.position, abs=tolerance)


@pytest.mark.parametrize(
    ("friction", "acceleration"),
    [(0.8, 9.81 * sin(radians(15)) * 5 / 7), (0.04, 9.81 * (sin(radians(15)) - 0.04 * np.cos(radians(15))))],
)
def test_each_rolls_or_slides_a_ball_down_a_slope(friction, acceleration):
    """Only the sliding ball shows that the friction was passed on as a coefficient."""
    heavy = BALL.replace("0.001", "0.005").replace("[[contact]]", "mass = 5\n[[contact]]")
    scene = scene_from(f"{heavy}[start]\nomega = [0, 0, 0]\n[ground]\nslope_deg = 15\nfriction = {friction}")
    for name, run in simulate(scene, duration=1, models=LIVE, rate=240).items():
        assert np.linalg.norm(run.velocity[-1]) == pytest.approx(acceleration, rel=0.05), name


def test_each_swings_a_lopsided_body_on_a_ball_joint():
    body = "[body]\ninertia = [0.5, 0.6, 0.3]\n[pivot]\ncenter_of_mass = [0.2, 0.1, 0.3]\n"
    runs = simulate(scene_from(f"{body}[start]\nomega = [1, 0, 2]"), duration=0.5, models=[*LIVE, "euler"], rate=1000)
    for name in LIVE:
        assert runs[name].omega == pytest.approx(runs["euler"].omega, abs=0.02), name


def test_a_replay_shows_what_was_shown_through_a_flick_and_a_new_world(monkeypatch):
    monkeypatch.setattr(live, "_SECONDS_IN_ONE_WORLD", 0.7)
    player = Player(scene_from(f"models = {LIVE}\n{DROP}"))
    run = player.run
    seen = {}
    for step in range(120):
        if step == 50:
            player.flick((0.1, 0.0, 0.1))
        seen[step] = [lane.state for lane in run.now.lanes]
        run.step()
    for step in (100, 20, 75, 49, 119):
        run.go_to(step / 60)
        assert [lane.state for lane in run.now.lanes] == seen[step]


def test_a_crash_stops_that_engines_lane_alone():
    run = Run(scene_from(f"models = ['ode-live', 'bullet-live']\n{DROP}").setup)
    run.go_to(0.2)
    process_of("ode")._child.kill()
    run.go_to(0.5)
    assert [lane.stop and lane.stop.reason for lane in run.now.lanes] == ["ODE crashed, or hung", None]
    assert not simulate("flip", duration=0.1, models=["ode-live"])["ode-live"].reason


def test_a_missing_engine_says_how_to_install_it_and_a_talk_still_opens(monkeypatch, drive):
    missing = replace(MODELS["rapier-live"].source, library="no_such_library")
    monkeypatch.setitem(MODELS, "rapier-live", missing.model)
    app = drive(talk=write("[[slide]]\nscene = 'engines-race'", "talk.toml"))
    app.until(lambda: app.player.run.time > 0.1)
    app.picture()
    assert 'pip install ".[engines]"' in " ".join(app.texts) and "Bullet 2." in " ".join(app.texts)
    assert [bool(lane.stop) for lane in app.lanes] == [False, False, False, True]


def test_what_is_not_exact_is_said():
    dynamics = load_scene("egg").lanes[0].dynamics
    said = {name: MODELS[name].live.tagline(dynamics) for name in LIVE}
    assert [name for name in LIVE if "ellipsoid as a hull" not in said[name]] == ["mujoco-live"]


@pytest.mark.parametrize("scene", ["damper", "reaction-wheel", "hyperion", "dumbbell", "skater"])
def test_anything_else_is_refused_by_name(scene):
    with pytest.raises(
        InputError, match=r"bullet-live cannot describe this scene: it has no rule for (an?|moving) \w+"
    ):
        simulate(scene, models=["bullet-live"])


def test_compare_runs_a_live_engine_only_when_it_is_named(command):
    assert "-live" not in command("compare", "flip", "--duration", "0.1")[1]
    assert "ode-live" in command("compare", "flip", "--duration", "0.1", "--models", "ode-live")[1]


@pytest.mark.parametrize("model", ["bullet", "bullet-live"])
@pytest.mark.parametrize("rate", [30, 144])
def test_a_lanes_own_rate_is_as_if_the_clock_had_it(model, rate):
    scene = load_scene(CHECKS / "throw.toml")
    own = simulate(with_changes(scene, {"lane": [{"model": model, "rate": rate}]}, ""), duration=1)[model]
    clocked = simulate(scene, duration=1, models=[model], rate=rate)[model]
    assert len(own.t) == 61
    for now, then in ((own.q, clocked.q), (own.position, clocked.position)):
        assert now[::10] == pytest.approx(then[:: rate // 6], abs=1e-12)
