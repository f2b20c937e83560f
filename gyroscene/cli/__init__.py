"""The command line."""

import os
import signal
import sys
from collections.abc import Sequence

from ..formats.errors import InputError
from .arguments import parse


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console that lacks ω prints a ? and goes on.
            stream.reconfigure(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        options.command(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"gyroscene: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes once more on its way out, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"gyroscene: {error.filename or 'standard output'}: {error.strerror}.", file=sys.stderr)
            return 2
    return 0
