"""The real engines, run for real."""

import signal
from dataclasses import replace
from math import radians, sin
from time import monotonic

import numpy as np
import pytest
from physics.test_ground import BALL, BOX, CHECKS
from samples import scene_from, write
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.control.player import Player
from gyroscene.engines import LIVE_ENGINES, bullet, live, process
from gyroscene.engines.process import process_of
from gyroscene.engines.rig import rigid_bodies
from gyroscene.engines.shapes import shapes_of
from gyroscene.engines.world import Wrench
from gyroscene.physics.rotation import IDENTITY, ZERO
from gyroscene.physics.state import State
from gyroscene.scene.models import MODELS
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import Run
from gyroscene.view.headings import tagline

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


def brick(mass):
    """Return the principal moments of a brick of water with this mass, whose sides are as 3 : 2 : 1."""
    squares = (np.array([3, 2, 1]) * (mass / 6000) ** (1 / 3)) ** 2
    return (mass / 12 * (squares.sum() - squares)).tolist()


@pytest.mark.parametrize("mass", [0.001, 0.01, 0.1, 1, 1.5, 1.8, 10, 100, 1000])
def test_each_follows_its_rendition_from_a_gram_to_a_tonne(mass):
    """Bullet's threshold lies between the bricks of 1.5 and 1.8 kg."""
    inertia = brick(mass)
    torque = [0.5 * inertia[0], 0, -0.3 * inertia[0]]
    scene = scene_from(f"[body]\ninertia = {inertia}\n[start]\nomega = [1, 4, 1]\n[torque]\nbody = {torque}")
    runs = simulate(scene, duration=1, models=[*LIVE, *(name.removesuffix("-live") for name in LIVE)])
    for name in LIVE:
        tolerance = 1e-12 if name == "mujoco-live" else 1e-3
        assert runs[name].omega == pytest.approx(runs[name.removesuffix("-live")].omega, abs=tolerance), name
    assert (np.ptp(runs["bullet"].omega[:, 1]) < 1e-9) == (mass <= 1.5)


@pytest.mark.parametrize("scene", ["t-handle", "phone", "wing-nut"])
def test_neither_bullet_flips_a_hand_sized_body(scene):
    runs = simulate(scene, duration=6, models=["bullet", "bullet-live", "euler"])
    assert [bool(run.flips) for run in runs.values()] == [False, False, True]


def taglines(scene, seconds=0, **changes):
    run = Run(with_changes(load_scene(scene), changes, scene).setup)
    run.go_to(seconds)
    return [tagline(lane, run.now.rate) for lane in run.now.lanes]


@pytest.mark.parametrize(("scene", "small"), [("t-handle", True), ("top", True), ("book", False), ("flip", False)])
def test_both_bullet_lanes_say_when_the_body_is_too_small(scene, small):
    lines = taglines(
        scene, lane=[{"model": name} for name in ("bullet", "bullet-live", "box3d", "ode-live")], models=None
    )
    assert ["too small: no gyroscopic term" in line for line in lines] == [small, small, False, False]


def test_the_spin_can_carry_a_body_across_bullets_threshold():
    """I₁I₂I₃ is 3% above the threshold, and a fast spin about the middle axis takes the determinant below it."""
    inertia = [0.00345, 0.005175, 0.0069]
    for spin, dropped in ((5, False), (40, True)):
        changes = {"body": {"inertia": inertia}, "start": {"omega": [1, spin, 1]}, "models": ["bullet", "bullet-live"]}
        assert ["too small" in line for line in taglines("flip", **changes)] == [dropped, dropped]
        for run in simulate(with_changes(load_scene("flip"), changes, ""), duration=0.1).values():
            assert (np.ptp(run.omega[:, 0]) < 1e-3) == dropped


def test_a_lane_says_when_rapier_has_capped_its_spin():
    runs = simulate("engines-tippe-top", duration=0.05, models=["rapier-live", "bullet-live"], rate=60)
    assert [np.linalg.norm(run.omega[1]) for run in runs.values()] == pytest.approx([47.1, 320], rel=0.02)
    *others, rapier = taglines("engines-tippe-top", 1, rate=60)
    assert "spin capped at 47 rad/s" in rapier and "turns too little above 47 rad/s" in others[0]
    assert "capped" not in "".join(others) + "".join(taglines("engines-tippe-top"))


def test_the_cap_is_said_once_a_torque_reaches_it_at_the_lanes_own_rate():
    lanes = [{"model": "rapier-live", "rate": 30}, {"model": "rapier-live", "name": "finer", "substeps": 2}]
    changes = {"lane": lanes, "models": None, "start": {"omega": [0, 0, 10]}, "torque": {"body": [0, 0, 200]}}
    assert "capped" not in "".join(taglines("flip", 0.1, **changes))
    slow, fine = taglines("flip", 1, **changes)
    assert "spin capped at 24 rad/s" in slow and "capped" not in fine


def test_the_window_says_that_bullet_has_dropped_the_term(drive):
    app = drive(talk=write("[[slide]]\nscene = 't-handle'\nmodels = ['bullet', 'euler']", "talk.toml"))
    app.picture()
    assert "too small: no gyroscopic term" in " ".join(app.texts)


def test_the_hull_of_an_egg_is_fine_enough_to_stand_up():
    for name, run in simulate("egg", duration=1.5, models=["bullet-live", "rapier-live"], rate=480).items():
        upright = Rotation.from_quat(run.q, scalar_first=True).apply([0, 0, 1])[:, 2]
        assert upright.max() > np.cos(radians(10)), name


