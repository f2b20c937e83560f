"""A user's step function in a lane."""

import json
from pathlib import Path

import numpy as np
import pytest
from samples import FLIP_TOML, run_program, write

from gyroscene import InputError, load_scene, simulate
from gyroscene.scene.write import save_scene
from gyroscene.simulation.run import Run
from gyroscene.usercode import process

HEAD = "import os, sys\ndef step(q, omega, inertia, torque, dt):\n"
TELLTALE = f"open('ran', 'w').close()\n{HEAD}    return q, omega\n"


def test_the_template_is_the_cheap_engine_until_its_line_is_uncommented(command):
    assert command("new", "model", "mine")[0] == 0
    runs = simulate("flip", models=["decoupled", "mine.py"])
    assert runs["mine"].omega == pytest.approx(runs["decoupled"].omega) and not runs["mine"].flips
    write(Path("mine.py").read_text().replace("# torque =", "torque ="), "mine.py")
    runs = simulate("flip", models=["mujoco", Path("mine.py"), "example"])
    assert runs["mine"].omega == pytest.approx(runs["mujoco"].omega, abs=1e-9)  # Both take the explicit step.
    assert runs["mine"].flips == runs["example"].flips == pytest.approx(runs["mujoco"].flips)


@pytest.mark.parametrize("words", [("scene",), ("talk",), ("scene", "--from", "top"), ("talk", "--from", "mechanics")])
def test_new_writes_a_file_that_opens_and_never_overwrites(command, words):
    from gyroscene.scene.talk import read_talk

    assert command("new", words[0], "a.toml", *words[1:])[0] == 0
    assert (load_scene if words[0] == "scene" else read_talk)(Path("a.toml")).title
    write("mine", "a.toml")
    assert command("new", words[0], "a.toml")[0] == 2 and Path("a.toml").read_text() == "mine"


def test_a_function_is_called_once_a_step_with_the_torque_at_its_start():
    calls = []

    def mine(q, omega, inertia, torque, dt):
        calls.append((inertia.tolist(), torque.tolist(), dt))
        return q, -omega if len(calls) == 30 else omega

    scene = write(FLIP_TOML + "[[pulse]]\nfrom = 1\nuntil = 1.5\nbody = [4, 0, 0]")
    assert len(simulate(scene, models=["euler", mine])["mine"].flips) == 1
    assert calls == [([2, 3, 4], [4 * (60 <= step < 90), 0, 0], 1 / 60) for step in range(600)]


def test_a_rewind_restores_memory():
    write(
        "def count(q, omega, inertia, torque, dt, memory):\n"
        "    memory.setdefault('seen', []).append(dt)\n    return q, [len(memory['seen']), 0, 0]\n",
        "mine.py",
    )
    run = Run(load_scene(write(f"models = ['mine.py:count']\n{FLIP_TOML}"), allow_code=True).setup)
    for time in (2, 0.7, 1.5):
        run.go_to(time)
        assert (run.now.lanes[0].spec.name, run.now.lanes[0].state.omega[0]) == ("count", round(60 * time))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("    return q omega", "line 3: SyntaxError"),
        ("    1 / 0", "line 3: ZeroDivisionError"),
        ("    return omega, q", "line 2: step must return q and omega"),
        ("    return q, omega * float('nan')", "line 2: step returned NaN"),
        ("    sys.exit(3)", "line 3: it called sys.exit"),
        ("    os._exit(3)", "ended its own process"),
        ("    while True: pass", "line 3: it was still running after 2 s"),
    ],
)
def test_a_fault_freezes_only_its_lane_and_says_where(monkeypatch, body, reason):
    monkeypatch.setattr(process, "SECONDS_TO_START", 2 if "while" in body else 60)
    write(HEAD + body, "mine.py")
    runs = simulate("flip", models=["mine.py", "euler"], duration=1)
    assert runs["mine"].reason.startswith("mine.py") and reason in runs["mine"].reason
    assert (len(runs["mine"].t), len(runs["euler"].t)) == (1, 61)


def test_what_they_print_stays_out_of_the_csv():
    write(f"print('hello')\n{HEAD}    print('there'); os.write(1, b'raw')\n    return q, omega", "mine.py")
    done = run_program("simulate", "flip", "--models", "mine.py", "--duration", 0.05)
    assert [line.split(",")[0] for line in done.stdout.splitlines()] == ["model", *["mine"] * 4]
    assert "hello" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        f"models = ['mine.py']\n{FLIP_TOML}",
        f"{FLIP_TOML}[[lane]]\nmodel = 'MINE.PY:step'",
        "[[slide]]\nscene = 'flip'\nmodels = ['mine.py']",
        "[[slide]]\nscene = 'flip'\nset = { lane = [{ model = 'mine.py' }] }",
        "[[slide]]\nscene = 'mine.py'",
    ],
)
def test_opening_a_file_never_runs_code(command, text):
    write(TELLTALE, "show/mine.py")
    write(text, "show/a.toml")
    words = ("render", "show/a.toml", "--size", "160x90", "--quality", "fast")
    words += ("-o", "deck") if "slide" in text else ("-o", "a.png", "--at", 0.1)
    status, _, err = command(*words)
    assert (status, "--allow-code" in err, Path("ran").exists()) == (2, True, False)
    assert command(*words, "--allow-code")[0] == 0 and Path("ran").exists()


def test_consent_to_one_file_is_not_consent_to_another(command):
    write(TELLTALE, "theirs.py")
    write(HEAD + "    return q, omega", "mine.py")
    scene = write(f"models = ['theirs.py']\n{FLIP_TOML}")
    assert command("simulate", scene, "--models", "mine.py")[0] == 2
    for path in (scene, write(f"{FLIP_TOML}[[lane]]\nrecording = 'theirs.py'", "b.toml")):
        with pytest.raises(InputError):
            simulate(path, models=["mine.py"])
    assert not Path("ran").exists()


def test_lanes_are_named_apart_and_saved_by_relative_paths():
    for name in ("a/euler.py", "a/mine.py", "b/mine.py"):
        write(HEAD + "    return q, omega", name)
    scene = load_scene(
        write(f"models = ['a/euler.py', 'euler', 'a/mine.py', 'b/mine.py']\n{FLIP_TOML}"), allow_code=True
    )
    assert list(simulate(scene, duration=0)) == ["euler.py", "euler", "mine", "mine.py"]
    save_scene(scene, Path("a/saved.toml"))
    assert '["euler.py", "euler", "mine.py", "../b/mine.py"]' in Path("a/saved.toml").read_text()


def test_the_order_of_each_model(command):
    orders = {"euler-rk4": 2, "splitting": 2, "bullet": 1.02, "mujoco": 0.99, "jolt": 0, "euler": None}
    out = command(
        "compare", "flip", "--models", ",".join(orders), "--rates", "60,120,240,480", "--duration", 2, "--json"
    )[1]
    scores = json.loads(out)
    assert {name: score["order"] for name, score in scores.items()} == pytest.approx(orders, abs=0.006)
    errors = scores["splitting"]["attitude_errors"]
    assert errors[0] == scores["splitting"]["attitude_error"] and np.divide(errors[:-1], errors[1:]) == pytest.approx(
        4, abs=0.02
    )
