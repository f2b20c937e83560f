"""Parses what a speaker types into blocks of styled spans."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from . import placeholders
from .delimiters import FoundFormula, formulas_in
from .placeholders import BEGIN_STYLE, END_OF_MARKER, END_STYLE, with_formulas_hidden, with_formulas_restored

if TYPE_CHECKING:
    from .latex_prose import ConvertedText

# These are the characters that the panels' own fonts draw correctly. The last range holds the icons.
_SIMPLE = re.compile(
    "[\n -~\xa0-\xac\xae-\u017f\u0384-\u03ce\u0400-\u045f\u2010-\u201e\u2026\u2080-\u2089\u2113\u2190-\u2199\u2297"
    "\u2200-\u221a\u221d-\u222f\u2248-\u2265\U0001d400-\U0001d433\uf000-\uf2ff]*"
)

# These lengths are in ems.
_LIST_INDENT = 1.05
_NUMBERED_LIST_EXTRA = 0.2
_DIGIT_WIDTH = 0.57

_STYLE_BEGUN_BY = {sign: style for style, sign in BEGIN_STYLE.items()}
_STYLE_SIGN = re.compile(f"([{''.join(_STYLE_BEGUN_BY)}{END_STYLE}])")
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
    """A run of text in a single style, or a formula."""

    text: str
    style: str = ""  # Either empty, or "bold", "italic", "bold italic", "code", "maths" or "display".


Spans = tuple[Span, ...]


class Prose(NamedTuple):
    """A paragraph, an item of a list, or a formula on a line of its own."""

    spans: Spans
    indent: float = 0.0  # The indentation, in ems.
    marker: str = ""  # The bullet or the number of a list item.

    @property
    def is_formula(self) -> bool:
        return self.spans[0].style == "display"


class Listing(NamedTuple):
    """A fenced block of code."""

    code: str
    language: str
    indent: float = 0.0


class TableBlock(NamedTuple):
    """A table, whose first row is the header."""

    rows: tuple[tuple[Spans, ...], ...]
    aligns: tuple[float, ...]  # The alignment of each column, from 0 for left to 1 for right.


Block = Prose | Listing | TableBlock
"""A unit of a slide's text. A reveal shows one more block at each step."""


def is_simple(text: str) -> bool:
    """Return whether the panels' own fonts can draw the text, with no shaping."""
    return bool(_SIMPLE.fullmatch(text))


def has_maths(text: str) -> bool:
    return any(formulas_in(text))


def tidied(text: str) -> str:
    """Return the text in Unicode's composed form, without control characters, which SVG cannot hold."""
    controls = f"[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff{placeholders.ALL}\ufffe\uffff]"
    return unicodedata.normalize("NFC", re.sub(controls, " ", text))


def _spans(text: str, style: str, formulas: list[FoundFormula], displays: bool) -> Iterator[Span]:
    """Split a text at its formulas' placeholders. Without `displays`, every formula is set inline."""
    for index, part in enumerate(placeholders.FORMULA.split(text)):
        if index % 2:  # Splitting leaves each formula's number between two pieces of text.
            found = formulas[int(part)]
            yield Span(found.latex, "display" if found.display and displays else "maths")
        elif part:
            yield Span(part, style)


def line_of(text: str, style: str = "", maths: bool = True) -> Prose:
    """Parse a title or a caption, which has formulas but no other markup."""
    text = tidied(text)
    marked, formulas = with_formulas_hidden(text) if maths else (text, [])
    return Prose(tuple(_spans(marked, style, formulas, displays=False)) or (Span(""),))


@cache
def _markdown(everything: bool = False) -> Any:
    """Return a parser of the Markdown that slides support, or of `everything`, to detect unsupported markup."""
    from markdown_it import MarkdownIt

    if everything:
        return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    return MarkdownIt("zero").enable(
        ["list", "heading", "fence", "table", "newline", "escape", "backticks", "emphasis"]
    )


def converted(text: str) -> "ConvertedText":
    """Return a slide's text with the LaTeX in its prose rewritten as Markdown."""
    from .latex_prose import as_markdown  # It is imported late, to keep the start quick.

    return as_markdown(tidied(text.expandtabs(4)))


@lru_cache(maxsize=1024)
def blocks_of(markdown: str) -> tuple[Block, ...]:
    """Parse a slide's text into blocks."""
    from markdown_it.tree import SyntaxTreeNode

    text, formulas = with_formulas_hidden(converted(markdown).markdown)
    return tuple(_BlockReader(formulas).blocks(SyntaxTreeNode(_markdown().parse(text))))


def unsupported_in(markdown: str) -> list[str]:
    """Return a sentence for each kind of markup that will not be shown as its writer meant."""
    tokens = _markdown(everything=True).parse(with_formulas_hidden(converted(markdown).markdown)[0])
    tokens += [child for token in tokens for child in token.children or ()]
    found = [_UNSUPPORTED[token.type] for token in tokens if token.type in _UNSUPPORTED]
    plain = " ".join(token.content for token in tokens if token.type == "text")
    found += converted(markdown).warnings
    if re.search(r"\[\^\w+\]|(?:^| )\[[ xX]\] ", plain):
        found.append("a footnote or a check box is shown as typed")
    return list(dict.fromkeys(found))


