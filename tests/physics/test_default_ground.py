"""The ground with its default settings, against first-year results, for bodies from 1 cm to 2 m across."""

from math import atan, cos, degrees, radians, sin, sqrt
from pathlib import Path

import numpy as np
import pytest
import trimesh
from samples import scene_from, write
from scipy.spatial.transform import Rotation

from gyroscene import InputError, load_scene, simulate
from gyroscene.physics.rotation import attitude_angle
from gyroscene.scene.write import with_changes
from gyroscene.simulation.run import FRAME_WORK, Run

G = 9.81
SIZES = (0.01, 0.15, 2.0)
GROUND = Path(__file__).parent / "ground"
ON_ITS_SIDE = "orientation = [1, 1, 0, 0]"


def parts(name, d):
    """Return a part list that is d across, and I/mR² about its axis."""
    r = d / 2
    flange = [[0, -r], [r, -r], [r, -0.8 * r], [0.4 * r, -0.8 * r], [0.4 * r, 0.8 * r], [r, 0.8 * r], [r, r], [0, r]]
    return {
        "ball": (f"kind = 'ellipsoid'\nradii = {[r] * 3}", 0.4),
        "cylinder": (f"kind = 'cylinder'\nradius = {r}\nlength = {d}\nbevel = {r / 20}", 0.5),
        "ring": (f"kind = 'torus'\nradius = {0.8 * r}\ntube = {0.2 * r}", 0.8**2 + 0.75 * 0.2**2),
        "spool": (f"kind = 'lathe'\nprofile = {flange}", 0.5 * (0.4 + 1.6 * 0.4**4) / (0.4 + 1.6 * 0.4**2)),
        "box": (f"kind = 'box'\nsize = {[d, d, d / 4]}", None),
        "block": (f"kind = 'box'\nsize = {[d / 3, d / 3, d]}", None),
        "die": (f"kind = 'box'\nsize = {[d] * 3}\nbevel = {d / 10}", None),
        "coin": (f"kind = 'cylinder'\nradius = {r}\nlength = {d / 12}", None),
        "pencil": (f"kind = 'cylinder'\nradius = {d / 50}\nlength = {d}", None),
    }[name]


def scene_of(name, size, ground="", start="", omega="[0, 0, 0]"):
    write(f"[[part]]\n{parts(name, size)[0]}\ndensity = 900", f"{name}-{size}.toml")
    body = f"[body]\nshape = '{name}-{size}.toml'"
    return scene_from(f"models = ['euler']\n{body}\n[start]\nomega = {omega}\n{start}\n[ground]\n{ground}")


def mesh_scene(mesh, ground="", start="", omega="[0, 0, 0]", units="units = 'm'"):
    mesh.export("body.stl")
    body = f"[body]\nmesh = 'body.stl'\n{units}"
    return scene_from(f"models = ['euler']\n{body}\n[start]\nomega = {omega}\n{start}\n[ground]\n{ground}")


def run_of(scene, seconds):
    """Return a run that reached its end, and whose energy never rose by more than the solver's tolerance."""
    run = simulate(scene, duration=seconds)["euler"]
    assert run.t[-1] > seconds - 1 / 59
    assert np.diff(run.energy).max() <= 1e-6 * np.abs(run.energy).max(), run.t[np.diff(run.energy).argmax()]
    return run


def speed(run):
    return np.linalg.norm(run.velocity[-1])


def moved(run):
    return np.linalg.norm(run.position - run.position[0], axis=1).max()


def turned(run):
    return degrees(max(attitude_angle(run.q[0], q) for q in run.q))


@pytest.mark.parametrize("slope", [2, 20])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["ball", "cylinder", "ring", "spool"])
def test_a_round_body_rolls_as_theory_says(name, size, slope):
    run = run_of(scene_of(name, size, f"slope_deg = {slope}", ON_ITS_SIDE), 0.5)
    assert speed(run) == pytest.approx(0.5 * G * sin(radians(slope)) / (1 + parts(name, size)[1]), rel=0.005)
    assert abs(run.position[-1, 1]) < 1e-4 * size


