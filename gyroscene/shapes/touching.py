"""Finds the rounds with which a whole shape touches a plane, in the principal axes and from the centre of mass.

A round is a convex piece: a point, a ball, a rim or an ellipsoid. Its reach is how far it extends in a direction.
"""

from functools import lru_cache

import numpy as np

from ..physics.rotation import Vec
from .hull import rounds_of_mesh
from .rounds import Round, outermost, reaches_of
from .shape import Outline, Shape
from .surface import Surface

MOST_VERTICES = 60_000
"""A mesh with more vertices than this is searched through its low-poly surface."""

# Decoration that stands out by less than this fraction of the shape's size is paint, and touches nothing.
_PAINT = 0.02


def contact_pieces(shape: Shape, most: int) -> list[Round]:
    """Return up to `most` rounds with which the shape can touch a plane."""
    if shape.outlines:
        return _part_list_rounds(shape.outlines, shape.axes, shape.center_of_mass, most)
    surface = shape.surface if len(shape.surface.vertices) <= MOST_VERTICES else shape.low_poly
    return _mesh_rounds(surface, shape.axes, most)


@lru_cache(maxsize=64)
def _mesh_rounds(surface: Surface, file_axes: tuple[Vec, ...], most: int) -> list[Round]:
    """Return a mesh's rounds, trying both its principal axes and its file's axes as axes of revolution.

    The file's axes matter for a body whose moments are all equal, which has no particular principal axes.
    """
    return rounds_of_mesh(surface, [*np.eye(3), *np.array(file_axes).T], most)


@lru_cache(maxsize=64)
def _part_list_rounds(file_outlines: tuple[Outline, ...], axes: tuple[Vec, ...], center: Vec, most: int) -> list[Round]:
    """Return the outermost rounds of the parts that have mass, and of any decoration that stands well clear of them."""
    outlines = [outline.mapped(np.array(axes), -np.array(axes) @ center) for outline in file_outlines]
    rounds = [piece for outline in outlines if outline.has_mass for piece in _outline_rounds(outline, most)]
    reach = reaches_of(rounds).max(axis=0)
    limits = reach + _PAINT * reach.max()
    for outline in outlines:
        if not outline.has_mass and (outline.reach > limits).any():
            rounds += _outline_rounds(outline, most)
    return outermost(rounds, most)


def _outline_rounds(outline: Outline, most: int) -> list[Round]:
    if outline.rounds:
        return outline.rounds
    middle = outline.surface.vertices.mean(axis=0)
    about_the_middle = rounds_of_mesh(outline.surface.mapped(np.eye(3), -middle), outline.axes.T, most)
    return [piece.mapped(np.eye(3), middle) for piece in about_the_middle]
