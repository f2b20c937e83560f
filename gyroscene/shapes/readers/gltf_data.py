"""Reads a glTF file's JSON document, and the numbers and pictures in its buffers."""

import base64
import json
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np

from ...formats.files import decode
from ..mass import Floats
from .mesh_file import CUT_OFF, MOST_BYTES, MOST_TRIANGLES, MeshError, MeshFile

Node = dict[str, Any]

_GLB_JSON_START = 20
_CHUNK_HEADER_BYTES = 8
_FLOAT = 5126
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", _FLOAT: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def extension(holder: Node, name: str) -> Node:
    """Return a glTF object's data for the named extension, which is empty if the extension is absent."""
    return dict(holder.get("extensions", {}).get(name, {}))


class GltfData:
    """The JSON document of a glTF or GLB file, with checked access to the buffers."""

    def __init__(self, data: bytes, file: MeshFile) -> None:
        self.file = file
        self._binary_chunk = b""
        if data.startswith(b"glTF"):  # A GLB file is a header, a chunk of JSON and then a binary chunk.
            version, file_length, json_length = struct.unpack_from("<3I", data, 4)
            if version != 2:
                raise MeshError(f"it is glTF {version}. Export it as glTF 2.0.")
            if len(data) < file_length:
                raise MeshError(CUT_OFF)
            json_end = _GLB_JSON_START + json_length
            self._binary_chunk = data[json_end + _CHUNK_HEADER_BYTES :]
            data = data[_GLB_JSON_START:json_end]
        if data[:2] == b'{"':  # Zeros after UTF-8 are padding, but in UTF-16 the last zero is part of the text.
            data = data.rstrip(b"\0")
        self.document: Node = json.loads(decode(data))
        self._buffers: dict[int, bytes] = {}

    def item(self, kind: str, index: int) -> Node:
        if not 0 <= index < len(self.document.get(kind, ())):
            raise MeshError(f"the file is damaged: it names {kind} {index}, which is not there. Export it again.")
        found: Node = self.document[kind][index]
        return found

    @staticmethod
    def embedded(uri: str) -> bytes | None:
        """Return the bytes of a data URI, or None if the URI names a file."""
        return base64.b64decode(unquote(uri.partition(",")[2])) if uri.startswith("data:") else None

    def _buffer(self, index: int) -> bytes:
        """Return a buffer's bytes, loading them on first use from the binary chunk, a data URI or another file."""
        if index not in self._buffers:
            uri = self.item("buffers", index).get("uri")
            # Only buffer 0 can be the binary chunk. A later buffer with no URI is meshopt's empty stand-in.
            if uri is None and index != 0:
                raise MeshError("its triangles are compressed with meshopt. Export it without that, or with Draco.")
            if uri is None:
                self._buffers[index] = self._binary_chunk
            else:
                self._buffers[index] = self.embedded(uri) or self.file.read_beside(unquote(uri))
            if sum(map(len, self._buffers.values())) > MOST_BYTES:
                raise MeshError("with its buffers, the file is over the limit of 200 MB. Simplify it first.")
        return self._buffers[index]

    def view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        start = view.get("byteOffset", 0)
        buffer = self._buffer(view["buffer"])
        if not 0 <= start <= start + view["byteLength"] <= len(buffer):
            raise MeshError(CUT_OFF)
        return memoryview(buffer)[start : start + view["byteLength"]]

    def _rows(self, accessor: Node, component: int, count: int, width: int) -> np.ndarray:
        """Return `count` rows of `width` numbers as a view of the buffer. `component` is glTF's code for their type."""
        dtype = np.dtype(_COMPONENTS[component])
        stride = self.item("bufferViews", accessor["bufferView"]).get("byteStride") or width * dtype.itemsize
        data = self.view(accessor["bufferView"])
        return np.ndarray((count, width), dtype, data, accessor.get("byteOffset", 0), (stride, dtype.itemsize))

    def numbers(self, index: int, decoded: np.ndarray | None = None) -> Floats:
        """Return an accessor's rows, with sparse values applied and quantisation undone.

        `decoded` holds the rows if Draco has already decompressed them.
        """
        accessor = self.item("accessors", index)
        count = accessor["count"]
        width = _WIDTHS[accessor["type"]]
        component = accessor["componentType"]
        if count > 3 * MOST_TRIANGLES:
            raise MeshError("it is over the limit of 2 million triangles. Simplify it first.")
        if decoded is not None:
            rows = np.array(decoded, float)
        elif "bufferView" in accessor:
            rows = self._rows(accessor, component, count, width).astype(float)
        else:
            rows = np.zeros((count, width))
        if sparse := accessor.get("sparse"):
            changed = self._rows(sparse["indices"], sparse["indices"]["componentType"], sparse["count"], 1)[:, 0]
            rows[changed] = self._rows(sparse["values"], component, sparse["count"], width)
        if accessor.get("normalized") and component != _FLOAT:
            # The lowest signed integer would come to just below −1, so glTF clamps it.
            rows = np.maximum(rows / np.iinfo(np.dtype(_COMPONENTS[component])).max, -1)
        return rows