@pytest.mark.parametrize("name", ["ball", "cylinder", "spool"])
def test_pure_rolling_needs_no_contact_and_no_orientation(name):
    run = simulate(scene_of(name, 0.1, "slope_deg = 10\nfriction = 'rolling'"), duration=1)["euler"]
    assert speed(run) == pytest.approx(G * sin(radians(10)) / (1 + parts(name, 0.1)[1]), rel=1e-9)


def test_a_leaning_torus_rolls_with_its_energy_kept():
    write("[[part]]\nkind = 'torus'\nradius = 0.1\ntube = 0.03\nmass = 1", "tyre.toml")
    start = "[start]\nomega = [1, 0, 15]\nangles_deg = { nutation = 70 }"
    scene = scene_from(f"[body]\nshape = './tyre.toml'\naxes = 'own'\n{start}\n[ground]\nfriction = 'rolling'")
    run = simulate(scene, models=["euler"], duration=2)["euler"]
    assert np.ptp(run.position[:, 2]) > 1e-3  # It sways, so its contact moves round the tube.
    assert run.energy == pytest.approx(run.energy[0], rel=1e-9)


def test_a_rolling_cylinder_that_faces_aslant_keeps_its_line_and_stays_level():
    tipped = Rotation.from_euler("xzy", [90, 40, 10], degrees=True).as_quat(scalar_first=True).tolist()
    run = simulate(
        scene_of("cylinder", 0.1, "slope_deg = 10\nfriction = 'rolling'", f"orientation = {tipped}"), duration=1
    )
    assert speed(run["euler"]) == pytest.approx(G * sin(radians(10)) * cos(radians(40)) / 1.5, rel=1e-9)


@pytest.mark.parametrize(
    ("name", "start", "omega", "words"),
    [
        ("cylinder", "orientation = [1, 0, 0, 0]", "[0, 0, 0]", r"start.orientation: .*on its side"),
        ("cylinder", "", "[1, 0, 0]", r"start.omega: .*only about its axis"),
        ("box", "", "[0, 0, 0]", r"ground.friction: rolling needs"),
    ],
)
def test_what_cannot_roll_is_refused_by_name(name, start, omega, words):
    with pytest.raises(InputError, match=words):
        scene_of(name, 0.1, "friction = 'rolling'", start, omega)


def potato(r, lumps=0.01):
    mesh = trimesh.creation.icosphere(3, r)
    x, y, z = mesh.vertices.T / r
    return trimesh.Trimesh(mesh.vertices * (1 + lumps * np.sin(3 * x + 2 * y * z) * np.cos(2 * z))[:, None], mesh.faces)


def egg(r):
    mesh = trimesh.creation.uv_sphere(r, (17, 16))
    return trimesh.Trimesh(mesh.vertices * (1 + 0.06 * (mesh.vertices[:, 2:] / r) ** 3), mesh.faces)


MESHES = {
    "icosphere": (lambda r: trimesh.creation.icosphere(3, r), 0.4),
    "coarse icosphere": (lambda r: trimesh.creation.icosphere(2, r), 0.4),
    "uv sphere": (lambda r: trimesh.creation.uv_sphere(r, (17, 16)), 0.4),
    "scanned ball": (potato, 0.4),
    "cylinder": (lambda r: trimesh.creation.cylinder(r, segment=[[0, -r, 0], [0, r, 0]], sections=24), 0.5),
    "capsule": (
        lambda r: trimesh.creation.capsule(2 * r, r, (16, 24), trimesh.geometry.align_vectors([0, 0, 1], [0, 1, 0])),
        0.46,
    ),
}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_that_is_drawn_smooth_rolls_smooth(name, size):
    make, share = MESHES[name]
    seconds = max(round(60 * sqrt(size)), 10) / 30
    run = run_of(mesh_scene(make(size / 2), "slope_deg = 5"), seconds)
    assert speed(run) == pytest.approx(seconds * G * sin(radians(5)) / (1 + share), rel=0.05)


@pytest.mark.parametrize("mesh", [potato(0.05, 0.05), egg(0.05)], ids=["potato", "egg"])
def test_a_smooth_mesh_of_no_simple_shape_keeps_most_of_its_energy_as_it_rolls(mesh):
    run = run_of(mesh_scene(mesh, "slope_deg = 12\nfriction = 1"), 0.6)
    released = G * (run.position[0, 2] - run.position[-1, 2])
    assert moved(run) > 0.15 and run.energy[0] - run.energy[-1] < 0.1 * released


