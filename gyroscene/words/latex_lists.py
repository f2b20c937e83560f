"""Rewrites LaTeX's itemize, enumerate and description as Markdown's lists.

An item's marker is what stands before its text, such as a bullet or "(a)". A text's formulas are hidden when each has
been replaced by a placeholder.
"""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from .macros import CODE
from .placeholders import BEGIN_STYLE, END_OF_MARKER, END_STYLE

ENVIRONMENTS = "itemize|enumerate|description"
_STRUCTURE = re.compile(
    rf"""{CODE}
    | \s*+ (?: \\begin\{{(?P<begin>{ENVIRONMENTS})\}} (?:\s*\[(?P<options>[^\]]*)\])?
             | \\end\{{(?P<end>{ENVIRONMENTS})\}}
             | \\(?P<item>item)(?![A-Za-z]) (?:\s*\[(?P<marker>[^\]]*)\])? ) \s*
    | \\.""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_USUAL_NUMBERING = ("1.", "(a)", "i.", "A.")  # The default numbering at each depth of nesting.
_COUNTERS = {r"\arabic*": "1", r"\alph*": "a", r"\Alph*": "A", r"\roman*": "i", r"\Roman*": "I"}
_COUNTER = re.compile(r"\b[1aAiI]\b")
_PLAIN_MARKER = re.compile(r"(?:[^\W_]|[ ().:–—•]){1,8}")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_INDENT = "  "


@dataclass
class _List:
    environment: str
    numbering: str  # The first item's marker, such as "(a)".
    number: int = 1  # The number of the next item.

    def opening(self, marker: str | None) -> str:
        """Return the text that the next item begins with, given the marker in its square brackets, if any."""
        # A marker is drawn as plain text, so a marker with a formula or markup goes after a bullet instead.
        if marker and (self.environment == "description" or not _PLAIN_MARKER.fullmatch(marker)):
            return f"{BEGIN_STYLE['bold']}{marker}{END_STYLE} "
        if marker is None and self.environment == "enumerate":
            marker = _COUNTER.sub(lambda counter: _format_number(counter[0], self.number), self.numbering, count=1)
            self.number += 1
        # Markdown has no markers such as "(a)", so the marker goes in the item's text, to be split off after parsing.
        return f"{marker}{END_OF_MARKER}" if marker else ""


def _format_number(counter: str, number: int) -> str:
    """Write a number in the style of a counter, which is 1, a, A, i or I."""
    if counter == "1" or not 0 < number <= len(ascii_lowercase):
        return str(number)
    if counter in "aA":
        lower_case = ascii_lowercase[number - 1]
    else:
        tens, units = divmod(number, 10)
        lower_case = "x" * tens + _ROMAN_UNITS[units]
    return lower_case.upper() if counter.isupper() else lower_case


def _new_list(environment: str, options: str, outer: list[_List]) -> _List:
    """Return a list that begins inside the `outer` lists.

    The options are those of the enumerate package, such as "(a)", or enumitem's `label` and `start`.
    """
    depth = sum(other.environment == "enumerate" for other in outer)
    numbering = _USUAL_NUMBERING[depth % len(_USUAL_NUMBERING)]
    number = 1
    for option in options.split(","):
        key, _, value = (part.strip() for part in option.rpartition("="))
        for command, counter in _COUNTERS.items():
            value = value.replace(command, counter)
        if key == "start" and re.fullmatch("[0-9]{1,6}", value):
            number = int(value)
        elif key in ("", "label") and _COUNTER.search(value):
            # A marker is plain text, so commands and braces are removed.
            numbering = re.sub(r"\\[A-Za-z]+\s*|[^A-Za-z0-9 ().:]", "", value)
    return _List(environment, numbering, number)


def with_markdown_lists(text: str) -> str:
    """Rewrite the lists in a text whose formulas are hidden. An \\item outside any list is given a bullet."""
    lists: list[_List] = []  # The open lists, with the innermost last.
    result = ""
    position = 0
    for found in _STRUCTURE.finditer(text):
        if not (found["begin"] or found["end"] or found["item"]):  # The match is code or some other command.
            continue
        result += _indented(text[position : found.start()], len(lists))
        position = found.end()
        if found["item"]:
            current = lists[-1] if lists else _List("itemize", "")
            # The empty style stops Markdown from reading the item's first words as a list or a heading of their own.
            opening = BEGIN_STYLE["italic"] + END_STYLE + current.opening(found["marker"])
            result += f"\n\n{_INDENT * (len(lists) - 1)}+ {opening}"
            continue
        if found["begin"]:
            lists.append(_new_list(found["begin"], found["options"] or "", lists))
        else:
            del lists[-1:]  # The slice makes a stray \end harmless.
        result += "\n\n" + _INDENT * len(lists)
    return result + _indented(text[position:], len(lists))


def _indented(text: str, depth: int) -> str:
    return re.sub(r"\n *", "\n" + _INDENT * depth, text) if depth else text
