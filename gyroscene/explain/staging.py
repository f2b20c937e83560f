"""What stands on the stage in a lane besides its overlays. Lengths are in body radii, from the lane's origin."""

from collections.abc import Mapping
from math import cos, sin
from types import MappingProxyType
from typing import NamedTuple

from ..physics.rotation import IDENTITY, ZERO, Quat, Vec
from ..shapes.figure import Figure


class Posed(NamedTuple):
    figure: Figure
    q: Quat = IDENTITY
    position: Vec = ZERO
    size: float = 1.0
    blur: Vec = ZERO  # the turn that it is smeared over, in its own axes


class Planet(NamedTuple):
    direction: Vec
    size: float  # its radius over its distance
    detail: float  # how fine its ground is drawn


class Travel(NamedTuple):
    """Where a body that is free to move is, in the world and in metres. The lane's origin goes with it."""

    position: Vec
    trailing: Vec  # what a camera that follows it looks at
    bounds: tuple[Vec, Vec]  # the corners of a box round its whole flight
    radius: float  # the body's
    slope: float = 0.0  # of the ground, in radians. Downhill is +X

    @property
    def normal(self) -> Vec:
        return (sin(self.slope), 0.0, cos(self.slope))


class Staging(NamedTuple):
    """Each of a lane's kinds may change it."""

    parts: tuple[Posed, ...]  # of the body. The first is its trunk
    props: tuple[Posed, ...] = ()  # what holds it
    floor: float = -1.25  # its height, along its normal
    travel: Travel | None = None
    planet: Planet | None = None
    frames: Mapping[str, Quat] = MappingProxyType({})  # that a camera can ride, besides the body's
    shows_flips: bool = True
