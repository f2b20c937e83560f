"""Runs a user's file in a child process, so that a crash or a hang stops only that file's lanes."""

import json
import re
import threading
from pathlib import Path
from typing import Any

from ..physics.problem import Stopped
from ..processes.parent import ChildProcess, ProcessEnded
from . import worker
from .worker import Fault

SECONDS_TO_START = 30
"""The time allowed for loading the file, and again for the first call, in which Numba and JAX compile."""


class ModelProcess:
    """The child process that runs a user's model.

    The process starts at the first call and again after a crash, and ends when nothing refers to this object.
    """

    def __init__(self, path: Path, function: str, text: str) -> None:
        self._path = path
        self._load_request = (str(path), function, text)
        self._lock = threading.Lock()
        self._child: ChildProcess | None = None
        self._load_problem: str | None = None
        # The reason why each fatal request ended the process, so that a replay need not wait for the same endless loop.
        self._fatal_requests: dict[str, str] = {}

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def call(self, seconds: float, arguments: tuple[Any, ...]) -> Any:
        """Call the user's function and return its result. Raises `Stopped` on a fault, a crash or a hang.

        `seconds` is the time limit, and `arguments` are those of `StepCaller.__call__` in the child.
        """
        request = json.dumps(arguments)
        with self._lock:
            if request in self._fatal_requests:
                raise Stopped(self._fatal_requests[request])
            if not self._child:
                self._start()
                seconds = SECONDS_TO_START  # The first call may have to compile the function.
            try:
                return self._ask(seconds, arguments)
            except Stopped as reason:
                if not self._child:  # `_ask` clears this when the process dies.
                    self._fatal_requests[request] = str(reason)
                raise

    def _start(self) -> None:
        """Start the process and load the user's file. A file that failed to load is not tried again."""
        if self._load_problem:
            raise Stopped(self._load_problem)
        # Replies are JSON, because unpickling a reply could run the user's code in this process.
        self._child = ChildProcess(worker.serve, reply_format="json")
        try:
            self._ask(SECONDS_TO_START, self._load_request)
        except Stopped as reason:
            self._load_problem = str(reason)
            self._child = None
            raise

    def _ask(self, seconds: float, arguments: tuple[Any, ...]) -> Any:
        """Send a request and return the reply. Raise `Stopped` if the process dies, or replies with a fault's text."""
        assert self._child
        try:
            reply = self._child.ask(arguments, seconds)
        except ProcessEnded as ended:
            self._child = None
            raise Stopped(self._cause_of_death(ended, seconds)) from None
        if isinstance(reply, str):
            raise Stopped(reply)
        return reply

    def _cause_of_death(self, ended: ProcessEnded, seconds: float) -> str:
        """Return a message on why the process ended, with the line of the user's file if the traceback shows it."""
        # faulthandler escapes any character of a file's name that is not ASCII.
        name = self._path.name.encode("ascii", "backslashreplace").decode()
        found = re.search(re.escape(name) + r'", line (\d+)', ended.traceback)
        line = int(found[1]) if found else None
        if ended.timed_out:
            return str(Fault(str(self._path), line, f"it was still running after {seconds:g} s"))
        return str(Fault(str(self._path), line, "it ended its own process, or crashed"))
