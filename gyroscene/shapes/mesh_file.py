"""Gets the triangles out of a mesh file, refusing one that is cut off or too big before it costs much."""

import io
import logging
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..formats.errors import InputError, missing_extra
from ..formats.files import MEGABYTE, decode, read_bytes
from .mass import Floats
from .topology import Ints

SUFFIXES = (".stl", ".obj", ".ply", ".off", ".glb", ".3mf")
MOST_BYTES, MOST_TRIANGLES = 200 * MEGABYTE, 2_000_000
_DECLARED_UNITS = {"micron": "um", "milli": "mm", "centi": "cm", "inch": "in", "foot": "ft", "feet": "ft"}
_CUT_OFF = "the file is cut off. Export or copy it again."
_NO_FACES = "the file holds no triangles: it is empty, or only points or lines. Export a surface mesh."


class Soup(NamedTuple):
    vertices: Floats
    faces: Ints
    units: str  # what the file declares; metres if it does not


class _Refused(Exception):
    pass


def foreign_format(path: Path) -> InputError:
    return InputError(f"{path}: not a mesh format that gyroscene reads. Export one of {', '.join(SUFFIXES)}.")


def read_triangles(path: Path) -> Soup:
    kind = path.suffix.lower()
    if kind not in SUFFIXES:
        raise foreign_format(path)
    data = read_bytes(path, MOST_BYTES)
    try:
        if not data.strip():
            raise _Refused(_NO_FACES)
        return _flattened(_parsed(_CHECKS[kind](data), kind[1:]))
    except _Refused as refusal:
        raise InputError(f"{path}: {refusal}") from None
    except ImportError:
        raise missing_extra("mesh", f"{path}: reading a mesh") from None
    except Exception as error:  # trimesh raises whatever its parsers run into.
        detail = f"{type(error).__name__}: {error}"[:80]
        raise InputError(f"{path}: the file is damaged or cut off ({detail}). Export it again.") from None


def _parsed(data: bytes, kind: str) -> Any:
    import trimesh

    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return trimesh.load(io.BytesIO(data), file_type=kind, force="scene", process=False, skip_materials=True)


def _flattened(scene: Any) -> Soup:
    placed = [(matrix, scene.geometry[name]) for matrix, name in map(scene.graph.get, scene.graph.nodes_geometry)]
    placed = [(matrix, mesh) for matrix, mesh in placed if len(getattr(mesh, "faces", ()))]
    if not placed:
        raise _Refused(_NO_FACES)
    _limit(sum(len(mesh.faces) for _, mesh in placed))
    vertices, faces, count = [], [], 0
    for matrix, mesh in placed:
        used, corners = np.unique(np.asarray(mesh.faces), return_inverse=True)
        with np.errstate(all="ignore"):
            vertices.append(np.asarray(mesh.vertices, float)[used] @ matrix[:3, :3].T + matrix[:3, 3])
        faces.append(corners.reshape(-1, 3) + count)
        count += len(used)
        if not (np.abs(vertices[-1]) < 1e18).all():
            raise _Refused("some of its coordinates are not finite numbers. Export it again.")
    declared = str(placed[0][1].units or "")
    units = next((unit for start, unit in _DECLARED_UNITS.items() if declared.startswith(start)), "m")
    return Soup(np.concatenate(vertices), np.concatenate(faces), units)


def _limit(triangles: int) -> None:
    if triangles > MOST_TRIANGLES:
        raise _Refused(f"it has {triangles:,} triangles, over the limit of 2 million. Simplify it first.")


def _plain(data: bytes) -> bytes:
    return decode(data).encode("ascii", "replace")


def _stl(data: bytes) -> bytes:
    """Binary or text is told by the content, because many binary files also begin with "solid"."""
    count = int.from_bytes(data[80:84], "little")
    if len(data) != 84 + 50 * count:
        start = _plain(data[:2000]).lstrip().lower()
        if start.startswith(b"solid") and (b"facet" in start or b"endsolid" in start) and b"\0" not in start:
            # The solids' names go, since one such as "vertex clamp" would be read as data.
            text = re.sub(rb"solid.*", b"solid", _plain(data).lower())
            _limit(text.count(b"endfacet"))
            if not text.rpartition(b"solid")[0].endswith(b"end"):
                raise _Refused(_CUT_OFF)
            return text
        if len(data) < 84 + 50 * count:
            raise _Refused("the file is cut off, or is not an STL file. Export or copy it again.")
    _limit(count)
    if not count:
        raise _Refused(_NO_FACES)
    return bytes(80) + data[80 : 84 + 50 * count]


def _obj(data: bytes) -> bytes:
    text = re.sub(rb"(?m)^ +| *#.*$| +$", b"", _plain(data).replace(b"\t", b" "))
    # A polygon with n corners makes n − 2 triangles.
    _limit(sum(len(face[1].split()) - 2 for face in re.finditer(rb"(?m)^f (.*)", text)))
    last = text.rstrip().rpartition(b"\n")[2].split()
    if last and last[0] in (b"f", b"v") and len(last) < 4:
        raise _Refused(_CUT_OFF)
    return text + b"\n"


def _off(data: bytes) -> bytes:
    lines = [line.strip() for line in re.sub(rb"#.*", b"", _plain(data)).split(b"\n") if line.strip()]
    counts = lines[0].upper().partition(b"OFF")[2].split()
    vertices, faces = map(int, (counts or lines[1].split())[:2])
    return _counted(lines[1 if counts else 2 :], vertices + faces, faces, b"OFF\n%d %d 0\n" % (vertices, faces))


def _ply(data: bytes) -> bytes:
    binary = b"format binary" in data[:200]
    header, ended, body = (data if binary else _plain(data)).partition(b"end_header")
    if not ended:
        raise _Refused("the file is cut off, or is not a PLY file. Export or copy it again.")
    counts = {name: int(count) for name, count in re.findall(rb"(?m)^element\s+(\w+)\s+(\d+)", header)}
    faces = counts.get(b"face", 0)
    if binary:
        _limit(faces)
        return _plain(header) + ended + body
    lines = [line for line in body.split(b"\n") if line.strip()]
    return _counted(lines, sum(counts.values()), faces, header.lstrip() + b"end_header\n")


def _counted(lines: list[bytes], promised: int, faces: int, header: bytes) -> bytes:
    """A text format whose header says how many lines follow."""
    _limit(faces)
    if not faces:
        raise _Refused(_NO_FACES)
    if len(lines) < promised:
        raise _Refused(_CUT_OFF)
    return header + b"\n".join(lines) + b"\n"


def _glb(data: bytes) -> bytes:
    if data.startswith(b"glTF") and len(data) < int.from_bytes(data[8:12], "little"):
        raise _Refused(_CUT_OFF)
    if re.search(rb"KHR_draco_mesh|EXT_meshopt", data[: 20 + int.from_bytes(data[12:16], "little")]):
        raise _Refused("its triangles are compressed with Draco or meshopt. Export it without compression.")
    return data


def _3mf(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(item.file_size for item in archive.infolist()) > MOST_BYTES:
            raise _Refused("unpacked, the file is over the limit of 200 MB. Simplify it first.")
        _limit(sum(archive.read(name).count(b"<triangle ") for name in archive.namelist()))
    return data


_CHECKS = {".stl": _stl, ".obj": _obj, ".off": _off, ".ply": _ply, ".glb": _glb, ".3mf": _3mf}
