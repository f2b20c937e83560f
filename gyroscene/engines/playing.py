"""One world of a real engine, as its own process steps it."""

from importlib import import_module
from typing import NamedTuple

from ..physics.dynamics import Dynamics
from ..physics.rotation import ZERO, add, conjugate, cross, multiply, normalised, scale, to_body, to_world
from ..physics.solvers.source import read_at
from ..physics.state import State
from .world import BodyState, World, shapes_of


class Origin(NamedTuple):
    """All that a world is built from."""

    module: str
    has_ellipsoids: bool
    dynamics: Dynamics
    time: float
    state: State
    dt: float


class Playing:
    def __init__(self, origin: Origin) -> None:
        rig = origin.dynamics.rig()
        assert not isinstance(rig, str)
        self.origin = origin
        self.steps = 0
        self.state = state = origin.state
        self._frame = rig.frame
        q = multiply(state.q, rig.frame)
        start = BodyState(q, state.world_omega, state.position or ZERO, state.velocity or ZERO)
        if rig.pivot:
            arm = to_world(q, scale(rig.pivot, -1))
            start = start._replace(position=arm, velocity=cross(start.omega, arm))
        engine = import_module(f"{__package__}.{origin.module}")
        self._world: World = engine.World(rig, shapes_of(rig, origin.has_ellipsoids), start, origin.dt)

    def step(self) -> None:
        """The engine is given the applied torques. Gravity and the ground are its own affair."""
        origin = self.origin
        time = origin.time + self.steps * origin.dt
        own = origin.dynamics.own(self.state)
        torque = ZERO
        for term in read_at(origin.dynamics, time, origin.dt).applied:
            torque = add(torque, term.at(time, own.q, own.omega))
        motion = self._world.step(to_world(own.q, torque))
        q = normalised(multiply(motion.q, conjugate(self._frame)))
        self.state = State(q, to_body(q, motion.omega))
        if origin.state.position:
            self.state = self.state._replace(position=motion.position, velocity=motion.velocity)
        self.steps += 1
