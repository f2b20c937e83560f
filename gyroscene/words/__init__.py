"""A speaker's own words: Markdown, LaTeX and any script, set as pictures. It needs the `talks` extra."""

from functools import cache
from importlib.util import find_spec

_LIBRARIES = ("ziamath", "resvg_py", "markdown_it", "mdit_py_plugins", "fontTools")


@cache
def available() -> bool:
    return all(map(find_spec, _LIBRARIES))
