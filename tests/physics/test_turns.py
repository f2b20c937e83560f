"""Scripted turns, against SciPy's rotations."""

import numpy as np
import pytest
from samples import scene_from
from scipy.spatial.transform import Rotation, Slerp

from gyroscene import InputError, simulate

BODY = "[body]\ntensor = [[2, 0.3, 0], [0.3, 3, 0.1], [0, 0.1, 4]]\n"
TURN = "[[turn]]\naxis = [1, 0, 0]\ndegrees = 90\n"


def eased(share):
    return share**2 * (3 - 2 * share)


@pytest.mark.parametrize("seed", range(4))
def test_each_model_agrees_with_scipy(seed):
    random = np.random.default_rng(seed)
    first = Rotation.from_rotvec(random.normal(size=3))
    text = f"{BODY}[start]\nomega = [9, 9, 9]\norientation = {first.as_quat(scalar_first=True).tolist()}\n"
    last = first
    quarters = []
    for frame in ("world", "body", "world"):
        axis = random.normal(size=3)
        degrees = random.uniform(-300, 300)
        text += f"[[turn]]\naxis = {axis.tolist()}\ndegrees = {degrees}\nframe = '{frame}'\n"
        part, whole = (
            Rotation.from_rotvec(share * degrees * axis / np.linalg.norm(axis), True) for share in (5 / 32, 1)
        )
        quarters.append(part * last if frame == "world" else last * part)
        last = whole * last if frame == "world" else last * whole
    runs = simulate(scene_from(text), duration=3.5, rate=600, models=["turns", "slerp", "angle-lerp"])
    turned = {name: Rotation.from_quat(run.q, scalar_first=True) for name, run in runs.items()}
    shares = eased(np.minimum(runs["turns"].t / 3, 1))
    change = (last.as_euler("ZYX") - first.as_euler("ZYX") + np.pi) % (2 * np.pi) - np.pi
    pairs = (
        (turned["turns"][[150, 750, 1350, -1]], Rotation.concatenate([*quarters, last])),
        (turned["slerp"], Slerp([0, 1], Rotation.concatenate([first, last]))(shares)),
        (turned["angle-lerp"], Rotation.from_euler("ZYX", first.as_euler("ZYX") + shares[:, None] * change)),
    )
    for ours, theirs in pairs:
        assert (ours * theirs.inv()).magnitude().max() < 1e-9
    for name, run in runs.items():
        stepwise = 600 * (turned[name][:-1].inv() * turned[name][1:]).as_rotvec()
        assert (run.omega[1:] + run.omega[:-1]) / 2 == pytest.approx(stepwise, abs=1e-3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("models = ['euler']\n" + BODY + TURN, "euler cannot describe this scene.*Use turns"),
        ("models = ['slerp']\n" + BODY + "[start]\nomega = [1, 0, 0]", r"needs a \[\[turn"),
        (BODY + TURN + "[torque]\ndrag = 1", "nothing can act on it"),
        (BODY + TURN.replace("1, 0, 0", "0, 0, 0"), "axis: zero has no direction"),
        (BODY + TURN + "frame = 'wrld'", "frame: unknown frame"),
    ],
)
def test_bad_turns_are_refused_by_name(text, words):
    with pytest.raises(InputError, match=words):
        scene_from(text)
