"""What a format that can be exported says of itself. The rows are in `app/export_formats.py`, beside what draws."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..formats.errors import missing_extra
from .script import Progress, quietly

if TYPE_CHECKING:
    from .workspace import Workspace

PICTURE_SIZE = (1920, 1080)
VIDEO_SECONDS = 10.0


class ExportOptions(NamedTuple):
    """Each format reads those that concern it. None leaves the choice to the format."""

    size: tuple[int, int] = PICTURE_SIZE
    start: float | None = None  # the simulated time of a picture, or of a video's start; None is the run's own
    seconds: float | None = None
    fps: float | None = None
    notes: bool = True
    progress: Progress = quietly


class ExportFormat(NamedTuple):
    suffix: str
    label: str
    description: str
    subject: Literal["view", "talk", "run"]  # A view is what is on the stage, with its slide's words.
    write: Callable[["Workspace", Path, ExportOptions], None]
    choices: tuple[Literal["size", "length", "notes"], ...] = ()  # what the dialog asks
    extra: str = ""
    libraries: tuple[str, ...] = ()  # those of the extra that it imports

    def check_installed(self, path: Path) -> None:
        if not all(map(find_spec, self.libraries)):
            raise missing_extra(self.extra, f"{path}: writing this")
