"""From what a speaker types to blocks of styled spans."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from .delimiters import Found, formulas_in

# What the panels' own fonts draw rightly. The last range is their icons.
_SIMPLE = re.compile(
    "[\n -~\xa0-\xac\xae-\u017f\u0384-\u03ce\u0400-\u045f\u2010-\u201e\u2026\u2080-\u2089\u2113\u2190-\u2199\u2297"
    "\u2200-\u221a\u221d-\u222f\u2248-\u2265\U0001d400-\U0001d433\uf000-\uf2ff]*"
)


# While Markdown is read, a noncharacter and a number stand for each formula, whose signs would mean other things.
_STAND_IN = re.compile("\ufdd0(\\d+)\ufdd1")
_INDENT = 1.05  # ems, of a list
_DIGIT = 0.57
_UNSUPPORTED = {
    "image": "a picture in the text is shown as typed. Use the slide's image key",
    "link_open": "a link is shown as typed",
    "blockquote_open": "a quotation's > is shown as typed",
    "hr": "a rule is shown as typed",
    "s_open": "~~struck~~ text is shown as typed",
    "html_block": "HTML is shown as typed",
    "html_inline": "HTML is shown as typed",
}


class Span(NamedTuple):
    text: str
    style: str = ""  # bold, italic, bold italic, code, maths or display


Spans = tuple[Span, ...]


class Prose(NamedTuple):
    """A paragraph, an item of a list, or a formula on a line of its own."""

    spans: Spans
    indent: float = 0.0  # in ems
    marker: str = ""

    @property
    def is_formula(self) -> bool:
        return self.spans[0].style == "display"


class Listing(NamedTuple):
    code: str
    language: str
    indent: float = 0.0


class Grid(NamedTuple):
    """A table. Its first row is its head."""

    rows: tuple[tuple[Spans, ...], ...]
    aligns: tuple[float, ...]  # of each column: 0 is left, and 1 is right


Block = Prose | Listing | Grid
"""A reveal shows one at a time."""


def is_simple(text: str) -> bool:
    """Whether it needs no shaping and no other font."""
    return bool(_SIMPLE.fullmatch(text))


def has_maths(text: str) -> bool:
    return any(formulas_in(text))


def tidied(text: str) -> str:
    """Composed, and without the control characters that no font draws and no SVG may hold."""
    controls = "[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]"
    return unicodedata.normalize("NFC", re.sub(controls, " ", text))


def _with_stand_ins(text: str) -> tuple[str, list[Found]]:
    formulas = list(formulas_in(text))
    for number, found in reversed(list(enumerate(formulas))):
        text = f"{text[: found.start]}\ufdd0{number}\ufdd1{text[found.end :]}"
    return text, formulas


def _spans(text: str, style: str, formulas: list[Found], displays: bool) -> Iterator[Span]:
    for index, part in enumerate(_STAND_IN.split(text)):
        if index % 2:
            found = formulas[int(part)]
            yield Span(found.latex, "display" if found.display and displays else "maths")
        elif part:
            yield Span(part, style)


def line_of(text: str, style: str = "", maths: bool = True) -> Prose:
    """Plain text, apart from its formulas."""
    text = tidied(text)
    marked, formulas = _with_stand_ins(text) if maths else (text, [])
    return Prose(tuple(_spans(marked, style, formulas, displays=False)) or (Span(""),))


@cache
def _markdown(everything: bool = False) -> Any:
    from markdown_it import MarkdownIt

    if everything:
        return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    return MarkdownIt("zero").enable(
        ["list", "heading", "fence", "table", "newline", "escape", "backticks", "emphasis"]
    )


@lru_cache(maxsize=1024)
def blocks_of(markdown: str) -> tuple[Block, ...]:
    from markdown_it.tree import SyntaxTreeNode

    text, formulas = _with_stand_ins(tidied(markdown.expandtabs(4)))
    return tuple(_Reading(formulas).blocks(SyntaxTreeNode(_markdown().parse(text))))


def unsupported_in(markdown: str) -> list[str]:
    """A sentence for each kind of markup that will not be set as its writer meant."""
    tokens = _markdown(everything=True).parse(_with_stand_ins(tidied(markdown.expandtabs(4)))[0])
    tokens += [child for token in tokens for child in token.children or ()]
    found = [_UNSUPPORTED[token.type] for token in tokens if token.type in _UNSUPPORTED]
    plain = " ".join(token.content for token in tokens if token.type == "text")
    if command := re.search(r"\\[A-Za-z]{2,}(?=[{_^])", plain):
        found.append(f"{command[0]} is outside a formula, and is shown as typed. Put $ signs round it, or use Markdown")
    if re.search(r"\[\^\w+\]|(?:^| )\[[ xX]\] ", plain):
        found.append("a footnote or a check box is shown as typed")
    return list(dict.fromkeys(found))


class _Reading:
    """Walks the tree of one text."""

    def __init__(self, formulas: list[Found]) -> None:
        self._formulas = formulas

    def blocks(self, parent: Any, indent: float = 0.0, depth: int = 0) -> Iterator[Block]:
        for node in parent.children:
            if node.type.endswith("_list"):
                yield from self._list(node, indent, depth)
            elif node.type == "table":
                yield self._grid(node)
            elif node.type == "fence" and node.content.strip():
                yield Listing(self._as_typed(node.content), "".join(node.info.lower().split()[:1]), indent)
            elif node.children:
                spans = self._inline(node, bold=node.type == "heading")
                yield from (Prose(part, indent) for part in _apart_from_displays(spans))

    def _list(self, node: Any, indent: float, depth: int) -> Iterator[Block]:
        markers = ["–" if depth else "•"] * len(node.children)
        if node.type == "ordered_list":
            markers = [f"{int(node.attrs.get('start', 1)) + place}." for place in range(len(markers))]
        indent += _INDENT + _DIGIT * max(len(markers[-1]) - 2, 0) + (0.2 if node.type == "ordered_list" else 0)
        for marker, item in zip(markers, node.children, strict=True):
            blocks = list(self.blocks(item, indent, depth + 1))
            first = blocks[0] if blocks else None
            if isinstance(first, Prose) and not first.marker:
                blocks[0] = first._replace(marker=marker)
            elif node.type == "ordered_list":  # "1958." by itself is still a year.
                blocks.insert(0, Prose((Span(" "),), indent, marker))
            yield from blocks

    def _grid(self, node: Any) -> Grid:
        rows = [row for part in node.children for row in part.children]
        styles = (str(cell.attrs.get("style", "")) for cell in rows[0].children)
        aligns = tuple(1.0 if "right" in style else 0.5 if "center" in style else 0.0 for style in styles)
        cells = (tuple(tuple(self._inline(cell, bold=cell.type == "th")) for cell in row.children) for row in rows)
        return Grid(tuple(cells), aligns)

    def _inline(self, parent: Any, bold: bool, italic: bool = False) -> Iterator[Span]:
        style = " ".join(name for name, wanted in (("bold", bold), ("italic", italic)) if wanted)
        for node in parent.children:
            if node.children:
                yield from self._inline(node, bold or node.type == "strong", italic or node.type == "em")
            elif node.type == "code_inline":
                yield Span(self._as_typed(node.content), "code")
            else:
                text = {"softbreak": " ", "hardbreak": "\n"}.get(node.type) or node.content
                yield from _spans(text, style, self._formulas, displays=True)

    def _as_typed(self, code: str) -> str:
        """A fence that is not yet closed was not known for code."""
        return _STAND_IN.sub(lambda found: self._formulas[int(found[1])].typed, code)


def _apart_from_displays(spans: Iterator[Span]) -> Iterator[Spans]:
    """A displayed formula in the middle of a paragraph still gets a line of its own."""
    parts: list[list[Span]] = [[]]
    for span in spans:
        if span.style == "display":
            parts += [[span], []]
        else:
            parts[-1].append(span)
    return (tuple(part) for part in parts if any(span.text.strip() for span in part))
