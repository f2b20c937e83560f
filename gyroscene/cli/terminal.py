"""Has what every command shares: the scene that its flags describe, messages, progress bars and tables."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from time import monotonic
from typing import TypeVar

from ..formats.table import Document
from ..scene.consent import Consent
from ..scene.library import open_scene
from ..scene.references import code_in
from ..scene.scene import Scene
from ..scene.write import with_changes

Item = TypeVar("Item")

_BAR_FORMAT = "{l_bar}{bar}| {remaining} left"
_PROGRESS_DELAY = 0.3
_SECONDS_BEFORE_A_MESSAGE = 3.0


def flags_of(options: Namespace) -> Document:
    """Return the scene keys that the flags override."""
    return {
        key: value for key in ("models", "rate", "show", "camera") if (value := getattr(options, key, None)) is not None
    }


def consent_of(options: Namespace) -> Consent:
    named = [getattr(options, "subject", None), *(getattr(options, "models", None) or ())]
    return Consent(everything=getattr(options, "allow_code", False)).to(code_in(named))


def scene_of(options: Namespace) -> Scene:
    scene = with_changes(open_scene(options.subject), flags_of(options), options.subject, "--")
    print_warnings(scene)
    return scene


def print_warnings(*scenes: Scene) -> None:
    for warning in dict.fromkeys(warning for scene in scenes for warning in scene.warnings):
        say(f"warning: {warning}")


def printable(text: str) -> str:
    """Return a user's text in a form that is safe to print, escaping any control characters."""
    return text if text.isprintable() else repr(text)


def say(message: str) -> None:
    """Print a message on standard error, and carry on if that stream has been closed."""
    try:
        print(f"gyroscene: {message}", file=sys.stderr, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    """Iterate with a progress bar on standard error, if that is a terminal and the work lasts long enough."""
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, disable=None, delay=_PROGRESS_DELAY, bar_format=_BAR_FORMAT)


def with_progress_or_message(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Iterate with a progress bar, or print one line after a long wait if there is no terminal for a bar."""
    due = inf if sys.stderr.isatty() else monotonic() + _SECONDS_BEFORE_A_MESSAGE
    for item in with_progress(items, total, label):
        if monotonic() > due:
            due = inf
            say(f"{label}…")
        yield item


def print_table(rows: Sequence[Sequence[str]], right: Sequence[int] = (), indent: str = "") -> None:
    """Print rows in aligned columns. `right` has the indices of the columns that are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print(indent + "  ".join(cells).rstrip())
