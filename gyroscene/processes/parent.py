"""Starts a child process from the app, sends requests to the child, and ends the child."""

import json
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

from . import child
from .watchdog import Watchdog

# `multiprocessing` is avoided because it imports from the current folder, and would run a stray signal.py there.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[4:]; from {child.__name__} import main; main(*sys.argv[1:4])"
_GRACE_SECONDS = 1.0  # The watchdog waits this much longer than the child's own timer, which can say where it hung.


class ProcessEnded(Exception):
    """Raised when the child crashed, was killed or ran out of time.

    `traceback` is faulthandler's report, and may be empty.
    """

    def __init__(self, traceback: str, timed_out: bool) -> None:
        super().__init__(traceback)
        self.traceback = traceback
        self.timed_out = timed_out


class ChildProcess:
    """A child process that runs `serve`, a module-level function that answers requests.

    Requests are pickled. Replies are JSON, which is only ever data, unless a trusted child is told to pickle them.
    The child ends, with every process that it started, when nothing refers to this object or the app exits.
    """

    def __init__(
        self,
        serve: Callable[[child.Connection], None],
        reply_format: Literal["json", "pickle"] = "json",
        creationflags: int = 0,
    ) -> None:
        import_path = filter(None, sys.path)  # An empty entry means the current folder.
        command = [sys.executable, "-P", "-c", _PROGRAM, serve.__module__, serve.__name__, reply_format, *import_path]
        self._popen = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=creationflags
        )
        self._reply_format = reply_format
        self._ready = False
        self._watchdog = Watchdog(self._popen)
        self._finalizer = weakref.finalize(self, _close_in_background, self._popen)

    def ask(self, request: object, seconds: float | None = None) -> Any:
        """Send a request and return its first reply. Raises `ProcessEnded` if none comes, or none within `seconds`."""
        assert self._popen.stdin
        try:
            if not self._ready:  # Start-up is timed separately, so that it does not use up the grace period.
                self._watchdog.set_limit(seconds)
                self.receive()
                self._ready = True
            self._watchdog.set_limit(None if seconds is None else seconds + _GRACE_SECONDS)
            with suppress(OSError, ValueError):  # If the pipe is broken or closed, `receive` finds out why.
                pickle.dump((request, seconds), self._popen.stdin)
                self._popen.stdin.flush()
            return self.receive()
        finally:
            self._watchdog.set_limit(None)

    def receive(self) -> Any:
        """Return the child's next reply. Raises `ProcessEnded` if none comes."""
        replies = self._popen.stdout
        assert replies
        traceback = ""
        with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):  # The child may end in mid-reply.
            while line := replies.readline():
                if line == child.REPLY_HEADER:
                    return pickle.load(replies) if self._reply_format == "pickle" else json.loads(replies.readline())
                traceback += line.decode("latin-1")  # Any other line is from faulthandler.
        self.close()
        reported_timeout = any(line.startswith("Timeout") for line in traceback.splitlines())
        raise ProcessEnded(traceback, timed_out=reported_timeout or self._watchdog.fired)

    def kill(self) -> None:
        """Kill the child at once. Any thread may call this, and a thread that waits for a reply gets `ProcessEnded`."""
        self._popen.kill()

    def close(self) -> None:
        """Let the child exit in good order, and wait until it has gone."""
        if self._finalizer.detach():
            _close(self._popen)


def _close(popen: subprocess.Popen[bytes]) -> None:
    """Close the child's input, so that it exits and its files are written. Kill it if it lingers."""
    assert popen.stdin and popen.stdout
    with suppress(OSError):
        popen.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        popen.wait(child.SECONDS_TO_EXIT)
    popen.kill()
    popen.wait()
    popen.stdout.close()


def _close_in_background(popen: subprocess.Popen[bytes]) -> None:
    if threading.main_thread().is_alive():
        threading.Thread(target=_close, args=(popen,)).start()
    else:  # Python is on its way out, and starts no more threads.
        _close(popen)
