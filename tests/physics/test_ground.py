"""Bodies that fly, bounce and roll, against an independent solver's states and against closed forms."""

import csv
import io
import json
from math import radians, sin, sqrt

import numpy as np
import pytest
import trimesh
from checks import CHECKS, assert_matches
from samples import scene_from, write
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.control.player import Player
from gyroscene.kinds.combined import predict
from gyroscene.physics.rotation import normalised, to_world
from gyroscene.physics.solvers import contact_solver
from gyroscene.physics.solvers.exact import solver_for, touches
from gyroscene.scene.models import OWN_MODELS
from gyroscene.simulation.run import FRAME_WORK, Run

G = 9.81
BOX = "[body]\ninertia = [0.02, 0.03, 0.04]\nmass = 2\n"
BALL = "[body]\ninertia = [0.001, 0.001, 0.001]\n[[contact]]\nradii = [0.05, 0.05, 0.05]\n"
DISC = "[body]\ninertia = [0.000625, 0.000625, 0.00125]\n[[contact]]\nradii = [0.05, 0.05, 0]\n"
ROLLING = "[ground]\nfriction = 'rolling'\n"


def run_of(text, duration, model="euler", **options):
    return simulate(scene_from(text), duration=duration, models=[model], **options)[model]


def turned(run):
    return Rotation.from_quat(run.q, scalar_first=True)


@pytest.mark.parametrize(
    ("scene", "tolerance"),
    [("throw", 1e-9), ("rattleback", 1e-8), ("coin", 1e-8), ("bounce", 1e-5), ("tippe-top", 1e-5)],
)
def test_the_states_of_an_independent_solver(scene, tolerance):
    assert_matches(scene, tolerance)


def test_every_model_takes_a_throw():
    def still(q, omega, inertia, torque, dt):
        return q, omega

    scene = load_scene(CHECKS / "throw.toml")
    names = [name for name, model in OWN_MODELS.items() if not model.source.refusal(scene.lanes[0].system)]
    runs = simulate(scene, duration=1, models=[*names, still])
    assert len(runs) > 15
    for name, run in runs.items():
        engine = name in OWN_MODELS and OWN_MODELS[name].engine
        too_far = G / 2 / (60 * engine.passes) if engine else 0  # It updates v, and then p.
        assert run.position[-1] == pytest.approx([3, 0, 7 - G / 2 - too_far], abs=1e-5), name


def test_a_picture_between_steps_is_on_the_parabola():
    run = Run(load_scene(CHECKS / "throw.toml").setup)
    run.go_to(0.508)
    assert run.ahead()[1][1].lane.at(0.508).position[2] == pytest.approx(1 + 6 * 0.508 - G / 2 * 0.508**2, abs=1e-12)


@pytest.mark.parametrize(("body", "share"), [(BALL, 0.4), (DISC, 0.5)])
@pytest.mark.parametrize(("friction", "tolerance"), [("'rolling'", 1e-10), ("0.8", 0.01)])
def test_rolling_downhill(body, share, friction, tolerance):
    text = (
        f"{body}[start]\nomega = [0, 0, 0]\norientation = [1, 1, 0, 0]\n[ground]\nslope_deg = 12\nfriction = {friction}"
    )
    expected = G * sin(radians(12)) / (1 + share)
    assert np.linalg.norm(run_of(text, 1).velocity[-1]) == pytest.approx(expected, rel=tolerance)
    lane = scene_from(text).lanes[0]
    assert predict(lane.system, lane.start).checks[0].predicted == pytest.approx(expected)


@pytest.mark.parametrize("friction", [0.1, 0.7])
def test_a_sliding_ball_rolls_at_five_sevenths(friction):
    text = f"{BALL}[start]\nomega = [0, 0, 0]\nvelocity = [1.4, 0, 0]\n[ground]\nfriction = {friction}"
    assert run_of(text, 1).velocity[-1, 0] == pytest.approx(1, abs=1e-3)
    lane = scene_from(text).lanes[0]
    assert predict(lane.system, lane.start).checks[0].predicted == pytest.approx(1)


@pytest.mark.parametrize(("share", "stays_up"), [(1.1, True), (0.9, False)])
def test_a_rolling_disc_stays_up_above_a_speed(share, stays_up):
    least = sqrt(G * 0.05 / 3)
    text = f"{DISC}{ROLLING}[start]\nomega = [0, 0, {share * least / 0.05}]\nangles_deg.nutation = 89.99"
    assert (np.abs(turned(run_of(text, 2)).apply([0, 0, 1])[:, 2]).max() < 0.01) == stays_up
    lane = scene_from(text).lanes[0]
    assert predict(lane.system, lane.start).facts[0].value == pytest.approx(least)


def test_a_disc_that_lies_flat_is_not_said_to_stay_up():
    lane = scene_from(f"{DISC}{ROLLING}[start]\nomega = [0, 0, 5]\norientation = [1, 0, 0, 0]").lanes[0]
    assert "stays up" not in predict(lane.system, lane.start).summary


