"""These supports are the ways to hold the trunk. `rolling.py` has one more, and a scripted turn is another."""

from dataclasses import dataclass
from typing import ClassVar

from . import features
from .motion import Motion, Partial
from .rotation import Vec, dot
from .tracing import folded
from .vectors import ZERO, Rotation, Vec3, X, Y, Z


@dataclass(frozen=True)
class Support:
    """A support is the joint between the world and the trunk."""

    feature: ClassVar[str | None] = None
    holds_a_point: ClassVar[bool] = False  # Whether the trunk turns about a point that is fixed in the world.
    falls_freely: ClassVar[bool] = False  # Whether nothing but forces acts on the common centre of mass.
    travels: ClassVar[bool] = False  # Whether the state has a position and a velocity.

    @property
    def free_axes(self) -> tuple[Vec3, ...]:
        """The axes that the trunk is free to turn about. Each gives the system one free speed."""
        return (X, Y, Z)

    @property
    def imposed_spin(self) -> Vec:
        """The fastest spin that the support itself gives the trunk."""
        return ZERO.plain

    @property
    def features(self) -> tuple[str, ...]:
        return (self.feature,) if self.feature else ()

    def trunk_motion(self, attitude: Rotation, omega: Vec3) -> Motion:
        """Return the trunk's motion, with a partial velocity for each of `free_axes`."""
        return Motion(tuple(Partial(angular=axis) for axis in self.free_axes), omega)

    def up(self, attitude: Rotation) -> Vec3:
        """Return the direction that is opposite to gravity, in the trunk's axes."""
        return attitude.undo(Z)


class Floating(Support):
    """Nothing holds the system. It turns about its centre of mass, which is taken to stay where it is."""

    falls_freely = True


class Flying(Floating):
    """Nothing holds the system, and its centre of mass moves under gravity and the other forces."""

    feature = features.FLIGHT
    travels = True


class Pivot(Support):
    """A ball joint holds one point of the trunk, and the trunk's moments are taken about that point."""

    feature = features.PIVOT
    holds_a_point = True


@dataclass(frozen=True)
class Axle(Support):
    """An axle through the trunk's centre of mass is fixed both in the trunk and in the world."""

    feature = features.AXLE
    holds_a_point = True
    axis: Vec3 = folded(0.0, 1.0, -1.0, has_a_slider=True)  # A unit vector, in the trunk's principal axes.

    @property
    def free_axes(self) -> tuple[Vec3, ...]:
        return (self.axis,)

    def trunk_motion(self, attitude: Rotation, omega: Vec3) -> Motion:
        return super().trunk_motion(attitude, self.axis * dot(self.axis, omega))


@dataclass(frozen=True)
class Stand(Support):
    """A stand holds the trunk at the origin, and turns it steadily. Gravity turns with it, as it does on a planet."""

    holds_a_point = True
    free_axes = ()
    spin: Vec3 = folded(0.0, default=ZERO, has_a_slider=True)

    @property
    def imposed_spin(self) -> Vec:
        return self.spin.plain

    @property
    def features(self) -> tuple[str, ...]:
        return (features.STAND, features.TURNING_STAND) if any(self.spin) else (features.STAND,)

    def trunk_motion(self, attitude: Rotation, omega: Vec3) -> Motion:
        return Motion((), self.spin)

    def up(self, attitude: Rotation) -> Vec3:
        return Z
