"""Pure rolling on one contact, which never slips or leaves the ground. It is smooth, so the exact solver serves.

In principal axes v = r × ω. With J = I + m(r·r − r rᵀ), and ẑ the world's up:

    J ω̇ = τ − ω × Iω + m r × (g ẑ + ṙ × ω + ω × (r × ω))
"""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import NamedTuple

from ...physics.dynamics import Dynamics
from ...physics.problem import Problem, Stopped, Unknowns
from ...physics.rig import Rig
from ...physics.rigid import Rigid
from ...physics.rotation import (
    UP,
    ZERO,
    Vec,
    add,
    cross,
    dot,
    product,
    quotient,
    scale,
    to_body,
    to_world,
)
from ...physics.state import State
from .grounded import Grounded, Touch

PULLS = "the ground would have to pull it down to keep it rolling; give ground.friction a number"
FLAT = "its rim lies flat, where it has no one point to roll on"
_FLATTEST = 2e-3  # radians


class _Motion(NamedTuple):
    """In principal axes."""

    point: Vec
    rates: Unknowns  # of q, ω and the rotors
    force: Vec  # of the ground
    up: Vec


@dataclass(frozen=True, kw_only=True)
class Rolling(Grounded):
    @property
    def rolls(self) -> bool:
        return True

    def rig(self) -> Rig | str:
        return self.rig_with(1.0, "rolling as μ = 1")

    def _rolled(self, state: State) -> State:
        """On the ground, at the velocity that its spin gives it."""
        velocity = to_world(state.q, cross(self.lowest(state.q), state.omega))
        return self.touching(state)._replace(velocity=velocity)

    def started(self, own: State) -> State:
        return self._rolled(super().started(own))

    def resumed(self, earlier: Dynamics, t: float, state: State) -> State:
        resumed = super().resumed(earlier, t, state)
        return state if resumed == state and self == earlier else self._rolled(resumed)

    def struck(self, state: State, impulse: Vec) -> State:
        return self._rolled(state._replace(omega=add(state.omega, self._solved(self.lowest(state.q), impulse))))

    def unknowns(self, t: float, state: State, coupled: bool) -> Unknowns:
        return state.q + state.omega + state.extra + (state.position or ZERO)

    def state_of(self, t: float, unknowns: Unknowns, coupled: bool) -> State:
        motion = self._motion(t, unknowns, coupled)
        if dot(motion.force, motion.up) < -1e-9 * self.mass * self.gravity:
            raise Stopped(PULLS)
        x, y, z = unknowns[-3:]
        return self._rolled(self.turning(unknowns, 3)._replace(position=(x, y, z)))

    def _solved(self, point: Vec, torque: Vec) -> Vec:
        """J⁻¹τ. J is a diagonal matrix less m r rᵀ, so Sherman and Morrison's formula inverts it."""
        mass = self.mass
        diagonal = add(self.inertia, (1.0, 1.0, 1.0), mass * dot(point, point))
        plain = quotient(torque, diagonal)
        along = quotient(point, diagonal)
        return add(plain, along, mass * dot(point, plain) / (1 - mass * dot(point, along)))

    def _point_and_rate(self, up: Vec, omega: Vec) -> tuple[Vec, Vec]:
        """r and ṙ, from γ̇ = γ × ω."""
        contact = self.contacts[0]
        if not contact.spread:
            return contact.center, ZERO
        first, second, third = contact.spread
        turning = cross(up, omega)
        stretched = (dot(first, up), dot(second, up), dot(third, up))
        size = sqrt(abs(dot(stretched, up)))
        if size < _FLATTEST * max(contact.radii):
            raise Stopped(FLAT)
        change = (dot(first, turning), dot(second, turning), dot(third, turning))
        rate = add(scale(change, -1 / size), stretched, dot(stretched, turning) / size**3)
        return add(contact.center, stretched, -1 / size), rate

    def _motion(self, t: float, unknowns: Unknowns, coupled: bool) -> _Motion:
        w, x, y, z, w1, w2, w3 = unknowns[:7]
        q = (w, x, y, z)
        omega = (w1, w2, w3)
        mass = self.mass
        up = to_body(q, self.normal)
        point, point_rate = self._point_and_rate(up, omega)
        free = Rigid.rates(self, t, unknowns[:-3], coupled)
        # What the ground must supply for each kilogram, apart from r × ω̇.
        known = add(cross(point_rate, omega), cross(omega, cross(point, omega)))
        known = add(known, to_body(q, UP) if self.slope else up, self.gravity)
        spin_up = self._solved(
            point, add(product(self.inertia, (free[4], free[5], free[6])), cross(point, known), mass)
        )
        if self.resistance:  # The brake grows with the normal force, which itself depends on ω̇.
            per_newton = self._solved(point, scale(omega, -self.resistance / hypot(*omega, 1.0)))
            pressed = mass * dot(up, add(known, cross(point, spin_up))) / (1 - mass * dot(up, cross(point, per_newton)))
            spin_up = add(spin_up, per_newton, pressed)
        force = scale(add(known, cross(point, spin_up)), mass)
        return _Motion(point, (*free[:4], *spin_up, *free[7:], *to_world(q, cross(point, omega))), force, up)

    def rates(self, t: float, unknowns: Unknowns, coupled: bool = True) -> Unknowns:
        return self._motion(t, unknowns, coupled).rates

    def problem(self, coupled: bool) -> Problem:
        turning = super().problem(coupled)
        size = self.contacts[0].reach or self.gyration
        rocking = sqrt(self.gravity / self.gyration)
        scales = turning.scales.with_pure(size, size, size)
        return Problem(turning.rates, scales, lambda y: hypot(turning.pace(y), rocking))

    def touches(self, t: float, state: State, coupled: bool) -> list[Touch]:
        try:
            motion = self.during(t)._motion(t, self.unknowns(t, state, coupled), coupled)
        except Stopped:
            return []
        pressed = dot(motion.force, motion.up)
        friction = to_world(state.q, add(motion.force, motion.up, -pressed))
        return [Touch(to_world(state.q, motion.point), pressed, friction, ZERO)]
