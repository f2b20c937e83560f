"""The process in which an engine runs, seen from outside. It may crash or hang, and take only its own lanes with it."""

import atexit
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from itertools import count

from ..physics.problem import Stopped
from ..physics.state import State
from . import worker
from .playing import Origin
from .watchdog import Watchdog

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {worker.__name__} import serve; serve()"
_MOST_KEYS = 64
_SECONDS_FOR_A_STEP = 5.0
_SECONDS_TO_BUILD = 30.0  # to start the process, or to build a world and repeat its steps


class EngineProcess:
    """It starts at the first step, and again after a crash or a stall."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._watchdog = Watchdog()
        self._keys: dict[int, tuple[int, Origin]] = {}  # by each origin's id, which holding it keeps unique
        self._numbers = count()
        atexit.register(self._end)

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
            child = self._child or self._start()
            assert child.stdin and child.stdout
            with self._watchdog.limit(seconds):
                pickle.dump(request, child.stdin)
                child.stdin.flush()
                return pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end()
            problem = f"did not answer within {seconds:g} s" if self._watchdog.fired else "crashed"
            raise Stopped(f"{title} {problem}") from None

    def _start(self) -> subprocess.Popen[bytes]:
        program = [sys.executable, "-P", "-c", _PROGRAM, *filter(None, sys.path)]
        self._watchdog = Watchdog()
        self._child = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._watchdog.watch(self._child)
        return self._child

    def _end(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError), child:
                pass


@cache
def process_of(module: str) -> EngineProcess:
    return EngineProcess()
