"""Draws and writes exports and thumbnails for a background job, in a workspace of the job's own."""

import io
import shutil
import tempfile
from pathlib import Path
from pkgutil import resolve_name

from ..control.background import report_progress
from ..control.export_formats import ExportFormat, ExportOptions
from ..control.player import Player
from ..control.prepared_talk import read_and_prepare_talk
from ..control.screen import Screen
from ..control.settings import Settings
from ..control.workspace import Workspace
from ..control.workspace_copy import WorkspaceCopy
from ..formats.errors import InputError
from ..physics.solvers.source import MOST_WORK
from ..simulation.export import save_csv
from ..simulation.run import FRAME_WORK
from . import film

_THUMBNAIL_SIZE = (640, 360)


def write(format: ExportFormat, workspace: Workspace, path: Path, options: ExportOptions) -> None:
    resolve_name(format.writer)(workspace, path, options)


def export(
    format: ExportFormat, copy: WorkspaceCopy, options: ExportOptions, path: Path, scratch: Path, temporary: Path
) -> None:
    """Write an export to `temporary`, in the child process.

    All that it writes on the way is under `scratch`, which the window removes even if this process is killed.
    """
    tempfile.tempdir = str(scratch)
    written = scratch / f"export{format.suffix}"
    try:
        write(format, _rebuild_workspace(copy), written, options._replace(progress=report_progress))
        with written.open("rb") as source, temporary.open("wb") as target:
            shutil.copyfileobj(source, target)
    except InputError as error:
        # The message should name the user's file, and not the scratch file.
        raise InputError(str(error).replace(str(written), str(path))) from None
    except OSError as error:
        raise InputError(f"{path}: cannot write it ({error.strerror}). Choose another path.") from None


def _rebuild_workspace(copy: WorkspaceCopy) -> Workspace:
    """Rebuild a workspace from its copy, with no panels."""
    talk = copy.talk
    view = copy.view
    prepared = read_and_prepare_talk(talk.path, MOST_WORK, source=talk.source, lenient=True) if talk else None
    if view:
        scene = view.scene
    else:
        assert prepared  # A copy holds a view, a talk or both.
        scene = prepared.scenes[0]
    workspace = Workspace(Player(scene), Screen(sidebar=False, quality=copy.quality), Settings(copy.theme))
    player = workspace.player
    if talk and prepared:
        if view:  # The slide opens on the view's run, so that its words stay with it.
            prepared.openings[prepared.digests[talk.slide]] = view.run
        workspace.present(prepared, talk.slide, read_only=True)
        workspace.go_to_slide(talk.slide)
    if view:
        # In a talk, the player already has the slide's run, which was opened from the view's run above.
        player.open(view.scene, player.run if talk else view.run)
        player.select(view.selected)
        player.solo = view.solo
        player.slow_flips = view.slow_flips
        workspace.camera = view.camera
    return workspace


def write_csv(workspace: Workspace, path: Path, options: ExportOptions) -> None:
    replay = workspace.player.run.replay()
    count = replay.last_step - min(replay.kept) + 1
    save_csv(options.progress(replay.snapshots(), count, "Writing"), path, measures=workspace.player.scene.measures)


def thumbnails(path: Path, source: str, theme: str, indices: list[int]) -> list[bytes]:
    """Return a JPEG thumbnail for each of these slides of a talk."""
    from PIL import Image

    prepared = read_and_prepare_talk(path, FRAME_WORK, (), source, lenient=True)
    workspace = Workspace(Player(prepared.talk.slides[0].scene, FRAME_WORK), Screen(), Settings(theme))
    workspace.present(prepared, 0, read_only=True)
    pictures = []
    with film.offscreen_app(workspace, _THUMBNAIL_SIZE) as app:
        for index in indices:
            workspace.go_to_slide(index)
            run = workspace.player.run
            first_pause = prepared.talk.slides[index].pause_at[:1]
            # Show the slide a little way into its run, but not past its first pause.
            still = film.still(app, min([run.time + 0.1 * run.span, *first_pause]))
            jpeg = io.BytesIO()
            Image.fromarray(still).save(jpeg, "JPEG", quality=88)
            pictures.append(jpeg.getvalue())
    return pictures
