"""Edits a talk's TOML, and keeps its comments and its order.

A slide owns the comments inside it, and those that touch it above or below. The rest stay where they are.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.files import is_path
from ..formats.table import Document, mask_strings, parse_toml, toml_text
from . import references

# These are matched against masked text, in which "slide" in quotes is a quote and six blanks.
_HEADER = re.compile(r"""(?mi)((?:^[ \t]*#.*\n)*)^[ \t]*\[\[[ \t]*(?:slide|["']_{6})[ \t]*\]\]""")
_STATEMENT = re.compile(r"(?m)^[ \t]*[^#\s].*\n")
_COMMENT_LINES = re.compile(r"(?:[ \t]*#.*\n)*")
_LINES_OR_BACKSLASHES = re.compile(r"[\n\\]")
_UNFIT_FOR_A_LITERAL = re.compile("[\0-\x08\v-\x1f\x7f]|'''|'$|^\n")
_PATH_KEYS = ("scene", "image", "shape", "mesh", "model", "models", "recording")


class TalkText(NamedTuple):
    """A talk text is a talk's TOML, cut into its slides and the gaps between them."""

    slides: tuple[str, ...]
    gaps: tuple[str, ...]  # The text before each slide, and after the last.

    @classmethod
    def of(cls, source: str, path: Path) -> "TalkText":
        """Split a talk's text into its slides, and the gaps before, between and after them."""
        source = source if source.endswith("\n") else f"{source}\n"
        mask = mask_strings(source)
        headers = list(_HEADER.finditer(mask))
        if not headers:  # The slides are inline tables, so they are first rewritten with headers.
            document = _lowered(parse_toml(source, path))
            return cls.of(_as_lines(_comments(source)) + "\n" + toml_text(document), path)
        # A header's match begins with the comment lines that touch it from above, which are its group 1.
        starts = [header.start() for header in headers]
        if not source[: starts[0]].strip():  # The comment that opens a file is about the whole file.
            starts[0] = headers[0].end(1)
        limits = [*starts[1:], len(source)]
        ends = [_end_of_slide(mask, start, limit) for start, limit in zip(starts, limits, strict=True)]
        slides = (source[start:end] for start, end in zip(starts, ends, strict=True))
        gaps = (source[end:start] for end, start in zip([0, *ends], [*starts, len(source)], strict=True))
        return cls(tuple(slides), tuple(gaps))

    @property
    def source(self) -> str:
        return "".join(gap + slide for gap, slide in zip(self.gaps, (*self.slides, ""), strict=True))

    def table(self, index: int, key: str) -> Document:
        """Return one of a slide's tables, such as `set`."""
        ((slide,),) = tomllib.loads(self.slides[index]).values()
        return _lowered(_lowered(slide).get(key, {}))

    def titled(self, title: str) -> "TalkText":
        import tomlkit

        head = self.gaps[0]
        document = tomlkit.parse(head)
        _apply_changes(document, {"title": title or None})
        edited = tomlkit.dumps(document)
        return self._replace(gaps=(_lost_comments(head, edited) + edited, *self.gaps[1:]))

    def replaced(self, index: int, slide: str) -> "TalkText":
        return self._replace(slides=(*self.slides[:index], slide, *self.slides[index + 1 :]))

    def inserted(self, index: int, slide: str) -> "TalkText":
        """Return the text with a new slide at this index, straight after the slide before it."""
        slides = (*self.slides[:index], slide, *self.slides[index:])
        return TalkText(slides, (*self.gaps[:index], "\n", *self.gaps[index:]))

    def removed(self, index: int) -> "TalkText":
        before, after = self.gaps[index : index + 2]
        gap = before + after.lstrip("\n") if before.strip() or not index else after
        slides = (*self.slides[:index], *self.slides[index + 1 :])
        return TalkText(slides, (*self.gaps[:index], gap, *self.gaps[index + 2 :]))

    def reordered(self, order: Iterable[int]) -> "TalkText":
        return self._replace(slides=tuple(self.slides[index] for index in order))


def _lowered(table: Document) -> Document:
    return {key.strip().lower(): value for key, value in table.items()}


def _end_of_slide(mask: str, start: int, limit: int) -> int:
    """Return where a slide's text ends. Comments at the end of the file belong to no slide."""
    end = max(statement.end() for statement in _STATEMENT.finditer(mask, start, limit))
    touching = _COMMENT_LINES.match(mask, end, limit)
    return touching.end() if touching and limit < len(mask) else end


def _comments(text: str) -> list[str]:
    return [text[found.start() : found.end()].rstrip() for found in re.finditer("#.*", mask_strings(text))]


def _as_lines(comments: Iterable[str]) -> str:
    return "".join(f"{comment}\n" for comment in comments)


def _lost_comments(before: str, after: str) -> str:
    return _as_lines((Counter(_comments(before)) - Counter(_comments(after))).elements())


def with_keys(slide: str, changes: Document) -> str:
    """Return a slide's text with these keys changed.

    A value of None removes its key. A comment whose key has gone moves to the top of the slide.
    """
    import tomlkit

    document: Any = tomlkit.parse(slide)
    _apply_changes(next(iter(document.values()))[0], changes)
    edited = tomlkit.dumps(document).rstrip("\n") + "\n"
    return _lost_comments(slide, edited) + edited


def _apply_changes(table: Any, changes: Document) -> None:
    """Change a tomlkit table in place. A value of None removes its key.

    Only the keys that differ are changed, so that the rest stay as they were typed.
    """
    for key, value in changes.items():
        name = next((name for name in table if name.strip().lower() == key), key)
        old = table.get(name)
        if value is None:
            table.pop(name, None)
        elif old == value:
            continue
        elif isinstance(value, Mapping) and _has_a_header(old):
            # Edit the inner table key by key, so that it keeps its header. Its keys that `value` lacks are removed.
            _apply_changes(old, {inner.strip().lower(): None for inner in old} | dict(value))
        else:
            if _has_a_header(old) or _is_spread_out(old):
                del table[name]
            table[name] = _toml_item(value)


def _has_a_header(item: Any) -> bool:
    """Return whether the item is a table such as [slide.set], or lies on the way to one."""
    from tomlkit.items import Table

    return isinstance(item, Table) and not any(key and key.is_dotted() for key, _ in item.value.body)


def _is_spread_out(item: Any) -> bool:
    """Return whether the item is written as dotted keys or as a row of [[tables]]."""
    from tomlkit.items import AoT, InlineTable

    return isinstance(item, (Mapping, AoT)) and not isinstance(item, InlineTable)


def _toml_item(value: Any) -> Any:
    """Return a value for tomlkit. Text with lines or backslashes is written as it was typed, where TOML allows that."""
    import tomlkit

    if not isinstance(value, str):
        return tomlkit.value(toml_text({"table": {"key": value}}).partition(" = ")[2].strip())
    if _LINES_OR_BACKSLASHES.search(value) and not _UNFIT_FOR_A_LITERAL.search(value):
        return tomlkit.value(f"'''\n{value}'''" if "\n" in value else f"'''{value}'''")
    return value


def moved(source: str, old: Path, new: Path) -> str:
    """Return a talk's text with every path in it made relative to the `new` folder, in place of the `old`."""
    import tomlkit

    def rebased(reference: Any) -> Any:
        if not (isinstance(reference, str) and is_path(reference)):
            return reference
        named = references.split(reference, old)
        finds_the_same_file = references.split(reference, new) == named
        if finds_the_same_file and not Path(reference).is_absolute():
            return reference
        return references.relative(named.after(named.path.as_posix()), new)

    def visit(item: Any) -> None:
        """Rebase, in place, the value of each key that holds paths, at any depth in this item."""
        if isinstance(item, list):
            for element in item:
                visit(element)
        elif isinstance(item, MutableMapping):
            for key, value in list(item.items()):
                if key.strip().lower() not in _PATH_KEYS:
                    visit(value)
                    continue
                after = list(map(rebased, value)) if isinstance(value, list) else rebased(value)
                if after != value:  # A value that is not assigned keeps its formatting.
                    item[key] = after

    document = tomlkit.parse(source)
    visit(document)
    return tomlkit.dumps(document)
