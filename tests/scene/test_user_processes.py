"""A user's code never runs unasked, never holds up the picture, and leaves no process behind."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock, Timeout
from samples import FLIP_TOML, ROOT, program, run_program, write

from gyroscene import load_scene, simulate
from gyroscene.control.background import Job
from gyroscene.control.player import Player
from gyroscene.control.prepared_talk import read_and_prepare_talk
from gyroscene.scene.consent import Consent, giving
from gyroscene.simulation.run import FRAME_WORK
from gyroscene.simulation.sampling import samples_of
from gyroscene.usercode import sources

HEAD = "def step(q, omega, inertia, torque, dt, memory):\n"

GATED = """import os, time
def step(q, omega, inertia, torque, dt, memory):
    memory["calls"] = memory.get("calls", 0) + 1
    if memory["calls"] == {call}:
        open("entered", "w").close()
        while not os.path.exists("gate"):
            time.sleep(0.01)
    return q, omega
"""
"""One of its calls lasts until the test makes a file called `gate`."""

POOL = """from concurrent.futures import ProcessPoolExecutor
import holder
pool = ProcessPoolExecutor(1)
def step(q, omega, inertia, torque, dt, memory):
    memory["calls"] = memory.get("calls", 0) + 1
    pool.submit(holder.hold).result()
    while memory["calls"] > 3: pass
    return q, omega
"""

HOLDER = """from filelock import FileLock
held = []
def hold():
    if not held:
        held.append(FileLock("pool.lock").acquire())
        open("held", "w").close()
"""
"""The pool's worker holds a lock, which the system frees when that process ends."""


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        meanwhile()
        time.sleep(0.005)


def scene_with_mine(head=""):
    return write(f"models = ['mine.py', 'euler']\n{head}\n{FLIP_TOML}")


def player_of(code, head=""):
    write(code, "mine.py")
    return Player(load_scene(scene_with_mine(head), allow_code=True), FRAME_WORK)


def frame(player):
    """All that the drawing thread asks of the simulation."""
    player.tick(1 / 60)
    player.study_convergence(0.003)
    samples_of(player.run)


def play_until(player, condition):
    until(condition, lambda: frame(player))


def the_pool_has_ended():
    assert Path("held").exists()
    try:
        with FileLock("pool.lock", timeout=0):
            return True
    except Timeout:
        return False


@pytest.fixture
def patient(monkeypatch):
    """No call runs out of time, however busy the computer is."""
    monkeypatch.setattr(sources, "INTERACTIVE_STEP_TIMEOUT", 120)


@pytest.fixture
def strays():
    """Leaves files named after Python's own modules in the current folder. Gives those that have run."""
    for name in ("signal", "random", "json", "pickle", "struct", "numpy", "sitecustomize"):
        write(f"open('{name}.ran', 'w').close()", f"{name}.py")
    return lambda: [path.stem for path in Path().glob("*.ran")]


def test_opening_a_talk_runs_no_stray_file(strays, monkeypatch):
    monkeypatch.setattr(sys, "path", ["", *sys.path])  # as at Python's prompt
    scripts = []
    talk = write("[[slide]]\nscene = 'flip'", "talk.toml")
    Job("Opening", scripts.append, read_and_prepare_talk, talk, FRAME_WORK).finish()
    assert len(scripts[0].talk.slides) == 1
    assert not strays()


def test_reloading_a_scene_runs_no_stray_file(strays, drive):
    app = drive(write(FLIP_TOML))
    write(f"title = 'Edited'\n{FLIP_TOML}")
    app.until(lambda: app.player.scene.title == "Edited")
    assert not strays()


def test_starting_as_a_module_runs_no_stray_file(strays):
    words = [sys.executable, "-m", "gyroscene", "simulate", "flip", "--duration", "0.1"]
    done = subprocess.run(words, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, timeout=120)
    assert done.returncode == 0
    assert not strays()


def test_a_model_in_another_folder_runs_no_stray_file(strays):
    write(f"import random\n{HEAD}    return q, omega", "models/mine.py")
    assert not simulate("flip", models=["models/mine.py"], duration=0.1)["mine"].reason
    assert not strays()


def test_a_hung_model_is_ended_with_its_pool_while_frames_go_on():
    write(HOLDER, "holder.py")
    player = player_of(POOL)
    play_until(player, lambda: player.run.now.step == 3)
    play_until(player, lambda: player.clock.waited)
    play_until(player, lambda: player.run.now.step > 10)
    mine, euler = player.run.now.lanes
    assert mine.stop.reason == "mine.py, line 7: it was still running after 2 s"
    assert not euler.stop
    until(the_pool_has_ended)


