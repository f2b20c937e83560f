"""Work that calls a user's code, done on another thread so that the picture never waits long for it."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Task(Generic[Result]):
    """Its thread is a daemon, unlike an executor's, so that a model which hangs cannot hold up quitting."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._future: Future[Result] = Future()
        self._thread = threading.Thread(target=self._do, args=(work,), daemon=True)
        if sys.platform == "emscripten":  # A web page has no threads, and its picture is not drawn on this one.
            self._thread.run()
        else:
            self._thread.start()

    def _do(self, work: Callable[[], Result]) -> None:
        try:
            self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    def done(self, within: float = 0.0) -> bool:
        """Whether it has ended, after waiting at most so many seconds."""
        if not self._future.done():
            self._thread.join(None if within == inf else max(within, 0.0))
        return self._future.done()

    def result(self) -> Result:
        return self._future.result()
