"""Binding splits data into its structure and its numbers, so that one trace serves all systems of that structure.

A structure has two forms. The special form also folds what a slider could change, such as a torque that is off, and so
is faster. The general form serves whatever the sliders do. Both give the same bits, so either may be used at any time.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, field, fields, is_dataclass
from functools import cache
from inspect import signature
from threading import RLock
from time import perf_counter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from .codegen import compile_recording
from .numbers import GIVEN, Operation, Recording, Scope, Traced

_MOST_TRACES = 512


class _Parameter:
    """This class marks each place in a structure where a value is passed in."""


class _Treatment(NamedTuple):
    to_fold: tuple[object, ...] = ()
    has_a_slider: bool = False
    is_opaque: bool = False


def folded(*values: float, default: Any = MISSING, has_a_slider: bool = False) -> Any:
    """Declare a dataclass field whose numbers become part of the structure wherever they equal one of these values."""
    return field(default=default, metadata={_Treatment: _Treatment(values, has_a_slider)})


def opaque(default: Any = MISSING, has_a_slider: bool = False) -> Any:
    """Declare a dataclass field that traced code passes along whole. With a slider, its default is folded."""
    return field(default=default, metadata={_Treatment: _Treatment((default,) * has_a_slider, has_a_slider, True)})


class _Request(NamedTuple):
    function: Callable[..., Any]
    structure: Any
    on_arrays: bool


_traces: dict[_Request, Callable[..., Any]] = {}
_general_forms: WeakKeyDictionary[Callable[..., Any], _Request] = WeakKeyDictionary()
_lock = RLock()  # A user's model is stepped on a thread of its own.


def bind(function: Callable[..., Any], *constants: object, on_arrays: bool = False) -> Callable[..., Any]:
    """Return a fast equivalent of `partial(function, *constants)`. It is traced only if the structure is new.

    The constants may be nested tuples and dataclasses. Their floats are parameters, and all else is structure.
    """

    def request(special: bool) -> tuple[_Request, list[object]]:
        parameters: list[object] = []
        return _Request(function, _split(constants, parameters, (), special), on_arrays), parameters

    with _lock:
        special, parameters = request(True)
        general, general_parameters = request(False)
        # A general form that is ready is used as it is, so that moving a slider never waits for a new trace.
        if special not in _traces and general in _traces:
            return _compiled(general)(*general_parameters)
        bound = _compiled(special)(*parameters)
        # Note the general form, for `prepare_for_sliders` to trace later.
        if general not in _traces:
            _general_forms[bound] = general
        return bound


def prepare_for_sliders(seconds: float) -> None:
    """Trace the general forms of the functions that are in use, the newest first, for about this many seconds."""
    until = perf_counter() + seconds
    with _lock:
        for bound, request in reversed(list(_general_forms.items())):
            _compiled(request)
            del _general_forms[bound]
            if perf_counter() > until:
                return


def _compiled(request: _Request) -> Callable[..., Any]:
    compiled = _traces[request] = _traces.pop(request) if request in _traces else trace(*request)
    if len(_traces) > _MOST_TRACES:
        del _traces[next(iter(_traces))]
    return compiled


def trace(function: Callable[..., Any], structure: Any, on_arrays: bool) -> Callable[..., Any]:
    """Run a function on placeholders, and return a factory that takes the parameters and gives the fast function."""
    recording = Recording()
    parameters: list[Traced] = []

    def placeholders() -> Iterator[Traced]:
        while True:
            parameters.append(recording.add(GIVEN, (), recording.outermost))
            yield parameters[-1]

    constants = _rebuild(structure, placeholders())
    recording.scope = Scope(1)
    inputs = [recording.add(GIVEN, (), recording.scope) for _ in list(signature(function).parameters)[len(constants) :]]
    result = recording.apply(Operation("{}"), recording.pack(function(*constants, *inputs)))
    return compile_recording(parameters, inputs, result, on_arrays)


@cache
def _fields(kind: type) -> list[tuple[str, _Treatment]]:
    return [(one.name, one.metadata.get(_Treatment, _Treatment())) for one in fields(kind)]


def _split(value: Any, parameters: list[object], to_fold: tuple[object, ...], special: bool) -> Any:
    """Return the structure of a value, and append its numbers to `parameters`.

    A number that is in `to_fold` stays in the structure. `special` chooses the special form over the general one.
    """
    if isinstance(value, float):
        if value in to_fold:
            return float(value)
        parameters.append(float(value))  # NumPy's own floats are several times slower.
        return _Parameter
    if isinstance(value, tuple):
        return (type(value), *[_split(item, parameters, to_fold, special) for item in value])
    if not is_dataclass(value):
        return value
    structure: list[object] = [type(value)]
    for name, treatment in _fields(value.__class__):
        item = getattr(value, name)
        to_fold = treatment.to_fold if special or not treatment.has_a_slider else ()
        if treatment.is_opaque and item not in to_fold:
            parameters.append(item)
            structure.append(_Parameter)
        else:
            structure.append(_split(item, parameters, to_fold, special))
    return tuple(structure)


def _rebuild(structure: Any, placeholders: Iterator[Traced]) -> Any:
    """Undo `_split`, with the next of these placeholders in the place of each parameter."""
    if structure is _Parameter:
        return next(placeholders)
    if not isinstance(structure, tuple):
        return structure
    kind, *parts = structure
    items = [_rebuild(part, placeholders) for part in parts]
    if issubclass(kind, tuple):
        return tuple.__new__(kind, items)
    return kind(**{name: item for (name, _), item in zip(_fields(kind), items, strict=True)})
