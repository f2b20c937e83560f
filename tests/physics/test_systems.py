"""Whole systems of bodies and joints, against conservation laws, MuJoCo and reference solutions."""

import csv
import io
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from samples import scene_from
from trees import by_mujoco, random_tree

from gyroscene import InputError, simulate
from gyroscene.kinds import KINDS
from gyroscene.physics.measurements import energy, momentum
from gyroscene.physics.solvers.models import EULER
from gyroscene.simulation.run import Run
from gyroscene.simulation.sampling import samples_of

JOINTED = Path(__file__).parent / "jointed"
EXPECTED = list(csv.DictReader((JOINTED / "expected.csv").read_text().splitlines()))


@pytest.mark.parametrize("name", sorted({row["scene"] for row in EXPECTED}))
def test_a_reference_scene_matches(name, command):
    _, text, _ = command("simulate", JOINTED / f"{name}.toml", "--duration", 2, "--every", 1)
    ours = {(row["model"], float(row["t"])): row for row in csv.DictReader(io.StringIO(text))}
    rows = [row for row in EXPECTED if row["scene"] == name]
    tolerance = 1e-4 if name == "kick-off" else 1e-8
    for row in rows:
        alike = (abs(float(other["value"])) for other in rows if other["column"][:-1] == row["column"][:-1])
        found = float(ours[row["model"], float(row["t"])][row["column"]])
        assert found == pytest.approx(float(row["value"]), abs=tolerance * max(*alike, 1e-3)), row


def after(system, start, seconds):
    state = start
    for step in range(round(60 * seconds)):
        segment = EULER.source.advance(system, step / 60, state, None, 1 / 60)
        segment.add_translation()
        state = segment.end
    return state


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tree_keeps_its_energy_and_momentum(seed):
    system, start = random_tree(seed)
    end = after(system, start, 2)
    kept = slice(0, 3) if system.support.travels else slice(2, 3)  # On a pivot, gravity turns L about the vertical.
    assert end.joints != start.joints
    assert energy(system, end) == pytest.approx(energy(system, start), abs=1e-9)
    assert momentum(system, end)[kept] == pytest.approx(momentum(system, start)[kept], abs=1e-10)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tree_moves_as_mujoco_says(seed):
    system, start = random_tree(seed)
    end = after(system, start, 0.5)
    speeds = [*end.omega, *(speed for joint in end.joints for speed in joint.speed)]
    assert speeds == pytest.approx(by_mujoco(system, start, 0.5, 2e-5), abs=1e-6)


BODY = "[body]\nmass = 2\ninertia = [0.02, 0.03, 0.04]\n[start]\nomega = [0.6, 0, 3]\n"
TABLES = {
    "pivot": "[pivot]\ncenter_of_mass = [0, 0, 0.05]",
    "axle": "[axle]\naxis = [0.2, 0, 1]",
    "damper": "[damper]\ninertia = 0.005\nfriction = 0.01",
    "wheel": "[[wheel]]\naxis = [0, 1, 1]\nmomentum = 0.05\nspin_up = [0.05, 0.2]",
    "orbit": "[orbit]\nperiod = 5\neccentricity = 0.1",
    "flight": "[flight]\ngravity = 3",
    "limb": "[[limb]]\nname = 'arm'\nmass = 0.3\ncenter = [0.3, 0, 0]\ninertia = [1e-4, 1e-3, 1e-3]\n"
    "hinge = [0.2, 0, 0]\naxis = [0, 1, 0]\nangles_deg = [[0.05, 0], [0.25, -60]]",
    "pose": "[pose]\ntime = 0.1",
    "contact": "[[contact]]\nradii = [0.1, 0.12, 0.14]",
    "ground": "[ground]",
    "turn": "[[turn]]\naxis = [0, 0, 1]\ndegrees = 90",
    "crowd": "[crowd]\ncount = 9",
    "stand": "[stand]",
    "force": "[[force]]\nat = [0.1, 0.1, 0]\nworld = [3, 0, 1]\nfrom = 0.02\nuntil = 0.2",
    "strike": "[[strike]]\nat = [0, 0.1, 0.1]\nbody = [0.2, 0, 0]\ntime = 0.11",
}
SUPPORT_OF = {"pivot": "pivot", "axle": "axle", "orbit": "orbit", "flight": "flight", "ground": "flight"}
PAIRS = list(combinations((kind.name for kind in KINDS if kind.name != "stand"), 2))


def makes_sense(names):
    has_two_supports = len({SUPPORT_OF[name] for name in names if name in SUPPORT_OF}) > 1
    acts_on_a_script = "turn" in names and "contact" not in names
    return not (has_two_supports or acts_on_a_script or names == {"ground", "crowd"})


def text_of(names):
    needs_a_limb = ["limb"] if "pose" in names and "limb" not in names else []
    return BODY + "\n".join(TABLES[name] for name in (*names, *needs_a_limb))


@pytest.mark.parametrize("names", [pair for pair in PAIRS if not makes_sense(set(pair))], ids="+".join)
def test_a_pair_of_kinds_that_makes_no_sense_is_refused_by_name(names):
    with pytest.raises(InputError, match="Remove") as refusal:
        scene_from(text_of(names))
    assert all(name in str(refusal.value).rpartition("Remove")[2] for name in names)


