"""Wraps a user's step function, from a file or from a calling program, as a source of motion."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakValueDictionary

from ..physics.problem import Stopped
from ..physics.solvers.user import UserCode, UserStep
from .process import ModelProcess
from .worker import Fault, StepCaller, load

# These are the time limits for one step. A window has the shorter limit, since someone is watching.
INTERACTIVE_STEP_TIMEOUT = 2
STEP_TIMEOUT = 10


class UserFunction(UserStep):
    """A step function that a program passed in, which runs in that program's own process."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._caller = StepCaller(function)

    def call(self, in_a_window: bool, *arguments: Any) -> Any:
        try:
            return self._caller(*arguments)
        except Fault as fault:
            raise Stopped(str(fault)) from None


@dataclass(frozen=True)
class UserFile(UserCode):
    """A step function in a user's file. All the lanes with the same version of the file share one child process."""

    def __reduce__(self) -> tuple[object, ...]:
        return (UserFile, (self.path, self.function, self.text, self.imports))

    @cached_property
    def _function_in_this_process(self) -> UserFunction:
        """The function loaded into this process, for a web page, which cannot start another."""
        try:
            return UserFunction(load(str(self.path), self.function, self.text).function)
        except Fault as fault:
            raise Stopped(str(fault)) from None

    @cached_property
    def _process(self) -> ModelProcess:
        version = (self.path, self.function, self.text, self.imports)
        return _processes.setdefault(version, ModelProcess(self.path, self.function, self.text))

    @property
    def busy(self) -> bool:
        return self._process.busy

    def call(self, in_a_window: bool, *arguments: Any) -> Any:
        if sys.platform == "emscripten":
            return self._function_in_this_process.call(in_a_window, *arguments)
        return self._process.call(INTERACTIVE_STEP_TIMEOUT if in_a_window else STEP_TIMEOUT, arguments)


_processes: WeakValueDictionary[object, ModelProcess] = WeakValueDictionary()
