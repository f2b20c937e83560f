"""Gives checked access to a TOML document, so that every reader's errors name the file and the key in the same way."""

import re
import tomllib
from collections.abc import Iterable
from math import hypot
from pathlib import Path
from typing import Any

from ..physics.rotation import IDENTITY, Quat, Vec, normalised
from .errors import InputError, choose, key_error, shown, unknown
from .files import MEGABYTE, decode, read_bytes
from .foreign import refuse_unless_toml

FORMAT = 1
HUGE = 1e60
"""The largest number in any file. Products of a few such numbers still fit a float."""

Document = dict[str, Any]

# A word processor or a slide program puts these characters into typed TOML.
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": "", "\ufeff": "", "−": "-", "–": "-"})
# This matches a string, a comment, a string in curly quotes, or any other character that is not ASCII.
_QUOTED = re.compile(
    r""" "{3}(?:\\.|(?!"{3}).)*+(?:"{3})? | '{3}(?:(?!'{3}).)*+(?:'{3})? """
    r"""| "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'? | \#[^\n]*+ """
    r"""| [“”„](?P<double>[^“”"\n]*+)[“”"] | [‘’](?P<single>[^‘’'\n]*+)[‘’'] | (?P<other>[^\x00-\x7f]) """,
    re.VERBOSE | re.DOTALL,
)
# tomllib needs time and memory that grow as the square of a dotted key's length.
_OVERLONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")


def read_toml(path: Path) -> str:
    """Return a TOML file's text, with a word processor's typography made plain."""
    refuse_unless_toml(path)
    text = decode(read_bytes(path, MEGABYTE))
    return text if text.isascii() else _QUOTED.sub(_plain_typography, text)


def mask_strings(text: str) -> str:
    """Return the text with the insides of strings and comments blanked, so that only its structure is left."""
    return _QUOTED.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 1), text)


def read_document(path: Path) -> Document:
    return parse_toml(read_toml(path), path)


def parse_toml(text: str, path: Path) -> Document:
    """Parse TOML text. Raise `InputError`, with a hint, if the text is not valid."""
    if _OVERLONG_KEY.search(text):
        raise InputError(f"{path}: a key is nested far too deeply. No key has more than four parts.")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        problem = str(error)[:200]
    except RecursionError:
        problem = "it is nested too deeply"
    raise InputError(f"{path}: this is not valid TOML: {problem}. {_syntax_hint(text, problem)}")


def toml_text(document: Document) -> str:
    """Write a document as TOML, with top-level tables as [sections] or [[sections]] and deeper tables inline."""
    import tomlkit

    def compact(value: Any, depth: int) -> Any:
        """Return the value with its deep arrays and tables made inline. `depth` counts the tables that enclose it."""
        if isinstance(value, list | tuple):
            items: Any = tomlkit.array() if depth > 1 else []
            items.extend(compact(item, depth) for item in value)
            return items
        if not isinstance(value, dict):
            return value
        table: Any = tomlkit.inline_table() if depth > 1 else {}
        table.update({key: compact(item, depth + 1) for key, item in value.items()})
        return table

    return tomlkit.dumps(compact(document, depth=0))


def _plain_typography(found: re.Match[str]) -> str:
    """Replace a curly quote, an unusual space or a true minus sign with its ASCII form, except inside a string."""
    if found["other"]:
        return found["other"].translate(_TYPOGRAPHY)
    if found["double"] is not None:
        return f'"{found["double"]}"'
    if found["single"] is not None:
        return f"'{found['single']}'"
    return found[0]


def _syntax_hint(text: str, problem: str) -> str:
    """Return advice on the line that the parser's message, `problem`, refers to."""
    found = re.search(r"line (\d+)", problem)
    lines = text.split("\n")
    line = lines[int(found[1]) - 1] if found and int(found[1]) <= len(lines) else ""
    if "\\" in line:
        return "Write paths with / or in 'single quotes'."
    if re.search(r"[\[\s,=-]\.\d|\d\.[\s,\]]|\d\.$", line):
        return "Numbers need a digit on each side of the point, as in 0.5."
    return f"Check the quotes, brackets and commas in {shown(line)}." if line else "Check its last lines."


