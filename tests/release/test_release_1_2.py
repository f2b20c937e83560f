"""Every later version must give and read what 1.2.0 added. The data files never change."""

import csv
import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from release.test_release import records

import gyroscene

# Soft contact is solved to 1e-8 a step, and not to rounding error, and the steps' errors add up.
ON_SOFT_GROUND = ("egg", "peg-top", "tippe-top", "saved-ground.toml", "saved-damping.toml")


@pytest.fixture(autouse=True)
def files():
    shutil.copytree(Path(__file__).parent / "1.2.0", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("pinned", records("1.2.0/runs.jsonl"), ids=lambda pinned: pinned["words"][1])
def test_the_csv_keeps_its_columns_and_numbers(command, pinned):
    header, *rows = csv.reader(io.StringIO(command(*pinned["words"])[1]))
    assert header == pinned["header"]
    assert [row[0] for row in rows] == [row[0] for row in pinned["rows"]]
    now = np.array([row[1:] for row in rows], float)
    then = np.array([row[1:] for row in pinned["rows"]])
    tolerance = 1e-5 if pinned["words"][1] in ON_SOFT_GROUND else 1e-8
    assert now == pytest.approx(then, rel=tolerance, abs=tolerance)


def test_a_saved_scene_keeps_its_live_engines_and_their_rates():
    scene = gyroscene.load_scene("saved-live.toml")
    lanes = [(lane.spec.model_name, lane.spec.rate) for lane in scene.lanes]
    assert lanes == [("bullet-live", 30), ("bullet-live", 60), ("bullet-live", 144)]
    assert (scene.loop, scene.viewpoint.follow) == (1, "flight")
