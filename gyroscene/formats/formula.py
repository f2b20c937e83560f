"""A formula is read into a tree of plain data, and is worked out from that. It never runs as Python."""

import re
from collections.abc import Callable, Collection, Mapping
from math import nan, pi
from typing import Any, NamedTuple

import numpy as np

from .errors import InputError, shown, unknown

MOST_CHARACTERS = 500
_DEEPEST = 40  # of brackets, signs and powers inside one another
_AS_TYPED = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "π": "pi", "²": "^2", "³": "^3"})
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d][\w.]*")


def _hypot(*parts: Any) -> Any:
    return np.sqrt(sum(np.square(part) for part in parts))


class _Function(NamedTuple):
    compute: Callable[..., Any]
    counts: tuple[int, ...] = (1,)  # of its arguments


FUNCTIONS = {
    **{name: _Function(getattr(np, name)) for name in ("sqrt", "exp", "log", "log10", "abs", "sign", "floor")},
    **{name: _Function(getattr(np, name)) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": _Function(getattr(np, f"arc{name}")) for name in ("sin", "cos", "tan")},
    "ln": _Function(np.log),
    "degrees": _Function(np.degrees),
    "radians": _Function(np.radians),
    "atan2": _Function(np.arctan2, (2,)),
    "min": _Function(np.minimum, (2,)),
    "max": _Function(np.maximum, (2,)),
    "hypot": _Function(_hypot, (2, 3)),
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
} | {name: function.compute for name, function in FUNCTIONS.items()}


class Operation(NamedTuple):
    name: str
    arguments: tuple["Formula", ...]


Formula = float | str | Operation
"""A formula is a number, the name of a column, or an operation on other formulas."""


def evaluate(formula: Formula, columns: Mapping[str, Any]) -> Any:
    """Return the value for columns of numbers or of arrays. It is NaN where it is undefined or a column is missing."""

    def value(part: Formula) -> Any:
        if isinstance(part, Operation):
            return _OPERATIONS[part.name](*map(value, part.arguments))
        return columns.get(part, nan) if isinstance(part, str) else part

    with np.errstate(all="ignore"):
        return value(formula)


def read_formula(text: str, columns: Collection[str]) -> Formula:
    """Return the formula, whose names must be among these columns. Raises `InputError`, which says what to mend."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"it is over the limit of {MOST_CHARACTERS} characters. Make part of it an earlier curve.")
    reader = _Reader(text.translate(_AS_TYPED).replace("**", "^").strip().removeprefix("="), columns)
    formula = reader.sum()
    if reader.rest:
        hint = "Remove it, or add its (." if reader.rest[0] == ")" else "Put an operator such as * before it."
        raise InputError(f"{shown(reader.rest[:20])} cannot follow what comes before it. {hint}")
    return formula


class _Reader:
    """This reads by recursive descent. Each method takes its part from the front of the text that is left."""

    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.rest = text.strip()
        self._columns = sorted(columns, key=len, reverse=True)  # A limb's name may hold a space or a hyphen.
        self._depth = 0

    def _skip(self, count: int) -> None:
        self.rest = self.rest[count:].lstrip()

    def _take(self, *symbols: str) -> str | None:
        symbol = self.rest[:1]
        if symbol not in symbols:
            return None
        self._skip(1)
        return symbol

    def sum(self) -> Formula:
        formula = self._product()
        while symbol := self._take("+", "-"):
            formula = Operation(symbol, (formula, self._product()))
        return formula

    def _product(self) -> Formula:
        formula = self._power()
        while symbol := self._take("*", "/"):
            formula = Operation(symbol, (formula, self._power()))
        return formula

    def _power(self) -> Formula:
        """A sign binds less tightly than a power, so −x^2 is −(x^2)."""
        self._depth += 1
        if self._depth > _DEEPEST:
            raise InputError(f"it is nested more than {_DEEPEST} deep. Make part of it an earlier curve.")
        if sign := self._take("+", "-"):
            formula: Formula = Operation(sign, (0.0, self._power()))
        else:
            formula = self._atom()
            if self._take("^"):
                formula = Operation("^", (formula, self._power()))
        self._depth -= 1
        return formula

    def _atom(self) -> Formula:
        if self._take("("):
            formula = self.sum()
            self._close()
            return formula
        for column in self._columns:
            if re.match(rf"{re.escape(column)}(?![\w.])", self.rest, re.IGNORECASE):
                self._skip(len(column))
                return column
        if number := _NUMBER.match(self.rest):
            self._skip(number.end())
            return float(number[0])
        if not (word := _WORD.match(self.rest)):
            place = f"at {shown(self.rest[:20])}" if self.rest else "at the end"
            raise InputError(f"a number or a name is missing {place}. Add one, such as t or 9.81.")
        self._skip(word.end())
        name = word[0].lower()
        if name in FUNCTIONS:
            return self._call(name)
        if name != "pi":
            raise InputError(unknown("name", word[0], [*self._columns[::-1], "pi", *FUNCTIONS]))
        return pi

    def _call(self, name: str) -> Formula:
        if not self._take("("):
            raise InputError(f"{name} needs brackets. Write it as {name}(x).")
        arguments = [self.sum()]
        while self._take(","):
            arguments.append(self.sum())
        self._close()
        counts = FUNCTIONS[name].counts
        if len(arguments) not in counts:
            raise InputError(f"{name} was given {len(arguments)} values. Give it {' or '.join(map(str, counts))}.")
        return Operation(name, tuple(arguments))

    def _close(self) -> None:
        if not self._take(")"):
            raise InputError(f"a ) is missing {f'at {shown(self.rest[:20])}' if self.rest else 'at the end'}. Add it.")
