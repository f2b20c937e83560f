"""Runs slow work in a child process. A thread would hold the interpreter's lock, and so stall the picture."""

import os
import pickle
import subprocess
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pkgutil import resolve_name
from time import monotonic
from typing import Any, TypeVar

from ..formats.errors import InputError
from ..formats.files import Stamps, track_reads
from ..processes.child import Connection
from ..processes.parent import ChildProcess, ProcessEnded
from ..scene import consent

_IDLE_ON_WINDOWS = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)

Item = TypeVar("Item")
_connections: list[Connection] = []  # In the child process, this holds the connection to the app.


class Job:
    """A job runs `work` in a child process. `finish` hands the result to `then`, or raises the work's InputError.

    Work may be named as "module:function", so that only the other process imports it.
    A `quiet` job shows no notice, and one done `low_priority` takes only the time that nothing else wants.
    Whatever `holding` holds, such as a temporary file, is released here and not in the other process,
    which gets no chance to tidy up when it is cancelled.
    """

    def __init__(
        self,
        label: str,
        then: Callable[[Any], None],
        work: Callable[..., object] | str,
        *arguments: object,
        quiet: bool = False,
        low_priority: bool = False,
        holding: ExitStack | None = None,
    ) -> None:
        self.label = label
        self.quiet = quiet
        self.low_priority = low_priority
        self.started = monotonic()
        self.percent: int | None = None  # The progress, if the work calls `report_progress`.
        self.reads: Stamps = {}  # The files that the work tried to read, even if it failed.
        self._then = then
        self._holding = holding or ExitStack()
        self._result: object = InputError(f"{label} failed, perhaps for lack of memory.")
        self._cancelled = False
        self._process: ChildProcess | None = None
        # The arguments are pickled here, and not on the thread, because the next frame may change them.
        request = pickle.dumps((label, work, arguments, low_priority, consent.given.get()))
        self._waiter = threading.Thread(target=self._run_in_child, args=(request,), daemon=True)
        self._waiter.start()

    def _run_in_child(self, request: bytes) -> None:
        """Start the child process, send it the request, and wait for the result. This runs on the job's thread.

        If the process dies, `_result` keeps the error that it began with.
        """
        priority = _IDLE_ON_WINDOWS if self.low_priority else 0
        with suppress(ProcessEnded, OSError):
            self._process = ChildProcess(serve, reply_format="pickle", creationflags=priority)
            with closing(self._process):
                if self._cancelled:  # The job was cancelled while its process was starting.
                    self._process.kill()
                reply = self._process.ask(request)
                # The child sends whole numbers for its progress, and then one pair for its result.
                while isinstance(reply, int):
                    self.percent = reply
                    reply = self._process.receive()
                self._result, self.reads = reply

    @property
    def done(self) -> bool:
        return not self._waiter.is_alive()

    def wait(self, seconds: float) -> None:
        self._waiter.join(seconds)

    def finish(self) -> None:
        """Wait until the job is done, and hand its result to `then`."""
        while not self.done:
            self.wait(0.1)  # On Windows an endless wait would not notice Ctrl+C.
        with self._holding:
            if isinstance(self._result, InputError):
                raise self._result
        self._then(self._result)

    def cancel(self, wait: bool = False) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()
        if wait:
            self.wait(5)
        with suppress(InputError), self._holding:
            raise InputError("cancelled")  # On an error, `replacing` discards its temporary file.


def report_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Yield the items, and report how many are done as the job's `percent`. This is a `Progress`."""
    reported = None
    for done, item in enumerate(items):
        if (percent := 100 * done // total) != reported:
            reported = percent
            for connection in _connections:
                connection.reply(percent)
        yield item


def serve(connection: Connection) -> None:
    """Do a job's work in the child process, and reply with its result and the files that it read."""
    _connections.append(connection)
    for request in connection.requests():
        label, work, arguments, low_priority, allowed = pickle.loads(request)
        if hasattr(os, "nice"):
            os.nice(19 if low_priority else 5)
        with track_reads() as reads, consent.giving(allowed):
            try:
                function = resolve_name(work) if isinstance(work, str) else work
                result = function(*arguments)
            except InputError as error:
                result = error
            except Exception as error:
                result = InputError(f"{label} failed: {type(error).__name__}: {error}")
        connection.reply((result, reads))
