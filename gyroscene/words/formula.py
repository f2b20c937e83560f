"""Typesets LaTeX as SVG outlines.

A colour may name a role in the palette, which is looked up when the formula is painted.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..formats.errors import InputError, shown
from .array_rules import with_rule_markers, with_rules_placed
from .fonts import text_element, width_of
from .packages import ABBREVIATED_UNIT, character_named, plain_latex, with_characters

EM = 1000
ROLES = ("omega", "momentum", "torque", "coupling", "wheel", "nutation", "precession", "spin", "x", "y", "z", "quiet")
_LONGEST = 2000
_COLOUR = re.compile(r"\\(?:text)?color\s*\{([^{}]*)\}")
_BOLD = r"\\(?:mathbf|boldsymbol|bm|pmb|symbf|vec)\s*"
_VECTORS = {"omega": r"\\omega(?![A-Za-z])|ω", "momentum": r"L(?![A-Za-z])", "torque": r"\\tau(?![A-Za-z])|τ"}
_TEXT = re.compile(r"(\\(?:text[a-z]*|mbox))\s*\{([^{}]*)\}")
_PLACEHOLDER_HEIGHT = 0.8  # The height of a placeholder bar, in ems.
# Release 1.1.0 accepted these commands, so a talk that uses them must still open.
_FORMERLY_ACCEPTED = re.compile(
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
    font_words: tuple[str, ...]  # The words that are drawn with fonts, and not as outlines.
    doubts: tuple[str, ...]  # A sentence for each thing that the typesetter had to guess.


class _TypesetterOutput(NamedTuple):
    """The SVG that the typesetter drew, and the warnings about what it had to guess."""

    svg: str
    guesses: list[str]

    def captures(self, pattern: str) -> list[str]:
        """Return the pattern's first group from each warning that matches."""
        return [found[1] for guess in self.guesses if (found := re.search(pattern, guess))]


@lru_cache(maxsize=1024)
def formula_of(latex: str, inline: bool) -> TypesetFormula | str:
    """Return the typeset formula, or a sentence that says what is wrong with the LaTeX."""
    try:
        return _formula(latex, inline)
    except InputError as error:
        return str(error)


def _formula(latex: str, inline: bool) -> TypesetFormula:
    """Typeset a formula. Raise `InputError` if the LaTeX is wrong."""
    if len(latex) > _LONGEST:
        raise InputError(f"a formula is over the limit of {_LONGEST:,} characters. Split it")
    try:
        plain = _colour_vectors(plain_latex(latex))
    except InputError:
        raise _parse_error(latex) from None
    _check_colours(plain)
    plain = with_rule_markers(plain)
    # Typeset, and try again with Unicode for any unknown command, and with placeholders for any missing glyph.
    result = _typeset(plain, inline)
    if unsupported := result.captures(r"unsupported command: (\\[A-Za-z]+)"):
        plain = with_characters(plain, unsupported)
        result = _typeset(plain, inline)
    missing = "".join(chr(int(code, 16)) for code in result.captures(r"the font has no .* \(U\+(\w+)\)"))
    font_words: list[str] = []
    if missing:
        result = _typeset(_with_placeholders(plain, missing, font_words), inline)
    _check_typeset(latex, result)
    # The view box gives the size, with the baseline at y = 0. Only the shapes are kept from the SVG.
    view = re.search(r'viewBox="([^"]*)"', result.svg)
    assert view
    _, top, width, height = (float(number) / EM for number in view[1].split())
    drawing = with_rules_placed(re.sub(r"(?s).*</style>|<text .*|</svg>", "", result.svg))
    warnings = tuple(_warnings(latex, result))
    drawing = _fill_placeholders(drawing, font_words)
    return TypesetFormula(drawing, width, above=-top, below=height + top, font_words=tuple(font_words), doubts=warnings)


def _typeset(latex: str, inline: bool) -> _TypesetterOutput:
    import mathra

    try:
        result = mathra.render(latex, display=not inline)
    except ValueError:
        raise _parse_error(latex) from None
    return _TypesetterOutput(
        result["svg"], [re.sub(r"^column \d+: ", "", rule["description"]) for rule in result["warnings"]]
    )


def _parse_error(latex: str) -> InputError:
    return InputError(f"the formula {shown(latex)} does not parse. Check its braces and arguments")


def _check_colours(latex: str) -> None:
    from PIL import ImageColor

    for name in _COLOUR.findall(latex):
        if name not in ROLES and name.lower() not in ImageColor.colormap and not re.fullmatch("#[0-9A-Fa-f]{6}", name):
            raise InputError(f"{shown(name)} is no colour. Use one of {', '.join(ROLES)}, or one such as #FF7A45")


def _check_typeset(latex: str, result: _TypesetterOutput) -> None:
    for command in result.captures(r"unsupported command: (\\[A-Za-z]+); drawn in red"):
        if not (character_named(command) or _FORMERLY_ACCEPTED.fullmatch(command)):
            raise InputError(
                f"unknown command {command} in the formula {shown(latex)}. Check its spelling, or define it in macros"
            )
    if result.captures(r"('[{}]' without a matching)"):
        raise _parse_error(latex)


def _warnings(latex: str, result: _TypesetterOutput) -> Iterator[str]:
    for guess in dict.fromkeys(result.guesses):
        if not ABBREVIATED_UNIT.match(guess):
            yield f"the formula {shown(latex)} may be drawn wrongly ({guess}). Check it"


def _colour_vectors(latex: str) -> str:
    """Give each bold ω, L or τ the colour of the arrow that shows that vector."""
    for role, letter in _VECTORS.items():
        vector = rf"{_BOLD}(?:\{{\s*(?:{letter})\s*\}}|(?:{letter}))|\{{\\bf\s*(?:{letter})\s*\}}"
        latex = re.sub(vector, rf"{{\\textcolor{{{role}}}{{\g<0>}}}}", latex)
    return latex


def _with_placeholders(latex: str, missing: str, font_words: list[str]) -> str:
    """Put a placeholder bar in place of each word that the typesetter's font cannot draw.

    `missing` holds the characters that the font lacks. The words are appended to `font_words`, and each bar has a
    colour that encodes the word's index.
    """
    letter = f"[{re.escape(missing)}]"
    words = re.compile(rf"{letter}+(?: {letter}+)*")

    def bar(found: re.Match[str]) -> str:
        font_words.append(found[0])
        size = f"{{{width_of(found[0], ''):.3f}em}}{{{_PLACEHOLDER_HEIGHT}em}}"
        return rf"{{\textcolor{{#FE{len(font_words) - 1:04X}}}{{\rule{size}}}}}"

    def outside_the_text(text: re.Match[str]) -> str:
        """Close a text command before each such word and reopen it afterwards, since a bar must be in maths mode."""
        opening = text[1] + "{"
        return opening + words.sub(lambda found: "}" + found[0] + opening, text[2]) + "}"

    return words.sub(bar, _TEXT.sub(outside_the_text, latex))


def _fill_placeholders(drawing: str, font_words: list[str]) -> str:
    """Return the drawing with each placeholder bar replaced by its word."""
    for number, word in enumerate(font_words):
        bar = re.search(rf'<rect x="(\S+)" y="(\S+)" width="\S+" height="(\S+)" fill="#FE{number:04X}"/>', drawing)
        if bar:
            x, y, height = map(float, bar.groups())
            # The drawing has y up, so the text is flipped to stand upright.
            text = text_element(word, "", x, -y, height / _PLACEHOLDER_HEIGHT, "currentColor")
            drawing = drawing.replace(bar[0], f'<g transform="scale(1,-1)">{text}</g>')
    return drawing
