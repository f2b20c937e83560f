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
from .worker import Origin

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {worker.__name__} import serve; serve()"
_MOST_KEYS = 64


class EngineProcess:
    """It starts at the first step, and again after a crash."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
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
            try:
                reply = self._ask(key, None, steps) or self._ask(key, origin, steps)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._end()
                raise Stopped(f"{title} crashed, or hung") from None
        if isinstance(reply, str):
            raise Stopped(reply)
        assert isinstance(reply, State)
        return reply

    def _ask(self, *request: object) -> object:
        if not self._child:
            program = [sys.executable, "-P", "-c", _PROGRAM, *filter(None, sys.path)]
            self._child = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._child.stdin and self._child.stdout
        pickle.dump(request, self._child.stdin)
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def _end(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError), child:
                pass


@cache
def process_of(module: str) -> EngineProcess:
    return EngineProcess()