@pytest.mark.parametrize(
    "mesh",
    [
        trimesh.creation.box([0.02] * 3),
        trimesh.creation.icosahedron(),
        trimesh.creation.cylinder(0.004, segment=[[0, -0.08, 0], [0, 0.08, 0]], sections=6),
    ],
    ids=["die", "icosahedron", "six-sided pencil"],
)
def test_a_mesh_with_sharp_edges_keeps_them(mesh):
    lowest_face = mesh.face_normals[mesh.face_normals[:, 2].argmin()]
    mesh = mesh.copy().apply_transform(trimesh.geometry.align_vectors(lowest_face, [0, 0, -1]))
    assert turned(run_of(mesh_scene(mesh, "slope_deg = 12\nfriction = 1"), 1)) < 0.1


def test_a_mesh_with_no_units_is_warned_of_once_its_size_matters():
    cube = trimesh.creation.box([20] * 3)
    assert "body.stl: this kind of file has no units" in mesh_scene(cube, units="").warnings[0]
    assert not mesh_scene(cube).warnings
    assert not scene_from("[body]\nmesh = 'body.stl'\n[start]\nomega = [0, 0, 0]").warnings


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("friction", [0.2, 0.6])
def test_a_box_holds_just_under_its_friction_angle_and_slides_above_it(size, friction):
    angle = degrees(atan(friction))
    assert moved(run_of(scene_of("box", size, f"friction = {friction}\nslope_deg = {angle - 0.1}"), 60)) < 2e-3
    steeper = radians(angle + 3)
    run = run_of(scene_of("box", size, f"friction = {friction}\nslope_deg = {angle + 3}"), 0.5)
    assert speed(run) == pytest.approx(0.5 * G * (sin(steeper) - friction * cos(steeper)), rel=0.01)


@pytest.mark.parametrize("size", SIZES)
def test_a_block_topples_where_its_centre_passes_its_edge(size):
    angle = degrees(atan(1 / 3))
    stands, falls = (
        run_of(scene_of("block", size, f"friction = 1\nslope_deg = {angle + more}"), 3 * sqrt(size) + 0.5)
        for more in (-1, 0.5)
    )
    assert turned(stands) < 0.2 < 60 < turned(falls)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("height", [0.2, 5])
@pytest.mark.parametrize("restitution", [0.5, 0.9])
@pytest.mark.parametrize("name", ["ball", "box"])
def test_the_restitution_sets_the_rebound_whatever_the_height(name, restitution, height, size):
    resting = size / 2 if name == "ball" else size / 8
    scene = scene_of(name, size, f"restitution = {restitution}", f"position = [0, 0, {resting + height}]")
    run = run_of(scene, (1 + restitution) * sqrt(2 * height / G))
    rebound = sqrt(run.velocity[-1, 2] ** 2 + 2 * G * (run.position[-1, 2] - resting))
    assert rebound == pytest.approx(restitution * sqrt(2 * G * height), rel=0.02)


@pytest.mark.parametrize("size", SIZES)
def test_sliding_and_resistance_stop_a_body_in_the_textbook_distance(size):
    v = 2 * sqrt(size)
    sliding = run_of(scene_of("box", size, "friction = 0.3", f"velocity = [{v}, 0, 0]"), v + 0.3)
    assert moved(sliding) == pytest.approx(v * v / (2 * 0.3 * G), rel=0.01) and speed(sliding) < 1e-4
    scene = scene_of(
        "ball", size, f"friction = 1\nresistance = {size / 20}", f"velocity = [{v}, 0, 0]", [0, 2 * v / size, 0]
    )
    rolling = run_of(scene, 2 * v + 0.3)
    assert moved(rolling) == pytest.approx(1.4 * v * v / (2 * G / 10), rel=0.01) and speed(rolling) < 1e-4


@pytest.mark.parametrize("name", ["coin", "cylinder", "die", "pencil"])
def test_a_dropped_body_comes_to_rest_and_then_costs_nothing(name):
    size = 0.17 if name == "pencil" else 0.025
    scene = scene_of(
        name, size, "resistance = 1e-4", "position = [0, 0, 0.3]\norientation = [1, 0.3, 0.2, 0]", "[3, 8, 1]"
    )
    run_of(scene, 2)
    run = Run(scene.setup, FRAME_WORK)
    run.go_to(8)
    stepped, (motion,) = run.ahead()
    assert stepped.lanes[0].state is run.now.lanes[0].state and motion.lane.work == 0


