"""Typesets a speaker's Markdown and LaTeX, in any script, as pictures. This needs the `talks` extra."""

from functools import cache
from importlib.util import find_spec

_LIBRARIES = (
    "bidi",
    "find_system_fonts_filename",
    "latex2mathml",
    "markdown_it",
    "mathra",
    "resvg_py",
    "uharfbuzz",
)


@cache
def available() -> bool:
    return all(map(find_spec, _LIBRARIES))
