"""Holds the short messages that appear over the picture for a while, without interrupting a talk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..formats.errors import InputError

_MOST_SHOWN = 3
_LEAST_SECONDS = 3
_MOST_SECONDS = 12
_CHARACTERS_READ_IN_A_SECOND = 18


@dataclass
class Notice:
    text: str
    is_problem: bool
    seconds_left: float


@dataclass
class Notices:
    shown: list[Notice] = field(default_factory=list)

    def tell(self, text: str, is_problem: bool = False) -> None:
        others = [notice for notice in self.shown if notice.text != text]
        seconds = min(_LEAST_SECONDS + len(text) / _CHARACTERS_READ_IN_A_SECOND, _MOST_SECONDS)
        self.shown = [*others, Notice(text, is_problem, seconds)][-_MOST_SHOWN:]

    def warn(self, text: str) -> None:
        self.tell(text, is_problem=True)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Show any InputError that the block raises as a warning, and carry on."""
        try:
            yield
        except InputError as error:
            self.warn(str(error))

    def age(self, seconds: float) -> None:
        for notice in self.shown:
            notice.seconds_left -= seconds
        self.shown = [notice for notice in self.shown if notice.seconds_left > 0]
