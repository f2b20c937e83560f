"""All that OBJ, PLY, OFF and STL can say about which solid is meant."""

import struct
from pathlib import Path

import numpy as np
import pytest
from cubes import BRICK_SIZE, CORNERS, QUADS, TRIANGLES, assert_boxes
from gltf_files import png
from hypothesis import given
from hypothesis import strategies as st
from samples import write

from gyroscene import InputError
from gyroscene.shapes.mass import area_normals
from gyroscene.shapes.mesh import read_mesh

BRICK = CORNERS * BRICK_SIZE
U = [(0, 0), (3, 0), (3, 4), (2, 4), (2, 1), (1, 1), (1, 4), (0, 4)]
U_BOXES = ((3, 1, 1), (1.5, 0.5, 0)), ((1, 3, 1), (0.5, 2.5, 0)), ((1, 3, 1), (2.5, 2.5, 0))


def lines(start, rows, form="{}"):
    return "".join(f"{start}{' '.join(form.format(value) for value in row)}\n" for row in rows)


def obj(vertices, faces):
    return (lines("v ", vertices) + lines("f ", [np.add(face, 1) for face in faces])).encode()


def off(vertices, faces):
    return (
        f"OFF\n{len(vertices)} {len(faces)} 0\n{lines('', vertices)}{lines('', [(len(f), *f) for f in faces])}".encode()
    )


def ply(vertices, faces, form="binary_big_endian", element="face"):
    """With properties in an odd order, and others to skip."""
    header = (
        f"ply\nformat {form} 1.0\nelement note 1\nproperty list uchar short words\nelement vertex {len(vertices)}\n"
        "property double z\nproperty uchar mark\nproperty float32 x\nproperty double y\n"
        f"element {element} {len(faces)}\nproperty list ushort int vertex_index\nproperty float quality\nend_header\n"
    )
    rows = [("B2h", (2, 7, 7)), *(("dBfd", (z, 1, x, y)) for x, y, z in vertices)]
    rows += [(f"H{len(face)}if", (len(face), *face, 0.5)) for face in faces]
    if form == "ascii":
        return (header + lines("", [row for _, row in rows])).encode()
    return header.encode() + b"".join(struct.pack((">" if "big" in form else "<") + kinds, *row) for kinds, row in rows)


WRITERS = {
    "a.obj": obj,
    "a.off": off,
    "big.ply": ply,
    "little.ply": lambda *mesh: ply(*mesh, "binary_little_endian"),
    "text.ply": lambda *mesh: ply(*mesh, "ascii"),
}


def saved(name, data):
    Path(name).write_bytes(data)
    return Path(name)


def prism(outline):
    n = len(outline)
    sides = [(k, (k + 1) % n, (k + 1) % n + n, k + n) for k in range(n)]
    return [(*point, z) for z in (0, 1) for point in outline], [range(n - 1, -1, -1), *sides, range(n, 2 * n)]


@pytest.mark.parametrize("name", WRITERS)
def test_concave_polygons_of_mixed_sizes_are_weighed_and_drawn_with_their_hollows(name):
    shape = assert_boxes(saved(name, WRITERS[name](*prism(U))), *U_BOXES)
    assert np.linalg.norm(area_normals(shape.surface.vertices[shape.surface.faces]), axis=1).sum() == pytest.approx(38)
    assert not shape.notes


@pytest.mark.parametrize("turn", range(4))
def test_a_dart_is_split_along_its_inner_diagonal(turn):
    surface = read_mesh(
        saved("a.obj", obj([(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 3, 0)], [np.roll(range(4), turn)]))
    ).surface
    assert np.linalg.norm(area_normals(surface.vertices[surface.faces]), axis=1).sum() == pytest.approx(4)


def test_negative_indices_count_back_from_their_own_line():
    text = "".join(f"o part\n{lines('v ', BRICK + at)}{lines('f ', QUADS - 8)}" for at in ((0, 0, 0), (0, 1, 3)))
    assert_boxes(write(text, "a.obj"), (BRICK_SIZE, (0, 0, 0)), (BRICK_SIZE, (0, 1, 3)))


