"""A member of a crowd moves as a lane of its own would."""

import csv
import io

import numpy as np
import pytest
from samples import CHECK_TOP_TOML, FLIP_TABLE, FLIP_TOML, scene_from, write
from scipy.spatial.distance import pdist

from gyroscene import InputError, simulate
from gyroscene.control.player import Player
from gyroscene.physics.solvers.models import GAME_SCHEMES, SOLVERS
from gyroscene.scene.write import with_changes
from gyroscene.simulation import run as runs
from gyroscene.simulation.run import Run

CROWD = "[crowd]\ncount = 9\nnudge = 0.04\n"
TORQUES = """[torque]
body = [0.1, 0, 0]
world = [0, 0.2, 0]
drag = 0.1
[[pulse]]
from = 0.205
until = 0.6
body = [0, 0, 3]
"""
TILTED = FLIP_TOML.replace("inertia = [2, 3, 4]", "tensor = [[2, 0.3, 0], [0.3, 3, 0.1], [0, 0.1, 4]]")


def furthest_from_their_own_lanes(text, model, seconds):
    scene = with_changes(scene_from(text + CROWD), {"models": [model]}, "")
    run = Run(scene.setup)
    run.go_to(seconds)
    (lane,) = run.now.lanes
    own = lane.system.own(lane.crowd.state)
    errors = []
    for index in (0, 5, 7):
        start = {"omega": lane.setup.members.spins[index].tolist()}
        alone = simulate(with_changes(scene, {"start": start, "crowd": None}, ""), duration=seconds)[model]
        errors.append(np.abs(np.array([*own.q, *own.omega])[:, index] - [*alone.q[-1], *alone.omega[-1]]).max())
    return max(errors)


@pytest.mark.parametrize("model", [*SOLVERS, *GAME_SCHEMES], ids=lambda model: model.name)
def test_every_scheme_steps_a_member_as_it_steps_a_lane(model):
    assert furthest_from_their_own_lanes(TILTED + TORQUES, model.name, 1) < (1e-5 if model.source.exact else 1e-11)


def test_bullet_drops_the_gyroscopic_term_for_a_crowd_of_small_bodies():
    small = FLIP_TOML.replace("[2, 3, 4]", "[2e-4, 3e-4, 4e-4]")
    run = Run(with_changes(scene_from(small + CROWD), {"models": ["bullet"]}, "").setup)
    run.go_to(1)
    (lane,) = run.now.lanes
    assert np.array_equal(np.transpose(lane.crowd.state.omega), lane.setup.members.spins)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        (FLIP_TOML, 5),
        (FLIP_TOML + "[damper]\ninertia = 0.5\nfriction = 40\n", 2),
        (FLIP_TOML + "[orbit]\nperiod = 3\neccentricity = 0.2\n", 2),
        (CHECK_TOP_TOML.replace("spin = 100", "spin = 30"), 0.5),
    ],
    ids=["flip", "damper", "orbit", "pivot"],
)
def test_an_euler_member_keeps_five_digits(text, seconds):
    assert furthest_from_their_own_lanes(text, "euler", seconds) < 1e-5


def test_the_layouts_are_a_square_of_nudges_and_an_even_sphere():
    field = scene_from(FLIP_TOML + "units = 'rev/s'\n[crowd]\ncount = 11\nnudge = 0.5").lanes[0].members
    expected = [(0.05 + across, 5, 0.05 + back) for back in (-0.5, 0, 0.5) for across in (-0.5, 0, 0.5)]
    assert field.spins == pytest.approx(2 * np.pi * np.array(expected))
    sphere = scene_from(FLIP_TOML + "[crowd]\ncount = 500\nlayout = 'sphere'").lanes[0].members
    assert sphere.spins == pytest.approx(np.linalg.norm([0.05, 5, 0.05]) * sphere.positions)
    assert np.abs(sphere.positions.mean(axis=0)).max() < 1e-3 and pdist(sphere.positions).min() > 3 / np.sqrt(500)


def test_a_flick_reaches_every_member_and_a_rewind_replays_it():
    player = Player(scene_from(FLIP_TOML + CROWD))
    player.run.go_to(0.7)
    player.flick((1, 2, 3))
    player.run.go_to(1.4)
    lane = player.lane
    assert np.array([*lane.crowd.state.q, *lane.crowd.state.omega])[:, 4] == pytest.approx(
        [*lane.state.q, *lane.state.omega], abs=1e-5
    )
    player.run.go_to(0.1)
    player.run.go_to(1.4)
    assert np.array_equal(np.vstack(player.lane.crowd.state[:2]), np.vstack(lane.crowd.state[:2]))


def test_its_history_is_limited_by_size(monkeypatch):
    monkeypatch.setattr(runs, "_CROWD_BYTES", 10_000)
    run = Run(scene_from(FLIP_TOML + CROWD).setup)
    run.go_to(10)
    assert 6 < run.earliest < 9


def test_a_member_that_blows_up_stops_alone():
    rod = "models = ['mujoco']\n[body]\ninertia = [0.01, 1, 1]\n[start]\nomega = [0, 60, 0]\n"
    run = Run(scene_from(rod + "[crowd]\ncount = 9\nnudge = 50").setup)
    run.go_to(3)
    spins = np.linalg.norm(run.now.lanes[0].crowd.state.omega, axis=0)
    assert 5000 < spins.max() <= 10_000 and spins[4] == 60 and not run.now.lanes[0].stop


def test_simulate_gives_every_member_only_when_it_is_asked(command):
    plain = command("simulate", write(FLIP_TOML), "--duration", "0.1")[1]
    assert "--crowd" in command("simulate", "scene.toml", "--crowd")[2]
    path = write(FLIP_TOML + CROWD)
    assert command("simulate", path, "--duration", "0.1")[1] == plain
    header, *rows = csv.reader(io.StringIO(command("simulate", path, "--duration", "0.1", "--crowd")[1]))
    assert header[-1] == "member" and [row[-1] for row in rows] == list("012345678") * 14
    last = plain.splitlines()[-1].split(",")
    assert list(map(float, rows[-5][1:-1])) == pytest.approx(list(map(float, last[1:])), abs=1e-6)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ground]", "Remove crowd or ground"),
        ("[[lane]]\nmodel = 'bullet-live'", "no rule for a crowd"),
        ("[[lane]]\nmodel = 'bullet'\nrate = 144", "lane 1, rate: .*substeps"),
        ("layout = 'ball'", "crowd.layout"),
    ],
)
def test_what_a_crowd_cannot_take_is_refused_by_name(text, words):
    with pytest.raises(InputError, match=words):
        scene_from(FLIP_TOML + CROWD + text)


def test_a_member_first_flips_when_a_lane_of_its_own_does():
    scene = scene_from("models = ['euler']\n" + FLIP_TOML + CROWD)
    run = Run(scene.setup)
    run.go_to(6)
    assert run.now.lanes[0].crowd.first_flips[4] == pytest.approx(FLIP_TABLE[0][2], abs=1e-3)


def test_a_crowd_of_whirling_rods_has_no_flips():
    run = Run(
        scene_from(
            "models = ['euler']\n[body]\ninertia = [0.001, 1, 1.0005]\n[start]\nomega = [40, 30, 20]\n" + CROWD
        ).setup
    )
    run.go_to(0.5)
    assert run.now.lanes[0].crowd.flipped == 0
