"""`render` for a talk: a folder of pictures, a handout or a deck."""

from argparse import Namespace
from collections.abc import Iterator
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..control.workspace import Workspace
from ..formats.errors import InputError, missing_extra
from ..formats.png import save_png
from ..formats.writing import spare_inputs
from .terminal import flags_of, with_progress

if TYPE_CHECKING:
    from ..view.display import Pixels

_LIBRARIES = {".pdf": ("fpdf", "ziamath", "uharfbuzz"), ".pptx": ("pptx", "av")}


def refuse_scene_flags(options: Namespace, *others: str) -> None:
    if stray := next((flag for flag in (*flags_of(options), *others) if getattr(options, flag) is not None), None):
        raise InputError(f"--{stray}: a talk's slides decide this for themselves. Leave it out.")


def check(options: Namespace, output: Path) -> None:
    suffix = output.suffix.lower()
    refuse_scene_flags(options, "ui", *["fps"] * (suffix != ".pptx"))
    if suffix in (".png", ".mp4", ".gif", ".ppt", ".odp", ".key"):
        raise InputError(
            f"{output}: a talk is written as a .pdf, a .pptx, or one PNG for each slide. Name a folder for those."
        )
    if not all(map(find_spec, _LIBRARIES.get(suffix, ()))):
        raise missing_extra("talks", f"{output}: writing this")


def render(options: Namespace, workspace: Workspace, size: tuple[int, int], output: Path) -> None:
    from ..app import deck, film, handout

    assert workspace.presenter
    talk, suffix = workspace.presenter.talk, output.suffix.lower()
    count = len(talk.slides)
    paths = [output / f"slide-{index + 1:0{max(len(str(count)), 2)}}.png" for index in range(count)]
    for path in (output, *paths):
        spare_inputs(path, workspace.files.inputs)
    with film.studio(workspace, size) as app:
        if suffix == ".pptx":
            fps = Fraction(options.fps or 30).limit_denominator(1001)
            lengths = (
                deck.seconds_for(slide) if options.duration is None else options.duration for slide in talk.slides
            )
            counts = [max(round(seconds * fps), 1) for seconds in lengths]

            def pictures() -> Iterator["Pixels"]:
                for index, frames in enumerate(counts):
                    yield film.slide_still(app, index)
                    yield from film.slide_frames(app, index, frames, float(fps))

            deck.save_deck(talk, with_progress(pictures(), count + sum(counts), "Rendering"), counts, fps, output)
            return
        stills = (film.slide_still(app, index) for index in with_progress(range(count), count, "Rendering"))
        if suffix == ".pdf":
            handout.save_handout(talk, stills, output)
            return
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{output}: cannot make this folder ({error.strerror}). Choose another.") from None
        for path, still in zip(paths, stills, strict=True):
            save_png(still, path)
