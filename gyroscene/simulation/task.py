"""Does work that may be slow, such as a user's code, on another thread, so that the picture never waits long for it."""

import sys
import threading
import weakref
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from math import inf
from queue import SimpleQueue
from typing import Generic, TypeVar

from ..physics.problem import abandoned

Result = TypeVar("Result")


@dataclass
class _Outcome(Generic[Result]):
    """This is all that a task shares with its thread, so that the task itself can be dropped while its work runs."""

    results: list[Result] = field(default_factory=list)  # The list is empty until the work has returned.
    error: Exception | None = None
    finished: threading.Event = field(default_factory=threading.Event)
    dropped: threading.Event = field(default_factory=threading.Event)

    def run(self, work: Callable[[], Result]) -> None:
        abandoned.set(self.dropped)
        try:
            self.results.append(work())
        except Exception as error:
            self.error = error


class _Worker:
    """A worker is a thread that is used again and again, since starting one takes as long as a cheap step.

    It is a daemon, unlike an executor's threads, so that a model which hangs cannot hold up quitting.
    """

    def __init__(self) -> None:
        self.jobs: SimpleQueue[tuple[Callable[[], None], threading.Event]] = SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        while True:
            job, finished = self.jobs.get()
            job()
            del job  # An idle worker must not keep the last job's lanes in memory.
            _idle_workers.append(self)
            finished.set()


_idle_workers: list[_Worker] = []


def _take_a_worker() -> _Worker:
    try:
        return _idle_workers.pop()
    except IndexError:
        return _Worker()


class Task(Generic[Result]):
    """A task starts its work at once. If the task is dropped, a long step of physics notices, and gives up."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._outcome: _Outcome[Result] = _Outcome()
        weakref.finalize(self, self._outcome.dropped.set)
        job = partial(copy_context().run, self._outcome.run, work)
        if sys.platform == "emscripten":  # A web page has no threads, and its picture is not drawn on this one.
            job()
            self._outcome.finished.set()
        else:
            _take_a_worker().jobs.put((job, self._outcome.finished))

    def done(self, within: float = 0.0) -> bool:
        """Return whether the work has ended, after waiting at most `within` seconds."""
        return self._outcome.finished.wait(None if within == inf else max(within, 0.0))

    def result(self) -> Result:
        """Wait for the work to end, and return its result or raise its error."""
        self._outcome.finished.wait()
        if self._outcome.error:
            raise self._outcome.error
        return self._outcome.results[0]
