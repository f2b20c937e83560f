"""What every command shares: the scene that its flags describe, messages, progress and tables."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

from ..formats.table import Document
from ..scene.library import open_scene
from ..scene.scene import Scene
from ..scene.write import amended

Item = TypeVar("Item")


def flags_of(options: Namespace) -> Document:
    """The scene keys that flags override."""
    return {
        key: value for key in ("models", "rate", "show", "camera") if (value := getattr(options, key, None)) is not None
    }


def scene_of(options: Namespace) -> Scene:
    scene = open_scene(options.subject)
    return warned(amended(scene, flags_of(options), options.subject, "--"))


def warned(scene: Scene) -> Scene:
    for warning in scene.body.warnings:
        say(f"warning: {warning}")
    return scene


def say(message: str) -> None:
    print(f"gyroscene: {message}", file=sys.stderr)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """A bar on standard error, if that is a terminal and the work lasts long enough to need one."""
    if not sys.stderr.isatty():
        yield from items
        return
    due, line = monotonic() + 0.3, ""
    try:
        for count, item in enumerate(items):
            if monotonic() > due:
                due, share = monotonic() + 0.1, count / max(total, 1)
                line = f"{label} [{'#' * round(30 * share):<30}] {share:4.0%}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def print_table(rows: Sequence[Sequence[str]], right: Sequence[int] = (), indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print(indent + "  ".join(cells).rstrip())
