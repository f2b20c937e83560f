"""Numbers the equations that a text refers to, and puts those numbers in place of \\eqref and \\ref."""

import re
from collections.abc import Iterator
from itertools import count
from string import ascii_lowercase

from .delimiters import FoundFormula, formulas_in
from .macros import CODE, GROUP

_REFERENCE = re.compile(rf"{CODE}|\\(?P<command>eqref|ref)\s*\{{(?P<label>[^{{}}]*)\}}|\\.", re.DOTALL | re.MULTILINE)
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_TAG = re.compile(rf"\\tag\*?\s*({GROUP})")
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")
_HAS_NUMBERED_ROWS = r"(?:(?:fl)?align(?:at)?|gather|eqnarray)\*?"
_STRUCTURE = re.compile(rf"\\(?:begin|end)\{{{_HAS_NUMBERED_ROWS}\}}|\\(?P<nesting>begin|end)\b|\\.|[{{}}]", re.DOTALL)
_ROW_END = re.compile(rf"(?:\\end\{{(?:{_HAS_NUMBERED_ROWS}|(?:equation|multline)\*?)\}})?(?:\$\$?|\\[\])])?\Z")
_SUBEQUATIONS = re.compile(r"\\(?:begin|end)\{subequations\}")
_UNKNOWN = "??"  # LaTeX prints this for an unknown label.


def with_references(text: str) -> tuple[str, list[str]]:
    """Return the text with its references resolved, and a warning for each missing label.

    The equations of a `subequations` environment come out as separate formulas.
    """
    cited = [found["label"] for found in _REFERENCE.finditer(text) if found["command"]]
    typed_numbers = {tag[1:-1] for tag in _TAG.findall(text)}  # The slice removes the braces.
    numbering = _Numbering(set(cited), taken=typed_numbers)
    text = _replace_formulas(text, [(found, numbering.numbered(found)) for found in formulas_in(text)])

    def number(found: re.Match[str]) -> str:
        if not found["command"]:
            return found[0]
        shown = numbering.numbers.get(found["label"], _UNKNOWN)
        return f"({shown})" if found["command"] == "eqref" else shown

    missing = (label for label in dict.fromkeys(cited) if label not in numbering.numbers)
    advice = "Label an equation here, or type the number"
    warnings = [
        rf"no equation in this text has \label{{{label}}}, so it is cited as {_UNKNOWN}. {advice}" for label in missing
    ]
    return _REFERENCE.sub(number, text), warnings


def _replace_formulas(text: str, replacements: list[tuple[FoundFormula, str]]) -> str:
    for found, replacement in reversed(replacements):
        text = text[: found.start] + replacement + text[found.end :]
    return text


class _Numbering:
    """Gives numbers to the formulas of one text, in their order."""

    def __init__(self, cited: set[str], taken: set[str]) -> None:
        self.numbers: dict[str, str] = {}  # The number of each labelled equation, by label.
        self._cited = cited
        self._unused_numbers = (str(number) for number in count(1) if str(number) not in taken)

    def numbered(self, formula: FoundFormula) -> str:
        """Return the formula as it was typed, with a \\tag on each row that is referred to."""
        if formula.latex.startswith(r"\begin{subequations}"):
            body = _SUBEQUATIONS.sub("", formula.latex)
            if any(inner.display for inner in formulas_in(body)):
                return self._subequations(body)
        rows = _rows(formula.typed)
        return r"\\".join(self._tagged(row, self._unused_numbers) if self._is_cited(row) else row for row in rows)

    def _subequations(self, body: str) -> str:
        """Number the rows as 1a, 1b and so on, if any of them or the whole group is referred to."""
        if not self._is_cited(body):
            return body
        number = next(self._unused_numbers)
        self.numbers |= dict.fromkeys(_LABEL.findall(body), number)  # A row's own label is then given its letter.
        # After z, the letters go on as aa, bb and so on.
        lettered = (number + letter * times for times in count(1) for letter in ascii_lowercase)
        replacements = []
        for inner in filter(lambda found: found.display, formulas_in(body)):
            rows = (self._tagged(row, lettered) if _takes_a_number(row) else row for row in _rows(inner.typed))
            replacements.append((inner, r"\\".join(rows)))
        return _replace_formulas(body, replacements)

    def _is_cited(self, latex: str) -> bool:
        return not self._cited.isdisjoint(_LABEL.findall(latex))

    def _tagged(self, row: str, numbers: Iterator[str]) -> str:
        """Give a row the next of these numbers, unless it has a tag of its own."""
        tag = _TAG.search(row)
        number = tag[1][1:-1] if tag else next(numbers)
        self.numbers |= dict.fromkeys(_LABEL.findall(row), number)
        return row if tag else _ROW_END.sub(lambda end: rf"\tag{{{number}}}{end[0]}", row, count=1)


def _takes_a_number(row: str) -> bool:
    return bool(_ROW_END.sub("", row).strip()) and not _UNNUMBERED.search(row)


def _rows(latex: str) -> list[str]:
    """Split a formula into the rows that LaTeX would number. The rows of a matrix are not among them.

    Joining the rows with LaTeX's line break gives back the whole formula, including its delimiters.
    """
    rows = []
    start = 0
    depth = 0
    for token in _STRUCTURE.finditer(latex):
        depth += {"begin": 1, "{": 1, "end": -1, "}": -1}.get(token["nesting"] or token[0], 0)
        if token[0] == r"\\" and depth == 0:
            rows.append(latex[start : token.start()])
            start = token.end()
    return [*rows, latex[start:]]
