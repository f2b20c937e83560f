"""Writes to the terminal behind the window. Another thread does that, since Ctrl+S or a selection can block it."""

import logging
import os
import re
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue

_MOST_WAITING = 1000


class Console:
    def __init__(self) -> None:
        self._waiting: Queue[str | None] = Queue(_MOST_WAITING)
        self._thread: threading.Thread | None = None

    def tell(self, text: str) -> None:
        """Queue a line for the terminal, without the control characters that a terminal would obey."""
        if self._thread is None:
            self._thread = threading.Thread(target=self._write, daemon=True)
            self._thread.start()
        with suppress(Full):
            self._waiting.put_nowait(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text))

    def _write(self) -> None:
        # This avoids sys.stderr, whose lock Python needs as it exits. If the terminal has gone, the text is dropped.
        with suppress(OSError), os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace") as stream:
            while (text := self._waiting.get()) is not None:
                print(text, file=stream, flush=True)

    def close(self) -> None:
        if self._thread:
            with suppress(Full):
                self._waiting.put_nowait(None)
            self._thread.join(0.5)


class ErrorLog(logging.Handler):
    """This handler sends unexpected errors to the terminal, and to a file if one can be written."""

    def __init__(self, console: Console, path: Path) -> None:
        super().__init__()
        self._console = console
        self._path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        text = self.format(record)
        self._console.tell(text)
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8", errors="replace") as file:
                print(text, file=file)
