from dataclasses import replace

import numpy as np
import pytest
from oracle import errors, run, solve
from samples import BOX, CHECK_START, CHECK_TOP, FLIP, FLIP_TABLE, free_body, pivoted

from gyroscene.physics.measurements import energy, momentum
from gyroscene.physics.rotation import IDENTITY, normalised
from gyroscene.physics.state import State
from gyroscene.physics.torques import BodyTorque, Drag, WorldTorque
from gyroscene.scene.models import OWN_MODELS

CASES = [(free_body(inertia), State(IDENTITY, omega)) for inertia, omega, _, _ in FLIP_TABLE] + [
    (free_body((0.001, 1, 1.0005)), State(IDENTITY, (40, 30, 20))),
    (free_body((0.01, 1, 2)), State(IDENTITY, (1, 3, 2))),
    (free_body((2, 3, 4), (BodyTorque((10, 0, 5)), WorldTorque((0, 10, 0)), Drag(0.3))), State(IDENTITY, (0, 0, 0))),
    (free_body((2, 3, 4), (Drag(2),)), State(IDENTITY, (5, 3, 1))),
]


@pytest.mark.parametrize("name", ["euler", "decoupled"])
@pytest.mark.parametrize(("system", "start"), CASES)
def test_exact_models_match_scipy_at_any_rate(name, system, start):
    truth = solve(system, start, 10, name == "euler")
    for rate in (10, 60, 1000):
        assert max(errors(run(OWN_MODELS[name], system, start, 10, rate), truth)) < 1e-9


def random_case(random):
    def triple(size):
        return tuple(random.normal(0, size, 3).tolist())

    spread = random.uniform(0.2, 2, 3)
    system = pivoted(
        tuple((spread.sum() - spread).tolist()),
        (BodyTorque(triple(0.3)), WorldTorque(triple(0.3)), Drag(0.1)),
        triple(0.05),
        9.81,
    )
    return system, State(normalised(tuple(random.normal(size=4).tolist())), triple(3))


@pytest.mark.parametrize("seed", range(10))
def test_euler_matches_scipy_under_every_torque_at_once(seed):
    random = np.random.default_rng(seed)
    system, start = random_case(random)
    end = run(OWN_MODELS["euler"], system, start, 10, int(random.integers(10, 200)))
    assert max(errors(end, solve(system, start, 10))) < 1e-9


@pytest.mark.parametrize("name", ["euler", "decoupled"])
@pytest.mark.parametrize(("system", "start"), [(BOX, FLIP), (CHECK_TOP, CHECK_START)])
def test_a_torque_of_zero_changes_no_bit(name, system, start):
    general = replace(system, torques=(Drag(0.0),))
    assert run(OWN_MODELS[name], system, start, 3) == run(OWN_MODELS[name], general, start, 3)


@pytest.mark.parametrize(("rate", "error"), [(60, 9.83e-4), (120, 2.46e-4), (240, 6.14e-5)])
def test_hand_written_rk4_is_second_order_in_attitude(rate, error):
    end = run(OWN_MODELS["euler-rk4"], BOX, FLIP, 10, rate)
    assert errors(end, solve(BOX, FLIP, 10))[0] == pytest.approx(error, rel=3e-3)


def test_decoupled_rk4_is_exact_for_a_steady_spin():
    assert max(errors(run(OWN_MODELS["decoupled-rk4"], BOX, FLIP, 10), solve(BOX, FLIP, 10, False))) < 1e-11


def test_splitting_keeps_momentum_and_bounds_energy():
    state, drift = FLIP, []
    for _ in range(300):
        state = run(OWN_MODELS["splitting"], BOX, state, 1)
        drift.append(abs(energy(BOX, state) / energy(BOX, FLIP) - 1))
    assert momentum(BOX, state) == pytest.approx(momentum(BOX, FLIP), abs=1e-10)
    assert max(drift) < 1e-3
    assert max(drift[150:]) < 1.1 * max(drift[:150])


def test_splitting_is_second_order_under_torque():
    system, start = (
        free_body((2, 3, 4), (BodyTorque((0.5, 0, -0.3)), WorldTorque((0, 0.4, 0)))),
        State(IDENTITY, (1, 2, 3)),
    )
    truth = solve(system, start, 2)
    coarse, fine = (errors(run(OWN_MODELS["splitting"], system, start, 2, rate), truth)[0] for rate in (60, 120))
    assert coarse / fine == pytest.approx(4, rel=0.02)


def test_twins_differ_only_in_the_coupling():
    ball = free_body((2.0, 2.0, 2.0), (BodyTorque((1.0, 0.0, 0.5)),))
    for model in OWN_MODELS.values():
        if model.twin:
            twin = OWN_MODELS[model.twin]
            assert (twin.twin, twin.source.coupled) == (model.name, not model.source.coupled)
            assert max(errors(run(model, ball, FLIP, 1), run(twin, ball, FLIP, 1))) < 1e-12
