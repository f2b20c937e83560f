"""Each engine runs in a child process, so that a crash or a hang stops only that engine's lanes."""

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
_SECONDS_TO_BUILD = 30.0  # to start the process, or to build a world and repeat its steps


class EngineProcess:
    """An engine's process starts at the first step, and again after a crash or a stall."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: ChildProcess | None = None
        self._keys: dict[int, tuple[int, Origin]] = {}  # by each origin's id, which holding it keeps unique
        self._numbers = count()

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def state_after(self, origin: Origin, steps: int, title: str) -> State:
        with self._lock:
            key = self._keys.pop(id(origin))[0] if id(origin) in self._keys else next(self._numbers)
            self._keys[id(origin)] = (key, origin)
            if len(self._keys) > _MOST_KEYS:
                del self._keys[next(iter(self._keys))]
            reply = self._ask(title, _SECONDS_FOR_A_STEP, (key, None, steps)) if self._child else None
            reply = reply or self._ask(title, _SECONDS_TO_BUILD, (key, origin, steps))
        if isinstance(reply, str):
            raise Stopped(reply)
        assert isinstance(reply, State)
        return reply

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
