"""States of moving and jointed bodies, from an independent solver."""

import csv
from pathlib import Path

import numpy as np
import pytest

from gyroscene import simulate

CHECKS = Path(__file__).parent / "physics" / "moving"


def assert_matches(scene, tolerance):
    with (CHECKS / "expected.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["scene"] == scene]
    run = simulate(CHECKS / f"{scene}.toml", duration=float(rows[-1]["t"]), models=["euler"])["euler"]
    for row in rows:
        step = round(60 * float(row["t"]))
        expected = [float(value) for value in list(row.values())[2:] if value]
        q = run.q[step] * np.sign(run.q[step] @ expected[:4])
        moving = [] if run.position is None else [*run.position[step], *run.velocity[step]]
        found = [*q, *run.omega[step], *run.momentum[step], run.energy[step], *moving]
        assert found == pytest.approx(expected, abs=tolerance, rel=0)
