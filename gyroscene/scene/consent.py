"""Tracks which Python files may run. Opening a file gives no consent: the speaker must give a flag or name the code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class Consent(NamedTuple):
    everything: bool = False
    files: frozenset[Path] = frozenset()

    def covers(self, path: Path) -> bool:
        return self.everything or path.absolute() in self.files

    def to(self, files: Iterable[Path]) -> "Consent":
        """Return this consent, extended to these files."""
        return self._replace(files=self.files | {file.absolute() for file in files})


NOTHING = Consent()
given: ContextVar[Consent] = ContextVar("consent", default=NOTHING)


@contextmanager
def giving(consent: Consent) -> Iterator[None]:
    """Put this consent in force while the block runs."""
    token = given.set(consent)
    try:
        yield
    finally:
        given.reset(token)
