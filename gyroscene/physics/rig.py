"""A lane in the terms that any physics engine takes: one rigid body, its shapes, a plane and a ball joint."""

from typing import NamedTuple

from .rotation import IDENTITY, Quat, Vec


class Ellipsoid(NamedTuple):
    """It may be a ball, or be flattened to a disc or a point."""

    center: Vec
    radii: Vec
    q: Quat = IDENTITY


class Plane(NamedTuple):
    """Through the origin."""

    normal: Vec
    friction: float


class Rig(NamedTuple):
    """Its points are from the centre of mass, along the axes of `inertia`."""

    inertia: Vec  # about the centre of mass
    mass: float = 1.0
    gravity: float = 0.0
    frame: Quat = IDENTITY  # turns those axes into the lane's principal axes
    contacts: tuple[Ellipsoid, ...] = ()
    ground: Plane | None = None
    pivot: Vec | None = None  # which a ball joint holds at the origin
    inexact: tuple[str, ...] = ()  # what could not be passed on as it is
