import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from samples import CHECK_TOP_TOML, FLIP_TOML, program, run_program, write

import gyroscene
from gyroscene.formats.files import bundled
from gyroscene.scene.models import OWN_MODELS

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_simulate_writes_every_step_and_its_numbers_round_trip(command):
    status, out, messages = command("simulate", "flip", "--duration", 0.29, "--rate", 100)
    header, *rows = rows_of(out)
    run = gyroscene.simulate("flip", duration=0.29, rate=100)["euler"]
    assert (status, messages, ",".join(header)) == (0, "", "model,t,qw,qx,qy,qz,wx,wy,wz,Lx,Ly,Lz,energy")
    assert [row[0] for row in rows] == ["decoupled", "euler"] * 30
    assert np.array_equal(
        np.array([row[1:] for row in rows[1::2]], float),
        np.column_stack([run.t, run.q, run.omega, run.momentum, run.energy]),
    )


def test_a_pivot_adds_the_angles_and_every_rounds_to_whole_steps(command):
    command("simulate", write(CHECK_TOP_TOML), "--duration", 3, "--every", 0.504, "-o", "top.csv")
    header, *rows = rows_of(Path("top.csv").read_text())
    assert header[-3:] == ["nutation", "precession", "spin"]
    assert [float(row[1]) for row in rows] == [0, 0.5, 1, 1.5, 2, 2.5, 3]
    assert float(rows[-1][-2]) == pytest.approx(9.881543, abs=1e-6)


def test_a_lanes_name_stays_text_in_its_cell(command):
    lanes = "".join(f"[[lane]]\nmodel = 'ode'\nname = '{name}'\n" for name in ('a,"b"', "=1+1"))
    assert [row[0] for row in rows_of(command("simulate", write(FLIP_TOML + lanes), "--duration", 0)[1])] == [
        "model",
        'a,"b"',
        "'=1+1",
    ]


def test_a_frozen_lane_is_reported_and_the_others_go_on(command):
    status, out, messages = command("simulate", "thin-rod", "--duration", 1)
    assert (status, rows_of(out)[-1][:2], "nan" in out) == (0, ["euler", "1.0"], False)
    assert "mujoco stopped at 0.2 s" in messages
    score = json.loads(command("compare", "thin-rod", "--models", "mujoco", "--json")[1])["mujoco"]
    assert (score["stopped_at"], score["energy_drift"], "10,000" in score["reason"]) == (0.2, None, True)


def test_compare_scores_every_model_that_applies(command):
    scores = json.loads(command("compare", "flip", "--json")[1])
    assert set(scores) == set(OWN_MODELS) - {"euler-angles", "turns", "slerp", "angle-lerp"}
    assert scores["euler"] == {
        "energy_drift": 0,
        "momentum_drift": 0,
        "attitude_error": 0,
        "flips": [pytest.approx(3.806198211)],
    }
    assert scores["euler-rk4"]["attitude_error"] == pytest.approx(9.83e-4, rel=1e-3)
    assert scores["bullet"]["energy_drift"] == pytest.approx(-0.068, abs=5e-4)
    assert scores["decoupled"]["momentum_drift"] == pytest.approx(np.radians(0.54), rel=0.01)
    table = command("compare", "flip", "--models", "Bullet,euler")[1]
    assert "Bullet 2.84" in table and "leaves out" in table


def test_what_is_undefined_is_null(command):
    score = json.loads(command("compare", write(FLIP_TOML.replace("0.05, 5, 0.05", "0, 0, 0")), "--json")[1])["ode"]
    assert (score["energy_drift"], score["momentum_drift"], score["attitude_error"]) == (None, None, 0)


def test_inspect(command):
    flip = json.loads(command("inspect", "flip", "--json")[1])
    assert flip == {
        "mass": 1,
        "principal_moments": [2, 3, 4],
        "growth_rate": pytest.approx(5 / 8**0.5),
        "flip_interval": pytest.approx(6.615282416723),
    }
    top = json.loads(command("inspect", write(CHECK_TOP_TOML), "--json")[1])
    assert [*top["nutation_range"], *top["steady_precession"], top["sleeping_spin"]] == pytest.approx(
        [0.6, 0.70629943, 3.2888, 45.176333, 55.368086]
    )
    trimesh.creation.box((30, 20, 10)).apply_translation((5, 0, 0)).export("brick.stl")
    brick = json.loads(command("inspect", "brick.stl", "--units", "cm", "--mass", 12, "--json")[1])
    assert [brick["volume"], *brick["center_of_mass"], *brick["principal_moments"]] == pytest.approx(
        [0.006, 0.05, 0, 0, 0.05, 0.1, 0.13]
    )
    assert "Spins about x and z are stable" in command("inspect", "brick.stl")[1]


def test_list_help_and_version(command):
    assert all(f"  {name} " in command("list")[1] for name in ("flip", "mechanics", "wing-nut", "rapier", "poinsot"))
    assert run_program("--version").stdout == f"gyroscene {gyroscene.__version__}\n"
    assert "simulate" in run_program("--help").stdout


def test_render_draws_a_picture_and_a_talk(command):
    assert command("render", "flip", "--ui", "equations", "--size", "641x361", "--at", 4, "-o", "a.PNG") == (0, "", "")
    assert Image.open("a.PNG").size == (641, 361)
    command("render", write('[[slide]]\nscene = "flip"\n[[slide]]\nscene = "top"'), "--size", "320x180", "-o", "deck")
    first, second = sorted(Path("deck").iterdir())
    assert (first.name, second.name) == ("slide-01.png", "slide-02.png")
    assert first.read_bytes() != second.read_bytes()


