"""Notices when the files behind a scene or a talk are saved."""

from collections.abc import Iterable
from pathlib import Path
from time import monotonic

from ..formats.files import Stamps, file_signature

_SECONDS_BETWEEN_LOOKS = 0.25


class Watcher:
    def __init__(self, files: Iterable[Path]) -> None:
        self._taken: Stamps = {file: file_signature(file) for file in files}  # Each file's stamp when it was last read.
        self._seen = dict(self._taken)
        self._polled_at = monotonic()

    def follow(self, files: Iterable[Path], reads: Stamps, forget: bool) -> None:
        """Watch these files, and all that a reload tried to read, since a missing file may yet be created.

        With `forget`, stop watching any other file.
        """
        stamps = {file: self._taken[file] if file in self._taken else file_signature(file) for file in files}
        self._taken = ({} if forget else self._taken) | stamps | reads

    def ignore(self, path: Path) -> None:
        """Note that this program saved the file, so that the save does not count as an edit."""
        self._taken |= {file: now for file in self._taken if (now := file_signature(file)) == file_signature(path)}

    def saved(self) -> set[Path]:
        """Return the files that have changed and then held still.

        Editors save by deleting and renaming, so a file that is missing does not count as changed.
        """
        if monotonic() - self._polled_at < _SECONDS_BETWEEN_LOOKS:
            return set()
        before = self._seen
        self._seen = {file: file_signature(file) for file in self._taken}
        self._polled_at = monotonic()
        changed = {file for file, now in self._seen.items() if now and now != self._taken[file]}
        if before != self._seen or not changed:
            return set()
        self._taken = dict(self._seen)
        return changed
