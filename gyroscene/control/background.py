"""Slow work, done in another process. A thread would hold the interpreter, and the picture with it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pkgutil import resolve_name
from time import monotonic
from typing import IO, Any, TypeVar

from ..formats.errors import InputError
from ..formats.files import Stamps, noting_reads
from ..scene import consent

# Not multiprocessing, whose processes import from the current folder, and so would run a stray signal.py there.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_IDLE_ON_WINDOWS = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)

Item = TypeVar("Item")
_replies: list[IO[bytes]] = []  # In the other process, the way back.


class Job:
    """`finish` hands the result to `then`, or raises the work's InputError.

    Work may be named as "module:function", so that only the other process imports it.
    A `quiet` job shows no notice, and one done `idly` takes only the time that nothing else wants.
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
        idly: bool = False,
        holding: ExitStack | None = None,
    ) -> None:
        self.label = label
        self.quiet = quiet
        self.idly = idly
        self.started = monotonic()
        self.percent: int | None = None  # if the work tells it, by `reporting`
        self.reads: Stamps = {}  # the files that the work tried to read, even if it failed
        self._then = then
        self._holding = holding or ExitStack()
        self._result: object = InputError(f"{label} failed, perhaps for lack of memory.")
        self._cancelled = False
        self._process: subprocess.Popen[bytes] | None = None
        order = pickle.dumps((label, work, arguments, idly, consent.given.get()))  # here, before a frame changes it
        self._waiter = threading.Thread(target=self._wait, args=(order,), daemon=True)
        self._waiter.start()

    def _wait(self, order: bytes) -> None:
        program = [sys.executable, "-P", "-c", _PROGRAM, *filter(None, sys.path)]
        priority = _IDLE_ON_WINDOWS if self.idly else 0
        with (
            suppress(EOFError, OSError, pickle.UnpicklingError),
            subprocess.Popen(
                program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=priority
            ) as self._process,
        ):
            assert self._process.stdin and self._process.stdout
            if self._cancelled:  # while it was starting
                self._process.kill()
            self._process.stdin.write(order)
            self._process.stdin.flush()
            while isinstance(reply := pickle.load(self._process.stdout), int):
                self.percent = reply
            self._result, self.reads = reply

    @property
    def done(self) -> bool:
        return not self._waiter.is_alive()

    def wait(self, seconds: float) -> None:
        self._waiter.join(seconds)

    def finish(self) -> None:
        """It waits, if the job is not done."""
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


def reporting(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """A `Progress` for a job's work, which sets the job's `percent`."""
    told = None
    for done, item in enumerate(items):
        if (percent := 100 * done // total) != told:
            told = percent
            for reply in _replies:
                pickle.dump(percent, reply)
                reply.flush()
        yield item


def serve() -> None:
    """Does one job, in the other process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.dup(1)
    os.dup2(2, 1)  # What a library prints must not land in the reply.
    with suppress(EOFError, BrokenPipeError), os.fdopen(replies, "wb") as reply:
        label, work, arguments, idly, allowed = pickle.load(sys.stdin.buffer)
        _replies.append(reply)
        if hasattr(os, "nice"):
            os.nice(19 if idly else 5)
        with noting_reads() as reads, consent.giving(allowed):
            try:
                result = (resolve_name(work) if isinstance(work, str) else work)(*arguments)
            except InputError as error:
                result = error
            except Exception as error:
                result = InputError(f"{label} failed: {type(error).__name__}: {error}")
        pickle.dump((result, reads), reply)
