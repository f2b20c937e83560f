"""Writes runs to CSV files in the background."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from ..formats.errors import InputError
from ..formats.writing import replacing
from ..simulation.export import write_csv
from ..simulation.run import Replay
from .background import Job
from .notices import Notices


class Exports:
    def __init__(self, notices: Notices) -> None:
        self.jobs: list[Job] = []
        self._notices = notices

    def start(self, replay: Replay, path: Path) -> None:
        def exported(_: None) -> None:
            self._notices.tell(f"Exported {path}")

        holding = ExitStack()
        temporary = holding.enter_context(replacing(path))
        self.jobs.append(Job(f"Exporting {path.name}", exported, _export, replay, temporary, holding=holding))

    def attend(self) -> None:
        for job in [job for job in self.jobs if job.done]:
            self.jobs.remove(job)
            with self._notices.catching():
                job.finish()

    def finish(self, tell: Callable[[str], None]) -> None:
        """Waits for them all, unless the program is being interrupted."""
        if sys.exception() is not None:
            return
        for job in self.jobs:
            tell(f"gyroscene: {job.label}, before quitting. Ctrl+C drops it.")
            try:
                job.finish()
            except InputError as error:
                tell(f"gyroscene: {error}")


def _export(replay: Replay, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(replay.snapshots(), file)
