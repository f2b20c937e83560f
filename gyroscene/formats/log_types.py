"""Tells which files are logs. It is apart from the reader, so that the program can start without importing that."""

from pathlib import Path

from .files import MEGABYTE, decode, read_bytes
from .foreign import has_scene_tables

TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".log", ".dat")
WORKBOOK_SUFFIXES = (".xls", ".xlsx", ".ods")
SUFFIXES = (*TEXT_SUFFIXES, ".zip", *WORKBOOK_SUFFIXES)
MOST_BYTES = 200 * MEGABYTE


def is_log(path: Path) -> bool:
    """Return whether a file is a log. Notepad saves scenes as .txt too, so a text file is judged by its content."""
    suffix = path.suffix.lower()
    if suffix not in (".txt", ".log", ".dat"):
        return suffix in SUFFIXES
    return not has_scene_tables(decode(read_bytes(path, MOST_BYTES)))
