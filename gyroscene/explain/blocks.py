r"""An equation section is a list of blocks, each of which holds words, a formula or code.

Formulas use a little of TeX: `_`, `^`, braces, \frac{a}{b}, \dot{a}, \ddot{a}, \text{words}, \words{a label},
\under{a}{words} and \matrix{1&2;3&4}.
A role as a command, such as \omega{a}, colours its argument and ties it to an arrow,
and \dim{a} fades it. Each `#` is a live number of fixed width, which keeps a ° with it.
\valued{a} puts a live number under a term.
A `|` is where a narrow panel may break the line.
"""

from itertools import accumulate
from typing import NamedTuple


class Words(NamedTuple):
    text: str
    role: str = "quiet"  # The name of the text's colour.


class Formula(NamedTuple):
    """A formula is one line of markup, with a number for each of its live slots."""

    markup: str
    numbers: tuple[float, ...] = ()


class Code(NamedTuple):
    text: str


Block = Words | Formula | Code


def steps_of(blocks: list[Block]) -> list[int]:
    """Return the click that reveals each block.

    Words appear with the next formula, or with the last if none follows.
    """
    takes_a_click = [not isinstance(block, Words) for block in blocks]
    clicks_before = accumulate(takes_a_click, initial=0)
    last_click = max(sum(takes_a_click), 1)
    return [min(count + 1, last_click) for count, _ in zip(clicks_before, blocks, strict=False)]


def slot(axis: int) -> str:
    """Return the markup for a live number in the colour of x, y or z."""
    return rf"\{'xyz'[axis]}{{#}}"


TRIPLE = f"({', '.join(map(slot, range(3)))})"


def faded_if_decoupled(term: str, coupled: bool) -> str:
    """Return a term's markup, faded if the model drops the coupling."""
    return term if coupled else rf"\dim{{{term}}}"


def denoised(numbers: tuple[float, ...], size: float) -> tuple[float, ...]:
    """Replace with zero each number that is only rounding error beside a quantity of this size."""
    return tuple(number if abs(number) > 1e-7 * size else 0.0 for number in numbers)


def format_number(value: float) -> str:
    """Format a number in at most seven characters, for a slot that never changes width."""
    size = abs(value)
    if size < 1e-99:  # A three-digit exponent would not fit.
        return "0.000"
    # Each limit is just under a power of ten, where rounding would add a digit.
    if 0.00095 <= size < 0.09995:
        text = f"{value:.4f}"
    elif 0.09995 <= size < 99_999:
        decimals = sum(1 for limit in (9.9995, 99.995, 999.95) if size < limit)  # This keeps four figures.
        text = f"{value:.{decimals}f}"
    else:
        mantissa, _, exponent = f"{value:.1e}".partition("e")
        power = int(exponent or 0)
        has_room_for_a_decimal = abs(power) < 10
        text = f"{mantissa}e{power}" if has_room_for_a_decimal else f"{value:.0e}".replace("+", "")
    return text.replace("-", "−")


OMEGA = r"\omega{𝝎}"
SPIN_UP = r"𝐈\omega{\dot{𝝎}}"


def gyroscopic(term: str, coupled: bool) -> str:
    """Return a gyroscopic term's markup in the coupling's colour, faded if the model drops the coupling."""
    return faded_if_decoupled(rf"\coupling{{{term}}}", coupled)