def test_bench_reports_its_figures(command):
    figures = json.loads(command("bench", "--size", "160x90", "--json")[1])
    assert list(figures) == ["renderer", "frame_ms", "frame_p99_ms", "python_ms", "physics_ms", "quality"]
    assert figures["frame_p99_ms"] >= figures["frame_ms"] > figures["python_ms"] > figures["physics_ms"] > 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulat flip", "Did you mean 'simulate'"),
        ("simulate flp -o old.png", "Did you mean 'flip'"),
        ("simulate flip --models eular -o old.png", "--models: .*'euler'"),
        ("simulate flip --modles euler", "Did you mean '--models'"),
        ("simulate flip --duration nan -o old.png", "--duration: expected a number"),
        ("simulate flip --rate 1e5", "--rate: .*10,000"),
        ("simulate flip -o missing/a.csv", "missing/a.csv: cannot write"),
        ("simulate flip -o .", "this is a folder"),
        ("render flip", "required: -o"),
        ("render flip -o a.jpg", r"\.png, \.mp4, \.gif or \.html"),
        ("render flip -o missing/a.png --size 64x64", "cannot write"),
        ("render flip -o old.png --size 7681x100", "limit of 7680x4320"),
        ("render flip -o old.png --models euler,ode,jolt,bullet,cannon", "limit of 4"),
        ("render flip -o old.png --show axis", "--show: .*'axes'"),
        ("render mechanics -o old.png", "Name a folder"),
        ("present --slide 99", "slides 1 to"),
        ("present flip", "unknown talk"),
        ("inspect flip --units mm", "only a mesh has units"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(command, words, message):
    write("precious", "old.png")
    status, out, messages = command(*words.split())
    assert (status, out, messages.count("\n")) == (2, "", 1)
    assert re.search(message, messages)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old.png", "precious")]


@linux_only
@pytest.mark.parametrize("display", [None, ":4321"])
def test_with_no_display_the_message_names_what_works(display):
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | (
        {"DISPLAY": display} if display else {}
    )
    done = run_program(env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "`render`" in done.stderr and "`simulate`" in done.stderr


@linux_only
def test_an_old_opengl_is_refused():
    done = run_program(
        "render",
        "flip",
        "-o",
        "a.png",
        env=os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"},
    )
    assert (done.returncode, done.stderr.count("\n"), "OpenGL 3.2" in done.stderr) == (2, 1, True)


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        program("simulate", "flip", "--duration", 1e6), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_a_console_without_greek_is_no_obstacle():
    assert run_program("list", env=os.environ | {"PYTHONIOENCODING": "ascii"}).returncode == 0


def test_a_missing_extra_gives_the_line_that_installs_it(command, monkeypatch):
    (trimesh.creation.box() + trimesh.creation.box((3, 3, 3))).export("a.stl")
    for module, extra, words in (
        ("rtree", "mesh", ["inspect", "a.stl"]),
        ("av", "video", ["render", "flip", "-o", "a.mp4"]),
    ):
        monkeypatch.setitem(sys.modules, module, None)
        assert f'pip install ".[{extra}]"' in command(*words)[2]


@pytest.mark.parametrize(
    "options", [{"duration": -1}, {"models": ["nope"]}, {"models": "euler"}, {"every": 0}, {"rate": "60"}]
)
def test_the_api_raises_our_error(options):
    with pytest.raises(gyroscene.InputError, match=next(iter(options))):
        gyroscene.simulate("flip", **options)


def test_a_terminal_sees_progress_and_is_left_clean(command, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("gyroscene.cli.terminal._PROGRESS_DELAY", 0)
    status, _, shown = command("compare", "flip", "--duration", 1)
    assert status == 0
    assert re.search(r"Simulating: +0%.* left", shown)
    assert not shown.split("\r")[-2].strip()


def test_every_bundled_scene_can_be_inspected(command, monkeypatch):
    monkeypatch.setattr("gyroscene.cli.inspection._MOST_WORK", 2000)
    reports = {name: json.loads(command("inspect", name, "--json")[1]) for name in bundled("scenes")}
    skater = reports["skater"]
    assert 2.5 * skater["whole_moments"][2] == pytest.approx(skater["axial_momentum"])
    assert reports["equinoxes"]["precession_rate"] == pytest.approx(-0.1235, abs=1e-4)


def test_no_share_is_taken_of_an_l_that_is_zero(command):
    assert json.loads(command("compare", "cat", "--duration", 0.3, "--json")[1])["decoupled"]["momentum_drift"] is None


def test_a_scenes_name_without_its_suffix_points_to_the_file(command):
    Path("free.toml").write_text("[body]\ninertia = [2, 3, 4]\n[start]\nomega = [1, 2, 3]")
    status, _, message = command("simulate", "free")
    assert status == 2 and "write free.toml" in message


def test_a_model_that_fails_at_once_gets_no_score(command):
    Path("bad.py").write_text("def step(q, omega, inertia, torque, dt):\n    return 1 / 0\n")
    score = json.loads(command("compare", "flip", "--models", "bad.py", "--duration", 1, "--json")[1])
    assert "momentum_drift" in json.dumps(score) and '"momentum_drift": 0' not in json.dumps(score)
