"""Meshes as careless exporters write them, and files that are not meshes at all."""

import io
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from cubes import BRICK_SIZE, assert_boxes
from PIL import Image
from samples import FLIP_TOML, run_program, write

import gyroscene
from gyroscene.formats.errors import InputError
from gyroscene.shapes.mesh import read_mesh
from gyroscene.shapes.readers import read_mesh_file

FAULTS = Path(__file__).parent / "faults"
WEDGE = (FAULTS / "wedge.obj").read_text()
NANS = ["-1.#IND00e+000", "1.#QNAN0", "1.#INF", "-nan(ind)", "nan"]


def colors_of(path):
    (patch,) = read_mesh_file(Path(path)).patches
    return np.unique(patch.material.textures["color"].pixels.reshape(-1, 4), axis=0).tolist()


def test_an_stl_with_a_normal_that_is_no_number_is_read_in_silence():
    assert_boxes(FAULTS / "odd-normal.stl")
    done = run_program("inspect", FAULTS / "odd-normal.stl")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("normal 0.0 -1.0 0.0", "normal"),
        ("normal 0.0 -1.0 0.0", "normal ****** ****** ******"),
        (".0", ",0"),
        ("3.0", "0.3D+01"),
        ("vertex ", "VERTEX\n\t"),
        ("\n", "\r"),
        ("endsolid", "end solid"),
    ],
)
def test_text_stl_is_read_in_any_dialect(old, new):
    assert_boxes(write((FAULTS / "odd-normal.stl").read_text().replace(old, new), "a.stl"))


def test_a_facet_of_four_corners_is_not_made_up_for_by_one_of_two():
    lines = (FAULTS / "odd-normal.stl").read_text().splitlines()
    lines.insert(3, lines.pop(10))
    with pytest.raises(InputError, match=r"a\.stl: facet 1 does not have three"):
        read_mesh(write("\n".join(lines), "a.stl"))


@pytest.mark.parametrize("kind", ["stl", "stl_ascii"])
def test_stl_gives_the_triangles_that_trimesh_wrote_and_needs_no_trimesh(kind, monkeypatch):
    ring = trimesh.creation.annulus(2, 3, 1)
    ring.export("a.stl", file_type=kind)
    for name in [name for name in sys.modules if name.startswith("trimesh")]:
        monkeypatch.setitem(sys.modules, name, None)
    (patch,) = read_mesh_file(Path("a.stl")).patches
    assert patch.vertices[patch.faces] == pytest.approx(np.array(ring.triangles), abs=1e-6)


def brick_as_text(kind):
    """Each corner's z is written as 0.5 or −0.5, and no other number is."""
    brick = trimesh.creation.box(BRICK_SIZE)
    options = {"ply": {"encoding": "ascii"}}.get(kind, {})
    text = brick.export(file_type="stl_ascii" if kind == "stl" else kind, **options)
    return text if isinstance(text, str) else text.decode()


@pytest.mark.parametrize("kind", ["stl", "obj", "off", "ply"])
@pytest.mark.parametrize("nan", NANS)
def test_a_coordinate_that_is_no_number_is_never_read_as_one(kind, nan):
    before, _, after = brick_as_text(kind).partition(" 0.5")
    with pytest.raises(InputError, match="not finite"):
        read_mesh(write(f"{before} {nan}{after.lstrip('0')}", f"a.{kind}"))


@pytest.mark.parametrize("nan", NANS)
def test_a_ply_normal_that_is_no_number_changes_nothing(nan):
    text = trimesh.creation.box(BRICK_SIZE).export(file_type="ply", encoding="ascii", vertex_normal=True).decode()
    header, rows = text.split("end_header\n")
    first, rest = rows.split("\n", 1)
    assert_boxes(write(f"{header}end_header\n{' '.join(first.split()[:3] + [nan] * 3)}\n{rest}", "a.ply"))


def test_an_obj_keeps_its_ppm_texture_and_says_nothing_of_a_material_that_no_face_uses():
    shape = read_mesh(FAULTS / "wedge.obj")
    wedge = trimesh.convex.convex_hull([(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)])
    assert (shape.volume, *shape.gyration) == pytest.approx((1, *sorted(wedge.principal_inertia_components)))
    assert shape.notes == ()
    assert [path.name for path in shape.beside] == ["lib.mtl", "red.ppm"]
    assert colors_of(FAULTS / "wedge.obj") == [[255, 0, 0, 255]]


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif", "tif", "ppm", "dds", "tga"])
def test_a_texture_may_be_any_usual_picture(suffix):
    Image.new("RGB", (4, 4), (0, 128, 255)).save(f"skin.{suffix}")
    write(f"newmtl used\nmap_Kd skin.{suffix}", "lib.mtl")
    assert colors_of(write(WEDGE, "a.obj")) == [[0, 128, 255, 255]]


