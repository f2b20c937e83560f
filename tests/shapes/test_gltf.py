"""All that glTF 2.0 and its ratified extensions can say about which solid is meant."""

from pathlib import Path

import DracoPy
import numpy as np
import pytest
from cubes import BRICK_SIZE, CORNERS, QUADS, TRIANGLES, assert_boxes
from gltf_files import Gltf, png

from gyroscene import InputError, load_scene
from gyroscene.shapes.mesh import read_mesh

BRICK = (BRICK_SIZE, (0, 0, 0))


@pytest.fixture
def gltf():
    return Gltf()


def test_buffers_are_embedded_or_beside_the_file_and_are_watched(gltf):
    assert_boxes(gltf.save())
    assert_boxes(gltf.save("part.gltf"))
    path = gltf.save("parts/part.gltf", "the%20data.bin")
    Path("parts/the data.bin").write_bytes(gltf.data)
    assert_boxes(path)
    assert load_scene(path).files[-1].name == "the data.bin"
    Path("parts/the data.bin").write_bytes((2 * CORNERS * BRICK_SIZE).astype("f4").tobytes() + gltf.data[96:])
    assert load_scene(path).lanes[0].body.shape.volume == pytest.approx(48)


@pytest.mark.parametrize(
    "uri", ["../out.bin", "%2E%2E/out.bin", "..\\out.bin", "link.bin", "{}", "file://{}", "https://example.invalid/a"]
)
def test_a_file_may_name_only_files_under_its_own_folder(gltf, uri):
    Path("out.bin").write_bytes(gltf.data)
    path = gltf.save("parts/part.gltf", uri.format(Path("out.bin").absolute().as_posix()))
    if uri == "link.bin":
        Path("parts/link.bin").symlink_to("../out.bin")
    with pytest.raises(InputError, match="not in its own folder"):
        read_mesh(path)


def test_only_the_default_scene_and_its_visible_nodes_count(gltf):
    hidden = {"mesh": 0, "children": [3], "extensions": {"KHR_node_visibility": {"visible": False}}}
    gltf.document["nodes"] += [{"mesh": 0, "scale": [2, 2, 2]}, hidden, {"mesh": 0, "translation": [9, 0, 0]}]
    gltf.document |= {"scenes": [{"nodes": [1]}, {"nodes": [0, 2]}], "scene": 1}
    assert_boxes(gltf.save())


def test_transforms_nest_and_mirror(gltf):
    matrix = np.diag([-1.0, 1, 1, 1])
    matrix[:3, 3] = (0, 0, 5)
    child = {"mesh": 0, "rotation": [0, 0, 0.5**0.5, 0.5**0.5], "scale": [2, 1, 1], "translation": [1, 0, 0]}
    gltf.document["nodes"] += [{"matrix": matrix.T.ravel().tolist(), "children": [2]}, child]
    gltf.document["scenes"][0]["nodes"].append(1)
    assert_boxes(gltf.save(), BRICK, ((2, 6, 1), (-1, 0, 5)))


