"""This module finds how a system lies on the ground, and has the equations of a system in soft contact.

Friction that sticks is a sideways spring at each contact, and a stretch is how far that spring is pulled.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import concat, itemgetter
from typing import Any, NamedTuple

import numpy as np

from .contact import ContactLaw, Ground, Numbers
from .contact_shapes import Contact, lowest_points
from .equations import applied_loads, generalised_forces, mass_matrix, state_rate
from .kinematics import kinematics
from .linear_algebra import solve
from .measurements import instant, traced
from .motion import Instant, Load
from .problem import StateVector
from .rotation import Vec, add, dot
from .state import State
from .state_vector import example_state, normalised_state, to_vector
from .system import System
from .tracing import Scalar, bind, call, unpack
from .vectors import IDENTITY_MATRIX, ZERO, Mat3, Vec3, Z, cross

_FEW_CONTACTS = 12  # Up to this many contacts are quicker to try one by one than as an array.


class Placement(NamedTuple):
    """A placement is where a body is and how it moves, in the ground's axes."""

    axes: Mat3 = IDENTITY_MATRIX  # This turns the axes of the body's contacts into the ground's. Its last row is "up".
    height: Scalar = 0.0  # The height of the body's centre of mass.
    velocity: Vec3 = ZERO
    omega: Vec3 = ZERO
    offset: Vec3 = ZERO  # The body's centre of mass, from the common centre of mass.

    @property
    def plain(self) -> tuple[object, ...]:
        """The same numbers as ordinary tuples, which are quicker to make."""
        return (tuple(row.plain for row in self.axes), self.height, self.velocity.plain, self.omega.plain, ())


Wrench = tuple[Scalar, ...]
"""A wrench is the three parts of a force and the three of its torque, in the ground's axes."""
NO_WRENCH = (0.0,) * 6


def ground_of(system: System) -> Ground:
    assert system.ground
    return system.ground


def _placements(system: System, now: Instant) -> tuple[Placement, ...]:
    """Return the placement of each body that has contacts. `now` is seen from the common centre of mass."""
    ground = ground_of(system)
    assert now.state.position and now.state.velocity
    height = dot(ground.normal, now.state.position)
    velocity = ground.axes @ now.state.velocity
    to_ground = ground.axes @ now.attitude.matrix
    found = []
    for motion in (now.motions[index] for index in ground.bodies):
        offset = to_ground @ motion.position
        axes = to_ground @ motion.rotation.matrix
        own_velocity = velocity + to_ground @ motion.velocity
        found.append(Placement(axes, height + offset.z, own_velocity, to_ground @ motion.omega, offset))
    return tuple(found)


@traced
def placements(system: System, state: State) -> tuple[Placement, ...]:
    """Return the placement of each body that has contacts."""
    return _placements(system, instant(system, state))


@lru_cache(maxsize=64)
def _fast_lowest(contacts: tuple[Contact, ...]) -> list[Callable[[Vec], Vec]]:
    """Return a traced `Contact.lowest` for each contact. The slip plot calls them several times in a step."""
    return [bind(Contact.lowest, contact) for contact in contacts]


def _lowest_of(contacts: tuple[Contact, ...], up: Vec) -> Vec:
    if len(contacts) <= _FEW_CONTACTS:
        return min((lowest(up) for lowest in _fast_lowest(contacts)), key=lambda point: dot(point, up))
    x, y, z = lowest_points(contacts, np.array([up]))[0].tolist()
    return (x, y, z)


def lowest_point(system: System, state: State) -> tuple[Placement, Vec3]:
    """Return the body that reaches lowest, and the arm from its centre of mass to that point, in the ground's axes."""
    pairs = zip(placements(system, state), ground_of(system).contacts, strict=True)
    points = [(body, body.axes @ _lowest_of(contacts, body.axes.z)) for body, contacts in pairs]
    return min(points, key=lambda found: found[0].height + found[1].z)


def depth_of(system: System, state: State) -> float:
    """Return how far the system's lowest point is under the ground."""
    body, arm = lowest_point(system, state)
    return -float(body.height + arm.z)


def just_touching(system: System, state: State) -> State:
    """Return the state moved along the normal until it just touches the ground."""
    return state._replace(position=add(state.position or ZERO, ground_of(system).normal, depth_of(system, state)))


def add_contact(
    law: ContactLaw, placement: Placement, point: Vec, probe: tuple[float, float], stretch: Numbers, wrench: Wrench
) -> tuple[Wrench, Numbers]:
    """Return a body's wrench with the push of one more contact, and the rate of that contact's stretch.

    The contact's lowest point is a ball's radius below `point`. `probe` holds that radius and the contact's weight.
    """
    # `unpack` tells the tracer the shape of each argument. The solver passes placements without their offsets.
    body = unpack(placement, like=Placement(offset=()))  # type: ignore[arg-type]
    rounding, weight = unpack(probe, like=(0.0, 0.0))
    arm = body.axes @ unpack(point, like=ZERO) - Z * rounding
    stretch = unpack(stretch, like=(0.0, 0.0)) if law.grip.has_a_stretch else ()
    depth = -(body.height + arm.z)
    force, stretch_rate = law.force(depth, body.velocity + cross(body.omega, arm), stretch)
    force *= weight
    pairs = zip(unpack(wrench, like=NO_WRENCH), (*force, *cross(arm, force)), strict=True)
    return tuple(so_far + more for so_far, more in pairs), stretch_rate


def add_resistance(
    law: ContactLaw, resistance: float, omega: Vec, stretch: Numbers, wrench: Wrench
) -> tuple[Wrench, Numbers]:
    """Return a body's wrench with the resistance to its turning, and the rate of that resistance's stretch."""
    *force, x, y, z = unpack(wrench, like=NO_WRENCH)
    stretch = unpack(stretch, like=ZERO) if law.grip.has_a_stretch else ()
    torque, stretch_rate = law.grip.torque(resistance * force[2], unpack(omega, like=ZERO), stretch)
    return (*force, *(Vec3(x, y, z) + Vec3(*torque))), stretch_rate


Push = Callable[[Sequence[Placement], StateVector], tuple[Sequence[Wrench], Numbers]]
"""A push returns each body's wrench and the rates of the stretches, which follow the rest of the state vector.

It is not traced, since the contacts that matter change all the time.
"""


def rates(system: System, coupled: bool, push: Push, t: Scalar, y: StateVector) -> StateVector:
    """Return the rate of the state vector of a system that touches the ground softly."""
    ground = ground_of(system)
    example = to_vector(system, example_state(system))
    without_stretches = call(itemgetter(slice(len(example))), y, like=example)
    now = kinematics(system, t, normalised_state(system, t, without_stretches), coupled)
    bodies = _placements(system, now)
    # The number of stretches varies. An example that is a list, and not a tuple, makes the tracer pass them whole.
    like: Any = ((NO_WRENCH,) * len(bodies), [])
    wrenches, stretch_rates = call(push, tuple(body.plain for body in bodies), y, like=like)
    from_ground = (ground.axes @ now.attitude.matrix).T
    loads = applied_loads(system, now)
    for index, wrench in zip(ground.bodies, wrenches, strict=True):
        loads[index] += Load(from_ground @ Vec3(*wrench[:3]), from_ground @ Vec3(*wrench[3:]))
    speed_rates = solve(mass_matrix(now), generalised_forces(now, loads, coupled))
    return call(concat, to_vector(system, state_rate(system, now, loads, speed_rates)), stretch_rates, like=like[1])