@pytest.mark.parametrize("names", [pair for pair in PAIRS if makes_sense(set(pair))], ids="+".join)
def test_every_other_pair_of_kinds_runs_and_each_has_its_effect(names):
    torque = "" if "turn" in names else "[torque]\nbody = [0, 0, 0.01]"  # On an axle, a steady spin shows nothing.

    def end_of(names):
        playing = Run(scene_from(f"{text_of(names)}\n{torque}").setup)
        playing.go_to(0.305)
        assert not any(lane.stop for lane in playing.now.lanes)
        return samples_of(playing)[-1], playing.now.lanes[-1]

    sample, lane = end_of(names)
    assert np.isfinite([*sample.state.q, *sample.state.omega]).all()
    for name, other in (names, names[::-1]):
        is_idle = (name == "contact" and other != "ground") or name == "crowd" or (name, other) == ("limb", "pose")
        if not is_idle:
            alone = end_of([other])[0].state
            assert (alone.q, alone.position) != (sample.state.q, sample.state.position), name
    if lane.crowd:  # Its middle member has no nudge.
        middle = [row[4] for row in (*lane.crowd.state.q, *lane.crowd.state.omega)]
        assert middle == pytest.approx([*lane.state.q, *lane.state.omega], abs=1e-4)


PENDULUM = (JOINTED / "double-pendulum.toml").read_text()
ON_A_STAND = {
    "limb": TABLES["limb"] + "\nparent = 'lower'",
    "pose": TABLES["limb"] + "\nparent = 'lower'\n" + TABLES["pose"],
    "force": TABLES["force"] + "\non = 'lower'",
    "strike": TABLES["strike"] + "\non = 'lower'",
    "crowd": TABLES["crowd"] + "\nlayout = 'angles'",
    "contact": TABLES["contact"],
}


@pytest.mark.parametrize("name", [kind.name for kind in KINDS if kind.name != "stand"])
def test_each_kind_acts_on_a_stands_mechanism_or_is_refused_by_name(name):
    if name not in ON_A_STAND:
        with pytest.raises(InputError, match="Remove") as refusal:
            scene_from(f"{PENDULUM}\n{TABLES[name]}")
        assert {name, "stand"} <= set(re.findall(r"\w+", str(refusal.value).rpartition("Remove")[2]))
        return
    plain, ours = (
        simulate(scene_from(f"{PENDULUM}\n{more}"), duration=0.3)["euler"] for more in ("", ON_A_STAND[name])
    )
    is_changed = abs(ours.columns["lower.angle"][-1] - plain.columns["lower.angle"][-1]) > 1e-3
    assert ours.stopped_at is None and is_changed == (name not in ("crowd", "contact"))


def test_limbs_a_damper_and_a_wheel_together_keep_l():
    ours = simulate(scene_from(text_of(["limb", "damper", "wheel"])), duration=2)["euler"]
    assert np.ptp(ours.momentum, axis=0).max() < 1e-13 < 0.1 < np.ptp(ours.omega, axis=0).max()


@pytest.mark.parametrize("support", ["", TABLES["orbit"], TABLES["pivot"].replace("0.05", "0")])
@pytest.mark.parametrize("model", ["euler", "decoupled"])
def test_two_still_limbs_move_as_the_one_rigid_body_that_they_make(support, model):
    arm = (
        "[[limb]]\nmass = 0.5\ninertia = [1e-3, 1e-3, 1e-3]\nhinge = [0, 0, 0]\naxis = [0, 1, 0]\ncenter = [{}, 0, 0]\n"
    )
    jointed = scene_from(f"{BODY}{support}\n{arm.format(0.2)}{arm.format(-0.2)}")
    welded = scene_from(BODY.replace("0.02, 0.03, 0.04", "0.022, 0.072, 0.082") + support)
    one, other = (simulate(scene, duration=2, models=[model])[model] for scene in (jointed, welded))
    assert np.column_stack([one.q, one.omega]) == pytest.approx(np.column_stack([other.q, other.omega]), abs=1e-11)


def test_a_rolling_ball_with_a_swinging_limb_matches_one_with_ample_friction():
    ball = "[body]\ninertia = [0.004, 0.004, 0.004]\n[start]\nomega = [0, 0, 0]\n[[contact]]\nradii = [0.1, 0.1, 0.1]\n"
    limb = "[[limb]]\nmass = 0.2\ninertia = [1e-5, 1e-5, 1e-5]\ncenter = [0, 0, -0.05]\nhinge = [0, 0, 0]\n"
    text = f"{ball}{limb}axis = [0.6, 0.8, 0]\nangles_deg = [[0.1, 0], [0.6, 80]]\n[ground]\n"
    rolling, gripping = (
        simulate(scene_from(text + ground), duration=1)["euler"]
        for ground in ("friction = 'rolling'", "friction = 5\ncreep = 1e-2\nsink = 1e-5")
    )
    assert np.abs(rolling.position[-1, :2]).min() > 0.01
    assert rolling.position == pytest.approx(gripping.position, abs=2e-4)


def test_a_contact_on_an_unknown_limb_is_refused():
    with pytest.raises(InputError, match=r"contact 1, on: .*'arn'.*'arm'"):
        scene_from(text_of(["limb", "ground", "contact"]) + "\non = 'arn'")
