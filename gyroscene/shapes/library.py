"""Shapes, each read once for as long as its file stays the same."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from ..formats.files import Stamps, assets, bundled, noting_reads, stamp
from .mesh import read_mesh
from .parts import read_part_list
from .shape import Shape

measured: dict[Path, Shape] = {}
"""Meshes that need no reading. A web page brings its own, since it lacks the libraries to read them."""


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
    return _part_list(path, stamp(path))


def load_mesh(path: Path, units: str | None = None) -> Shape:
    if shape := measured.get(path.absolute()):
        return shape
    if any(stamp(file) != then for file, then in _mesh(path, stamp(path), units)[1].items()):  # a buffer or a texture
        _mesh.cache_clear()
    return _mesh(path, stamp(path), units)[0]


@lru_cache(maxsize=32)
def _part_list(path: Path, _: object) -> Shape:
    return read_part_list(path)


@lru_cache(maxsize=2)
def _mesh(path: Path, _: object, units: str | None) -> tuple[Shape, Stamps]:
    with noting_reads() as stamps:
        return read_mesh(path, units), stamps
