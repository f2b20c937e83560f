"""In pure rolling, one contact of the trunk never slips and never leaves the ground.

With r from the trunk's centre of mass to the contact, the trunk's velocity follows from its spin: v = r × ω.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .contact import Creeping, Touch
from .contact_shapes import Contact
from .equations import applied_loads, generalised_forces, mass_matrix, state_rate
from .ground import ground_of
from .kinematics import kinematics
from .linear_algebra import solve
from .measurements import traced
from .motion import Instant, Load, Motion, Partial, center_of_mass
from .problem import StateVector, Stopped
from .rotation import dot, to_body
from .state import State
from .state_vector import from_vector, to_vector
from .supports import Support
from .system import System
from .tracing import Scalar, folded, maximum, sqrt
from .vectors import ZERO, Rotation, Vec3, cross, total

PULLS = "the ground would have to pull it down to keep it rolling; give ground.friction a number"
FLAT = "its rim lies flat, where it has no one point to roll on"
_FLATTEST = 2e-3  # A rim that is tilted by less than this many radians lies flat.
_TINY = 1e-100  # This keeps a rim that lies exactly flat from dividing by zero.


@dataclass(frozen=True)
class Rolling(Support):
    """Rolling is the support of a trunk that rolls on one contact without slipping."""

    travels = True
    contact: Contact
    normal: Vec3 = folded(0.0, 1.0, has_a_slider=True)  # The ground's normal, in the world.
    # The axis of a cylinder or a spool, which cannot lean or steer.
    axle: Vec3 | None = folded(0.0, 1.0, -1.0, default=None)

    @property
    def free_axes(self) -> tuple[Vec3, ...]:
        return (self.axle,) if self.axle else super().free_axes

    def contact_point(self, attitude: Rotation) -> Vec3:
        return Vec3(*self.contact.lowest(attitude.undo(self.normal)))

    def _contact_point_rate(self, attitude: Rotation, omega: Vec3) -> Vec3:
        """Return ṙ in the trunk's axes, from r = c − ργ − Aγ / √(γ·Aγ) and γ̇ = γ × ω. ρ is the contact's rounding."""
        up = attitude.undo(self.normal)
        up_rate = cross(up, omega)
        of_the_rounding = up_rate * -self.contact.rounding
        spread = self.contact.spread
        if not spread:
            return of_the_rounding
        stretched = spread @ up
        height = sqrt(maximum(dot(stretched, up), _TINY))
        of_the_ellipsoid = (stretched * (dot(stretched, up_rate) / (height * height)) - spread @ up_rate) / height
        return of_the_ellipsoid + of_the_rounding

    def check_tilt(self, state: State) -> None:
        """Raise `Stopped` if the contact is a rim that lies flat."""
        if self.contact.spread and not min(self.contact.radii):
            up = to_body(state.q, self.normal)
            if dot(self.contact.spread @ up, up) < (_FLATTEST * max(self.contact.radii)) ** 2:
                raise Stopped(FLAT)

    def trunk_motion(self, attitude: Rotation, omega: Vec3) -> Motion:
        """Return the trunk's motion from v = r × ω. At a constant ω, its acceleration is ṙ × ω + ω × v."""
        arm = self.contact_point(attitude)
        velocity = cross(arm, omega)
        return Motion(
            partials=tuple(Partial(axis, cross(arm, axis)) for axis in self.free_axes),
            omega=omega,
            velocity=velocity,
            acceleration=cross(self._contact_point_rate(attitude, omega) - velocity, omega),
        )


def support_of(system: System) -> Rolling:
    assert isinstance(system.support, Rolling)
    return system.support


def _solve(system: System, now: Instant, loads: Sequence[Load], coupled: bool) -> tuple[list[Scalar], Vec3]:
    """Return u̇, and the force that the ground supplies.

    The resistance grows with the normal force N, which itself depends on u̇. Both are linear, so N is solved for first.
    """
    center = center_of_mass(now.motions)
    trunk = now.motions[0]
    up = now.attitude.undo(support_of(system).normal)

    def force_for(speed_rates: Sequence[Scalar]) -> Vec3:
        pairs = zip(center.partials, speed_rates, strict=True)
        return total(partial.linear * rate for partial, rate in pairs) * center.mass

    matrix = mass_matrix(now)
    unresisted = solve(matrix, generalised_forces(now, loads, coupled))
    torque_per_newton, _ = Creeping.torque(ground_of(system).resistance, trunk.omega)
    brake = Load(torque=Vec3(*torque_per_newton))
    per_newton = solve(matrix, [partial.generalised(brake) for partial in trunk.partials])
    # The ground supplies ma less the applied forces, and N = up · (force + N × force per newton).
    force = force_for(unresisted) + center.acceleration * center.mass - total(load.force for load in loads)
    normal_force = dot(up, force) / (1.0 - dot(up, force_for(per_newton)))
    speed_rates = [
        rate + rate_per_newton * normal_force for rate, rate_per_newton in zip(unresisted, per_newton, strict=True)
    ]
    return speed_rates, force + force_for(per_newton) * normal_force


def rates(system: System, coupled: bool, t: Scalar, y: StateVector) -> StateVector:
    """Return the rate of a rolling system's state vector. Its velocity is not solved for, but set by `on_the_plane`."""
    now = kinematics(system, t, from_vector(system, t, y), coupled)
    loads = applied_loads(system, now)
    rate = state_rate(system, now, loads, _solve(system, now, loads, coupled)[0])
    return to_vector(system, rate._replace(position=now.attitude @ center_of_mass(now.motions).velocity, velocity=ZERO))


@traced
def on_the_plane(system: System, state: State) -> State:
    """Return the state with its contact exactly on the ground, and with the velocity that its spin gives it."""
    support = support_of(system)
    now = kinematics(system, 0.0, state)
    center = center_of_mass(now.motions)
    position = Vec3(*(state.position or ZERO))
    gap = dot(support.normal, position + now.attitude @ (support.contact_point(now.attitude) - center.position))
    return state._replace(
        position=(position - support.normal * gap).plain, velocity=(now.attitude @ center.velocity).plain
    )


def touch(system: System, coupled: bool, t: Scalar, y: StateVector) -> Touch:
    """Return where a rolling system touches the ground, and the force there."""
    support = support_of(system)
    now = kinematics(system, t, from_vector(system, t, y), coupled)
    force = now.attitude @ _solve(system, now, applied_loads(system, now), coupled)[1]
    point = now.attitude @ (support.contact_point(now.attitude) - center_of_mass(now.motions).position)
    normal_force = dot(force, support.normal)
    return Touch(point.plain, normal_force, (force - support.normal * normal_force).plain, ZERO.plain)
