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
    """The materials and textures of a glTF file, each read once, on first use."""

    def __init__(self, gltf: GltfData) -> None:
        self._gltf = gltf
        self._materials: dict[int, Material] = {}
        self._textures: dict[int, Texture | None] = {}

    def apply_to(self, patch: Patch, index: int | None, attributes: dict[str, Floats]) -> Patch:
        """Return the patch with its material and vertex colours applied. A patch that has neither is unchanged."""
        colors = np.ones((len(patch.vertices), 4))
        if (vertex_colors := attributes.get("COLOR_0")) is not None:
            colors[:, : vertex_colors.shape[1]] = vertex_colors
        if index is None:
            return patch if vertex_colors is None else replace(patch, colors=_to_srgba(colors))
        given = self._gltf.item("materials", index)
        pbr = _metallic_roughness(given)
        texture_infos = _texture_infos(given)
        if index not in self._materials:
            self._materials[index] = self._material(given, texture_infos)
        first_texture = next(iter(texture_infos.values()), {})
        uvs = _texture_coordinates(first_texture, attributes)
        material = self._materials[index]
        return replace(
            patch,
            uvs=uvs,
            colors=_to_srgba(colors * pbr.get("baseColorFactor", 1.0)),
            metallic=float(pbr.get("metallicFactor", 1)),
            roughness=float(pbr.get("roughnessFactor", 1)),
            # Textures cannot be drawn without texture coordinates.
            material=material if uvs is not None else replace(material, textures={}),
        )

    def _material(self, given: Node, texture_infos: dict[str, Node]) -> Material:
        """Convert a glTF material, leaving out any texture that cannot be loaded."""
        textures = {
            role: texture
            for role, texture_info in texture_infos.items()
            if (texture := self._texture(texture_info["index"]))
        }
        strength = extension(given, "KHR_materials_emissive_strength").get("emissiveStrength", 1)
        lost_its_texture = "emission" in texture_infos and "emission" not in textures
        if lost_its_texture:  # The whole surface would glow.
            strength = 0
        red, green, blue = (float(strength * part) for part in given.get("emissiveFactor", (0, 0, 0)))
        return Material(
            textures,
            emission=(red, green, blue),
            normal_scale=float(texture_infos.get("normal", {}).get("scale", 1)),
            occlusion_strength=float(texture_infos.get("occlusion", {}).get("strength", 1)),
            cutoff=float(given.get("alphaCutoff", 0.5)) if given.get("alphaMode") == "MASK" else 0.0,
            blended=given.get("alphaMode") == "BLEND",
        )

    def _texture(self, index: int) -> Texture | None:
        if index not in self._textures:
            self._textures[index] = self._read_texture(index)
        return self._textures[index]

    def _read_texture(self, index: int) -> Texture | None:
        """Return a texture with its sampler's settings, or None if its picture is missing or unreadable."""
        gltf = self._gltf
        given = gltf.item("textures", index)
        # The picture may be named by the texture itself or by an extension, as it is for WebP.
        sources = (holder.get("source") for holder in (given, *given.get("extensions", {}).values()))
        source = next((source for source in sources if source is not None), None)
        if source is None:
            return None
        image = gltf.item("images", source)
        data = bytes(gltf.view(image["bufferView"])) if "bufferView" in image else gltf.embedded(image["uri"])
        # With no data, the picture is a separate file, which is loaded by its name.
        name = unquote(image["uri"]) if data is None else image.get("name", f"{index}")
        texture = gltf.file.texture(name, data)
        sampler = gltf.item("samplers", given["sampler"]) if "sampler" in given else {}
        across, down = (_WRAPS.get(sampler.get(key, 0), "repeat") for key in ("wrapS", "wrapT"))
        if texture is None:
            return None
        return Texture(texture.data, (across, down), smooth=sampler.get("magFilter") != _NEAREST)


def _metallic_roughness(material: Node) -> Node:
    """Return a material's metallic-roughness parameters, converting from specular-glossiness if need be."""
    if older := extension(material, "KHR_materials_pbrSpecularGlossiness"):
        return {
            "baseColorFactor": older.get("diffuseFactor", 1.0),
            "baseColorTexture": older.get("diffuseTexture"),
            "metallicFactor": 0,
            "roughnessFactor": max(1 - older.get("glossinessFactor", 1), 0.3),
        }
    return dict(material.get("pbrMetallicRoughness", {}))


def _texture_infos(material: Node) -> dict[str, Node]:
    """Return glTF's textureInfo for each texture that a material has, by the texture's role."""
    pbr = _metallic_roughness(material)
    by_role = {
        "color": pbr.get("baseColorTexture"),
        "finish": pbr.get("metallicRoughnessTexture"),
        "normal": material.get("normalTexture"),
        "occlusion": material.get("occlusionTexture"),
        "emission": material.get("emissiveTexture"),
    }
    return {role: texture_info for role, texture_info in by_role.items() if texture_info}


def _texture_coordinates(texture_info: Node, attributes: dict[str, Floats]) -> Floats | None:
    """Return the transformed coordinates for one texture. A material's first texture decides them for all the rest."""
    transform = extension(texture_info, "KHR_texture_transform")
    uvs = attributes.get(f"TEXCOORD_{transform.get('texCoord', texture_info.get('texCoord', 0))}")
    if uvs is None:
        return None
    cosine = np.cos(transform.get("rotation", 0))
    sine = np.sin(transform.get("rotation", 0))
    scaled = uvs * transform.get("scale", 1.0)
    return np.asarray(scaled @ [[cosine, -sine], [sine, cosine]] + transform.get("offset", 0.0))


def _to_srgba(linear: Floats) -> Floats:
    return np.column_stack([to_srgb(linear[:, :3]), linear[:, 3].clip(0, 1)])
