"""These functions measure a state: its momentum, its energy, and where its bodies are.

Momenta are about the point that is held, or else about the common centre of mass. Each function also takes the state
of a crowd, whose numbers are arrays.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .equations import applied_loads, mass_matrix
from .forces import Force
from .kinematics import kinematics
from .linear_algebra import solve
from .motion import Instant
from .rotation import Quat, Vec, dot, to_world
from .state import State
from .state_vector import example_state
from .system import System, per_system, smooth_from
from .torques import total_torque
from .tracing import bind, unpack
from .vectors import IDENTITY_MATRIX, Mat3, Vec3, cross, total

Result = TypeVar("Result")

_MOST_REMEMBERED = 12


def traced(function: Callable[..., Result]) -> Callable[..., Result]:
    """Make a function of a system, a state and any further inputs fast, by tracing it for that system.

    Drives are not read, because the state already says where the driven joints are.
    """

    @wraps(function)
    def unpacking(system: System, state: State, *inputs: Any) -> Result:
        return function(system, unpack(state, like=example_state(system)), *inputs)

    @wraps(function)
    def fast(system: System, state: State, *inputs: Any) -> Result:
        # A crowd's arrays need their own compiled form. The test for a float keeps the usual case quick.
        key = function if type(state.omega[0]) is float else (function, np.ndim(state.omega[0]))
        try:
            return system.cache[key](state, *inputs)
        except KeyError:
            system.cache[key] = bind(unpacking, _without_jumps(system), on_arrays=bool(np.ndim(state.omega[0])))
            return system.cache[key](state, *inputs)

    return fast


@per_system
def _without_jumps(system: System) -> System:
    return replace(smooth_from(system, 0.0, may_hold=False), forces=system.forces)


def instant(system: System, state: State, t: float = 0.0) -> Instant:
    """Return the bodies' motions about the point that momenta refer to."""
    now = kinematics(system, t, state)
    return now if system.support.holds_a_point or system.support.falls_freely else now.about_the_center_of_mass()


def angular_momentum(now: Instant) -> Vec3:
    """Return the bodies' total L, in the trunk's principal axes."""
    return total(
        motion.inertia @ motion.omega + cross(motion.position, motion.velocity) * motion.mass + motion.wheel_momentum
        for motion in now.motions
    )


class Energies(NamedTuple):
    rotational: float  # All the kinetic energy that is not translational.
    translational: float  # The kinetic energy of the common centre of mass, if that travels.
    potential: float  # The energy of gravity and of the springs. `totals` adds the ground's springs to it.

    @property
    def kinetic(self) -> float:
        return self.rotational + self.translational

    @property
    def total(self) -> float:
        return self.rotational + self.translational + self.potential


class Totals(NamedTuple):
    """The totals are what a system conserves if nothing acts on it. They share their work, so are found together."""

    body_momentum: Vec  # L, in the trunk's principal axes
    momentum: Vec  # L, in the world's axes
    energies: Energies


def _energies(system: System, now: Instant) -> Energies:
    """Return the energies of an instant that is taken about the centre of mass, or about the point that is held."""
    state = now.state
    twice_rotational = 0.0
    for motion in now.motions:
        twice_rotational += dot(motion.omega, motion.inertia @ motion.omega)
        # This velocity is relative to the instant's origin, so it is the body's swing round that point.
        twice_rotational += motion.mass * dot(motion.velocity, motion.velocity)

    translational = 0.0
    potential = 0.0
    if state.position is not None and state.velocity is not None:  # The system travels.
        mass = sum(motion.mass for motion in now.motions)
        translational = 0.5 * mass * dot(state.velocity, state.velocity)
        potential = mass * system.gravity * state.position[2]
    potential += sum(force.potential(now) for force in system.forces)  # A held body's weight is one of these.
    for part, joint in zip(system.parts, state.joints, strict=True):
        potential += part.joint.spring_energy(joint.position)
    return Energies(0.5 * twice_rotational, translational, potential)


@traced
def _totals(system: System, state: State) -> Totals:
    now = instant(system, state)
    in_the_trunk = angular_momentum(now).plain
    return Totals(in_the_trunk, to_world(state.q, in_the_trunk), _energies(system, now))


# The key is the state's id. Each entry holds its state, so that no other state can take that id.
_recent: dict[int, tuple[State, System, Totals]] = {}
_NOT_FOUND = (None, None, None)


