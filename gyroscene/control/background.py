"""Slow work, done in another process. A thread would hold the interpreter, and the picture with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from ..formats.errors import InputError


class Job:
    """`finish` hands the result to `then`, or raises the work's InputError. A `quiet` job shows no notice."""

    def __init__(
        self,
        label: str,
        then: Callable[[Any], None],
        work: Callable[..., object],
        *arguments: object,
        quiet: bool = False,
    ) -> None:
        self.label, self.quiet, self.started = label, quiet, monotonic()
        self._then = then
        self._result: object = InputError(f"{label} failed, perhaps for lack of memory.")
        context = multiprocessing.get_context("spawn")
        receiver, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(sender, label, work, arguments), daemon=True)
        self._waiter = threading.Thread(target=self._wait, args=(receiver, sender), daemon=True)
        self._waiter.start()

    def _wait(self, receiver: Connection, sender: Connection) -> None:
        try:
            with receiver:
                with sender:
                    self._process.start()
                self._result = receiver.recv()
            self._process.join()
        except (EOFError, OSError):
            pass

    @property
    def done(self) -> bool:
        return not self._waiter.is_alive()

    def finish(self) -> None:
        if isinstance(self._result, InputError):
            raise self._result
        self._then(self._result)

    def cancel(self) -> None:
        if self._process.is_alive():
            self._process.terminate()


def _serve(sender: Connection, label: str, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Unwinding removes a half-written file.
    if hasattr(os, "nice"):
        os.nice(5)
    try:
        result = work(*arguments)
    except InputError as error:
        result = error
    except Exception as error:
        result = InputError(f"{label} failed: {type(error).__name__}: {error}")
    sender.send(result)
