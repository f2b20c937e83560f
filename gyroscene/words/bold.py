"""Makes bold the symbols that the typesetter leaves plain inside \\bm, \\mathbf and their like."""

import re
import unicodedata

from ..formats.errors import InputError
from .macros import GROUP, argument_at

_BOLD_COMMAND = re.compile(r"\\(?:(?P<italic>bm|boldsymbol|pmb|symbfit|mathbfit)|mathbf|symbf)(?![A-Za-z])")
_VARIANTS = {
    "epsilon": "ϵ",
    "vartheta": "ϑ",
    "varkappa": "ϰ",
    "phi": "ϕ",
    "varrho": "ϱ",
    "varpi": "ϖ",
    "partial": "∂",
    "nabla": "∇",
}
_BOLD_UPRIGHT = dict(zip(_VARIANTS.values(), "𝛜𝛝𝛞𝛟𝛠𝛡𝛛𝛁", strict=True))
_BOLD_ITALIC = dict(zip(_VARIANTS.values(), "𝝐𝝑𝝒𝝓𝝔𝝕𝝏𝛁", strict=True))
_ALPHABETS = {"mathcal": "BOLD SCRIPT", "mathscr": "BOLD SCRIPT", "mathsf": "SANS-SERIF BOLD", "mathrm": "BOLD"}
# These symbols have no bold form, so each is printed twice, a little apart, as LaTeX's \pmb does.
_OVERPRINTED = {"ell": r"\ell", "hbar": r"\hbar", "infty": r"\infty", "imath": "𝚤", "jmath": "𝚥"}
_OVERPRINT_SHIFT = "0.03em"
_SYMBOL = re.compile(
    rf"""(?P<not_a_symbol> \#\w+ | [\d.]+\s*(?:em|ex|pt|mu|cm|mm)\b | \\(?:num|SI|qty|ang|si|unit)\s*{GROUP} )
    | \\(?P<alphabet>{"|".join(_ALPHABETS)}) \s* (?P<letters>\{{[A-Za-z]+\}}|[A-Za-z])
    | \\(?P<command>[A-Za-z]+)
    | [0-9{"".join(_VARIANTS.values())}]""",
    re.VERBOSE,
)


def with_bold_symbols(latex: str) -> str:
    """Replace the symbols inside bold commands with Unicode's bold characters."""
    position = 0
    while command := _BOLD_COMMAND.search(latex, position):
        try:
            argument, end = argument_at(latex, command.end(), command[0][1:])
        except InputError:  # The typesetter reports the missing argument or brace.
            break
        bold = _emboldened(argument, _BOLD_ITALIC if command["italic"] else _BOLD_UPRIGHT)
        if bold != argument:
            latex = f"{latex[: command.end()]}{{{bold}}}{latex[end:]}"
        position = command.end()
    return latex


def _emboldened(latex: str, variants: dict[str, str]) -> str:
    """Return the LaTeX with its symbols made bold. `variants` maps a symbol such as ϕ to its bold character."""

    def bold(found: re.Match[str]) -> str:
        if found["not_a_symbol"]:  # The digits of a colour, a length or a quantity must stay as they are.
            return found[0]
        if found["alphabet"]:
            letters = (_bold_letter(letter, found["alphabet"]) for letter in found["letters"].strip("{}"))
            return "{" + "".join(letters) + "}"
        if symbol := _OVERPRINTED.get(found["command"]):
            return rf"{{\mathrlap{{{symbol}}}\kern{_OVERPRINT_SHIFT}{symbol}}}"
        if found[0].isdigit():
            return unicodedata.lookup(f"MATHEMATICAL BOLD {unicodedata.name(found[0])}")
        character = _VARIANTS.get(found["command"], found[0])
        return variants.get(character, found[0])

    return _SYMBOL.sub(bold, latex)


def _bold_letter(letter: str, alphabet: str) -> str:
    case = "CAPITAL" if letter.isupper() else "SMALL"
    return unicodedata.lookup(f"MATHEMATICAL {_ALPHABETS[alphabet]} {case} {letter.upper()}")
