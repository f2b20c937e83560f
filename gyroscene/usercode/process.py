"""The process in which a user's file runs, seen from outside. It may hang or crash freely."""

import json
import re
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..physics.problem import Stopped
from . import family, worker
from .worker import Fault

SECONDS_TO_START = 30
"""For loading the file, and again for the first call, in which Numba and JAX compile."""


class ModelProcess:
    """It starts at the first call, and again after a crash. It ends when nothing refers to it any more."""

    def __init__(self, path: Path, function: str, text: str) -> None:
        self._path = path
        self._load = (str(path), function, text)
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._load_problem: str | None = None
        self._fatal: dict[str, str] = {}  # by request, so that a replay need not wait for the same endless loop

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def call(self, seconds: float, arguments: tuple[Any, ...]) -> Any:
        """Waits for the reply. Raises `Stopped`."""
        request = json.dumps(arguments)
        with self._lock:
            if request in self._fatal:
                raise Stopped(self._fatal[request])
            if not self._child:
                self._start()
                seconds = SECONDS_TO_START
            try:
                return self._ask(seconds, arguments)
            except Stopped as reason:
                if not self._child:
                    self._fatal[request] = str(reason)
                raise

    def _start(self) -> None:
        if self._load_problem:
            raise Stopped(self._load_problem)
        program = [sys.executable, "-P", family.__file__, worker.__file__]
        self._child = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._end_the_child = weakref.finalize(self, _end, self._child)
        try:
            self._ask(SECONDS_TO_START, self._load)
        except Stopped as reason:
            self._load_problem = str(reason)
            self._stop()
            raise

    def _stop(self) -> None:
        self._end_the_child()
        self._child = None

    def _ask(self, seconds: float, arguments: tuple[Any, ...]) -> Any:
        assert self._child and self._child.stdin and self._child.stdout
        with suppress(OSError):
            self._child.stdin.write(f"{json.dumps([seconds, *arguments])}\n".encode())
            self._child.stdin.flush()
        last_words = ""
        while line := self._child.stdout.readline().decode("latin-1"):
            if line.startswith(worker.REPLY) and line.endswith("\n"):
                reply = json.loads(line.removeprefix(worker.REPLY))
                if isinstance(reply, str):
                    raise Stopped(reply)
                return reply
            last_words += line
        self._stop()
        raise Stopped(self._cause_of_death(last_words, seconds))

    def _cause_of_death(self, last_words: str, seconds: float) -> str:
        name = self._path.name.encode("ascii", "backslashreplace").decode()
        found = re.search(re.escape(name) + r'", line (\d+)', last_words)
        hung = re.search(r"(?m)^Timeout", last_words)
        problem = f"it was still running after {seconds:g} s" if hung else "it ended its own process, or crashed"
        return str(Fault(str(self._path), int(found[1]) if found else None, problem))


def _end(child: "subprocess.Popen[bytes]") -> None:
    """Closes its input, so that it leaves in good order and its own files are written."""

    def reap() -> None:
        assert child.stdin and child.stdout
        with suppress(OSError):
            child.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            child.wait(worker.SECONDS_TO_LEAVE)
        child.kill()
        child.wait()
        child.stdout.close()

    if threading.main_thread().is_alive():
        threading.Thread(target=reap).start()
    else:  # Python is on its way out, and starts no more threads.
        reap()
