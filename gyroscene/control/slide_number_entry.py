"""Collects the digits of a slide's number as they are typed."""

from collections.abc import Callable

_SECONDS_FOR_ANOTHER_DIGIT = 0.9
_SECONDS_UNTIL_CLEARED = 5.0


class SlideNumberEntry:
    def __init__(self) -> None:
        self.typed = ""
        self._age = 0.0
        self._shortcut: Callable[[], object] | None = None

    def press(self, digit: str, shortcut: Callable[[], object] | None) -> None:
        """Add a digit. A digit is also a camera shortcut, which runs only if no other digit follows soon."""
        self._shortcut = None if self.typed and self._age < _SECONDS_FOR_ANOTHER_DIGIT else shortcut
        self.typed = self.typed[-3:] + digit
        self._age = 0.0

    def take(self) -> int | None:
        """Return the number that was typed, if any, and clear it."""
        typed = self.typed
        self.typed = ""
        self._shortcut = None
        return int(typed) if typed else None

    def tick(self, seconds: float) -> None:
        self._age += seconds
        if self._shortcut and self._age > _SECONDS_FOR_ANOTHER_DIGIT:
            self._shortcut()
            self._shortcut = None
        if self._age > _SECONDS_UNTIL_CLEARED:
            self.typed = ""
