"""Pure rolling on one contact, which never slips or leaves the ground. It is smooth, so the exact solver serves.

In principal axes v = r × ω. With J = I + m(r·r − r rᵀ), and ẑ the world's up:

    J ω̇ = τ − ω × Iω + m r × (g ẑ + ṙ × ω + ω × (r × ω))
"""

from dataclasses import dataclass
from math import hypot, sqrt

from ...physics.dynamics import Dynamics
from ...physics.problem import Problem, Stopped, Unknowns
from ...physics.rig import Rig
from ...physics.rigid import Rigid
from ...physics.rotation import (
    UP,
    ZERO,
    Quat,
    Vec,
    add,
    cross,
    dot,
    product,
    scale,
    to_body,
    to_world,
)
from ...physics.state import State
from .grounded import Grounded, Touch

PULLS = "the ground would have to pull it down to keep it rolling; give ground.friction a number"
FLAT = "its rim lies flat, where it has no one point to roll on"
_FLATTEST = 2e-3  # radians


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
        x, y, z = unknowns[-3:]
        state = self._rolled(self.turning(unknowns, 3)._replace(position=(x, y, z)))
        if self._touch(t, state, coupled).normal_force < -1e-9 * self.mass * self.gravity:
            raise Stopped(PULLS)
        return state

    def _solved(self, point: Vec, torque: Vec) -> Vec:
        """J⁻¹τ. J is a diagonal matrix less m r rᵀ, so Sherman and Morrison's formula inverts it."""
        mass = self.mass
        x, y, z = point
        i1, i2, i3 = self.inertia
        shift = mass * (x * x + y * y + z * z)
        a1, a2, a3 = x / (i1 + shift), y / (i2 + shift), z / (i3 + shift)
        t1, t2, t3 = torque
        more = mass * (a1 * t1 + a2 * t2 + a3 * t3) / (1 - mass * (a1 * x + a2 * y + a3 * z))
        return (t1 / (i1 + shift) + more * a1, t2 / (i2 + shift) + more * a2, t3 / (i3 + shift) + more * a3)

    def _point_and_rate(self, up: Vec, omega: Vec) -> tuple[Vec, Vec]:
        """r = c − Aγ / √(γ·Aγ), and ṙ from γ̇ = γ × ω. It is on bare floats, since the solver's inner loop calls it."""
        contact = self.contacts[0]
        if not contact.spread:
            return contact.center, ZERO
        (a11, a12, a13), (_, a22, a23), (_, _, a33) = contact.spread
        g1, g2, g3 = up
        d1, d2, d3 = cross(up, omega)
        s1, s2, s3 = a11 * g1 + a12 * g2 + a13 * g3, a12 * g1 + a22 * g2 + a23 * g3, a13 * g1 + a23 * g2 + a33 * g3
        size = sqrt(abs(s1 * g1 + s2 * g2 + s3 * g3))
        if size < _FLATTEST * max(contact.radii):
            raise Stopped(FLAT)
        growth = (s1 * d1 + s2 * d2 + s3 * d3) / (size * size)
        rate = (
            (growth * s1 - a11 * d1 - a12 * d2 - a13 * d3) / size,
            (growth * s2 - a12 * d1 - a22 * d2 - a23 * d3) / size,
            (growth * s3 - a13 * d1 - a23 * d2 - a33 * d3) / size,
        )
        c1, c2, c3 = contact.center
        return (c1 - s1 / size, c2 - s2 / size, c3 - s3 / size), rate

    def rates(self, t: float, unknowns: Unknowns, coupled: bool = True) -> Unknowns:
        w, x, y, z, w1, w2, w3 = unknowns[:7]
        q = (w, x, y, z)
        omega = (w1, w2, w3)
        mass = self.mass
        up = to_body(q, self.normal)
        point, point_rate = self._point_and_rate(up, omega)
        velocity = cross(point, omega)
        free = Rigid.rates(self, t, unknowns[:-3], coupled)
        known = self._known_force(q, omega, up, add(point_rate, velocity, -1))
        torque = add(product(self.inertia, (free[4], free[5], free[6])), cross(point, known), mass)
        spin_up = self._solved(point, torque)
        if self.resistance:  # The brake grows with the normal force, which itself depends on ω̇.
            per_newton = self._solved(point, scale(omega, -self.resistance / hypot(*omega, 1.0)))
            pressed = mass * dot(up, add(known, cross(point, spin_up))) / (1 - mass * dot(up, cross(point, per_newton)))
            spin_up = add(spin_up, per_newton, pressed)
        return (*free[:4], *spin_up, *free[7:], *to_world(q, velocity))

    def _known_force(self, q: Quat, omega: Vec, up: Vec, drift: Vec) -> Vec:
        """What the ground must supply for each kilogram, apart from r × ω̇. `drift` is ṙ − v."""
        return add(cross(drift, omega), to_body(q, UP) if self.slope else up, self.gravity)

    def _touch(self, t: float, state: State, coupled: bool) -> Touch:
        q = state.q
        omega = state.omega
        up = to_body(q, self.normal)
        point, point_rate = self._point_and_rate(up, omega)
        x, y, z = self.rates(t, self.unknowns(t, state, coupled), coupled)[4:7]
        known = self._known_force(q, omega, up, add(point_rate, cross(point, omega), -1))
        force = scale(add(known, cross(point, (x, y, z))), self.mass)
        pressed = dot(force, up)
        return Touch(to_world(q, point), pressed, to_world(q, add(force, up, -pressed)), ZERO)

    def problem(self, coupled: bool) -> Problem:
        turning = super().problem(coupled)
        size = self.contacts[0].reach or self.gyration
        rocking = sqrt(self.gravity / self.gyration)
        scales = turning.scales.with_pure(size, size, size)
        return Problem(turning.rates, scales, lambda y: hypot(turning.pace(y), rocking))

    def touches(self, t: float, state: State, coupled: bool) -> list[Touch]:
        try:
            return [self.during(t)._touch(t, state, coupled)]
        except Stopped:
            return []
