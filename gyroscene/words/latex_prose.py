"""Rewrites the LaTeX in a slide's prose as Markdown, so that a paragraph can be pasted from a document.

A text may be either language or a mixture. Signs such as % and ~ are ordinary in Markdown, so they take their full
meaning in LaTeX only in a text that also uses one of LaTeX's text commands.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .delimiters import formulas_in
from .latex_lists import ENVIRONMENTS, with_markdown_lists
from .macros import CODE, GROUP
from .placeholders import BEGIN_STYLE, END_STYLE, LINE_BREAK, with_formulas_hidden, with_formulas_restored
from .references import with_references

_FLAGS = re.DOTALL | re.MULTILINE | re.VERBOSE
_NO_BREAK_SPACE = "\u00a0"

# These commands take their text in braces, and give the text this style.
_FONTS = {"textbf": "bold", "emph": "italic", "textit": "italic", "textsl": "italic", "texttt": "code"}
_FONTS |= {"textnormal": "plain", "textup": "plain", "textrm": "", "textsf": "", "text": "", "mbox": ""}
# These commands last until the end of their group.
_DECLARATIONS = {"bf": "bold", "bfseries": "bold", "it": "italic", "itshape": "italic", "em": "italic", "tt": "code"}
_HEADINGS = "section|subsection|subsubsection|paragraph"
_WORDS = {
    **{"S": "§", "P": "¶", "dag": "†", "copyright": "©", "pounds": "£", "textdegree": "°", "ldots": "…", "dots": "…"},
    **{"textendash": "–", "textemdash": "—", "LaTeX": "LaTeX", "TeX": "TeX", "ss": "ß", "o": "ø", "O": "Ø"},
    **{"ae": "æ", "aa": "å", "AA": "Å", "l": "ł", "L": "Ł", "i": "i"},
    **{"quad": _NO_BREAK_SPACE * 4, "qquad": _NO_BREAK_SPACE * 8, "newline": LINE_BREAK, "par": "\n\n"},
    # A slide is laid out to fit, so these commands are ignored.
    **dict.fromkeys(("noindent", "centering", "smallskip", "medskip", "bigskip"), ""),
}
_CONTROL_SYMBOLS = {",": _NO_BREAK_SPACE, ";": " ", " ": " ", "/": "", "@": "", "-": "", "\\": LINE_BREAK}
_ACCENTS = dict(zip("'`^\"~=.cvuH", "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0327\u030c\u0306\u030b", strict=True))
_ACCENTED = r"""\\(?P<accent>['`^"~]|[=.cvuH](?=\{)) (?P<letter>\{(?:[A-Za-z]|\\i)\}|[A-Za-z])"""
_QUANTITY = rf"\\(?:(?:SI|qty)(?:\[[^\]]*\])?{GROUP}|(?:si|unit|num|ang)(?:\[[^\]]*\])?){GROUP}"
_COMMAND_NAMES = "|".join([*_FONTS, *_DECLARATIONS, *_WORDS, _HEADINGS, "item|label|eqref|ref|vspace"])

_TEXT_COMMAND = re.compile(
    rf"""{CODE}
    | (?P<known> \\(?:{_COMMAND_NAMES})(?![A-Za-z]) | \\begin\{{(?:{ENVIRONMENTS}|center)\}}
               | {_QUANTITY} | {_ACCENTED} )
    | \\.""",
    _FLAGS,
)
_QUOTATION = re.compile(r"(?<!`)``([^`]+?)''(?![^`]*``(?:\W|\Z))")
_QUANTITY_IN_PROSE = re.compile(rf"{CODE}|(?P<quantity>{_QUANTITY})|\\.", _FLAGS)
_PER_CENT_SIGN = re.compile(rf"{CODE}|\\.|(?P<sign>%)", _FLAGS)
_COMMAND = re.compile(
    rf"""{CODE}
    | (?P<ignored> \\(?:label|vspace\*?)\s*{GROUP} | \\(?:begin|end)\{{center\}} )
    | \\(?:{_HEADINGS})\*?\s* (?P<heading>{GROUP})
    | {_ACCENTED}
    | \\(?P<word>{"|".join(_WORDS)}) (?![A-Za-z]) (?:\{{\}}|[ ]+(?=\d))?
    | \\(?P<sign>[,;/@ -]|\\(?:\[[^\]]*\])?)
    | \\.""",
    _FLAGS,
)
# This matches a line break at the end of a paragraph.
_NEEDLESS_BREAK = re.compile(rf"{LINE_BREAK}(?=[ ]*\n[ ]*\n|\s*\Z)")
_GROUPING = re.compile(rf"{CODE}|\\(?P<name>[A-Za-z]+)[ ]*(?P<brace>\{{)?|\\.|[{{}}]", _FLAGS)
_UNKNOWN_COMMAND = re.compile(
    rf"""{CODE}
    | (?P<command> \\begin\{{[^{{}}]*\}} | \\(?!end\b)[A-Za-z]+(?=[{{_^\[]) | (?<![\w:])\\(?!end\b)[A-Za-z]+ )
    | \\.""",
    _FLAGS,
)
_PUNCTUATION = re.compile(
    rf"""{CODE}
    | ^[-|:+\ ]+$  # a rule, or the line under the head of a table
    | \w+://\S+
    | \\.
    | (?P<dash> (?<!-)---(?!-) | (?<=[^\s!-])--(?=[^\s>-]) | (?<=\s)--(?=\s) )
    | (?P<tie> (?<=[^\s~(=])~(?=[^\s~]) )""",
    _FLAGS,
)


class ConvertedText(NamedTuple):
    markdown: str
    warnings: tuple[str, ...]


@lru_cache(maxsize=1024)
def as_markdown(text: str) -> ConvertedText:
    """Convert the LaTeX in a `tidied` text's prose to Markdown. Formulas stay as typed, apart from equation numbers."""
    # Decide whether the text is LaTeX, by whether its prose uses one of LaTeX's text commands.
    prose, _ = with_formulas_hidden(_with_curly_quotes(text))
    is_latex = _has_a_text_command(prose)
    if is_latex:
        text = _with_curly_quotes(text)
    text, warnings = with_references(_without_comments(text, is_latex))
    text, formulas = with_formulas_hidden(_with_quantities_as_formulas(text))
    text = _with_punctuation(text, is_latex)
    if is_latex or _has_a_text_command(text):  # The label of a `subequations` is in the prose by now.
        text = _COMMAND.sub(_command_as_markdown, text)
        text = _with_styles(with_markdown_lists(text))
        text = _NEEDLESS_BREAK.sub("", text)
    advice = "Put $ signs round it if it is maths, or use Markdown"
    markdown = with_formulas_restored(text, formulas)
    warnings += [
        f"{name} is not supported outside a formula, and is shown as typed. {advice}" for name in commands_in(markdown)
    ]
    return ConvertedText(markdown, tuple(warnings))


def commands_in(text: str) -> list[str]:
    """Return the LaTeX commands that stand outside a text's formulas and code, each once."""
    commands = (found["command"] for found in _UNKNOWN_COMMAND.finditer(with_formulas_hidden(text)[0]))
    return list(dict.fromkeys(filter(None, commands)))


def _has_a_text_command(text: str) -> bool:
    return any(found["known"] for found in _TEXT_COMMAND.finditer(text))


def _with_curly_quotes(text: str) -> str:
    """Replace TeX's double quotes, whose backticks would otherwise open Markdown's code."""
    return _QUOTATION.sub(r"“\1”", text)


def _without_comments(text: str, is_latex: bool) -> str:
    """Remove the comments outside formulas. After a number, a % sign is taken to mean per cent."""
    position = 0
    while found := _PER_CENT_SIGN.search(text, position):
        position = found.end()
        if not found["sign"]:  # The match is code or an escaped character.
            continue
        line_start = text.rfind("\n", 0, found.start()) + 1
        before = text[line_start : found.start()]
        fills_the_line = not before.strip()
        follows_a_number = re.search(r"\d(?:\$| |~|\\,)?\Z", before)
        starts_a_comment = fills_the_line or (is_latex and not follows_a_number)
        if not starts_a_comment:
            continue
        if any(formula.start < found.start() < formula.end for formula in formulas_in(text)):
            continue
        # Cut the comment out, and go on searching from the cut.
        line_end = text.index("\n", position) if "\n" in text[position:] else len(text)
        if fills_the_line:  # An empty line in its place would end the paragraph.
            position = line_start
            line_end += 1
        else:
            position = found.start()
        text = text[:position] + text[line_end:]
    return text


def _with_quantities_as_formulas(text: str) -> str:
    """Put the commands of siunitx between delimiters, since LaTeX allows them in prose too."""
    text, formulas = with_formulas_hidden(text)
    text = _QUANTITY_IN_PROSE.sub(lambda found: rf"\({found[0]}\)" if found["quantity"] else found[0], text)
    return with_formulas_restored(text, formulas)


def _with_punctuation(text: str, is_latex: bool) -> str:
    """Set dashes and ties. In plain Markdown a ~ may mean "about", so there it is a tie only after a full stop.

    A tie is LaTeX's ~, which is a space at which a line cannot break.
    """

    def punctuation(found: re.Match[str]) -> str:
        if found["dash"]:
            return "—" if found[0] == "---" else "–"
        if found["tie"] and (is_latex or text[found.start() - 1] == "."):
            return _NO_BREAK_SPACE
        return found[0]

    return _PUNCTUATION.sub(punctuation, text)


def _command_as_markdown(found: re.Match[str]) -> str:
    """Return the Markdown for one match of `_COMMAND`."""
    if found["ignored"]:
        return ""
    if found["heading"]:
        # A heading becomes a bold paragraph. Its \textbf is replaced afterwards, by `_with_styles`.
        return f"\n\n\\textbf{_COMMAND.sub(_command_as_markdown, found['heading'])}\n\n"
    if found["accent"]:
        return unicodedata.normalize("NFC", found["letter"].strip("{\\}") + _ACCENTS[found["accent"]])
    if found["word"]:
        return _WORDS[found["word"]]
    return _CONTROL_SYMBOLS[found["sign"][0]] if found["sign"] else found[0]


def _with_styles(text: str) -> str:
    """Replace the font commands and their braces with placeholders. An unknown command keeps its braces."""
    # This is the text that replaces the closing brace of each open group. The first entry stands for the whole text.
    closings = [""]

    def styled(found: re.Match[str]) -> str:
        name = found["name"]
        opens = bool(found["brace"])
        if name in _FONTS and opens:
            begin = BEGIN_STYLE.get(_FONTS[name], "")
            closings.append(END_STYLE if begin else "")
            return begin
        if name in _DECLARATIONS:  # A command such as \bf lasts until the group round it closes.
            closings[-1] = END_STYLE + closings[-1]
            if opens:
                closings.append("")
            return BEGIN_STYLE[_DECLARATIONS[name]]
        if found[0] == "{" and _opens_a_plain_group(text, found.start()):
            closings.append("")
            return ""
        if opens or found[0] == "{":  # This opens an unknown command's argument.
            closings.append("}")
        elif found[0] == "}" and len(closings) > 1:
            return closings.pop()
        return found[0]

    return _GROUPING.sub(styled, text)


def _opens_a_plain_group(text: str, position: int) -> bool:
    """Return whether the brace at this position opens a plain group, and not another argument of an unknown command."""
    return not text.endswith(("}", "]"), 0, position)
