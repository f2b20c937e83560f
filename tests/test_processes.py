"""These tests cover the child processes' own rules. The tests of user code and of live engines cover the rest."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock
from samples import write

from gyroscene import InputError, simulate
from gyroscene.control.background import Job
from gyroscene.usercode import sources

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals or sessions")
HEAD = "import os, signal, sys\ndef step(q, omega, inertia, torque, dt, memory):\n"

LOCK_HOLDER = """import time
from filelock import FileLock
with FileLock("grandchild.lock"):
    open("held", "w").close()
    time.sleep(60)
"""


def result_of(work, *arguments):
    results = []
    Job("Working", results.append, work, *arguments).finish()
    return results[0]


def reason_of(model):
    write(model, "mine.py")
    return simulate("flip", models=["mine.py"], duration=0.1)["mine"].reason


def test_what_a_job_prints_goes_to_standard_error(capfd):
    assert result_of(os.write, 1, b"reply\n") == 6
    assert capfd.readouterr() == ("", "reply\n")


def test_a_job_that_crashes_says_that_it_failed():
    with pytest.raises(InputError, match="Working failed, perhaps for lack of memory"):
        result_of(os._exit, 3)


def test_a_child_ignores_ctrl_c():
    assert result_of(signal.raise_signal, signal.SIGINT) is None


@posix_only
def test_a_job_stays_in_the_apps_session_so_that_its_low_priority_counts():
    assert result_of(os.getsid, 0) == os.getsid(0)


def test_cancelling_a_job_ends_the_processes_that_it_started():
    job = Job("Working", print, "subprocess:call", [sys.executable, "-c", LOCK_HOLDER])
    while not Path("held").exists():
        assert not job.done
        time.sleep(0.01)
    job.cancel(wait=True)
    assert job.done
    with FileLock("grandchild.lock", timeout=10):
        pass


def test_a_crashed_model_is_given_its_line():
    assert reason_of(f"{HEAD}    os.abort()") == "mine.py, line 3: it ended its own process, or crashed"


@posix_only
def test_a_frozen_model_is_ended_from_outside(monkeypatch):
    monkeypatch.setattr(sources, "STEP_TIMEOUT", 0.2)
    freeze = "    if memory: signal.raise_signal(signal.SIGSTOP)\n    memory['called'] = True\n    return q, omega"
    assert reason_of(HEAD + freeze) == "mine.py: it was still running after 0.2 s"


def test_a_models_process_imports_nothing_heavy_of_ours():
    record = "open('modules', 'w').write(' '.join(sys.modules))"
    assert not reason_of(f"{HEAD}    {record}\n    return q, omega")
    modules = Path("modules").read_text().split()
    packages = {module.split(".")[1] for module in modules if module.startswith("gyroscene.")}
    assert packages == {"processes", "usercode"}
