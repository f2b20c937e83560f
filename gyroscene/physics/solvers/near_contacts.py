"""The solver evaluates only the probes that are near the ground, and this module chooses them.

A probe is a point or a round shape that is tested against the ground. If the friction sticks, a probe's stretch is how
far its sideways spring is pulled, and a body's twist is the same for the spring that resists its turning.
"""

from collections.abc import Sequence
from math import dist, hypot, inf, sqrt
from typing import Any

import numpy as np

from .. import ground
from ..contact import STANDARD_GRAVITY, Sticking, Touch
from ..ground import NO_WRENCH, Placement, Wrench
from ..probes import probes_of
from ..problem import StateVector
from ..seating import RESISTANCE
from ..state import State
from ..system import System, per_system
from ..tracing import bind
from ..vectors import Z, cross

_NEAR = 0.005  # Probes that are higher than this fraction of their body's reach are left out until they may matter.
_STRETCH = (0.0, 0.0)
_TWIST = (0.0, 0.0, 0.0)
LEAST_PADDED = 4


@per_system
def _compiled_law(system: System) -> tuple[Any, Any]:
    plane = ground.ground_of(system)
    return bind(ground.add_contact, plane.law), bind(ground.add_resistance, plane.law, plane.resistance)


class NearContacts:
    """These are the probes that are near the ground in one state, with the stretches that they add to its vector."""

    def __init__(self, system: System, state: State, vector_size: int) -> None:
        plane = ground.ground_of(system)
        assert plane.law
        self._system = system
        self._plane = plane
        self._vector_size = vector_size
        self._add_contact, self._add_resistance = _compiled_law(system)
        grip = plane.law.grip
        # A probe that has left the ground lets its stretch die away at this rate.
        self._decay = -grip.stiffness / grip.damping if isinstance(grip, Sticking) else 0.0
        self._stretch_size = len(_STRETCH) * grip.has_a_stretch
        self._bodies = ground.placements(system, state)
        self._near_indices: list[list[int]] = []  # The indices of each body's near probes.
        self._gaps = []  # For each body, the height of the lowest probe that is left out.
        for body, probes in zip(self._bodies, probes_of(system), strict=True):
            heights = body.height + probes.spheres @ (*body.axes.z, -1.0)  # Each is its centre's, less its radius.
            for index in np.flatnonzero(heights < _NEAR * probes.reach).tolist():  # A sphere is only a first guess.
                heights[index] = -probes.each[index].depth(body.height, body.axes.z)
            is_near = heights < _NEAR * probes.reach
            self._near_indices.append(np.flatnonzero(is_near).tolist())
            self._gaps.append(float(heights[~is_near].min(initial=inf)))
        self._probes = [
            [own.each[index] for index in places]
            for own, places in zip(probes_of(system), self._near_indices, strict=True)
        ]
        self.is_in_the_air = not any(self._near_indices)
        self._lay_out_the_stretches(state)

    def _lay_out_the_stretches(self, state: State) -> None:
        """Give each near probe's stretch, and each body's twist, a slot after the end of the state vector."""
        self._slots: list[tuple[tuple[int, int], slice]] = []
        known = dict(state.footing.stretches) if state.footing else {}
        stretches: list[float] = []
        for place, indices in enumerate(self._near_indices if self._stretch_size else ()):
            resists = [RESISTANCE] if indices and self._plane.resistance else []
            for index in (*indices, *resists):
                stretch = known.get((place, index)) or (_TWIST if index == RESISTANCE else _STRETCH)
                start = self._vector_size + len(stretches)
                self._slots.append(((place, index), slice(start, start + len(stretch))))
                stretches += stretch
        # The integrator is traced for each length of vector, so the lengths are kept to powers of two.
        power_of_two = 1 << (len(stretches) - 1).bit_length()
        padded = max(power_of_two, LEAST_PADDED) if stretches else 0
        self._padding = (0.0,) * (padded - len(stretches))
        self.stretches = (*stretches, *self._padding)

    def stretches_in(self, y: StateVector) -> tuple[tuple[tuple[int, int], tuple[float, ...]], ...]:
        return tuple([(key, y[slot]) for key, slot in self._slots])

    def push(self, bodies: Sequence[Any], y: StateVector) -> tuple[list[Wrench], StateVector]:
        """Return each body's wrench, and the rates of the stretches.

        This is the solver's innermost loop, so each body comes as the ordinary tuples of `Placement.plain`.
        """
        size = self._stretch_size
        place = self._vector_size
        wrenches = []
        rates: StateVector = ()
        for body, probes in zip(bodies, self._probes):  # noqa: B905 (it is slower)
            (_, _, up), height, _, omega, _ = body
            up_x, up_y, up_z = up
            wrench = NO_WRENCH
            for center, find_lowest, rounding, rounding_and_weight in probes:
                point_x, point_y, point_z = point = find_lowest(up) if find_lowest else center
                if height + point_x * up_x + point_y * up_y + point_z * up_z < rounding:  # It touches.
                    wrench, rate = self._add_contact(body, point, rounding_and_weight, y[place : place + size], wrench)
                    rates += rate
                elif size:
                    rates += (self._decay * y[place], self._decay * y[place + 1])
                place += size
            if probes and self._plane.resistance:
                wrench, rate = self._add_resistance(omega, y[place : place + len(_TWIST)], wrench)
                rates += rate
                place += len(rate)
            wrenches.append(wrench)
        return wrenches, rates + self._padding

    @property
    def clear_for(self) -> float:
        """About how many seconds must pass before a probe that was left out can touch."""
        acceleration = 4 * max(self._system.gravity, STANDARD_GRAVITY)
        seconds = inf
        for body, probes, gap in zip(self._bodies, probes_of(self._system), self._gaps, strict=True):
            speed = max(-body.velocity.z, 0.0) + hypot(body.omega.x, body.omega.y) * probes.reach
            seconds = min(seconds, 0.9 * gap / (speed + sqrt(acceleration * gap))) if gap < inf else seconds
        return seconds

    def closed(self, bodies: Sequence[Placement]) -> float:
        """Return the greatest fraction of its gap that a probe which was left out can have closed by now."""
        rows = zip(self._bodies, bodies, probes_of(self._system), self._gaps, strict=True)
        return max(
            (old.height - new.height + dist(old.axes.z, new.axes.z) * own.reach) / gap for old, new, own, gap in rows
        )

    def touches(self, y: StateVector) -> list[Touch]:
        """Return each probe that is under the ground in the state that these were chosen for."""
        law = self._plane.law
        assert law
        to_world = self._plane.axes.T
        stretches = dict(self.stretches_in(y))
        found = []
        rows = zip(self._bodies, self._near_indices, self._probes, strict=True)
        for place, (body, indices, probes) in enumerate(rows):
            for index, probe in zip(indices, probes, strict=True):
                if (depth := probe.depth(body.height, body.axes.z)) > 0:
                    arm = body.axes @ probe.lowest(body.axes.z) - Z * probe.rounding
                    velocity = body.velocity + cross(body.omega, arm)
                    force, _ = law.force(depth, velocity, stretches.get((place, index), ()))
                    force *= probe.weight
                    friction, slip = ((to_world @ vector._replace(z=0.0)).plain for vector in (force, velocity))
                    found.append(Touch((to_world @ (body.offset + arm)).plain, force.z, friction, slip))
        return found