class Table:
    """A table of a TOML document, with checked access. Keys match in any letter case, and unknown keys are refused."""

    def __init__(self, data: object, source: str, keys: Iterable[str], prefix: str = "", folder: Path = Path()) -> None:
        """Wrap `data`, allowing only these `keys`. Paths in the table are relative to `folder`.

        An error begins with `source`, the file's name, and puts `prefix`, such as "body.", before the key.
        """
        self.source = source
        self._prefix = prefix
        self.folder = folder
        if not isinstance(data, dict):
            raise InputError(f"{source}: {prefix.rstrip('.,: ')}: expected a table of keys, not {shown(data)}.")
        self._values: Document = {}
        for key, value in data.items():
            name = key.strip().lower()
            if name in self._values:
                raise self.error(key, "this key is given twice. Remove one.")
            self._values[name] = value
        known = list(keys)
        # The format is checked first, so that a newer file asks for an upgrade and is not refused for its new keys.
        if "format" in known:
            self._check_format()
        self.allow_only(known)

    def _check_format(self) -> None:
        version = self.whole_number("format", FORMAT, 1, 10**9)
        if version > FORMAT:
            raise self.error("format", f"this file has format {version}, newer than {FORMAT}. Upgrade gyroscene.")

    def allow_only(self, keys: Iterable[str]) -> None:
        known = list(keys)
        for key in self._values:
            if key not in known:
                raise self.error(key[:60], unknown("key", key, known))

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def where(self, key: str) -> str:
        """Return the file and the full name of a key, as an error message begins."""
        return f"{self.source}: {self._prefix}{key}"

    def error(self, key: str, problem: str) -> InputError:
        return key_error(self.source, self._prefix + key, problem)

    def expected(self, key: str, wanted: str) -> InputError:
        """Return the error for a key that is missing, or whose value is not what `wanted` describes."""
        if key not in self:
            return self.error(key, f"this is missing. Add {wanted}.")
        return self.error(key, f"expected {wanted}, not {shown(self._values[key])}.")

    def exclude(self, key: str, other: str) -> None:
        """Raise `InputError` if both of these keys are given."""
        if key in self and other in self:
            raise self.error(key, f"this cannot stand together with {other}. Remove one of them.")

    def raw(self, key: str, default: object = None) -> Any:
        """Return a key's value without checking the value."""
        return self._values.get(key, default)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.raw(key, default)
        if not isinstance(value, str):
            raise self.expected(key, 'text in "quotes"')
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = self.raw(key, default)
        if not isinstance(value, bool):
            raise self.expected(key, "true or false")
        return value

    def name(self, key: str, kind: str, known: Iterable[str], default: str | None = None) -> str:
        """Return the known name that a key gives. `kind` says what such a name is, in errors."""
        return choose(kind, self.text(key, default), known, self.where(key))

    def names(self, key: str, kind: str, known: Iterable[str]) -> tuple[str, ...]:
        values = self.raw(key, [])
        choices = list(known)
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self.expected(key, f'a list of names, such as ["{choices[0]}"]')
        return tuple(choose(kind, value, choices, self.where(key)) for value in values)

    def number(self, key: str, default: float | None = None, low: float = -HUGE, high: float = HUGE) -> float:
        value = self.raw(key, default)
        if not _is_number(value, low, high):
            raise self.expected(key, _numbers_wanted("a", "number", low, high))
        return float(value)

    def positive(self, key: str, default: float | None = None) -> float:
        return self.number(key, default, 1 / HUGE)

    def whole_number(self, key: str, default: int, low: int, high: int) -> int:
        value = self.raw(key, default)
        if not _is_number(value, low, high) or value != int(value):
            raise self.expected(key, f"a whole number from {low:,} to {high:,}")
        return int(value)

    def numbers(
        self, key: str, count: int | None, default: object = None, low: float = -HUGE, high: float = HUGE
    ) -> tuple[float, ...]:
        """Return a key's list of `count` numbers, or of any length if `count` is None."""
        values = self.raw(key, default)
        is_list = isinstance(values, list | tuple) and count in (None, len(values))
        if not is_list or not all(_is_number(value, low, high) for value in values):
            raise self.expected(key, _numbers_wanted(f"a list of {count or ''}".strip(), "numbers", low, high))
        return tuple(map(float, values))

    def vector(self, key: str, default: Vec | None = None, low: float = -HUGE, high: float = HUGE) -> Vec:
        x, y, z = self.numbers(key, 3, default, low, high)
        return (x, y, z)

    def orientation(self, key: str) -> Quat:
        w, x, y, z = self.numbers(key, 4, IDENTITY)
        size = hypot(w, x, y, z)
        if size < 1e-300:
            raise self.error(key, "a zero quaternion is no orientation. Use [1, 0, 0, 0] for none.")
        # Normalising twice can move the last digit, and a saved scene must reopen identically.
        return (w, x, y, z) if abs(size - 1) < 1e-15 else normalised((w, x, y, z))

    def matrix(self, key: str) -> tuple[Vec, Vec, Vec]:
        rows = self.raw(key)
        if not isinstance(rows, list | tuple) or len(rows) != 3:
            raise self.expected(key, "three rows of three numbers, such as [[2, 0, 0], [0, 3, 0], [0, 0, 4]]")
        named = {f"row {number}": row for number, row in enumerate(rows, 1)}
        a, b, c = map(self.within(key, named).vector, named)
        return (a, b, c)

    def points(self, key: str, most: int) -> list[tuple[float, float]]:
        rows = self.raw(key)
        if not isinstance(rows, list) or not 3 <= len(rows) <= most or not all(map(_is_point, rows)):
            raise self.expected(key, f"a list of 3 to {most} points, each a pair of numbers")
        return [(float(x), float(y)) for x, y in rows]

    def table(self, key: str, keys: Iterable[str]) -> "Table":
        return Table(self.raw(key, {}), self.source, keys, f"{self._prefix}{key}.", self.folder)

    def within(self, key: str, values: Document) -> "Table":
        """Return a table of the parts of a key's value, so that an error can name the part."""
        return Table(values, self.source, values, f"{self._prefix}{key}, ")

    def tables(self, key: str, keys: Iterable[str], most: int, least: int = 1) -> list["Table"]:
        """Return the tables of an array such as [[part]], each of which may have only these `keys`."""
        rows = self.raw(key)
        known = list(keys)
        if isinstance(rows, dict):
            raise self.error(key, f"there may be several of these, so it takes double brackets. Write [[{key}]].")
        if not isinstance(rows, list) or len(rows) < least:
            raise self.expected(key, f"at least one [[{key}]] table" if least else f"[[{key}]] tables")
        if len(rows) > most:
            raise self.error(key, f"there are {len(rows):,} of these, over the limit of {most:,}.")
        return [
            Table(row, self.source, known, f"{self._prefix}{key} {number}, ", self.folder)
            for number, row in enumerate(rows, 1)
        ]


def _is_number(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def _is_point(row: object) -> bool:
    return isinstance(row, list) and len(row) == 2 and all(_is_number(value, -1e9, 1e9) for value in row)


def _numbers_wanted(start: str, noun: str, low: float, high: float) -> str:
    """Describe the numbers that a key allows, as in "a list of 3 numbers from 0 to 1"."""
    if high < HUGE:
        return f"{start} {noun} from {low:,g} to {high:,g}"
    if low > 0:
        return f"{start} positive, finite {noun} (1e-60 to 1e60)"
    return f"{start} finite {noun}" + (", zero or more" if low == 0 else " (up to 1e60)")
