import struct
from pathlib import Path

import numpy as np
import pytest
import trimesh
from samples import scene_from, write
from trimesh.transformations import rotation_matrix, translation_matrix

import gyroscene
from gyroscene import InputError
from gyroscene.formats.files import assets, reference_to
from gyroscene.shapes.mesh import read_mesh

BRICK = np.array([5, 10, 13]) / 12  # the moments of a 3 × 2 × 1 box of unit mass
FORMATS = ["stl", "obj", "ply", "off", "glb", "3mf"]


def box(size=(3, 2, 1), at=(0, 0, 0)):
    return trimesh.creation.box(size, translation_matrix(at))


def saved(mesh, name="part.stl", **options):
    mesh.export(name, **options)
    return Path(name)


def together(*meshes):
    return trimesh.util.concatenate(meshes)


def scrambled(mesh, share=0.5):
    flip = np.random.default_rng(3).random(len(mesh.faces)) < share
    return trimesh.Trimesh(mesh.vertices, np.where(flip[:, None], mesh.faces[:, ::-1], mesh.faces), process=False)


def assert_solid(shape, volume, gyration):
    assert (shape.volume, *shape.gyration) == pytest.approx((volume, *gyration), rel=1e-6)


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_closed_form_on_its_principal_axes(kind):
    turn = rotation_matrix(0.7, (1, 2, 3))
    shape = read_mesh(saved(box(at=(1, 2, 3)).apply_transform(turn), f"part.{kind}"), "m")
    assert_solid(shape, 6, BRICK)
    assert shape.center_of_mass == pytest.approx(turn[:3, :3] @ (1, 2, 3), abs=1e-6)
    assert np.abs(np.array(shape.axes) @ turn[:3, :3]) == pytest.approx(np.eye(3), abs=1e-5)
    assert np.linalg.det(shape.axes) == pytest.approx(1)
    assert shape.surface.bounds[1] == pytest.approx((1.5, 1, 0.5), abs=1e-5)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_hollow_part_keeps_its_cavity_however_it_is_wound(share):
    inner = box((1.5, 1, 0.5))
    hollow = read_mesh(saved(scrambled(together(box(), inner), share)))
    assert_solid(hollow, 5.25, BRICK * (1 - 1 / 32) / (1 - 1 / 8))
    with_a_bead = read_mesh(saved(scrambled(together(box(), inner, box((0.2, 0.2, 0.2))), share)))
    assert with_a_bead.volume == pytest.approx(5.258)


def test_a_body_in_the_hole_of_a_ring_is_no_cavity():
    ring = trimesh.creation.annulus(2, 3, 2)
    assert read_mesh(saved(together(ring, box((1, 1, 1))))).volume == pytest.approx(ring.volume + 1)


@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("turn", [0, np.pi / 2])
def test_bodies_that_touch_add_up(share, turn):
    halves = (
        box((1, 1, 1), (0.5, 0, 0)),
        box((1, 1, 1), (-0.5, 0, 0)).apply_transform(rotation_matrix(turn, (1, 0, 0))),
    )
    assert_solid(read_mesh(saved(scrambled(together(*halves), share))), 2, np.array([2, 5, 5]) / 12)


def test_a_doubled_triangle_counts_once():
    mesh = box()
    assert_solid(
        read_mesh(saved(trimesh.Trimesh(mesh.vertices, [*mesh.faces, mesh.faces[0]], process=False))), 6, BRICK
    )


def test_nested_and_mirrored_transforms_add_up():
    scene = trimesh.Scene()
    scene.graph.update("arm", matrix=translation_matrix((2, 0, 0)))
    scene.add_geometry(box((1, 1, 1)), parent_node_name="arm", transform=translation_matrix((1, 0, 0)))
    scene.add_geometry(box((1, 1, 1)), transform=translation_matrix((-3, 0, 0)) @ np.diag([-1, 1, 1, 1]))
    assert_solid(read_mesh(saved(scene, "part.glb")), 2, (1 / 6, 9 + 1 / 6, 9 + 1 / 6))


def test_a_part_far_from_the_origin_keeps_its_digits():
    assert_solid(read_mesh(saved(box(at=(1e8, -2e8, 3e8)), "far.obj")), 6, BRICK)


def test_units_change_the_size_and_never_the_motion():
    saved(box())
    small, large = (
        scene_from(f'[body]\nmesh = "part.stl"\nunits = "{u}"\n[start]\nomega = [0.05, 5, 0.05]') for u in ("mm", "m")
    )
    assert small.lanes[0].body.inertia == pytest.approx(BRICK * 1e-6)
    assert gyroscene.simulate(small)["euler"].flips == pytest.approx(gyroscene.simulate(large)["euler"].flips, abs=1e-8)
    assert read_mesh(saved(box(), "part.3mf")).volume == pytest.approx(6e-9)