def test_a_pool_ends_when_no_lane_needs_its_model(patient):
    write(HOLDER, "holder.py")
    player = player_of(POOL.replace("> 3", "< 0"))
    play_until(player, lambda: player.run.now.step > 3)
    assert not the_pool_has_ended()
    player.open(load_scene("flip"))
    until(the_pool_has_ended)


def test_a_pool_ends_when_the_program_is_killed():
    write(HOLDER, "holder.py")
    write(POOL.replace("> 3", "< 0"), "mine.py")
    words = program("simulate", "flip", "--models", "mine.py", "--duration", 3000)
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as running:
        try:
            until(Path("held").exists)
        finally:
            running.kill()
    until(the_pool_has_ended)


@pytest.mark.parametrize("head", ["", "speed = 0.25", "plot = 'convergence'"])
def test_frames_go_on_and_time_stands_still_during_a_slow_call(patient, head):
    player = player_of(GATED.format(call=3), head)
    play_until(player, Path("entered").exists)
    player.clock.waited = 0.0
    play_until(player, lambda: player.clock.waited > 0.1)
    held_at = player.run.time
    for _ in range(5):
        frame(player)
        assert player.run.time == held_at
    write("", "gate")
    play_until(player, lambda: player.run.now.step > 5 and not player.clock.waited)
    assert not player.run.now.lanes[0].stop


@pytest.mark.parametrize("action", [Player.step, Player.jump_to_flip, Player.restart, Player.toggle_pause])
def test_no_action_waits_for_a_slow_call(action):
    player = player_of(GATED.format(call=1))
    play_until(player, Path("entered").exists)
    action(player)
    frame(player)
    assert player.run.now.step == 0
    assert player.scene.setup.workers[0].busy
    write("", "gate")


def test_a_seek_waits_for_a_slow_call_and_then_arrives():
    player = player_of(GATED.format(call=1))
    player.step()
    play_until(player, lambda: player.clock.waited > 0.1)
    write("", "gate")
    play_until(player, lambda: not player.clock.seeking)
    assert player.run.now.step == 1
    assert not player.clock.waited


def test_only_the_first_call_is_given_time_to_compile(monkeypatch):
    monkeypatch.setattr(sources, "INTERACTIVE_STEP_TIMEOUT", 0.1)
    player = player_of(f"import time\n{HEAD}    time.sleep(0.5)\n    return q, omega")
    play_until(player, lambda: player.run.now.lanes[0].stop)
    stop = player.run.now.lanes[0].stop
    assert stop.time == pytest.approx(1 / 60)
    assert "still running after 0.1 s" in stop.reason


def test_saving_a_module_that_a_model_imports_starts_its_lane_again(patient, drive):
    write(f"from parts import spin\n{HEAD}    return q, [spin.RATE, 0, 0]", "mine.py")
    write("from .rate import RATE", "parts/spin.py")
    write("RATE = 1", "parts/rate.py")
    with giving(Consent(everything=True)):
        app = drive(scene_with_mine())
        app.until(lambda: app.lanes[0].state.omega[0] == 1)
        before = app.player.run
        write("RATE = 2", "parts/rate.py")
        app.until(lambda: app.lanes[0].state.omega[0] == 2)
    assert app.player.run is not before


@pytest.mark.parametrize("fault", ["pass", "os._exit(3)", "os.abort()", "time.sleep(60)"])
def test_no_report_of_faulthandler_reaches_the_terminal(monkeypatch, capfd, fault):
    monkeypatch.setattr(sources, "STEP_TIMEOUT", 60 if fault == "pass" else 0.5)
    write(f"import os, time\n{HEAD}    if memory: {fault}\n    memory['called'] = True\n    return q, omega", "mine.py")
    run = simulate("flip", models=["mine.py"], duration=0.1)["mine"]
    assert bool(run.reason) == (fault != "pass")
    assert capfd.readouterr() == ("", "")


def test_a_thread_that_a_model_leaves_running_is_ended_quietly():
    thread = "import threading, time\nthreading.Thread(target=time.sleep, args=(600,)).start()\n"
    write(f"{thread}{HEAD}    return q, omega", "mine.py")
    done = run_program("simulate", "flip", "--models", "mine.py", "--duration", 0.05)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_window_says_which_file_it_waits_for(patient, drive):
    write(f"import time\n{HEAD}    time.sleep(600)", "mine.py")
    app = drive()
    app.player.clock.budget = 0.01
    app.workspace.files.put_in_lane("mine.py")
    app.until(lambda: any(text.startswith("Starting mine.py") for text in app.texts))
    slow_later = "time.sleep(600 * (omega[0] > 10))\n    return q, [omega[0] + 1, 0, 0]"
    write(f"import time\n{HEAD}    {slow_later}", "mine.py")
    app.workspace.files.put_in_lane("mine.py")
    app.until(lambda: any(text.startswith("Waiting for mine.py") for text in app.texts))
