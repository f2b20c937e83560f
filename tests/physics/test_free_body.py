from math import degrees

import numpy as np
import pytest
from samples import FLIP_TABLE, free_scene

import gyroscene
from gyroscene.physics.rotation import angle_between
from gyroscene.physics.theory.free_body import forecast, stability


@pytest.mark.parametrize("rate", [10, 60, 1000])
@pytest.mark.parametrize("row", range(4))
def test_flips_come_when_the_table_says(row, rate):
    inertia, omega, first, interval = FLIP_TABLE[row]
    runs = gyroscene.simulate(free_scene(inertia, omega), duration=11.5, rate=rate, every=1)
    flips = runs["euler"].flips
    assert flips[0] == pytest.approx(first, abs=1e-6)
    assert forecast(inertia, omega).flip_interval == pytest.approx(interval, abs=1e-9)
    assert row == 3 or flips[1] - flips[0] == pytest.approx(interval, abs=1e-6)
    assert runs["decoupled"].flips == ()


@pytest.mark.parametrize("seed", range(8))
def test_theory_and_measurement_agree_down_to_a_nudge_of_a_thousandth(seed):
    random = np.random.default_rng(seed)
    order = random.permutation(3)
    inertia = np.array([2, random.uniform(2.5, 3.5), 4])[order].tolist()
    angle = random.uniform(0, 6.28)
    omega = np.array([0.0051 * np.cos(angle), 5, 0.0051 * np.sin(angle)])[order].tolist()
    theory = forecast(tuple(inertia), tuple(omega))
    flips = gyroscene.simulate(free_scene(inertia, omega), duration=45, models=["euler"])["euler"].flips
    assert len(flips) > 2
    assert np.diff(flips) == pytest.approx(theory.flip_interval, abs=1e-6)
    assert "rounding" not in theory.summary


def test_flips_are_counted_even_when_several_fall_in_one_step():
    inertia, omega = (2, 3, 4), (1, 100, 1)  # The first row of FLIP_TABLE, twenty times as fast.
    flips = gyroscene.simulate(free_scene(inertia, omega), rate=1, models=["euler"])["euler"].flips
    assert np.diff(flips) == pytest.approx(forecast(inertia, omega).flip_interval, abs=1e-9)
    assert len(flips) == 1 + (10 - 3.8062 / 20) // (6.6153 / 20)


def test_a_nudge_grows_along_the_predicted_line():
    theory = forecast((2, 3, 4), (1e-6, 5, 0))
    run = gyroscene.simulate(free_scene((2, 3, 4), (1e-6, 5, 0)), duration=5)["euler"]
    assert np.hypot(*run.omega[-1, ::2]) == pytest.approx(
        theory.growing_nudge * np.exp(5 * theory.growth_rate), rel=1e-4
    )


@pytest.mark.parametrize("omega", [(5, 0.5, 0.5), (0.5, 0.5, 5)])
def test_a_wobble_about_a_stable_axis_is_no_flip(omega):
    run = gyroscene.simulate(free_scene((2, 3, 4), omega))["euler"]
    assert run.omega[:, 1].min() < 0
    assert run.flips == ()
    assert forecast((2, 3, 4), omega).flip_interval is None


@pytest.mark.parametrize(
    ("inertia", "omega", "words"),
    [
        ((2, 2, 2), (1, 2, 3), "All three moments are equal"),
        ((2, 2, 3), (1, 2, 3), "Two moments are equal"),
        ((2, 3, 4), (0, 0, 0), "no spin"),
        ((2, 3, 4), (0, 5, 0), "balances for ever"),
        ((2, 3, 4), (5, 0, 0), "spins steadily about x"),
        ((2, 3, 4), (2**0.5, 5, 1), "separatrix"),
        ((2, 3, 4), (1e-200, 5, 0), "separatrix"),
    ],
)
def test_special_cases_get_words_and_no_interval(inertia, omega, words):
    theory = forecast(inertia, omega)
    assert words in theory.summary
    assert theory.flip_interval is None
    assert np.isfinite([theory.growth_rate or 0, theory.growing_nudge]).all()


def test_a_tiny_nudge_admits_that_rounding_decides():
    assert "rounding decides the later flips" in forecast((2, 3, 4), (1e-6, 5, 0)).summary


def test_the_middle_axis_is_whichever_has_the_middle_moment():
    assert stability((3, 4, 2)).startswith("x is the middle")


def test_the_cheap_engine_swings_momentum_half_a_degree_on_the_flip():
    momenta = gyroscene.simulate("flip")["decoupled"].momentum
    assert max(degrees(angle_between(row, momenta[0])) for row in momenta) == pytest.approx(0.54, abs=0.005)
