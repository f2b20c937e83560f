"""Loads and saves the settings that are remembered from one launch to the next."""

import os
from pathlib import Path
from typing import NamedTuple

from ..formats.errors import InputError
from ..formats.table import FORMAT, Table, read_document, toml_text
from ..formats.writing import write_text

THEMES = ("dark", "light")
TEXT_SIZES = (0.8, 1.5)


class Settings(NamedTuple):
    theme: str = "dark"
    text_size: float = 1.0


def settings_folder() -> Path:
    from platformdirs import user_config_path

    # On a Mac, 1.0.0 used this folder even where XDG_CONFIG_HOME names another.
    legacy = Path(os.path.expanduser("~/Library/Application Support/gyroscene"))  # noqa: PTH111 (it never raises)
    return legacy if legacy.is_dir() else user_config_path("gyroscene", appauthor=False, roaming=True)


def load_settings(path: Path) -> Settings:
    """Read the settings. A missing or damaged file gives the defaults."""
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
    write_text(path, toml_text({"format": FORMAT, **settings._asdict()}))
