"""From what a speaker types to blocks of styled spans."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

# As in Pandoc: no space just inside the signs, and no digit just outside, so "from $5 to $10" is no formula.
_MATHS = re.compile(r"(?<![\\\d])\$(?=[^\s$])([^$]{0,2000}?[^\s$\\])\$(?!\d)")
# What the panels' own fonts draw rightly. The last range is their icons.
_SIMPLE = re.compile(
    "[\n -~\xa0-\xac\xae-\u017f\u0384-\u03ce\u0400-\u045f\u2010-\u201e\u2026\u2080-\u2089\u2113\u2190-\u2199\u2297"
    "\u2200-\u221a\u221d-\u222f\u2248-\u2265\U0001d400-\U0001d433\uf000-\uf2ff]*"
)


class Span(NamedTuple):
    text: str
    style: str = ""  # bold, italic, bold italic, code, maths or display


class Block(NamedTuple):
    """A paragraph, an item of a list, or a formula on a line of its own. A reveal shows one at a time."""

    spans: tuple[Span, ...]
    depth: int = 0  # in lists
    marker: str = ""

    @property
    def is_formula(self) -> bool:
        return self.spans[0].style == "display"


def is_simple(text: str) -> bool:
    """Whether it needs no shaping and no other font."""
    return bool(_SIMPLE.fullmatch(text))


def has_maths(text: str) -> bool:
    return "$" in text and bool(_MATHS.search(text))


def tidied(text: str) -> str:
    """Composed, and without the control characters that no font draws and no SVG may hold."""
    return unicodedata.normalize("NFC", re.sub("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text))


def line_of(text: str, style: str = "", maths: bool = True) -> Block:
    """Plain text, apart from $…$."""
    parts = _MATHS.split(tidied(text)) if maths else [tidied(text)]
    return Block(tuple(Span(part, "maths" if index % 2 else style) for index, part in enumerate(parts)))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("zero").enable(["list", "heading", "fence", "newline", "escape", "backticks", "emphasis"])
    return parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)


@lru_cache(maxsize=1024)
def blocks_of(markdown: str) -> tuple[Block, ...]:
    blocks: list[Block] = []
    counts: list[int | None] = []  # for each open list, its next number, or None for bullets
    marker, style = "", ""
    for token in _markdown().parse(tidied(markdown.expandtabs(4))):
        found: list[tuple[Span, ...]] = []
        if token.type in ("bullet_list_open", "ordered_list_open"):
            counts.append(int(token.attrs.get("start", 1)) if token.type[0] == "o" else None)
        elif token.type.endswith("list_close"):
            counts.pop()
        elif token.type == "list_item_open":
            number = counts[-1]
            marker, counts[-1] = ("•–"[len(counts) > 1], None) if number is None else (f"{number}.", number + 1)
        elif token.type.startswith("heading"):
            style = "bold" * (token.nesting > 0)
        elif token.type == "math_block":
            found = [(Span(token.content.strip(), "display"),)]
        elif token.type == "fence":
            found = [(Span(token.content.rstrip("\n").replace(" ", "\xa0"), "code"),)]
        elif token.type == "inline":
            found = _inline(token.children, style)
        for spans in (spans for spans in found if any(span.text.strip() for span in spans)):
            blocks.append(Block(spans, len(counts), marker))
            marker = ""
    return tuple(blocks)


def _inline(tokens: list[Any], style: str) -> list[tuple[Span, ...]]:
    """A $$…$$ in the middle of a paragraph still gets a line of its own."""
    runs: list[list[Span]] = [[]]
    depths = {"strong": len(style), "em": 0}
    for token in tokens:
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif token.type == "math_inline_double":
            runs += [[Span(token.content.strip(), "display")], []]
        else:
            emphasis = " ".join(["bold"] * bool(depths["strong"]) + ["italic"] * bool(depths["em"]))
            text = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
            runs[-1].append(Span(text, {"math_inline": "maths", "code_inline": "code"}.get(token.type, emphasis)))
    return list(map(tuple, runs))
