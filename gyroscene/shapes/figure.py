"""Builds what is drawn for a body: the shape, or a box with the same moments, scaled to fit the stage."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations, product

import numpy as np

from ..physics.rotation import UP, ZERO, Vec, add, dot, length, scale, turn_between, unit
from . import primitives
from .mass import Floats, diagonalised
from .parts import bundled_surface, rotation_matrix
from .shape import Shape, as_vec
from .surface import Finish, Surface, coarsened, joined, shaded

_LEAST_THICKNESS = 0.05  # The shortest side of a box, as a fraction of the longest.
_SILHOUETTE_TRIANGLES = 1500
_DIRECTIONS: list[Vec] = [(x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if (x, y, z) > ZERO]
STEEL = (0.8, 0.83, 0.88)
BRASS = (0.93, 0.78, 0.45)
_POLISHED = Finish(metallic=1.0, roughness=0.28)
# These are the profiles, in (r, z), of the box's screw heads and collars.
_SCREW = np.array([(1, 0), (0.9, 0.3), (0.45, 0.5), (0.38, 0.1), (0, 0.1)])
_COLLAR = np.array([(1, 0), (0.94, 0.16), (0.7, 0.16), (0.62, 0.06), (0.45, 0.06), (0.4, 0.2), (0, 0.2)])


@dataclass(frozen=True, eq=False)
class Figure:
    """The drawable form of a body, in body axes and body radii, with the origin at the centre of rotation."""

    surface: Surface
    low_poly: Surface  # The surface that is drawn at the quality `fast`.
    proxy: Surface  # The surface that casts shadows, draws the ghost and hides labels.
    center_of_mass: Vec
    painted: bool  # False for a mesh with no colours, whose ends the stage marks.
    two_sided: bool = False
    radius: float = 1.0  # The body's radius, in metres.
    size: float = 1.0  # The scale of the drawing, which is below 1 if the figure is only part of the body.

    @cached_property
    def extent(self) -> tuple[Vec, Vec]:
        """The lowest and highest corners of the bounding box."""
        low, high = self.proxy.bounds
        return as_vec(low), as_vec(high)

    @cached_property
    def silhouette(self) -> Surface:
        """A version of the surface with few enough triangles for a soft shadow."""
        vertices, faces = coarsened(self.proxy.vertices, self.proxy.faces, _SILHOUETTE_TRIANGLES)
        return shaded(vertices, faces) if 0 < len(faces) < len(self.proxy.faces) else self.proxy

    @cached_property
    def _slabs(self) -> list[tuple[Vec, float, float]]:
        """A rough convex hull, as the least and greatest extent along each of thirteen directions."""
        reach = self.proxy.vertices @ np.array(_DIRECTIONS).T
        return list(zip(_DIRECTIONS, reach.min(axis=0).tolist(), reach.max(axis=0).tolist(), strict=True))

    @cached_property
    def farthest(self) -> Vec:
        """The vertex that is farthest from the origin."""
        vertices = self.proxy.vertices
        squared_distances = np.einsum("ij,ij->i", vertices, vertices)
        return as_vec(vertices[squared_distances.argmax()])

    def reach(self, direction: Vec) -> float:
        """Return how far the figure's rough hull reaches from the origin in this direction."""
        # A ray leaves the hull where it first leaves a slab. A slab that is parallel to the ray is never left.
        exits = (max(low / rate, high / rate) for normal, low, high in self._slabs if (rate := dot(normal, direction)))
        return min(exits)

    def hides(self, point: Vec, eye: Vec) -> bool:
        """Return whether the line of sight from a point outside the figure's hull passes through the hull."""
        # Clip the line to each slab in turn. The part that is left runs from `enters` to `leaves`, where 0 is the point
        # and 1 is the eye.
        enters = 0.0
        leaves = 1.0
        x, y, z = point
        dx, dy, dz = add(eye, point, -1)
        for (a, b, c), low, high in self._slabs:
            start = a * x + b * y + c * z
            rate = (a * dx + b * dy + c * dz) or 1e-30  # A line along the slab must not divide by zero.
            near = ((low if rate > 0 else high) - start) / rate
            far = ((high if rate > 0 else low) - start) / rate
            # This runs for several labels in each frame, and a comparison is faster than `max` or `min`.
            if near > enters:
                enters = near
            if far < leaves:
                leaves = far
            if enters > leaves:
                return False
        return enters > 0  # A point that is inside the hull is not counted as hidden.


def box_sides(gyration: Vec) -> Vec:
    """Return the sides of the uniform box that has these moments per unit mass, never quite flat.

    The first side is √(6(I₂ + I₃ − I₁)/m), and the others follow cyclically.
    """
    sides = np.sqrt(6 * np.maximum(sum(gyration) - 2 * np.array(gyration), 0))
    return as_vec(np.maximum(sides, _LEAST_THICKNESS * sides.max()))


