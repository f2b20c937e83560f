"""Queues changes until the next update, so that nothing changes while a frame is being drawn."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


class Edits:
    def __init__(self) -> None:
        self._waiting: list[Callable[[], object]] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, change: Callable[Arguments, object], *arguments: Arguments.args, **options: Arguments.kwargs) -> None:
        self._waiting.append(partial(change, *arguments, **options))

    def take(self) -> list[Callable[[], object]]:
        taken = self._waiting
        self._waiting = []
        return taken
