"""Highlights source code as lines of coloured tokens. Each colour is the name of a role in the palette."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

# A token takes the role of the first prefix here that matches the token's kind.
_ROLES = {
    "Token.Comment": "quiet",
    "Token.Literal.String.Doc": "quiet",
    "Token.Keyword": "precession",
    "Token.Operator.Word": "precession",
    "Token.Literal.String": "y",
    "Token.Literal.Number": "spin",
    "Token.Name.Function": "z",
    "Token.Name.Class": "z",
    "Token.Name.Builtin": "z",
}


class Token(NamedTuple):
    text: str
    role: str


Line = tuple[Token, ...]


def is_a_language(name: str) -> bool:
    from pygments.lexers import find_lexer_class_by_name

    try:
        return bool(find_lexer_class_by_name(name))
    except ValueError:
        return False


@lru_cache(maxsize=64)
def highlighted(code: str, language: str, columns: int = 10_000) -> tuple[Line, ...]:
    """Return the code as lines of coloured tokens, wrapped at `columns`. An unknown language is not coloured."""
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language if is_a_language(language) else "text", stripnl=False)
    lines: list[list[Token]] = [[]]  # Each token holds a single letter until the lines are wrapped.
    for kind, text in lexer.get_tokens(code.expandtabs(4).rstrip()):
        role = next((role for name, role in _ROLES.items() if str(kind).startswith(name)), "text")
        for letter in text:
            if letter == "\n":
                lines.append([])
            else:
                lines[-1].append(Token(letter, role))
    columns = max(columns, 1)
    rows = []
    for line in lines[:-1]:  # The lexer ends the code with a newline, so the last line is empty.
        for start in range(0, len(line) or 1, columns):  # An empty line still takes a row.
            rows.append(_merge_letters(line[start : start + columns]))
    return tuple(rows)


def _merge_letters(letters: list[Token]) -> Line:
    runs = groupby(letters, lambda letter: letter.role)
    return tuple(Token("".join(letter.text for letter in run), role) for role, run in runs)
