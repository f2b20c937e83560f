"""This module writes a recording out as Python, and compiles it.

The text holds only operators, numbers and names that the tracer made, so nothing from a user's file can reach it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .numbers import GIVEN, LOOP, Scalar, Scope, Traced

_LONGEST_EXPRESSION = 300  # This is in characters. Python's parser limits how deeply brackets may nest.
_INDENT = "    "
_NAMESPACE = {
    "new": tuple.__new__,
    "np": np,
    "array_hypot": lambda *sides: np.sqrt(sum(side * side for side in sides)),
    **{name: getattr(math, name) for name in ("sqrt", "sin", "cos", "hypot", "inf")},
}


def compile_recording(
    parameters: Sequence[Traced], inputs: Sequence[Traced], result: Traced, on_arrays: bool
) -> Callable[..., Any]:
    """Return a function that takes the parameters, does what depends on them alone, and returns the fast function."""
    namespace = _NAMESPACE | result.recording.namespace
    exec(compile(source_of(parameters, inputs, result, on_arrays), "<traced equations>", "exec"), namespace)
    return namespace["prepare"]  # type: ignore[return-value]


def source_of(parameters: Sequence[Traced], inputs: Sequence[Traced], result: Traced, on_arrays: bool) -> str:
    blocks = _statements(result, on_arrays)
    function = [f"def function({_names(inputs)}):", *_indented([*blocks[inputs[0].scope], f"return {result.name}"])]
    body = [*blocks[result.recording.outermost], *function, "return function"]
    return "\n".join([f"def prepare({_names(parameters)}):", *_indented(body)])


def _count_uses(result: Traced) -> Counter[Traced]:
    """Count the uses of each value that the result needs. A value that must have a name counts as used twice."""
    uses = Counter({result: 2})
    for value in reversed(result.recording.values):
        if value not in uses:
            continue
        repeats_an_operand = "{0}" in value.operation.on_floats  # Only a template that repeats one numbers its fields.
        needs_names = repeats_an_operand or value.operation is GIVEN
        loop_update = value.operands[2] if value.operation is LOOP else None
        for operand in value.operands:
            if isinstance(operand, Traced):
                # An operand from an outer scope is named there, so that it is not worked out again in each pass.
                may_be_inline = operand.scope is value.scope or operand is loop_update
                uses[operand] += 1 if may_be_inline and not needs_names else 2
    return uses


def _statements(result: Traced, on_arrays: bool) -> dict[Scope, list[str]]:
    """Return the statements of each scope. A value that is used once is written inside the expression that uses it."""
    uses = _count_uses(result)
    blocks: dict[Scope, list[str]] = defaultdict(list)
    inline: dict[str, str] = {}

    def text(operand: Scalar) -> str:
        return inline.pop(operand.name, operand.name) if isinstance(operand, Traced) else repr(operand)

    for value in (value for value in result.recording.values if value in uses):
        block = blocks[value.scope]
        if value.operation is LOOP:
            # These operands are in the order that `fold` records them.
            rows, initial, update, row, *carried = value.operands
            variables = _names(carried)
            block += [f"{variables} = {text(initial)}", f"for {row.name} in {text(rows)}:"]
            block += _indented([*blocks[row.scope], f"{variables} = {text(update)}"])
        elif value.operation is not GIVEN:
            template = (on_arrays and value.operation.on_arrays) or value.operation.on_floats
            expression = template.format(*map(text, value.operands))
            if uses[value] == 1 and len(expression) < _LONGEST_EXPRESSION:
                inline[value.name] = expression
            else:
                block.append(f"{value.name} = {expression}")
        if any(item in uses for item in value.items):  # The value is a tuple whose items are needed.
            block.append(f"{_names(value.items)} = {value.name}")
    return blocks


def _names(values: Sequence[Traced]) -> str:
    return "".join(f"{value.name}, " for value in values)


def _indented(lines: list[str]) -> list[str]:
    return [_INDENT + line for line in lines]
