"""A plot of a motion that is fast beside the clock shows its true range."""

from pathlib import Path

import numpy as np
import pytest
from samples import free_scene, scene_from

from gyroscene import load_scene, simulate
from gyroscene.simulation.run import Run


def plotted(scene, plot, seconds):
    run = Run(scene.setup)
    run.go_to(seconds)
    return run.trace(run.now.lanes[-1]).series(plot, 0, seconds, 4000)


def peaks(values):
    values = values[np.append(True, np.diff(values) != 0)]
    return values[1:-1][(values[1:-1] > values[:-2]) & (values[1:-1] > values[2:])]


def test_the_peaks_of_a_fast_nutation_are_level():
    scene = load_scene(Path(__file__).parent / "faults" / "false-beats.toml")
    tilt = np.degrees(simulate(scene, duration=0.2, rate=10_000)["euler"].angles[:, 0])
    found = peaks(plotted(scene, "angles", 2).values[0])
    assert len(found) == pytest.approx(10 * len(peaks(tilt)), abs=5)
    assert found == pytest.approx(tilt.max(), abs=0.01 * np.ptp(tilt))


@pytest.mark.parametrize("turns_in_a_step", [1, 16, 24])
def test_a_wobble_that_keeps_time_with_the_clock_is_not_plotted_as_still(turns_in_a_step):
    """The ω of a thin plate goes round its axis once for each turn, so ω₁ is a cosine of amplitude 1."""
    scene = free_scene((1, 1, 2), (1, 0, 2 * np.pi * 60 * turns_in_a_step), "models = ['euler']")
    series = plotted(scene, "omega", 0.1)
    assert (series.least[0], series.greatest[0]) == pytest.approx((-1, 1), abs=0.03)


def test_the_shaking_from_a_fast_limb_is_plotted():
    limb = "mass = 0.1\ninertia = [1e-3, 1e-3, 1e-3]\ncenter = [0.6, 0, 0]\nhinge = [0.5, 0, 0]\naxis = [0, 0, 1]"
    text = f"[body]\ninertia = [2, 3, 4]\n[start]\nomega = [0, 0, 0]\n[[limb]]\n{limb}\nspin = {2 * np.pi * 60}"
    spin = simulate(scene_from(text), duration=1 / 60, rate=6000)["euler"].omega[:, 2]
    assert plotted(scene_from(text), "omega", 0.2).greatest[2] == pytest.approx(spin.max(), rel=0.02)
