"""Placeholder numbers record what is done to them. The functions here work on placeholders and floats alike.

Only exact identities are folded, such as 0·x = 0 and a + (−b) = a − b. So traced code gives the very same bits as the
equations that it was traced from, however many of the numbers happened to be zero.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, NoReturn, TypeVar

Scalar = Any
"""A scalar is a float, a `Traced` placeholder, or an array with a value for each member of a crowd."""

Shape = TypeVar("Shape")


class Operation(NamedTuple):
    """An operation is a template of Python, with a field for each operand."""

    on_floats: str
    on_arrays: str = ""  # The template for arrays, if that differs.


ADD = Operation("({} + {})")
SUBTRACT = Operation("({} - {})")
MULTIPLY = Operation("({} * {})")
DIVIDE = Operation("({} / {})")
NEGATE = Operation("(-{})")
GIVEN = Operation("given")  # The value comes from an argument, a loop or the unpacking of a tuple.
LOOP = Operation("loop")


@dataclass(eq=False)
class Scope:
    """A scope is a block of the generated code. Each value is computed in the outermost block that can hold it."""

    depth: int


class Recording:
    """A recording holds every value of one trace, in the order in which they were made."""

    def __init__(self) -> None:
        self.values: list[Traced] = []
        self.namespace: dict[str, object] = {}  # The Python objects that the code refers to.
        self.outermost = self.scope = Scope(0)
        self._known: dict[tuple[object, ...], Traced] = {}

    def add(self, operation: Operation, operands: Sequence[Scalar], scope: Scope) -> "Traced":
        self.values.append(Traced(self, f"v{len(self.values)}", operation, tuple(operands), scope))
        return self.values[-1]

    def apply(self, operation: Operation, *operands: Scalar) -> "Traced":
        """Record an operation, or return the value that the same operation has already given."""
        key = (operation, *(operand.name if isinstance(operand, Traced) else operand for operand in operands))
        if key not in self._known:
            scopes = [operand.scope for operand in operands if isinstance(operand, Traced)]
            innermost = max(scopes, key=lambda scope: scope.depth, default=self.outermost)
            self._known[key] = self.add(operation, operands, innermost)
        return self._known[key]

    def pack(self, value: object) -> Scalar:
        """Return one operand that stands for a number, a nested tuple, or any other Python object."""
        if isinstance(value, Traced | float | int):
            return value
        if not isinstance(value, tuple):  # The compiled code will find this object by a name in its namespace.
            if (key := (GIVEN, value)) not in self._known:
                self._known[key] = self.add(GIVEN, (), self.outermost)
                self.namespace[self._known[key].name] = value
            return self._known[key]
        plain = self.apply(Operation("(" + "{}, " * len(value) + ")"), *map(self.pack, value))
        return plain if type(value) is tuple else self.apply(Operation("new({}, {})"), self.pack(type(value)), plain)


class Traced:
    """A traced value stands for a number, or a tuple, that is not known until the generated code runs."""

    __slots__ = ("items", "name", "operands", "operation", "recording", "scope")

    def __init__(
        self, recording: Recording, name: str, operation: Operation, operands: tuple[Scalar, ...], scope: Scope
    ) -> None:
        self.recording = recording
        self.name = name
        self.operation = operation
        self.operands = operands
        self.scope = scope
        self.items: list[Traced] = []  # The values that a tuple is unpacked into.

    def __neg__(self) -> Scalar:
        return self.operands[0] if self.operation is NEGATE else self.recording.apply(NEGATE, self)

    def __add__(self, other: Scalar) -> Scalar:
        if not isinstance(other, Traced):
            return self.recording.apply(ADD, self, other) if other else self
        if other.operation is NEGATE:
            return self - -other
        if self.operation is NEGATE:
            return other - -self
        return self.recording.apply(ADD, *_in_order(self, other))

    def __sub__(self, other: Scalar) -> Scalar:
        if other is self:
            return 0.0
        if not isinstance(other, Traced) or other.operation is NEGATE:
            return self + -other
        if self.operation is NEGATE:
            return -(-self + other)
        return self.recording.apply(SUBTRACT, self, other)

    def __rsub__(self, other: float) -> Scalar:
        return self.recording.apply(SUBTRACT, other, self) if other else -self

    def __mul__(self, other: Scalar) -> Scalar:
        if not isinstance(other, Traced):
            if other == 0:
                return 0.0
            if abs(other) == 1:
                return self if other > 0 else -self
        # A minus sign moves outward, where a later sum can absorb it.
        if self.operation is NEGATE:
            return -(-self * other)
        if isinstance(other, Traced) and other.operation is NEGATE:
            return -(self * -other)
        return self.recording.apply(MULTIPLY, *_in_order(self, other))

    def __truediv__(self, other: Scalar) -> Scalar:
        return self.recording.apply(DIVIDE, self, other)

    def __rtruediv__(self, other: float) -> Scalar:
        return self.recording.apply(DIVIDE, other, self) if other else 0.0

    def __abs__(self) -> Scalar:
        return self.recording.apply(Operation("abs({})"), self)

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("A traced number has no value yet. Use the tracer's `where`, `minimum`, `maximum` or `call`.")

    __radd__ = __add__
    __rmul__ = __mul__
    __bool__ = __float__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __hash__ = object.__hash__


def _in_order(first: Traced, second: Scalar) -> tuple[Scalar, Scalar]:
    """Order the operands of a sum or a product, so that a·b and b·a are recognised as the same value."""
    return (second, first) if isinstance(second, Traced) and second.name < first.name else (first, second)


def _recording_of(value: object) -> Recording | None:
    if isinstance(value, tuple):
        return next(filter(None, map(_recording_of, value)), None)
    return value.recording if isinstance(value, Traced) else None


def _function(on_floats: Callable[..., float], operation: Operation) -> Callable[..., Scalar]:
    def apply(*operands: Scalar) -> Scalar:
        recording = _recording_of(operands)
        return recording.apply(operation, *operands) if recording else on_floats(*operands)

    return apply


sqrt = _function(math.sqrt, Operation("sqrt({})", "np.sqrt({})"))
sin = _function(math.sin, Operation("sin({})", "np.sin({})"))
cos = _function(math.cos, Operation("cos({})", "np.cos({})"))
maximum = _function(max, Operation("({1} if {1} > {0} else {0})", "np.maximum({0}, {1})"))
minimum = _function(min, Operation("({1} if {1} < {0} else {0})", "np.minimum({0}, {1})"))
where = _function(
    lambda test, if_positive, otherwise: if_positive if test > 0 else otherwise,
    Operation("({1} if {0} > 0 else {2})", "np.where({0} > 0, {1}, {2})"),
)
"""`where(test, a, b)` is a where the test is above zero, and b elsewhere."""


def hypot(*sides: Scalar) -> Scalar:
    sides = tuple(side for side in sides if isinstance(side, Traced) or side)
    fields = "{}, " * len(sides)
    return _function(math.hypot, Operation(f"hypot({fields})", f"array_hypot({fields})"))(*sides)


def unpack(value: Any, like: Shape) -> Shape:
    """Return a traced tuple as nested tuples of placeholders, in the shape and with the types of an example."""
    if not isinstance(like, tuple):
        return like if like is None else value
    if isinstance(value, Traced):
        # A tuple is unpacked only once, so that every use of it shares the same placeholders.
        value.items = value.items or [value.recording.add(GIVEN, (value,), value.scope) for _ in like]
        value = value.items
    items = [unpack(item, example) for item, example in zip(value, like, strict=True)]
    return tuple.__new__(type(like), items)


def call(function: Any, *arguments: Any, like: Shape) -> Shape:
    """Call ordinary Python, which may branch or loop, from traced code. `like` is an example of its result."""
    recording = _recording_of((function, *arguments))
    if not recording:
        return unpack(function(*arguments), like)
    operation = Operation("{}(" + "{}, " * len(arguments) + ")")
    return unpack(recording.apply(operation, *map(recording.pack, (function, *arguments))), like)


def fold(step: Callable[[Shape, Any], Shape], initial: Shape, rows: Any) -> Shape:
    """Apply `step(carried, row)` for each row in turn, as `functools.reduce` does. Traced, it becomes a `for` loop."""
    if not isinstance(rows, Traced):
        return reduce(step, rows, initial)
    recording = rows.recording
    outer = recording.scope
    inner = recording.scope = Scope(outer.depth + 1)
    # The step is traced once, on placeholders for the row and for each number that is carried from pass to pass.
    row, *carried = (recording.add(GIVEN, (), inner) for _ in range(1 + len(_leaves(initial))))
    fields = Operation("(" + "{}, " * len(carried) + ")")
    update = recording.add(fields, _leaves(step(_nested(carried, initial), row)), inner)
    recording.scope = outer
    loop = recording.add(LOOP, (rows, recording.add(fields, _leaves(initial), outer), update, row, *carried), outer)
    # Each result is just a carried variable, but it lists the loop as an operand so that the loop is kept.
    return _nested([recording.add(Operation("{1}"), (loop, variable), outer) for variable in carried], initial)


def _leaves(value: object) -> list[Scalar]:
    return [leaf for item in value for leaf in _leaves(item)] if isinstance(value, tuple) else [value]


def _nested(leaves: Sequence[Scalar], like: Shape) -> Shape:
    remaining = iter(leaves)

    def build(example: Any) -> Any:
        return tuple.__new__(type(example), map(build, example)) if isinstance(example, tuple) else next(remaining)

    return build(like)
