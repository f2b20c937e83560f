"""This module describes the ground, and the force with which the ground pushes on a contact.

Vectors here are in the ground's axes: x runs downhill, y across the slope, and z along the normal.
"""

from dataclasses import dataclass
from typing import NamedTuple

from .contact_shapes import Contact
from .rotation import Vec
from .tracing import Scalar, cos, folded, hypot, maximum, opaque, sin
from .vectors import Mat3, Vec3, Y

STANDARD_GRAVITY = 9.81
USUAL_SINK = 1 / 2000
"""A system's weight usually presses one contact this deep, as a fraction of its radius of gyration."""


Numbers = tuple[Scalar, ...]

_TINY = 1e-300  # This keeps a contact with no load from dividing by zero.


@dataclass(frozen=True)
class Rebound:
    """This push is harder on the way in than on the way out, by just enough to return e² of the energy.

        N = k δ (1 − β uₙ / √(uₙ² + v₀²))        β = (1 − e²) / (1 + e²)

    So the restitution e holds whatever the mass, the speed or the number of contacts. Below v₀ it damps to rest.
    """

    restitution: float
    settling_speed: float  # The speed v₀, in m/s.

    def factor(self, normal_speed: Scalar) -> Scalar:
        squared = self.restitution * self.restitution
        return 1.0 - (1.0 - squared) / (1.0 + squared) * normal_speed / hypot(normal_speed, self.settling_speed)


@dataclass(frozen=True)
class HuntCrossley:
    """This push loses more of a faster impact: N = k δ max(0, 1 − damping uₙ)."""

    damping: float

    def factor(self, normal_speed: Scalar) -> Scalar:
        return maximum(0.0, 1.0 - self.damping * normal_speed)


@dataclass(frozen=True)
class Sticking:
    """This friction is a sideways spring and damper whose force is capped, after Azad and Featherstone.

        F = −K z − D s, shortened if need be to the length μN        ż = −(F + K z) / D

    While the cap is not reached, the stretch z follows the slip s and the contact sticks. In the air z dies away.
    The resistance to turning is the same law on ω, with K and D times ℓ².
    """

    stiffness: float  # The stiffness K, in N/m.
    damping: float  # The damping D, in N·s/m.
    gyration: float  # The radius of gyration ℓ, in metres.

    has_a_stretch = True

    def force(self, limit: Scalar, slip: Numbers, stretch: Numbers) -> tuple[Numbers, Numbers]:
        """Return the force, and the rate of the stretch."""
        springs = [self.stiffness * z for z in stretch]
        wanted = [-spring - self.damping * s for spring, s in zip(springs, slip, strict=True)]
        allowed = limit / maximum(hypot(*wanted), limit + _TINY)
        force = tuple(part * allowed for part in wanted)
        return force, tuple(-(part + spring) / self.damping for part, spring in zip(force, springs, strict=True))

    def torque(self, limit: Scalar, omega: Numbers, stretch: Numbers) -> tuple[Numbers, Numbers]:
        """Return the torque, and the rate of its stretch, which is kept as a length: ℓ times the angle."""
        force, rate = self.force(limit / self.gyration, tuple(part * self.gyration for part in omega), stretch)
        return tuple(part * self.gyration for part in force), rate


@dataclass(frozen=True)
class Creeping:
    """This friction is Coulomb's, rounded off so that it never quite sticks: F = −μN s / √(s² + creep²).

    A tip that spins on its patch really does resist in proportion to its slip, which is what turns a tippe top over.
    """

    creep: float

    has_a_stretch = False

    def force(self, limit: Scalar, slip: Numbers, stretch: Numbers) -> tuple[Numbers, Numbers]:
        drag = limit / hypot(*slip, self.creep)
        return tuple(-drag * part for part in slip), ()

    @staticmethod
    def torque(limit: Scalar, omega: Numbers, stretch: Numbers = ()) -> tuple[Numbers, Numbers]:
        """Return the torque, which is rounded off below 1 rad/s."""
        return Creeping(1.0).force(limit, omega, stretch)


@dataclass(frozen=True)
class ContactLaw:
    """A contact law gives the ground's force in flight, bounce, slide, roll and rest, with no modes to switch."""

    stiffness: float  # The normal stiffness k, in N/m.
    friction: float  # The coefficient μ.
    push: Rebound | HuntCrossley
    grip: Sticking | Creeping

    def force(self, depth: Scalar, velocity: Vec3, stretch: Numbers) -> tuple[Vec3, Numbers]:
        """Return the force on a contact that is under the ground, and the rate of its stretch."""
        normal_force = self.stiffness * depth * self.push.factor(velocity.z)
        (x, y), rate = self.grip.force(self.friction * normal_force, (velocity.x, velocity.y), stretch)
        return Vec3(x, y, normal_force), rate


@dataclass(frozen=True)
class Ground:
    """The ground is a plane through the origin."""

    law: ContactLaw | None  # This is None for pure rolling, which needs no law.
    bodies: tuple[int, ...]  # The indices in `System.bodies` of the bodies that have contacts.
    contacts: tuple[tuple[Contact, ...], ...] = opaque()  # The contacts of each of those bodies.
    slope: float = folded(0.0, default=0.0, has_a_slider=True)  # The angle, in radians. Downhill is +X.
    resistance: float = 0.0  # The resisting torque divided by the normal force, in metres.

    @property
    def normal(self) -> Vec3:
        return Vec3(sin(self.slope), 0.0, cos(self.slope))

    @property
    def axes(self) -> Mat3:
        """The matrix that turns the world's axes into the ground's."""
        return Mat3(Vec3(cos(self.slope), 0.0, -sin(self.slope)), Y, self.normal)


class Touch(NamedTuple):
    """A touch is one contact with the ground, as it is drawn. Its vectors are in the world's axes."""

    point: Vec  # The position, from the common centre of mass.
    normal_force: float
    friction: Vec
    slip: Vec
