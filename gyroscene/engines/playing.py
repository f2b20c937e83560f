"""Builds and steps one world of a real engine, inside that engine's child process."""

from importlib import import_module
from typing import NamedTuple

from ..physics.central import central_bodies
from ..physics.forces import PointForce
from ..physics.rotation import ZERO, add, cross, to_world
from ..physics.solvers.source import ROUNDING
from ..physics.state import State
from ..physics.strikes import arm_and_vector, strikes_in_a_step
from ..physics.system import System
from .rig import first_moving_body, rigid_bodies, state_of
from .shapes import shapes_of
from .world import World, Wrench, contacts_of


class Origin(NamedTuple):
    """Everything that is needed to build an engine's world, or to build the world again after a rewind."""

    module: str
    has_ellipsoids: bool
    system: System
    time: float
    state: State
    dt: float


class Simulation:
    """An engine's world, with the number of steps taken and the current state."""

    def __init__(self, origin: Origin) -> None:
        system = origin.system
        self.origin = origin
        self.steps = 0
        self.state = origin.state
        engine = import_module(f"{__package__}.{origin.module}")
        shapes = shapes_of(contacts_of(system), origin.has_ellipsoids)
        self._world: World = engine.World(system, shapes, rigid_bodies(system, origin.state), origin.dt)

    def step(self) -> None:
        origin = self.origin
        wrenches = _wrenches(origin.system, origin.time + self.steps * origin.dt, self.state, origin.dt)
        self.state = state_of(origin.system, self._world.step(wrenches), self.state, origin.dt)
        self.steps += 1


def _wrenches(system: System, time: float, state: State, dt: float) -> list[Wrench]:
    """Return the wrench on each of the engine's bodies in this step. The engine applies gravity and contact itself.

    A strike is given as the force that delivers its impulse within the step.
    """
    # The torques are given in the user's own axes for the body, whereas the state is in principal axes.
    own_state = system.own(state)
    # The time is nudged forward, so that rounding cannot miss a pulse that starts exactly on this step.
    active = system.during(time + ROUNDING * dt)
    # The applied torques act on the trunk, which is the first body.
    torque = ZERO
    for term in active.torques:
        torque = add(torque, term.at(time, own_state.q, own_state.omega))
    wrenches = [Wrench(torque=to_world(own_state.q, torque)), *(Wrench() for _ in system.parts)]
    # Forces and strikes each act at a point on any body. Each is a push, with a factor that scales it to a force.
    pushes = [(force.push, force.strength) for force in active.forces if isinstance(force, PointForce)]
    pushes += [(strike.push, 1 / dt) for strike in strikes_in_a_step(system, time, dt)]
    for push, factor in pushes:
        arm, vector = arm_and_vector(push, system, state)
        # A trunk on a pivot is described from the pivot, but the engine takes an arm from the centre of mass.
        arm -= central_bodies(system)[push.on].center - system.bodies[push.on].center
        force, torque = wrenches[push.on]
        force = add(force, to_world(state.q, vector), factor)
        wrenches[push.on] = Wrench(force, add(torque, to_world(state.q, cross(arm, vector)), factor))
    # A trunk that is a fixed stand has no body in the engine, so its wrench is left out.
    return wrenches[first_moving_body(system) :]
