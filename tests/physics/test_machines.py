"""A damper, wheels, an orbit and an axle, against closed forms and SciPy."""

import json
from pathlib import Path

import numpy as np
import pytest
from samples import FLIP, FLIP_TOML, free_body, scene_from, write
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.physics.problem import Stopped
from gyroscene.physics.solvers.exact import Exact
from gyroscene.physics.solvers.source import MOST_WORK
from gyroscene.physics.torques import Drag
from gyroscene.scene.models import OWN_MODELS
from gyroscene.scene.talk import read_talk
from gyroscene.scene.write import save_scene
from gyroscene.simulation.run import FRAME_WORK

CHECKS = Path(__file__).parent / "checks"
DAMPER, ORBIT = "[damper]\ninertia = 0.25\nfriction = 1\n", "[orbit]\nperiod = 10\n"
WHEEL, AXLE = "[[wheel]]\naxis = [0, 1, 0]\nmomentum = 6\n", "[axle]\naxis = [0.05, 5, 0.05]\n"
PIVOT = "[pivot]\ncenter_of_mass = [0, 0, 0.1]\n"


def lean(run, index):
    tips = Rotation.from_quat(run.q, scalar_first=True).as_matrix()[:, :, index]
    return np.degrees(np.arccos((tips * run.momentum).sum(axis=1) / np.linalg.norm(run.momentum, axis=1)))


def inspected(command, path):
    return json.loads(command("inspect", path, "--json")[1])


def test_the_major_axis_rule(command):
    run = simulate(CHECKS / "damper.toml", duration=60, every=20)["euler"]
    assert lean(run, 2)[[0, 1, 3]] == pytest.approx((2.43, 35.03, 89.87), abs=0.005)
    facts = inspected(command, CHECKS / "damper.toml")
    assert (run.energy[0], facts["energy_floor"]) == pytest.approx((40.02125, 11.785956), abs=5e-7)
    assert facts["measured"]["energy_floor"] == pytest.approx(run.energy[-1]) == pytest.approx(11.785956, abs=1e-3)
    assert "predicted" in command("inspect", CHECKS / "damper.toml")[1]


@pytest.mark.parametrize("h", [-5.2, -4.8, 0, 4.8, 5.2])
def test_a_wheel_steadies_the_flip_beyond_five(command, h):
    path = write(FLIP_TOML.replace("0.05", "0.001") + WHEEL.replace("6", str(h)))
    facts, wobble = inspected(command, path), np.abs(simulate(path, duration=40, rate=10)["euler"].omega[:, ::2]).max()
    assert (facts["least_unstable_wheel"], facts["greatest_unstable_wheel"]) == (-5, 5)
    assert wobble < 0.02 if abs(h) > 5 else wobble > 0.5
    if abs(h) > 5:
        assert facts["measured"]["wobble_period"] == pytest.approx(facts["wobble_period"], rel=1e-3)


def test_the_rocking_of_a_body_in_orbit(command):
    start = f"[start]\nomega = [0, 0, {2 * np.pi / 10}]\nangles_deg = {{ precession = 0.1 }}\n"
    facts = inspected(command, write(f"[body]\ninertia = [2, 3, 4]\n{start}{ORBIT}"))
    assert (facts["rocking_period"], facts["measured"]["rocking_period"]) == pytest.approx((11.547, 11.547), abs=5e-4)


@pytest.mark.parametrize(("axis", "torque"), [([0, 0, 1], 0), ([0, 0.6, 0.8], 25 * 0.48)])
def test_bearings_feel_only_a_skewed_axle(command, axis, torque):
    path = write(f"[body]\ninertia = [2, 3, 4]\n[start]\nomega = {[5 * part for part in axis]}\n[axle]\naxis = {axis}")
    facts = inspected(command, path)
    assert (facts["bearing_torque"], facts["measured"]["bearing_torque"]) == pytest.approx((torque, torque), abs=1e-6)


