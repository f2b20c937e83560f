"""Builds the solids of a part list, each with its triangles and its exact mass properties at unit density.

A bevel rounds the edges that are drawn, but the mass is that of the solid with sharp edges. A `tolerance` is how far
the triangles may lie from a curved surface, and zero asks for full detail.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import rounds
from .mass import Floats, Mass, from_integrals
from .polygon import arc, inset, integral, rounded_rectangle, triangulated
from .topology import Ints, weld

_SEGMENTS = 48


class Solid(NamedTuple):
    mass: Mass
    vertices: Floats
    faces: Ints
    # The pieces with which the solid touches a plane, or none if they must be found from the triangles.
    outline: Sequence[rounds.Round] = ()


def _centred_mass(volume: float, *spread: float) -> Mass:
    return Mass(volume, np.zeros(3), np.diag(spread))


def _segment_count(radius: float, tolerance: float, most: int = _SEGMENTS) -> int:
    """Return enough segments for a circle's chords to stay within the tolerance, and for their shading to be smooth."""
    if not tolerance:
        return most
    # A chord over the angle θ lies rθ²/8 inside its circle. A multiple of four puts a vertex on each axis.
    per_quarter = np.ceil(np.pi / 4 * np.sqrt(radius / (2 * tolerance)))
    return 4 * int(np.clip(per_quarter, 3, most // 4))


def box(size: Floats, bevel: float) -> Solid:
    bevel = min(bevel, 0.4 * float(size.min()))
    outline = rounded_rectangle(size[0], size[1], 1.1 * bevel)
    mass = _centred_mass(float(size.prod()), *size**2 / 12)
    vertices, faces = _prism(outline, size[2], bevel)
    return Solid(mass, vertices, faces, rounds.box_corners(size, bevel))


def cylinder(radius: float, length: float, bevel: float, tolerance: float = 0.0, most: int = _SEGMENTS) -> Solid:
    """Build a cylinder along the z axis, with up to `most` segments round the axis."""
    bevel = min(bevel, 0.9 * radius, 0.45 * length)
    section = rounded_rectangle(2 * radius, length, bevel)
    # The profile is the right half of the section, rolled to run from the bottom to the top, and closed on the axis.
    outer = section[section[:, 0] > 0]
    profile = np.vstack([(0, -length / 2), np.roll(outer, len(outer) // 2, axis=0), (0, length / 2)])
    mass = _centred_mass(np.pi * radius**2 * length, radius**2 / 4, radius**2 / 4, length**2 / 12)
    rims = [rounds.rim(radius - bevel, end * (length / 2 - bevel), bevel) for end in (-1, 1)]
    return Solid(mass, *revolved(profile, segments=_segment_count(radius, tolerance, most)), rims)


def ellipsoid(radii: Floats, tolerance: float = 0.0) -> Solid:
    segments = _segment_count(float(radii.max()), tolerance)
    vertices, faces = revolved(arc(-np.pi / 2, np.pi / 2, segments // 2 + 1), segments=segments)
    mass = _centred_mass(4 / 3 * np.pi * float(radii.prod()), *radii**2 / 5)
    return Solid(mass, vertices * radii, faces, [rounds.ellipsoid(radii)])


def torus(radius: float, tube: float, tolerance: float) -> Solid:
    """Build a torus round the z axis."""
    across = radius**2 / 2 + 3 * tube**2 / 8
    segments = _segment_count(radius + tube, tolerance, most=64)
    mass = _centred_mass(2 * np.pi**2 * radius * tube**2, across, across, tube**2 / 4)
    profile = tube * arc(0, 2 * np.pi, 15)[:-1] + (radius, 0)
    vertices, faces = revolved(profile, segments=segments)
    return Solid(mass, vertices, faces, [rounds.rim(radius, 0.0, tube)])


def lathe(profile: Floats, sweep: float, tolerance: float) -> Solid:
    """Build a solid by sweeping an outline in (r, z) round z, through an angle centred on +x."""

    def moment(r_power: int, z_power: int) -> float:
        """Return the integral of r and z to these powers over the profile, with a further r for the volume element."""
        return integral(profile, r_power + 1, z_power)

    # These are the integrals of cos φ and cos² φ over the sweep.
    cosine = 2 * np.sin(sweep / 2)
    cosine_squared = (sweep + np.sin(sweep)) / 2
    first = np.array([cosine * moment(1, 0), 0, sweep * moment(0, 1)])
    second = np.diag([cosine_squared * moment(2, 0), (sweep - cosine_squared) * moment(2, 0), sweep * moment(0, 2)])
    second[0, 2] = second[2, 0] = cosine * moment(1, 1)
    segments = _segment_count(float(profile[:, 0].max()), tolerance)
    rims = rounds.rims_of_profile(profile) if sweep >= 2 * np.pi else []
    return Solid(from_integrals(sweep * moment(0, 0), first, second), *revolved(profile, sweep, segments), rims)


def extrude(outline: Floats, length: float, bevel: float) -> Solid:
    """Build a solid by extruding an outline in (x, y) along z, by half the length each way."""
    area, xx, xy, yy = (integral(outline, *powers) for powers in ((0, 0), (2, 0), (1, 1), (0, 2)))
    first = np.array([integral(outline, 1, 0), integral(outline, 0, 1), 0])
    second = np.array([[xx, xy, 0], [xy, yy, 0], [0, 0, area * length**2 / 12]])
    mass = from_integrals(area * length, first * length, second * length)
    return Solid(mass, *_prism(outline, length, min(bevel, 0.45 * length)))


def revolved(profile: Floats, sweep: float = 2 * np.pi, segments: int = _SEGMENTS) -> tuple[Floats, Ints]:
    """Return the vertices and faces of a profile in (r, z) that is swept round z. `segments` is for a full turn."""
    around = arc(-sweep / 2, sweep / 2, int(np.ceil(segments * sweep / (2 * np.pi))) + 1)
    rings = np.array([np.column_stack([np.outer(profile[:, 0], direction), profile[:, 1]]) for direction in around])
    cap = triangulated(profile) if sweep < 2 * np.pi else None
    faces = _skin(rings, cap)[:, ::-1]  # The winding is reversed, so that the faces point outward.
    return weld(rings.reshape(-1, 3), faces, 1e-9 * float(np.abs(profile).max()))


def _prism(outline: Floats, length: float, bevel: float) -> tuple[Floats, Ints]:
    """Return the vertices and faces of an outline that is extruded along z, with rounded edges at both ends."""
    quarter_circle = arc(0, np.pi / 2, 5 if bevel else 1)
    # Each level is a ring of points, given as its inset from the outline and its z.
    top = [(bevel * (1 - cosine), length / 2 - bevel * (1 - sine)) for cosine, sine in quarter_circle]
    levels = [(depth, -z) for depth, z in reversed(top)] + top
    rings = np.array([np.column_stack([inset(outline, depth), np.full(len(outline), z)]) for depth, z in levels])
    return rings.reshape(-1, 3), _skin(rings, triangulated(outline))


def _skin(rings: Floats, cap: Ints | None) -> Ints:
    """Return triangles that join each closed ring of points to the next, and that close both ends if `cap` is given."""
    grid = np.arange(rings.shape[0] * rings.shape[1]).reshape(rings.shape[:2])
    beside = np.roll(grid, -1, axis=1)
    a, b, c, d = (corner.ravel() for corner in (grid[:-1], beside[:-1], beside[1:], grid[1:]))
    caps = [] if cap is None else [cap[:, ::-1], cap + grid[-1, 0]]
    return np.concatenate([np.column_stack([a, b, c]), np.column_stack([a, c, d]), *caps])
