"""Boxes of our own making, to build meshes from."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from gyroscene.shapes.mesh import read_mesh

CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
TRIANGLES = np.r_[QUADS[:, :3], QUADS[:, [0, 2, 3]]]
BRICK_SIZE = (3, 2, 1)


def mass_of(*boxes):
    """The volume and principal moments at mass 1, of boxes given as (size, centre) or (size, centre, −1) for a void."""
    volumes = np.array([np.prod(size) * np.prod(sign) for size, _, *sign in boxes])
    centres = np.array([box[1] for box in boxes], float)
    centres -= volumes @ centres / volumes.sum()
    spreads = [np.diag(np.square(box[0]) / 12) + np.outer(at, at) for box, at in zip(boxes, centres, strict=True)]
    spread = np.tensordot(volumes, spreads, 1) / volumes.sum()
    return (volumes.sum(), *np.linalg.eigvalsh(np.trace(spread) * np.eye(3) - spread))


def assert_boxes(path, *boxes, rel=1e-6):
    shape = read_mesh(Path(path), "m")
    assert (shape.volume, *shape.gyration) == pytest.approx(mass_of(*boxes or [(BRICK_SIZE, (0, 0, 0))]), rel=rel)
    return shape
