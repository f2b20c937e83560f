from math import pi

import numpy as np
import pytest
import trimesh
from samples import scene_from, write
from scipy.spatial.transform import Rotation

from gyroscene import InputError
from gyroscene.shapes.library import bundled_shape, shape_titles
from gyroscene.shapes.mass import principal_axes
from gyroscene.shapes.parts import read_part_list


def shape_of(*parts):
    return read_part_list(write("".join(f"[[part]]\n{part.replace('; ', chr(10))}\n" for part in parts), "shape.toml"))


def tensor(shape):
    axes = np.array(shape.axes)
    return shape.mass * axes.T @ np.diag(shape.gyration) @ axes


@pytest.mark.parametrize(
    ("part", "volume", "gyration"),
    [
        ('kind = "box"; size = [1, 2, 3]; bevel = 0.2', 6, (13 / 12, 10 / 12, 5 / 12)),
        ('kind = "cylinder"; radius = 2; length = 3', 12 * pi, (1.75, 1.75, 2)),
        ('kind = "ellipsoid"; radii = [1, 2, 3]', 8 * pi, (2.6, 2, 1)),
        ('kind = "ellipsoid"; radii = [1, 1, 1]; stretch = [1, 2, 3]', 8 * pi, (2.6, 2, 1)),
        ('kind = "torus"; radius = 3; tube = 1', 6 * pi**2, (41 / 8, 41 / 8, 9.75)),
        ('kind = "lathe"; profile = [[0, 0], [2, 0], [0, 4]]', 16 * pi / 3, (1.2, 1.2, 1.2)),
        ('kind = "extrude"; outline = [[0, 0], [0, 2], [1, 2], [1, 0]]; length = 3', 6, (13 / 12, 10 / 12, 5 / 12)),
    ],
)
def test_primitives_match_their_closed_forms(part, volume, gyration):
    shape = shape_of(f"{part}; density = 2")
    assert (shape.volume, shape.mass, *shape.gyration) == pytest.approx((volume, 2 * volume, *gyration), rel=1e-12)


@pytest.mark.parametrize(
    "part",
    [
        'kind = "box"; size = [1, 2, 3]; bevel = 0.02',
        'kind = "cylinder"; radius = 2; length = 3; bevel = 0.02',
        'kind = "ellipsoid"; radii = [1, 2, 3]',
        'kind = "lathe"; profile = [[1, 0], [3, 0.5], [2, 1], [3, 3], [0, 2]]; sweep_deg = 130',
        'kind = "extrude"; outline = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [2, 3], [0, 4]]; length = 1',
    ],
)
def test_what_is_drawn_is_what_is_simulated(part):
    shape = shape_of(f"{part}; density = 1; position = [5, 1, 2]; orientation = [3, 1, 2, 1]")
    drawn = trimesh.Trimesh(shape.surface.vertices, shape.surface.faces)
    assert drawn.is_watertight
    assert drawn.volume == pytest.approx(shape.volume, rel=0.01)
    assert drawn.center_mass == pytest.approx([0, 0, 0], abs=0.01)
    assert drawn.moment_inertia / drawn.volume == pytest.approx(np.diag(shape.gyration), abs=0.01 * max(shape.gyration))


def test_an_assembly_follows_the_parallel_axis_theorem_and_ignores_decoration():
    shape = shape_of(
        'kind = "box"; size = [1, 2, 3]; mass = 2; position = [1, 2, 3]; orientation = [3, 1, 2, 1]',
        'kind = "ellipsoid"; radii = [1, 1, 1]; mass = 5; position = [-1, 0, 1]',
        'kind = "box"; size = [9, 9, 9]',
    )
    turned, apart = Rotation.from_quat([3, 1, 2, 1], scalar_first=True).as_matrix(), np.array([2, 2, 2])
    own = turned @ np.diag([13, 10, 5]) @ turned.T / 6 + 2 * np.eye(3)
    assert tensor(shape) == pytest.approx(own + 10 / 7 * (12 * np.eye(3) - np.outer(apart, apart)), abs=1e-12)
    assert shape.center_of_mass == pytest.approx((-3 / 7, 4 / 7, 11 / 7))


def test_copies_around_the_axis_all_have_mass():
    shape = shape_of('kind = "ellipsoid"; radii = [1, 1, 1]; mass = 1; position = [3, 0, 0]; around = 5')
    assert (shape.mass, *shape.gyration) == pytest.approx((5, 4.9, 4.9, 9.4))


@pytest.mark.parametrize("seed", range(5))
def test_the_rule_for_principal_axes(seed):
    turned = Rotation.random(random_state=seed).as_matrix()
    moments, axes = principal_axes(turned @ np.diag([4.0, 2, 3]) @ turned.T, keep_own=True)
    assert moments == pytest.approx([2, 3, 4])
    assert np.linalg.det(axes) == pytest.approx(1)
    assert all(axis[np.abs(axis).argmax()] > 0 for axis in axes[:2])


def test_equal_moments_take_the_files_axes():
    assert principal_axes(np.eye(3) + 1e-9, keep_own=False)[1] == pytest.approx(np.eye(3))
    assert principal_axes(np.diag([2.0, 1, 2]) + 1e-9, keep_own=False)[1] == pytest.approx(
        np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]]), abs=1e-8
    )


@pytest.mark.parametrize("name", sorted(shape_titles().keys() - {"hammer", "rattleback"}))
def test_bundled_shapes_keep_their_own_axes(name):
    """The two that are left out are lopsided, so that their principal axes lie askew."""
    shape = bundled_shape(name)
    assert np.array_equal(shape.axes, np.eye(3))
    assert shape.gyration[0] == shape.gyration[1] or list(shape.gyration) == sorted(shape.gyration)


def test_a_shape_on_a_pivot_is_scaled_to_its_mass_and_moved_there():
    write('pivot = [0, 0, -2]\n[[part]]\nkind = "ellipsoid"\nradii = [1, 1, 1]\ndensity = 9', "ball.toml")
    scene = scene_from('[body]\nshape = "ball.toml"\nmass = 3\n[pivot]\n[start]\nomega = [0, 0, 1]')
    assert scene.lanes[0].system.trunk.moments == pytest.approx((13.2, 13.2, 1.2))
    assert scene.lanes[0].system.forces[0].arm == (0, 0, 2)


def test_the_box_has_the_proportions_of_its_moments():
    low, high = scene_from("[body]\ninertia = [2, 3, 4]\n[start]\nomega = [0, 0, 1]").lanes[0].body.figure.extent
    sides = np.subtract(high, low)
    assert sides / sides[0] == pytest.approx(np.sqrt([5, 3, 1]) / np.sqrt(5), rel=0.03)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ('kind = "bx"', "part 1, kind: .*'box'"),
        ('kind = "box"; size = [1, 1, 1]', "no part has any mass"),
        ('kind = "box"; size = [1, 1, 1]; radius = 1', "radius: unknown key"),
        ('kind = "box"; size = [1, 1, 1]; mass = 1; density = 1', "mass: .*density"),
        ('kind = "box"; size = [1, 1, 1]; color = "red"', "color: expected"),
        ('kind = "lathe"; profile = [[-1, 0], [1, 0], [0, 1]]', "negative"),
        ('kind = "extrude"; outline = [[0, 0], [3, 2], [3, 0], [0, 1]]; length = 1', "crossing"),
        ('kind = "extrude"; outline = [[1, 1], [1, 1], [1, 1]]; length = 1', "enclose an area"),
    ],
)
def test_a_bad_part_is_named(part, words):
    with pytest.raises(InputError, match=f"shape.toml: .*{words}"):
        shape_of(part)
