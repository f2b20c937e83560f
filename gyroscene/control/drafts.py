"""Keeps the unsaved edits of a talk in a draft. Each window has its own draft file, in the settings folder.

A draft is the talk's plain text. Its name says which talk it is of, and which version of that file it began from.
A window holds a lock on its drafts, which ends with its process, so a draft that is not locked was left behind.
"""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from glob import escape
from hashlib import blake2b
from itertools import count
from pathlib import Path

from ..formats.errors import InputError
from ..formats.table import read_toml
from ..formats.writing import write_bytes, write_text
from .settings import settings_folder

_DIGESTS_IN_A_NAME = re.compile(r"-[0-9a-f]{12}(-[0-9a-f]{12}-[0-9a-f]{8})?$")


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=6).hexdigest()


def _version(text: str) -> str:
    return _digest(text.encode(errors="replace"))


def _prefix(talk: Path) -> str:
    """Return how the names of this talk's drafts begin. Release 1.1.0 used this as its one draft's whole name."""
    return f"{talk.stem[:40]}-{_digest(bytes(talk.resolve()))}"


def drafts_of(talk: Path) -> list[Path]:
    """Return the paths of all this talk's drafts, including those that another window holds."""
    return sorted((settings_folder() / "drafts").glob(f"{escape(_prefix(talk))}*.toml"))


class Draft:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self.path = path
        self.written_at = datetime.now()
        self.problem = ""  # The reason why the draft did not open.
        self._lock = FileLock(settings_folder() / "locks" / f"{path.stem}.lock", timeout=0)

    @classmethod
    def new(cls, talk: Path, base: str) -> "Draft":
        name = f"{_prefix(talk)}-{_version(base)}-{secrets.token_hex(4)}.toml"
        return cls(settings_folder() / "drafts" / name)

    @property
    def talk_name(self) -> str:
        """Return the name that the talk's file had when this draft was written, without its suffix."""
        return _DIGESTS_IN_A_NAME.sub("", self.path.stem)

    def belongs_to(self, talk: Path) -> bool:
        return self.path.name.startswith(_prefix(talk))

    def began_from(self, base: str) -> bool:
        """Return whether the draft's edits began from this text of the talk's file."""
        return f"-{_version(base)}-" in self.path.name

    def claim(self) -> bool:
        """Lock the draft for this window. Return False if another window holds it."""
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except OSError:
            pass  # Where nothing can be locked, a draft is still better offered than hidden.
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def read(self) -> str:
        return read_toml(self.path)

    def write(self, text: str) -> None:
        self.claim()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_text(self.path, text)
        except (OSError, InputError):
            raise InputError(
                f"No draft can be written in {self.path.parent}, so these edits are only in this window. "
                "Make room on the disk, or save the talk elsewhere."
            ) from None

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def claim_abandoned_drafts(paths: Iterable[Path]) -> list[Draft]:
    """Lock and return those of these drafts that no window holds, with the newest first."""
    abandoned = []
    for draft in map(Draft, paths):
        with suppress(OSError):  # The draft's window may have just saved the talk and removed the draft.
            if draft.claim():
                draft.written_at = datetime.fromtimestamp(draft.path.stat().st_mtime)
                abandoned.append(draft)
    return sorted(abandoned, key=lambda draft: draft.written_at, reverse=True)


def write_kept_copy(data: bytes, name: str, folder: Path | None = None) -> Path:
    """Write a version of a talk under a name that is free, and return its path. By default it goes in the settings."""
    folder = folder or settings_folder() / "kept"
    with suppress(OSError):  # If the folder cannot be made, the write below says why.
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{name}-kept-{number}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists())
    write_bytes(path, data)
    return path
