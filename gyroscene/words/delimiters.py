"""Finds the formulas in a text, between any of the delimiters that LaTeX has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .macros import CODE

_ENVIRONMENTS = (
    "equation|(?:fl)?align(?:ed|at)?|gather(?:ed)?|multline|eqnarray|displaymath|subequations|split|cases|array"
    "|[pbvBV]?matrix"
)
_FORMULA = re.compile(
    rf"""{CODE}
    | \$\$ (?P<dollars>(?:[^\\]|\\.){{1,5000}}?) \$\$
    | \\\[ (?P<brackets>(?:[^\\]|\\.){{1,5000}}?) \\\]
    | \\\( (?P<parentheses>.{{1,5000}}?) \\\)
    | (?P<environment> \\begin\{{(?P<name>(?:{_ENVIRONMENTS})\*?)\}} .{{0,5000}}? \\end\{{(?P=name)\}} )
    | \$ (?P<dollar>(?:[^$\\\n`]|\\.|\n(?!\s*\n)){{1,2500}}+) \$
    | \\.""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_LETTER = r"[^\W\d_]"
# In Markdown, \[1\] and \(see below\) are prose in escaped brackets, and not formulas.
_BRACKETED_PROSE = re.compile(rf"\d[\d, –-]*|{_LETTER}{{3}}(?:{_LETTER}|[ ,.\d])*")


class FoundFormula(NamedTuple):
    """A formula in a text, with its position."""

    start: int
    end: int
    typed: str  # The formula with its delimiters.
    latex: str
    display: bool  # Whether the formula has a line of its own.
    # Whether the formula is clearly between dollar signs, which is the only form that release 1.1.0 recognised.
    between_dollars: bool


def formulas_in(text: str) -> Iterator[FoundFormula]:
    """Yield each formula in a text, in order, passing over code, prices and prose in escaped brackets."""
    position = 0
    while found := _FORMULA.search(text, position):
        position = found.end()
        kind = found.lastgroup
        if kind in (None, "ticks"):  # The match is code or an escaped character.
            continue
        latex = found[kind]
        before = text[: found.start()][-1:]
        after = text[found.end() :][:1]
        # Dollar signs are clearly not prices if no space lies just inside them and no digit lies just outside.
        is_unambiguous = latex == latex.strip() and not before.isdigit() and not after.isdigit()
        if kind == "dollar" and not (is_unambiguous or _is_maths(latex, after)):
            position = found.start() + 1  # The second dollar sign may open a real formula.
        elif kind not in ("brackets", "parentheses") or not _BRACKETED_PROSE.fullmatch(latex):
            display = kind not in ("dollar", "parentheses")
            between_dollars = kind == "dollars" or (kind == "dollar" and is_unambiguous)
            yield FoundFormula(found.start(), found.end(), found[0], latex.strip(), display, between_dollars)


def _is_maths(between: str, after: str) -> bool:
    """Return whether two dollar signs enclose a formula, and do not mark prices as in "from $5 to $10".

    `between` is the text between the signs, and `after` is the character that follows the second sign.
    """
    opens_another_amount = after.isalnum() or after == "\\"
    ends_like_prose = between[-1].isspace() and "\\" not in between
    if between[0].isdigit() and (opens_another_amount or ends_like_prose):
        return False
    if re.search(r"[\\^_=]", between):
        return True
    # With no sign of LaTeX, only single letters, as in "a + b", count as maths.
    has_a_word = re.search(f"{_LETTER}{{2}}", between)
    return bool(re.search(_LETTER, between)) and not has_a_word and not between[0].isdigit()
