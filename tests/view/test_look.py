"""What pixels can show of the materials, the light and the framing."""

from pathlib import Path

import numpy as np
import pytest
from cubes import BRICK_SIZE, CORNERS, QUADS
from driver import count
from gltf_files import Gltf
from samples import ROOT

from gyroscene.app import film
from gyroscene.physics.rotation import to_world
from gyroscene.scene.viewpoint import Viewpoint
from gyroscene.shapes.parts import read_part_list
from gyroscene.view.palette import PALETTES

QUALITIES = ("best", "fast")
PART = '[[part]]\nkind = "{}"\n{}\n'


def scene(body, more="", start="omega = [0, 0, 0]", show="[]"):
    text = f'models = ["euler"]\nshow = {show}\n{more}\n[body]\n{body}\n[start]\n{start}'
    Path("scene.toml").write_text(text)
    return "scene.toml"


def shape(*parts):
    Path("shape.toml").write_text("".join(PART.format(*part) for part in parts))
    return 'shape = "./shape.toml"\naxes = "own"'


def pixel_of(app, point):
    x, y = app.app.shots[0].eye.project(point)
    return round(y), round(x)


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_textures_colours_land_on_the_right_faces(drive, quality):
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255)]  # −x +x −y +y −z +z
    file = Gltf()
    file.primitive["attributes"] = {
        "POSITION": file.add((CORNERS * BRICK_SIZE)[QUADS.ravel()]),
        "TEXCOORD_0": file.add([((face + 0.5) / 6, 0.25) for face in range(6) for _ in range(4)]),
    }
    file.primitive |= {"indices": file.add(np.add.outer(4 * np.arange(6), [0, 1, 2, 0, 2, 3]).ravel(), "uint16")}
    row = np.repeat(colours, 16, axis=0)
    texture = file.texture([row] * 16 + [0 * row] * 16)  # Read upside down, it would be black.
    file.document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": texture, "metallicFactor": 0}}]
    file.primitive["material"] = 0
    app = drive(scene(f'mesh = "{file.save()}"\naxes = "own"'), size=(320, 200), sidebar=False, quality=quality)
    for view, face in (("front", 2), ("side", 1), ("top", 5)):
        app.type({"front": "1", "side": "2", "top": "3"}[view])
        seen = app.picture()[pixel_of(app, (0, 0, 0))].astype(int)
        assert (seen > 0.6 * seen.max()).tolist() == [part > 0 for part in colours[face]], view


def test_one_part_shades_another_in_best_alone(drive):
    body = shape(
        ("box", 'size = [2, 2, 0.1]\ncolor = "#CCCCCC"\nroughness = 1\nmass = 1'),
        ("ellipsoid", "radii = [0.25, 0.25, 0.25]\nposition = [0, -0.35, 0.6]"),
    )
    shares = {}
    for quality in QUALITIES:
        app = drive(scene(body, 'camera = "top"'), size=(480, 360), sidebar=False, quality=quality)
        picture = app.picture()
        shaded, highlighted = (picture[pixel_of(app, (x, 0.04, 0.035))].mean() for x in (0.06, -0.5))
        shares[quality] = shaded / highlighted
    assert shares["best"] < 0.75 < 0.9 < shares["fast"]


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_highlight_moves_with_the_body(drive, quality):
    """It lies where the normal is halfway between the light and the eye, so it slides along a rod that tips."""
    body = shape(("ellipsoid", 'radii = [1, 0.5, 0.5]\ncolor = "#101010"\nroughness = 0.25\nmass = 1'))
    app = drive(scene(body, 'camera = "front"', "omega = [0, 1, 0]"), size=(320, 240), sidebar=False, quality=quality)
    places = []
    for time in (0.6, np.pi - 0.6):
        picture = film.still(app.app, time)[40:].sum(axis=2)
        places.append(np.argwhere(picture >= picture.max() - 10)[:, 1].mean())
    assert places[0] < 150 < 165 < places[1]


@pytest.mark.parametrize(("quality", "theme"), [("best", "dark"), ("fast", "light")])
def test_light_and_tone_mapping_keep_the_palettes_hue(drive, quality, theme):
    body = shape(("box", 'size = [1, 1, 1]\ncolor = "#3DDC97"\nmass = 1'))
    app = drive(scene(body), size=(320, 240), sidebar=False, quality=quality, theme=theme)
    picture, wanted = app.picture(), np.array(PALETTES["dark"]["y"])
    for face in ((0, 0, 0.577), (0, -0.577, 0), (0.577, 0, 0)):
        seen = picture[pixel_of(app, face)]
        assert seen @ wanted / np.linalg.norm(seen) / np.linalg.norm(wanted) > 0.985


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_wheel_that_turns_once_a_frame_is_a_blur_and_not_a_still(drive, quality):
    body = shape(
        ("cylinder", 'radius = 1\nlength = 0.1\ncolor = "#101010"\nroughness = 1\nmass = 1'),
        ("box", 'size = [0.8, 0.3, 0.2]\nposition = [0.5, 0, 0]\ncolor = "#FF7A45"'),
    )
    start = 'omega = [0, 0, 60]\nunits = "rev/s"'
    app = drive(scene(body, 'camera = "top"', start), size=(320, 240), sidebar=False, quality=quality)
    still, _, moving = film.frames(app.app, (0, 1 / 60, 2 / 60), 1 / 60)
    assert count(moving, "x") < 0.2 * count(still, "x")
    assert count(still, "x") > 500


