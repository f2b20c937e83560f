"""Finds the rounds with which a whole shape touches a plane, from its centre of mass and in its
principal axes.
"""

from functools import lru_cache

import numpy as np

from ..physics.rotation import Vec
from .hull import rounds_of_mesh
from .rounds import Round, outermost, reaches_of
from .shape import Outline, Shape
from .surface import Surface

MOST_VERTICES = 60_000
"""A mesh with more vertices than this is searched in its coarser form."""

_PAINT = 0.02  # of a shape's size. Decoration that stands out less than this is taken to be paint, and touches nothing.


def rounds_of(shape: Shape, most: int) -> list[Round]:
    surface = shape.surface if len(shape.surface.vertices) <= MOST_VERTICES else shape.low_poly
    if shape.outlines:
        return _of_parts(shape.outlines, shape.axes, shape.center_of_mass, most)
    return _of_mesh(surface, shape.axes, most)


@lru_cache(maxsize=64)
def _of_mesh(surface: Surface, file_axes: tuple[Vec, ...], most: int) -> list[Round]:
    """Return a mesh's rounds, trying both its principal axes and its file's axes as axes of
    revolution.

    The file's axes matter for a body whose moments are all equal, which has no particular principal
    axes.
    """
    return rounds_of_mesh(surface, [*np.eye(3), *np.array(file_axes).T], most)


@lru_cache(maxsize=64)
def _of_parts(in_the_file: tuple[Outline, ...], axes: tuple[Vec, ...], center: Vec, most: int) -> list[Round]:
    outlines = [outline.mapped(np.array(axes), -np.array(axes) @ center) for outline in in_the_file]
    solid = [piece for outline in outlines if outline.has_mass for piece in _of_outline(outline, most)]
    reach = reaches_of(solid).max(axis=0)
    limits = reach + _PAINT * reach.max()
    for outline in (outline for outline in outlines if not outline.has_mass):
        if (outline.reach > limits).any():
            solid += _of_outline(outline, most)
    return outermost(solid, most)


def _of_outline(outline: Outline, most: int) -> list[Round]:
    if outline.rounds:
        return outline.rounds
    middle = outline.surface.vertices.mean(axis=0)
    about_the_middle = rounds_of_mesh(outline.surface.mapped(np.eye(3), -middle), outline.axes.T, most)
    return [piece.mapped(np.eye(3), middle) for piece in about_the_middle]
