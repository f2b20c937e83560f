"""The command line. It imports little until it has taken charge of signals and streams."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # At Python's own 700, looking for garbage is a tenth of the start.
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def main(arguments: Sequence[str] | None = None) -> int:
    # A signal that is ignored, as under nohup, stays so.
    before = {
        number: signal.signal(number, _interrupt) for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        _prepare_streams()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        return _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if arguments is None else handler)  # The work is over.


def _interrupt(_: int, frame: FrameType | None) -> None:
    """A library that is interrupted as it loads may abort, or call it an ImportError, so then we leave at once."""
    while frame and "importlib._bootstrap" not in frame.f_code.co_filename:
        frame = frame.f_back
    if frame is None:
        raise KeyboardInterrupt
    for path in getattr(sys.modules.get("gyroscene.formats.writing"), "unfinished", ()):
        with suppress(OSError):
            path.unlink()
    os._exit(_INTERRUPTED)


def _prepare_streams() -> None:
    """A closed standard error swallows what it is told, and a closed standard output refuses it."""
    for descriptor, name, mode in ((0, "stdin", os.O_RDONLY), (1, "stdout", os.O_RDONLY), (2, "stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            _lead_nowhere(descriptor, mode)
            setattr(sys, name, os.fdopen(descriptor, "w" if descriptor else "r", closefd=False))
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # Windows would write a pipe in a code page that has no ω. A terminal that lacks one prints ? and goes on.
            as_it_is = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if as_it_is else "utf-8", errors="replace")


def _lead_nowhere(descriptor: int, mode: int = os.O_WRONLY) -> None:
    if (nowhere := os.open(os.devnull, mode)) != descriptor:
        os.dup2(nowhere, descriptor)
        os.close(nowhere)


def _run(arguments: Sequence[str]) -> int:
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
        _lead_nowhere(1)  # Python flushes once more on its way out, which would fail again.
        if isinstance(error, BrokenPipeError):
            return 0
        say(f"{error.filename or 'standard output'}: {error.strerror}.")
    else:
        return 0
    return 2
