"""Typesets LaTeX as SVG outlines. A colour may name a role in the palette, which is looked up at
painting.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..formats.errors import InputError, shown
from .array_rules import with_rule_markers, with_rules_mended
from .fonts import text_element, width_of
from .packages import ABBREVIATED_UNIT, character_named, plain_latex, with_characters

EM = 1000
ROLES = ("omega", "momentum", "torque", "coupling", "wheel", "nutation", "precession", "spin", "x", "y", "z", "quiet")
_LONGEST = 2000
_COLOUR = re.compile(r"\\(?:text)?color\s*\{([^{}]*)\}")
_BOLD = r"\\(?:mathbf|boldsymbol|bm|pmb|symbf|vec)\s*"
_VECTORS = {"omega": r"\\omega(?![A-Za-z])|ω", "momentum": r"L(?![A-Za-z])", "torque": r"\\tau(?![A-Za-z])|τ"}
_TEXT = re.compile(r"(\\(?:text[a-z]*|mbox))\s*\{([^{}]*)\}")
_STAND_IN_HEIGHT = 0.8  # ems
# Release 1.1.0 accepted these, so a talk that has one must still open.
_ONCE_ACCEPTED = re.compile(
    r"\\(?:Space|Tiny|class|href|(?:var)?(?:inj|proj)lim|plim|varlim(?:inf|sup)|(?:left|up)root|lower|oldstyle|vcenter"
    r"|s?(?:move|hove)(?:left|right)|operatornamewithlimits|math\w*|\w*matrix|align|array|split|x\w*(?:arrow|harpoon|tofrom)\w*)"
)


class TypesetFormula(NamedTuple):
    """A typeset formula, with its lengths in ems.

    The drawing has `EM` units to the em, and its origin is the left end of the baseline.
    """

    drawing: str
    width: float
    above: float
    below: float
    lettered: tuple[str, ...]  # what it draws with fonts, and not as outlines
    doubts: tuple[str, ...]  # what the typesetter had to guess


class _Typeset(NamedTuple):
    svg: str
    guesses: list[str]

    def found(self, pattern: str) -> list[str]:
        return [found[1] for guess in self.guesses if (found := re.search(pattern, guess))]


@lru_cache(maxsize=1024)
def formula_of(latex: str, inline: bool) -> TypesetFormula | str:
    """Return the typeset formula, or a sentence that says what is wrong with it."""
    try:
        return _formula(latex, inline)
    except InputError as error:
        return str(error)


def _formula(latex: str, inline: bool) -> TypesetFormula:
    if len(latex) > _LONGEST:
        raise InputError(f"a formula is over the limit of {_LONGEST:,} characters. Split it")
    try:
        plain = _colour_vectors(plain_latex(latex))
    except InputError:
        raise _parse_error(latex) from None
    _check_colours(plain)
    plain = with_rule_markers(plain)
    result = _typeset(plain, inline)
    if unsupported := result.found(r"unsupported command: (\\[A-Za-z]+)"):
        plain = with_characters(plain, unsupported)
        result = _typeset(plain, inline)
    lacking = "".join(chr(int(code, 16)) for code in result.found(r"the font has no .* \(U\+(\w+)\)"))
    foreign: list[str] = []
    if lacking:
        result = _typeset(_with_placeholders(plain, lacking, foreign), inline)
    _check_typeset(latex, result)
    view = re.search(r'viewBox="([^"]*)"', result.svg)
    assert view
    _, top, width, height = (float(number) / EM for number in view[1].split())
    drawing = with_rules_mended(re.sub(r"(?s).*</style>|<text .*|</svg>", "", result.svg))
    doubts = tuple(_warnings(latex, result))
    return TypesetFormula(_fill_placeholders(drawing, foreign), width, -top, height + top, tuple(foreign), doubts)


def _typeset(latex: str, inline: bool) -> _Typeset:
    import mathra

    try:
        result = mathra.render(latex, display=not inline)
    except ValueError:
        raise _parse_error(latex) from None
    return _Typeset(result["svg"], [re.sub(r"^column \d+: ", "", rule["description"]) for rule in result["warnings"]])


def _parse_error(latex: str) -> InputError:
    return InputError(f"the formula {shown(latex)} does not parse. Check its braces and arguments")


def _check_colours(latex: str) -> None:
    from PIL import ImageColor

    for name in _COLOUR.findall(latex):
        if name not in ROLES and name.lower() not in ImageColor.colormap and not re.fullmatch("#[0-9A-Fa-f]{6}", name):
            raise InputError(f"{shown(name)} is no colour. Use one of {', '.join(ROLES)}, or one such as #FF7A45")


def _check_typeset(latex: str, result: _Typeset) -> None:
    for command in result.found(r"unsupported command: (\\[A-Za-z]+); drawn in red"):
        if not (character_named(command) or _ONCE_ACCEPTED.fullmatch(command)):
            raise InputError(
                f"unknown command {command} in the formula {shown(latex)}. Check its spelling, or define it in macros"
            )
    if result.found(r"('[{}]' without a matching)"):
        raise _parse_error(latex)


def _warnings(latex: str, result: _Typeset) -> Iterator[str]:
    for guess in dict.fromkeys(result.guesses):
        if not ABBREVIATED_UNIT.match(guess):
            yield f"the formula {shown(latex)} may be drawn wrongly ({guess}). Check it"


def _colour_vectors(latex: str) -> str:
    """Give each bold ω, L or τ the colour of the arrow that shows that vector."""
    for role, letter in _VECTORS.items():
        vector = rf"{_BOLD}(?:\{{\s*(?:{letter})\s*\}}|(?:{letter}))|\{{\\bf\s*(?:{letter})\s*\}}"
        latex = re.sub(vector, rf"{{\\textcolor{{{role}}}{{\g<0>}}}}", latex)
    return latex


def _with_placeholders(latex: str, lacking: str, foreign: list[str]) -> str:
    """Replace each word that the typesetter's one font lacks with a placeholder bar, and append it
    to `foreign`.
    """
    letter = f"[{re.escape(lacking)}]"
    words = re.compile(rf"{letter}+(?: {letter}+)*")

    def bar(found: re.Match[str]) -> str:
        foreign.append(found[0])
        size = f"{{{width_of(found[0], ''):.3f}em}}{{{_STAND_IN_HEIGHT}em}}"
        return rf"{{\textcolor{{#FE{len(foreign) - 1:04X}}}{{\rule{size}}}}}"

    def outside_the_text(text: re.Match[str]) -> str:
        return text[1] + "{" + words.sub(lambda found: "}" + found[0] + text[1] + "{", text[2]) + "}"

    return words.sub(bar, _TEXT.sub(outside_the_text, latex))


def _fill_placeholders(drawing: str, foreign: list[str]) -> str:
    """Return the drawing with each placeholder bar replaced by its word."""
    for number, word in enumerate(foreign):
        bar = re.search(rf'<rect x="(\S+)" y="(\S+)" width="\S+" height="(\S+)" fill="#FE{number:04X}"/>', drawing)
        if bar:
            x, y, height = map(float, bar.groups())
            text = text_element(word, "", x, -y, height / _STAND_IN_HEIGHT, "currentColor")
            drawing = drawing.replace(bar[0], f'<g transform="scale(1,-1)">{text}</g>')
    return drawing