def test_a_mesh_on_its_own_is_spun_about_its_middle_axis():
    assert len(gyroscene.simulate(saved(box((1, 3, 2))))["euler"].flips) > 1


def test_awkward_files_load():
    data = saved(box()).read_bytes()
    for name, content in {
        "solid.stl": b"solid facet".ljust(80) + data[80:],
        "pièce é.STL": data,
        "tail.stl": data + b"\0\0",
    }.items():
        Path(name).write_bytes(content)
        assert_solid(read_mesh(Path(name)), 6, BRICK)
    Path("bare.obj").write_text("mtllib gone.mtl\nusemtl gone\n" + box().export(file_type="obj"))
    assert_solid(read_mesh(Path("bare.obj")), 6, BRICK)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("kind", "options"), [("obj", {}), ("off", {}), ("stl_ascii", {}), ("ply", {"encoding": "ascii"})]
)
def test_text_meshes_as_editors_save_them(kind, options, encoding):
    text = box().export(file_type=kind, **options)
    path = Path(f"part.{kind[:3]}")
    path.write_bytes((text if isinstance(text, str) else text.decode()).replace("\n", "\r\n").encode(encoding))
    assert_solid(read_mesh(path), 6, BRICK)


def test_a_small_hole_is_repaired_and_says_so():
    ball = trimesh.creation.icosphere(3)
    shape = read_mesh(saved(scrambled(trimesh.Trimesh(ball.vertices, ball.faces[1:]))))
    assert "repaired solid" in shape.notes[0]
    assert shape.volume == pytest.approx(ball.volume, rel=1e-6)


@pytest.mark.parametrize("faces", [[(0, 1, 2), (0, 2, 3)], [(0, 1, 2), (0, 2, 3), (3, 1, 0), (3, 2, 1)]])
def test_a_sheet_runs_as_a_thin_shell_and_says_so(faces):
    path = saved(trimesh.Trimesh([(0, 0, 0), (3, 0, 0), (3, 2, 0), (0, 2, 0)], faces, process=False))
    shape = read_mesh(path)
    assert (shape.volume, shape.gyration) == (None, pytest.approx(np.array([4, 9, 13]) / 12))
    assert "thin shell" in gyroscene.load_scene(path).warnings[0]


def test_creases_stay_sharp_and_curves_smooth():
    surface = read_mesh(saved(trimesh.creation.cylinder(1, 5, sections=32))).surface
    along = np.abs(surface.normals[:, 0])
    assert ((along < 1e-6) | (along > 1 - 1e-6)).all()
    assert np.count_nonzero(along < 1e-6) == 64


def test_a_large_mesh_gets_a_rough_copy_of_the_same_size():
    shape = read_mesh(saved(trimesh.creation.icosphere(5)))
    assert 1000 < len(shape.low_poly.faces) <= 12_000 < len(shape.surface.faces)
    assert shape.low_poly.bounds[1] == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "obj"] + ["stl_ascii"])
@pytest.mark.parametrize("share", [0.3, 0.9])
def test_a_cut_off_file_is_refused(kind, share):
    path = saved(trimesh.creation.icosphere(2), f"part.{kind[:3]}", file_type=kind)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=r"part\..*cut off"):
        read_mesh(path)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.stl", b"", "no triangles"),
        ("a.stl", b"solid a\nendsolid a\n", "no triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\n", "no triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2", "cut off"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no area"),
        ("a.obj", b"v 0 0 0\nv 0 0 0\nv 0 0 0\nf 1 2 3\n", "no area"),
        ("a.obj", b"v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not finite"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"),
        ("a.off", b"OFF\n3 2000001 0\n", "limit of 2 million"),
        ("a.stl", bytes(80) + struct.pack("<I", 4_000_000_000), "cut off"),
        ("a.step", b"ISO", "a STEP CAD model.*Export it as STL"),
    ],
)
def test_a_file_with_no_body_in_it_gets_a_clear_message(name, content, words):
    Path(name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{words}"):
        gyroscene.load_scene(name)


def test_a_text_stl_may_have_any_name_but_not_half_a_second_solid():
    solid = trimesh.exchange.stl.export_stl_ascii(box()).strip().splitlines()[1:-1]
    text = "\n".join(["solid vertex clamp", *solid, "endsolid vertex clamp", ""])
    assert read_mesh(write(text, "part.stl")).gyration == pytest.approx(BRICK)
    with pytest.raises(InputError, match="cut off"):
        read_mesh(write(text + text[:60], "part.stl"))


def test_a_mesh_among_the_bundled_shapes_keeps_its_suffix():
    assert reference_to(assets("models") / "part.stl", "models", assets("models")) == "part.stl"
