"""Nothing is lost, and the exit status is true, whatever the shell does with our files and streams."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import trimesh
from samples import FLIP_TOML, program, run_program, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's shell and limits")


def shell(line):
    return subprocess.run(line.format(shlex.join(program())), shell=True, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("target", ["scene.toml", "brick.stl", "talk.toml"])
def test_no_command_writes_over_a_file_that_it_read(command, link, target):
    trimesh.creation.box((3, 2, 1)).export("brick.stl")
    write(FLIP_TOML.replace("inertia = [2, 3, 4]", "mesh = 'brick.stl'\naxes = 'own'"))
    write('[[slide]]\nscene = "scene.toml"', "talk.toml")
    before = Path(target).read_bytes()
    link(Path("slide-01.png"), Path(target).absolute())
    lines = ["render talk.toml -o ."]
    if target != "talk.toml":
        lines += [f"simulate scene.toml -o ../{Path.cwd().name}/{target}", "render scene.toml -o slide-01.png"]
    for line in lines:
        status, _, message = command(*line.split())
        assert (status, "would overwrite" in message, Path(target).read_bytes()) == (2, True, before)


@pytest.mark.parametrize("redirection", ["-o /dev/stdout >> log", "-o /dev/fd/5 5>> log", "-o /dev/stderr 2>> log"])
def test_a_file_that_the_shell_opened_keeps_what_it_held(redirection):
    write("precious\n", "log")
    assert shell("{} simulate flip --duration 0 " + redirection).returncode == 0
    assert [line.split(",")[0] for line in Path("log").read_text().splitlines()] == [
        "precious",
        "model",
        "decoupled",
        "euler",
    ]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("simulate flip >&-", 2),
        ("list >&-", 2),
        ("list > /dev/full", 2),
        ("simulate flp 2>&-", 2),
        ("simulate flp 2> /dev/full", 2),
        ("simulate thin-rod -o a.csv 2> /dev/full", 0),
        ("render flip --size 64x64 -o a.png <&- >&- 2>&-", 0),
    ],
)
def test_a_closed_or_full_stream(line, status):
    done = shell("{} " + line)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (status, "", False)


@pytest.mark.parametrize("library", ["numpy", "panda3d.core", "imgui_bundle", "av"])
def test_ctrl_c_while_a_library_loads(library):
    code = (
        "import signal; signal.signal(2, signal.default_int_handler); "  # A shell's background job would ignore it.
        f"import os, sys; sys.addaudithook(lambda event, about: event == 'import' and about[0] == {library!r} "
        "and os.kill(os.getpid(), 2)); from gyroscene.cli import main; sys.exit(main())"
    )
    words = [sys.executable, "-c", code, "render", "flip", "--size", "64x64", "-o", "a.mp4"]
    done = subprocess.run(words, capture_output=True, env=os.environ | {"PYTHONPATH": str(Path(program()[1]).parent)})
    assert (done.returncode, done.stderr, list(Path().glob("*.mp4"))) == (130, b"", [])


def test_a_hangup_leaves_no_temporary_file():
    with subprocess.Popen(program("simulate", "flip", "--duration", 1e5, "-o", "a.csv")) as process:
        while not list(Path().glob(".gyroscene-*")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGHUP)
        assert (process.wait(60), list(Path().iterdir())) == (130, [])


@pytest.mark.parametrize("megabytes", [1200, 2000, 3000])
def test_a_picture_too_large_for_the_memory(megabytes):
    done = shell(f"ulimit -v {1000 * megabytes}; OPENBLAS_NUM_THREADS=1 {{}} render flip --size 7680x4320 -o a.png")
    assert (done.returncode, done.stderr.count("\n"), "not enough memory" in done.stderr) == (2, 1, True), done.stderr


def test_a_pipe_gets_utf_8_whatever_the_locale():
    done = run_program("list", env=os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"})
    assert "ω" in done.stdout


def test_a_missing_display_is_found_before_a_talk_is_prepared(command, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr("gyroscene.cli.pictures.prepare", lambda *_, **__: pytest.fail("The talk was prepared."))
    status, _, message = command("present", write('[[slide]]\nscene = "top"'))
    assert (status, "no display" in message) == (2, True)