def test_a_replay_on_the_ground_is_exact():
    run = Run(load_scene(GROUND / "coin.toml").setup)
    run.go_to(0.9)
    first = [lane.state for lane in run.now.lanes]
    run.go_to(0.1)
    run.go_to(0.9)
    assert [lane.state for lane in run.now.lanes] == first


def test_reset_after_a_live_change_of_slope_gives_the_same_picture():
    level = scene_of("block", 0.3)
    run = Run(level.setup)
    run.go_to(0.1)
    tipped = with_changes(level, {"ground": {"slope_deg": 12}}, "")
    run.continue_as(tipped.setup)
    run.go_to(1)
    live, afresh = run.now.lanes[0].state, tipped.lanes[0].start
    assert attitude_angle(live.q, afresh.q) < 1e-3 and live.position == pytest.approx(afresh.position, abs=3e-4)


def test_a_costly_contact_never_stops_its_lane_in_a_window():
    run = Run(scene_of("die", 0.02, "sink = 1e-9", omega="[0, 0, 30]").setup, FRAME_WORK)
    assert not run.ready(0.0)  # The step goes on beside the frames.
    (lane,), (motion,) = run.ahead()[0].lanes, run.ahead()[1]
    assert motion.lane.work > FRAME_WORK and not lane.stop


def test_restitution_excludes_damping():
    with pytest.raises(InputError, match=r"restitution.*damping|damping.*restitution"):
        scene_of("ball", 0.1, "restitution = 0.5\ndamping = 1")


def own(name, seconds):
    return run_of(load_scene(GROUND / f"{name}.toml"), seconds)


@pytest.mark.parametrize(
    ("name", "seconds", "expected"), [("ball", 2, 1.221), ("dowel", 1, 1.136), ("spool", 2, 2.498)]
)
def test_a_speakers_own_round_body_rolls_straight_downhill(name, seconds, expected):
    run = own(name, seconds)
    assert speed(run) == pytest.approx(expected, abs=1e-3) and np.abs(run.position[:, 1]).max() < 1e-6


@pytest.mark.parametrize("name", ["block-on-edge", "block-rocks", "creep", "resistance-holds", "sunk", "upright"])
def test_a_speakers_own_body_that_should_stand_does_not_move(name):
    run = own(name, 10)
    assert moved(run) < 1e-6 and turned(run) < 1e-3


def test_a_body_stands_the_way_up_that_its_file_has_it():
    assert own("sunk", 0.1).position[-1, 2] == pytest.approx(0.02, abs=1e-5)
    mesh = trimesh.load(GROUND / "parts/upright.stl")
    assert own("upright", 0.1).position[-1, 2] == pytest.approx(
        (mesh.center_mass[2] - mesh.bounds[0, 2]) / 1000, abs=1e-4
    )


def test_a_speakers_own_ball_bounces_and_is_stopped_by_resistance():
    assert own("bounce", 1.1).position[45:, 2].max() - 0.05 == pytest.approx(0.4**2 * 1.95, rel=0.02)
    run = own("resistance", 8)
    assert moved(run) == pytest.approx(1.784, abs=1e-3)
    assert run.t[np.argmax(run.velocity[:, 0] < 1e-4)] == pytest.approx(7.14, abs=0.02)


def test_a_speakers_own_can_and_coin_settle():
    can = own("can", 0.5)
    assert can.t[np.argmax(can.omega[:, 2] < 0.01)] == pytest.approx(0.04 * 30 / (2 * 0.3 * G), abs=0.02)
    coin = own("coin", 3)
    assert speed(coin) < 1e-5 and coin.position[-1, 2] == pytest.approx(0.001, abs=1e-5)


def test_a_speakers_own_rattleback_reverses_one_way_only():
    plus, minus = simulate(GROUND / "rattleback.toml", duration=3).values()
    assert plus.omega[:, 2].min() > 5.9 and minus.omega[-1, 2] > 5