@pytest.mark.parametrize("held", ["orbit", "pivot"])
@pytest.mark.parametrize("name", ["euler", "decoupled"])
def test_everything_at_once_matches_scipy(name, held):
    tensor, e, n = np.array([[2.5, -0.4, 0.1], [-0.4, 3.0, 0.3], [0.1, 0.3, 3.8]]), 0.9, 2 * np.pi / 10
    scene = scene_from(
        f"models = ['{name}']\nrate = 7\n[body]\ntensor = {tensor.tolist()}\n"
        f"[start]\nomega = [1, 2, 3]\n{DAMPER}{WHEEL}"
        "[[wheel]]\naxis = [3, 0, 4]\nmomentum = -5\nspin_up = [0.5, 2]\n[torque]\nworld = [0.2, 0, 0]\n"
        "[[pulse]]\nfrom = 0.5\nuntil = 2\nbody = [0, 1, 0]\n"
        + (f"{ORBIT}eccentricity = {e}" if held == "orbit" else PIVOT)
    )
    save_scene(scene, Path("saved.toml"))
    assert load_scene("saved.toml") == scene

    def stored(t):
        return np.array([0, 6, 0]) + np.array([-3, 0, -4]) * np.clip((t - 0.5) / 1.5, 0, 1)

    def rates(t, y, busy):
        matrix, spin, ball, f = y[:9].reshape(3, 3), y[9:12], y[12:15], y[15]
        u, near, coupled = matrix.T @ [np.cos(f), np.sin(f), 0], (1 + e * np.cos(f)) / (1 - e * e), name == "euler"
        torque = (
            3 * n * n * near**3 * np.cross(u, tensor @ u) if held == "orbit" else np.cross(matrix[2], [0, 0, 0.981])
        )
        torque += 0.2 * matrix[0] + ball - spin + busy * np.array([2, 1, 4 / 1.5])
        torque -= coupled * np.cross(spin, tensor @ spin + stored(t))
        turning = np.cross(matrix, spin).ravel()
        ball_rate = 4 * (spin - ball) - coupled * np.cross(spin, ball)
        return np.r_[turning, np.linalg.solve(tensor, torque), ball_rate, n * near**2 * np.sqrt(1 - e * e)]

    y = np.r_[np.eye(3).ravel(), 1, 2, 3, 1, 2, 3, 0]
    for span, busy in (((0, 0.5), 0), ((0.5, 2), 1), ((2, 3), 0)):
        y = solve_ivp(rates, span, y, "DOP853", args=(busy,), rtol=1e-13, atol=1e-14).y[:, -1]
    ours, total = simulate(scene, duration=3)[name], tensor @ y[9:12] + stored(3) + y[12:15] / 4
    assert (*ours.omega[-1], *ours.momentum[-1]) == pytest.approx((*y[9:12], *y[:9].reshape(3, 3) @ total), abs=1e-9)


@pytest.mark.parametrize("path", sorted(CHECKS.glob("*.toml")), ids=lambda path: path.stem)
def test_the_cheap_engine_runs_every_check_scene(path):
    assert simulate(path, models=["decoupled"], rate=10)["decoupled"].t[-1] == 10


@pytest.mark.parametrize(("table", "noun"), [(DAMPER, "a damper"), (WHEEL, "a wheel"), (AXLE, "an axle")])
def test_a_model_with_no_rule_refuses(command, table, noun):
    for name in [*(name for name, model in OWN_MODELS.items() if not model.source.exact), "euler-angles", "example"]:
        with pytest.raises(InputError, match="pivot" if name == "euler-angles" else f"no rule for {noun}"):
            scene_from(f"models = ['{name}']\n{FLIP_TOML}{table}")
    assert (
        list(json.loads(command("compare", write(FLIP_TOML + table), "--json", "--duration", 1)[1]))
        == list(OWN_MODELS)[:2]
    )


