"""A few bad edges upset nothing, and many shells cost no more than their triangles."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
import trimesh
from cubes import CORNERS, QUADS, TRIANGLES, assert_boxes

from gyroscene.shapes import solid
from gyroscene.shapes.mesh import read_mesh

UNIT = (1, 1, 1)
OTHER_DIAGONALS = np.r_[QUADS[:, 1:], QUADS[:, [1, 3, 0]]]


def stl(triangles, scramble=0.0):
    corners = np.concatenate(triangles)
    flip = np.random.default_rng(1).random(len(corners)) < scramble
    corners = np.where(flip[:, None, None], corners[:, ::-1], corners)
    trimesh.Trimesh(corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3), process=False).export("a.stl")
    return "a.stl"


def fine_brick():
    mesh = trimesh.Trimesh(CORNERS * (3, 2, 1), TRIANGLES).subdivide().subdivide().subdivide()
    return mesh.triangles


@pytest.mark.parametrize("scramble", [0, 0.5])
@pytest.mark.parametrize("flaw", ["fins", "flaps inside", "doubles", "holes", "all"])
def test_a_nearly_closed_part_is_a_solid(flaw, scramble):
    faces, extra = fine_brick(), []
    for name, start, reach in (("fins", 0, 1.1), ("flaps inside", 30, 0.8)):
        if flaw in (name, "all"):
            extra.append([(a, b, reach * (a + b) / 2) for a, b, _ in faces[start::97]])
    if flaw in ("doubles", "all"):
        extra += [faces[10:14], faces[400:401, ::-1]]
    if flaw in ("holes", "all"):
        faces = np.delete(faces, [50, 300, 700], axis=0)
    assert_boxes(stl([faces, *extra], scramble))


@pytest.mark.parametrize("scramble", [0, 0.5])
def test_two_rooms_that_share_one_wall(scramble):
    assert_boxes(
        stl([CORNERS[TRIANGLES], np.add(CORNERS, (1, 0, 0))[np.delete(TRIANGLES, [0, 6], axis=0)]], scramble),
        ((2, 1, 1), UNIT),
    )


@pytest.mark.parametrize("scramble", [0, 0.5])
@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_a_block_of_touching_cubes_with_a_void_in_it(alike, scramble):
    random, places = (
        np.random.default_rng(0),
        [place for place in product(range(9), range(10), range(11)) if place != (2, 3, 4)],
    )
    cubes = [(CORNERS + place)[TRIANGLES if random.random() < alike else OTHER_DIAGONALS] for place in places]
    assert not assert_boxes(stl(cubes, scramble), *((UNIT, place) for place in places)).notes


def test_an_open_box_is_a_thin_shell():
    assert read_mesh(Path(stl([CORNERS[np.delete(TRIANGLES, [0, 6], axis=0)]]))).volume is None


@pytest.mark.parametrize("arrangement", ["nested", "side by side"])
def test_each_shell_is_tested_against_one_other(arrangement, monkeypatch):
    if arrangement == "nested":
        boxes = [((n, 2 * n, 3 * n), UNIT, (-1) ** n) for n in range(1, 1001)]
    else:
        boxes = [((size,) * 3, (3 * n, n % 7, 0), sign) for n in range(500) for size, sign in ((2, 1), (1, -1))]
    tests, inside = [], solid.inside
    monkeypatch.setattr(
        solid, "inside", lambda corners, points: (tests.append(len(corners) * len(points)), inside(corners, points))[1]
    )
    assert_boxes(stl([(CORNERS * size + at)[TRIANGLES] for size, at, _ in boxes], 0.5), *boxes)
    assert sum(tests) <= 12 * 6 * len(boxes)
