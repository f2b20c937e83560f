import json
from pathlib import Path

import numpy as np
import pytest
from tosses import AXES, FLIPPING, MOMENTS, STEADY, save, toss

from gyroscene import load_scene, simulate


def fit(command, *words):
    status, out, err = command("fit", "toss.csv", "--json", *words)
    assert status == 0, err
    return json.loads(out)["flights"], err


@pytest.mark.parametrize("seed", range(3))
def test_a_flight_is_found_trimmed_and_fitted(command, seed):
    save(*toss(FLIPPING, seed=seed))
    (flight,), err = fit(command)
    assert (flight["from"], flight["until"]) == pytest.approx((1, 1.9), abs=0.06)
    assert flight["principal_moments"] == pytest.approx(MOMENTS, abs=0.01)
    assert np.abs(np.sum(flight["principal_axes"] * AXES, axis=1)) == pytest.approx(1, abs=1e-3)
    assert flight["error"] < 0.02 < 0.5 < flight["decoupled_error"]
    assert not err


def test_a_steady_spin_says_that_it_cannot_fix_the_moments(command):
    save(*toss(STEADY))
    flights, err = fit(command)
    assert len(flights) == 1 and "does not fix the moments" in err


def test_a_steady_spin_borrows_the_moments_of_a_flip_and_the_flip_is_written(command):
    save(*toss(STEADY, FLIPPING))
    (steady, flipping), err = fit(command, "-o", "scene.toml")
    assert steady["principal_moments"] == pytest.approx(flipping["principal_moments"], abs=1e-3)
    assert "those of the flight at" in err and 'recording = "toss.csv"' in Path("scene.toml").read_text()
    runs = simulate("scene.toml", duration=0.8)
    misfit = {name: np.linalg.norm(run.omega - runs["recording"].omega) for name, run in runs.items()}
    assert misfit["euler"] < 0.03 * misfit["decoupled"]
    assert abs(runs["euler"].q[-1] @ runs["recording"].q[-1]) > 0.999
    assert not load_scene("scene.toml").warnings


def test_saturation_is_named(command):
    t, omega = toss(FLIPPING)
    save(t, omega.clip(-18.5, 18.5))
    assert "saturated at 18.5" in fit(command)[1]


def test_a_log_with_no_flight_gets_a_sentence_and_no_fit(command):
    t, omega = toss()
    save(t, omega + 9 * np.sin(np.outer(t, [11, 7, 17])))
    assert fit(command)[0] == []
    assert command("fit", "toss.csv")[:2] == (
        0,
        f"toss.csv: {command('render', 'toss.csv', '-o', 'a.png')[2].split(': ', 2)[2]}",
    )
    assert command("fit", "toss.csv", "-o", "scene.toml")[0] == 2 and not Path("scene.toml").exists()


def test_from_and_until_choose_the_rows(command):
    save(*toss(FLIPPING, FLIPPING))
    (flight,), _ = fit(command, "--from", 4.1, "--until", 4.8)
    assert (flight["from"], flight["until"]) == pytest.approx((4.1, 4.8), abs=0.01)
    assert "inside that" in command("fit", "toss.csv", "--from", 50)[2]


def test_fit_never_writes_over_its_log(command):
    before = save(*toss(FLIPPING)).read_bytes()
    assert command("fit", "toss.csv", "-o", "./toss.csv")[0] == 2
    assert Path("toss.csv").read_bytes() == before
