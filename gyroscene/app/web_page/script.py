"""Joins the page's modules into one inline script, because a course site may forbid scripts from `data:` addresses."""

import json
import re
from pathlib import Path

_NAMED_IMPORT = re.compile(r'^import (\{[^}]*\}) from ("[^"]+");$', re.MULTILINE)
_WHOLE_IMPORT = re.compile(r'^import \* as (\w+) from ("[^"]+");$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_LOADER = """
const loaded = {};
const load = (name) => (loaded[name] ??= modules[name]());
load("gyroscene/page");
"""


def _as_a_function(source: str) -> str:
    """Return a module as a function that loads its imports and returns its exports."""
    exports = ", ".join(name for _, name in _EXPORT.findall(source))
    source = _EXPORT.sub(r"\1", source)
    for pattern in (_NAMED_IMPORT, _WHOLE_IMPORT):
        source = pattern.sub(r"const \1 = await load(\2);", source)
    source = source.replace('await import("gyroscene/', 'await load("gyroscene/')
    return f"async () => {{\n{source}\nreturn {{ {exports} }};\n}}"


def inline_script(folder: Path, three_url: str) -> str:
    """Return the script of a page. A module runs when it is first imported, so paging does not wait for three.js."""
    modules = {"three": f"() => import({json.dumps(three_url)})"}
    for file in sorted(folder.glob("*.js")):
        modules[f"gyroscene/{file.stem}"] = _as_a_function(file.read_text(encoding="utf-8"))
    entries = "".join(f'"{name}": {function},\n' for name, function in modules.items())
    return f"const modules = {{\n{entries}}};{_LOADER}"