def figure_of(
    shape: Shape | None, axes: Floats, gyration: Floats, center_of_mass: Vec | None, with_a_rod: bool = True
) -> Figure:
    """Build the figure of a shape, or, if there is no shape, of a box with the same inertia.

    `gyration` is the inertia tensor per unit mass. The rows of `axes` are the shape's principal axes.

    Both are in body axes, as is `center_of_mass`, which is measured from the pivot and is None if there is no pivot.
    """
    if shape:
        surface = shape.surface
        proxy = shape.low_poly
        low_poly = surface if shape.two_sided else proxy  # A mesh's low-poly surface has lost its colours.
    else:
        moments, axes = _align_with_xyz(*diagonalised(gyration, noise=1e-12))
        sides = box_sides(as_vec(moments))
        proxy = _box(sides)
        surface = joined([*_fittings(sides, fine=True), proxy])
        low_poly = joined([*_fittings(sides, fine=False), proxy])
    offset = center_of_mass or ZERO
    # The radius is measured from the centre of rotation, which lies at −offset, here turned into the surface's axes.
    radius = surface.radius_about(as_vec(-axes @ offset))
    center = scale(offset, 1 / radius)

    def place(part: Surface) -> Surface:
        """Move a surface into body axes and body radii, and add the rod if the pivot is off the centre of mass."""
        moved = replace(part, vertices=(part.vertices @ axes + offset) / radius, normals=part.normals @ axes)
        return joined([moved, _rod(center)]) if with_a_rod and length(center) > 1e-6 else moved

    placed = {part: place(part) for part in {surface, low_poly, proxy}}  # A surface with two uses is placed once.
    painted = shape.painted if shape else True
    two_sided = shape.two_sided if shape else False
    return Figure(placed[surface], placed[low_poly], placed[proxy], center, painted, two_sided, radius)


@cache
def prop_figure(name: str, always_fine: bool = False) -> Figure:
    """Return the figure of a bundled part list whose lengths are already in body radii."""
    fine = bundled_surface(name)
    coarse = bundled_surface(name, low_poly=True)
    return Figure(fine, fine if always_fine else coarse, coarse, ZERO, painted=True)


def _align_with_xyz(moments: Floats, axes: Floats) -> tuple[Floats, Floats]:
    """Reorder principal axes to lie nearest to x, y and z, so that each face is near the arrow of its colour."""
    order = list(max(permutations(range(3)), key=lambda order: np.abs(axes[order, range(3)]).sum()))
    x, y = (axes[order[axis]] * np.copysign(1, axes[order[axis], axis]) for axis in range(2))
    return moments[order], np.array([x, y, np.cross(x, y)])


def _bevel_width(sides: Vec) -> float:
    return min(0.03 * max(sides), 0.2 * min(sides))


@cache
def _collar_and_screw(fine: bool) -> tuple[Surface, Surface]:
    """Return the box's collar and screw head, in bevel widths. Unless `fine`, they have simpler profiles."""
    collar = _COLLAR if fine else _COLLAR[[0, 1, 2, 4, 6]]
    screw = _SCREW if fine else _SCREW[[0, 2, 4]]
    return (
        shaded(*primitives.revolved(1.7 * collar, segments=24 if fine else 16), BRASS, _POLISHED),
        shaded(*primitives.revolved(0.5 * screw, segments=12 if fine else 8), STEEL, _POLISHED),
    )


def _fittings(sides: Vec, fine: bool) -> list[Surface]:
    """Build a brass collar where each axis leaves the box, and a screw in each corner of each face.

    They are separate from the box so that they stay round when it is stretched.
    """
    bevel = _bevel_width(sides)
    collar_lift = 0.15 * bevel  # Each fitting stands a little above the face.
    screw_lift = 0.08 * bevel
    screw_inset = 2.3 * bevel  # The distance of a screw from the face's edges.
    half = np.array(sides) / 2
    fittings = []
    collar, screw = _collar_and_screw(fine)
    for axis, sign in product(range(3), (1, -1)):
        frame = np.roll(np.eye(3), axis + 1, axis=0) * (sign, 1, sign)  # The frame's z points out of the face.
        half_width, half_height, depth = np.abs(frame.T @ half)
        fittings.append(collar.mapped(bevel * frame, frame @ (0, 0, depth + collar_lift)))
        if min(half_width, half_height) <= 4.5 * bevel:  # The face has no room for screws.
            continue
        for right, up in product((1, -1), repeat=2):
            corner = (right * (half_width - screw_inset), up * (half_height - screw_inset), depth + screw_lift)
            fittings.append(screw.mapped(bevel * frame, frame @ corner))
    return fittings


def _box(sides: Vec) -> Surface:
    """Stretch the bundled unit box to these sides. Only its flat parts stretch, so the bevels stay round."""
    cube = bundled_surface("box")
    bevel = _bevel_width(sides)
    flat = 0.4  # The distance from the unit box's centre at which the bevels begin.
    inner = np.clip(cube.vertices, -flat, flat)
    vertices = inner / flat * (np.array(sides) / 2 - bevel) + (cube.vertices - inner) * bevel / (0.5 - flat)
    return replace(cube, vertices=vertices)


def _rod(end: Vec) -> Surface:
    """Build the rod that joins the pivot to the centre of mass. A top hides the rod inside its own stem."""
    rod = primitives.cylinder(radius=0.011, length=length(end), bevel=0, most=16)
    rotation = rotation_matrix(turn_between(UP, unit(end)))
    return shaded(rod.vertices, rod.faces, STEEL, _POLISHED).mapped(rotation, np.array(scale(end, 0.5)))
