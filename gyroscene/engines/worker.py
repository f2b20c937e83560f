"""Steps one engine's worlds, in a process of its own."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from ..physics.dynamics import Dynamics
from ..physics.problem import Stopped
from ..physics.rotation import ZERO, add, conjugate, cross, multiply, normalised, scale, to_body, to_world
from ..physics.solvers.source import read_at
from ..physics.state import State
from .world import BodyState, World, shapes_of

_MOST_WORLDS = 16
_PATIENCE = 60  # seconds. The app ends a stalled worker sooner. This ends one that has outlived the app.


class Origin(NamedTuple):
    """All that a world is built from."""

    module: str
    has_ellipsoids: bool
    dynamics: Dynamics
    time: float
    state: State
    dt: float


class _Playing:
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


def _state_after(worlds: dict[int, _Playing], key: int, origin: Origin | None, steps: int) -> State | None:
    """Return a world's state after so many steps, or None to ask for its origin.

    A request with no origin has a short time limit, so it is answered only if it needs no more than one step.
    """
    if origin is None and not (key in worlds and 0 <= steps - worlds[key].steps <= 1):
        return None
    playing = worlds.pop(key, None)
    if playing is None or playing.steps > steps:
        assert origin
        playing = _Playing(origin)
    while playing.steps < steps:
        playing.step()
    worlds[key] = playing
    if len(worlds) > _MOST_WORLDS:
        del worlds[next(iter(worlds))]
    return playing.state


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["MUJOCO_GL"] = "disable"
    worlds: dict[int, _Playing] = {}
    replies = os.dup(1)
    with suppress(EOFError, BrokenPipeError), os.fdopen(replies, "wb") as pipe, open(os.devnull, "w") as nowhere:  # noqa: PTH123
        for stream in (1, 2):  # Engines print warnings of their own.
            os.dup2(nowhere.fileno(), stream)
        while True:
            request = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(_PATIENCE, exit=True)
            reply: object
            try:
                reply = _state_after(worlds, *request)
            except Stopped as reason:
                reply = str(reason)
            except Exception as error:
                reply = f"it refused: {str(error).splitlines()[0] if str(error) else type(error).__name__}"
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(reply, pipe)
            pipe.flush()
