"""The hand-written RK4 scheme under torques that vary, and what counts as a flip."""

import json

import numpy as np
import pytest
from samples import FLIP_TOML, free_scene, scene_from

from gyroscene import simulate


def rk4_error(text, rate):
    runs = simulate(scene_from(text), duration=2, models=["euler-rk4", "euler"], rate=rate)
    return np.abs(runs["euler-rk4"].omega[-1] - runs["euler"].omega[-1]).max()


@pytest.mark.parametrize(
    "torque",
    ["[torque]\nworld = [3, 1, 0]", "[orbit]\nperiod = 3\neccentricity = 0.3", "[pivot]\ncenter_of_mass = [0, 0, 0.5]"],
)
def test_rk4_is_second_order_under_a_torque_that_varies(torque):
    assert rk4_error(FLIP_TOML + torque, 240) / rk4_error(FLIP_TOML + torque, 480) > 3.7


def test_rk4_keeps_the_energy_of_a_top():
    energy = simulate("top", duration=10, models=["euler-rk4"])["euler-rk4"].energy
    assert energy[-1] == pytest.approx(energy[0], rel=1e-3)


def test_rk4_feels_a_pulse_that_falls_inside_one_step():
    text = "[body]\ninertia = [1, 1, 1]\n[start]\nomega = [0, 0, 0]\n[[pulse]]\nbody = [1, 0, 0]\n"
    for start, end in ((1 / 360, 5 / 360), (0.5, 1.0)):
        run = simulate(scene_from(f"{text}from = {start}\nuntil = {end}"), duration=2, models=["euler-rk4"])
        assert run["euler-rk4"].omega[-1, 0] == pytest.approx(end - start)


def test_a_rod_that_whirls_about_its_length_never_flips(command):
    assert {run.flips for run in simulate("thin-rod").values()} == {()}
    assert json.loads(command("compare", "thin-rod", "--json")[1])["euler"]["flips"] == []
    assert "flip_interval" not in json.loads(command("inspect", "thin-rod", "--json")[1])


def test_a_rod_whirls_even_if_it_tumbles_faster_but_a_nudged_one_flips():
    rod = (0.001, 1, 1.0005)
    assert simulate(free_scene(rod, (25, 30, 0)), duration=2)["euler"].flips == ()
    assert len(simulate(free_scene(rod, (0.3, 30, 0)), duration=2)["euler"].flips) > 1
