"""Where a chain of limbs is at one instant, and what that makes of the whole body's inertia and momentum.

With each piece's position ρ, velocity ρ̇ and spin w taken in the trunk's principal axes:

    I = Σ Iₖ + mₖ(ρ·ρ − ρρᵀ)        h = Σ Iₖwₖ + mₖ ρ × ρ̇
"""

from collections.abc import Sequence
from math import cos, sin
from typing import NamedTuple

from ...physics.rotation import AXES, IDENTITY, ZERO, Quat, Vec, add, cross, dot, multiply, scale, to_world
from .motion import Schedule

Matrix = tuple[Vec, Vec, Vec]


class Limb(NamedTuple):
    """With every angle at zero. Its points are from the trunk's centre of mass."""

    name: str
    parent: int  # its place in the list, or −1 for the trunk
    mass: float
    center: Vec
    moments: Vec
    frame: Quat  # turns its principal axes into the trunk's
    hinge: Vec
    axis: Vec
    schedule: Schedule


class Pose(NamedTuple):
    """About the origin, which is the common centre of mass or a point that is held."""

    tensor: Matrix
    momentum: Vec  # h
    energy: float  # of the limbs' motion against the trunk
    origin: Vec  # from the trunk's centre of mass
    places: tuple[tuple[Quat, Vec], ...]  # of each limb's principal axes and centre of mass

    def times(self, omega: Vec) -> Vec:
        first, second, third = self.tensor
        return (dot(first, omega), dot(second, omega), dot(third, omega))

    def solved(self, momentum: Vec) -> Vec:
        """I⁻¹ of it, by Cramer's rule."""
        a, b, c = self.tensor
        across = cross(b, c)
        size = dot(a, across)
        return (dot(momentum, across) / size, dot(momentum, cross(c, a)) / size, dot(momentum, cross(a, b)) / size)


class _Link(NamedTuple):
    """A limb's points go to q x + shift, and move at spin × x + drift."""

    q: Quat
    shift: Vec
    spin: Vec
    drift: Vec


_TRUNK = _Link(IDENTITY, ZERO, ZERO, ZERO)


def _linked(parent: _Link, limb: Limb, t: float) -> _Link:
    angle, rate = limb.schedule.at(t)
    x, y, z = limb.axis
    sine = sin(angle / 2)
    q = multiply(parent.q, (cos(angle / 2), sine * x, sine * y, sine * z))
    hinge = limb.hinge if parent is _TRUNK else add(to_world(parent.q, limb.hinge), parent.shift)
    spin = scale(limb.axis if parent is _TRUNK else to_world(parent.q, limb.axis), rate)
    shift = add(hinge, to_world(q, limb.hinge), -1)
    return _Link(q, shift, add(parent.spin, spin), add(parent.drift, cross(hinge, spin)))


def pose_at(t: float, mass: float, moments: Vec, limbs: Sequence[Limb], held: bool) -> Pose:
    """`mass` and `moments` are the trunk's. If it is `held`, the origin is its own centre of mass."""
    xx, yy, zz = moments
    xy = xz = yz = energy = 0.0
    momentum = first_moment = linear = ZERO
    links: list[_Link] = []
    places = []
    for limb in limbs:
        link = _linked(links[limb.parent] if limb.parent >= 0 else _TRUNK, limb, t)
        links.append(link)
        q = multiply(link.q, limb.frame)
        center = add(to_world(link.q, limb.center), link.shift)
        velocity = add(cross(link.spin, center), link.drift)
        places.append((q, center))
        wx, wy, wz = link.spin
        for moment, axis in zip(limb.moments, AXES, strict=True):
            x, y, z = way = to_world(q, axis)
            xx, yy, zz = xx + moment * x * x, yy + moment * y * y, zz + moment * z * z
            xy, xz, yz = xy + moment * x * y, xz + moment * x * z, yz + moment * y * z
            spin = wx * x + wy * y + wz * z
            momentum = add(momentum, way, moment * spin)
            energy += 0.5 * moment * spin * spin
        m = limb.mass
        x, y, z = center
        xx, yy, zz = xx + m * (y * y + z * z), yy + m * (x * x + z * z), zz + m * (x * x + y * y)
        xy, xz, yz = xy - m * x * y, xz - m * x * z, yz - m * y * z
        momentum = add(momentum, cross(center, velocity), m)
        energy += 0.5 * m * dot(velocity, velocity)
        first_moment = add(first_moment, center, m)
        linear = add(linear, velocity, m)
        mass += m
    x, y, z = origin = ZERO if held else scale(first_moment, 1 / mass)
    if not held:  # The parallel-axis theorem, backwards.
        xx, yy, zz = xx - mass * (y * y + z * z), yy - mass * (x * x + z * z), zz - mass * (x * x + y * y)
        xy, xz, yz = xy + mass * x * y, xz + mass * x * z, yz + mass * y * z
        momentum = add(momentum, cross(origin, linear), -1)
        energy -= 0.5 * dot(linear, linear) / mass
    return Pose(((xx, xy, xz), (xy, yy, yz), (xz, yz, zz)), momentum, energy, origin, tuple(places))
