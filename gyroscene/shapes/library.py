"""Loads shapes and caches them, so that a file is read again only when it changes."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from ..formats.files import Stamps, assets, bundled, file_signature, track_reads
from .parts import read_part_list
from .shape import Shape

measured: dict[Path, Shape] = {}
"""Meshes that were read in advance, by path. A web page carries these, since it has no libraries to read meshes."""


@cache
def shape_titles() -> dict[str, str]:
    """Return the title of each bundled shape that is one rigid piece, by the shape's name."""
    texts = {name: (assets("models") / f"{name}.toml").read_text(encoding="utf-8") for name in bundled("models")}
    heads = {name: text.partition("\n[[")[0] for name, text in texts.items() if "\n[[limb]]" not in text}
    # Only each file's head is parsed, because parsing the parts would delay the first frame.
    return {name: tomllib.loads(head)["title"] for name, head in heads.items()}


def bundled_shape(name: str) -> Shape:
    return load_shape(assets("models") / f"{name}.toml")


def load_shape(path: Path) -> Shape:
    """Return the shape of the part list at this path."""
    read = _bundled_part_list if path.is_relative_to(assets("models")) else _cached_part_list
    return read(path, file_signature(path))


def load_mesh(path: Path, units: str | None = None) -> Shape:
    if shape := measured.get(path.absolute()):
        return shape
    shape, stamps = _cached_mesh(path, file_signature(path), units)
    # A buffer or a texture may have changed, even though the mesh's own file has not.
    if any(file_signature(file) != old_stamp for file, old_stamp in stamps.items()):
        _cached_mesh.cache_clear()
        shape, _ = _cached_mesh(path, file_signature(path), units)
    return shape


@cache
def _bundled_part_list(path: Path, _stamp: object) -> Shape:
    """Read a bundled part list only once. Other caches hold on to shapes, and would fill up with fresh copies."""
    return read_part_list(path)


@lru_cache(maxsize=32)
def _cached_part_list(path: Path, _stamp: object) -> Shape:
    return read_part_list(path)


@lru_cache(maxsize=2)
def _cached_mesh(path: Path, _stamp: object, units: str | None) -> tuple[Shape, Stamps]:
    from .mesh import read_mesh  # It is imported late, to keep the start quick.

    with track_reads() as stamps:
        return read_mesh(path, units), stamps
