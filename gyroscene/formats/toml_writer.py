"""Writes the little TOML that our documents need. Numbers read back exactly."""

import json

from .table import Document


def dumps(document: Document, inline: tuple[str, ...] = ()) -> str:
    """Top-level tables become [sections] unless named in `inline`, and lists of tables [[sections]]."""
    plain: Document = {}
    sections = []
    for key, value in document.items():
        if isinstance(value, dict) and key not in inline:
            sections.append(f"[{key}]\n{_pairs(value)}")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            sections += [f"[[{key}]]\n{_pairs(row)}" for row in value]
        else:
            plain[key] = value
    return "\n".join(filter(None, [_pairs(plain), *sections]))


def _pairs(table: Document) -> str:
    return "".join(f"{key} = {toml_value(value)}\n" for key, value in table.items())


def toml_value(value: object) -> str:
    if isinstance(value, str | bool):
        # JSON's escapes are TOML's, except that TOML also forbids a bare DEL.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return "-0.0" if repr(value) == "-0.0" else repr(value).removesuffix(".0")
