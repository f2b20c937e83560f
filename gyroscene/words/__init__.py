"""A speaker's own words: Markdown, LaTeX and any script, set as pictures. It needs the `talks` extra."""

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