def test_a_texture_of_sixteen_bits_keeps_its_grey():
    Path("skin.pgm").write_bytes(b"P5 1 1 65535\n\x80\x00")
    write("newmtl used\nmap_Kd skin.pgm", "lib.mtl")
    assert colors_of(write(WEDGE, "a.obj")) == [[128, 128, 128, 255]]


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        (WEDGE.replace("usemtl used", "usemtl spare"), "absent.png"),
        (WEDGE.replace("usemtl used", "usemtl spare\nusemtl used"), None),
        (WEDGE.replace("usemtl used", "usemtl spare").replace("/1", ""), None),
        (WEDGE.replace("lib.mtl", "gone.mtl"), "gone.mtl"),
        (WEDGE.replace("lib.mtl", "gone.mtl lib.mtl"), None),
        (WEDGE.replace("lib.mtl", "gone.mtl").replace("usemtl used", ""), None),
    ],
)
def test_a_missing_file_is_a_warning_only_if_it_would_have_been_seen(text, missing):
    write("newmtl used\nKd 1 0 0\nnewmtl spare\nmap_Kd absent.png", "lib.mtl")
    notes = read_mesh(write(text, "a.obj")).notes
    assert [missing in note for note in notes] == ([True] if missing else [])


@pytest.mark.parametrize(
    ("name", "words"),
    [("link.urdf", "a URDF robot description"), ("lib.mtl", "an OBJ mesh's materials"), ("red.ppm", "a picture")],
)
def test_a_file_that_is_not_read_is_named_wherever_it_is_given(command, name, words):
    path = FAULTS / name
    as_a_mesh = write(f"[body]\nmesh = '{path}'\n[start]\nomega = [0, 0, 1]", "mesh.toml")
    as_a_shape = write(f"[body]\nshape = '{path}'\n[start]\nomega = [0, 0, 1]", "shape.toml")
    as_a_scene = write(f"[[slide]]\nscene = '{path}'", "talk.toml")
    lines = [("run", path), ("present", path), ("present", as_a_scene)]
    lines += [("fit", path), ("compare", "flip", "--models", path)]
    lines += [("inspect", subject) for subject in (path, as_a_mesh, as_a_shape)]
    for line in lines:
        status, _, message = command(*line)
        assert (status, message.count("\n")) == (2, 1)
        assert f"{name}: this is {words}, not a" in message


def png():
    Image.new("RGB", (1, 1)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("arm.xml", b"<?xml version='1.0'?>\n<!-- an arm -->\n<mujoco/>", "a MuJoCo model"),
        ("arm", (FAULTS / "link.urdf").read_bytes(), "a URDF robot"),
        ("notes.docx", b"PK\x03\x04", "a word processor's document"),
        ("scene.toml", b"{\\rtf1\\ansi [body]}", "a word processor's document"),
        ("scene.toml", png(), "a picture"),
        ("scene.json", b'{"body": {"inertia": [1, 2, 3]}}', "JSON"),
        ("lecture.MOV", bytes(2_000_000), "a video"),
        ("thing.qqq", b"\x00\x01\x02", "a .qqq file"),
        ("part.stl", b"\n\n<!DOCTYPE html>\n<html>" + b" " * 200, "a web page"),
        ("part.obj", b"version https://git-lfs.github.com/spec/v1\nsize 12\n", "a Git LFS pointer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_named_by_its_content_or_else_by_its_suffix(name, content, words):
    Path(name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: this is {words}"):
        gyroscene.load_scene(f"./{name}")


@pytest.mark.parametrize("name", ["a.scene", "a.md", "a.toml.bak"])
def test_a_scene_may_have_any_suffix(name):
    assert gyroscene.load_scene(write(FLIP_TOML, name)).lanes[0].body.inertia == (2, 3, 4)
    with pytest.raises(InputError, match="not valid TOML"):
        gyroscene.load_scene(write(FLIP_TOML + "oops", name))
