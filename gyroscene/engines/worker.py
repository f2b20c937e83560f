"""Steps one engine's worlds, in a process of its own."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress

from ..physics.problem import Stopped
from ..physics.state import State
from .playing import Origin, Playing

_MOST_WORLDS = 16
_PATIENCE = 60  # seconds. The app ends a stalled worker sooner. This ends one that has outlived the app.


def _state_after(worlds: dict[int, Playing], key: int, origin: Origin | None, steps: int) -> State | None:
    """Return a world's state after so many steps, or None to ask for its origin.

    A request with no origin has a short time limit, so it is answered only if it needs no more than one step.
    """
    if origin is None and not (key in worlds and 0 <= steps - worlds[key].steps <= 1):
        return None
    playing = worlds.pop(key, None)
    if playing is None or playing.steps > steps:
        assert origin
        playing = Playing(origin)
    while playing.steps < steps:
        playing.step()
    worlds[key] = playing
    if len(worlds) > _MOST_WORLDS:
        del worlds[next(iter(worlds))]
    return playing.state


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["MUJOCO_GL"] = "disable"
    worlds: dict[int, Playing] = {}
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
