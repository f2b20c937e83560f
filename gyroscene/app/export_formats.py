"""Every format that can be exported. `render` and the window's Export… both read this table."""

from pathlib import Path

from ..control.export_format import ExportFormat, ExportOptions
from ..control.workspace import Workspace
from ..simulation.export import save_csv
from .deck import write_deck
from .handout import write_handout
from .recording import write_picture, write_video


def _write_csv(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    replay = workspace.player.run.replay()
    count = replay.last_step - min(replay.kept) + 1
    save_csv(options.progress(replay.snapshots(), count, "Writing"), path)


_ROWS = (
    ExportFormat(".png", "Picture", "This view at this moment, without the panels.", "view", write_picture, ("size",)),
    ExportFormat(
        ".mp4",
        "Video",
        "This view as it plays, for slide software.",
        "view",
        write_video,
        ("size", "length"),
        "video",
        ("av",),
    ),
    ExportFormat(
        ".gif",
        "GIF",
        "This view as it plays, in a loop. Keep it small and short.",
        "view",
        write_video,
        ("size", "length"),
        "video",
        ("av",),
    ),
    ExportFormat(
        ".pdf",
        "PDF",
        "The whole talk as it now stands, with a page for each slide.",
        "talk",
        write_handout,
        ("size", "notes"),
        "talks",
        ("fpdf", "uharfbuzz", "fontTools"),
    ),
    ExportFormat(
        ".pptx",
        "Deck",
        "The whole talk for PowerPoint or Keynote, with a video on each slide. It takes minutes.",
        "talk",
        write_deck,
        ("size", "notes"),
        "talks",
        ("pptx", "av"),
    ),
    ExportFormat(".csv", "CSV", "Every step of this run so far, up to its last ten minutes.", "run", _write_csv),
)
FORMATS = {row.suffix: row for row in _ROWS}
