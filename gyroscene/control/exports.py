"""Writes pictures, videos, handouts, decks and CSV files in the background."""

import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from ..formats.errors import InputError
from ..formats.writing import atomic_write
from .background import Job
from .export_formats import ExportFormat, ExportOptions
from .notices import Notices
from .workspace_copy import WorkspaceCopy


class Exports:
    def __init__(self, notices: Notices) -> None:
        self.jobs: dict[Path, Job] = {}
        self._notices = notices
        self._percents: list[int | None] = []

    def start(self, format: ExportFormat, copy: WorkspaceCopy, path: Path, options: ExportOptions) -> None:
        """Start a job that writes the copied workspace to this path. The file appears only when it is complete."""

        def exported(_: None) -> None:
            self._notices.tell(f"Exported {path}")

        if path in self.jobs:
            raise InputError(f"{path.name} is still being exported. Stop that first, or choose another name.")
        with ExitStack() as holding:
            temporary = holding.enter_context(atomic_write(path))
            scratch = holding.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            work = ("gyroscene.app.exporting:export", format, copy, options, path, Path(scratch), temporary)
            # `pop_all` hands the temporary file and folder to the job, which releases them when it ends.
            self.jobs[path] = Job(
                f"Exporting {path.name}", exported, *work, low_priority=True, holding=holding.pop_all()
            )

    def stop(self, path: Path) -> None:
        if job := self.jobs.pop(path, None):
            job.cancel(wait=True)
            self._notices.tell(f"{path.name} was not exported.")

    def poll(self) -> bool:
        """Finish the exports that are done, and return whether any progress needs drawing.

        A window that redrew all the while would take the export's time.
        """
        for path in [path for path, job in self.jobs.items() if job.done]:
            with self._notices.catching():
                self.jobs.pop(path).finish()
        before = self._percents
        self._percents = [job.percent for job in self.jobs.values()]
        return self._percents != before

    def finish(self, tell: Callable[[str], None]) -> None:
        """Wait for all the exports, unless the program is being interrupted."""
        if sys.exception() is not None:
            return
        for job in self.jobs.values():
            tell(f"gyroscene: {job.label}, before quitting. Ctrl+C drops it.")
            try:
                job.finish()
            except InputError as error:
                tell(f"gyroscene: {error}")