class _BlockReader:
    """Converts the Markdown syntax tree of one text into blocks."""

    def __init__(self, formulas: list[FoundFormula]) -> None:
        self._formulas = formulas
        self._latex_styles: list[str] = []  # The open styles, which may run on through several paragraphs.

    def blocks(self, parent: Any, indent: float = 0.0, depth: int = 0) -> Iterator[Block]:
        """Yield the blocks under a node of the tree. `indent` is in ems, and `depth` counts the enclosing lists."""
        for node in parent.children:
            if node.type.endswith("_list"):
                yield from self._list(node, indent, depth)
            elif node.type == "table":
                yield self._table(node)
            elif node.type == "fence" and node.content.strip():
                info = node.info.lower().split()
                language = info[0] if info else ""
                yield Listing(self._as_typed(node.content), language, indent)
            elif node.children:
                spans = self._inline(node, bold=node.type == "heading")
                yield from (Prose(part, indent) for part in _split_at_displays(spans))

    def _list(self, node: Any, indent: float, depth: int) -> Iterator[Block]:
        """Yield the blocks of a list's items, indented, with a bullet or a number on the first block of each."""
        markers = ["–" if depth else "•"] * len(node.children)
        if node.type == "ordered_list":
            start = int(node.attrs.get("start", 1))
            markers = [f"{start + index}." for index in range(len(markers))]
        own_markers = [self._take_marker(item) for item in node.children]
        is_numbered = node.type == "ordered_list" or any(own_markers)
        markers = [own or usual for own, usual in zip(own_markers, markers, strict=True)]
        extra_digits = max(max(map(len, markers)) - 2, 0)  # The usual indent has room for two characters, as in "9.".
        indent += _LIST_INDENT + _DIGIT_WIDTH * extra_digits + (_NUMBERED_LIST_EXTRA if is_numbered else 0)
        for marker, item in zip(markers, node.children, strict=True):
            blocks = list(self.blocks(item, indent, depth + 1))
            first = blocks[0] if blocks else None
            if isinstance(first, Prose) and not first.marker:
                blocks[0] = first._replace(marker=marker)
            elif is_numbered:  # A number with no text after it, such as the year in "1958.", must still be shown.
                blocks.insert(0, Prose((Span(" "),), indent, marker))
            yield from blocks

    def _take_marker(self, item: Any) -> str:
        """Remove and return the marker that LaTeX gave an item, such as "(a)", or return an empty string."""
        first = next((node.token for node in item.walk() if node.type == "text"), None)
        if not first or END_OF_MARKER not in first.content:
            return ""
        marker, _, first.content = first.content.partition(END_OF_MARKER)
        return _STYLE_SIGN.sub("", marker)

    def _table(self, node: Any) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        aligns = tuple(_alignment(cell) for cell in rows[0].children)
        cells = tuple(tuple(self._cell(cell) for cell in row.children) for row in rows)
        return TableBlock(cells, aligns)

    def _cell(self, cell: Any) -> Spans:
        return tuple(self._inline(cell, bold=cell.type == "th"))

    def _inline(self, parent: Any, bold: bool, italic: bool = False) -> Iterator[Span]:
        """Yield the spans of all the text under a node. `bold` and `italic` come from the enclosing nodes."""
        for node in parent.children:
            if node.children:
                yield from self._inline(node, bold or node.type == "strong", italic or node.type == "em")
            elif node.type == "code_inline":
                yield Span(self._as_typed(node.content), "code")
            else:
                text = {"softbreak": " ", "hardbreak": "\n"}.get(node.type) or node.content
                yield from self._styled(text, bold, italic)

    def _styled(self, text: str, bold: bool, italic: bool) -> Iterator[Span]:
        """Split a text where LaTeX's font commands begin and end. `bold` and `italic` are the styles from Markdown."""
        for part in _STYLE_SIGN.split(text.replace(placeholders.LINE_BREAK, "\n")):
            if part in _STYLE_BEGUN_BY:
                self._latex_styles.append(_STYLE_BEGUN_BY[part])
            elif part == END_STYLE:
                del self._latex_styles[-1:]
            else:
                yield from _spans(part, self._style(bold, italic), self._formulas, displays=True)

    def _style(self, bold: bool, italic: bool) -> str:
        """Return the style that results from applying LaTeX's open styles, outermost first, to Markdown's."""
        if "code" in self._latex_styles:
            return "code"
        for style in self._latex_styles:
            bold = style == "bold" or (bold and style != "plain")
            italic = style == "italic" or (italic and style != "plain")
        return " ".join(name for name, wanted in (("bold", bold), ("italic", italic)) if wanted)

    def _as_typed(self, code: str) -> str:
        """Restore code as it was typed. In an unclosed fence, parts of it may have been replaced by placeholders."""
        return re.sub(f"[{placeholders.ALL}]", "", with_formulas_restored(code, self._formulas))


def _alignment(cell: Any) -> float:
    style = str(cell.attrs.get("style", ""))
    if "right" in style:
        return 1.0
    return 0.5 if "center" in style else 0.0


def _split_at_displays(spans: Iterator[Span]) -> Iterator[Spans]:
    """Split a paragraph at its displayed formulas, so that each gets a line of its own."""
    parts: list[list[Span]] = [[]]
    for span in spans:
        if span.style == "display":
            parts += [[span], []]
        else:
            parts[-1].append(span)
    return (tuple(part) for part in parts if any(span.text.strip() for span in part))