def test_eulers_disk_goes_round_at_its_rate():
    tilt = radians(8)
    rate = sqrt(4 * G / (0.05 * sin(tilt)))
    run = run_of(f"{DISC}{ROLLING}[start]\nomega = [0, {rate * sin(tilt)}, 0]\nangles_deg.nutation = 8", 0.5, rate=200)
    x, y, z = turned(run).apply([0, 0, 1]).T
    assert np.ptp(np.unwrap(np.arctan2(y, x))) == pytest.approx(rate * 0.5, rel=1e-9)
    assert np.ptp(z) < 1e-10


@pytest.mark.parametrize("model", ["euler", "decoupled"])
def test_the_tippe_top_turns_over_under_both_and_only_euler_keeps_jelletts_constant(model):
    run = simulate(CHECKS / "tippe-top.toml", duration=3.5, models=[model])[model]
    axis = turned(run).apply([0, 0, 1])
    assert axis[-1, 2] < -0.8
    on_its_ball = np.argmax(axis[:, 2] < -0.3)
    jellett = -np.einsum("ij,ij->i", run.momentum, 0.003 * axis - [0, 0, 0.02])[:on_its_ball]
    assert (np.ptp(jellett) < 1e-6 * jellett[0]) == (model == "euler")


@pytest.mark.parametrize("shape", ["", "racket", "hammer", "wing-nut", "book", "satellite"])
def test_any_shape_lands_on_its_hull_and_comes_to_rest(shape):
    body = f"[body]\nshape = '{shape}'\n" if shape else BOX
    size = scene_from(body + "[start]\nomega = [0, 0, 0]").lanes[0].figure.radius
    seconds = sqrt(size / G)
    start = f"[start]\nomega = {[0.2 / seconds, 0.5 / seconds, 0.1 / seconds]}\nposition = [0, 0, {2 * size}]\n"
    scene = scene_from(f"models = ['euler']\n{body}{start}[ground]")
    run = Run(scene.setup, FRAME_WORK)
    run.go_to(120 * seconds)
    lane = run.now.lanes[0]
    assert not lane.stop and np.linalg.norm(lane.state.velocity) < 1e-3 * size / seconds
    points = Rotation.from_quat(lane.own.q, scalar_first=True).apply(lane.setup.figure.proxy.vertices) * size
    assert points[:, 2].min() + lane.state.position[2] == pytest.approx(0, abs=0.02 * size)


def test_a_box_at_rest_costs_nothing_and_a_flick_wakes_it():
    player = Player(scene_from(f"models = ['euler']\n{BOX}[start]\nomega = [0, 0, 0]\n[ground]"))
    player.run.go_to(6)
    assert player.run.ahead()[1][0].lane.work == 0 and player.run.ahead()[0].lanes[0].state == player.lane.state
    player.flick((0.0, 0.0, 0.3))
    player.run.go_to(6.1)
    assert player.lane.state.q[3] > 0.1


def test_under_the_smooth_friction_a_meshs_corners_are_those_of_its_hull():
    points = np.random.default_rng(3).normal(size=(60, 3)) / 10
    trimesh.Trimesh(points, ConvexHull(points).simplices).convex_hull.export("rock.stl")
    lane = scene_from("[body]\nmesh = 'rock.stl'\nunits = 'm'\n[start]\nomega = [0, 0, 0]\n[ground]\ncreep = 1").lanes[
        0
    ]
    hull = ConvexHull([contact.center for contact in lane.system.ground.contacts[0]])
    assert hull.volume == pytest.approx(ConvexHull(points).volume, rel=2e-3)


def test_energy_never_rises_on_level_ground():
    """The spring's is left out, so it is compared where the box is in the air."""
    text = f"{BOX}[start]\nomega = [3, 9, 2]\nposition = [0, 0, 1]\nvelocity = [2, 0, 0]\n[ground]\ndamping = 0.1"
    run = run_of(text, 3, rate=240)
    in_the_air = np.abs(np.diff(run.velocity[:, 2]) + G / 240) < 1e-9
    energy = run.energy[1:][in_the_air]
    assert np.diff(energy).max() < 1e-6 and energy[-1] < energy[0] / 2


def test_a_live_change_of_slope_tips_the_body_with_the_ground():
    player = Player(scene_from(f"{BALL}[start]\nomega = [0, 40, 0]\n{ROLLING}"))
    player.run.go_to(1)
    player.change({"ground": {"slope_deg": 20}})
    state = player.lane.state
    assert player.run.time == 1 and np.linalg.norm(state.velocity) == pytest.approx(2)
    assert np.dot(state.position, player.lane.system.ground.normal) == pytest.approx(0.05)


