"""Writes files atomically, and never over a file that was read as input."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError

_MOST_DESCRIPTORS = 256

unfinished: set[Path] = set()
"""The temporary files that are being written, so that they can be removed on an abrupt exit."""


def protect_inputs(path: Path | int, inputs: Iterable[Path]) -> None:
    """Raise `InputError` if a path or an open descriptor leads to one of the input files, even through a link."""
    for other in inputs:
        with suppress(OSError):
            if other.is_file() and os.path.samestat(os.stat(path), other.stat()):  # noqa: PTH116 (a path or a descriptor)
                name = "standard output" if isinstance(path, int) else path
                raise InputError(
                    f"{name}: this would overwrite {other.name}, which is being read. Choose another path."
                )


def _inherited_descriptor(path: Path) -> int | None:
    """Return the inherited descriptor that is open on this file, if any, as with `-o /dev/stdout >> log`."""
    for descriptor in range(1, _MOST_DESCRIPTORS):
        with suppress(OSError):
            if os.get_inheritable(descriptor) and os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
    return None


@contextmanager
def _temporary(folder: Path, suffix: str) -> Iterator[Path]:
    path = folder / f".gyroscene-{secrets.token_hex(4)}{suffix[:8]}"
    try:
        unfinished.add(path)
        path.touch(exist_ok=False)
        yield path
    finally:
        with suppress(OSError):
            path.unlink()
        unfinished.discard(path)


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a temporary file, which replaces `path` only if the block succeeds."""
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder. Name a file in it.")
        if path.exists() and not path.is_file():  # A device or a pipe is written to, never replaced.
            yield path
        elif path.exists() and (descriptor := _inherited_descriptor(path)):
            # The shell already has this file open, so the output is copied to its descriptor and replaces nothing.
            with _temporary(Path(tempfile.gettempdir()), path.suffix) as temporary:
                yield temporary
                with temporary.open("rb") as written, os.fdopen(os.dup(descriptor), "wb") as stream:
                    shutil.copyfileobj(written, stream)
        else:
            target = Path(os.path.realpath(path))  # A link is kept, and the file that it leads to is replaced.
            if target.exists() and not os.access(target, os.W_OK):
                raise InputError(f"{path}: the file is read-only. Choose another path.")
            with _temporary(target.parent, path.suffix) as temporary:
                yield temporary
                if target.exists():
                    shutil.copymode(target, temporary)
                temporary.replace(target)
    except BrokenPipeError:  # The reader stopped early, which is no fault of the path.
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write it ({error.strerror or error}). Choose another path.") from None


def write_bytes(path: Path, data: bytes) -> None:
    with atomic_write(path) as temporary, temporary.open("wb") as file:
        file.write(data)
        file.flush()
        if temporary.is_file():
            os.fsync(file.fileno())  # Otherwise a power cut can leave the new name on an empty file.


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.replace("\n", os.linesep).encode(errors="replace"))
