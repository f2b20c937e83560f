"""Finds files, and reads them in whatever encoding they were saved."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from .errors import InputError, choose

MEGABYTE = 1_000_000
Stamps = dict[Path, tuple[int, ...] | None]

_reads: ContextVar[Stamps | None] = ContextVar("reads", default=None)
_PACKAGE = Path(__file__).resolve().parent.parent
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def assets(folder: str) -> Path:
    """Return the path of a bundled folder.

    A checkout keeps `models`, `shaders` and `web` at its top level, and a wheel keeps them with the rest.
    """
    inside = _PACKAGE / "bundled" / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def bundled(folder: str) -> list[str]:
    return sorted(path.stem for path in assets(folder).glob("*.toml"))


def is_bundled(path: Path) -> bool:
    return _PACKAGE in path.resolve().parents


@cache
def _bundled_limbs() -> frozenset[str]:
    """Return the names of the bundled shapes that are only pieces of something, such as "limbs/puck"."""
    return frozenset(f"limbs/{path.stem}" for path in (assets("models") / "limbs").glob("*.toml"))


def is_path(reference: str) -> bool:
    return any(mark in reference for mark in "./\\") and reference not in _bundled_limbs()


def locate(reference: str, kind: str, folder: str, base: Path | None = None, where: str = "") -> Path:
    """Return the file that a reference names: a path if it has a suffix or a slash, and otherwise a bundled name."""
    if is_path(reference):
        return user_path(reference, base)
    if folder == "models" and reference in _bundled_limbs():
        return assets(folder) / f"{reference}.toml"
    return assets(folder) / f"{choose(kind, reference, bundled(folder), where)}.toml"


def reference_to(path: Path, folder: str, base: Path | None) -> str:
    """Return how a file in `base` names this path, or the whole path with no base. This undoes `locate`."""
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
    literal = (base or Path()) / os.path.expanduser(text.replace("\0", "?"))  # noqa: PTH111 (it never raises)
    if os.path.exists(literal):  # noqa: PTH110 (nor does this)
        return literal
    found = base or Path()
    for part in Path(text.replace("\\", "/")).parts:
        with suppress(OSError, ValueError):
            if not (found / part).exists():
                part = next((name for name in os.listdir(found) if name.lower() == part.lower()), part)  # noqa: PTH208
        found /= part
    return found if os.path.exists(found) else literal  # noqa: PTH110


@contextmanager
def noting_reads() -> Iterator[Stamps]:
    """Collect each file that the block tries to read, with its stamp at the time."""
    token = _reads.set(stamps := Stamps())
    try:
        yield stamps
    finally:
        _reads.reset(token)
        if (outer := _reads.get()) is not None:
            outer |= stamps


def note_read(path: Path) -> None:
    if (reads := _reads.get()) is not None:
        reads.setdefault(path, stamp(path))


def read_bytes(path: Path, limit: int) -> bytes:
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
    # Valid UTF-8 is never guessed at: the library takes some of it, such as a talk full of Greek, for Windows-1252.
    if "\0" in text or text.count("\ufffd") > data.count("\ufffd".encode()):
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best() or "")
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def stamp(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever the file does, or None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
