"""Runs each engine in a child process, so that a crash or a hang stops only that engine's lanes.

A world is one simulation inside an engine. Its origin is everything that is needed to build it, at its first state.
"""

import threading
from functools import cache
from itertools import count

from ..physics.problem import Stopped
from ..physics.state import State
from ..processes.parent import ChildProcess, ProcessEnded
from . import worker
from .playing import Origin

_MOST_KEYS = 64
_SECONDS_FOR_A_STEP = 5.0
_SECONDS_TO_BUILD = 30.0  # The time to start the process, or to build a world and repeat its steps.


class EngineProcess:
    """The child process of one engine, which starts at the first step and again after a crash or a stall."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: ChildProcess | None = None
        # Each world's key is stored by its origin's id. The origin is kept too, so that the id cannot be reused.
        self._keys: dict[int, tuple[int, Origin]] = {}
        self._new_keys = count()

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def state_after(self, origin: Origin, steps: int, title: str) -> State:
        """Return the state after this many steps from the origin. `title` names the engine in errors."""
        with self._lock:
            key = self._key_for(origin)
            # The origin is sent only if the child cannot answer from a world that it already has.
            reply = self._ask(title, _SECONDS_FOR_A_STEP, (key, None, steps)) if self._child else None
            reply = reply or self._ask(title, _SECONDS_TO_BUILD, (key, origin, steps))
        if isinstance(reply, str):  # A string is the reason why the engine stopped.
            raise Stopped(reply)
        assert isinstance(reply, State)
        return reply

    def _key_for(self, origin: Origin) -> int:
        """Return the number by which the child knows this origin's world, forgetting the least recently used."""
        # The entry is removed and put back, which keeps the dictionary in order of use.
        if id(origin) in self._keys:
            key, _ = self._keys.pop(id(origin))
        else:
            key = next(self._new_keys)
        self._keys[id(origin)] = (key, origin)
        if len(self._keys) > _MOST_KEYS:
            del self._keys[next(iter(self._keys))]
        return key

    def _ask(self, title: str, seconds: float, request: tuple[int, Origin | None, int]) -> object:
        """Send a request and return the reply. Raises `Stopped` if the process ends, or takes more than `seconds`."""
        try:
            self._child = self._child or ChildProcess(worker.serve, reply_format="pickle")
            return self._child.ask(request, seconds)
        except (ProcessEnded, OSError) as error:
            self._child = None
            timed_out = isinstance(error, ProcessEnded) and error.timed_out
            problem = f"did not answer within {seconds:g} s" if timed_out else "crashed"
            raise Stopped(f"{title} {problem}") from None


@cache
def process_of(module: str) -> EngineProcess:
    return EngineProcess()
