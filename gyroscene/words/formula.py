"""LaTeX, set as outlines. A colour may be the name of a role, which takes its value when it is painted."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..formats.errors import shown

EM = 100
ROLES = ("omega", "momentum", "torque", "coupling", "wheel", "nutation", "precession", "spin", "x", "y", "z", "quiet")
_LONGEST = 2000
_BOLD, _COLOR = r"\\(?:mathbf|boldsymbol|bm|vec)\s*", re.compile(r"\\(?:text)?color\s*\{([^{}]*)\}")
_VECTORS = {"omega": r"\\omega\b|ω", "momentum": r"L\b", "torque": r"\\tau\b|τ"}


class Formula(NamedTuple):
    """Lengths are in ems, and its drawing has EM units to each, from the left end of the baseline."""

    drawing: str
    width: float
    above: float
    below: float


@lru_cache(maxsize=1024)
def formula_of(latex: str, inline: bool) -> Formula | str:
    """Or else what is wrong with it."""
    from PIL import ImageColor
    from ziamath.config import config
    from ziamath.zmath import Latex

    for name in _COLOR.findall(latex):
        if name not in ROLES and name not in ImageColor.colormap and not re.fullmatch(r"#[0-9A-Fa-f]{6}", name):
            return f"{shown(name)} is no colour. Use one of {', '.join(ROLES)}, or one such as #FF7A45"
    if len(latex) > _LONGEST:
        return f"a formula is over the limit of {_LONGEST:,} characters. Split it"
    unparsed = f"the formula {shown(latex)} does not parse. Check its braces and arguments"
    if not _balanced(latex):
        return unparsed
    config.svg2 = False
    try:
        maths = Latex(_with_signs(_coloured(latex)), size=EM, inline=inline, color="text")
        (width, height), below, svg = maths.getsize(), -maths.getyofst(), maths.svg()
    except Exception:  # Its parser raises whatever it trips over.
        return unparsed
    if stray := re.search(r">(\\[A-Za-z]+)</mi>", maths.mathmlstr()):
        return f"unknown command {stray[1]} in the formula {shown(latex)}. Check its spelling"
    return Formula(svg[svg.index(">") + 1 :].removesuffix("</svg>"), width / EM, (height - below) / EM, below / EM)


def _balanced(latex: str) -> bool:
    depth = 0
    for brace in re.findall(r"\\.|[{}]", latex):
        if (depth := depth + {"{": 1, "}": -1}.get(brace, 0)) < 0:
            return False
    return not depth


def _coloured(latex: str) -> str:
    """A bold ω, L or τ is the vector that an arrow shows, so it takes that arrow's colour."""
    for role, letter in _VECTORS.items():
        latex = re.sub(
            rf"{_BOLD}(?:\{{\s*(?:{letter})\s*\}}|(?:{letter}))", rf"{{\\textcolor{{{role}}}{{\g<0>}}}}", latex
        )
    return latex


def _with_signs(latex: str) -> str:
    """After a relation, + and − are signs. Unless they are in braces, Ziamath spaces them as it does a sum."""
    words, relation = r"\\text[a-z]{0,2}\s*\{[^{}]*\}", r"[=<>]|\\(?:approx|sim|to|propto|equiv|leq?|geq?|neq?)"
    return re.sub(
        rf"{words}|((?:{relation})\s*)([-+])",
        lambda found: f"{found[1]}{{{found[2]}}}" if found[2] else found[0],
        latex,
    )
