"""Calls a user's step function, either in the app's own process or in a child process.

This module imports nothing heavy of ours, so that the child starts quickly.
"""

import inspect
import pickle
import sys
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ..processes.child import Connection

Numbers = list[float]
SIGNATURE = "(q, omega, inertia, torque, dt)"


class Fault(Exception):
    """An error in the user's code, whose message names the file and the line."""

    def __init__(self, file: str, line: int | None, problem: str) -> None:
        name = Path(file).name
        where = f"{name}, line {line}" if line else name
        on_one_line = " ".join(problem.split())
        super().__init__(f"{where}: {on_one_line[:240]}")


def _as_fault(error: BaseException, file: str, line: int | None = None) -> Fault:
    """Return a `Fault` for an exception, located at the deepest line of the traceback that is in the user's file."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return Fault(file, error.lineno, f"{type(error).__name__}: {error.msg}")
    lines = [number for frame, number in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    problem = "it called sys.exit" if isinstance(error, SystemExit) else f"{type(error).__name__}: {error}"
    return Fault(file, lines[-1] if lines else line, problem.rstrip(": "))


class StepCaller:
    """Calls a user's step function, checks the result, and turns any error into a `Fault`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = getattr(function, "__code__", None)
        self.function = function
        self._name = getattr(function, "__name__", "step")
        self._file: str = code.co_filename if code else self._name
        self._line: int | None = code.co_firstlineno if code else None
        self._takes_memory = "memory" in inspect.signature(function).parameters

    def _fault(self, problem: str) -> Fault:
        return Fault(self._file, self._line, f"{self._name} {problem}")

    def __call__(self, vectors: list[Numbers], dt: float, memory: str | None) -> tuple[Numbers, Numbers, str | None]:
        """Take one step, and return q, ω and the new memory.

        `vectors` holds q, ω, the inertia and the torque. `memory` is a pickle in base 64, so that the history keeps a
        separate copy for each step.
        """
        try:
            keywords = {}
            if self._takes_memory:
                keywords["memory"] = pickle.loads(b64decode(memory)) if memory else {}
            result = self.function(*(np.array(vector, float) for vector in vectors), dt, **keywords)
        except (Exception, SystemExit) as error:
            raise _as_fault(error, self._file, self._line) from None
        # The function changes its memory in place.
        try:
            memory = b64encode(pickle.dumps(keywords["memory"])).decode() if keywords else None
        except Exception as error:
            raise self._fault(f"put something in memory that cannot be kept ({error})") from None
        return (*self._check_result(result), memory)

    def _check_result(self, result: Any) -> tuple[Numbers, Numbers]:
        """Return the function's q and ω as lists, or raise a `Fault` that says what is wrong with them."""
        wanted = "must return q and omega, of 4 and 3 numbers"
        try:
            q, omega = (np.asarray(part).astype(float, casting="same_kind") for part in result)
        except (TypeError, ValueError):
            raise self._fault(f"{wanted}, and not {result!r:.60}") from None
        if (q.shape, omega.shape) != ((4,), (3,)):
            raise self._fault(f"{wanted}, and not arrays of shape {q.shape} and {omega.shape}")
        for name, part in (("q", q), ("omega", omega)):
            if not np.isfinite(part).all():
                raise self._fault(f"returned NaN or infinity in {name}")
        if not q.any():
            raise self._fault("returned a q of zero, which is no orientation")
        return q.tolist(), omega.tolist()


def load(file: str, name: str, text: str) -> StepCaller:
    """Run a user's source text as a module, and return a caller for the function with this name."""
    module = sys.modules["user_model"] = ModuleType("user_model")
    module.__file__ = file
    # This lets the file import the modules that lie beside it.
    sys.path.insert(0, str(Path(file).parent))
    try:
        exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise _as_fault(error, file) from None
    if not callable(function := getattr(module, name, None)):
        raise Fault(file, None, f"it has no function {name}. Add def {name}{SIGNATURE}, or name another as FILE:NAME")
    return StepCaller(function)


def serve(connection: Connection) -> None:
    """Load the file that the first request names, and take a step for each later request.

    A fault is sent back as its message.
    """
    sys.dont_write_bytecode = True  # A cached module would hide an edit made within the same second.
    caller: StepCaller | None = None
    for arguments in connection.requests():
        reply: object = None
        try:
            if caller:
                reply = caller(*arguments)
            else:
                caller = load(*arguments)
        except Fault as fault:
            reply = str(fault)
        connection.reply(reply)
