"""Solves a system that touches the ground softly, looking only at the contacts that are near the ground."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist, hypot, inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from .. import ground
from ..contact import STANDARD_GRAVITY
from ..contact_shapes import Contact
from ..drives import Cubic
from ..ground import NO_WRENCH, Placement, Wrench
from ..hints import radius_of_gyration, total_mass
from ..joints import Joint
from ..problem import OverBudget, StateVector, Steps, Stopped
from ..rotation import Vec
from ..state_vector import normalised_state
from ..system import System, per_system
from ..tracing import bind
from ..track import Floats
from .dormand_prince import DormandPrince, Rates
from .problems import characteristic_frequency, error_scales

TOO_STIFF = "the contact is too stiff to follow; raise ground.sink or ground.creep, or lower ground.damping"
_TOLERANCE = 1e-8
_FEW = 4  # contacts, which are cheaper to try than to sort out
_NEAR = 0.04  # of a body's reach. Contacts that are farther from the ground are left out until they may matter.
_STILL = 1e-5  # of the speed, and
_BALANCED = 1e-3  # of the acceleration, of a fall through the radius of gyration

Probe = tuple[Vec, Callable[[Vec], Vec] | None]
"""A probe is a contact's centre, with the function that finds its lowest point if it is round."""


class _Surface(NamedTuple):
    """A surface is the contacts of one body, made ready for the solver."""

    probes: list[Probe]
    spheres: Floats  # rows of a centre and a radius, each of which holds a contact
    reach: float


@per_system
def _surfaces(system: System) -> list[_Surface]:
    def surface(contacts: Sequence[Contact]) -> _Surface:
        probes = [(one.center.plain, bind(Contact.lowest, one) if one.spread else None) for one in contacts]
        spheres = np.array([(*contact.center, max(contact.radii)) for contact in contacts])
        return _Surface(probes, spheres, max(contact.reach for contact in contacts) or radius_of_gyration(system))

    return [surface(contacts) for contacts in ground.ground_of(system).contacts]


class ContactSolver:
    def __init__(self, system: System, smooth: System, coupled: bool) -> None:
        """Prepare to solve one smooth stretch of a system."""
        law = ground.ground_of(system).law
        assert law
        self._system = system
        self._surfaces = _surfaces(system)
        self._to_state = bind(normalised_state, smooth)
        self._rates = bind(ground.rates, smooth, coupled)
        self._add_contact = bind(ground.add_contact, law)
        self._scales = error_scales(system)
        self._frequency = characteristic_frequency(system, coupled)
        self._spring_rate = sqrt(law.stiffness / total_mass(system))
        self._fall_rate = sqrt(STANDARD_GRAVITY / radius_of_gyration(system))
        self._integrator = DormandPrince(self._scales, _TOLERANCE, self._fall_rate)
        self._is_driven = any(_is_moving(part.joint) for part in smooth.parts)
        self.rates = self._rates_with([surface.probes for surface in self._surfaces])
        self._has_few_contacts = sum(len(surface.probes) for surface in self._surfaces) <= _FEW

    def _rates_with(self, probes: list[list[Probe]]) -> Rates:
        add_contact = self._add_contact

        def push(bodies: Sequence[Any]) -> list[Wrench]:
            wrenches = []
            for body, own_probes in zip(bodies, probes):  # noqa: B905 (it is slower)
                up_x, up_y, up_z = up = body[0][2]
                height = body[1]
                wrench = NO_WRENCH
                for center, find_lowest in own_probes:
                    x, y, z = point = find_lowest(up) if find_lowest else center
                    if height + x * up_x + y * up_y + z * up_z < 0:
                        wrench = add_contact(body, point, wrench)
                wrenches.append(wrench)
            return wrenches

        return partial(self._rates, push)

    def steps(self, t: float, y: StateVector, dt: float, budget: float) -> Steps:
        """Cross dt in stretches, each with only the contacts that can reach the ground within it."""
        end = t + dt
        h = 0.5 / (self._frequency(y) + self._spring_rate)
        while t < end:
            rates, clear_for, is_still_clear = self._near(t, y)
            if self._is_at_rest(rates, t, y):
                yield end, y, 1
                return
            try:
                for taken in self._integrator.steps(rates, t, y, min(t + clear_for, end), h, budget):
                    t, y, work, h = taken
                    budget -= work
                    yield t, y, work
                    if is_still_clear and not is_still_clear(t, y):
                        break
            except OverBudget:
                if self._frequency(y) * dt < 30:
                    raise Stopped(TOO_STIFF) from None
                raise

    def _placements(self, t: float, y: StateVector) -> tuple[Placement, ...]:
        return ground.placements(self._system, self._to_state(t, y))

    def _near(self, t: float, y: StateVector) -> tuple[Rates, float, Callable[[float, StateVector], bool] | None]:
        """Return the rates with the contacts that matter, about how long no other can, and a test that none does."""
        if self._has_few_contacts:
            return self.rates, inf, None
        bodies = self._placements(t, y)
        probes = []
        gaps = []  # under the nearest contact of each body that is left out
        clear_for = inf
        for body, surface in zip(bodies, self._surfaces, strict=True):
            heights = body.height + surface.spheres @ (*body.axes.z, -1.0)
            is_near = heights < _NEAR * surface.reach
            probes.append([surface.probes[index] for index in np.flatnonzero(is_near)])
            gaps.append(float(heights[~is_near].min(initial=inf)))
            speed = abs(body.velocity.z) + hypot(body.omega.x, body.omega.y) * surface.reach
            if gaps[-1] < inf:
                acceleration = 4 * max(self._system.gravity, STANDARD_GRAVITY)
                clear_for = min(clear_for, gaps[-1] / (speed + sqrt(acceleration * gaps[-1])))

        def is_still_clear(t: float, y: StateVector) -> bool:
            rows = zip(bodies, self._placements(t, y), self._surfaces, gaps, strict=True)
            return all(
                before.height - now.height + dist(before.axes.z, now.axes.z) * surface.reach < 0.7 * gap
                for before, now, surface, gap in rows
            )

        return self._rates_with(probes), clear_for, is_still_clear if any(probes) and clear_for < inf else None

    def _is_at_rest(self, rates: Rates, t: float, y: StateVector) -> bool:
        """Return whether the system has settled. It then stays exactly as it is, and costs nothing."""

        def fastest(vector: StateVector) -> float:
            pairs = zip(vector, self._scales, strict=True)
            return max(abs(number) * scale.factor for number, scale in pairs if scale.is_a_rate)

        if self._is_driven or self._system.gravity <= 2 * _BALANCED * STANDARD_GRAVITY:
            return False
        return fastest(y) <= _STILL * self._fall_rate and fastest(rates(t, y)) < _BALANCED * self._fall_rate**2


def _is_moving(joint: Joint) -> bool:
    """Return whether a drive changes anything. A wheel that keeps its momentum does not."""
    piece = joint.drive
    return isinstance(piece, Cubic) and bool(piece.acceleration if joint.is_a_rotor else not piece.is_constant)