@pytest.mark.parametrize(("mode", "order"), [(4, [0, 1, 2, 0, 2, 3]), (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_lists_strips_and_fans_with_no_indices_and_lines_beside_them(gltf, mode, order):
    faces = [
        {"mode": mode, "attributes": {"POSITION": gltf.add((CORNERS * BRICK_SIZE)[quad[order]])}} for quad in QUADS
    ]
    gltf.document["meshes"][0]["primitives"] = [
        *faces,
        {"mode": 1, "attributes": {"POSITION": gltf.add(9 * CORNERS[:6])}},
    ]
    assert_boxes(gltf.save())


@pytest.mark.parametrize(("kind", "normalized"), [("int8", True), ("int16", True), ("uint16", True), ("uint8", False)])
def test_quantised_and_interleaved_positions(gltf, kind, normalized):
    top = np.iinfo(kind).max
    rows = np.where(CORNERS > 0, top, np.iinfo(kind).min)
    index = gltf.primitive["attributes"]["POSITION"] = gltf.add(
        np.c_[rows, rows[:, 0]], kind, type="VEC3", normalized=normalized
    )
    gltf.document["bufferViews"][gltf.document["accessors"][index]["bufferView"]]["byteStride"] = (
        4 * np.dtype(kind).itemsize
    )
    gltf.node["scale"] = (np.array(BRICK_SIZE) / (top if not normalized else 1 if kind[0] == "u" else 2)).tolist()
    gltf.document["extensionsRequired"] = ["KHR_mesh_quantization"]
    assert_boxes(gltf.save())


def test_a_sparse_morph_target_at_its_default_weight(gltf):
    indices, values = gltf.view(bytes([4, 5, 6, 7])), gltf.view(np.tile([4, 0, 0], 4).astype("f4").tobytes())
    sparse = {"count": 4, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}}
    gltf.document["accessors"].append({"componentType": 5126, "count": 8, "type": "VEC3", "sparse": sparse})
    gltf.primitive["targets"] = [{"POSITION": len(gltf.document["accessors"]) - 1}]
    assert_boxes(gltf.save())
    gltf.document["meshes"][0]["weights"] = [0.5]
    assert_boxes(gltf.save(), ((5, 2, 1), (0, 0, 0)))
    gltf.node["weights"] = [1]
    assert_boxes(gltf.save(), ((7, 2, 1), (0, 0, 0)))


def test_a_skin_is_posed_by_its_joints_and_not_by_its_node(gltf):
    unbind = np.eye(4)
    unbind[0, 3] = -1
    gltf.primitive["attributes"]["JOINTS_0"] = gltf.add([[x > 0, 0, 0, 0] for x in CORNERS[:, 0]], "uint8")
    gltf.primitive["attributes"]["WEIGHTS_0"] = gltf.add([[1, 0, 0, 0]] * 8)
    gltf.document["nodes"] += [{"children": [2]}, {"translation": [3, 0, 0]}]
    gltf.document["skins"] = [
        {"joints": [1, 2], "inverseBindMatrices": gltf.add([np.eye(4).ravel(), unbind.T.ravel()])}
    ]
    gltf.node |= {"skin": 0, "scale": [9, 9, 9]}
    assert_boxes(gltf.save(), ((5, 2, 1), (0, 0, 0)))


def test_instances(gltf):
    attributes = {"TRANSLATION": gltf.add([(0, 0, 0), (0, 0, 4)]), "SCALE": gltf.add([(1, 1, 1), (1, 1, 2)])}
    gltf.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    assert_boxes(gltf.save(), BRICK, ((3, 2, 2), (0, 0, 4)))


def test_draco(gltf):
    packed = DracoPy.encode(CORNERS * BRICK_SIZE, TRIANGLES, quantization_bits=24)
    gltf.primitive["extensions"] = {
        "KHR_draco_mesh_compression": {"bufferView": gltf.view(packed), "attributes": {"POSITION": 0}}
    }
    for accessor in gltf.document["accessors"]:
        del accessor["bufferView"]
    gltf.document["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    assert_boxes(gltf.save())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"extensionsRequired": ["ACME_voxels"]}, "requires the extension ACME_voxels"),
        ({"extensionsRequired": ["EXT_meshopt_compression"]}, "EXT_meshopt_compression"),
        ({"asset": {"version": "1.0"}}, "glTF 1.0"),
        ({"nodes": [{"mesh": 0, "children": [0]}]}, "two parents"),
        ({"nodes": [{"mesh": -1}]}, "meshes -1"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(gltf, change, words):
    gltf.document |= change
    with pytest.raises(InputError, match=f"part.glb: .*{words}"):
        read_mesh(gltf.save())


def test_what_is_drawn_keeps_its_seams_and_materials_while_what_is_weighed_is_welded(gltf):
    gltf.primitive |= {"material": 0, "indices": gltf.add(np.arange(36), "uint8")}
    uvs = np.random.default_rng(0).random((36, 2))
    gltf.primitive["attributes"] = {
        "POSITION": gltf.add((CORNERS * BRICK_SIZE)[TRIANGLES.ravel()]),
        "TEXCOORD_0": gltf.add(uvs),
    }
    basics = {"baseColorTexture": gltf.texture([[(255, 0, 0)]]), "metallicFactor": 0.25}
    gltf.document["images"].append({"uri": "gone.png"})
    gltf.document["textures"].append({"source": 1})
    gltf.document["materials"] = [{"pbrMetallicRoughness": basics, "normalTexture": {"index": 1}}]
    gltf.document["extensionsRequired"] = ["KHR_materials_unlit"]
    shape = assert_boxes(gltf.save())
    ((material, _),), surface = shape.surface.spans, shape.surface
    assert surface.uvs[surface.faces.ravel()] == pytest.approx(uvs)
    assert (material.textures["color"].pixels.tolist(), surface.finish[0, 0]) == ([[[255, 0, 0, 255]]], 0.25)
    assert "'gone.png' is left out" in shape.notes[0]
    Path("gone.png").write_bytes(png([[(128, 128, 255)]]))
    assert not read_mesh(gltf.save()).notes


def test_a_texture_that_names_no_picture_does_not_borrow_another(gltf):
    gltf.texture(np.full((2, 2, 3), 200))
    gltf.document["textures"].append({})
    gltf.primitive["attributes"]["TEXCOORD_0"] = gltf.add(CORNERS[:, :2])
    gltf.primitive["material"] = 0
    gltf.document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}}]
    assert not any(material.textures for material, _ in read_mesh(gltf.save()).surface.spans)
