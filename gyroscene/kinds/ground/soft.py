"""Soft contact: Hunt and Crossley's spring, with a smoothed Coulomb friction.

One equation covers flight, bounce, slide, roll and rest. Each contact has a depth δ and a velocity u, of which s is
the part along the ground. Where δ > 0:

    N = (9.81 m / sink) δ max(0, 1 − damping u·n)
    F = N n − friction N s / √(s² + creep²)
    τ = r × F − resistance N ω / √(ω² + 1)
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import hypot, inf, sqrt

import numpy as np

from ...physics.problem import OverBudget, Problem, Steps, Stopped, Unknowns
from ...physics.rig import Rig
from ...physics.rigid import Rigid
from ...physics.rotation import ZERO, Vec, add, cross, dot, scale, to_body, to_world
from ...physics.solvers import dormand_prince
from ...physics.state import State
from ...shapes.mass import Floats
from ...shapes.shape import as_vec
from .contacts import Contact
from .grounded import Grounded, Touch

STANDARD_GRAVITY = 9.81
TOO_STIFF = "the contact is too stiff to follow; raise ground.sink or ground.creep, or lower ground.damping"
_TOLERANCE = 1e-8
_FEW = 4  # contacts, which are cheaper to try than to sort out
_MANY = 48  # points, which are cheaper to sum as arrays
_NEAR = 0.04  # of the body's reach. Contacts that are farther from the ground are left out until they may matter.
_STILL = 1e-5  # of the speed, and
_BALANCED = 1e-3  # of the acceleration, of a fall through its radius of gyration


@dataclass(frozen=True, kw_only=True)
class Soft(Grounded):
    friction: float
    sink: float
    damping: float
    creep: float

    @cached_property
    def stiffness(self) -> float:
        return STANDARD_GRAVITY * self.mass / self.sink

    def started(self, own: State) -> State:
        state = super().started(own)
        return state if state.position else self.touching(state)

    def unknowns(self, t: float, state: State, coupled: bool) -> Unknowns:
        return state.q + state.omega + state.extra + (state.position or ZERO) + (state.velocity or ZERO)

    def state_of(self, t: float, unknowns: Unknowns, coupled: bool) -> State:
        x, y, z, u, v, w = unknowns[-6:]
        return State(*self.turning(unknowns, 6)[:3], (x, y, z), (u, v, w))

    def rig(self) -> Rig | str:
        return self.rig_with(self.friction)

    def touches(self, t: float, state: State, coupled: bool) -> list[Touch]:
        assert state.position and state.velocity
        normal = self.normal
        up = to_body(state.q, normal)
        height = dot(state.position, normal)
        found = []
        for point in (contact.lowest(up) for contact in self.contacts):
            if (depth := -height - dot(point, up)) > 0:
                velocity = add(state.velocity, to_world(state.q, cross(state.omega, point)))
                force = self.stiffness * depth * max(0.0, 1 - self.damping * dot(velocity, normal))
                slip = add(velocity, normal, -dot(velocity, normal))
                friction = scale(slip, -self.friction * force / hypot(*slip, self.creep))
                found.append(Touch(to_world(state.q, point), force, friction, slip))
        return found

    def rates(self, t: float, unknowns: Unknowns, coupled: bool = True) -> Unknowns:
        return self._rates_with(self.contacts, coupled)(t, unknowns)

    def _rates_with(self, contacts: Sequence[Contact], coupled: bool) -> Callable[[float, Unknowns], Unknowns]:
        """The sum of `touches`, in principal axes and on bare floats, because a step calls it hundreds of times."""
        i1, i2, i3 = self.inertia
        k1, k2, k3 = self.coupling if coupled else ZERO
        nx, _, nz = self.normal
        mass = self.mass
        gravity = self.gravity
        stiffness = self.stiffness
        damping = self.damping
        friction = self.friction
        creep = self.creep
        resistance = self.resistance
        points = [contact.center for contact in contacts if not contact.spread]
        corners = np.array(points) if len(points) >= _MANY else None
        shapes = [(*contact.center, contact.spread) for contact in contacts if contact.spread or corners is None]
        others = partial(Rigid.rates, self) if self.parts else None

        def rates(t: float, unknowns: Unknowns) -> Unknowns:
            w, x, y, z, w1, w2, w3, *_, px, _, pz, vx, vy, vz = unknowns
            # The rows of R. The factor keeps it a rotation where a stage has left q a little off the unit sphere.
            two = 2 / (w * w + x * x + y * y + z * z)
            r11, r12, r13 = 1 - two * (y * y + z * z), two * (x * y - w * z), two * (x * z + w * y)
            r21, r22, r23 = two * (x * y + w * z), 1 - two * (x * x + z * z), two * (y * z - w * x)
            r31, r32, r33 = two * (x * z - w * y), two * (y * z + w * x), 1 - two * (x * x + y * y)
            g1, g2, g3 = nx * r11 + nz * r31, nx * r12 + nz * r32, nx * r13 + nz * r33
            v1, v2, v3 = vx * r11 + vy * r21 + vz * r31, vx * r12 + vy * r22 + vz * r32, vx * r13 + vy * r23 + vz * r33
            height = nx * px + nz * pz
            f1 = f2 = f3 = t1 = t2 = t3 = pressed = 0.0
            if corners is not None:
                wrench = self._wrench(corners, height, (g1, g2, g3), (v1, v2, v3), (w1, w2, w3))
                (f1, f2, f3), (t1, t2, t3), pressed = wrench
            for c1, c2, c3, spread in shapes:
                if spread:
                    (a11, a12, a13), (_, a22, a23), (_, _, a33) = spread
                    a1 = a11 * g1 + a12 * g2 + a13 * g3
                    a2 = a12 * g1 + a22 * g2 + a23 * g3
                    a3 = a13 * g1 + a23 * g2 + a33 * g3
                    size = sqrt(abs(a1 * g1 + a2 * g2 + a3 * g3)) or inf
                    c1, c2, c3 = c1 - a1 / size, c2 - a2 / size, c3 - a3 / size
                depth = -height - c1 * g1 - c2 * g2 - c3 * g3
                if depth <= 0:
                    continue
                u1, u2, u3 = v1 + w2 * c3 - w3 * c2, v2 + w3 * c1 - w1 * c3, v3 + w1 * c2 - w2 * c1
                rising = u1 * g1 + u2 * g2 + u3 * g3
                force = stiffness * depth * (1 - damping * rising)
                if force <= 0:
                    continue
                s1, s2, s3 = u1 - rising * g1, u2 - rising * g2, u3 - rising * g3
                drag = friction * force / hypot(s1, s2, s3, creep)
                e1, e2, e3 = force * g1 - drag * s1, force * g2 - drag * s2, force * g3 - drag * s3
                f1, f2, f3 = f1 + e1, f2 + e2, f3 + e3
                t1, t2, t3 = t1 + c2 * e3 - c3 * e2, t2 + c3 * e1 - c1 * e3, t3 + c1 * e2 - c2 * e1
                pressed += force
            if resistance:
                brake = resistance * pressed / hypot(w1, w2, w3, 1.0)
                t1, t2, t3 = t1 - brake * w1, t2 - brake * w2, t3 - brake * w3
            d1, d2, d3 = k1 * w2 * w3, k2 * w3 * w1, k3 * w1 * w2
            inside: Unknowns = ()
            if others:
                d1, d2, d3, *inside = others(t, unknowns[:-6], coupled)[4:]
            return (
                -0.5 * (x * w1 + y * w2 + z * w3),
                0.5 * (w * w1 + y * w3 - z * w2),
                0.5 * (w * w2 + z * w1 - x * w3),
                0.5 * (w * w3 + x * w2 - y * w1),
                d1 + t1 / i1,
                d2 + t2 / i2,
                d3 + t3 / i3,
                *inside,
                vx,
                vy,
                vz,
                (r11 * f1 + r12 * f2 + r13 * f3) / mass,
                (r21 * f1 + r22 * f2 + r23 * f3) / mass,
                (r31 * f1 + r32 * f2 + r33 * f3) / mass - gravity,
            )

        return rates

    def _wrench(self, corners: Floats, height: float, up: Vec, velocity: Vec, omega: Vec) -> tuple[Vec, Vec, float]:
        """The force, the torque and the sum of N on many points at once, such as those round the foot of a can."""
        x, y, z = omega
        omega_cross = np.array([(0, z, -y), (-z, 0, x), (y, -x, 0)])  # a row r times this is ω × r
        normal = np.array(up)
        with np.errstate(all="ignore"):  # A trial step may overflow, and is then refused.
            velocities = corners @ omega_cross + velocity
            rising = velocities @ normal
            depths = np.maximum(-height - corners @ normal, 0)
            pushes = self.stiffness * depths * np.maximum(1 - self.damping * rising, 0)
            slips = velocities.T - normal[:, None] * rising
            slip_speeds = np.sqrt((slips * slips).sum(axis=0) + self.creep**2)
            drags = self.friction * pushes / slip_speeds
            forces = normal[:, None] * pushes - drags * slips
            # Σ r × F is the antisymmetric part of Σ F rᵀ.
            (_, xy, xz), (yx, _, yz), (zx, zy, _) = (forces @ corners).tolist()
            torque = (zy - yz, xz - zx, yx - xy)
            return as_vec(forces.sum(axis=1)), torque, float(pushes.sum())

    def problem(self, coupled: bool) -> Problem:
        turning = super().problem(coupled)
        size = self.gyration
        scales = turning.scales.with_pure(size, size, size).with_rates(size, size, size)
        problem = Problem(self._rates_with(self.contacts, coupled), scales, turning.pace)
        return problem._replace(integrate=partial(self._integrate, problem, coupled))

    @cached_property
    def _fall_rate(self) -> float:
        """One over the time of a fall through its radius of gyration."""
        return sqrt(STANDARD_GRAVITY / self.gyration)

    @cached_property
    def _spheres(self) -> Floats:
        """Rows of a centre and a radius, each of which holds a contact."""
        return np.array([(*contact.center, max(contact.radii)) for contact in self.contacts])

    @cached_property
    def _reach(self) -> float:
        return max(contact.reach for contact in self.contacts) or self.gyration

    def _integrate(self, whole: Problem, coupled: bool, t: float, y: Unknowns, dt: float, budget: float) -> Steps:
        """In stretches, each with only the contacts that can reach the ground within it."""
        end = t + dt
        step = 0.5 / (whole.pace(y) + sqrt(self.stiffness / self.mass))
        while t < end:
            near, clear_for = self._near(y)
            problem = whole if near is self.contacts else whole._replace(rates=self._rates_with(near, coupled))
            if self._is_at_rest(problem, t, y):
                yield end, y, 1
                return
            until = min(t + clear_for, end)
            try:
                for taken in dormand_prince.steps(problem, t, y, until, step, _TOLERANCE, self._fall_rate, budget):
                    t, y, work, step = taken
                    budget -= work
                    yield t, y, work
            except OverBudget:
                if whole.pace(y) * dt < 30:
                    raise Stopped(TOO_STIFF) from None
                raise

    def _near(self, y: Unknowns) -> tuple[Sequence[Contact], float]:
        """The contacts that matter, and for how long no other can."""
        if len(self.contacts) <= _FEW:
            return self.contacts, inf
        state = self.state_of(0.0, y, True)
        assert state.position and state.velocity
        up = to_body(state.q, self.normal)
        gaps = dot(state.position, self.normal) + self._spheres @ (*up, -1.0)
        is_near = gaps < _NEAR * self._reach
        if is_near.all():
            return self.contacts, inf
        # A bounce can turn its travel into spin, or its spin into travel, so the speed is bounded by its energy.
        speed = sqrt(2 * self.kinetic_energy(state) * (1 / self.mass + self._reach**2 / min(self.inertia)))
        gap = float(gaps[~is_near].min())
        acceleration = 4 * max(self.gravity, STANDARD_GRAVITY)
        return [self.contacts[index] for index in np.flatnonzero(is_near)], gap / (speed + sqrt(acceleration * gap))

    def _is_at_rest(self, problem: Problem, t: float, y: Unknowns) -> bool:
        """Then it stays exactly as it is, and costs nothing."""
        rate = self._fall_rate
        weights = problem.scales.rates
        if max(abs(value) * weight for value, weight in zip(y, weights, strict=True)) > _STILL * rate:
            return False
        changes = zip(problem.rates(t, y), weights, strict=True)
        resting_on_it = self.gravity > 2 * _BALANCED * STANDARD_GRAVITY
        return resting_on_it and max(abs(value) * weight for value, weight in changes) < _BALANCED * rate * rate
