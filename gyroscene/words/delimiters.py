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
_ASIDE = re.compile(rf"\d[\d, –-]*|{_LETTER}{{3}}(?:{_LETTER}|[ ,.\d])*")


class FoundFormula(NamedTuple):
    start: int
    end: int
    typed: str
    latex: str
    display: bool
    between_dollars: bool  # and plainly so, which is all that release 1.1.0 took for a formula


def formulas_in(text: str) -> Iterator[FoundFormula]:
    position = 0
    while found := _FORMULA.search(text, position):
        position = found.end()
        kind = found.lastgroup
        if kind in (None, "ticks"):
            continue
        latex = found[kind]
        before = text[: found.start()][-1:]
        after = text[found.end() :][:1]
        plainly = latex == latex.strip() and not before.isdigit() and not after.isdigit()
        if kind == "dollar" and not (plainly or _is_maths(latex, after)):
            position = found.start() + 1  # Its second sign may open a formula.
        elif kind not in ("brackets", "parentheses") or not _ASIDE.fullmatch(latex):  # Markdown's \[1\] is [1].
            display = kind not in ("dollar", "parentheses")
            between_dollars = kind == "dollars" or (kind == "dollar" and plainly)
            yield FoundFormula(found.start(), found.end(), found[0], latex.strip(), display, between_dollars)


def _is_maths(between: str, after: str) -> bool:
    """Return whether two dollar signs enclose a formula, and are not those of prices as in "from $5
    to $10".
    """
    if between[0].isdigit() and (after.isalnum() or after == "\\" or (between[-1].isspace() and "\\" not in between)):
        return False
    if re.search(r"[\\^_=]", between):
        return True
    has_a_word = re.search(f"{_LETTER}{{2}}", between)
    return bool(re.search(_LETTER, between)) and not has_a_word and not between[0].isdigit()
