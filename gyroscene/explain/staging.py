"""What stands on the stage in a lane besides its overlays. Lengths are in body radii, from the lane's origin."""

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
    figure: Figure
    q: Quat = IDENTITY
    position: Vec = ZERO
    size: float = 1.0
    blur: Vec = ZERO  # the turn that it is smeared over, in its own axes


def stretched(figure_for: Callable[[float], Figure], radius: float, start: Vec, end: Vec) -> Iterator[PosedPart]:
    """Yield a rod, a string or a spring between two points, unless they are too close for one."""
    along = add(end, start, -1)
    if (size := length(along)) > radius:
        fraction = exp(_LENGTH_STEP * round(log(radius / size) / _LENGTH_STEP))
        yield PosedPart(figure_for(fraction), turn_between(UP, unit(along)), start, size)


class LimbShape(NamedTuple):
    """A limb's shape is what is drawn for it, and what it touches the ground with."""

    place: int  # in `System.bodies`
    figure: Figure  # in its principal axes
    frame: Quat  # turns those axes into the trunk's, with every joint at zero
    shape: Shape | None  # None if it is drawn as the box that has its moments
    tip: Vec = ZERO  # the point that leaves a trail, from its centre

    def _points(self) -> Floats:
        """Return its corners, in metres from its centre and in the trunk's axes."""
        return np.asarray(self.figure.proxy.vertices @ rotation_matrix(self.frame).T * self.figure.radius)

    def extent_along(self, direction: Vec) -> float:
        """Return how far it reaches from its centre, either way along a direction of length 1."""
        return max(self.reach_along(direction), self.reach_along(scale(direction, -1)))

    def reach_along(self, direction: Vec) -> float:
        """Return how far it reaches from its centre in a direction of length 1."""
        return _reach(self.figure, to_body(self.frame, direction))

    def reach_from(self, center: Vec) -> float:
        """Return how far it reaches from the origin, if its centre is at this point."""
        return float(np.linalg.norm(self._points() + center, axis=1).max())


@lru_cache(maxsize=128)
def _reach(figure: Figure, direction: Vec) -> float:
    return figure.radius * float((figure.proxy.vertices @ direction).max())


def posed_parts(system: System, trunk: Figure, limbs: Sequence[LimbShape], state: State) -> tuple[PosedPart, ...]:
    """Return the trunk and each limb where this state has them. For a crowd's state, their numbers are arrays."""
    if not limbs:
        return (PosedPart(trunk, system.own(state).q),)
    places = poses(system, state)
    per_metre = 1 / trunk.radius
    parts = [PosedPart(trunk, system.own(state).q, to_world(state.q, scale(places[0].position, per_metre)), trunk.size)]
    shifts = {0: ZERO}  # A real engine's limb is drawn where the engine has it, with each joint's gap.
    for limb in limbs:
        turned, position = places[limb.place]
        if state.gaps:
            shifts[limb.place] = add(shifts[system.parts[limb.place - 1].parent], state.gaps[limb.place - 1])
            position = add(position, shifts[limb.place])
        q = multiply(state.q, multiply(turned, limb.frame))
        parts.append(
            PosedPart(limb.figure, q, to_world(state.q, scale(position, per_metre)), limb.figure.radius * per_metre)
        )
    return tuple(parts)


class Planet(NamedTuple):
    direction: Vec
    size: float  # its radius over its distance
    detail: float  # how fine its ground is drawn


class Travel(NamedTuple):
    """The position and the extent of a body that is free to move, in world metres. The lane's origin moves with it."""

    position: Vec
    trailing: Vec  # what a camera that follows it looks at
    bounds: tuple[Vec, Vec]  # the corners of a box round its whole flight
    radius: float  # the body's
    slope: float = 0.0  # of the ground, in radians. Downhill is +X
    seconds_aloft: float = 0.0  # infinite if there is no gravity
    bounds_until: Callable[[float], tuple[Vec, Vec]] | None = None  # the box round the first so many seconds

    @property
    def normal(self) -> Vec:
        return (sin(self.slope), 0.0, cos(self.slope))


class Members(NamedTuple):
    """The layout of a crowd's members. Each array has a row for each member."""

    spins: Floats  # that they start with, in the body's own axes
    positions: Floats
    size: float  # of each, as a single body's is 1
    colouring: str
    signs: tuple[tuple[str, str, Vec], ...]  # that say what the layout means: a role, a text and a place
    legend: str
    core: float = 0.0  # the radius of a ball that hides the far side
    angles: Floats | None = None  # that the first two free hinges start with, if the layout sets them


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
    tints: Floats  # for each member, a linear colour and how much of it covers the body's own
    legend: str
    flipped: int


class Staging(NamedTuple):
    """The staging is everything solid that a lane draws at one instant. Each of the lane's kinds may change it."""

    parts: tuple[PosedPart, ...]  # of the body. The first is its trunk
    props: tuple[PosedPart, ...] = ()  # what holds it
    floor: float = -1.25  # its height, along its normal
    travel: Travel | None = None
    planet: Planet | None = None
    frames: Mapping[str, Quat] = MappingProxyType({})  # that a camera can ride, besides the body's
    shows_flips: bool = True
    in_top_angles: bool = False  # whether it is described by nutation, precession and spin
    crowd: Instances | None = None
