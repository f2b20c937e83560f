"""Work that may be slow, such as a user's code, done on another thread so that the picture never waits long for it."""

import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from math import inf
from typing import Generic, TypeVar

from ..physics.problem import abandoned

Result = TypeVar("Result")


def _do(work: Callable[[], Result], future: Future[Result], dropped: threading.Event) -> None:
    abandoned.set(dropped)
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)


class Task(Generic[Result]):
    """A task's thread is a daemon, unlike an executor's, so that a model which hangs cannot hold up quitting."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._future: Future[Result] = Future()
        dropped = threading.Event()
        weakref.finalize(self, dropped.set)
        self._thread = threading.Thread(target=copy_context().run, args=(_do, work, self._future, dropped), daemon=True)
        if sys.platform == "emscripten":  # A web page has no threads, and its picture is not drawn on this one.
            self._thread.run()
        else:
            self._thread.start()

    def done(self, within: float = 0.0) -> bool:
        """Return whether the work has ended, after waiting at most `within` seconds."""
        if not self._future.done():
            self._thread.join(None if within == inf else max(within, 0.0))
        return self._future.done()

    def result(self) -> Result:
        return self._future.result()
