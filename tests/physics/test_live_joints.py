"""The real engines' own joints, forces and strikes, beside Euler's equations."""

import numpy as np
import pytest
from samples import scene_from

from gyroscene import InputError, simulate
from gyroscene.explain.staging import posed_parts
from gyroscene.simulation.compare import scores
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of
from gyroscene.simulation.snapshot import first_snapshot, snapshots

ENGINES = ("bullet-live", "ode-live", "mujoco-live", "rapier-live")
BODY = "[body]\nmass = 3\ntensor = [[0.3, 0.02, 0], [0.02, 0.4, 0.03], [0, 0.03, 0.5]]\n[start]\nomega = [0.5, -1, 1]\n"
SUPPORTS = {
    "stand": "[stand]\n",
    "pivot": BODY + "[pivot]\ncenter_of_mass = [0.02, 0.03, 0.1]\n",
    "flight": BODY + "velocity = [1, 0, 2]\n",
}
LIMBS = """
[[limb]]
name = "arm"
joint = "hinge"
hinge = [0.2, 0, 0.1]
axis = [0.2, 1, 0.1]
mass = 1
center = [0.4, 0, 0]
tensor = [[0.02, 0.002, 0], [0.002, 0.03, 0], [0, 0, 0.04]]
start = { angle_deg = 200, spin = 1 }
[[limb]]
name = "hand"
parent = "arm"
joint = "ball"
hinge = [0.6, 0, 0]
mass = 0.8
center = [0.7, 0.1, 0]
inertia = [0.02, 0.03, 0.025]
start = { orientation = [1, 0.2, 0.1, 0], omega = [1, 0, -1] }
[[limb]]
name = "slug"
joint = "slide"
axis = [1, 0.3, 0.2]
mass = 0.7
center = [0, 0.3, 0]
inertia = [0.02, 0.02, 0.03]
start = { distance = 0.1, speed = -0.3 }
[[force]]
on = "arm"
at = [0.5, 0.1, 0]
body = [0, 1, 3]
from = 0.05
[[strike]]
on = "hand"
time = 0.1
offset = [0, 0, 0.1]
world = [0.3, 0.2, 0]
"""


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("support", SUPPORTS)
def test_with_a_short_step_an_engine_follows_every_joint_force_and_strike(support, engine):
    runs = simulate(scene_from(SUPPORTS[support] + LIMBS), models=["euler", engine], duration=0.25, rate=2000)
    assert runs[engine].stopped_at is None
    for name, column in runs["euler"].columns.items():
        assert runs[engine].columns[name][-1] == pytest.approx(column[-1], abs=0.02, rel=0.005), name


def test_an_engines_joints_are_seen_and_reported_to_pull_apart():
    scene = scene_from('models = ["bullet-live", "mujoco-live", "euler"]\nrate = 30\n[stand]\n' + LIMBS)
    found = scores(snapshots(first_snapshot(scene.setup), 1))
    assert found["bullet-live"]["joint_gap"] > 1e-3 > 1e-12 > found["mujoco-live"]["joint_gap"]
    assert "joint_gap" not in found["euler"]
    run = Run(scene.setup)
    run.go_to(0.5)
    sample = samples_of(run)[0]
    ideal = posed_parts(sample.system, sample.figure, sample.limbs, sample.state._replace(gaps=None))
    drawn_apart = np.subtract(sample.staging.parts[1].position, ideal[1].position) * sample.figure.radius
    assert np.linalg.norm(drawn_apart) == pytest.approx(np.linalg.norm(sample.state.gaps[0]))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[stand]\nspin = [0, 0, 1]\n" + LIMBS, "a turning stand"),
        ("[stand]\n" + LIMBS.replace("mass = 0.7", "mass = 0.7\nspring = 2"), "a joint's spring"),
        ("[stand]\n" + LIMBS.replace("mass = 0.7", "mass = 0.7\nfriction = 2"), "a joint's friction"),
        (
            "[stand]\n" + LIMBS.replace("start = { distance = 0.1, speed = -0.3 }", "gear = {limb='arm', ratio=2}"),
            "a gear",
        ),
        (
            "[stand]\n" + LIMBS.replace("[0.02, 0.02, 0.03]", "[0, 0, 0]"),
            "a limb with no mass or no moment, like “slug”",
        ),
        (BODY + "[ground]\n" + LIMBS, "limbs on the ground"),
    ],
    ids=range(6),
)
def test_an_engine_refuses_the_rest_by_name(text, name):
    with pytest.raises(InputError, match=f"no rule for {name}"):
        scene_from('models = ["ode-live"]\n' + text)
