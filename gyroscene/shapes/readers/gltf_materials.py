"""Reads a glTF file's materials and textures."""

from dataclasses import replace
from urllib.parse import unquote

import numpy as np

from ..mass import Floats
from ..material import Material, Texture, to_srgb
from .gltf_data import GltfData, Node, extension
from .mesh_file import Patch

_WRAPS = {33071: "clamp", 33648: "mirror"}
_NEAREST = 9728


class Materials:
    def __init__(self, gltf: GltfData) -> None:
        self._gltf = gltf
        self._materials: dict[int, Material] = {}
        self._textures: dict[int, Texture | None] = {}

    def apply_to(self, patch: Patch, index: int | None, attributes: dict[str, Floats]) -> Patch:
        """Return the patch with its material and vertex colours applied. A patch that has neither
        is unchanged.
        """
        colors = np.ones((len(patch.vertices), 4))
        if (painted := attributes.get("COLOR_0")) is not None:
            colors[:, : painted.shape[1]] = painted
        if index is None:
            return patch if painted is None else replace(patch, colors=_to_srgba(colors))
        given = self._gltf.item("materials", index)
        pbr = _metallic_roughness(given)
        uses = _texture_uses(given)
        if index not in self._materials:
            self._materials[index] = self._material(given, uses)
        uvs = _texture_coordinates(next(iter(uses.values()), {}), attributes)
        material = self._materials[index]
        return replace(
            patch,
            uvs=uvs,
            colors=_to_srgba(colors * pbr.get("baseColorFactor", 1.0)),
            metallic=float(pbr.get("metallicFactor", 1)),
            roughness=float(pbr.get("roughnessFactor", 1)),
            material=material if uvs is not None else replace(material, textures={}),
        )

    def _material(self, given: Node, uses: dict[str, Node]) -> Material:
        textures = {role: texture for role, use in uses.items() if (texture := self._texture(use["index"]))}
        strength = extension(given, "KHR_materials_emissive_strength").get("emissiveStrength", 1)
        if "emission" in uses and "emission" not in textures:  # Without its texture, the whole surface would glow.
            strength = 0
        red, green, blue = (float(strength * part) for part in given.get("emissiveFactor", (0, 0, 0)))
        return Material(
            textures,
            (red, green, blue),
            float(uses.get("normal", {}).get("scale", 1)),
            float(uses.get("occlusion", {}).get("strength", 1)),
            float(given.get("alphaCutoff", 0.5)) if given.get("alphaMode") == "MASK" else 0.0,
            given.get("alphaMode") == "BLEND",
        )

    def _texture(self, index: int) -> Texture | None:
        if index not in self._textures:
            gltf = self._gltf
            given = self._gltf.item("textures", index)
            sources = (holder.get("source") for holder in (given, *given.get("extensions", {}).values()))
            image = gltf.item("images", next((source for source in sources if source is not None), 0))
            data = bytes(gltf.view(image["bufferView"])) if "bufferView" in image else gltf.embedded(image["uri"])
            texture = gltf.file.texture(unquote(image["uri"]) if data is None else image.get("name", f"{index}"), data)
            sampler = gltf.item("samplers", given["sampler"]) if "sampler" in given else {}
            across, down = (_WRAPS.get(sampler.get(key, 0), "repeat") for key in ("wrapS", "wrapT"))
            self._textures[index] = texture and Texture(
                texture.data, (across, down), sampler.get("magFilter") != _NEAREST
            )
        return self._textures[index]


def _metallic_roughness(material: Node) -> Node:
    """Return a material's metallic-roughness parameters, converting from specular-glossiness if
    need be.
    """
    if older := extension(material, "KHR_materials_pbrSpecularGlossiness"):
        rough = {"metallicFactor": 0, "roughnessFactor": max(1 - older.get("glossinessFactor", 1), 0.3)}
        return {
            "baseColorFactor": older.get("diffuseFactor", 1.0),
            "baseColorTexture": older.get("diffuseTexture"),
            **rough,
        }
    return dict(material.get("pbrMetallicRoughness", {}))


def _texture_uses(material: Node) -> dict[str, Node]:
    pbr = _metallic_roughness(material)
    uses = {"color": pbr.get("baseColorTexture"), "finish": pbr.get("metallicRoughnessTexture")}
    uses |= {role: material.get(f"{role}Texture") for role in ("normal", "occlusion")}
    return {role: use for role, use in (uses | {"emission": material.get("emissiveTexture")}).items() if use}


def _texture_coordinates(use: Node, attributes: dict[str, Floats]) -> Floats | None:
    """Return the transformed coordinates for one texture. A material's first texture decides them
    for all the rest.
    """
    transform = extension(use, "KHR_texture_transform")
    uvs = attributes.get(f"TEXCOORD_{transform.get('texCoord', use.get('texCoord', 0))}")
    if uvs is None:
        return None
    cosine = np.cos(transform.get("rotation", 0))
    sine = np.sin(transform.get("rotation", 0))
    return np.asarray(
        uvs * transform.get("scale", 1.0) @ [[cosine, -sine], [sine, cosine]] + transform.get("offset", 0.0)
    )


def _to_srgba(linear: Floats) -> Floats:
    return np.column_stack([to_srgb(linear[:, :3]), linear[:, 3].clip(0, 1)])
