"""A time limit on a child process's replies, kept from outside because a frozen process cannot keep its own."""

import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_POLL_SECONDS = 0.25


class Watchdog:
    """A watchdog kills a process that overruns its limit, which ends any read or write that is waiting for it.

    One thread serves all the requests, since a timer for each would cost more than the engine's step.
    It counts its polls and does not read the clock, so time for which the whole app was suspended does not count.
    """

    def __init__(self) -> None:
        self.fired = False
        self._lock = threading.Lock()
        self._seconds_left: float | None = None

    def watch(self, child: subprocess.Popen[bytes]) -> None:
        threading.Thread(target=self._poll, args=(child,), daemon=True).start()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        with self._lock:
            self._seconds_left = seconds
        try:
            yield
        finally:
            with self._lock:
                self._seconds_left = None

    def _poll(self, child: subprocess.Popen[bytes]) -> None:
        while child.returncode is None:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if self._seconds_left is None:
                    continue
                self._seconds_left -= _POLL_SECONDS
                if self._seconds_left < 0:
                    self.fired = True
                    child.kill()
