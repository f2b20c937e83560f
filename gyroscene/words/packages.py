"""Rewrites the commands of common LaTeX packages in terms that the typesetter knows."""

import re
import unicodedata
from functools import cache

from .bold import with_bold_symbols
from .macros import COMMENT, GROUP, Macros, defined_in, expanded

_DEFINITIONS = r"""
% physics
\newcommand{\vb}[1]{\mathbf{#1}}          \newcommand{\vb*}[1]{\boldsymbol{#1}}
\newcommand{\va}[1]{\vec{\mathbf{#1}}}    \newcommand{\va*}[1]{\vec{\boldsymbol{#1}}}
\newcommand{\vu}[1]{\hat{\mathbf{#1}}}    \newcommand{\vu*}[1]{\hat{\boldsymbol{#1}}}
\newcommand{\abs*}[1]{\lvert#1\rvert}     \newcommand{\norm*}[1]{\lVert#1\rVert}
\newcommand{\dv*}[3][]{\mathrm{d}^{#1}#2/\mathrm{d}#3^{#1}}
\newcommand{\pdv*}[3][]{\partial^{#1}#2/\partial#3^{#1}}
\newcommand{\pmqty}[1]{\begin{pmatrix}#1\end{pmatrix}}
\newcommand{\bmqty}[1]{\begin{bmatrix}#1\end{bmatrix}}
\newcommand{\vmqty}[1]{\begin{vmatrix}#1\end{vmatrix}}
\let\mdet\vmqty  \let\cp\times  \let\var\delta  \def\qc{,\quad}
\newcommand{\qq}[1]{\quad\text{#1}\quad}
\def\qand{\qq{and}}  \def\qor{\qq{or}}  \def\qif{\qq{if}}  \def\qfor{\qq{for}}
% esvect, undertilde, accents, mathtools, xcolor and bbm
\let\vv\overrightarrow  \let\underbar\underline  \let\mathcolor\textcolor
\newcommand{\utilde}[1]{\underset{\sim}{#1}}  \let\undertilde\utilde  \let\wideutilde\utilde
% Older names
\let\bold\mathbf  \let\frak\mathfrak  \let\scr\mathscr  \let\intop\int  \def\space{\ }
\DeclareMathOperator{\sh}{sh}    \DeclareMathOperator{\ch}{ch}    \DeclareMathOperator{\cth}{cth}
\DeclareMathOperator{\ctg}{ctg}  \DeclareMathOperator{\arcctg}{arcctg}
"""
_QUANTITY = re.compile(
    rf"\\(?:(?:SI|qty)(?:\[[^\]]*\])?(?P<number>{GROUP})|(?:si|unit)(?:\[[^\]]*\])?)(?P<unit>{GROUP})"
)
_UNIT_COMMANDS = re.compile(r"(?:\\[A-Za-z]+(?:\{-?\d+\})?\s*)+")
_MATRIX = re.compile(r"\\mqty\s*(?:\((?P<p>(?:[^()]|\([^()]*\))*)\)|\[(?P<b>[^\]]*)\]|\|(?P<v>[^|]*)\|)")
_DIAGONAL = re.compile(rf"\\dmat(?:\[(?P<fill>[^\]]*)\])?(?P<entries>{GROUP})")
_FRACTIONAL_COLOUR = re.compile(r"\[rgb\]\s*\{\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*,\s*(\d*\.?\d+)\s*\}")
_EQNARRAY = re.compile(r"(?s)\\begin\{eqnarray.*?\\end\{eqnarray")
# The typesetter runs one displayed equation on into the next.
_DISPLAY = r"\{(?:equation|(?:fl)?align(?:at)?|gather|multline|eqnarray|displaymath)\*?\}"
_BETWEEN_EQUATIONS = re.compile(rf"(\\end{_DISPLAY})\s*(?=\\begin{_DISPLAY})")
# The typesetter lets fractions in neighbouring rows all but touch.
_ROW_WITH_A_FRACTION = re.compile(r"(?s)\\\\(?:\[[^\]]*\])?(?=(?:(?!\\\\).)*\\(?:d?frac|p?dv))")
_TEXT_SIZED_ROWS = re.compile("matrix|array|cases|substack|intertext")
_STRUT = r"\rule{0em}{1.7em}"
# The typesetter sets these letters upright, unless a command chooses their font.
_ITALIC_GREEK = {"phi": "𝜙", "epsilon": "𝜖", "vartheta": "𝜗", "varrho": "𝜚", "varpi": "𝜛", "varkappa": "𝜘"}
_GREEK = re.compile(
    rf"\\(?:math[a-z]+|sym[a-z]+|boldsymbol|bm|pmb|text)\s*(?:{GROUP}|\\[A-Za-z]+)"
    rf"|\\(?P<letter>{'|'.join(_ITALIC_GREEK)})(?![A-Za-z])"
)

