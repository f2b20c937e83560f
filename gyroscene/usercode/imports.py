"""Finds the modules that a user's file imports from its own folder, without running the file."""

import ast
import os
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..formats.files import MEGABYTE, decode, read_bytes

_MOST_MODULES = 200


def local_imports(path: Path, text: str) -> dict[Path, str]:
    """Return the text of each local module that the file imports, directly or indirectly, by its path."""
    found = {path: text}
    unsearched = [path]
    while unsearched and len(found) < _MOST_MODULES:
        importer = unsearched.pop()
        for file in _files_named_in(found[importer], importer, path.parent):
            if file not in found and os.path.isfile(file):  # noqa: PTH113 (os.path never raises)
                found[file] = decode(read_bytes(file, 50 * MEGABYTE))
                unsearched.append(file)
    del found[path]
    return found


def _files_named_in(text: str, importer: Path, root: Path) -> Iterator[Path]:
    """Yield every path that the import statements in this text could refer to."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The error is reported when the file runs.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _files_of(alias.name, root)
        elif isinstance(node, ast.ImportFrom):
            # The level is the number of leading dots: none means the root, and each dot goes up one folder.
            folder = (root, *importer.parents)[min(node.level, len(importer.parents))]
            for alias in node.names:
                yield from _files_of(f"{node.module or ''}.{alias.name}", folder)


def _files_of(dotted_name: str, folder: Path) -> Iterator[Path]:
    """Yield the paths at which each part of a dotted name could be, as a module or as a package."""
    for part in filter(None, dotted_name.split(".")):
        yield folder / f"{part}.py"
        folder /= part
        yield folder / "__init__.py"
