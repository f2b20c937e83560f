"""A slide's number, as it is typed. A digit is also a view, so that waits to see whether more is coming."""

from collections.abc import Callable

_PATIENCE = 0.9
_MEMORY = 5.0


class SlideNumberEntry:
    def __init__(self) -> None:
        self.typed = ""
        self._age = 0.0
        self._or_else: Callable[[], object] | None = None

    def press(self, digit: str, or_else: Callable[[], object] | None) -> None:
        self._or_else = None if self.typed and self._age < _PATIENCE else or_else
        self.typed = self.typed[-3:] + digit
        self._age = 0.0

    def take(self) -> int | None:
        typed = self.typed
        self.typed = ""
        self._or_else = None
        return int(typed) if typed else None

    def tick(self, seconds: float) -> None:
        self._age += seconds
        if self._or_else and self._age > _PATIENCE:
            self._or_else()
            self._or_else = None
        if self._age > _MEMORY:
            self.typed = ""
