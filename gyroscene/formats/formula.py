"""Parses a user's formula into a tree of plain data, and evaluates that tree. A formula never runs as Python."""

import re
from collections.abc import Callable, Collection, Mapping
from math import nan, pi
from typing import Any, NamedTuple

import numpy as np

from .errors import InputError, shown, unknown

MOST_CHARACTERS = 500
_MOST_NESTING = 40  # The limit on brackets, signs and powers inside one another.
_TO_ASCII = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "π": "pi", "²": "^2", "³": "^3"})
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d][\w.]*")


def _hypot(*parts: Any) -> Any:
    return np.sqrt(sum(np.square(part) for part in parts))


class _Function(NamedTuple):
    compute: Callable[..., Any]
    argument_counts: tuple[int, ...] = (1,)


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
    """Evaluate a formula on columns of numbers or arrays. An undefined result or a missing column gives NaN."""

    def value(part: Formula) -> Any:
        if isinstance(part, Operation):
            return _OPERATIONS[part.name](*map(value, part.arguments))
        return columns.get(part, nan) if isinstance(part, str) else part

    with np.errstate(all="ignore"):
        return value(formula)


def read_formula(text: str, columns: Collection[str]) -> Formula:
    """Parse a formula whose names must be among these columns. Raise `InputError` if the formula is invalid."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"it is over the limit of {MOST_CHARACTERS} characters. Make part of it an earlier curve.")
    # Python's ** and a spreadsheet's leading = are both accepted.
    plain = text.translate(_TO_ASCII).replace("**", "^").strip().removeprefix("=")
    parser = _Parser(plain, columns)
    formula = parser.sum()
    if parser.rest:
        hint = "Remove it, or add its (." if parser.rest[0] == ")" else "Put an operator such as * before it."
        raise InputError(f"{shown(parser.rest[:20])} cannot follow what comes before it. {hint}")
    return formula


class _Parser:
    """A recursive-descent parser. Each method consumes one construct from the front of `rest`."""

    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.rest = text.strip()
        # The longest name is tried first, because a limb's name may hold a space or a hyphen.
        self._columns = sorted(columns, key=len, reverse=True)
        self._depth = 0

    def _skip(self, count: int) -> None:
        self.rest = self.rest[count:].lstrip()

    def _take(self, *symbols: str) -> str | None:
        """Consume and return the next character if it is among these symbols, and otherwise return None."""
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
        """Parse a signed power. A sign binds less tightly than a power, so −x^2 is −(x^2)."""
        self._depth += 1
        if self._depth > _MOST_NESTING:
            raise InputError(f"it is nested more than {_MOST_NESTING} deep. Make part of it an earlier curve.")
        if sign := self._take("+", "-"):
            formula: Formula = Operation(sign, (0.0, self._power()))
        else:
            formula = self._atom()
            if self._take("^"):
                formula = Operation("^", (formula, self._power()))
        self._depth -= 1
        return formula

    def _atom(self) -> Formula:
        """Parse a bracketed formula, a column's name, a number, a function call or π."""
        if self._take("("):
            formula = self.sum()
            self._close_bracket()
            return formula
        for column in self._columns:
            if re.match(rf"{re.escape(column)}(?![\w.])", self.rest, re.IGNORECASE):
                self._skip(len(column))
                return column
        if number := _NUMBER.match(self.rest):
            self._skip(number.end())
            return float(number[0])
        if not (word := _WORD.match(self.rest)):
            raise InputError(f"a number or a name is missing {self._where()}. Add one, such as t or 9.81.")
        self._skip(word.end())
        name = word[0].lower()
        if name in FUNCTIONS:
            return self._call(name)
        if name != "pi":
            shortest_first = self._columns[::-1]
            raise InputError(unknown("name", word[0], [*shortest_first, "pi", *FUNCTIONS]))
        return pi

    def _call(self, name: str) -> Formula:
        if not self._take("("):
            raise InputError(f"{name} needs brackets. Write it as {name}(x).")
        arguments = [self.sum()]
        while self._take(","):
            arguments.append(self.sum())
        self._close_bracket()
        argument_counts = FUNCTIONS[name].argument_counts
        if len(arguments) not in argument_counts:
            wanted = " or ".join(map(str, argument_counts))
            raise InputError(f"{name} was given {len(arguments)} values. Give it {wanted}.")
        return Operation(name, tuple(arguments))

    def _close_bracket(self) -> None:
        if not self._take(")"):
            raise InputError(f"a ) is missing {self._where()}. Add it.")

    def _where(self) -> str:
        """Describe the parser's position, for an error message."""
        return f"at {shown(self.rest[:20])}" if self.rest else "at the end"