ABBREVIATED_UNIT = re.compile(r"unsupported unit: \\(?:[kMGmnc]?(?:g|m|s|N|J|W|Hz|Pa|K|A|V|L|rad)|rpm|rev|min|h);")
"""Matches the typesetter's warning about an abbreviated siunitx unit, which it nevertheless draws correctly."""


@cache
def _macros() -> Macros:
    return defined_in(_DEFINITIONS)


def plain_latex(latex: str) -> str:
    """Rewrite a formula with only the commands that the typesetter has."""
    latex = COMMENT.sub("\n", latex)
    latex = _DIAGONAL.sub(_diagonal_matrix, latex)
    latex = _MATRIX.sub(_bracketed_matrix, latex)
    latex = _QUANTITY.sub(_quantity, latex)
    latex = _FRACTIONAL_COLOUR.sub(_hexadecimal_colour, latex)
    latex = re.sub(r"\\math(?:bbm?|ds)\s*(?:\{1\}|1)", "𝟙", latex)
    # A derivative with no order leaves an empty superscript.
    latex = expanded(latex, _macros()).replace("^{}", "")
    latex = with_bold_symbols(latex)
    # The rest corrects the typesetter's layout. An eqnarray's "a &=& b" becomes "a &= b", as in align.
    latex = _BETWEEN_EQUATIONS.sub(r"\1\\\\", latex)
    latex = _EQNARRAY.sub(lambda found: re.sub(r"&([^&\n]{0,20})&", r"&\1 ", found[0]), latex)
    # A strut is an invisible bar that makes a row taller, so that its fraction clears the row above.
    if not _TEXT_SIZED_ROWS.search(latex):
        latex = _ROW_WITH_A_FRACTION.sub(lambda found: found[0] + _STRUT, latex)
    return _GREEK.sub(lambda found: _ITALIC_GREEK[found["letter"]] if found["letter"] else found[0], latex)


def _bracketed_matrix(found: re.Match[str]) -> str:
    r"""Rewrite \mqty as \pmqty, \bmqty or \vmqty, according to the brackets that follow."""
    prefix = found.lastgroup
    assert prefix
    return rf"\{prefix}mqty{{{found[prefix]}}}"


def _diagonal_matrix(found: re.Match[str]) -> str:
    entries = found["entries"][1:-1].split(",")
    fill = found["fill"] or ""
    rows = (
        "&".join(entry if column == row else fill for column in range(len(entries)))
        for row, entry in enumerate(entries)
    )
    return r"\\".join(rows)


def _quantity(found: re.Match[str]) -> str:
    """Rewrite a siunitx quantity whose unit is typed out, as in kg.m^2, or whose number has an uncertainty."""
    unit = found["unit"][1:-1].strip()
    if not _UNIT_COMMANDS.fullmatch(unit):
        unit = _UNIT_COMMANDS.sub(_unit_or_symbol, unit)
        unit = r"\mathrm{" + re.sub(r"(?<!\d)\.|\.(?!\d)|~", r"\\,", unit) + "}"
    # The unit needs no rewriting here, but a number with an uncertainty does, so the two are written separately.
    elif "+-" in (found["number"] or ""):
        unit = rf"\si{{{unit}}}"
    else:
        return found[0]
    if not found["number"]:
        return unit
    numbers = (rf"\num{{{number.strip()}}}" for number in found["number"][1:-1].split("+-"))
    return r"\pm".join(numbers) + r"\," + unit


def _unit_or_symbol(found: re.Match[str]) -> str:
    is_a_symbol = found[0].strip() in (r"\cdot", r"\mu", r"\circ", r"\Omega")
    return found[0] if is_a_symbol else rf"\si{{{found[0]}}}"


def _hexadecimal_colour(found: re.Match[str]) -> str:
    return "{#" + "".join(f"{round(255 * min(float(part), 1)):02X}" for part in found.groups()) + "}"


def character_named(command: str) -> str | None:
    """Return the Unicode symbol that a LaTeX command names, or None."""
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol(command)
    return chr(int(code, 16)) if code else None


def with_characters(latex: str, commands: list[str]) -> str:
    """Replace each of these commands that names a Unicode symbol with that symbol."""
    for command in commands:
        character = character_named(command)
        if character and not unicodedata.combining(character):
            escaped = f"\\{character}" if character in "#$%&_{}" else character
            latex = re.sub(rf"{re.escape(command)}(?![A-Za-z])", escaped.replace("\\", r"\\"), latex)
    return latex
