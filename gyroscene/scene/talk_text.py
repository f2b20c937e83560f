"""Edits a talk's TOML, and keeps its comments and its order. Each slide's text has the comments just above it."""

import re
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.files import is_path
from ..formats.table import Document, masked, parsed, toml_text
from . import references

_HEADER = re.compile(r"(?mi)(?:^[ \t]*#.*\n)*^[ \t]*\[\[[ \t]*slide[ \t]*\]\]")
_PATH_KEYS = ("scene", "image", "shape", "mesh", "model", "models", "recording")


class TalkText(NamedTuple):
    head: str
    slides: tuple[str, ...]

    @classmethod
    def of(cls, source: str, path: Path) -> "TalkText":
        starts = [found.start() for found in _HEADER.finditer(masked(source))]
        if not starts:  # Its slides are inline tables.
            document = {key.lower(): value for key, value in parsed(source, path).items()}
            return cls.of(toml_text(document), path)
        slides = (source[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
        return cls(source[: starts[0]], tuple(slides))

    @property
    def source(self) -> str:
        parted = [text if text.endswith("\n") else f"{text}\n" for text in self.slides]
        return self.head + "".join(parted)

    def with_slides(self, slides: list[str]) -> "TalkText":
        """With a blank line after each but the last."""
        tidy = [text.rstrip("\n") + "\n\n" for text in slides]
        return self._replace(slides=(*tidy[:-1], tidy[-1][:-1]))


def with_keys(slide: str, changes: Document) -> str:
    """A value of None removes its key."""
    import tomlkit

    body = slide.rstrip("\n")
    document: Any = tomlkit.parse(body + "\n")
    table = next(iter(document.values()))[0]
    for key, value in changes.items():
        name = next((name for name in table if name.strip().lower() == key), key)
        if value is None:
            table.pop(name, None)
        else:
            table[name] = _item(value)
    return tomlkit.dumps(document).rstrip("\n") + (slide[len(body) :] or "\n")


def _item(value: Any) -> Any:
    """Text with lines or backslashes is written as it was typed, where TOML allows that."""
    import tomlkit

    if not isinstance(value, str):
        return tomlkit.value(toml_text({"table": {"key": value}}).partition(" = ")[2].strip())
    if re.search(r"[\n\\]", value) and not re.search("[\0-\x08\v-\x1f\x7f]|'''|'$|^\n", value):
        return tomlkit.value("'''" + "\n" * ("\n" in value) + value + "'''")
    return value


def moved(source: str, old: Path, new: Path) -> str:
    """For a file in another folder. Every path in it becomes relative to that one."""
    import tomlkit

    def rebased(reference: Any) -> Any:
        if not (isinstance(reference, str) and is_path(reference)):
            return reference
        named = references.split(reference, old)
        if references.split(reference, new) == named and not Path(reference).is_absolute():
            return reference
        return references.relative(named.after(named.path.as_posix()), new)

    def visit(item: Any) -> None:
        for key, value in list(item.items()) if isinstance(item, MutableMapping) else ():
            if key.strip().lower() not in _PATH_KEYS:
                for inner in value if isinstance(value, list) else [value] * isinstance(value, Mapping):
                    visit(inner)
            elif (after := list(map(rebased, value)) if isinstance(value, list) else rebased(value)) != value:
                item[key] = after

    visit(document := tomlkit.parse(source))
    return tomlkit.dumps(document)