def test_mujocos_contact_is_stiff_enough_to_reverse_a_rattleback():
    scene = with_changes(load_scene("rattleback"), {"start": {"omega": [0, 0, -5]}}, "")
    run = simulate(scene, duration=2, models=["mujoco-live"], rate=480)["mujoco-live"]
    vertical_spin = Rotation.from_quat(run.q, scalar_first=True).apply(run.omega)[:, 2]
    assert run.t[np.argmax(vertical_spin > 1)] == pytest.approx(1.3, abs=0.1)


def test_bullet_lifts_a_sunken_body_without_throwing_it():
    """That is the work of its split impulse, which Panda3D turns off unless it is asked."""
    ball = "[body]\ninertia = [0.4, 0.4, 0.4]\n[start]\nomega = [0, 0, 0]\n[ground]\n[[contact]]\nradii = [1, 1, 1]"
    system = scene_from(ball + "\n[flight]\ngravity = 0").lanes[0].system
    world = bullet.World(
        system,
        shapes_of(system.ground.contacts[0], False),
        rigid_bodies(system, State(IDENTITY, ZERO, (), (0, 0, 0.7), ZERO)),
        1 / 60,
    )
    (after,) = world.step([Wrench()])
    assert after.position[2] > 0.7 and after.velocity == pytest.approx(ZERO, abs=1e-4)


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
    assert [lane.stop and lane.stop.reason for lane in run.now.lanes] == ["ODE crashed", None]
    assert not simulate("flip", duration=0.1, models=["ode-live"])["ode-live"].reason


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot freeze a process with a signal")
def test_a_stalled_engine_stops_its_own_lane_and_a_replay_starts_it_again(monkeypatch):
    run = Run(scene_from(f"models = ['ode-live', 'euler']\n{DROP}").setup)
    run.go_to(0.1)
    frozen = process_of("ode")._child._popen
    frozen.send_signal(signal.SIGSTOP)
    began = monotonic()
    with monkeypatch.context() as patch:
        patch.setattr(process, "_SECONDS_FOR_A_STEP", 0.5)
        run.go_to(0.2)
    assert 0.5 <= monotonic() - began < 5
    assert [lane.stop and lane.stop.reason for lane in run.now.lanes] == ["ODE did not answer within 0.5 s", None]
    assert frozen.poll() is not None
    assert not simulate("flip", duration=0.1, models=["ode-live"])["ode-live"].reason


def test_an_engine_that_stalls_as_it_starts_is_given_up(monkeypatch):
    monkeypatch.setattr("gyroscene.processes.parent._PROGRAM", "import time; time.sleep(60)")
    monkeypatch.setattr(process, "_SECONDS_TO_BUILD", 0.5)
    monkeypatch.setattr(live, "process_of", lambda _: process.EngineProcess())
    assert simulate("flip", duration=0.1, models=["ode-live"])["ode-live"].reason == "ODE did not answer within 0.5 s"


def test_a_missing_engine_says_how_to_install_it_and_a_talk_still_opens(monkeypatch, drive):
    missing = replace(MODELS["rapier-live"].source, library="no_such_library")
    monkeypatch.setitem(MODELS, "rapier-live", missing.model)
    app = drive(talk=write("[[slide]]\nscene = 'engines-race'", "talk.toml"))
    app.until(lambda: app.player.run.time > 0.1)
    app.picture()
    assert 'pip install ".[engines]"' in " ".join(app.texts) and "Bullet 2." in " ".join(app.texts)
    assert [bool(lane.stop) for lane in app.lanes] == [False, False, False, True]


def test_what_is_not_exact_is_said():
    system = load_scene("egg").lanes[0].system
    said = {name: MODELS[name].live.tagline(system) for name in LIVE}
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


def own_part(part, ground, start):
    write(f"[[part]]\n{part}\ndensity = 900", "part.toml")
    return scene_from(f"[body]\nshape = 'part.toml'\n[start]\nomega = [0, 0, 0]\n{start}\n[ground]\n{ground}")


@pytest.mark.parametrize("model", ["bullet-live", "ode-live", "rapier-live"])
def test_an_engine_with_a_restitution_is_given_the_scenes(model):
    def rebound(restitution):
        ball = "kind = 'ellipsoid'\nradii = [0.05, 0.05, 0.05]"
        scene = own_part(ball, f"restitution = {restitution}", "position = [0, 0, 1.05]")
        run = simulate(scene, models=[model], rate=480, duration=1)[model]
        return np.sqrt(run.position[run.t > 0.5, 2].max() - 0.05)

    # Bullet adds a speed of its own to lift the ball out of the ground, so only the difference is ours.
    assert rebound(0.8) - rebound(0.3) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("model", ["bullet-live", "ode-live", "mujoco-live", "rapier-live"])
def test_an_engine_is_given_a_cylinder_and_a_box_as_its_own(model):
    can = own_part("kind = 'cylinder'\nradius = 0.05\nlength = 0.1", "slope_deg = 10", "orientation = [1, 1, 0, 0]")
    rolled = simulate(can, models=[model], rate=480, duration=1)[model]
    assert np.linalg.norm(rolled.velocity[-1]) == pytest.approx(9.81 * sin(radians(10)) / 1.5, rel=0.05)
    brick = own_part("kind = 'box'\nsize = [0.2, 0.1, 0.06]", "", "")
    assert simulate(brick, models=[model], rate=480, duration=1)[model].position[-1, 2] == pytest.approx(0.03, abs=2e-3)
    for scene in (can, brick):
        shapes = shapes_of(scene.lanes[0].system.ground.contacts[0], False)
        assert len(shapes.cylinders + shapes.boxes) == 1 and not (shapes.hulls or shapes.approximations)
