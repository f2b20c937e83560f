"""Lists every format that can be exported. `render` and the window's Export… both read this table."""

from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from ..formats.errors import missing_extra
from .prepared_talk import Progress, no_progress

PICTURE_SIZE = (1920, 1080)
VIDEO_SECONDS = 10.0


class ExportOptions(NamedTuple):
    """These are the options of an export. A format reads those that concern it, and uses its own default for None."""

    size: tuple[int, int] = PICTURE_SIZE
    # The simulated time of a picture or of a video's start. None means the run's present time.
    start: float | None = None
    seconds: float | None = None
    fps: float | None = None
    notes: bool = True
    progress: Progress = no_progress


class ExportFormat(NamedTuple):
    suffix: str
    label: str
    description: str
    subject: Literal["view", "talk", "either", "run"]  # A view is what is on the stage, with its slide's words.
    writer: str  # The "module:function" that takes a workspace, a path and the options.
    choices: tuple[Literal["size", "length", "notes"], ...] = ()  # The options that the dialog asks for.
    extra: str = ""  # The optional extra that must be installed.
    libraries: tuple[str, ...] = ()  # The extra's libraries that the writer imports.
    has_notes: bool = True  # Whether the speaker's notes are included by default.

    def check_installed(self, path: Path) -> None:
        if not all(map(find_spec, self.libraries)):
            raise missing_extra(self.extra, f"{path}: writing this")


_ROWS = (
    ExportFormat(
        ".png",
        "Picture",
        "This view at this moment, without the panels.",
        "view",
        "gyroscene.app.recording:write_picture",
        ("size",),
    ),
    ExportFormat(
        ".mp4",
        "Video",
        "This view as it plays, for slide software.",
        "view",
        "gyroscene.app.recording:write_video",
        ("size", "length"),
        "video",
        ("av",),
    ),
    ExportFormat(
        ".gif",
        "GIF",
        "This view as it plays, in a loop. Keep it small and short.",
        "view",
        "gyroscene.app.recording:write_video",
        ("size", "length"),
        "video",
        ("av",),
    ),
    ExportFormat(
        ".pdf",
        "PDF",
        "The whole talk as it now stands, with a page for each slide.",
        "talk",
        "gyroscene.app.handout:write_handout",
        ("size", "notes"),
        "talks",
        ("fpdf", "uharfbuzz", "fontTools"),
    ),
    ExportFormat(
        ".pptx",
        "Deck",
        "The whole talk for PowerPoint or Keynote, with a video on each slide. It takes minutes.",
        "talk",
        "gyroscene.app.deck:write_deck",
        ("size", "notes"),
        "talks",
        ("pptx", "av"),
    ),
    ExportFormat(
        ".html",
        "Web page",
        "One file for students, in which the bodies can be spun and flown round. It has the whole talk, or this scene.",
        "either",
        "gyroscene.app.web_page:write_page",
        ("notes",),
        has_notes=False,
    ),
    ExportFormat(
        ".csv",
        "CSV",
        "Every step of this run so far, up to its last ten minutes.",
        "run",
        "gyroscene.app.exporting:write_csv",
    ),
)
FORMATS = {row.suffix: row for row in _ROWS}