def test_the_box_fills_half_the_height(drive):
    app, heights = drive(sidebar=False), []
    app.player.change({"show": ["axes", "omega", "momentum", "trail", "floor"]})
    for time in (0.5, 2, 3.5, 4):
        film.still(app.app, time)
        eye, sample = app.app.shots[1].eye, app.app.shots[1].sample
        rows = [eye.project(to_world(sample.own.q, point))[1] for point in sample.figure.surface.vertices[::7].tolist()]
        heights.append(max(rows) - min(rows))
    assert np.mean(heights) >= 720 / 2


def test_the_places_differ_and_orbit_has_no_floor(drive):
    app, pictures = drive(size=(320, 180), sidebar=False), {}
    for backdrop in ("studio", "table", "ice", "pool", "orbit"):
        for show in ([], ["floor"]):
            app.player.change({"backdrop": backdrop, "show": show})
            pictures[backdrop, bool(show)] = app.picture()[120:].astype(int)

    def apart(a, b):
        return np.abs(pictures[a] - pictures[b]).mean()

    assert apart(("orbit", True), ("orbit", False)) == 0
    assert min(apart((name, True), (name, False)) for name in ("studio", "table", "ice", "pool")) > 3
    assert min(apart(("studio", True), (other, True)) for other in ("table", "ice", "pool", "orbit")) > 5


def test_the_strobe_shows_the_flip_in_one_picture(drive):
    app = drive(size=(320, 180), sidebar=False)
    app.player.change({"show": ["strobe"]})
    film.still(app.app, 6)
    cheap, euler = (
        [to_world(copy.q, (0, 1, 0))[2] for copy in shot.sketches["strobe"].marks] for shot in app.app.shots
    )
    assert min(cheap) > 0.99 and euler[0] > 0.9 and euler[-1] < -0.9
    assert euler == sorted(euler, reverse=True)


def test_render_is_best_unless_told_and_bench_says_which(command, monkeypatch):
    monkeypatch.setattr("gyroscene.app.bench.measure.__defaults__", (2,))
    pictures = {}
    for flags in ((), ("--quality", "best"), ("--quality", "fast")):
        assert command("render", "flip", "--size", "160x90", "-o", "a.png", *flags)[0] == 0
        pictures[flags[1:]] = Path("a.png").read_bytes()
    assert pictures[()] == pictures["best",] != pictures["fast",]
    assert '"quality": "best"' in command("bench", "--size", "32x32", "--quality", "best", "--json")[1]


@pytest.mark.parametrize("quality", QUALITIES)
def test_nothing_is_cut_off_by_drawing_only_within_its_bounds(drive, quality):
    app = drive(size=(480, 270), sidebar=False, quality=quality)
    scenes = ("flip", "poinsot", "top-steady", "dumbbell", "wheel-threshold", "engines", "football", "coupling")
    for index, name in enumerate(scenes if quality == "fast" else scenes[:2]):
        app.workspace.files.open(name)
        app.player.change({"show": [*app.player.scene.show, *["strobe"] * (name == "football")]})
        app.camera.go_to(Viewpoint((0, 0, 0), 47.0 * index, 25.0 * (index % 3) - 10, (9.0, 5.0, 2.2)[index % 3]))
        app.player.run.go_to(0.3 * app.player.run.span)
        pictures = []
        for in_software in (True, False):  # A GPU is given the whole lane.
            app.app.display.in_software = in_software
            pictures.append(app.picture().astype(int))
        differing = np.abs(pictures[0] - pictures[1]).max(axis=2) > 12
        for shot in app.app.shots[1:]:  # Here the smoothing of edges reads the next lane's body.
            differing[:, int(shot.rect.left) - 1] = False
        assert np.count_nonzero(differing) <= 3, name


@pytest.mark.parametrize("level", [2, 3])
def test_a_slanting_edge_is_no_staircase_at_a_low_resolution(drive, level):
    plate = shape(("box", "size = [1, 0.01, 0.6]\nmass = 1\ncolor = '#FFFFFF'"))
    tilted = "omega = [0, 0, 0]\norientation = [1, 0, 0.13, 0]"
    app = drive(scene(plate, 'camera = "front"', tilted), sidebar=False, quality="fast", resolution=level)
    strip = app.picture()[60:360, 560:720].mean(axis=2)
    # The brightness summed down a column says where the plate's upper edge is, to a fraction of a pixel.
    covered = np.clip((strip - strip[0].mean() - 25) / (strip[-1].mean() - strip[0].mean() - 50), 0, 1)
    edge = covered.sum(axis=0)
    rises = np.diff(edge)
    assert abs(rises.mean()) > 0.2
    # A staircase changes its rise abruptly from one column to the next. With no smoothing pass, it scores 0.24.
    assert np.std(np.diff(rises)) < 0.18


@pytest.mark.parametrize("name", ["top", "wheel", "satellite", "racket"])
def test_a_part_lists_quick_surface_has_far_fewer_triangles_and_the_same_outline(name):
    shape = read_part_list(ROOT / "models" / f"{name}.toml")
    ways = np.random.default_rng(0).normal(size=(3, 200))
    full, quick = (
        (part.vertices @ (ways / np.linalg.norm(ways, axis=0))).max(axis=0) for part in (shape.surface, shape.low_poly)
    )
    assert len(shape.low_poly.faces) < 0.6 * len(shape.surface.faces)
    assert np.abs(full - quick).max() < 0.01 * shape.surface.radius
