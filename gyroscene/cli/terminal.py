"""What every command shares: the scene that its flags describe, messages, progress and tables."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..formats.table import Document
from ..scene.library import open_scene
from ..scene.scene import Scene
from ..scene.write import with_changes

Item = TypeVar("Item")

_PROGRESS, _PROGRESS_DELAY = "{l_bar}{bar}| {remaining} left", 0.3


def flags_of(options: Namespace) -> Document:
    """The scene keys that flags override."""
    return {
        key: value for key in ("models", "rate", "show", "camera") if (value := getattr(options, key, None)) is not None
    }


def scene_of(options: Namespace) -> Scene:
    scene = with_changes(open_scene(options.subject), flags_of(options), options.subject, "--")
    warn_of(scene)
    return scene


def warn_of(*scenes: Scene) -> None:
    for warning in dict.fromkeys(warning for scene in scenes for warning in scene.warnings):
        say(f"warning: {warning}")


def printable(text: str) -> str:
    """A user's name for something, without the control characters that a terminal would obey."""
    return text if text.isprintable() else repr(text)


def say(message: str) -> None:
    print(f"gyroscene: {message}", file=sys.stderr)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    """A bar on standard error, if that is a terminal and the work lasts long enough to need one."""
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, disable=None, delay=_PROGRESS_DELAY, bar_format=_PROGRESS)


def print_table(rows: Sequence[Sequence[str]], right: Sequence[int] = (), indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print(indent + "  ".join(cells).rstrip())
