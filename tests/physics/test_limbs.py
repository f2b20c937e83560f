"""Bodies that change shape, against an independent solver's states and against MuJoCo's momentum."""

import tomllib

import mujoco
import numpy as np
import pytest
from checks import CHECKS, assert_matches
from samples import scene_from, write

from gyroscene import InputError, load_scene, simulate
from gyroscene.control.player import Player
from gyroscene.physics.hints import typical_moments
from gyroscene.physics.measurements import energy, momentum
from gyroscene.physics.rotation import attitude_angle

TRUNK = "[body]\ninertia = [2, 3, 4]\nmass = 5\n[start]\nomega = [0.4, 2, 0.3]\n"
ARM = "[[limb]]\nmass = 1\ninertia = [0.1, 0.2, 0.2]\ncenter = [1, 0, 0]\nhinge = [0.5, 0, 0]\naxis = [0, 1, 0]\n"


@pytest.mark.parametrize("name", ["skater", "stool", "cat"])
def test_it_matches_an_independent_solver(name):
    assert_matches(name, 1e-9)


def random_chain(random):
    limbs = []
    for index in range(random.integers(2, 6)):
        limb = {name: random.normal(size=3).round(3).tolist() for name in ("center", "hinge", "axis")}
        limb |= {"mass": round(random.uniform(0.2, 2), 3), "inertia": random.uniform(0.1, 0.19, 3).round(3).tolist()}
        limb |= {"name": f"l{index}", "parent": f"l{random.integers(index)}" if index and index % 3 else "body"}
        keys = [[0.1, round(random.uniform(-90, 90))], [0.9, round(random.uniform(-90, 90))]]
        limbs.append(limb | ({"spin": round(random.normal(), 2)} if index == 1 else {"angles_deg": keys}))
    return limbs


def in_mujoco(limbs):
    """Every body's frame is the trunk's while the angles are zero."""

    def words(numbers):
        return " ".join(map(str, numbers))

    def children(parent):
        return "".join(
            f'<body><joint name="{limb["name"]}" pos="{words(limb["hinge"])}" axis="{words(limb["axis"])}"/>'
            f'<inertial pos="{words(limb["center"])}" mass="{limb["mass"]}" diaginertia="{words(limb["inertia"])}"/>'
            f"{children(limb['name'])}</body>"
            for limb in limbs
            if limb["parent"] == parent
        )

    trunk = f'<body><freejoint/><inertial pos="0 0 0" mass="5" diaginertia="2 3 4"/>{children("body")}</body>'
    return mujoco.MjModel.from_xml_string(f"<mujoco><worldbody>{trunk}</worldbody></mujoco>")


@pytest.mark.parametrize("seed", range(5))
def test_a_random_chain_keeps_the_momentum_that_mujoco_finds_in_its_pose(seed):
    limbs = random_chain(np.random.default_rng(seed))
    tables = ("[[limb]]\n" + "".join(f"{key} = {value!r}\n" for key, value in limb.items()) for limb in limbs)
    run = simulate(scene_from(TRUNK + "".join(tables)), duration=1, models=["euler"])["euler"]
    assert np.ptp(run.momentum, axis=0).max() < 1e-10 and np.ptp(run.energy) > 0.01
    model = in_mujoco(limbs)
    data = mujoco.MjData(model)
    data.qpos[3:7] = run.q[18]
    data.qvel[3:6] = run.omega[18]
    for limb in limbs:
        joint = data.joint(limb["name"])
        if "spin" in limb:
            joint.qpos, joint.qvel = 0.3 * limb["spin"], limb["spin"]
        else:  # At 0.3 s it is a quarter of the way through its time.
            first, last = np.radians(limb["angles_deg"])[:, 1]
            joint.qpos, joint.qvel = first + (last - first) * 5 / 32, (last - first) * 9 / 8 / 0.8
    mujoco.mj_forward(model, data)
    mujoco.mj_subtreeVel(model, data)
    assert run.momentum[18] == pytest.approx(data.subtree_angmom[1], abs=1e-9)


def test_a_limb_that_never_moves_makes_one_rigid_body():
    jointed = simulate(scene_from(TRUNK + ARM), duration=3)["euler"]
    reduced = 5 / 6
    rigid = scene_from(TRUNK.replace("2, 3, 4", f"2.1, {3.2 + reduced}, {4.2 + reduced}"))
    assert jointed.omega == pytest.approx(simulate(rigid, duration=3)["euler"].omega, abs=1e-10)


