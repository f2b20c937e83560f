"""The staging is what a lane draws besides its overlays. Lengths are in body radii, from the lane's origin."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import cos, exp, log, sin
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from ..physics.measurements import poses
from ..physics.rotation import (
    IDENTITY,
    UP,
    ZERO,
    Quat,
    Vec,
    add,
    length,
    multiply,
    scale,
    to_body,
    to_world,
    turn_between,
    unit,
)
from ..physics.state import State
from ..physics.system import System
from ..shapes.figure import Figure
from ..shapes.mass import Floats
from ..shapes.parts import rotation_matrix
from ..shapes.shape import Shape

_LENGTH_STEP = 0.04  # The figures of a spring or a string are made for lengths that differ by this fraction.


class PosedPart(NamedTuple):
    """A posed part is a figure with its orientation, position and scale on the stage."""

    figure: Figure
    q: Quat = IDENTITY
    position: Vec = ZERO
    size: float = 1.0
    blur: Vec = ZERO  # The rotation vector of the motion blur, in the part's own axes.


def stretched(figure_for: Callable[[float], Figure], radius: float, start: Vec, end: Vec) -> Iterator[PosedPart]:
    """Yield a rod, a string or a spring between two points, unless they are no farther apart than its radius."""
    along = add(end, start, -1)
    if (size := length(along)) > radius:
        relative_radius = exp(_LENGTH_STEP * round(log(radius / size) / _LENGTH_STEP))
        yield PosedPart(figure_for(relative_radius), turn_between(UP, unit(along)), start, size)


class LimbShape(NamedTuple):
    """A limb's shape is what is drawn for it, and what it touches the ground with."""

    place: int  # The limb's index in `System.bodies`.
    figure: Figure  # The figure, in the limb's principal axes.
    frame: Quat  # The rotation from those axes to the trunk's, with every joint at zero.
    shape: Shape | None  # This is None if the limb is drawn as the box that has its moments.
    tip: Vec = ZERO  # The point that leaves a trail, in metres from the limb's centre.

    def _points(self) -> Floats:
        """Return the limb's vertices, in metres from its centre and in the trunk's axes."""
        return np.asarray(self.figure.proxy.vertices @ rotation_matrix(self.frame).T * self.figure.radius)

    def extent_along(self, direction: Vec) -> float:
        """Return how far the limb reaches from its centre, either way along a unit vector."""
        return max(self.reach_along(direction), self.reach_along(scale(direction, -1)))

    def reach_along(self, direction: Vec) -> float:
        """Return how far the limb reaches from its centre along a unit vector."""
        return _reach(self.figure, to_body(self.frame, direction))

    def reach_from(self, center: Vec) -> float:
        """Return how far the limb reaches from the origin, if its centre is at this point."""
        return float(np.linalg.norm(self._points() + center, axis=1).max())


@lru_cache(maxsize=128)
def _reach(figure: Figure, direction: Vec) -> float:
    return figure.radius * float((figure.proxy.vertices @ direction).max())


def posed_parts(system: System, trunk: Figure, limbs: Sequence[LimbShape], state: State) -> tuple[PosedPart, ...]:
    """Return the trunk and each limb where this state has them. For a crowd's state, their numbers are arrays."""
    if not limbs:
        return (PosedPart(trunk, system.own(state).q),)
    body_poses = poses(system, state)
    per_metre = 1 / trunk.radius
    parts = [
        PosedPart(trunk, system.own(state).q, to_world(state.q, scale(body_poses[0].position, per_metre)), trunk.size)
    ]
    shifts = {0: ZERO}  # A real engine's limb is drawn where the engine has it, with each joint's gap.
    for limb in limbs:
        limb_q, position = body_poses[limb.place]
        if state.gaps:
            shifts[limb.place] = add(shifts[system.parts[limb.place - 1].parent], state.gaps[limb.place - 1])
            position = add(position, shifts[limb.place])
        q = multiply(state.q, multiply(limb_q, limb.frame))
        parts.append(
            PosedPart(limb.figure, q, to_world(state.q, scale(position, per_metre)), limb.figure.radius * per_metre)
        )
    return tuple(parts)


class Planet(NamedTuple):
    """A planet is what is drawn behind a body in orbit."""

    direction: Vec
    size: float  # The planet's radius divided by its distance.
    detail: float  # How finely the planet's ground is drawn.


class Travel(NamedTuple):
    """Travel is the position and the range of a body that is free to move, in world metres.

    The lane's origin moves with the body.
    """

    position: Vec
    camera_target: Vec  # The point that a following camera looks at.
    bounds: tuple[Vec, Vec]  # The corners of a box round the whole flight.
    radius: float  # The body's radius.
    slope: float = 0.0  # The ground's slope, in radians. Downhill is +X.
    seconds_aloft: float = 0.0  # The time until the body lands, which is infinite if there is no gravity.
    # This returns the box round the first so many seconds.
    bounds_until: Callable[[float], tuple[Vec, Vec]] | None = None

    @property
    def normal(self) -> Vec:
        return (sin(self.slope), 0.0, cos(self.slope))


class Members(NamedTuple):
    """The members say how a crowd is laid out and started. Each array has a row for each member."""

    spins: Floats  # The starting spins, in the body's own axes.
    positions: Floats
    size: float  # The scale of each member, where a single body's is 1.
    colouring: str
    # The labels that explain the layout, each as a role, a text and a position.
    signs: tuple[tuple[str, str, Vec], ...]
    legend: str
    core: float = 0.0  # The radius of a ball that hides the far side.
    angles: Floats | None = None  # The starting angles of the first two free hinges, if the layout sets them.


class InstancedPart(NamedTuple):
    """An instanced part is the trunk or one limb of every member of a crowd. Each array has a row for each member."""

    figure: Figure
    q: Floats
    positions: Floats
    size: float
    is_tinted: bool = True


class Instances(NamedTuple):
    """The instances are a crowd as it is drawn, in place of the one body."""

    parts: tuple[InstancedPart, ...]
    members: Members
    tints: Floats  # Each member's linear colour, and how much that covers the body's own colour.
    legend: str
    flipped: int  # The number of members that have flipped.


class Staging(NamedTuple):
    """The staging is everything solid that a lane draws at one instant. Each of the lane's kinds may change it."""

    parts: tuple[PosedPart, ...]  # The parts of the body, with the trunk first.
    props: tuple[PosedPart, ...] = ()  # The things that hold the body.
    floor: float = -1.25  # The floor's height, along its normal.
    travel: Travel | None = None
    planet: Planet | None = None
    frames: Mapping[str, Quat] = MappingProxyType({})  # The frames that a camera can follow, besides the body's.
    shows_flips: bool = True
    in_top_angles: bool = False  # Whether the body is described by nutation, precession and spin.
    crowd: Instances | None = None
