"""These types say how each body of a system moves at one instant.

Velocities and accelerations are those that the world sees, but every vector is resolved along the trunk's principal
axes. Positions are from the support's fixed point, or else from the centre of mass.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .rotation import dot
from .state import State
from .tracing import Scalar
from .vectors import IDENTITY_MATRIX, NO_ROTATION, ZERO, Mat3, Rotation, Vec3, cross, total

_NO_MASS = 1e-300  # This keeps the mean over massless bodies from dividing by zero.


class Load(NamedTuple):
    """A load is a force at a body's centre of mass, with a torque about that centre."""

    force: Vec3 = ZERO
    torque: Vec3 = ZERO

    def __add__(self, other: "Load") -> "Load":  # type: ignore[override]
        return Load(self.force + other.force, self.torque + other.torque)


class Partial(NamedTuple):
    """A partial velocity is how a body moves for each unit of one free speed: a column of its Jacobians W and V."""

    angular: Vec3 = ZERO
    linear: Vec3 = ZERO

    def generalised(self, load: Load) -> Scalar:
        """Return the part of a load that drives this free speed."""
        return dot(self.linear, load.force) + dot(self.angular, load.torque)


class Motion(NamedTuple):
    """A motion describes one body, at its centre of mass."""

    partials: tuple[Partial, ...]  # A partial velocity for each free speed of the system.
    omega: Vec3 = ZERO
    rotation: Rotation = NO_ROTATION  # The rotation from where the body lies with every joint at zero.
    position: Vec3 = ZERO
    velocity: Vec3 = ZERO
    alpha: Vec3 = ZERO  # This and the next are the body's accelerations if the free speeds were constant.
    acceleration: Vec3 = ZERO
    mass: Scalar = 0.0
    inertia: Mat3 = IDENTITY_MATRIX * 0.0
    wheel_momentum: Vec3 = ZERO  # This and its rate are for a wheel, which has no mass or inertia of its own.
    wheel_torque: Vec3 = ZERO

    def at(self, arm: Vec3) -> "Motion":
        """Return the motion of another point of the same body, which lies at `arm` from this one."""
        swing = cross(self.omega, arm)
        return self._replace(
            partials=tuple(Partial(angular, linear + cross(angular, arm)) for angular, linear in self.partials),
            position=self.position + arm,
            velocity=self.velocity + swing,
            acceleration=self.acceleration + cross(self.alpha, arm) + cross(self.omega, swing),
        )


def center_of_mass(motions: Sequence[Motion]) -> Motion:
    """Return the motion of the common centre of mass of several bodies, with their whole mass."""
    mass = sum(motion.mass for motion in motions)
    fractions = [motion.mass / (mass + _NO_MASS) for motion in motions]

    def mean(vectors: Sequence[Vec3]) -> Vec3:
        return total(vector * fraction for vector, fraction in zip(vectors, fractions, strict=True))

    columns = zip(*(motion.partials for motion in motions), strict=True)
    return Motion(
        partials=tuple(Partial(ZERO, mean([partial.linear for partial in column])) for column in columns),
        position=mean([motion.position for motion in motions]),
        velocity=mean([motion.velocity for motion in motions]),
        acceleration=mean([motion.acceleration for motion in motions]),
        mass=mass,
    )


class Instant(NamedTuple):
    """An instant is all that a force may depend on."""

    time: Scalar
    state: State
    attitude: Rotation  # The rotation from the trunk's principal axes to the world's.
    gravity: Vec3
    motions: tuple[Motion, ...]  # Each body's motion, with the trunk's first.
    joint_forces: tuple[Scalar, ...]  # The force of the joints' springs and friction on each free speed.

    def about_the_center_of_mass(self) -> "Instant":
        """Return this instant as it is seen from the common centre of mass."""
        center = center_of_mass(self.motions)

        def relative(motion: Motion) -> Motion:
            pairs = zip(motion.partials, center.partials, strict=True)
            return motion._replace(
                partials=tuple(Partial(own.angular, own.linear - common.linear) for own, common in pairs),
                position=motion.position - center.position,
                velocity=motion.velocity - center.velocity,
                acceleration=motion.acceleration - center.acceleration,
            )

        return self._replace(motions=tuple(map(relative, self.motions)))
