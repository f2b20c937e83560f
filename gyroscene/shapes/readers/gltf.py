"""Reads the default scene of a glTF 2.0 or GLB file, in its rest pose.

A primitive is glTF's word for a piece of a mesh with one material, and each is read into a `Patch` of triangles.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...physics.rotation import normalised
from ..mass import Floats
from ..parts import rotation_matrix
from ..topology import Ints
from .gltf_data import GltfData, Node, extension
from .gltf_materials import Materials
from .mesh_file import MeshError, MeshFile, Patch, check_count, strip_faces

_DRACO = "KHR_draco_mesh_compression"
_INSTANCES = "EXT_mesh_gpu_instancing"
_VISIBILITY = "KHR_node_visibility"
_SUPPORTED = {_DRACO, _INSTANCES, _VISIBILITY, "KHR_mesh_quantization"}
_MATERIALS = "anisotropy clearcoat diffuse_transmission dispersion emissive_strength ior iridescence"
_MATERIALS += " pbrSpecularGlossiness sheen specular transmission unlit variants volume"
_APPEARANCE_ONLY = {
    *(f"KHR_materials_{name}" for name in _MATERIALS.split()),
    *("KHR_texture_transform", "KHR_texture_basisu", "EXT_texture_webp", "EXT_texture_avif", "MSFT_texture_dds"),
    *("KHR_lights_punctual", "EXT_lights_ies", "EXT_lights_image_based", "KHR_animation_pointer", "KHR_xmp_json_ld"),
    *("KHR_node_hoverability", "KHR_node_selectability", "EXT_mesh_manifold"),
}
# These are glTF's codes for the mode of a primitive. Lower codes are points and lines.
_TRIANGLES = 4
_STRIP = 5
_FAN = 6


def read(data: bytes, file: MeshFile) -> None:
    """Add a patch to the file for each visible copy of each primitive that is made of triangles."""
    gltf = GltfData(data, file)
    _check_extensions(gltf.document)
    world_matrices, visible_nodes = _hierarchy(gltf)
    materials = Materials(gltf)
    patches: dict[tuple[object, ...], Patch] = {}  # A primitive that several nodes use is read only once.
    triangle_count = 0
    for index in visible_nodes:
        node = gltf.item("nodes", index)
        mesh = gltf.item("meshes", node["mesh"])
        copies = _instances(gltf, node)
        weights = tuple(node.get("weights") or mesh.get("weights") or ())
        for number, primitive in enumerate(mesh["primitives"]):
            if primitive.get("mode", _TRIANGLES) < _TRIANGLES or "POSITION" not in primitive["attributes"]:
                continue
            skin = node.get("skin") if "JOINTS_0" in primitive["attributes"] else None
            key = (node["mesh"], number, weights, skin)
            if key not in patches:
                joints = None if skin is None else _joints(gltf, skin, world_matrices)
                patches[key] = _read_primitive(gltf, primitive, weights, materials, joints)
            patch = patches[key]
            # An empty patch counts as one triangle, so that the limit also bounds the number of copies.
            triangle_count += max(len(patch.faces), 1) * len(copies)
            check_count(triangle_count)
            if skin is None:
                file.patches += [patch.placed(world_matrices[index] @ copy) for copy in copies]
            else:  # Joints place a skinned mesh, and its own node does not.
                file.patches.append(patch)


def _check_extensions(document: Node) -> None:
    """Refuse a file that is not glTF 2, or that requires an unsupported extension which may change the solid."""
    if not (version := str(document["asset"]["version"])).startswith("2"):
        raise MeshError(f"it is glTF {version[:10]}. Export it as glTF 2.0.")
    for name in document.get("extensionsRequired", ()):
        if "meshopt" in name:
            raise MeshError(
                f"its triangles are compressed with meshopt ({name[:60]}). Export it without, or with Draco."
            )
        if name not in _SUPPORTED | _APPEARANCE_ONLY:
            raise MeshError(
                f"it requires the extension {name[:60]}, which may change the solid. Export it without that."
            )


def _transform(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    matrix = np.eye(4)
    x, y, z, w = rotation
    matrix[:3, :3] = rotation_matrix(normalised((w, x, y, z))) * scale
    matrix[:3, 3] = translation
    return matrix


_IDENTITY = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def _local_transform(node: Node) -> Floats:
    if "matrix" in node:
        return np.reshape(np.array(node["matrix"], float), (4, 4)).T
    return _transform(*(np.array(node.get(key, default), float) for key, default in _IDENTITY.items()))


def _hierarchy(gltf: GltfData) -> tuple[dict[int, Floats], list[int]]:
    """Return every node's transform to the world, and the visible nodes of the scene that have a mesh."""
    nodes = gltf.document.get("nodes", [])
    scenes = gltf.document.get("scenes")
    children = {child for node in nodes for child in node.get("children", ())}
    roots = sorted(set(range(len(nodes))) - children)
    in_scene = set(gltf.item("scenes", gltf.document.get("scene", 0)).get("nodes", ()) if scenes else roots)
    world_matrices: dict[int, Floats] = {}
    visible_nodes: list[int] = []
    # Each entry is a node, its parent's transform and whether it is visible so far. Nodes outside the scene are walked
    # too, since a skin may use them as joints.
    stack: list[tuple[int, Floats, bool]] = [(index, np.eye(4), index in in_scene) for index in {*roots, *in_scene}]
    while stack:
        index, parent, visible = stack.pop()
        if index in world_matrices:
            raise MeshError(f"the file is damaged: node {index} has two parents. Export it again.")
        node = gltf.item("nodes", index)
        world_matrices[index] = parent @ _local_transform(node)
        visible = visible and extension(node, _VISIBILITY).get("visible", True)
        if visible and "mesh" in node:
            visible_nodes.append(index)
        stack += [(child, world_matrices[index], visible) for child in node.get("children", ())]
    return world_matrices, sorted(visible_nodes)


