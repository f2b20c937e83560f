"""Which Python may run. Opening a file gives no consent: only the speaker does, by a flag or by naming the code."""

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
        return self._replace(files=self.files | {file.absolute() for file in files})


NOTHING = Consent()
given: ContextVar[Consent] = ContextVar("consent", default=NOTHING)


@contextmanager
def giving(consent: Consent) -> Iterator[None]:
    token = given.set(consent)
    try:
        yield
    finally:
        given.reset(token)
