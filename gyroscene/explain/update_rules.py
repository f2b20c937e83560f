"""This module describes how each model really takes a step."""

import ast
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ..physics.solvers import engines
from ..physics.solvers.engines import Engine
from ..physics.solvers.models import Model
from ..physics.solvers.schemes import RungeKutta, Splitting
from .blocks import Block, Code, Formula, Words
from .sample import LaneSample

_MOST_LINES = 150
_MOST_CHARACTERS = 20_000
_COUPLING = r"\coupling{𝝎 × 𝐈𝝎}"
_TURN = r"q_{n+1} = q_n ⊗ \text{exp}(\frac{1}{2} \omega{𝝎_{\text{mid}}} Δt)"
_JACOBIAN = r"𝐉 = 𝐈 + h([\omega{𝝎}]_× 𝐈 − [𝐈\omega{𝝎}]_×)"
_NEWTON = rf"\omega{{𝝎}} ← \omega{{𝝎}} − h 𝐉^{{−1}}({_COUPLING})"
_TREATMENTS: dict[engines.Treatment, list[str]] = {
    engines.dropped: [rf"\omega{{𝝎}} ← \omega{{𝝎}} \dim{{− h 𝐈^{{−1}}({_COUPLING})}}"],
    engines.explicit: [rf"\omega{{𝝎}} ← \omega{{𝝎}} − h 𝐈^{{−1}}({_COUPLING})"],
    engines.rescaled: [rf"𝐮 = \omega{{𝝎}} − h 𝐈^{{−1}}({_COUPLING})", r"\omega{𝝎} ← 𝐮 \frac{∣𝐈\omega{𝝎}∣}{∣𝐈𝐮∣}"],
    engines.newton: [_JACOBIAN, _NEWTON],
    engines.newton_unless_small: [_JACOBIAN, _NEWTON + r", \text{ if } ∣\text{det } 𝐉∣ > 2^{−23}"],
    engines.linearised: [r"\omega{𝝎} ← (𝐈 − h\coupling{[𝐈𝝎]_×})^{−1} 𝐈\omega{𝝎}"],
}
_TURNS: dict[engines.Turn, str] = {
    engines.exact_turn: r"q ← q ⊗ \text{exp}(\frac{1}{2} h\omega{𝝎})",
    engines.linear_turn: r"q ← q ⊗ (1, \frac{1}{2} h\omega{𝝎}), \text{ renormalised}",
}


def update_rule(model: Model) -> list[Block]:
    """Return the words and formulas that show how a model updates ω and q."""
    if model.live:
        return [Words(f"“{model.title}” is the real engine, and takes its own step.", "text")]
    if not model.built_in:
        method = "is played from a log" if model.recording else "takes its own step"
        return [Words(f"“{model.title}” {method}.", "text")]
    if model.engine:
        return _engine_rule(model.engine, model.description)
    rk4_update: list[Block] = [Formula(_TURN), Formula(r"q_{n+1} ← q_{n+1} / ∣q_{n+1}∣")]
    if isinstance(model.source, RungeKutta):
        return [
            *rk4_update,
            Words(
                f"“{model.title}” does just this, after one RK4 step on ω. ω mid is the mean of the old and new ω.",
                "text",
            ),
        ]
    if isinstance(model.source, Splitting):
        return [
            Words(
                "“Splitting” turns about one axis at a time, each exactly, between two half kicks of torque.", "text"
            ),
            Formula(r"q ← q ⊗ \x{X_{h/2}} \y{Y_{h/2}} \z{Z_h} \y{Y_{h/2}} \x{X_{h/2}}"),
            Formula(
                r"\x{X_h} = \text{exp}(\frac{1}{2} h \x{ω_1} 𝐞_1), |\quad \momentum{𝐋} ← \x{X_h}^{−1} \momentum{𝐋}"
            ),
            Words("Each turn moves the body one way and its L the other, so the world's L cannot change."),
        ]
    return [
        *rk4_update,
        Words(f"That is the RK4 models' update. “{model.title}” does not use it: it {model.method}", "text"),
    ]


def _engine_rule(engine: Engine, description: str) -> list[Block]:
    """Return an engine's step as formulas, in the order in which it applies the torque, ω × Iω and the turn."""
    steps = list(_TREATMENTS[engine.treatment])
    kick = r"\omega{𝝎} ← \omega{𝝎} + h 𝐈^{−1}\torque{𝝉}"
    if engine.torque == "inside":
        steps[-1] = rf"\omega{{𝝎}} ← \omega{{𝝎}} + h 𝐉^{{−1}}(\torque{{𝝉}} − {_COUPLING})"
    else:
        steps.insert(0 if engine.torque == "before" else len(steps), kick)
    step = "h = Δt" if engine.passes == 1 else f"h = Δt/{engine.passes}, {engine.passes} times over"
    return [
        Words(f"“{engine.title}” does this in order, with {step}:", "text"),
        *map(Formula, [*steps, _TURNS[engine.turn]]),
        Words(description),
    ]


def source(lane: LaneSample, lanes: Sequence[LaneSample]) -> list[Block]:
    """Show the Python of the selected lane, or else of the first lane that runs the user's code."""
    code = next((other.model.code for other in (lane, *lanes) if other.model.code), None)
    if code is None:
        return [Words("No lane runs Python of your own. `gyroscene new model` writes some.")]
    return [Code(_definition(code.text, code.function))]


@lru_cache(maxsize=8)
def _definition(text: str, function: str) -> str:
    """Return a function's source, or the whole file if the function is not defined with `def`."""
    lines = text.split("\n")
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef) and node.name == function:
                first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                lines = text.split("\n")[first - 1 : node.end_lineno]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["…"]
    return "\n".join(lines).strip("\n")[:_MOST_CHARACTERS]