@pytest.mark.parametrize("model", [name for name, model in OWN_MODELS.items() if not model.source.exact])
def test_every_schemes_order_under_a_torque_that_varies_in_time(model):
    """A scheme that drops the coupling is held against the exact solution without it."""
    truth = "euler" if OWN_MODELS[model].source.coupled else "decoupled"
    errors = []
    for rate in (200, 400):
        runs = simulate(CHECKS / "orbit.toml", models=[model, truth], rate=rate, duration=2)
        errors.append(np.abs(runs[model].omega - runs[truth].omega).max())
    order = 2 if model in ("splitting", "euler-rk4", "decoupled-rk4") else 1
    assert np.log2(errors[0] / errors[1]) == pytest.approx(order, abs=0.05)


@pytest.mark.parametrize(
    ("scene", "change", "restarts"),
    [
        ("damper", "damper.inertia = 1.5", True),
        ("damper", "damper.friction = 0.1", False),
        ("damper", "damper = false", True),
        ("hyperion", "orbit.period = 7", True),
        ("hyperion", "orbit.eccentricity = 0.3", True),
        ("reaction-wheel", "wheel = []", False),
    ],
)
def test_a_key_says_whether_a_slide_that_sets_it_starts_again(scene, change, restarts):
    talk = read_talk(write(f"[[slide]]\nscene = '{scene}'\n[[slide]]\nset.{change}", "talk.toml"))
    assert talk.slides[1].fresh == restarts


class DryFriction(Drag):
    def at(self, t, q, omega):
        return tuple(-self.value * np.sign(part) for part in omega)


@pytest.mark.parametrize("budget", [FRAME_WORK, MOST_WORK / 20])
def test_a_torque_with_a_step_in_it_is_named_as_the_fault(budget):
    body = free_body((2.0, 3.0, 4.0), (DryFriction(1.0),))
    state = FLIP
    with pytest.raises(Stopped, match="not smooth"):
        for step in range(300):
            state = Exact().advance(body, step / 60, state, None, 1 / 60, budget).end


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WHEEL.replace("1", "0"), "wheel 1, axis: zero has no direction"),
        ("[axle]\naxis = [0, 0, 0]", "axle.axis: zero has no direction"),
        (DAMPER.replace("= 1", "= -1"), "damper.friction: expected a finite number, zero or more"),
        (WHEEL + "spin_up = [9, 1]", "wheel 1, spin_up: it must end after it starts"),
        ("[axle]\naxis = [0, 1, 0]", "start.omega: a body on an axle can spin only about it"),
        (ORBIT + "eccentricity = 0.95", "orbit.eccentricity: expected a number from 0 to 0.9"),
        (ORBIT + PIVOT, "orbit: a lane can have only one support"),
        (WHEEL * 9, "wheel: there are 9 of these"),
        (WHEEL.replace("6", "1e50"), "wheel: so much momentum"),
    ],
)
def test_what_makes_no_sense_is_refused(text, words):
    with pytest.raises(InputError, match=f"scene.toml: {words}"):
        scene_from(FLIP_TOML + text)


@pytest.mark.parametrize("friction", [1e4, 1e60])
def test_a_very_stiff_damper_freezes_its_lane(friction):
    run = simulate(scene_from(FLIP_TOML + DAMPER.replace("= 1", f"= {friction}")))["euler"]
    assert (run.stopped_at, "too stiff" in run.reason) == (0, True)


def test_a_stiff_damper_moves_as_one_with_its_body():
    stiff = simulate(scene_from(FLIP_TOML + DAMPER.replace("= 1", "= 1000")), duration=0.3)["euler"]
    locked = simulate(scene_from(FLIP_TOML.replace("2, 3, 4", "2.25, 3.25, 4.25")), duration=0.3)["euler"]
    assert stiff.omega == pytest.approx(locked.omega, abs=1e-5)
