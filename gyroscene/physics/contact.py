"""The ground, and the force with which it pushes on a contact.

Vectors here are in the ground's axes: x runs downhill, y across the slope, and z along the normal.
"""

from dataclasses import dataclass
from typing import NamedTuple

from .contact_shapes import Contact
from .rotation import Vec
from .tracing import Scalar, cos, folded, hypot, maximum, opaque, sin
from .vectors import Mat3, Vec3, Y

STANDARD_GRAVITY = 9.81


@dataclass(frozen=True)
class ContactLaw:
    """Hunt and Crossley's spring, with a smoothed Coulomb friction, covers flight, bounce, slide, roll and rest.

    A contact at depth δ > 0 has the normal velocity uₙ and the slip s:

        N = k δ max(0, 1 − damping uₙ)
        F = −μ N s / √(s² + creep²)
    """

    stiffness: float  # k
    friction: float  # μ
    damping: float
    creep: float

    def force(self, depth: Scalar, velocity: Vec3) -> Vec3:
        normal_force = self.stiffness * depth * maximum(0.0, 1.0 - self.damping * velocity.z)
        drag = self.friction * normal_force / hypot(velocity.x, velocity.y, self.creep)
        return Vec3(-drag * velocity.x, -drag * velocity.y, normal_force)


@dataclass(frozen=True)
class Ground:
    """The ground is a plane through the origin."""

    law: ContactLaw | None  # None for pure rolling, which needs no law
    bodies: tuple[int, ...]  # the places in `System.bodies` of those that have contacts
    contacts: tuple[tuple[Contact, ...], ...] = opaque()  # of each of those bodies
    slope: float = folded(0.0, default=0.0, has_a_slider=True)  # in radians. Downhill is +X.
    resistance: float = folded(0.0, default=0.0, has_a_slider=True)  # in metres: the torque over the normal force

    @property
    def normal(self) -> Vec3:
        return Vec3(sin(self.slope), 0.0, cos(self.slope))

    @property
    def axes(self) -> Mat3:
        """The matrix that turns the world's axes into the ground's."""
        return Mat3(Vec3(cos(self.slope), 0.0, -sin(self.slope)), Y, self.normal)

    def resisting_torque(self, omega: Vec3) -> Vec3:
        """Return the torque against a spin, for each newton of normal force. It is rounded off below 1 rad/s."""
        return omega * (-self.resistance / hypot(*omega, 1.0))


class Touch(NamedTuple):
    """A touch is one contact with the ground, as it is drawn. Its vectors are in the world's axes."""

    point: Vec  # from the common centre of mass
    normal_force: float
    friction: Vec
    slip: Vec
