"""Slow work, done in another process. A thread would hold the interpreter, and the picture with it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from ..formats.errors import InputError
from ..formats.files import Stamps, noting_reads
from ..scene import consent


class Job:
    """`finish` hands the result to `then`, or raises the work's InputError. A `quiet` job shows no notice,
    and one done `idly` takes only the time that nothing else wants.

    Whatever `holding` holds, such as a temporary file, is released here and not in the other process,
    which on Windows gets no chance to tidy up when it is cancelled.
    """

    def __init__(
        self,
        label: str,
        then: Callable[[Any], None],
        work: Callable[..., object],
        *arguments: object,
        quiet: bool = False,
        idly: bool = False,
        holding: ExitStack | None = None,
    ) -> None:
        self.label, self.quiet, self.started = label, quiet, monotonic()
        self.reads: Stamps = {}  # the files that the work tried to read, even if it failed
        self._then, self._holding = then, holding or ExitStack()
        self._result: object = InputError(f"{label} failed, perhaps for lack of memory.")
        self._cancelled = threading.Event()
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_serve, args=(sender, label, work, arguments, idly, consent.given.get()), daemon=True
        )
        self._waiter = threading.Thread(target=self._wait, args=(receiver, sender), daemon=True)
        self._waiter.start()

    def _wait(self, receiver: Connection, sender: Connection) -> None:
        with suppress(EOFError, OSError), receiver:
            with sender:
                self._process.start()
            if self._cancelled.is_set():  # while it was starting
                self._process.terminate()
            self._result, self.reads = receiver.recv()
        if self._process.pid:
            self._process.join()

    @property
    def done(self) -> bool:
        return not self._waiter.is_alive()

    def finish(self) -> None:
        """It waits, if the job is not done."""
        while not self.done:
            self._waiter.join(0.1)  # On Windows an endless wait would not notice Ctrl+C.
        with self._holding:
            if isinstance(self._result, InputError):
                raise self._result
        self._then(self._result)

    def cancel(self, wait: bool = False) -> None:
        self._cancelled.set()
        if self._process.pid and not self.done:
            self._process.terminate()
        if wait:
            self._waiter.join(5)
        with suppress(InputError), self._holding:
            raise InputError("cancelled")  # On an error, `replacing` discards its temporary file.


def _serve(
    sender: Connection,
    label: str,
    work: Callable[..., object],
    arguments: tuple[object, ...],
    idly: bool,
    allowed: consent.Consent,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19 if idly else 5)
    with noting_reads() as reads, consent.giving(allowed):
        try:
            result = work(*arguments)
        except InputError as error:
            result = error
        except Exception as error:
            result = InputError(f"{label} failed: {type(error).__name__}: {error}")
    sender.send((result, reads))
