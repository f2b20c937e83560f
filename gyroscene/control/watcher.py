"""Notices when the files behind a scene or a talk are saved."""

from pathlib import Path
from time import monotonic

from ..formats.files import stamp

_SECONDS_BETWEEN_LOOKS = 0.4


class Watcher:
    def __init__(self, files: tuple[Path, ...]) -> None:
        self._stamps = {file: stamp(file) for file in files}
        self._looked_at = monotonic()

    def follow(self, files: tuple[Path, ...]) -> None:
        """Old stamps stay, so that an edit saved during a reload is not missed."""
        self._stamps = {file: self._stamps.get(file) or stamp(file) for file in files}

    def look(self) -> bool:
        """Whether any was saved since the last look. Editors save by deleting and renaming, so a gap is no edit."""
        before, self._stamps = self._stamps, {file: stamp(file) for file in self._stamps}
        self._looked_at = monotonic()
        return any(now and now != before[file] for file, now in self._stamps.items())

    @property
    def due(self) -> bool:
        return monotonic() - self._looked_at > _SECONDS_BETWEEN_LOOKS
