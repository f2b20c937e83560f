"""Lanes with their own tables, tensors, own axes and units, in files and through every command."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import trimesh
from samples import CHECK_TOP_TOML, FLIP_TOML, scene_from, write
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.formats.table import toml_text
from gyroscene.physics.hints import is_aligned
from gyroscene.scene.slide_keys import slide_keys
from gyroscene.scene.talk import read_talk
from gyroscene.scene.write import save_scene, with_changes

TENSOR = "[[2.5, -0.4, 0.1], [-0.4, 3.0, 0.3], [0.1, 0.3, 3.8]]"
TENSOR_TOML = FLIP_TOML.replace("inertia = [2, 3, 4]", f"tensor = {TENSOR}")
DUMBBELL = "".join(
    f'[[part]]\nkind = "box"\nsize = [0.2, 0.3, 0.2]\nmass = 1\nposition = [{x}, 0, {x}]\n' for x in (-0.5, 0.5)
)
DUMBBELL_TENSOR = np.array([[0.5, 0, -0.5], [0, 1, 0], [-0.5, 0, 0.5]]) + np.diag([0.13, 0.08, 0.13]) / 6
OWN = {
    "body": "inertia = [1, 2, 2.5]",
    "start": "omega = [20, 0, 30]\nunits = 'rpm'",
    "torque": "world = [0, 1, 0]",
    "pivot": "center_of_mass = [0, 0.1, 0.2]",
    "pulse": "from = 0.1\nuntil = 0.3\nbody = [0, 0, 2]",
}
SHARED = {"body": "inertia = [2, 3, 4]", "start": "omega = [0.05, 5, 0.05]", "torque": "body = [1, 0, 0]\ndrag = 0.1"}


def tables(given, prefix=""):
    return "".join(
        f"[[{prefix}pulse]]\n{keys}\n" if name == "pulse" else f"[{prefix}{name}]\n{keys}\n"
        for name, keys in given.items()
    )


def two_lanes(own, model="euler"):
    return (
        tables(SHARED) + f"[[lane]]\nmodel = '{model}'\nname = 'own'\n{tables(own, 'lane.')}[[lane]]\nmodel = 'euler'\n"
    )


@pytest.mark.parametrize("name", OWN)
def test_a_lanes_table_replaces_the_scenes_whole_and_leaves_the_other_lane_alone(name):
    both = simulate(scene_from(two_lanes({name: OWN[name]})), duration=1)
    for lane, alone in (("own", SHARED | {name: OWN[name]}), ("euler", SHARED)):
        assert np.array_equal(both[lane].q, simulate(scene_from(tables(alone)), duration=1)["euler"].q)
    assert not np.allclose(both["own"].q, both["euler"].q)


def test_a_lane_is_judged_against_euler_on_its_own_body(command):
    beside = json.loads(command("compare", write(two_lanes(OWN, "bullet")), "--json", "--duration", 2)[1])
    alone = json.loads(command("compare", write(tables(OWN)), "--models", "bullet", "--json", "--duration", 2)[1])
    assert (beside["own"], beside["euler"]["attitude_error"]) == (alone["bullet"], 0)


def test_only_pivoted_lanes_fill_the_angle_cells(command):
    header, own, free = csv.reader(io.StringIO(command("simulate", write(two_lanes(OWN)), "--duration", 0)[1]))
    assert (header[-1], own[-3:], free[-3:], len(free)) == ("spin", ["0.0"] * 3, [""] * 3, len(header))


def test_inspect_reports_each_lane_and_angles_in_degrees(command):
    facts = json.loads(command("inspect", "racket-and-book", "--mass", 2, "--json")[1])
    for name, lane in facts.pop("lanes").items():
        alone = json.loads(command("inspect", name, "--mass", 2, "--json")[1])
        assert lane["principal_moments"] == alone["principal_moments"]
    assert re.search(r"nutation range \(deg\) +34.3774677, 40.46797", command("inspect", write(CHECK_TOP_TOML))[1])
    assert command("inspect", "two-tops")[1].count("sleeps above (rpm)") == 2


def test_a_scene_needs_no_tables_that_every_lane_has(command):
    path = write(f"[[lane]]\nmodel = 'euler'\n{tables(OWN, 'lane.')}")
    assert list(simulate(path, duration=0, models=["ode"])) == ["ode"]
    assert json.loads(command("inspect", path, "--json")[1])["principal_moments"] == [1, 2, 2.5]


@pytest.mark.parametrize(
    "text", [two_lanes(OWN), "plot_span = 'all'\n" + TENSOR_TOML + tables({"pulse": OWN["pulse"]})]
)
def test_it_is_saved_and_copied_whole(text):
    scene = scene_from(text)
    save_scene(scene, Path("saved.toml"))
    assert load_scene("saved.toml") == scene
    edited = with_changes(scene, {"pulse": None, "torque": None, "plot_span": None, "start": {"units": "rpm"}}, "test")
    (slide,) = read_talk(write(toml_text({"slide": [slide_keys(edited, 0, False)]}), "talk.toml")).slides
    assert (slide.scene.lanes, slide.scene.plot_span) == (edited.lanes, 0)


def test_a_slide_that_swaps_the_shape_keeps_the_mass_and_the_pivot():
    top = load_scene("top").lanes[0].body
    (slide,) = read_talk(write('[[slide]]\nscene = "top"\nset = { body = { shape = "wheel" } }')).slides
    assert (slide.scene.lanes[0].body.mass, slide.scene.lanes[0].body.center_of_mass) == (top.mass, top.center_of_mass)


def test_both_sign_conventions_give_one_body_and_inspect_its_axes(command):
    integrals = FLIP_TOML.replace(
        "inertia = [2, 3, 4]",
        "tensor = [[2.5, 0.4, -0.1], [0.4, 3.0, -0.3], [-0.1, -0.3, 3.8]]\nproducts = 'integrals'",
    )
    assert np.array_equal(simulate(scene_from(integrals))["euler"].q, simulate(scene_from(TENSOR_TOML))["euler"].q)
    facts = json.loads(command("inspect", "scene.toml", "--json")[1])
    axes = np.array(facts["principal_axes"])
    assert axes.T * facts["principal_moments"] @ axes == pytest.approx(np.array(json.loads(TENSOR)), abs=1e-14)
    assert "A spin about B, the middle axis" in command("inspect", "scene.toml")[1]


def test_the_box_of_a_tensor_has_that_tensor():
    surface = load_scene("tensor").lanes[0].body.figure.surface
    hull = trimesh.convex.convex_hull(surface.vertices).moment_inertia
    assert hull / np.trace(hull) * 9.3 == pytest.approx(np.array(json.loads(TENSOR)), abs=0.05)


@pytest.mark.parametrize(("units", "spin"), [("rpm", 60), ("deg/s", 360), ("Rev/s", 1)])
def test_units_apply_to_omega_rates_and_a_lanes_omega(units, spin):
    for start in (f"omega = [0, 0, {spin}]", f"rates = {{ spin = {spin} }}"):
        lanes = f"[[lane]]\nmodel = 'euler'\n[[lane]]\nmodel = 'ode'\nomega = [{spin}, 0, 0]"
        runs = simulate(
            scene_from(f"[body]\ninertia = [2, 3, 4]\n[start]\nunits = '{units}'\n{start}\n{lanes}"), duration=0
        )
        assert [*runs["euler"].omega[0], *runs["ode"].omega[0]] == pytest.approx(
            np.array([0, 0, 1, 1, 0, 0]) * 2 * np.pi
        )


def dumbbell(keys="", more=""):
    write(DUMBBELL, "dumbbell.toml")
    return scene_from(f"[body]\nshape = 'dumbbell.toml'\n{keys}\n[start]\nomega = [0, 0, 5]\n{more}")


def test_a_shape_keeps_its_own_axes_or_warns_that_it_does_not():
    own = dumbbell("axes = 'own'")
    assert simulate(own, duration=0)["euler"].momentum[0] == pytest.approx(DUMBBELL_TENSOR @ (0, 0, 5))
    vertices = own.lanes[0].body.figure.surface.vertices
    assert (vertices[:, 0] * vertices[:, 2] > 0).all()  # It is drawn skewed, too.
    assert (own.warnings, dumbbell("axes = 'principal'").warnings) == ((), ())
    assert 'axes = "own"' in dumbbell().warnings[0]


def test_a_pivot_lies_anywhere_on_a_shape_with_its_own_axes():
    arm = np.array([0.1, -0.2, 0.3])
    run = simulate(dumbbell("axes = 'own'", f"[pivot]\ncenter_of_mass = {arm.tolist()}"), duration=2)["euler"]
    tensor = DUMBBELL_TENSOR + 2 * (arm @ arm * np.eye(3) - np.outer(arm, arm))
    assert run.momentum == pytest.approx(Rotation.from_quat(run.q, scalar_first=True).apply(run.omega @ tensor))
    assert max(np.ptp(run.energy), np.ptp(run.momentum[:, 2])) < 1e-10


def test_a_mesh_keeps_its_own_axes_and_one_opened_alone_needs_no_warning():
    trimesh.creation.box((1, 3, 2)).export("brick.stl")
    scene = scene_from("[body]\nmesh = 'brick.stl'\naxes = 'own'\n[start]\nomega = [0, 0, 1]")
    assert (is_aligned(scene.lanes[0].system), load_scene("brick.stl").warnings) == (True, ())
    assert scene.lanes[0].body.inertia == pytest.approx(np.array([13, 5, 10]) / 12)


PULSE = FLIP_TOML + "[[pulse]]\nfrom = 1\nuntil = 2\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TENSOR_TOML.replace("[-0.4,", "[0.4,"), r"body.tensor: it is not symmetric: row 1, column 2 \(Ixy = -0.4\)"),
        (TENSOR_TOML.replace("3.0", "-3.0"), r"body.tensor: row 2, column 2 \(Iyy = -3\) is not positive"),
        (TENSOR_TOML.replace("0.3", "3.5"), "body.tensor: it is not positive definite: row 2, column 3"),
        (
            TENSOR_TOML.replace(TENSOR, "[[1, -0.6, -0.6], [-0.6, 1, -0.6], [-0.6, -0.6, 1]]"),
            '.*products = "integrals"',
        ),
        (TENSOR_TOML.replace(", 0.3]", "]"), "body.tensor, row 2: expected a list of 3"),
        (TENSOR_TOML.replace(TENSOR, "[1, 2]"), "body.tensor: expected three rows"),
        (TENSOR_TOML.replace("[start]", "inertia = [1, 1, 1]\n[start]"), "body.tensor: .*with inertia"),
        (FLIP_TOML.replace("[start]", "products = 'tensor'\n[start]"), "body.products: only a tensor"),
        (FLIP_TOML + "units = 'rmp'", "start.units: .*'rpm'"),
        (FLIP_TOML.replace(" 5,", " 2000,") + "units = 'rev/s'", "start.omega: .*limit of 10,000"),
        ("plot_span = 0\n" + FLIP_TOML, "plot_span: expected a number from 0.01"),
        ("plot_span = 'al'\n" + FLIP_TOML, "plot_span: .*'all'"),
        (PULSE, "pulse 1, body: this is missing"),
        (PULSE.replace("until = 2", "until = 1") + "body = [1, 0, 0]", "pulse 1, until: it must be later"),
        (PULSE.replace("from = 1", "") + "body = [1, 0, 0]", "pulse 1, from: this is missing"),
        (FLIP_TOML + tables({"pulse": OWN["pulse"]}) * 1001, "pulse: .*limit of 1,000"),
        (two_lanes({"body": "shape = 'bok'"}), "lane 1, body.shape: .*'book'"),
        (two_lanes({"body": "mass = 1"}), "lane 1, body.inertia: this is missing"),
        (two_lanes({"pivot": ""}), "lane 1, pivot.center_of_mass: this is missing"),
        (CHECK_TOP_TOML.replace("euler", "euler-angles") + tables({"pulse": OWN["pulse"]}), "models: .*no torque"),
    ],
    ids=lambda value: value[-30:],
)
def test_bad_input_names_the_entry(text, words):
    with pytest.raises(InputError, match=f"scene.toml: {words}"):
        scene_from(text)
