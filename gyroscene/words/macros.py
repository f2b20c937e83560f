"""Reads the definitions of LaTeX macros, and expands the macros as TeX would."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..formats.errors import InputError, shown

CODE = r"(?P<ticks>`+)(?:(?!(?P=ticks)).)+(?P=ticks)|^[ \t]*~~~.*?^[ \t]*~~~"
"""Matches Markdown's code, in which nothing is LaTeX. It needs the flags DOTALL and MULTILINE."""
GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
"""Matches a pair of braces, with up to one more level of braces inside."""
COMMENT = re.compile(r"(?<![\\\d])%.*\n")
"""Matches a LaTeX comment. A % after a digit, or on a formula's last line, is taken to mean per cent."""

_COMMAND = re.compile(rf"{CODE}|\\(?P<name>[A-Za-z]+)|\\.", re.DOTALL | re.MULTILINE)
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|\S)", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\[\]]*)\]")
_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def", "let")
# After these commands TeX takes a single token, so a macro there is one argument however long its expansion is.
_TAKES_ONE_TOKEN = re.compile(
    r"(?:[_^]|\\(?:d*dot|(?:wide)?(?:hat|tilde)|bar|vec|check|breve|(?:over|under)line|sqrt|bm|boldsymbol|math[a-z]+)"
    r"|\\[dt]?frac\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)?)\s*\Z"
)
_LOOK_BEHIND = 200
_MOST_EXPANSIONS = 2000
_MOST_CHARACTERS = 50_000


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # The default of the first argument, if that argument is optional.


Macros = Mapping[str, Macro]
"""Macros by name, without the backslash. A name that ends in * is the starred form of another."""


class _Reader:
    """Takes TeX's arguments from a text, one after another."""

    def __init__(self, text: str, position: int, command: str) -> None:
        self.position = position
        self._text = text
        self._command = command

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        found = re.compile(pattern).match(self._text, self.position)
        if found:
            self.position = found.end()
        return found

    def option(self) -> str | None:
        found = self.take(_OPTION)
        return found[1] if found else None

    def argument(self) -> str:
        """Take the next argument, which is a single token or the contents of a pair of braces."""
        start = self.position
        depth = 0
        while token := self.take(_TOKEN):
            depth += {"{": 1, "}": -1}.get(token[1], 0)
            if depth < 0:
                break
            if depth == 0:
                whole = self._text[start : self.position].strip()
                return whole[1:-1] if token[1] == "}" else whole
        raise InputError(f"\\{self._command} lacks an argument or a closing brace")


def argument_at(text: str, position: int, command: str) -> tuple[str, int]:
    """Return the argument of a command whose name ends at this position, and the position after the argument."""
    reader = _Reader(text, position, command)
    return reader.argument(), reader.position


def _read_definition(definer: str, reader: _Reader) -> tuple[str, Macro]:
    """Read what follows a `definer` such as newcommand, and return the name, without its backslash, and the macro."""
    starred = reader.take(r"\*")
    name = reader.argument().strip()
    if not re.fullmatch(r"\\[A-Za-z]+\*?", name):
        raise InputError(f"{shown(name)} is no name for a macro. Use a backslash and letters")
    if definer == "DeclareMathOperator":
        return name[1:], Macro(rf"\operatorname{'*' if starred else ''}{{{reader.argument()}}}")
    if definer in ("def", "let"):
        parameters = reader.take(r"\s*=?(?:#\d)*")
        return name[1:], Macro(reader.argument(), parameters[0].count("#") if parameters else 0)
    count = (reader.option() or "0").strip()
    if not re.fullmatch("[0-9]", count):
        raise InputError(f"{name} must have from 0 to 9 arguments, not {shown(count)}")
    default = reader.option()
    return name[1:], Macro(reader.argument(), int(count), default)


def _expansion(macro: Macro, reader: _Reader) -> str:
    """Read a macro's arguments, and return the macro's body with the arguments filled in."""
    arguments = []
    if macro.default is not None:
        option = reader.option()
        arguments.append(macro.default if option is None else option)
    while len(arguments) < macro.arguments:
        arguments.append(reader.argument())
    numbered = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    expansion = ""
    for piece in re.split(r"(#\d)", macro.body):
        expansion = _concatenate(expansion, numbered.get(piece, piece))
    return expansion


def _concatenate(left: str, right: str) -> str:
    """Concatenate two pieces of LaTeX, with a space if a command's name would otherwise run into a letter."""
    would_merge = re.match("[A-Za-z]", right) and re.search(r"\\[A-Za-z]+\Z", left[-_LOOK_BEHIND:])
    return f"{left} {right}" if would_merge else left + right


def _expand(text: str, macros: dict[str, Macro]) -> str:
    """Expand the macros in a text. Definitions are removed from the text and added to `macros`."""
    position = 0
    count = 0
    while found := _COMMAND.search(text, position):
        name = found["name"]
        position = found.end()
        if name and text.startswith("*", position) and f"{name}*" in macros:
            name += "*"
            position += 1
        if name not in macros and name not in _DEFINERS:
            continue
        reader = _Reader(text, position, name)
        before = text[: found.start()]
        if name in _DEFINERS:
            # A definition leaves nothing in the text.
            defined_name, macro = _read_definition(name, reader)
            macros[defined_name] = macro
            expansion = ""
        else:
            expansion = _expansion(macros[name], reader)
            # In x^\name the whole macro is the exponent, so braces must keep an expansion of several tokens together.
            if _TAKES_ONE_TOKEN.search(before[-_LOOK_BEHIND:]) and not _TOKEN.fullmatch(expansion):
                expansion = f"{{{expansion}}}"
        text = _concatenate(_concatenate(before, expansion), text[reader.position :])
        position = len(before)  # The expansion is searched too, since it may use other macros.
        count += 1
        if count > _MOST_EXPANSIONS or len(text) > _MOST_CHARACTERS:
            raise InputError(f"\\{name} never stops expanding. A macro cannot use itself")
    return text


def expanded(text: str, macros: Macros) -> str:
    """Expand these macros, and any that the text defines. An `InputError` from here names no file or key."""
    return _expand(text, dict(macros))


def defined_in(preamble: str) -> Macros:
    """Return the macros that a preamble defines, ignoring its comments and the packages that it loads."""
    macros: dict[str, Macro] = {}
    text = re.sub(r"\\(?:usepackage|documentclass)\s*(?:\[[^\]]*\])?\s*\{[^}]*\}|\$", "", preamble)
    if rest := _expand(COMMENT.sub("\n", f"{text}\n"), macros).strip():
        raise InputError(rf"{shown(rest)} defines no macro. Use \newcommand, \def or \DeclareMathOperator")
    return macros