def test_a_damper_and_a_wheel_go_with_a_body_that_rolls_or_flies():
    inside = "[damper]\ninertia = 2e-4\nfriction = 1e-3\n[[wheel]]\naxis = [0, 0, 1]\nmomentum = 1e-3\n"
    start = "[start]\nomega = [3, 20, 1]\n"
    flying = run_of(f"{BALL}{inside}{start}velocity = [1, 0, 0]", 1)
    assert np.ptp(flying.momentum, axis=0).max() < 1e-14
    rolling = run_of(f"{BALL}{inside}{start}{ROLLING}", 1)
    about_the_contact = rolling.momentum + np.cross([0, 0, 0.05], rolling.velocity)
    assert np.ptp(about_the_contact, axis=0).max() < 1e-13


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BALL}[ground]\n[start]\nposition = [0, 0, 0.01]", "start.position: .* 0.04 m under the ground.*z = 0.05"),
        (f"{BALL}{ROLLING}[start]\nvelocity = [1, 0, 0]", "start.velocity: a rolling body's"),
        (f"{BOX}{ROLLING}[start]", "ground.friction: rolling needs one round contact"),
        (
            f"{BOX}[pivot]\ncenter_of_mass = [0, 0, 1]\n[start]\nvelocity = [1, 0, 0]",
            "start.velocity: .* a pivot holds",
        ),
        (f"{BOX}[axle]\naxis = [0, 0, 1]\n[ground]\n[start]", "ground: .* an axle holds"),
        (f"{BOX}[ground]\nslope_deg = 61\n[start]", "ground.slope_deg: expected a number from 0 to 60"),
        (f"{BOX}[ground]\nfriction = 'roling'\n[start]", "ground.friction: .*Did you mean 'rolling'"),
        (f"models = ['jolt']\n{BOX}[ground]\n[start]", "models: jolt .* no rule for the ground"),
    ],
)
def test_what_makes_no_sense_is_refused(text, words):
    with pytest.raises(InputError, match=f"scene.toml: {words}"):
        scene_from(f"{text}\nomega = [0, 0, 1]")


def test_a_lane_stops_where_its_contact_cannot_be_followed(monkeypatch):
    monkeypatch.setattr(contact_solver, "MOST_WORK", 10_000)  # It really gives up only after half a minute.
    run = Run(scene_from(f"{BALL}[start]\nomega = [0, 9, 0]\n[ground]\ncreep = 1e-9").setup, FRAME_WORK)
    run.go_to(1)
    assert "ground.creep" in run.now.lanes[1].stop.reason
    lopsided = BALL + "center = [0, 0, 0.02]\n"
    assert "pull" in run_of(f"{lopsided}{ROLLING}[start]\nomega = [0, 60, 0]", 1).reason


def test_the_columns_of_a_lane_that_moves_come_last_and_are_empty_for_others(command):
    lanes = (
        "[[lane]]\nmodel = 'jolt'\n[lane.flight]\n[[lane]]\nmodel = 'euler'\n[lane.pivot]\ncenter_of_mass = [0, 0, 1]"
    )
    scene = write(f"{BOX}[start]\nomega = [0, 0, 1]\n{lanes}")
    thrown, held = csv.DictReader(io.StringIO(command("simulate", scene, "--duration", "0")[1]))
    assert list(thrown)[-9:] == ["nutation", "precession", "spin", "x", "y", "z", "vx", "vy", "vz"]
    assert (thrown["spin"], thrown["vz"], held["spin"], held["vz"]) == ("", "0.0", "0.0", "")
    report = json.loads(command("compare", CHECKS / "throw.toml", "--duration", "1", "--json")[1])
    assert report["bullet"]["position_error"] == pytest.approx(G / 120)


@pytest.mark.parametrize("count", [12, 60, 250])
def test_a_ring_of_points_and_a_ball_push_as_the_sum_of_their_touches(count):
    ring = np.exp(2j * np.pi * np.arange(count) / count) / 10
    points = "".join(f"[[contact]]\ncenter = [{at.real}, {at.imag}, -0.03]\nradii = [0, 0, 0]\n" for at in ring)
    ball = "[[contact]]\nradii = [0.03, 0.03, 0.03]\n"
    body = "[body]\ninertia = [0.005, 0.006, 0.01]\n[start]\nomega = [0, 0, 1]\n"
    lane = scene_from(f"{body}[ground]\ncreep = 0.02\n{points}{ball}").lanes[0]
    ground = lane.system
    q = normalised((1, 0.002, -0.001, 0.4))
    state = lane.start._replace(q=q, omega=(1, -2, 9), position=(0, 0, 0.0298), velocity=(0.3, 0.1, -0.2))
    touching = touches(ground, 0, state, True)
    forces = np.array([np.add(touch.friction, (0, 0, touch.normal_force)) for touch in touching])
    torque = np.cross([touch.point for touch in touching], forces).sum(axis=0)
    solver = solver_for(ground, 0, False)
    rates = solver.rates(0, state)
    assert count / 2 < len(touching) < count
    assert ground.trunk.mass * np.add(rates[-3:], (0, 0, 9.81)) == pytest.approx(forces.sum(axis=0), rel=1e-9)
    assert to_world(q, np.multiply(ground.trunk.moments, rates[4:7])) == pytest.approx(torque, rel=1e-9)
