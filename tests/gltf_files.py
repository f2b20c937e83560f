"""Writes small glTF files by hand."""

import base64
import io
import json
import struct
from pathlib import Path

import numpy as np
from cubes import BRICK_SIZE, CORNERS, TRIANGLES
from PIL import Image

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


def png(rows):
    Image.fromarray(np.array(rows, np.uint8)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


class Gltf:
    """It begins as a 3 × 2 × 1 box."""

    def __init__(self):
        self.data, self.node = b"", {"mesh": 0}
        self.document = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "nodes": [self.node]}
        self.primitive = {"attributes": {"POSITION": self.add(CORNERS * BRICK_SIZE)}}
        self.primitive["indices"] = self.add(TRIANGLES.ravel(), "uint16")
        self.document |= {"meshes": [{"primitives": [self.primitive]}], "scenes": [{"nodes": [0]}]}

    def view(self, data, **more):
        self.document["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **more}
        )
        self.data += data + bytes(-len(data) % 4)
        return len(self.document["bufferViews"]) - 1

    def add(self, rows, kind="float32", **more):
        rows = np.array(rows, kind).reshape(len(rows), -1)
        shape = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        accessor = {"bufferView": self.view(rows.tobytes()), "componentType": COMPONENTS[kind], "type": shape}
        self.document["accessors"].append(accessor | {"count": len(rows)} | more)
        return len(self.document["accessors"]) - 1

    def texture(self, rows):
        self.document.setdefault("images", []).append({"bufferView": self.view(png(rows)), "mimeType": "image/png"})
        self.document.setdefault("textures", []).append({"source": len(self.document["images"]) - 1})
        return {"index": len(self.document["textures"]) - 1}

    def save(self, name="part.glb", uri=None):
        buffer, path = {"byteLength": len(self.data)}, Path(name)
        path.parent.mkdir(exist_ok=True)
        if name.endswith(".gltf"):
            buffer["uri"] = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        text = json.dumps(self.document | {"buffers": [buffer]}).encode()
        if name.endswith(".glb"):
            text += b" " * (-len(text) % 4)
            chunks = (
                struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
            )
            text = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
        path.write_bytes(text)
        return path