def test_a_move_by_hand_eases_keeps_l_and_is_replayed():
    player = Player(load_scene("skater"))
    player.run.go_to(0.5)
    before = momentum(player.lane.system, player.lane.state)[2]
    player.change_lane({"pose": {"time": 4}})
    spins = []
    for step in range(31, 80):
        player.run.go_to(step / 60)
        spins.append(player.lane.own.omega[2])
        assert momentum(player.lane.system, player.lane.state)[2] == pytest.approx(before, abs=1e-10)
    assert spins[-1] > 5 * 2.5 and np.abs(np.diff(spins)).max() < 1.2
    seen = player.lane.state
    player.run.go_to(0.2)
    player.run.go_to(79 / 60)
    assert attitude_angle(player.lane.state.q, seen.q) == 0


def test_a_limb_is_drawn_from_a_part_list_beside_the_scene():
    write("[[part]]\nkind = 'box'\nsize = [1, 0.1, 0.1]\nposition = [1, 0, 0]\nmass = 2", "talk/arm.toml")
    path = write(TRUNK + "[[limb]]\nshape = 'arm.toml'\nhinge = [0.5, 0, 0]\naxis = [0, 1, 0]", "talk/scene.toml")
    scene = load_scene(path)
    assert typical_moments(scene.lanes[0].system)[2] == pytest.approx(4 + 2 * 1.01 / 12 + 10 / 7)
    assert path.with_name("arm.toml") in scene.files


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ARM + "parent = 'sholder'", "limb 1, parent: unknown limb"),
        (ARM + "parent = 'hand'\n" + ARM + "name = 'hand'", "limb 1, parent: .*must come before"),
        (ARM + "angles_deg = [[2, 0], [1, 90]]", "angles_deg: .*in order"),
        (ARM + "angles_deg = [[0, 0], [1e-5, 90]]", "angles_deg: .*limit"),
        (ARM + "angles_deg = [0, 90]", "angles_deg"),
        (ARM.replace("mass = 1\n", ""), "limb 1, mass: this is missing"),
        (ARM + "[[lane]]\nmodel = 'bullet'", "no rule for moving limbs"),
        (ARM.replace("[[limb]]", "[limb]"), "double brackets"),
        (ARM + "[pose]\nangles_deg = { arm = 3 }", "pose.angles_deg: unknown limb"),
    ],
)
def test_bad_limbs_are_refused_by_name(text, words):
    with pytest.raises(InputError, match=words):
        scene_from(TRUNK + text)


def test_a_clash_with_a_part_lists_limbs_names_the_users_file():
    with pytest.raises(InputError, match=r"scene.toml: turn: .*limb = \[\]"):
        scene_from("[body]\nshape = 'skater'\n[start]\nomega = [0, 0, 1]\n[[turn]]\naxis = [0, 0, 1]\ndegrees = 9")


def energies_through(player, start, end):
    energies = []
    for step in range(60 * start, 60 * end):
        player.run.go_to(step / 60)
        energies.append(energy(player.lane.system, player.lane.state))
    return np.array(energies)


@pytest.mark.parametrize("seconds", [4, 5, 6, 7])
def test_a_wheel_that_is_stopped_by_hand_only_slows_down(seconds):
    player = Player(load_scene("stool-wheel"))
    player.run.go_to(seconds)
    player.change_lane({"pose": {"angles_deg": {"wheel": 0, "arm": 180}}})
    energies = energies_through(player, seconds, seconds + 3)
    assert energies.max() == energies[0] and np.ptp(energies[-30:]) < 1e-9


def test_a_changed_spin_carries_on_from_the_present_angle():
    """The trunk takes up what the wheel gains, so its spin goes evenly to −0.2 × 1 / (4 + 0.2)."""
    player = Player(load_scene(CHECKS / "change-the-spin.toml"))
    player.run.go_to(30)
    (wheel,) = tomllib.loads((CHECKS / "change-the-spin.toml").read_text())["limb"]
    player.change({"limb": [wheel | {"spin": 11}]})
    for seconds, fraction in ((30.25, 0.5), (30.5, 1), (32, 1)):
        player.run.go_to(seconds)
        assert player.lane.own.omega[2] == pytest.approx(-fraction * 0.2 / 4.2, abs=1e-9)


def test_a_keyed_limb_does_not_unwind_its_turns_either():
    player = Player(scene_from(TRUNK + ARM + "name = 'arm'\nangles_deg = [[0, 0], [3, 3600]]"))
    player.run.go_to(4)
    player.change_lane({"pose": {"angles_deg": {"arm": -1}}})
    energies = energies_through(player, 4, 5)
    assert np.ptp(energies) < 0.05 * energies[0]


def test_a_limb_with_impossible_moments_gets_a_warning():
    assert not scene_from(TRUNK + ARM).lanes[0].warnings
    (warning,) = scene_from(TRUNK + ARM.replace("0.2, 0.2", "0.2, 0.9") + "name = 'arm'").lanes[0].warnings
    assert "arm" in warning and "No real body has these moments" in warning
