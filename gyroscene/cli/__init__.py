"""Runs the command line. This module imports little until it has taken charge of signals and streams."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

_INTERRUPTED = 130
# The imports make over 100,000 objects and no garbage. Collecting as they go would be a tenth of the start-up time.
_OBJECTS_BETWEEN_COLLECTIONS = 250_000
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, which by default is the program's own, and return its exit status."""
    # A signal that is ignored, as under nohup, stays so.
    old_handlers = {
        number: signal.signal(number, _interrupt) for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        _prepare_streams()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        for number, handler in old_handlers.items():
            # A program that is about to exit ignores further signals. A caller in Python gets its handlers back.
            signal.signal(number, signal.SIG_IGN if arguments is None else handler)


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Handle a signal by raising `KeyboardInterrupt`, or by exiting at once if a module is being imported.

    A library that is interrupted as it loads may abort, or report an ImportError instead.
    """
    while frame and "importlib._bootstrap" not in frame.f_code.co_filename:
        frame = frame.f_back
    if frame is None:
        raise KeyboardInterrupt
    # `os._exit` skips all tidying up, so any half-written files are removed here.
    for path in getattr(sys.modules.get("gyroscene.formats.writing"), "unfinished", ()):
        with suppress(OSError):
            path.unlink()
    os._exit(_INTERRUPTED)


def _prepare_streams() -> None:
    """Replace any closed standard stream, and make the output streams safe for Unicode.

    Writing to a closed standard error is ignored, and writing to a closed standard output fails.
    """
    for descriptor, name, mode in ((0, "stdin", os.O_RDONLY), (1, "stdout", os.O_RDONLY), (2, "stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            _redirect_to_null(descriptor, mode)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # Windows would write a pipe in a code page that has no ω. A terminal that lacks one prints ? and goes on.
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors="replace")


def _redirect_to_null(descriptor: int, mode: int = os.O_WRONLY) -> None:
    if (null := os.open(os.devnull, mode)) != descriptor:
        os.dup2(null, descriptor)
        os.close(null)


def _run(arguments: Sequence[str]) -> int:
    """Parse and run a command. Return 0, or 2 after reporting an error. A closed pipe does not count as an error."""
    from ..formats.errors import InputError
    from ..scene.consent import giving
    from .arguments import parse
    from .terminal import consent_of, say

    try:
        try:
            options = parse(arguments)
            with giving(consent_of(options)):
                options.command(options)
        finally:
            sys.stdout.flush()
    except InputError as error:
        say(str(error))
    except MemoryError:
        say("there is not enough memory for this. Try a smaller size, mesh or duration.")
    except OSError as error:
        _redirect_to_null(1)  # Python flushes once more on its way out, which would fail again.
        if isinstance(error, BrokenPipeError):
            return 0
        say(f"{error.filename or 'standard output'}: {error.strerror}.")
    else:
        return 0
    return 2
