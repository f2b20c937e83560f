"""Runs the `render` command for a talk, which writes a handout, a deck or a folder of pictures."""

from argparse import Namespace
from pathlib import Path

from ..control.export_formats import FORMATS, ExportFormat, ExportOptions
from ..control.workspace import Workspace
from ..formats.errors import InputError
from ..formats.png import save_png
from ..formats.writing import protect_inputs
from .terminal import flags_of, say

_REFUSED = (".png", ".mp4", ".gif", ".ppt", ".odp", ".key")


def refuse_scene_flags(options: Namespace, *others: str) -> None:
    for flag in (*flags_of(options), *others):
        if getattr(options, flag) is not None:
            raise InputError(f"--{flag}: a talk's slides decide this for themselves. Leave it out.")


def format_of(options: Namespace) -> ExportFormat | None:
    """Return the format that the output's name asks for, or None for a folder of pictures."""
    output = Path(options.output)
    suffix = output.suffix.lower()
    refuse_scene_flags(options, "ui")
    if suffix != ".pptx":
        refuse_scene_flags(options, "fps")
    formats = {format.suffix: format for format in FORMATS.values() if format.subject in ("talk", "either")}
    if format := formats.get(suffix):
        format.check_installed(output)
        return format
    offered = ", ".join(f"a {suffix}" for suffix in formats)
    if suffix in _REFUSED:
        raise InputError(
            f"{output}: a talk is written as {offered}, or one PNG for each slide. Name a folder for those."
        )
    looks_like_a_file_type = suffix[1:2].isalpha()  # The ".2" of a folder called "talk-1.2" does not.
    if looks_like_a_file_type and not options.output.endswith(("/", "\\")):
        say(
            f"warning: {output}: a talk cannot be written as {suffix}, so this is a folder with a PNG for each slide. "
            f"For one file, end the name in {' or '.join(formats)}."
        )
    return None


def write_folder(workspace: Workspace, folder: Path, options: ExportOptions) -> None:
    from ..app import film

    assert workspace.presenter
    count = len(workspace.presenter.talk.slides)
    digits = max(len(str(count)), 2)
    paths = [folder / f"slide-{index + 1:0{digits}}.png" for index in range(count)]
    for path in paths:
        protect_inputs(path, workspace.files.inputs)
    with film.offscreen_app(workspace, options.size) as app:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder}: cannot make this folder ({error.strerror}). Choose another.") from None
        for index, path in options.progress(enumerate(paths), count, "Rendering"):
            save_png(film.slide_still(app, index), path)
