"""Reads mesh files. Any feature of a format that affects the solid is either supported or refused by name."""

import warnings
from importlib import import_module
from pathlib import Path

import numpy as np

from ...formats import foreign
from ...formats.errors import InputError
from ...formats.files import read_bytes
from .mesh_file import MOST_BYTES, NO_FACES, MeshError, MeshFile, check_count

_READERS = {
    ".stl": "stl",
    ".obj": "obj",
    ".ply": "ply",
    ".off": "off",
    ".glb": "gltf",
    ".gltf": "gltf",
    ".3mf": "three_mf",
}
"""The module that reads each suffix. Each module has a `read` function, and is imported on first use."""
SUFFIXES = tuple(_READERS)
UNITLESS_SUFFIXES = (".stl", ".obj", ".ply", ".off")


def _not_a_mesh(path: Path) -> InputError:
    if found := foreign.type_of(path, foreign.start_of(path) or b""):
        return found.refusal(path, "a mesh that gyroscene reads")
    return InputError(f"{path}: not a mesh format that gyroscene reads. Export one of {', '.join(SUFFIXES)}.")


def read_mesh_file(path: Path) -> MeshFile:
    if path.suffix.lower() not in _READERS:
        raise _not_a_mesh(path)
    data = read_bytes(path, MOST_BYTES)
    try:
        return _parse(data, path)
    except InputError:
        if found := foreign.type_by_content(data):  # A download may have saved a web page in place of the mesh.
            raise found.refusal(path, "a mesh that gyroscene reads") from None
        raise


def _parse(data: bytes, path: Path) -> MeshFile:
    """Run the reader for the path's suffix and check its result, reporting a damaged file as an `InputError`."""
    file = MeshFile(path)
    try:
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            if data.strip():
                reader = import_module(f".{_READERS[path.suffix.lower()]}", __name__)
                reader.read(data, file)
        file.patches = [patch.without_spare_vertices() for patch in file.patches if len(patch.faces)]
        _check(file)
    except MeshError as refusal:
        raise InputError(f"{path}: {refusal}") from None
    # A missing library or a lack of memory must not be reported as damage to the file.
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # A damaged file can hold anything, anywhere.
        detail = f"{type(error).__name__}: {error}"[:80]
        raise InputError(f"{path}: the file is damaged or cut off ({detail}). Export it again.") from None
    return file


def _check(file: MeshFile) -> None:
    if not file.patches:
        raise MeshError(NO_FACES)
    check_count(sum(len(patch.faces) for patch in file.patches))
    if not all((np.abs(patch.vertices) < 1e18).all() for patch in file.patches):
        raise MeshError("some of its coordinates are not finite numbers. Export it again.")
