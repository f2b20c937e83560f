"""Runs in a child process, where it reads requests, writes replies and enforces time limits."""

import faulthandler
import json
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import IO, Any

from .process_group import lead_process_group

SECONDS_TO_EXIT = 2
# This line comes before each reply. Other lines are faulthandler's, which on Windows also reports harmless exceptions.
REPLY_HEADER = b"reply\n"


class Connection:
    """The child's end of the two pipes to the parent."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], reply_format: str) -> None:
        self._requests = requests
        self._replies = replies
        self._reply_format = reply_format

    def requests(self) -> Iterator[Any]:
        """Yield requests until the parent closes the pipe. A late reply ends this process with a traceback.

        Each request comes with a time limit in seconds, or None. The timer starts here, and `reply` cancels it.
        """
        self.reply(None)  # This tells the parent that start-up is over.
        while True:
            try:
                request, seconds = pickle.load(self._requests)
            except EOFError:
                return
            if seconds is not None:
                faulthandler.dump_traceback_later(seconds, file=self._replies, exit=True)
            yield request

    def reply(self, value: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._replies.write(b"\n" + REPLY_HEADER)
        if self._reply_format == "pickle":
            pickle.dump(value, self._replies)
        else:
            self._replies.write(f"{json.dumps(value)}\n".encode())
        self._replies.flush()


def main(module: str, function: str, reply_format: str) -> None:
    """Set this process up as a child, and call the named function with its `Connection`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl+C ends.
    lead_process_group()
    del sys.argv[1:]  # A user's file may parse its command line.

    # The pipes move off the standard streams, so that a stray print lands neither in a reply nor in a CSV.
    devnull = os.open(os.devnull, os.O_RDWR)
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(devnull, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    faulthandler.enable(replies)
    serve = getattr(import_module(module), function)
    try:
        serve(Connection(requests, replies, reply_format))
    except BrokenPipeError:  # The parent has gone.
        os._exit(0)
    finally:
        # Open files get written on the way out, but a leftover thread cannot keep the process alive.
        faulthandler.dump_traceback_later(SECONDS_TO_EXIT, file=devnull, exit=True)