@pytest.mark.parametrize(
    "text",
    [
        *(
            lines("v ", BRICK) + "vt 0 0\nvn 0 0 1\n" + lines("f ", QUADS + 1, form)
            for form in ("{}/1", "{}//1", "{}/1/1", "{}/")
        ),
        lines("v ", BRICK) + "vn 0 0 1\n" + lines("f ", QUADS[:3] + 1, "{}//1") + lines("f\t", QUADS[3:] + 1),
        lines("f ", QUADS + 1) + lines("v ", np.c_[BRICK, [2] * 8]) + "l 1 8\np 1\n",
        lines("  v ", BRICK).replace(".", ",") + lines("f ", QUADS + 1, "\\\n {}").replace("\nf", " # a face\nf"),
    ],
    ids=range(7),
)
def test_the_ways_to_write_an_obj(text):
    assert_boxes(write(text, "a.obj"))


def test_an_objs_materials():
    write("newmtl red paint\nKd 1 0 0\nnewmtl wood\nmap_Kd -s 1 1 1 -clamp on maps\\Oak grain.png\n", "my parts.mtl")
    Path("maps").mkdir()
    saved("maps/oak grain.png", png([[(9, 8, 7)]]))
    faces = "usemtl red paint\n" + lines("f ", QUADS[:2] + 1) + "usemtl wood\n" + lines("f ", QUADS[2:] + 1, "{}/1")
    shape = assert_boxes(write(f"mtllib my parts.mtl\n{lines('v ', BRICK)}vt 0.25 0.25\n{faces}", "a.obj"))
    surface, ((_, painted), (wood, _)) = shape.surface, shape.surface.spans
    assert (painted, shape.notes, wood.textures["color"].pixels[0, 0, 0]) == (4, (), 9)
    assert [*surface.colors[surface.faces[0, 0]], *surface.uvs[surface.faces[-1, 0]]] == pytest.approx(
        [1, 0, 0, 0.25, 0.75]
    )


def test_ply_strips():
    assert_boxes(saved("a.ply", ply(BRICK, [np.c_[QUADS[:, [0, 1, 3, 2]], [-1] * 6].ravel()], element="tristrips")))


def test_colours_after_the_numbers_of_an_off_file():
    text = (
        f"COFF 8 6 0\n{lines('', np.c_[BRICK, np.tile((255, 0, 0, 255), (8, 1))])}{lines('4 ', np.c_[QUADS, [7] * 6])}"
    )
    assert assert_boxes(write(text, "a.off")).surface.colors[0].tolist() == [1, 0, 0]


@pytest.mark.parametrize("count", [0, 5])
def test_an_stl_whose_count_was_never_filled_in_keeps_all_its_triangles(count):
    records = b"".join(struct.pack("<12fH", 0, 0, 0, *corners.ravel(), 0) for corners in BRICK[TRIANGLES])
    assert_boxes(saved("a.stl", bytes(80) + struct.pack("<I", count) + records))


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.obj", obj(BRICK, QUADS) + b"cstype bezier\nsurf 0 1 0 1 1 2 3 4\n", r"free-form surfaces \(surf\)"),
        ("a.obj", obj(BRICK, QUADS) + b"call other.obj\n", r"another file \(call\)"),
        ("a.obj", obj(BRICK, QUADS) + b"f 0 1 2\n", "not there"),
        ("a.obj", obj(BRICK, QUADS) + b"f -9 1 2\n", "not there"),
        ("a.off", b"4" + off(BRICK, QUADS), "4OFF"),
        ("a.off", b"OFF BINARY\n\0\0\0\x08", "binary OFF"),
        ("a.ply", ply(BRICK, QUADS).replace(b"vertex_index", b"corners"), "no vertex_indices, only corners"),
        ("a.ply", ply(BRICK, QUADS)[:-9], "cut off"),
    ],
    ids=range(8),
)
def test_what_cannot_be_honoured_is_refused_by_name(name, data, words):
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        read_mesh(saved(name, data))


@given(
    st.sampled_from(list(WRITERS)),
    st.integers(0, 10**6),
    st.binary(max_size=4) | st.sampled_from([b"-", b"9e9", b" 0 "]),
)
def test_a_damaged_file_loads_or_is_refused(name, place, junk):
    data = WRITERS[name](*prism(U))
    place %= len(data)
    try:
        shape = read_mesh(saved(name, data[:place] + junk + data[place + 2 :]))
    except InputError as error:
        assert name in str(error)
    else:
        assert np.isfinite([*shape.gyration, *shape.surface.normals.ravel()]).all()
