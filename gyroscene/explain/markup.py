"""This module parses a formula's markup into a tree, which the window and the web page each draw in their own way."""

import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"\\[a-z]+|.", re.DOTALL)
_OPERATORS = "=+−×⊗←·/"
_ITALIC = {
    **{chr(ord("a") + k): chr(0x1D44E + k) for k in range(26)},
    **{chr(ord("A") + k): chr(0x1D434 + k) for k in range(26)},
    **{chr(ord("α") + k): chr(0x1D6FC + k) for k in range(25)},
    "h": "ℎ",
}
_TALL_LETTERS = "θψtdhIHT𝐇𝐋𝐡𝛀"


class Node(NamedTuple):
    """A node is one piece of a formula. Its kind says what its text and its children are.

    - `row`, `sub`, `sup`, `dim` and `valued` have only children, and so has `matrix`, whose children are rows of cells.
    - `maths` and `words` have only text. A `space` is "thin", "wide" or "quad".
    - A live number keeps to the `left`, to the `right` or, as a `number`, to the middle. Its text is its unit.
    - A `fraction` has two children, and is "small" if it is a simple number.
    - `dot` and `tall-dot` put their text over their child, and `under` puts its text under it.
    - `role` colours its child with the role that its text names.
    """

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()


@lru_cache(maxsize=2048)
def parse(markup: str) -> Node:
    """Return the tree of one line of the markup that `blocks.py` describes. It must have no `|` in it."""
    return _Parser(markup).row()


class _Parser:
    def __init__(self, markup: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(markup)
        self._position = 0

    def _peek(self, ahead: int = 0) -> str:
        """Return the token `ahead` places from the next one. Beyond either end it is "}", which closes a row."""
        return self._tokens[self._position + ahead] if 0 <= self._position + ahead < len(self._tokens) else "}"

    def _take(self) -> str:
        self._position += 1
        return self._peek(-1)

    def _plain_argument(self) -> str:
        end = self._tokens.index("}", self._position)
        text = "".join(self._tokens[self._position + 1 : end])
        self._position = end + 1
        return text

    def row(self, until: str = "}") -> Node:
        """Read nodes up to any of the characters in `until`, take that character too, and return them as a row."""
        children = []
        while self._peek() not in until:
            if self._peek() == " ":
                is_by_an_operator = self._peek(-1) in _OPERATORS or self._peek(1) in _OPERATORS
                children.append(Node("space", "wide" if is_by_an_operator else "thin"))
                self._take()
            elif self._peek() in "_^":
                kind = "sub" if self._take() == "_" else "sup"
                children.append(Node(kind, children=(self._atom(),)))
            else:
                children.append(self._atom())
        self._take()
        return Node("row", children=tuple(children))

    def _atom(self) -> Node:
        """Read one piece of a formula: a group in braces, a live number, a command or a single character."""
        token = self._take()
        if token == "{":
            return self.row()
        if token == "#":
            alignment = self._slot_alignment()
            unit = self._take() if self._peek() == "°" else ""
            return Node(alignment, unit)
        return self._command(token[1:]) if token.startswith("\\") else Node("maths", _ITALIC.get(token, token))

    def _command(self, name: str) -> Node:
        """Read the arguments of the command `name`, and return its node. Any unknown name is a colour role."""
        match name:
            case "quad":
                return Node("space", name)
            case "text" | "words":
                return Node("maths" if name == "text" else name, self._plain_argument())
            case "matrix":
                return self._matrix()
            case "dim" | "valued":
                return Node(name, children=(self._atom(),))
            case "frac":
                # A fraction with one digit on top is set small. The next character is the opening brace.
                is_small = self._peek(1).isdigit() and self._peek(2) == "}"
                return Node("fraction", "small" if is_small else "", (self._atom(), self._atom()))
            case "dot" | "ddot":
                kind = "tall-dot" if self._peek(1) in _TALL_LETTERS else "dot"
                accent = "˙" if name == "dot" else "¨"
                return Node(kind, accent, (self._atom(),))
            case "under":
                term = self._atom()
                return Node(name, self._plain_argument(), (term,))
            case _:
                return Node("role", name, (self._atom(),))

    def _slot_alignment(self) -> str:
        """Return the kind of node that keeps a live number beside its sign, with the spare room on the other side."""
        before = "".join(self._tokens[: self._position - 1])
        after = "".join(self._tokens[self._position :])
        if re.search(r"= *(\\[xyz]{)?$", before):
            return "left"
        return "right" if re.match(r"}?[,)&;}]", after) else "number"

    def _matrix(self) -> Node:
        self._take()
        rows = [[self.row("&;}")]]
        while (separator := self._peek(-1)) != "}":
            if separator == ";":
                rows.append([])
            rows[-1].append(self.row("&;}"))
        return Node("matrix", children=tuple(Node("row", children=tuple(cells)) for cells in rows))