def _instances(gltf: GltfData, node: Node) -> list[Floats]:
    """Return the transform of each instance of a node's mesh, which is a single identity without instancing."""
    accessors = extension(node, _INSTANCES).get("attributes", {})
    given = {name.lower(): gltf.numbers(index) for name, index in accessors.items()}
    count = max(map(len, given.values()), default=1)
    check_count(count)
    columns = (given.get(key, np.tile(np.array(default, float), (count, 1))) for key, default in _IDENTITY.items())
    return [_transform(*parts) for parts in zip(*columns, strict=True)]


def _joints(gltf: GltfData, index: int, world_matrices: dict[int, Floats]) -> Floats:
    """Return the matrix by which each joint of a skin moves the vertices that follow that joint."""
    skin = gltf.item("skins", index)
    joints = np.array([world_matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    inverse_binds = gltf.numbers(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
    return np.asarray(joints @ inverse_binds[: len(joints)])


def _attributes(gltf: GltfData, primitive: Node) -> tuple[dict[str, Floats], Ints | None]:
    """Return a primitive's vertex attributes by name, and its indices if it has any."""
    decoded = {}
    indices = None
    if draco := extension(primitive, _DRACO):
        import DracoPy

        # The size is checked before anything is decompressed.
        check_count(gltf.item("accessors", primitive["indices"])["count"] // 3 if "indices" in primitive else 0)
        mesh = DracoPy.decode(bytes(gltf.view(draco["bufferView"])))
        decoded = {
            name: mesh.get_attribute_by_unique_id(number)["data"] for name, number in draco["attributes"].items()
        }
        indices = np.asarray(mesh.faces, np.int64).ravel()
    elif "indices" in primitive:
        indices = gltf.numbers(primitive["indices"])[:, 0].astype(np.int64)
    return {name: gltf.numbers(index, decoded.get(name)) for name, index in primitive["attributes"].items()}, indices


def _faces(indices: Ints, mode: int) -> Ints:
    if mode == _STRIP:
        return strip_faces(indices)
    if mode == _FAN:
        return np.column_stack(np.broadcast_arrays(indices[:1], indices[1:-1], indices[2:]))
    return indices.reshape(-1, 3)


def _read_primitive(
    gltf: GltfData, primitive: Node, weights: tuple[float, ...], materials: Materials, joints: Floats | None
) -> Patch:
    """Read a primitive as a patch. `weights` blend its morph targets, and `joints` holds any skin's matrices."""
    attributes, indices = _attributes(gltf, primitive)
    for weight, target in zip(weights, primitive.get("targets", ()), strict=False):
        if not weight:
            continue
        for name in {"POSITION", "NORMAL"} & target.keys() & attributes.keys():
            attributes[name] = attributes[name] + weight * gltf.numbers(target[name])
    vertices = attributes["POSITION"]
    # Draco always decodes to separate triangles.
    mode = _TRIANGLES if extension(primitive, _DRACO) else primitive.get("mode", _TRIANGLES)
    if indices is None:
        indices = np.arange(len(vertices))
    patch = Patch(vertices, _faces(indices, mode), attributes.get("NORMAL"))
    if joints is not None:
        patch = _apply_skin(patch, attributes, joints)
    return materials.apply_to(patch, primitive.get("material"), attributes)


def _apply_skin(patch: Patch, attributes: dict[str, Floats], joints: Floats) -> Patch:
    """Move each vertex by the weighted sum of its joints' matrices, which is linear blend skinning."""
    blend = sum(_influences(attributes, joints), np.zeros((len(patch.vertices), 4, 4)))
    linear = blend[:, :3, :3]
    vertices = np.einsum("nij,nj->ni", linear, patch.vertices) + blend[:, :3, 3]
    normals = None if patch.normals is None else np.einsum("nij,nj->ni", linear, patch.normals)
    return replace(patch, vertices=vertices, normals=normals)


def _influences(attributes: dict[str, Floats], joints: Floats) -> Iterator[Floats]:
    """Yield, for each joint slot, the weighted matrix that the slot gives to every vertex."""
    for name in attributes:
        if not name.startswith("JOINTS_"):
            continue
        for joint_indices, weight in zip(
            attributes[name].T, attributes[name.replace("JOINTS", "WEIGHTS")].T, strict=True
        ):
            yield weight[:, None, None] * joints[joint_indices.astype(int)]