def totals(system: System, state: State) -> Totals:
    """Return a state's totals. The last few are remembered, since a step's flips, plots and trails all ask for them."""
    _, its_system, whole = _recent.get(id(state), _NOT_FOUND)
    if whole is not None and its_system is system:
        return whole
    whole = _totals(system, state)
    if state.footing:  # The ground's springs are not part of the traced equations.
        potential = whole.energies.potential + state.footing.energy
        whole = whole._replace(energies=whole.energies._replace(potential=potential))
    if len(_recent) > _MOST_REMEMBERED:
        _recent.clear()
    _recent[id(state)] = (state, system, whole)
    return whole


def body_momentum(system: System, state: State) -> Vec:
    """Return L in the trunk's principal axes."""
    return totals(system, state).body_momentum


def momentum(system: System, state: State) -> Vec:
    """Return L in the world's axes."""
    return totals(system, state).momentum


def energies(system: System, state: State) -> Energies:
    return totals(system, state).energies


def energy(system: System, state: State) -> float:
    return totals(system, state).energies.total


class Pose(NamedTuple):
    """A pose is where one body is, in the trunk's principal axes."""

    q: Quat  # The rotation from where the body lies with every joint at zero.
    position: Vec  # The body's centre of mass, or the pivot of a pivoted trunk.


@traced
def poses(system: System, state: State) -> tuple[Pose, ...]:
    return tuple(Pose(motion.rotation.q, motion.position.plain) for motion in instant(system, state).motions)


class Composite(NamedTuple):
    """The composite body is the whole system taken as one, whose momentum is L = Iω + h."""

    inertia: Mat3  # The inertia with every joint locked where it is.
    internal_momentum: Vec  # The momentum h of the joints' own motion.


@traced
def composite(system: System, state: State) -> Composite:
    now = instant(system, state._replace(omega=(0.0, 0.0, 0.0)))
    inertia = IDENTITY_MATRIX * 0.0
    for motion in now.motions:
        arm = motion.position
        inertia += motion.inertia + (IDENTITY_MATRIX * dot(arm, arm) - Mat3.outer(arm, arm)) * motion.mass
    return Composite(inertia, angular_momentum(now).plain)


@traced
def spin_momenta(system: System, state: State) -> tuple[Vec, ...]:
    """Return each body's angular momentum about its own centre of mass, from the joints' motion alone."""
    now = instant(system, state._replace(omega=(0.0, 0.0, 0.0)))
    return tuple((motion.inertia @ motion.omega).plain for motion in now.motions)


@traced
def mobilities(system: System, state: State) -> tuple[float, ...]:
    """Return the diagonal of M⁻¹: how fast each free speed changes under a unit force of its own."""
    matrix = mass_matrix(kinematics(system, 0.0, state))
    places = range(len(matrix))
    return tuple(solve(matrix, [float(place == row) for row in places])[place] for place in places)


def applied_torque(system: System, t: float, state: State, during: float | None = None) -> Vec:
    """Return the torque of all the forces and torques together, apart from the ground's, in principal axes.

    `during` is the time that decides which of them are switched on, if that is not t.
    """
    smooth = system.during(t if during is None else during)
    if not smooth.forces:
        return total_torque(smooth.torques, smooth.own_axes, t, state.q, state.omega)
    return _torque_at(smooth, state, t)


def torque_of(force: Force, system: System, t: float, state: State) -> Vec:
    """Return the torque of one of the system's forces, in principal axes."""
    return applied_torque(_with_only(system, force), t, state)


@per_system
def _with_only(system: System, force: Force) -> System:
    return replace(system, forces=(force,), torques=())


@traced
def _torque_at(system: System, state: State, t: float) -> Vec:
    now = instant(system, state, t)
    pairs = zip(now.motions, applied_loads(system, now), strict=True)
    return total(load.torque + cross(motion.position, load.force) for motion, load in pairs).plain


@traced
def pushed_acceleration(system: System, state: State) -> Vec:
    """Return the acceleration that the forces give the centre of mass of a flying system, in the world."""
    now = instant(system, state)
    force = total(load.force for force in system.forces for _, load in force.loads(now))
    return (now.attitude @ force / sum(motion.mass for motion in now.motions)).plain
