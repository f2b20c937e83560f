"""Markers and curves, against closed forms and against Python's own arithmetic."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import scene_from

from gyroscene import InputError, load_scene, simulate
from gyroscene.formats.formula import evaluate, read_formula
from gyroscene.scene.write import save_scene

WHEEL = """
models = ["euler"]
[body]
tensor = [[2, 0, 0], [0, 4, 0], [0, 0, 2]]
[start]
omega = [0, 4, 0]
velocity = [2, 0, 0]
[flight]
gravity = 0
[[marker]]
name = "Rim"
at = [0, 0, -0.5]
[[curve]]
name = "speed"
formula = "hypot(rim.vx, RIM.vz)"
[[curve]]
name = "error"
formula = "speed − 4 × abs(sin(2*t))"
"""


def test_a_marker_on_a_rolling_rim_draws_a_cycloid(command, tmp_path):
    ours = simulate(scene_from(WHEEL), duration=2)["euler"]
    assert ours.columns["rim.x"] == pytest.approx(2 * ours.t - 0.5 * np.sin(4 * ours.t), abs=1e-11)
    assert np.abs(ours.columns["error"]).max() < 1e-11 < 3.9 < ours.columns["speed"].max()
    save_scene(scene_from(WHEEL), saved := tmp_path / "saved.toml")
    assert load_scene(saved).measures == scene_from(WHEEL).measures
    header = command("simulate", saved, "--duration", 0)[1].splitlines()[0]
    assert header.endswith("vz,rim.x,rim.y,rim.z,rim.vx,rim.vy,rim.vz,speed,error")


def test_a_lane_may_have_its_own_prediction():
    own = "[[lane]]\nmodel = 'euler'\n[[lane]]\nmodel = 'decoupled'\ncurve = [{ name = 'speed', formula = '3' }]"
    euler, cheap = simulate(scene_from(WHEEL.replace('models = ["euler"]', "") + own), duration=0).values()
    assert (euler.columns["speed"], cheap.columns["speed"]) == (pytest.approx([0]), [3])


FORMULAS = st.recursive(
    st.sampled_from(["t", "2.0", "0.5", "1e1", "pi"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from([" + ", "-", "*", " / ", "^"]), inner).map("".join),
        inner.map("({})".format),
        inner.map("-{}".format),
        inner.map("cos({})".format),
    ),
    max_leaves=8,
)


@given(FORMULAS)
def test_a_formula_means_what_it_means_in_python(text):
    ours = evaluate(read_formula(text, ["t"]), {"t": 0.7})
    with np.errstate(all="ignore"):
        try:
            theirs = eval(text.replace("^", "**"), {"t": 0.7, "pi": math.pi, "cos": math.cos})
        except (ArithmeticError, TypeError, ValueError):
            return
    assert isinstance(theirs, complex) or ours == pytest.approx(theirs, rel=1e-6, abs=1e-9) or np.isnan(ours)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("__import__(os).system(1)", "unknown name"),
        ("t.__class__", "unknown name"),
        ("wxx", "Did you mean 'wx'"),
        ("2 t", r"Put an operator such as \* before it"),
        ("sin t", "needs brackets"),
        ("atan2(t)", "Give it 2"),
        ("(t", r"a \) is missing at the end"),
        ("t +", "missing at the end"),
        ("", "missing at the end"),
        ("(" * 200 + "t" + ")" * 200, "nested more than 40"),
        ("t+" * 300 + "t", "limit of 500"),
        ("later", "unknown name"),
    ],
    ids=range(12),
)
def test_a_bad_formula_names_its_curve_and_the_fix(formula, message):
    with pytest.raises(InputError, match=f"curve 3, formula: .*{message}"):
        scene_from(f"{WHEEL}[[curve]]\nname = 'a'\nformula = '{formula}'\n[[curve]]\nname = 'later'\nformula = '1'")


def test_a_formula_that_is_undefined_or_huge_gives_no_error():
    assert np.isnan(evaluate(read_formula("sqrt(-1) + 0/0", []), {}))
    assert evaluate(read_formula("9^9^9^9", []), {}) == np.inf
    assert evaluate(read_formula("t+" * 249 + "t", ["t"]), {"t": 1}) == 250


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("[[marker]]\nname = 'rim'", "marker 2, name: each marker needs a name of its own"),
        ("[[marker]]\nname = 'a'\non = 'arm'", "marker 2, on: unknown limb"),
        ("[[curve]]\nname = 'energy'\nformula = '1'", "curve 3, name: 'energy' is already"),
        ("[[curve]]\nname = '=cmd'\nformula = '1'", "curve 3, name: it must begin with a letter"),
    ],
)
def test_a_bad_name_is_refused(more, message):
    with pytest.raises(InputError, match=message):
        scene_from(WHEEL + more)
