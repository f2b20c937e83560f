"""Finds files, and reads them in whatever encoding they were saved."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from .errors import InputError, choose, shown

MEGABYTE = 1_000_000
Stamps = dict[Path, tuple[int, ...] | None]
"""The `file_signature` of each file at the time when the file was read."""

_reads: ContextVar[Stamps | None] = ContextVar("reads", default=None)
_PACKAGE = Path(__file__).resolve().parent.parent
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def assets(folder: str) -> Path:
    """Return the path of a bundled folder.

    A checkout keeps `models`, `shaders` and `web` at the top level, and a wheel keeps them in `bundled`.
    """
    inside = _PACKAGE / "bundled" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def bundled(folder: str) -> list[str]:
    """Return the names of the TOML files in a bundled folder, without their suffix."""
    return sorted(path.stem for path in assets(folder).glob("*.toml"))


def is_bundled(path: Path) -> bool:
    return _PACKAGE in path.resolve().parents


@cache
def _bundled_limbs() -> frozenset[str]:
    """Return the names of the bundled shapes that are only pieces of something, such as "limbs/puck"."""
    return frozenset(f"limbs/{path.stem}" for path in (assets("models") / "limbs").glob("*.toml"))


def is_path(reference: str) -> bool:
    """Return whether a reference is a path, and not the name of a bundled file."""
    return any(mark in reference for mark in "./\\") and reference not in _bundled_limbs()


def locate(reference: str, kind: str, folder: str, base: Path | None = None, where: str = "") -> Path:
    """Return the file that a reference names.

    A reference with a suffix or a slash is a path from `base`. Any other reference names a file in the bundled
    `folder`. `kind` and `where` word the error for an unknown name.
    """
    if is_path(reference):
        return user_path(reference, base)
    if folder == "models" and reference in _bundled_limbs():
        return assets(folder) / f"{reference}.toml"
    is_known = reference.strip().lower() in bundled(folder)
    # The user may have left the suffix off the name of a file of their own.
    if not is_known and os.path.isfile(user_path(f"{reference}.toml", base)):  # noqa: PTH113
        problem = f"no bundled {kind} is called {shown(reference)}. To use your own file, write {reference}.toml."
        raise InputError(f"{where}: {problem}" if where else problem)
    return assets(folder) / f"{choose(kind, reference, bundled(folder), where)}.toml"


def reference_to(path: Path, folder: str, base: Path | None) -> str:
    """Return how a file in `base` refers to this path, or the absolute path if there is no base.

    This undoes `locate`.
    """
    if path == assets(folder) / f"{path.stem}.toml":
        return path.stem
    if path == assets(folder) / "limbs" / f"{path.stem}.toml":
        return f"limbs/{path.stem}"
    if base is not None:
        with suppress(ValueError):  # Windows has no relative path between drives.
            return Path(os.path.relpath(path.absolute(), base.absolute())).as_posix()
    return path.absolute().as_posix()


def user_path(text: str, base: Path | None = None) -> Path:
    """Find a path as a user typed it, even with the slashes and the letter case of another system."""
    literal = (base or Path()) / os.path.expanduser(text.replace("\0", "?"))  # noqa: PTH111 (os.path never raises)
    if os.path.exists(literal):  # noqa: PTH110 (os.path never raises)
        return literal
    # Follow the path one part at a time, ignoring letter case wherever a part is not found as typed.
    found = base or Path()
    for part in Path(text.replace("\\", "/")).parts:
        with suppress(OSError, ValueError):
            if not (found / part).exists():
                part = next((name for name in os.listdir(found) if name.lower() == part.lower()), part)  # noqa: PTH208
        found /= part
    return found if os.path.exists(found) else literal  # noqa: PTH110


@contextmanager
def track_reads() -> Iterator[Stamps]:
    """Collect each file that the block tries to read, with the file's stamp at that time."""
    stamps = Stamps()
    token = _reads.set(stamps)
    try:
        yield stamps
    finally:
        _reads.reset(token)
        if (outer := _reads.get()) is not None:
            outer |= stamps


def note_read(path: Path) -> None:
    """Record a file in the enclosing `track_reads` block, if there is such a block."""
    if (reads := _reads.get()) is not None:
        reads.setdefault(path, file_signature(path))


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's contents. Raise `InputError` if the file cannot be read or has more than `limit` bytes."""
    note_read(path)
    too_big = InputError(f"{path}: the file is over the limit of {limit // MEGABYTE} MB.")
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder. Name a file in it.")
        if path.stat().st_size > limit:
            raise too_big
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}). Check the path.") from None
    if len(data) > limit:
        raise too_big
    return data


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings. Any other encoding gives no text."""
    text = data.decode("utf-8-sig", "replace")
    # Valid UTF-8 is never guessed at, because the library mistakes some, such as Greek, for Windows-1252.
    has_invalid_bytes = text.count("\ufffd") > data.count("\ufffd".encode())
    if "\0" in text or has_invalid_bytes:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best() or "")
    # Some DOS programs end a text file with Ctrl+Z.
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def file_signature(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever the file does, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
