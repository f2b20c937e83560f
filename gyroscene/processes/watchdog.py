"""Enforces a child's time limit from outside, because a frozen process cannot enforce its own."""

import subprocess
import threading
import time

_POLL_SECONDS = 0.25


class Watchdog:
    """Kills a process that overruns its time limit, which also ends any read or write that is waiting on the process.

    One thread serves all the requests, since a timer for each would cost more than an engine's step.
    The thread counts its polls and does not read the clock, so time for which the app was suspended does not count.
    """

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.fired = False
        self._lock = threading.Lock()
        self._seconds_left: float | None = None
        threading.Thread(target=self._poll, args=(process,), daemon=True).start()

    def set_limit(self, seconds: float | None) -> None:
        """Start counting down from `seconds`, or stop counting if that is None."""
        with self._lock:
            self._seconds_left = seconds

    def _poll(self, process: subprocess.Popen[bytes]) -> None:
        while process.returncode is None:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if self._seconds_left is None:
                    continue
                self._seconds_left -= _POLL_SECONDS
                if self._seconds_left < 0:
                    self.fired = True
                    process.kill()
