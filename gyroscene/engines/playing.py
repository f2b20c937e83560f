"""One world of a real engine, as its own process steps it."""

from importlib import import_module
from typing import NamedTuple

from ..physics.central import central_bodies
from ..physics.rotation import ZERO, add, conjugate, cross, multiply, normalised, to_body, to_world, turn_onto
from ..physics.solvers.source import ROUNDING
from ..physics.state import State
from ..physics.system import System
from .shapes import shapes_of
from .world import BodyState, World, contacts_of


class Origin(NamedTuple):
    """All that a world is built from."""

    module: str
    has_ellipsoids: bool
    system: System
    time: float
    state: State
    dt: float


class Playing:
    def __init__(self, origin: Origin) -> None:
        system = origin.system
        trunk = central_bodies(system)[0]
        self.origin = origin
        self.steps = 0
        self.state = state = origin.state
        self._frame = turn_onto(*trunk.axes.T)
        q = multiply(state.q, self._frame)
        start = BodyState(q, state.world_omega, state.position or ZERO, state.velocity or ZERO)
        if system.support.holds_a_point:
            arm = to_world(state.q, trunk.center)
            start = start._replace(position=arm, velocity=cross(start.omega, arm))
        engine = import_module(f"{__package__}.{origin.module}")
        self._world: World = engine.World(
            system, shapes_of(contacts_of(system), origin.has_ellipsoids), start, origin.dt
        )

    def step(self) -> None:
        """The engine is given the applied torques. Gravity and the ground are its own affair."""
        origin = self.origin
        time = origin.time + self.steps * origin.dt
        own = origin.system.own(self.state)
        torque = ZERO
        for term in origin.system.during(time + ROUNDING * origin.dt).torques:
            torque = add(torque, term.at(time, own.q, own.omega))
        motion = self._world.step(to_world(own.q, torque))
        q = normalised(multiply(motion.q, conjugate(self._frame)))
        self.state = State(q, to_body(q, motion.omega))
        if origin.state.position:
            self.state = self.state._replace(position=motion.position, velocity=motion.velocity)
        self.steps += 1
