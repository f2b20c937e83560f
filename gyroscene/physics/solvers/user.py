"""A user's own step function as a source of motion. One from a file runs in another process, which may fail freely."""

import json
import re
import subprocess
import sys
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..dynamics import Dynamics
from ..rotation import normalised
from ..state import State
from . import worker
from .source import MOST_WORK, Segment, Stopped, for_one_rigid_body, interpolated, read_at
from .worker import Caller, Fault

_SECONDS_IN_A_WINDOW, _SECONDS = 2, 10
_WORK = 40  # A call takes about as long as this many evaluations of the derivative.


class _UserStep(ABC):
    exact, coupled = False, True

    def refusal(self, dynamics: Dynamics) -> str | None:
        return for_one_rigid_body(dynamics)

    @abstractmethod
    def _call(self, seconds: int, *arguments: Any) -> Any: ...

    def advance(
        self, dynamics: Dynamics, t: float, state: State, memory: object, dt: float, budget: float = MOST_WORK
    ) -> Segment:
        q, omega, _ = state
        vectors = [q, omega, dynamics.inertia, read_at(dynamics, t, dt).torque(t, q, omega)]
        try:
            q, omega, memory = self._call(
                _SECONDS if budget >= MOST_WORK else _SECONDS_IN_A_WINDOW, vectors, dt, memory
            )
        except Fault as fault:
            raise Stopped(str(fault)) from None
        end = State(normalised(q), (omega[0], omega[1], omega[2]))
        return Segment(self, dynamics, [t, t + dt], [state, end], _WORK, memory)

    def within(self, piece: Segment, t: float) -> State:
        return interpolated(piece.times, piece.states, t)


class UserFunction(_UserStep):
    """One that a program hands over, which runs in that program."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._caller = Caller(function)

    def _call(self, seconds: int, *arguments: Any) -> Any:
        return self._caller(*arguments)


@dataclass(frozen=True)
class UserFile(_UserStep):
    """The file as it was when it was read. Nothing runs until the first step."""

    path: Path
    function: str
    text: str

    def __reduce__(self) -> tuple[object, ...]:
        return (UserFile, (self.path, self.function, self.text))

    @cached_property
    def _process(self) -> "_Process":
        load = (str(self.path), self.function, self.text)
        return _processes.setdefault(load, _Process(load))

    def _call(self, seconds: int, *arguments: Any) -> Any:
        return self._process.call(seconds, arguments)


class _Process:
    """It lasts as long as some lane holds that version of the file."""

    def __init__(self, load: tuple[str, str, str]) -> None:
        self._load, self._lock = load, threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._fatal: dict[str, str] = {}  # So that a replay need not wait for the same endless loop again.

    def call(self, seconds: int, arguments: tuple[Any, ...]) -> Any:
        with self._lock:
            if not self._child:
                self._start()
            return self._ask(seconds, arguments)

    def _start(self) -> None:
        if not (problem := self._fatal.get("")):
            program = [sys.executable, "-P", worker.__file__]
            self._child = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._end = weakref.finalize(self, _end, self._child)
            try:
                self._ask(_SECONDS, self._load)
                return
            except Stopped as reason:
                problem = self._fatal[""] = str(reason)
                self._stop()
        raise Stopped(problem)

    def _stop(self) -> None:
        self._end()
        self._child = None

    def _ask(self, seconds: int, arguments: tuple[Any, ...]) -> Any:
        assert self._child and self._child.stdin and self._child.stdout
        request = json.dumps([seconds, *arguments])
        if request in self._fatal:
            raise Stopped(self._fatal[request])
        with suppress(OSError):
            self._child.stdin.write(f"{request}\n".encode())
            self._child.stdin.flush()
        line = self._child.stdout.readline()
        if not line.startswith((b"[", b'"')):
            self._fatal[request] = self._cause_of_death((line + self._child.stdout.read()).decode("latin-1"), seconds)
            self._stop()
            raise Stopped(self._fatal[request])
        if isinstance(reply := json.loads(line), str):
            raise Stopped(reply)
        return reply

    def _cause_of_death(self, last_words: str, seconds: int) -> str:
        file = self._load[0]
        name = Path(file).name.encode("ascii", "backslashreplace").decode()
        found = re.search(re.escape(name) + r'", line (\d+)', last_words)
        hung = last_words.startswith("Timeout")
        problem = f"it was still running after {seconds} s" if hung else "it ended its own process, or crashed"
        return str(Fault(file, int(found[1]) if found else None, problem))


def _end(child: "subprocess.Popen[bytes]") -> None:
    """Its input closes, so that it leaves in good order and its own files are written."""
    for pipe in (child.stdin, child.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()

    def reap() -> None:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_SECONDS_IN_A_WINDOW)
        child.kill()
        child.wait()

    if threading.main_thread().is_alive():
        threading.Thread(target=reap).start()
    else:  # Python is on its way out, and starts no more threads.
        reap()


_processes: weakref.WeakValueDictionary[tuple[str, str, str], _Process] = weakref.WeakValueDictionary()
