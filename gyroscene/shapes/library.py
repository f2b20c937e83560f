"""Shapes, each read once for as long as its file stays the same."""

from functools import cache, lru_cache
from pathlib import Path

from ..formats.files import assets, bundled, stamp
from ..formats.table import read_document
from .mesh import read_mesh
from .parts import read_part_list
from .shape import Shape


@cache
def shape_titles() -> dict[str, str]:
    """Of the bundled shapes, by name."""
    return {name: read_document(assets("models") / f"{name}.toml")["title"] for name in bundled("models")}


def bundled_shape(name: str) -> Shape:
    return load_shape(assets("models") / f"{name}.toml")


def load_shape(path: Path) -> Shape:
    return _part_list(path, stamp(path))


def load_mesh(path: Path, units: str | None = None) -> Shape:
    return _mesh(path, stamp(path), units)


@lru_cache(maxsize=32)
def _part_list(path: Path, _: object) -> Shape:
    return read_part_list(path)


@lru_cache(maxsize=2)
def _mesh(path: Path, _: object, units: str | None) -> Shape:
    return read_mesh(path, units)
