"""Steps one engine's worlds, in that engine's child process."""

import os

from ..physics.problem import Stopped
from ..physics.state import State
from ..processes.child import Connection
from .playing import Origin, Simulation

_MOST_WORLDS = 16


def _state_after(worlds: dict[int, Simulation], key: int, origin: Origin | None, steps: int) -> State | None:
    """Return a world's state after this many steps, or None to ask the parent for the world's origin.

    A request with no origin has a short time limit, so it is answered only if it needs no more than one step.
    """
    is_within_a_step = key in worlds and 0 <= steps - worlds[key].steps <= 1
    if origin is None and not is_within_a_step:
        return None
    # The world is removed and put back, so that the first in the dictionary is the least recently used.
    simulation = worlds.pop(key, None)
    if simulation is None or simulation.steps > steps:  # An engine cannot step backwards.
        assert origin
        simulation = Simulation(origin)
    while simulation.steps < steps:
        simulation.step()
    worlds[key] = simulation
    if len(worlds) > _MOST_WORLDS:
        del worlds[next(iter(worlds))]
    return simulation.state


def serve(connection: Connection) -> None:
    """Answer each request with what `_state_after` returns, or with the reason why the engine stopped."""
    # Nothing is drawn in this process, so MuJoCo need not load OpenGL.
    os.environ["MUJOCO_GL"] = "disable"
    devnull = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # Engines print warnings of their own.
        os.dup2(devnull, stream)
    worlds: dict[int, Simulation] = {}
    for request in connection.requests():
        reply: object
        try:
            reply = _state_after(worlds, *request)
        except Stopped as reason:
            reply = str(reason)
        except Exception as error:
            message = str(error).splitlines()[0] if str(error) else type(error).__name__
            reply = f"it refused: {message}"
        connection.reply(reply)
    os._exit(0)  # An engine has nothing to save, and the app would wait while its worlds were taken down.
