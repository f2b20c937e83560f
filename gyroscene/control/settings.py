"""What is remembered between runs."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.files import write_text
from ..formats.table import FORMAT, Table, read_document
from ..formats.toml_writer import dumps

THEMES = ("dark", "light")
TEXT_SIZES = (0.8, 1.5)


class Settings(NamedTuple):
    theme: str = "dark"
    text_size: float = 1.0


def settings_folder() -> Path:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises where there is none)
    usual = {"win32": os.environ.get("APPDATA"), "darwin": home / "Library" / "Application Support"}
    return Path(usual.get(sys.platform, os.environ.get("XDG_CONFIG_HOME")) or home / ".config") / "gyroscene"


def load_settings(path: Path) -> Settings:
    """A missing or damaged file gives the defaults."""
    try:
        table = Table(read_document(path), str(path), ("format", *Settings._fields))
        return Settings(table.name("theme", "theme", THEMES, "dark"), table.number("text_size", 1, *TEXT_SIZES))
    except InputError:
        return Settings()


def save_settings(settings: Settings, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path.parent}: cannot keep the settings here ({error.strerror}).") from None
    write_text(path, dumps({"format": FORMAT, **settings._asdict()}))
