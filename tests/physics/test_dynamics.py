"""Tensors, pulses and new kinds of torque, against a solver that carries the world's L and a published case."""

import csv
from pathlib import Path

import numpy as np
import pytest
from oracle import errors, run, step
from samples import BOX, FLIP, free_body, scene_from
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

import gyroscene
from gyroscene.physics.measurements import momentum
from gyroscene.physics.problem import Stopped
from gyroscene.physics.rotation import IDENTITY, turn_onto
from gyroscene.physics.state import State
from gyroscene.physics.torques import Drag, Pulse, Torque
from gyroscene.scene.models import OWN_MODELS

CHECKS = Path(__file__).parent / "checks"
EULER = OWN_MODELS["euler"]


def expected(name):
    with (CHECKS / "expected.csv").open() as file:
        return np.array([row[1:] for row in csv.reader(file) if row[0] == name], float)


@pytest.mark.parametrize("rate", [10, 60, 1000])
@pytest.mark.parametrize("name", [path.stem for path in CHECKS.glob("*.toml")])
def test_euler_matches_the_check_scenes(name, rate):
    truth = expected(name)
    ours = gyroscene.simulate(CHECKS / f"{name}.toml", duration=truth[-1, 0], every=1, rate=rate)["euler"]
    rows = np.column_stack([ours.t, ours.q, ours.omega, ours.momentum, ours.energy])[truth[:, 0].astype(int)]
    rows[:, 1:5] *= np.sign((rows[:, 1:5] * truth[:, 1:5]).sum(axis=1, keepdims=True))
    assert rows == pytest.approx(truth, abs=1e-9)


def test_nasas_tumbling_brick():
    """The NASA Engineering and Safety Center's atmospheric check case 2, simulation 04, at 30 s."""
    text = "[body]\ninertia = [0.001894220, 0.006211019, 0.007194665]\n[start]\nomega = [10, 20, 30]\nunits = 'deg/s'"
    omega = gyroscene.simulate(scene_from(text), duration=30, every=30)["euler"].omega[-1]
    assert np.degrees(omega) == pytest.approx((12.6183907757, -17.3974747619, 31.1195888868), abs=1e-9)


@pytest.mark.parametrize("name", ["euler", "decoupled"])
@pytest.mark.parametrize("seed", range(4))
def test_a_tensor_on_a_pivot_under_every_torque_matches_scipy_in_the_users_axes(name, seed):
    random = np.random.default_rng(seed)
    axes = Rotation.random(random_state=seed).as_matrix()
    tensor, (body, world, kick, arm, omega) = axes * (2, 3, 4) @ axes.T, random.normal(0, 0.4, (5, 3))
    scene = scene_from(
        f"models = ['{name}']\nrate = 20\n[body]\ntensor = {tensor.tolist()}\n[start]\nomega = {(8 * omega).tolist()}\n"
        f"[pivot]\ncenter_of_mass = {arm.tolist()}\n[torque]\nbody = {body.tolist()}\nworld = {world.tolist()}\n"
        f"drag = 0.1\n[[pulse]]\nfrom = 0.512\nuntil = 0.531\nbody = {(50 * kick).tolist()}"
    )

    def rates(_, y, pushed):
        matrix, spin = y[:9].reshape(3, 3), y[9:]
        torque = body + pushed * 50 * kick + matrix.T @ world - 0.1 * spin + np.cross(arm, -9.81 * matrix[2])
        torque -= (name == "euler") * np.cross(spin, tensor @ spin)
        return np.r_[np.cross(matrix, spin).ravel(), np.linalg.solve(tensor, torque)]

    y = np.r_[np.eye(3).ravel(), 8 * omega]
    for span, pushed in (((0, 0.512), 0), ((0.512, 0.531), 1), ((0.531, 3), 0)):
        y = solve_ivp(rates, span, y, "DOP853", args=(pushed,), rtol=1e-13, atol=1e-14).y[:, -1]
    ours, matrix = gyroscene.simulate(scene, duration=3)[name], y[:9].reshape(3, 3)
    assert Rotation.from_quat(ours.q[-1], scalar_first=True).as_matrix() == pytest.approx(matrix, abs=1e-9)
    assert (*ours.omega[-1], *ours.momentum[-1]) == pytest.approx((*y[9:], *matrix @ tensor @ y[9:]), abs=1e-9)
    assert ours.energy[-1] == pytest.approx(y[9:] @ tensor @ y[9:] / 2 + 9.81 * matrix[2] @ arm, abs=1e-9)
    assert ours.angles[-1, 0] == pytest.approx(np.arccos(matrix[2, 2]), abs=1e-9)


@pytest.mark.parametrize(
    "name", [name for name, model in OWN_MODELS.items() if not (model.source.exact or name.endswith("rk4"))]
)
def test_a_fixed_step_reads_a_pulse_at_the_start_of_its_step(name):
    def spin_after(start, end):
        body = free_body((2.0, 3.0, 4.0), (Pulse(start, end, (0.0, 0.0, 4.0)),))
        return run(OWN_MODELS[name], body, State(IDENTITY, (0.0, 0.0, 1.0)), 1, 10).omega[2] - 1

    assert [spin_after(0.3, 0.7), spin_after(0.25, 0.31), spin_after(0.31, 0.39)] == pytest.approx([0.4, 0.1, 0])


def test_a_thousand_overlapping_pulses_add_up_to_their_impulse():
    random = np.random.default_rng(0)
    starts, lengths, torques = (
        random.uniform(0, 2, 1000),
        random.uniform(1e-9, 0.02, 1000),
        random.normal(size=(1000, 3)),
    )
    pulses = (Pulse(*times, world=tuple(push)) for *times, push in zip(starts, starts + lengths, torques, strict=True))
    body = free_body(BOX.trunk.moments, tuple(pulses))
    gained = np.subtract(momentum(body, run(EULER, body, FLIP, 3, 7)), momentum(body, FLIP))
    assert gained == pytest.approx(lengths @ torques, abs=1e-10)


class Shaker(Torque):
    """Far faster than the body, and nothing tells the solver so."""

    def at(self, t, q, omega):
        return (0.0, 0.0, 400 * np.cos(900 * t))

    def bound(self, spin):
        return 400


def test_the_solver_stays_exact_under_a_torque_that_it_knows_nothing_about():
    end = run(EULER, free_body((2.0, 3.0, 4.0), (Shaker(),)), State(IDENTITY, (0.0, 0.0, 1.0)), 1, 10)
    angle = 1 + (1 - np.cos(900)) / 8100
    assert max(errors(end, State((np.cos(angle / 2), 0, 0, np.sin(angle / 2)), (0, 0, 1 + np.sin(900) / 9)))) < 1e-11


def test_a_stiff_torque_is_followed_or_refused_but_never_wrong():
    assert step(EULER, free_body((1.0, 1.0, 1.0), (Drag(300.0),)), FLIP, 0.02).omega[1] == pytest.approx(
        5 * np.exp(-6), rel=1e-11
    )
    with pytest.raises(Stopped, match="very stiff"):
        step(EULER, free_body((1.0, 1.0, 1.0), (Drag(1e30),)), FLIP, 0.02)


@pytest.mark.parametrize("turn", [*Rotation.random(20, random_state=0), *Rotation.from_rotvec(np.pi * np.eye(3))])
def test_the_turn_onto_three_axes(turn):
    assert (Rotation.from_quat(turn_onto(*turn.as_matrix().T), scalar_first=True).inv() * turn).magnitude() < 1e-14
